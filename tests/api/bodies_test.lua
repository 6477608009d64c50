-- Bodies as they are made, and what can be asked of shapes with no simulation.
local expect = require "expect"

local function case(name, body)
  expect.case(name, body)
  for _, node in ipairs(scene.children) do
    node:remove()
  end
end

case("properties", function()
  local c = cube()
  expect.equal({ c.body, c.mass, c.friction, c.bounce, c.sensor }, { false, 1, 0.5, 0, false })
  c.mass, c.body = 3, true
  c.velocity = { 1, 2, 3 }
  local copy = c:clone { x = 5 }
  expect.equal({ copy.body, copy.mass, copy.velocity }, { "dynamic", 3, vec3(1, 2, 3) })
  expect.equal(c:clone({ body = "static" }).velocity, vec3())
  c:remove()
  expect.equal({ cube().body, cube().mass }, { false, 1 })
end)

case("mistakes", function()
  local c, wall = cube { body = true }, cube { body = "static" }
  expect.refuses('mass must be.*"static"', c, "mass", 0)
  expect.refuses("mass", c, "mass", 0 / 0)
  expect.refuses("bounce must be from 0 to 1", c, "bounce", 2)
  expect.refuses("kinematic", c, "body", "kinetic")
  expect.refuses("body must be true, false", c, "body", 1)
  expect.refuses("gravity", scene, "gravity", -9.81)
  expect.refuses("has body = true", wall, "velocity", { 1, 0, 0 })
  expect.fails("has body = true", c.push, cube(), { 1, 0, 0 })
  expect.fails("inside a moving body, the cube of line 24", cube, { parent = c, body = true })
  expect.fails("spins", cube, { parent = group { spin = 9 }, body = true })
  expect.fails("no property 'body'", light, { body = true })
  expect.fails("has no body", on_touch, cube(), print)
  expect.fails("a must be a node", joint, {})
  expect.fails("itself", joint, { a = c, b = c })
  expect.fails("nothing to hold", joint, { a = wall })
  expect.fails("'motor', which is for a hinge", joint, { a = c, kind = "spring", motor = 1 })
  expect.fails("lesser first", joint, { a = c, kind = "hinge", limits = { 9, -9 } })
  local hinge = joint { a = c, b = wall, axis = { 1, 0, 0 } }
  expect.equal({ hinge.kind, hinge.a, hinge.b, hinge.angle }, { "hinge", c, wall, 0 })
  wall:remove()
  expect.refuses("was removed", hinge, "motor", 1)
  expect.fails("b is a node that was removed", joint, { a = c, b = wall })
  c.scale = 1e9
  expect.fails("bodies_test.lua:24: this body is too large", c.push, c, { 1, 0, 0 })
end)

case("overlaps goes by the shapes, not their boxes", function()
  local a = cube()
  for _, row in ipairs {
    { false, cube { x = 1 } },
    { true, cube { x = 0.999 } },
    { false, cube { x = 1.21, angle = 45 } },
    { true, cube { x = 1.2, angle = 45 } },
    { false, cube { position = { 0.82, 0.82, 0 }, round = 0.45, scale = 0.9 } },
    { true, cube { position = { 0.82, 0.82, 0 }, round = 0.3, scale = 0.9 } },
    { false, sphere { position = { 0.86, 0.86, 0 } } },
    { true, sphere { position = { 0.85, 0.85, 0 } } },
    { true, sphere { x = 2, scale = { -3.1, 0.1, 0.1 } } },
    { false, cylinder { position = { 0.86, 0, 0.86 } } },
    { false, cone { position = { 0.8, -0.9, 0 }, scale = { 1, 1, 1 } } },
    { true, cone { position = { 0.8, 0.9, 0 } } },
    { false, torus { scale = 4 } },
    { true, torus { scale = 3 } },
    { true, plane { y = 0.4 } },
    { false, plane { y = 0.6 } },
    { true, cube { scale = 0 } },
    { true, cube { scale = 9, visible = false } },
    { false, group() },
  } do
    expect.equal({ row[2].source, a:overlaps(row[2]) }, { row[2].source, row[1] })
    expect.equal({ row[2].source, row[2]:overlaps(a) }, { row[2].source, row[1] })
  end
  local pair = group { scale = 2 }
  cube { parent = pair, x = -1 }
  local right = cube { parent = pair, x = 1 }
  expect.equal(a:overlaps(pair), false)
  right.x = 0.7
  expect.equal(a:overlaps(pair), true)
end)

case("a mesh is its triangles and what they enclose, or its hull if it moves", function()
  local function ball(u, v)
    local around, down = 2 * math.pi * u, math.pi * v
    return math.sin(down) * math.cos(around), math.cos(down), math.sin(down) * math.sin(around)
  end
  local closed = shape(surface(ball, 12, 8))
  local bowl = shape(surface(function(u, v) return ball(u, 0.5 + v / 2) end, 12, 8))
  local pea = sphere { y = -0.3, scale = 0.2 }
  expect.equal({ closed:overlaps(pea), bowl:overlaps(pea) }, { true, false })
  expect.equal(bowl:overlaps(bowl:clone { x = 0.5 }), true)
  bowl.body = true
  expect.equal(bowl:overlaps(pea), true)
end)

