-- `keep` within one run.
local expect = require "expect"

expect.case("it gives a plain table of the defaults", function()
  local defaults = { n = 1, list = { 1, 2 }, at = vec3(1, 2, 3) }
  local s = keep(defaults)
  expect.equal(s, defaults)
  expect.equal(getmetatable(s), nil)
  s.n = 2
  expect.equal(defaults.n, 1)
end)

expect.case("each call has its own table", function()
  keep({ a = 1 }).a = 2
  expect.equal(keep { a = 1 }, { a = 1 })
end)

expect.case("what cannot carry is named", function()
  expect.fails("'parts%[1%]'.* is a node", keep, { parts = { cube() } })
  expect.fails("'skin'.* is a material", keep, { skin = material {} })
  expect.fails("'co'.* is a coroutine", keep, { co = coroutine.create(print) })
end)
