-- The globals scene, camera and mouse, and the checks on handlers and widgets.
local expect = require "expect"
local case, equal, near, fails, refuses =
  expect.case, expect.equal, expect.near, expect.fails, expect.refuses

case("settings", function()
  equal({ scene.ambient, scene.depth_test, scene.view_cube, scene.speed }, { 0.3, true, true, 1 })
  scene.ambient, scene.background, scene.title, scene.size = "red", "#fff", "Mine", { 400, 300 }
  near({ scene.ambient, scene.background }, { { 1, 0, 0, 1 }, { 1, 1, 1, 1 } })
  equal({ scene.title, scene.size, scene.width, scene.height }, { "Mine", { 400, 300 }, 400, 300 })
  refuses("speed must be 0 or more", scene, "speed", -1)
  refuses("time must be finite", scene, "time", 1 / 0)
  refuses("whole numbers from 1 to 16384, not 0", scene, "size", { 0, 1 })
  refuses("scene%.count is read only", scene, "count", 1)
  refuses("did you mean 'background'", scene, "backgrund", "red")
  fails("scene:find.*colon", scene.find, "a")
end)

case("find, pick and raycast", function()
  camera.position = { 0, 0, 5 }
  local box = cube { name = "box", scale = 2 }
  equal({ scene:find("box"), scene.children, scene:find("none") }, { box, { box } })
  local hit = scene:pick(200, 150)
  equal(hit.node, box)
  near({ hit.point, hit.normal, hit.distance }, { { 0, 0, 1 }, { 0, 0, 1 }, 4 })
  near(scene:raycast({ 9, 0.5, 0 }, { -3, 0, 0 }).distance, 8)
  box.pickable = false
  equal(scene:pick(200, 150), nil)
  fails("direction must not be", scene.raycast, scene, { 0, 0, 0 }, { 0, 0, 0 })
  box:remove()
end)

case("a point through every space", function()
  camera.position, camera.fov, camera.near, camera.far = { 0, 0, 3 }, 90, 1, 9
  local c = cube { position = { 1, 0, -1 }, angle = 90, scale = 2 }
  local s = camera:trace(c, { 0.5, 0.5, 0.5 })
  near({ s.object, s.world, s.view }, { { 0.5, 0.5, 0.5 }, { 2, 1, -2 }, { 2, 1, -5 } })
  near(
    { s.clip, s.ndc, s.window },
    { { 1.5, 1, 4, 5 }, { 0.3, 0.2, 0.8 }, { 260, 180, 0.9 } },
    1e-3
  )
  near({ camera:project(s.world) }, { 260, 120, 0.9 }, 1e-3)
  near({ camera:ray(200, 0) }, { { 0, 0, 3 }, { 0, 0.5 ^ 0.5, -(0.5 ^ 0.5) } })
  near(camera.projection_matrix, mat4.perspective(90, 4 / 3, 1, 9))
  near(camera.view_matrix, mat4.translate { 0, 0, -3 })
  near(camera.height, 6)
  camera.projection_matrix = mat4.identity()
  equal(camera.projection_matrix, mat4.identity())
  camera.projection_matrix, camera.near, camera.far = nil, nil, nil
  equal({ camera.projection_matrix:get(4, 3), camera.far == 9 }, { -1, false })
end)

case("camera moves", function()
  camera.position, camera.target, camera.fov = { 0, 0, 4 }, { 0, 0, 0 }, 45
  camera:orbit(90, 0)
  near(
    { camera.position, camera.forward, camera.right },
    { { 4, 0, 0 }, { -1, 0, 0 }, { 0, 0, -1 } }
  )
  camera:move { 0, 1, 0 }
  camera:view("front")
  near({ camera.position, camera.target }, { { 0, 1, 4 }, { 0, 1, 0 } })
  camera:turn(90, 0)
  near(camera.target, { -4, 1, 4 })
  camera:zoom(-5)
  equal(camera.fov, 40)
  camera:fit(sphere { position = { 7, 8, 9 } })
  near(camera.target, { 7, 8, 9 }, 0.01)
end)

case("camera mistakes", function()
  refuses("fov must be above 0 and below 180", camera, "fov", 0)
  refuses("up must not be", camera, "up", { 0, 0, 0 })
  refuses("height must be above 0", camera, "height", 0)
  refuses("did you mean 'orthographic'", camera, "projection", "ortho")
  refuses("'orbit', 'trackball', 'fly' or 'none', not false", camera, "controls", false)
  fails("did you mean 'top'", camera.view, camera, "tpo")
  fails("camera:move.*colon", camera.move, { 1, 0, 0 })
end)

case("input at rest", function()
  equal({ mouse.dx, mouse.wheel, mouse:down("RIGHT"), key_down("w") }, { 0, 0, false, false })
  refuses("mouse%.x is read only", mouse, "x", 1)
  fails("did you mean 'left'", mouse.down, mouse, "lfet")
  fails("space", key_down, "spcae")
  fails("did you mean 'help'", key_down, "a", { hlep = "go" })
  fails("handler must be a function, not nil", on_key, "a")
  fails("did you mean 'repeats'", on_key, "a", print, { ["repeat"] = true })
  fails("must be a function, not 3", on_update, 3)
end)

case("widgets are checked when they are made", function()
  local state = { speed = 1, on = true }
  fails("no 'sped'; did you mean 'speed'", ui.slider, state, "sped", 0, 1)
  fails("on must be a number, to suit a slider, not true", ui.slider, state, "on", 0, 1)
  fails("to suit a toggle", ui.toggle, state, "speed")
  fails("min %(1%) must be less than its max %(1%)", ui.slider, state, "speed", 1, 1)
  fails("did you mean 'angle'", ui.slider, cube(), "angel", 0, 1)
  fails("scene%.count is read only", ui.slider, scene, "count", 0, 1)
  fails("needs a list of choices", ui.menu, state, "speed", {})
  fails("did you mean 'label'", ui.button, "Go", print, { lable = "x" })
  fails("with a dot", ui.text, ui, "hello")
  fails("did you mean 'slider'", function() return ui.slidr end)
end)
