-- What would do nothing is refused.
local expect = require "expect"
local case, equal, fails, refuses = expect.case, expect.equal, expect.fails, expect.refuses

case("surplus arguments", function()
  local c, v, m, up = cube(), vec3(1, 2, 3), mat4.identity(), { 0, 1, 0 }
  local lists, row = { positions = { 0, 0, 0, 1, 0, 0, 0, 1, 0 } }, { 1, 0, 0, 0 }
  local function point(x, y) return x, y, 0 end
  local function nothing() end
  local state, none = { n = 1, on = true }, {}
  local handler, timer = on_update(nothing), after(9, nothing)
  -- stylua: ignore
  local calls = { -- each with all the arguments that it takes
    { c.move, c, up }, { c.rotate, c, 90, up }, { c.look_at, c, v }, { c.bounds, c },
    { c.attach, c, cube() }, { c.clone, c, none }, { c.assign, c, "x", { 1 } },
    { c.remove, cube() },
    { material, none }, { texture, "builtin:uv", none }, { mesh, lists }, { surface, point, 1, 1 },
    { mesh(lists).update, mesh(lists), lists }, { mesh(lists).update, mesh(lists), point, 1, 1 },
    { shader, { fragment = "void main() {}" } },
    { scene.find, scene, "a" }, { scene.pick, scene, 1, 1 }, { scene.raycast, scene, v, up, {} },
    { scene.attach, scene, c },
    { camera.move, camera, up }, { camera.turn, camera, 1, 1 }, { camera.orbit, camera, 1, 1 },
    { camera.zoom, camera, 1 }, { camera.fit, camera, c }, { camera.view, camera, "top" },
    { camera.project, camera, v }, { camera.ray, camera, 1, 1 }, { camera.trace, camera, c, v },
    { on_update, nothing }, { on_click, nothing }, { on_key, "a", nothing, none },
    { on_key_up, "a", nothing, none }, { key_down, "a", none }, { mouse.down, mouse, "left" },
    { handler.cancel, handler }, { timer.cancel, timer }, { after, 9, nothing },
    { every, 9, nothing }, { tween, state, 9, { n = 2 }, "linear" },
    { ui.slider, state, "n", 0, 2, none }, { ui.toggle, state, "on", none },
    { ui.menu, state, "n", { 1 }, none }, { ui.button, "a", nothing, none }, { ui.text, "a", none },
    { v.length, v }, { v.normalized, v }, { v.dot, v, v }, { v.cross, v, v },
    { m.inverse, m }, { m.transpose, m }, { m.get, m, 1, 1 }, { mat4.identity },
    { mat4.translate, v }, { mat4.scale, v }, { mat4.rotate, 90, v }, { mat4.look_at, v, up, up },
    { mat4.perspective, 45, 1, 1, 2 }, { mat4.orthographic, 0, 1, 0, 1, 0, 1 },
    { mat4.from_rows, row, row, row, row }, { hsv, 0, 1, 1, 1 }, { clamp, 1, 0, 2 },
    { lerp, 0, 1, 0.5 }, { noise, 1, 2, 3, 4 }, { noise, v, 4 },
  }
  for _, call in ipairs(calls) do
    local count = #call
    call[count + 1] = "surplus"
    fails("takes %d arguments?, not %d", table.unpack(call))
    call[count + 1] = nil
    call[1](table.unpack(call, 2, count + 1)) -- a nil is no argument
  end
  fails("node:move%({x, y, z}%) takes 1 argument, not 3", c.move, c, 1, 2, 3)
  fails("wait%(what%) takes 1 argument, not 2", task, wait, 1, 2)
  fails("takes 1 argument", keep, {}, {})
  fails("takes 1 argument", store, {}, {})
  fails("takes 0 arguments", scene.quit, scene, 1)
  fails("takes 0 arguments", scene.restart, scene, 1)
end)

case("what may be passed on whole", function()
  local c = cube { x = 50 }
  camera.position, camera.target = { 50, 0, 5 }, c.position
  equal(scene:pick(camera:project(c.position)).node, c)
  equal(scene:raycast(camera:ray(camera:project(c.position))).node, c)
  local timer = after(9, error)
  timer.cancel(0.1, 2) -- as on_update(timer.cancel) would call it
  equal(timer.done, true)
end)

case("surplus results", function()
  local function pixel() return "red", 0.5 end
  fails("nothing more", texture, { width = 1, height = 1, pixel = pixel })
  fails("nothing more", surface, function(u, v) return u, v, 0, 1 end)
  fails("nothing more", surface, function(u, v) return { u, v, 0 }, 1 end)
end)

