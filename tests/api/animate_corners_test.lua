-- node:animate gives what its loop gives, for functions that random ones seldom are.
local make_twins = require "animate_twins"

-- Each is true in Lua, though only the loop can work it out.
local SURPRISES = {
  "math.type(c.data.maybe) == nil",
  "not math.type(true)",
  "not math.tointeger(nil)",
  "not math.max(c.data.maybe)",
  "math.type(math.floor(1e300 * i)) == 'float'",
  "power(1 << 32, 2) == 0",
  "equals_itself(vec3(0 / 0))",
  "vec3(grid[1]).y == 2",
  "lerp({ 1, 0, 0, 0 }, { 1, 0, 0, nil }, 1).a == 1",
  "lerp('red', { 1, 0, 0, i > 1 and 0.5 or nil }, 1).a == 1",
}

local FUNCTIONS = {
  "c.data.a, c.data.b = math.modf(i / 7 - 3)",
  "c.data.a, c.data.b, c.data.c = v[0] or v[4] or v[2.0], c.color[4], c.color[5]",
  "c.data.a = vec3(1) == c.color or c.color == vec3(1) or v == grid[1] or v == scene",
  "c.data.a, c.data.b = c == first, tween ~= nil",
  "for j = 1, 3 do for k = 1, 3 do if k * j > i then goto on end c:move(v) end ::on:: end",
  "for k = -0.0, 1 do c.data[k] = 1 / k k = i end",
  "c.angle = -0.0 c.x = -0.0 c.data.a, c.data.b = 1 / c.angle, 1 / c.x",
  "c.color = 'red' if i % 2 == 0 then c.color = { c.color.r / 3, 1, 0, 0.5 } end c.y = c.color.r",
  "c.data.a = '2' * i + #s.mode",
  "c.data.v = c.data.v + shared.v",
}

-- What the first child does to `total` must reach the last, which is in another block.
for _, surprise in ipairs(SURPRISES) do
  local statements = "if i == 1 and (%s) then total = total + 1 end c.data.total = total"
  table.insert(FUNCTIONS, statements:format(surprise))
end

table.insert(
  FUNCTIONS,
  [[
  if i == 1 then for _ = 1, vec3(grid[1]).y do total = total + 1 end end
  c.data.total = total]]
)

-- A value with one more case than the compiler follows. One of them is nil.
local cases = { "local name" }
for k = 1, 24 do
  cases[k + 1] = ("if i == %d then name = 'n%d' end"):format(k, k)
end
table.insert(FUNCTIONS, table.concat(cases, "\n") .. " c.data.a = #{ name }")

function equals_itself(value) return value == value end -- luacheck: globals equals_itself

local frame = 0
on_update(function() frame = frame + 1 end)

for _, statements in ipairs(FUNCTIONS) do
  local twins = make_twins(function(last) return last end, 260, statements)
  on_update(function(dt, t)
    if frame > 1 then twins.change(frame - 1) end
    local problem = twins.loop(dt, t)
    assert(not problem, problem)
  end)
  twins.animate()
  on_update(twins.compare)
end

-- Every curve of `ease` compiles.
for family in ("sine quad cubic quart quint expo circ back elastic bounce"):gmatch("%a+") do
  local statement = ("c.data.a = ease('%s_in_out', i / 200 - 0.1)"):format(family)
  local twins = make_twins(function(last) return last end, 260, statement)
  on_update(twins.loop)
  local handler = twins.animate()
  on_update(function()
    twins.compare()
    assert(handler.compiled, handler.reason)
  end)
end
