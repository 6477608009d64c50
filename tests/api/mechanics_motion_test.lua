-- Bodies against the textbook.
local expect, motion = require "expect", require "motion"
local case, pass, floor = motion.case, motion.pass, motion.floor

local G, WEIGHTLESS = 9.81, { 0, 0, 0 }

case("a throw is a parabola, in any frames", function()
  local ends = {}
  for i, frames in ipairs { 1, 7 } do
    local stone = cube { y = 100, body = true, velocity = { 3, 4, 0 }, mass = 50 }
    pass(2, frames)
    expect.near(stone.position, { 6, 100 + 8 - G * 2, 0 }, 0.1)
    expect.near(stone.velocity, { 3, 4 - G * 2, 0 }, 1e-3)
    ends[i] = stone.position
    stone:remove()
  end
  expect.equal(ends[1], ends[2])
end)

case("it is drawn between steps", function()
  scene.gravity = WEIGHTLESS
  local c = cube { body = true, velocity = { 12, 0, 0 }, angular_velocity = { 0, 120, 0 } }
  for i = 1, 4 do
    pass(1 / 480)
    expect.near({ c.x, c.rotation.y }, { i / 40, i / 4 }, 1e-4)
  end
end)

case("a collision keeps momentum, and an elastic one energy too", function()
  scene.gravity = WEIGHTLESS
  for z, bounce in ipairs { 0, 0.5, 1 } do
    local a = sphere { z = 3 * z, body = true, mass = 3, velocity = { 4, 0, 0 }, bounce = bounce }
    local b = sphere { x = 2.01, z = 3 * z, body = true }
    pass(1)
    expect.near({ a.velocity.x, b.velocity.x }, { 3 - bounce, 3 + 3 * bounce }, 0.03)
  end
end)

case("a bounce rises to the square of its share, from any height", function()
  floor()
  local balls = {}
  for i = 1, 12 do
    balls[i] = sphere { x = 2 * i, y = 5.5 + i * 0.007, body = true, bounce = 0.8 }
  end
  pass(1.8 * math.sqrt(10 / G))
  for _, ball in ipairs(balls) do
    expect.near(ball.y, 0.5 + 5.04 * 0.64, 0.15)
  end
end)

case("a block slides only on a slope steeper than its friction", function()
  local blocks = {}
  for i, friction in ipairs { 0, 0.3, 0.7 } do
    local hill = group { z = 5 * i, rotation = { 0, 0, -30 } }
    cube { parent = hill, y = -0.5, scale = { 60, 1, 3 }, body = "static", friction = friction }
    blocks[i] = cube { parent = hill, y = 0.25, scale = { 1, 0.5, 1 }, body = true }
    blocks[i].friction = friction
  end
  pass(2)
  for _, block in ipairs(blocks) do
    local pull = G * math.max(0.5 - block.friction * math.sqrt(0.75), 0)
    expect.near(block.position, { pull * 2, 0.25, 0 }, 0.1)
    expect.near(block.rotation, { 0, 0, 0 }, 3)
  end
end)

case("a ball rolls faster than a wheel, and comes to rest on the level", function()
  cube { y = -0.5, scale = { 99, 1, 9 }, body = "static" }
  scene.gravity = { G * 0.5, -G * math.sqrt(0.75), 0 }
  local ball = sphere { y = 0.5, body = true }
  local wheel = cylinder { y = 0.5, z = 2, rotation = { 90, 0, 0 }, body = true }
  pass(1)
  expect.near({ ball.velocity.x, wheel.velocity.x }, { G / 2 * 5 / 7, G / 2 * 2 / 3 }, 0.16)
  expect.near(ball.angular_velocity.z, -math.deg(ball.velocity.x / 0.5), 5)
  wheel:remove()
  scene.gravity = { 0, -G, 0 }
  pass(30)
  expect.equal(ball.velocity, vec3())
end)

case("a pendulum and a spring have their periods", function()
  local length, swing = 2, math.rad(5)
  local at = vec3(length * math.sin(swing), -length * math.cos(swing), 0)
  local bobs = {}
  for i, kind in ipairs { "hinge", "ball" } do
    bobs[i] = sphere { position = at + vec3(0, 0, i), scale = 0.1, body = true }
    joint { a = bobs[i], kind = kind, at = { 0, 0, i }, axis = { 0, 0, 1 } }
  end
  local period = 2 * math.pi * math.sqrt(length / G)
  pass(period * 2.25)
  expect.near({ bobs[1].x, bobs[2].x }, { 0, 0 }, 0.01)
  pass(period * 0.25)
  expect.near({ bobs[1].x, bobs[2].x }, { -at.x, -at.x }, 0.005)

  local weight = cube { x = 9, y = -1, body = true, mass = 2 }
  local spring =
    joint { a = weight, kind = "spring", at = { 9, 0, 0 }, stiffness = 20, damping = 0 }
  pass(2 * math.pi * math.sqrt(2 / 20) * 2.5)
  expect.near(weight.y, -1 - 2 * 2 * G / 20, 0.02)
  spring.damping = 5
  pass(10)
  expect.near(weight.y, -1 - 2 * G / 20, 0.02)
  expect.equal(weight.velocity, vec3())
end)