case("keys beside the parts of a vector, a colour or a size", function()
  local c = cube()
  refuses("no use for 'front'", c, "atlas", { columns = 2, rows = 2, front = 2 })
  refuses("no use for 'top'", c, "atlas", { 2, 2, top = 2 })
  refuses("no use for 'fullscreen'", scene, "size", { 640, 480, fullscreen = true })
  refuses("no use for 'alpha'", c, "color", { 1, 0, 0, alpha = 0.5 })
  refuses("no use for 'opacity'", c, "color", { r = 1, g = 0, b = 0, opacity = 0.5 })
  refuses("no use for 'w'", c, "rotation", { x = 0, y = 0, z = 0, w = 1 })
  c.color, c.position = { 1, 0, 0, a = 0.5 }, { x = 1, y = 2, z = 3, speed = 4 }
  equal({ c.color.a, c.z, vec3 { 1, 2, z = 3 }.z }, { 0.5, 3, 3 })
end)

case("options that would be lost", function()
  fails("x and matrix cannot both", cube, { x = 1, matrix = mat4.identity() })
  fails("position and matrix cannot both", cube, { position = vec3(), matrix = mat4.identity() })
  fails("no use for 'step'", ui.toggle, { on = true }, "on", { step = 1 })
  fails("no use for 'on_change'", ui.text, "a", { on_change = print })
  fails("has none", shader, { fragment = "void main() {}", attributes = { uv = "st" } })
  fails("count from 1", ui.menu, { n = 1 }, "n", { [0] = 0, 1 })
  fails("count from 1", mesh, { positions = { [0] = { 0, 0 }, { 1, 0 } }, mode = "points" })
  fails("no nil among them", ui.menu, { n = 1 }, "n", { 1, nil, 3 })
  fails("set atlas first", cube, { faces = { top = 3 } })
  fails("has keys and no", mesh, { positions = { a = { 0, 0 } } })
  refuses("read only", after(9, print), "done", true)
  refuses("no property 'loop'", tween({ x = 0 }, 9, { x = 1 }), "loop", true)
  fails("no use for a position", label, { "a", screen = { 9, 9 }, x = 1 })
  fails("faces the viewer", function() label("a"):look_at { 1, 0, 0 } end)
end)

case("changes to a copy", function()
  local c = cube { atlas = { 2, 2 } }
  fails("write node.faces = ", function() c.faces.top = 2 end)
  fails("write node.atlas = ", function() c.atlas[1] = 3 end)
  fails("write scene.size = ", function() scene.size[1] = 800 end)
  fails("the child's parent", function() table.insert(c.children, cube()) end)
  fails("the child's parent", function() c.children[#c.children + 1] = cube() end)
  local own = { size = {}, children = {} }
  own.size[1] = scene.size[1]
  own.children[#c.children + 1] = 1
  equal(own.size, { scene.width })
  local faces = c.faces
  faces.top = 2
  c.faces = faces
  equal(c.faces.top, 2)
end)

case("a short name of the script's own is no misspelling", function()
  local c = cube()
  refuses("'vy'; values of your own go in its data", c, "vy", 1)
  fails("'hp'; values of your own go in its data", function() return c.hp end)
  refuses("did you mean 'y'", c, "Y", 1)
end)

case("a light's kind", function()
  local place, down = { 0, 3, 0 }, { 0, -1, 0 }
  local late = light()
  late.y = 3
  equal({ late.kind, light { position = place, shadows = false }.kind }, { "point", "point" })
  late.direction = down
  equal(late.kind, "directional")
  fails("no use for a range", light, { direction = down, range = 2 })
  fails("no use for a direction", light, { kind = "point", direction = down })
  fails("does not aim", light, { kind = "directional", position = place })
end)

case("zoom changes an orthographic view whose height is set", function()
  camera.projection, camera.fov, camera.height = "orthographic", 90, 10
  camera:zoom(-30)
  expect.near(camera.height, 10 * math.tan(math.rad(30)))
end)

case("noise has a fourth coordinate", function()
  local released = { 0.04770140258027751, -0.31505302817566333 } -- layouts depend on these
  expect.near({ noise(0.3, 0.4, 0.5), noise(-7, 2.5) }, released, 1e-14)
  equal(noise(0.3, 0.4, 0.5, 0), noise(0.3, 0.4, 0.5))
  equal(noise({ 0.3, 0.4, 0.5 }, 2), noise(0.3, 0.4, 0.5, 2))
  local low, high, last = 1, -1, noise(1, 2, 3, -20)
  for i = -1999, 2000 do
    local value = noise(1, 2, 3, i / 100)
    expect.near(value, last, 0.06)
    low, high, last = math.min(low, value), math.max(high, value), value
  end
  equal(low > -1 and low < -0.4 and high > 0.4 and high < 1, true)
end)
