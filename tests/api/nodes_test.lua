-- What every node has: its transform, its family and its life.
local expect = require "expect"
local case, equal, near, fails, refuses =
  expect.case, expect.equal, expect.near, expect.fails, expect.refuses

case("defaults", function()
  local c = cube()
  equal({ c.position, c.rotation, c.axis, c.scale }, { vec3(), vec3(), vec3(0, 1, 0), vec3(1) })
  equal({ c.angle, c.spin, c.visible, c.pickable, c.kind }, { 0, 0, true, true, "cube" })
  equal({ c.parent, c.name, c.texture }, {})
  equal(c.matrix, mat4.identity())
  equal(c.source:match("[^/]*$"), "nodes_test.lua:" .. debug.getinfo(1, "l").currentline - 5)
end)

case("numbers read back as they were written", function()
  local c = cube()
  for _, number in ipairs { 0.1, -0.3, 1234.567, 1e-9, 3, 16777216, 0.000123 } do
    c.x = number
    equal(c.x, number)
  end
  c.x = 1 / 3
  near(c.x, 1 / 3, 2e-8)
end)

case("options apply in a fixed order", function()
  equal(cube { y = 5, position = { 1, 2, 3 } }.position, vec3(1, 5, 3))
  fails("'aaa'", cube, { zzz = 1, mmm = 1, aaa = 1, qqq = 1, x = "late" })
  fails("x must be", cube, { visible = 1, color = 1, scale = true, x = true })
  local c = cube(setmetatable({ y = 2 }, { __index = { x = 1, y = 9 } }))
  equal(c.position, vec3(1, 2, 0))
end)

case("the local matrix is T R R S", function()
  local c = cube { position = { 1, 2, 3 }, rotation = { 0, 90, 0 }, scale = { 2, 1, 1 } }
  c.axis, c.angle = { 0, 0, 7 }, 90
  near(c.matrix * { 1, 0, 0 }, { 1, 4, 3 })
  near(c.matrix * { 0, 1, 0 }, { 1, 2, 4 })
  near(c.forward, { -1, 0, 0 })
  near(c.right, { 0, 1, 0 })
  near(c.up, { 0, 0, 1 })
end)

case("a matrix overrides until the pose is set", function()
  local c = cube { x = 1 }
  c.matrix = mat4.translate { 0, 7, 0 }
  equal(c.world_position, vec3(0, 7, 0))
  c.z = 2
  equal(c.world_position, vec3(1, 0, 2))
  c.matrix = mat4.identity()
  c.matrix = nil
  equal(c.world_position, vec3(1, 0, 2))
  refuses("last row", c, "matrix", mat4.perspective(45, 1, 1, 2))
  refuses("must be a mat4, not a table", c, "matrix", {})
end)

case("move, rotate, look_at and bounds", function()
  local c = cube { position = { 1, 0, 0 }, scale = { 2, 4, 6 } }
  c:move { 0, 1, 0 }
  c:rotate(90, { 0, 0, 1 })
  near({ c:bounds() }, { { -1, 0, -3 }, { 3, 2, 3 } })
  c:look_at { 4, 5, 0 }
  near(c.forward, { 0.6, 0.8, 0 })
  c:look_at(group { position = { 1, 1, 9 } })
  near(c.forward, { 0, 0, 1 })
  equal({ group { x = 2 }:bounds() }, { vec3(2, 0, 0), vec3(2, 0, 0) })
  c.x = 3e38
  fails("infinity", c.move, c, { 3e38, 0, 0 })
end)

