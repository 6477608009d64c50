-- Two crowds that start alike. One is left to node:animate, and the other to its loop.
local draw_formula = require "animate_formulas"

local PROPERTIES = { "position", "rotation", "scale", "color", "angle", "visible", "matrix" }

local function add_child(crowd, i, odd)
  local data = { v = i % 3 == 0 and i or i / 7, n = i * 5 % 11 - 4, flag = i % 5 < 2 }
  data.maybe, data.home = i % 4 == 0 and i / 2 or nil, vec3(i % 3, 0.1, -i)
  data.kind, data.paint = i % 3 == 1 and "fish" or "bird", i % 2 == 0 and "coral" or { 0, 1, 0.2 }
  local options = { parent = crowd.field, x = i % 17 - 8, y = i / 10, z = -(i // 5), data = data }
  if i % 6 ~= 2 then return cube(options) end
  if odd == "group" then return cube { parent = group(options), color = "lime" } end
  if odd == "shared" then options.data = crowd.shared end
  local child = (odd == "light" and i < 9 and light or sphere)(options)
  if odd == "spin" then child.spin = 33 end
  if odd == "glass" then child.color = { 1, 1, 0, 0.5 } end
  if odd == "matrix" then child.matrix = mat4.translate { 1, 2, i } end
end

local function make_crowd(source, count, odd)
  local crowd = { field = group(), other = cube { x = 0.3 } }
  crowd.shared = { v = 1, n = 2, home = vec3(1) }
  for i = 1, count do
    add_child(crowd, i, odd)
  end
  local globals = setmetatable({}, { __index = _G })
  local chunk = assert(load(source, "=formula", "t", globals))
  crowd.change, crowd.body = chunk(crowd.field, crowd.field.children[1], crowd.other, crowd.shared)
  return crowd
end

-- To the bit, and an integer is no float.
local function same(a, b)
  if type(a) == "number" and type(b) == "number" then
    return math.type(a) == math.type(b) and (a == b and 1 / a == 1 / b or a ~= a and b ~= b)
  end
  if type(a) ~= type(b) or type(a) ~= "userdata" and type(a) ~= "table" then return a == b end
  for i = 1, math.max(#a, #b) do
    if not same(a[i], b[i]) then return false end
  end
  return true
end

local function difference(got, want)
  local got_children, want_children = got.children, want.children
  if #got_children ~= #want_children then return "the number of children" end
  for i, child in ipairs(got_children) do
    local twin = want_children[i]
    local function describe(...) return ("child %d's %s is %s, not %s"):format(i, ...) end
    for _, name in ipairs(PROPERTIES) do
      if child[name] ~= twin[name] then return describe(name, child[name], twin[name]) end
    end
    for _, keys in ipairs { child.data, twin.data } do
      for key in pairs(keys) do
        local a, b = child.data[key], twin.data[key]
        if not same(a, b) then return describe(key, a, b) end
      end
    end
    local inside = child.kind == "group" and difference(child, twin)
    if inside then return inside end
  end
end

local ODDITIES = { "group", "shared", "light", "spin", "spin", "glass", "matrix" }

-- `pick(n)` gives 1 to n. With no `count`, it picks the number of children too, and with no
-- `statements` the function.
return function(pick, count, statements)
  local source, formula = draw_formula(pick, statements)
  local odd = ODDITIES[pick(2 * #ODDITIES)]
  count = count or pick(12) == 12 and 250 + pick(30) or pick(36) - 1
  local animated, looped = make_crowd(source, count, odd), make_crowd(source, count, odd)
  local twins = { formula = formula }

  function twins.animate() return animated.field:animate(animated.body) end

  -- Gives the loop's error, if it has one.
  function twins.loop(dt, t)
    local _, problem = pcall(function()
      for i, child in ipairs(looped.field.children) do
        looped.body(child, i, t, dt)
      end
    end)
    return problem
  end

  function twins.compare()
    local wrong = difference(animated.field, looped.field)
    local got, want = { animated.field:bounds() }, { looped.field:bounds() }
    if not wrong and (got[1] ~= want[1] or got[2] ~= want[2]) then wrong = "the bounds differ" end
    if wrong then error(("%s, among %d (%s), after\n%s"):format(wrong, count, odd, formula), 0) end
  end

  -- Between frames, what the function reads changes, and children come and go.
  function twins.change(frame)
    for _, crowd in ipairs { animated, looped } do
      crowd.change(frame)
      local children = crowd.field.children
      if frame == 2 and children[4] then children[4]:remove() end
      if frame >= 2 then add_child(crowd, 100 + frame, odd) end
    end
  end

  function twins.remove()
    for _, crowd in ipairs { animated, looped } do
      crowd.field:remove()
      crowd.other:remove()
    end
  end

  return twins
end