case("a push goes by mass and by inertia, about the centre of mass", function()
  scene.gravity = WEIGHTLESS
  local c = cube { body = true, mass = 2 }
  c:push({ 4, 0, 0 }, { 0, 0.5, 0 })
  expect.near({ c.velocity, c.angular_velocity }, { { 2, 0, 0 }, { 0, 0, -math.deg(6) } }, 1e-3)

  local pair = group { z = 9, body = true, angular_velocity = { 0, 0, 90 } }
  cube { parent = pair, x = 1 }
  cube { parent = pair, x = 3 }
  pass(2)
  expect.near(pair.position, { 4, 0, 9 }, 0.03)
end)

case("damping takes the same share in each second, and nothing else slows it", function()
  scene.gravity = WEIGHTLESS
  local damped = cube { body = true, velocity = { 5, 0, 0 }, damping = 1 }
  local slow = cube { z = 3, body = true, velocity = { 0.01, 0, 0 } }
  pass(2)
  expect.near({ damped.velocity.x, slow.x }, { 5 * math.exp(-2), 0.02 }, 1e-3)
end)

case("a tower stands, and sleeps", function()
  floor()
  local top
  for i = 1, 20 do
    top = cube { y = i - 0.5, body = true }
  end
  pass(5)
  expect.near(top.position, { 0, 19.5, 0 }, 0.03)
  expect.equal(top.velocity, vec3())
end)

case("each shape rests on each kind of ground, at its size", function()
  local sheet = surface(function(u, v) return 80 * u - 40, 0, 8 * v - 4 end, 40, 4)
  shape { sheet, z = 10, body = "static" }
  plane { z = 20, scale = { 80, 1, 8 }, rotation = { 180, 0, 0 }, body = "static" }
  cube { z = 30, y = -0.5, scale = { 80, 1, 8 }, body = "static" }
  local pyramid = mesh {
    positions = { -1, -0.5, -1, 1, -0.5, -1, 1, -0.5, 1, -1, -0.5, 1, 0, 0.5, 0 },
    indices = { 1, 2, 3, 1, 3, 4, 1, 5, 2, 2, 5, 3, 3, 5, 4, 4, 5, 1 },
  }
  local heights = {}
  for z = 10, 30, 10 do
    local function drop(make, height, options)
      options.x, options.y, options.z, options.body = -30 + 5 * (#heights % 9), 1.5, z, true
      heights[#heights + 1] = { make(options), height }
    end
    drop(cube, 0.25, { scale = { -1, 0.5, 2 } })
    drop(sphere, 1, { scale = 2 })
    drop(sphere, 0.25, { scale = { 2, 0.5, 2 } })
    drop(cylinder, 0.5, {})
    drop(cone, 0.5, { scale = { 2, 1, 2 } })
    drop(torus, 0.3, { scale = 2 })
    drop(shape, 0.5, { pyramid })
    drop(plane, 0, {})
    drop(cube, 0.025, { scale = 0.05 })
  end
  pass(6)
  for i, pair in ipairs(heights) do
    expect.near({ i, pair[1].y, pair[1].velocity:length() }, { i, pair[2], 0 }, 0.015)
  end
end)

case("the seams of a mesh are no bumps", function()
  shape { surface(function(u, v) return 40 * u, 0, 4 * v - 2 end, 40, 4), body = "static" }
  local puck = cube { x = 1, y = 0.5, body = true, friction = 0, velocity = { 10, 0, 0 } }
  pass(3)
  expect.near({ puck.position, puck.velocity }, { { 31, 0.5, 0 }, { 10, 0, 0 } }, 0.1)
end)

case("nothing passes through what is thin, and a fast bounce is still one", function()
  scene.gravity = WEIGHTLESS
  local sheet = surface(function(u, v) return u - 0.5, 0, v - 0.5 end, 9, 9)
  local shots = {}
  for i, wall in ipairs { plane(), shape(sheet), cube { scale = { 1, 1e-4, 1 } } } do
    wall.scale, wall.position, wall.body = wall.scale * 300, { 400 * i, 10, 0 }, "static"
    for k, make in ipairs { sphere, cube, cylinder, torus } do
      for n, speed in ipairs { 20, 300, 1e30 } do
        shots[#shots + 1] = make {
          position = { 400 * i + 20 * k, 0, 20 * n },
          rotation = { 20 * n, 0, 35 },
          scale = { 0.2, 0.2, k == 3 and 1 or 0.2 },
          body = true,
          velocity = { 0, speed, 0 },
        }
      end
    end
  end
  local ball = sphere { x = 390, scale = 0.2, body = true, bounce = 0.5, velocity = { 0, 300, 0 } }
  for _ = 1, 12 do
    pass(0.05)
    for i, shot in ipairs(shots) do
      local is_beside = math.abs(shot.z) > 149 or math.abs((shot.x + 200) % 400 - 200) > 149
      if is_beside then
        shot.body, shot.y = false, 0
      end
      expect.equal({ i, shot.y < 10 }, { i, true })
    end
  end
  expect.near(ball.velocity, { 0, -150, 0 }, 1)

  local left = sphere { x = -10, scale = 0.2, body = true, velocity = { 300, 0, 0 } }
  local right = sphere { x = 10, scale = 0.2, body = true, velocity = { -300, 0, 0 } }
  pass(0.2)
  expect.near({ left.x, right.x }, { -0.1, 0.1 }, 0.1)
end)

motion.run()