case("parents", function()
  local top = group { x = 10, angle = 90 }
  local a, b = cube { parent = top, x = 1 }, cube { x = 10, y = 1, z = 2 }
  near(a.world_position, { 10, 0, -1 })
  top:attach(b)
  near(b.position, { -2, 1, 0 })
  equal(top.children, { a, b })
  table.remove(top.children)
  equal(#top.children, 2)
  scene:attach(a)
  near(a.position, { 10, 0, -1 })
  equal(a.parent, nil)
  b.parent = scene
  near(b.world_position, { -2, 1, 0 })
  a.parent = top
  refuses("inside itself", top, "parent", a)
  refuses("parent must be a node, not a table", top, "parent", {})
end)

case("clone", function()
  local Kind = {}
  local top = group { name = "top", data = setmetatable({ list = {} }, Kind) }
  cube { parent = top }
  sphere { parent = top, color = "red", data = { n = 1 } }
  local copy = top:clone { x = 3 }
  equal({ copy.x, top.x, copy.name, #copy.children }, { 3, 0, "top", 2 })
  equal({ copy.data == top.data, copy.data.list == top.data.list }, { false, true })
  equal(getmetatable(copy.data) == Kind, true)
  equal({ copy.children[1].data, copy.children[2].data }, { {}, { n = 1 } })
  near(copy.children[2].color, { 1, 0, 0, 1 })
end)

case("remove", function()
  local before, seen = scene.count, setmetatable({}, { __mode = "k" })
  local top = group()
  local child = cube { parent = top }
  seen[child.data] = true
  top:remove()
  collectgarbage()
  equal({ scene.count, top.removed, child.removed, cube().removed }, { before, true, true, false })
  equal(next(seen), nil)
  equal(tostring(child):match("^removed node"), "removed node")
  refuses("removed", child, "x", 1)
  fails("removed", function() return child.position end)
  fails("removed", top.remove, top)
  fails("parent is a node that was removed", cube, { parent = top })
end)

case("a failed constructor leaves nothing", function()
  local top = group()
  cube { parent = top }
  local before = scene.count
  fails("unknown", cube, { parent = top, name = "ghost", color = "no such" })
  fails("postion", top.clone, top, { postion = 1 })
  local rude = setmetatable({}, { __index = function() error("rude") end })
  fails("rude", cube, { position = rude })
  equal({ scene.count, #top.children, scene:find("ghost") }, { before, 1 })
end)

case("a node that goes while its value is read", function()
  local c = cube()
  local sly = setmetatable({}, {
    __index = function()
      if not c.removed then c:remove() end
      return 1
    end,
  })
  refuses("removed", c, "position", sly)
end)

case("assign", function()
  local top = group()
  local a, b = cube { parent = top }, cube { parent = top }
  top:assign("y", { 1, 2 })
  top:assign("angle", { 30, 40 })
  top:assign("scale", { 2, 3 })
  equal({ a.y, b.y, a.angle, b.angle, b.scale }, { 1, 2, 30, 40, vec3(3) })
  top:assign("position", { 1, 2, 3, 4, 5, 6 })
  top:assign("color", { 1, 0, 0, 0, 1.5, -1 })
  equal(b.position, vec3(4, 5, 6))
  near({ a.color, b.color }, { { 1, 0, 0, 1 }, { 0, 1, 0, 1 } })
  top:assign("color", { "blue", { 1, 1, 1, 0.5 } })
  top:assign("scale", { { 1, 2, 3 }, vec3(4, 5, 6) })
  near({ a.color, b.color, a.scale }, { { 0, 0, 1, 1 }, { 1, 1, 1, 0.5 }, { 1, 2, 3 } })
  group():assign("x", {})

  fails("needs 6 numbers .* length is 2", top.assign, top, "position", { 1, 2 })
  fails("list%[2%] must be finite", top.assign, top, "x", { 9, 0 / 0 })
  fails("list%[2%] must be a number", top.assign, top, "x", { 9, "9" })
  fails("list%[5%] .*0%.%.255", top.assign, top, "color", { 0, 0, 0, 0, 200, 0 })
  fails("did you mean 'angle'", top.assign, top, "angel", { 1, 2 })
  equal({ a.x, a.color.b }, { 1, 1 })
end)

case("setting a number allocates nothing", function()
  local top, list = group(), { 0 }
  local c = cube { parent = top }
  local function churn()
    for i = 1, 1000 do
      c.angle, c.y, c.scale, c.color, list[1] = i, i, i, "red", i
      top:assign("x", list)
    end
    return collectgarbage("count")
  end
  collectgarbage("stop")
  local first = churn()
  equal(churn(), first)
  collectgarbage("restart")
end)

case("a new node inherits nothing from the one whose place it takes", function()
  local old = group { data = { 1 } }
  cube { parent = old, data = { 2 } }
  old:remove()
  equal({ cube().data, cube().data }, { {}, {} })
end)

case("mistakes are named", function()
  local c = cube()
  fails("cube has no property 'postion'; did you mean 'position'", cube, { postion = 1 })
  fails("cube has no property 'intensity', which is for light", cube, { intensity = 1 })
  fails("'size', which is for axes, grid, label and panel", cube, { size = 1 })
  fails("by name, such as cube{position", cube, { 1, 2, 3 })
  fails("one table of options", cube, 1, 2, 3)
  fails("takes a table of options", cube, "red")
  fails("node:move.*colon", c.move, { 1, 2, 3 })
  fails("node:attach.*colon", c.attach, c)
  refuses("did you mean 'color'", c, "colour", "red")
  refuses("data table", c, "health", 3)
  refuses("cube%.world_position is read only", c, "world_position", { 0, 0, 0 })
  refuses("cube%.kind is read only", c, "kind", "point")
  refuses('x must be a number, not the string "1"', c, "x", "1")
  refuses("x must be finite, not NaN", c, "x", 0 / 0)
  refuses("spin must be finite, not infinity", c, "spin", math.huge)
  refuses("position is too large", c, "position", { 1e39, 0, 0 })
  refuses("only 2 of its 3", c, "position", { 1, 2 })
  refuses("neither %[3%] nor 'z'", c, "position", { x = 1, y = 2 })
  refuses("axis must not be", c, "axis", { 0, 1e-60, 0 })
  refuses("true or false, not 0", c, "visible", 0)
  refuses("zero byte", c, "name", "a\0b")
  equal(getmetatable(c), "node")
end)

case("pairs lists what this kind has", function()
  local seen = {}
  for key, value in pairs(light { intensity = 2 }) do
    seen[key] = value == nil and "nil" or value
  end
  equal({ seen.intensity, seen.parent, type(seen.move), seen.atlas }, { 2, "nil", "function" })
end)
