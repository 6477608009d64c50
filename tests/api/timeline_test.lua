-- What timelines do at the moment they are started.
local expect = require "expect"

expect.case("a task runs until it first waits", function()
  local steps = 0
  local handle = task(function()
    steps = 1
    wait()
    steps = 2
  end)
  expect.equal({ steps, handle.done }, { 1, false })
  handle:cancel()
  expect.equal(handle.done, true)
end)

expect.case("a tween changes nothing yet, unless it takes no time", function()
  local c = cube { x = 1 }
  tween(c, 1, { x = 5, scale = 2 })
  expect.near({ c.x, c.scale }, { 1, { 1, 1, 1 } })
  expect.equal(tween(c, 0, { x = 7 }).done, true)
  expect.equal(c.x, 7)
end)

expect.case("a plain table keeps the kind of its values", function()
  local t = { at = vec3(0, 0, 0), tint = "red" }
  tween(t, 0, { at = { 1, 2, 3 }, tint = "blue" })
  expect.equal(t, { at = vec3(1, 2, 3), tint = "blue" })
end)

expect.case("a bad goal fails at the call", function()
  local c = cube()
  expect.fails("postion.*position", tween, c, 1, { postion = { 1, 2, 3 } })
  expect.fails("read only", tween, c, 1, { world_position = { 1, 2, 3 } })
  expect.fails("not a number, a vector or a color", tween, c, 1, { visible = false })
  expect.fails("rde.*red", tween, c, 1, { color = "rde" })
  expect.fails("did you mean 'speed'", tween, { speed = 1 }, 1, { sped = 2 })
  expect.fails("finite number", tween, { 1 }, 1, { 0 / 0 })
  expect.fails("table of goals", tween, c, 1)
  expect.fails("seconds", tween, c, { x = 1 })
end)

expect.case("bad times and functions are refused", function()
  expect.fails("0 or more, not %-1", after, -1, print)
  expect.fails("0 or more", every, 0 / 0, print)
  expect.fails("function to run", after, 1)
  expect.fails("wait takes seconds", task, wait, "1")
end)

expect.case("easings have many spellings", function()
  for _, name in ipairs { "LINEAR", "quad", "in_quad", "Quad_In_Out", "in_out_bounce" } do
    tween({ 0 }, 1, { 1 }, name)
  end
  expect.fails("did you mean 'bounce'", tween, {}, 1, {}, "bonce")
  expect.fails("did you mean 'out_cubic'", tween, {}, 1, {}, "easeOutCubik")
end)
