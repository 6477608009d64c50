-- Lines, arrows, panels and the small functions that sketches ask for.
local expect = require "expect"

expect.case("remap and smoothstep", function()
  expect.equal(
    { remap(5, 0, 10, 100, 200), remap(-5, 10, 0, 0, 1), remap(1, 1, 1, 3, 4) },
    { 150, 1.5, 4 }
  )
  expect.equal({ smoothstep(2, 6, 1), smoothstep(2, 6, 3), smoothstep(2, 6, 9) }, { 0, 5 / 32, 1 })
  expect.equal({ smoothstep(6, 2, 3), smoothstep(1, 1, 0) }, { 27 / 32, 0 })
  expect.fails("to_high must be a number", remap, 1, 2, 3, 4)
end)

expect.case("ease", function()
  expect.equal({ ease("quad_in", 0.5), ease("circ", -1), ease("elastic", 7) }, { 0.25, 0, 1 })
  expect.fails("did you mean 'bounce'", ease, "bounse", 0.5)
  expect.fails("needs a share", ease, "quad")
end)

expect.case("distance, frustum and assign", function()
  expect.equal(vec3(1, 1, 1):distance { 3, 4, 7 }, 7)
  local frustum = mat4.frustum(1, 3, -4, 2, 2, 10)
  expect.near(
    { frustum * vec3(1, -4, -2), frustum * vec3(15, 10, -10) },
    { { -1, -1, -1 }, { 1, 1, 1 } }
  )
  expect.fails("near must be", mat4.frustum, 0, 1, 0, 1, 0, 1)
  local row = group()
  local a, b = cube { parent = row, x = 4 }, cube { parent = row }
  row:assign("rotation", { 10, 20, 30, 0, 90, 0 })
  expect.near({ a.rotation, a.position, b.forward }, { { 10, 20, 30 }, { 4, 0, 0 }, { -1, 0, 0 } })
  row:assign("rotation", { vec3(), { 45, 0, 0 } })
  expect.equal(b.rotation, vec3(45, 0, 0))
end)

expect.case("a line keeps its ends exactly, and follows its node", function()
  for _, make in ipairs { line, arrow } do
    for _ = 1, 200 do
      local from, to = vec3(math.random(-99, 99) / 8, 2, 0.1), vec3(0.3, math.random(-9, 9), -7)
      local stroke = make { from = vec3(9), to = to }
      stroke.from = from
      expect.equal({ stroke.from, stroke:clone().to }, { from, to })
      expect.near(stroke.matrix * vec3(0, 1, 0), to, 1e-4)
    end
  end
  local rod = line { from = { 0, 50, 0 }, to = { 2, 50, 0 }, thickness = 0.5 }
  rod:move { 1, 0, 0 }
  expect.near({ rod.to, rod:bounds() }, { { 3, 50, 0 }, { 1, 49.75, -0.25 }, { 3, 50.25, 0.25 } })
  rod.to = rod.from
  expect.equal(arrow({ to = vec3() }).to, vec3())
  expect.fails("too far apart", line, { from = vec3(-3e38), to = vec3(3e38) })
end)

expect.case("an arrow has its head at the far end", function()
  local it = arrow { from = { 0, 90, 0 }, to = { 4, 90, 0 }, thickness = 0.2 }
  local function hits(x) return scene:raycast({ x, 90.2, 9 }, { 0, 0, -1 }) end
  expect.equal({ hits(1), hits(3.15).node, hits(3.9) }, { nil, it })
end)

expect.case("a rod may be a body, whose shape follows its ends", function()
  local rail = line { from = { -2, 200, 0 }, to = { 2, 200, 0 }, thickness = 0.4, body = "static" }
  local box = cube { y = 202 }
  expect.equal(box:slide({ 0, -5, 0 }).node, rail)
  expect.near(box.y, 200.7, 0.02)
  rail.from = { 1, 200, 0 }
  expect.equal(box:slide { 0, -5, 0 }, nil)
  expect.near(line({ from = { 0, 300, 0 }, to = { 1, 300, 0 }, body = "static" }).thickness, 0.05)
end)

expect.case("a mistake leads to what that kind of node has", function()
  expect.fails("write size = {200, 20}", panel, { width = 3 })
  expect.fails("did you mean 'thickness'", arrow, { size = 3 })
  expect.fails("such as line{from =", line, { vec3(), vec3(1) })
  expect.fails("such as panel{screen =", panel, { 20, 20 })
  expect.equal({ key_down("pad:lb"), key_down("pad:R2") }, { false, false })
end)

expect.case("panels are picked from the front, by their outlines", function()
  camera.position, camera.target = { 0, -900, 0 }, { 0, -999, 1 }
  local function at(x, y) return (scene:pick(x, y) or {}).node end
  local back = panel { screen = { 10, 10 }, size = 100, round = 50 }
  local front = panel { screen = { 60, 10 }, size = { 100, 50 } }
  local inner = panel { parent = back, anchor = "right", size = 20 }
  expect.equal({ at(30, 60), at(100, 55), at(100, 65), at(12, 12) }, { back, front, inner })
  expect.equal(scene:pick(70, 30).point, vec3(10, 20, 0))
  front.pickable = false
  expect.equal(at(100, 55), inner)
  back.scale = 2
  expect.equal({ at(100, 55), at(175, 125) }, { back, inner })
  back.visible = false
  expect.equal(at(175, 125), nil)
  local corner = panel { screen = { -10, -10 }, size = 5 }
  expect.equal(at(scene.width - 12, scene.height - 12), corner)
  mouse.locked = true
  expect.equal(at(scene.width - 12, scene.height - 12), nil)
  mouse.locked = false
end)

expect.case("a panel's properties", function()
  local skin = texture { width = 3, height = 2, pixel = function() return 1 end }
  local it = panel { texture = skin }
  expect.equal({ it.size, it:clone().texture }, { vec3(3, 2, 0), skin })
  tween(it, 0, { size = { 40, -1 }, screen = { 5, 6 }, round = 2 })
  expect.equal({ it.size, it.screen, it.round }, { vec3(40, 0, 0), vec3(5, 6, 0), 2 })
  expect.equal(label({ parent = it }).size, 24)
  expect.refuses("change its screen", it, "x", 1)
  expect.refuses("did you mean 'center'", it, "anchor", "centre")
  expect.fails("not a TrueType or OpenType font", label, { font = "files/pair.obj" })
end)

expect.case("a tween's options are checked at the call", function()
  local function start(seconds, options) tween({ x = 0 }, seconds, { x = 1 }, options) end
  expect.fails("did you mean 'delay'", start, 1, { dealy = 1 })
  expect.fails("delay needs a number", start, 1, { delay = -1 })
  expect.fails("loop must be", start, 1, { loop = 3 })
  expect.fails("more than 0 seconds", start, 0, { loop = true })
  expect.fails("no value to start from", tween, {}, 1, { x = 1 }, { delay = 1 })
end)

expect.case("a script may take the names for itself", function()
  local own = assert(load [[
    line, arrow, panel, pad, ease, remap, smoothstep = 1, 2, 3, 4, 5, 6, 7
    local t = { x = 0 }
    tween(t, 0, { x = line + pad }, "bounce")
    return t.x]])
  expect.equal(own(), 5)
end)
