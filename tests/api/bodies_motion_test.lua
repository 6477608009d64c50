-- What a script may do to bodies while they move.
local expect, motion = require "expect", require "motion"
local case, pass, floor = motion.case, motion.pass, motion.floor

local WEIGHTLESS = { 0, 0, 0 }

local function log_touches(node)
  local log = {}
  on_touch(node, function(other) log[#log + 1] = "+" .. other.name end)
  on_touch_end(node, function(other)
    local news = other.removed and "gone" or "-" .. other.name
    log[#log + 1] = news
  end)
  return log
end

case("a touch begins once and ends once, through sleep and sliding", function()
  local ground = floor { name = "floor" }
  local c = cube { name = "cube", x = 3, y = 5.5, body = true }
  local log, heard, contacts = log_touches(c), log_touches(ground), {}
  on_touch(c, function(_, contact) contacts[1] = contacts[1] or contact end)
  on_touch(ground, function(_, contact) contacts[2] = contacts[2] or contact end)
  on_touch(c, error):cancel()
  pass(4)
  expect.near({ contacts[1].point, contacts[1].normal }, { { 3, 0, 0 }, { 0, 1, 0 } }, 0.1)
  expect.near({ contacts[2].normal, contacts[2].speed }, { { 0, -1, 0 }, math.sqrt(98.1) }, 0.1)
  c.velocity = { 5, 0, 0 }
  pass(2)
  expect.equal(log, { "+floor" })
  c:push { 0, 4, 0 }
  pass(2)
  c:remove()
  pass(0.1)
  expect.equal(log, { "+floor", "-floor", "+floor" })
  expect.equal(heard, { "+cube", "-cube", "+cube", "gone" })
end)

case("a sensor stops nothing, and sees the fast and the kinematic", function()
  scene.gravity = WEIGHTLESS
  local gate = plane { scale = 9, body = "static", sensor = true }
  local log = log_touches(gate)
  local slow = sphere { name = "slow", y = -1, body = true, velocity = { 0, 2, 0 } }
  pass(1.5)
  sphere { name = "fast", x = 2, y = -1.1, scale = 0.1, body = true, velocity = { 0, 500, 0 } }
  pass(0.1)
  local hero = cube { name = "hero", z = 2, y = -2, body = "kinematic" }
  for _ = 1, 8 do
    hero:slide { 0, 0.5, 0 }
    pass(0.1)
  end
  expect.equal(log, { "+slow", "-slow", "+fast", "-fast", "+hero", "-hero" })
  expect.near({ slow.velocity.y, hero.y }, { 2, 2 })
end)

case("a handler may remove and make anything", function()
  local ground, hits = floor(), 0
  local a, b = cube { y = 1, body = true }, cube { x = 2, y = 1, body = true }
  local made
  on_touch(ground, function(other)
    hits = hits + 1
    expect.equal(other.removed, false)
    a:remove()
    b:remove()
    made = sphere { y = 3, body = true }
    ground:remove()
  end)
  on_touch(ground, error)
  pass(2)
  expect.equal({ hits, made.y < 0 }, { 1, true })
end)

case("whatever takes its support away wakes a body", function()
  local changes = {
    function(low) low:remove() end,
    function(low) low.body = false end,
    function(low) low.z = 5 end,
    function(low) low.sensor = true end,
    function(low) low.parent = group { z = 5 } end,
    function(low) low.parent:assign("z", { 5 }) end,
    function(low)
      local handle = low.parent:animate(function(child) child.z = 5 end)
      after(1, handle.cancel)
    end,
  }
  floor()
  local lows, highs = {}, {}
  for i = 1, 3 * #changes do
    local kind = ({ true, "static", "kinematic" })[(i - 1) // #changes + 1]
    lows[i] = cube { parent = group(), x = 3 * i, y = 0.5, body = kind }
    highs[i] = cube { x = 3 * i, y = 1.5, body = true }
  end
  pass(2)
  for i, low in ipairs(lows) do
    expect.equal(highs[i].velocity, vec3())
    changes[(i - 1) % #changes + 1](low)
  end
  pass(2, 2)
  for i, high in ipairs(highs) do
    expect.near({ i, high.y }, { i, 0.5 }, 0.02)
  end
end)

case("a body follows its scale, its mesh and its children", function()
  floor()
  local function slab(y) return { -1, y, -1, 1, y, -1, 0, y, 1, 0, 1, 0, 1, y, -1, 0, y, 1 } end
  local lump = mesh { positions = slab(-0.5) }
  local grown, cart = cube { y = 0.5, body = true }, group { x = 5, y = 0.5, body = true }
  local rock = shape { lump, x = 10, y = 0.5, body = true }
  cube { parent = cart }
  pass(2)
  grown.scale = 3
  cube { parent = cart, y = -0.6 }
  rock.mesh = mesh { positions = slab(-0.8) }
  pass(2)
  expect.near({ grown.y, cart.y, rock.y }, { 1.5, 1.1, 0.8 }, 0.02)
  grown.scale = 0
  pass(2)
  expect.near(grown.y, 0, 0.02)
end)

case("a body in a group keeps its size, and falls in the world", function()
  floor()
  for i, scale in ipairs { 2, -2, { 2, -2, 2 }, { 1, 2, 3 } } do
    local top = group { x = 9 * i, y = 5, scale = scale, rotation = { 0, 30, 180 } }
    local c = cube { parent = top, body = true, angular_velocity = { 0, 90, 0 } }
    pass(3)
    expect.near({ i, c.world_position }, { i, { 9 * i, 1, 0 } }, 0.02)
    local low, high = c:bounds()
    expect.near({ low.y, high.y }, { 0, 2 }, 0.02)
  end
end)

case("bodies made inside each other part gently", function()
  floor()
  local crowd = {}
  for i = 1, 12 do
    crowd[i] = (i % 2 == 0 and cube or sphere) { y = 0.3, body = true }
  end
  for _ = 1, 4 do
    pass(0.25)
    for _, node in ipairs(crowd) do
      expect.equal(node.velocity:length() < 10 and node.position:length() < 12, true)
    end
  end
end)

case("setting a position moves it at once, and holding it gathers no speed", function()
  local c = cube { body = true, velocity = { 1, 0, 0 } }
  pass(1)
  c.y = 50
  expect.equal(c.y, 50)
  pass(1)
  expect.near(c.position, { 2, 50 - 9.81 * 1.5, 0 }, 0.1)
  tween(c, 1, { y = 80 })
  pass(1, 10)
  pass(0.1)
  expect.near({ c.y, c.velocity.x }, { 80, 1 }, 0.2)
end)

case("a kinematic body carries and pushes, but not when it jumps", function()
  local deck = cube { y = -0.5, scale = { 9, 1, 9 }, body = "kinematic" }
  local table = cylinder { z = 20, y = -0.5, scale = { 9, 1, 9 }, body = "kinematic", spin = 30 }
  local rider, guest = cube { y = 0.5, body = true }, cube { x = 2, y = 0.5, z = 20, body = true }
  for i = 1, 90 do
    local seconds = i % 3 == 0 and 0.04 or 0.03
    pass(seconds)
    deck.x = deck.x + seconds
  end
  expect.near({ rider.x, rider.velocity.x, deck.velocity.x }, { 3 - 0.1, 1, 1 }, 0.25)
  expect.near(guest.position, { 0, 0.5, 18 }, 0.25)
  expect.near(table.angular_velocity, { 0, 30, 0 }, 2)
  deck.y = 30
  pass(0.1)
  expect.equal(rider.y < 0.5, true)
end)

case("an upright body does not tip, and spin starts a body turning", function()
  floor()
  local post = cube { y = 2, scale = { 0.2, 4, 0.2 }, body = true, upright = true }
  local top = sphere { x = 5, y = 50, body = true, spin = 90, axis = { 1, 0, 0 } }
  post:push({ 3, 0, 0 }, { 0, 4, 0 })
  pass(2)
  expect.near(post.up, { 0, 1, 0 }, 1e-4)
  expect.near({ top.spin, top.angular_velocity }, { 0, { 90, 0, 0 } }, 0.01)
end)

case("an upright body stops turning, and slides without beginning to", function()
  floor()
  local c = cube { y = 5, body = true, upright = true, angular_velocity = { 0, 90, 0 } }
  local hero = cylinder { y = 0.5, z = 3, body = true, upright = true, velocity = { 5, 0, 0 } }
  pass(3)
  expect.equal({ c.velocity, c.angular_velocity }, { vec3(), vec3() })
  expect.near({ hero.position, hero.rotation }, { { 25 / 9.81, 0.5, 3 }, vec3() }, 0.05)
end)

case("a motor turns, reverses, brakes and keeps to its limits", function()
  scene.gravity = WEIGHTLESS
  local wheel = cube { body = true }
  local hinge = joint { a = wheel, kind = "hinge", axis = { 0, 0, 1 }, motor = 45 }
  pass(1)
  expect.near({ hinge.angle, wheel.rotation.z }, { 45, 45 }, 1)
  hinge.motor, hinge.limits = -90, { -20, 60 }
  pass(3)
  expect.near(hinge.angle, -20, 1)
  hinge.motor = 2
  pass(5)
  expect.near(hinge.angle, -10, 1)
  hinge.motor = 0
  wheel:push({ 1, 0, 0 }, { 0, 1, 0 })
  pass(1)
  expect.near({ hinge.angle, wheel.x }, { -10, 0 }, 1)
end)

case("a joint holds until it or a body goes", function()
  local wall = cube { body = "static" }
  local shelf, lamp = cube { x = 1, body = true }, sphere { x = 1, y = -2, body = true }
  local glue, cord = joint { a = shelf, b = wall, kind = "fixed" }, joint { a = lamp, b = shelf }
  pass(1)
  shelf.scale = 0.5
  pass(2)
  expect.near({ shelf.position, lamp.position }, { { 1, 0, 0 }, { 1, -2, 0 } }, 0.02)
  cord:remove()
  pass(1)
  expect.near({ shelf.y, lamp.y }, { 0, -2 - 9.81 / 2 }, 0.1)
  wall:remove()
  expect.equal({ cord.removed, glue.removed }, { true, true })
  pass(1)
  expect.near(shelf.y, -9.81 / 2, 0.1)
end)

case("no spring is stiff enough to explode", function()
  local last
  for i = 1, 10 do
    local bead = sphere { x = i, scale = 0.3, body = true, mass = 0.01 }
    local at = not last and { 0, 0, 0 } or nil
    joint { a = bead, b = last, at = at, kind = "spring", stiffness = 1e9 }
    last = bead
  end
  pass(5)
  expect.equal(last.position:length() < 11, true)
end)

case("what falls for ever stops at the edge", function()
  local c = cube { body = true }
  pass(60)
  expect.near(c.y, -10000, 5)
  expect.equal(c.velocity, vec3())
end)

case("what only turns fast does not pass through what is thin", function()
  scene.gravity = WEIGHTLESS
  local bats, balls, rods, cuts = {}, {}, {}, 0
  for i = 1, 8 do
    bats[i] = group { y = 3 * i, body = "kinematic", sensor = i > 6 }
    cube { parent = bats[i], x = 1.5, scale = { 3, 0.3, 0.1 } }
    local angle = math.rad(60 + 2.1 * i)
    local place = { 2.5 * math.cos(angle), 3 * i, -2.5 * math.sin(angle) }
    balls[i] = sphere { position = place, scale = 0.2, body = true }
    on_touch(balls[i], function() cuts = cuts + 1 end)
  end
  pass(0.1)
  for _, bat in ipairs(bats) do
    bat.rotation = { 0, 120, 0 }
  end
  pass(0.06)
  pass(0.1)
  expect.equal(cuts, 8)
  for i, ball in ipairs(balls) do
    expect.equal(ball.velocity:length() > 10, i <= 6)
  end

  cube { x = 50, y = -1.9, scale = { 0.02, 0.4, 90 }, body = "static" }
  for i = 1, 6 do
    rods[i] = cube { x = 50, z = i, rotation = { 0, 0, 5 * i }, scale = { 4, 0.05, 0.05 } }
    rods[i].body = true
    rods[i].angular_velocity = { 0, 0, 4000 }
  end
  pass(0.04)
  for _, rod in ipairs(rods) do
    assert(rod.angular_velocity.z < 3500)
  end
end)

case("a stick that turns strikes another, at any speed", function()
  scene.gravity = WEIGHTLESS
  for _, speed in ipairs { 6, 12, 20, 60 } do
    local struck = {}
    for i = 1, 12 do
      local thin = i % 2 == 0 and 0.005 or 0.02
      local place, scale = vec3(3 * i, 9 * speed, 0), { thin, 2, thin }
      local stick = cube { position = place, scale = scale, rotation = { 0, 0, -25 - i } }
      stick.body = true
      stick.angular_velocity = { 0, 0, math.deg(speed) }
      struck[i] = cube { position = place + vec3(0, 0.8, 0), scale = scale, body = true }
      struck[i].rotation = { 90, 0, 0 }
    end
    pass(1 / speed + 0.02)
    for i, stick in ipairs(struck) do
      expect.equal({ speed, i, stick.velocity.x < -speed / 10 }, { speed, i, true })
    end
  end
end)

case("a shot that a loose wall sets spinning stays on its side, and momentum is kept", function()
  scene.gravity = WEIGHTLESS
  local walls, shots = {}, {}
  for i = 1, 24 do
    walls[i] = cube { x = 5, y = 99 * i, scale = { 0.02, 90, 90 }, body = true, mass = 99 }
    shots[i] = cone { y = 99 * i, scale = 0.2, rotation = { 13 * i, 29 * i, 0 }, body = true }
    shots[i].velocity = { 500, 0, 0 }
  end
  pass(0.1)
  for i, shot in ipairs(shots) do
    expect.equal({ i, shot.x < walls[i].x }, { i, true })
    expect.near(shot.velocity.x + 99 * walls[i].velocity.x, 500, 0.1)
  end
end)

case("a heap does not press a thin thing through a plane", function()
  plane { scale = 50, body = "static" }
  local cards = {}
  for i = 1, 25 do
    local turn = { i % 7 * 6, i * 50, i % 3 * 15 }
    cards[i] = cube { y = 5 + i / 2, rotation = turn, scale = { 1, 0.02, 1.4 }, body = true }
    cards[i].mass = i
  end
  pass(3)
  for _, card in ipairs(cards) do
    assert(card.y > 0)
  end
end)

case("a heavy ball rolls as far as a light one", function()
  floor()
  local light = sphere { y = 0.5, body = true, velocity = { 1, 0, 0 } }
  local heavy = sphere { y = 0.5, z = 3, body = true, velocity = { 1, 0, 0 }, mass = 1000 }
  pass(8)
  expect.near({ heavy.x, heavy.velocity }, { light.x, { 0, 0, 0 } }, 0.01)
end)

case("what slides rides a lift, as the manual has it", function()
  pass(0.1)
  local lift, hero = cube { scale = { 4, 1, 4 }, body = "kinematic" }, cube { y = 1 }
  local time, ground = 0, nil
  local ride = on_update(function(dt)
    time = time + dt
    lift.position = { time, 1 - math.cos(3 * time), 0 }
    if ground then hero:slide(ground.node.velocity * dt) end
    ground = select(2, hero:slide { 0, -3 * dt, 0 })
  end)
  pass(2, 30)
  ride:cancel()
  expect.near(hero.position - lift.position, { 0, 1, 0 }, 0.25)
end)

case("an upright body keeps its place on a turntable", function()
  cylinder { y = -0.5, scale = { 8, 1, 8 }, spin = 30, body = "kinematic" }
  local rider = cube { x = 2, y = 0.5, upright = true, body = true }
  pass(3)
  expect.near(rider.position:distance(vec3(0, 0.5, 0)), 2, 0.05)
end)

motion.run()