case("slide stops at a body, and goes on along it", function()
  local wall = cube { x = 5, scale = { 1, 9, 30 }, body = "static" }
  cube { x = 2 }
  cube { x = 3, body = "static", sensor = true }
  local hero = cube()
  expect.equal(hero:slide { 1, 0, 0 }, nil)
  local hit, ground = hero:slide { 1000, 0, 2 }
  expect.near(hero.position, { 4, 0, 2 }, 1e-3)
  expect.equal({ hit.node, hit.normal, ground }, { wall, vec3(-1, 0, 0) })
  expect.near({ hit.point.x, hit.distance }, { 4.5, 3 }, 1e-3)
  wall.x = 4.8
  expect.equal(hero:slide { 0, 0, 0 }, nil)
  expect.near(hero.x, 3.8, 1e-3)
end)

case("slide runs over tiles and through a gap of its own width", function()
  for x = 0, 40 do
    for _, place in ipairs { { x, -1, 0 }, { x, 0, 1 }, { x, 0, -1 } } do
      cube { position = place, body = "static" }
    end
  end
  for _, make in ipairs { cube, sphere, cylinder } do
    local hero = make()
    for _ = 1, 100 do
      local _, ground = hero:slide { 0.37, -0.001, 0 }
      expect.near(ground.normal, { 0, 1, 0 }, 0.02)
    end
    expect.near(hero.position, { 37, 0, 0 }, 0.01)
    local place = hero.position
    hero:slide { 0, -0.5, 0 }
    expect.near(hero.position, place, 1e-4)
  end
end)

case("slide climbs a slope, stops in a corner, and goes in its parent's axes", function()
  local ramp = surface(function(u, v) return 20 * u, 10 * u, 9 * v - 4.5 end, 8, 8)
  shape { ramp, body = "static" }
  local ball = sphere { x = 2, y = 1 + 0.5 * math.sqrt(1.25) }
  local _, ground = ball:slide { 5, 0, 0 }
  expect.near(ground.normal, vec3(-1, 2, 0) / math.sqrt(5), 0.01)
  expect.near({ ball.x, ball.y }, { 6, 3 + 0.5 * math.sqrt(1.25) }, 0.01)

  plane { y = 50, scale = 20, body = "static" }
  plane { x = 3, y = 50, scale = 20, rotation = { 0, 0, 90 }, body = "static" }
  plane { z = 3, y = 50, scale = 20, rotation = { 90, 0, 0 }, body = "static" }
  local box = cube { parent = group { y = 53, scale = 2 }, body = "kinematic" }
  box:slide { 9, -9, 7 }
  expect.near(box.world_position, { 2, 51, 2 }, 1e-3)
  expect.fails("draws none", box.slide, group(), { 1, 0, 0 })
end)

case("what stands on a slope stays there, unless it is too steep", function()
  for _, degrees in ipairs { 10, 45, 60 } do
    cube { z = degrees, rotation = { 0, 0, degrees }, scale = { 40, 1, 4 }, body = "static" }
    for _, make in ipairs { cube, sphere, cylinder } do
      local hero = make { y = 4, z = degrees }
      hero:slide { 0, -4, 0 }
      local landed = hero.position
      assert(landed.x < -0.1)
      for _ = 1, 20 do
        hero:slide { 0, -0.05, 0 }
      end
      expect.equal(hero.position == landed, degrees < 50)
    end
  end
end)

case("what walks into a wall is told of the wall, and of the floor", function()
  local floor = cube { y = -1, scale = { 20, 1, 4 }, body = "static" }
  local wall, hero = cube { x = 3, body = "static" }, cube()
  expect.equal({ hero:slide({ 1, -0.1, 0 }).node }, { floor })
  local hit, ground = hero:slide { 5, -0.1, 0 }
  expect.equal({ hit.node, ground.node }, { wall, floor })
  expect.near(hit.distance, 1, 1e-3)
end)

case("a ray may be short, and may pass through nodes", function()
  local near, top, far = cube { z = -2 }, group(), cube { z = -6 }
  local middle = cube { parent = top, z = -4 }
  local function hit(options)
    local found = scene:raycast({ 0, 0, 0 }, { 0, 0, -9 }, options)
    return found and found.node
  end
  expect.equal({ hit { range = 1.5 }, hit { range = 1.4 } }, { near })
  expect.equal({ hit { ignore = near }, hit { ignore = { near, top, near } } }, { middle, far })
  expect.equal({ hit { range = math.huge }, top.pickable }, { near, true })
  near:remove()
  expect.equal(hit { ignore = { near } }, middle)
  expect.fails("range must be", hit, { range = -1 })
  expect.fails("ignore.* must be a node", hit, { ignore = { 3 } })
end)
