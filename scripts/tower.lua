-- A tower of blocks to knock down, in as few shots as you can.
scene.look = "studio"
camera.position, camera.target = { 9, 7, 17 }, { 0, 4, 0 }

local ground = plane { y = -2, scale = 400, color = "#9aa7b4", body = "static" }
cylinder { y = -1, scale = { 6, 2, 6 }, color = "#f1ede4", body = "static" }

local LEVELS, RING = 10, 8
local standing, shots = LEVELS * RING, 0
local score = label { screen = { 24, 20 }, size = 28, outline = "#00000090" }

local function show()
  local left = standing > 0 and standing .. " blocks to go" or "All down! R builds it again"
  score.text = ("%s\n%s"):format(left, shots > 0 and "Shots: " .. shots or "Click to throw a ball")
end
show()

for level = 1, LEVELS do
  for i = 1, RING do
    local angle = (i + level / 2) * 360 / RING
    cube {
      position = {
        1.7 * math.sin(math.rad(angle)),
        level * 0.8 - 0.4,
        1.7 * math.cos(math.rad(angle)),
      },
      rotation = { 0, angle, 0 },
      scale = { 1.1, 0.8, 0.6 },
      color = hsv(10 + level * 20, 0.7, 0.95),
      name = "block",
      body = true,
    }
  end
end

-- A block is down once it is below the stand, even if it lands on another.
local below = cube { y = -1.25, scale = { 400, 2, 400 }, body = "static", sensor = true }
below.visible = false
on_touch(below, function(other)
  if other.name ~= "block" then return end
  other.name, other.color = nil, lerp(other.color, "white", 0.6)
  standing = standing - 1
  show()
end)

on_touch(ground, function(_, contact)
  if contact.speed < 3 then return end
  beep { pitch = 600 - 5 * standing, seconds = 0.06, volume = math.min(contact.speed / 40, 0.3) }
end)

-- Aims a little high, by as much as the ball will fall on its way.
local function throw_at(point)
  local from = camera.position - vec3(0, 1, 0)
  local seconds = math.max((point - from):length() / 28, 0.1)
  local velocity = (point - from) / seconds - scene.gravity * seconds / 2
  local ball =
    sphere { position = from, color = "#30343c", body = true, mass = 8, velocity = velocity }
  after(8, function() ball:remove() end)
  beep { pitch = 110, seconds = 0.12, wave = "noise", volume = 0.15 }
  shots = shots + 1
  show()
end

on_click(function(hit)
  local origin, direction = camera:ray(mouse.x, mouse.y)
  throw_at(hit and hit.point or origin + direction * 30)
end)
on_key("space", function() throw_at(vec3(0, 1, 0)) end, { help = "Throw at the foot of the tower" })
on_key("r", scene.restart, { help = "Build it again" })
