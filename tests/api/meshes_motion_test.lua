-- Meshes and models as bodies.
local expect, motion = require "expect", require "motion"
local case, pass, floor = motion.case, motion.pass, motion.floor

local CRATE, CRATE_CENTER = "files/crate.obj", vec3(10, 5, 0)
local WEIGHTLESS, STILL = { 0, 0, 0 }, vec3()

-- A floor of triangles from x = 0 to `length`.
local function sheet(length, cell)
  local function point(u, v) return length * u, 0, 6 * v - 3 end
  return shape { surface(point, length // cell, 6 // cell), body = "static" }
end

local function polygon(positions, options)
  options[1], options.body = mesh { positions = positions }, true
  return shape(options)
end

case("an object of several materials is one solid", function()
  scene.gravity = WEIGHTLESS
  for _, body in ipairs { false, "static", true } do
    local crate = model { CRATE, scale = { -1, 1, 1 }, body = body }
    expect.equal(crate:overlaps(sphere { x = -10, y = 5, scale = 0.5 }), true)
    expect.equal(crate:overlaps(sphere { x = -10, y = 6, scale = 0.5 }), false)
  end
  local crate = model { CRATE, body = true }
  crate:push({ 1, 0, 0 }, CRATE_CENTER + vec3(0, 0.5, 0))
  expect.near(crate.angular_velocity, { 0, 0, -math.deg(3) }, 0.01)
end)

case("a tower of such crates stands", function()
  floor()
  local top
  for i = 1, 10 do
    top = model { CRATE, position = vec3(0, i - 0.5, 0) - CRATE_CENTER, body = true }
  end
  pass(3)
  expect.near(top.position + CRATE_CENTER, { 0, 9.5, 0 }, 0.02)
  expect.equal(top.velocity, STILL)
end)

case("what is far from its origin falls as what is not", function()
  plane { scale = 99, body = "static" }
  local twins = {}
  for i = 1, 6 do
    local turn = { 20, 50 * i, 10 * i }
    local far = group { x = 5 * i, y = 4, rotation = turn, body = true }
    local part = cube { parent = far, position = { 20, 0, 0 } }
    far.position = far.position * 2 - part.world_position
    local near = cube { x = 5 * i, y = 4, z = 9, rotation = turn, body = true }
    twins[i] = { part, near }
  end
  pass(1.1)
  for _, pair in ipairs(twins) do
    expect.near(pair[1].world_position + vec3(0, 0, 9), pair[2].position, 0.05)
  end
end)

case("a model's parts count as they are nested and mirrored, but not one of scale 0", function()
  floor()
  local fallen = model { "files/parts.gltf", y = 3, body = true }
  local fixed = model { "files/parts.gltf", y = 3, z = 5, body = "static" }
  local on_part = cube { x = -2, y = 4, z = 5, body = true }
  local between = sphere { y = 4, z = 5, body = true }
  pass(2)
  expect.near({ fallen.y, on_part.y, between.y }, { 0.25, 3.75, 0.5 }, 0.01)
  fixed.children[1].children[1].y = -2
  pass(2)
  expect.near(on_part.y, 2.75, 0.01)
  local hero = cube { y = 3, z = 5 }
  hero:slide { 5, 0, 0 }
  expect.near(hero.x, 0.5, 0.001)
end)

case("a flat mesh has its weight where its triangles are, and lies flat", function()
  local corners = { 0, 0, 0, 0, 0, 3, 3, 0, 0 }
  local pushed = polygon(corners, { y = 50 })
  pushed:push({ 0, 1, 0 }, { 1, 50, 1 })
  expect.near(pushed.angular_velocity, STILL, 0.01)
  sheet(20, 1)
  local flat = polygon(corners, { x = 2, y = 2, z = -1 })
  local aslant = polygon({ 1, 0, 0, 0, 1, 0, 0, 0, 1 }, { x = 10, y = 2 })
  local tip = group { parent = aslant, x = 1 }
  local needle = polygon({ 0, 0, 0, 1, 0, 0, 2, 0, 0 }, { x = 15, y = 1, rotation = { 10, 20, 5 } })
  local point = group { x = 7.3, y = 4, z = 0.4, body = true }
  pass(6)
  expect.near(flat.position, { 2, 0.01, -1 }, 0.05)
  expect.near({ tip.world_position.y, needle.y, point.y }, { 0.01, 0.01, 0 }, 0.003)
  expect.equal({ aslant.velocity, needle.velocity }, { STILL, STILL })
end)

case("a shear makes a thing as thin as it looks", function()
  plane { scale = 9, body = "static" }
  local squashed = group { y = 4, scale = { 1, 0.02, 1 }, body = true }
  cube { parent = squashed, rotation = { 0, 0, 45 } }
  pass(3)
  expect.near(squashed.y, 0.01 * math.sqrt(2), 0.003)
end)

case("a face that lands flat stays where it fell", function()
  floor()
  local things = {}
  for i = 1, 6 do
    things[i] = (i % 2 == 0 and cylinder or cone) { x = 3 * i, y = 3 + i / 7, body = true }
  end
  pass(2)
  for i, thing in ipairs(things) do
    expect.near(thing.position, { 3 * i, 0.5, 0 }, 0.01)
  end
end)

case("what stands on many triangles comes to rest", function()
  sheet(12, 0.125)
  local things = {}
  for i = 1, 5 do
    local make = i % 2 == 0 and cylinder or cube
    things[i] = make { x = 2 * i, y = 0.6, rotation = { 0, 17 * i, 0 }, body = true }
  end
  pass(1.5)
  for i, thing in ipairs(things) do
    expect.near(thing.position, { 2 * i, 0.5, 0 }, 0.01)
    expect.equal(thing.velocity, STILL)
  end
end)

case("a ball feels no seams, whether it bounces or rolls", function()
  sheet(40, 1)
  local balls = {}
  for i = 1, 10 do
    balls[i] = sphere { x = 2.012 * i, y = 2 + i % 5 * 0.37, z = 1.3, bounce = 0.5, body = true }
  end
  cube { position = { 20, -0.5, 9 }, scale = { 40, 1, 6 }, body = "static" }
  local on_box = sphere { position = { 1, 0.5, 9 }, bounce = 0.7, body = true }
  local on_mesh = sphere { position = { 1, 0.5, -2.1 }, bounce = 0.7, body = true }
  on_box.velocity, on_mesh.velocity = { 5, 0, 0 }, { 5, 0, 0 }
  pass(3)
  for i, ball in ipairs(balls) do
    expect.near(ball.position, { 2.012 * i, 0.5, 1.3 }, 0.04)
  end
  expect.near(on_mesh.position, { on_box.x, 0.5, -2.1 }, 0.05)
end)

case("a static body follows its mesh, though a touch handler changes or replaces that", function()
  local function level(y)
    return function(u, v) return 6 * u - 3, y, 6 * v - 3 end
  end
  local ground = shape { surface(level(0), 20, 20), body = "static" }
  local ball, touches = sphere { y = 1, body = true }, 0
  on_touch(ground, function()
    touches = touches + 1
    if touches == 1 then ground.mesh:update(level(-1), 2, 2) end
    if touches == 2 then ground.mesh = surface(level(-2), 9, 9) end
    collectgarbage()
  end)
  pass(3)
  expect.near({ touches, ball.y }, { 3, -1.5 }, 0.01)
end)

case("thin things do not cut through a mesh", function()
  sheet(130, 0.5)
  local things = {}
  for i = 1, 40 do
    local scale = ({ { 2, 0.03, 0.03 }, { 1, 0.02, 1.4 }, { 1, 0, 1 } })[i % 3 + 1]
    local turn = { i % 7 * 4, i * 50, i % 5 * 3 }
    things[i] = cube { x = 3.1 * i, y = 1 + i / 10, rotation = turn, scale = scale, body = true }
  end
  pass(2)
  for i, thing in ipairs(things) do
    expect.near({ i, thing.y }, { i, 0.015 }, 0.01)
  end
end)

case("a static group that draws nothing stops nothing", function()
  group { body = "static" }
  local c = cube { y = 0.5, body = true }
  pass(1)
  expect.near(c.y, 0.5 - 9.81 / 2, 0.1)
end)

motion.run()
