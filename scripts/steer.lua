-- A cube that you drive with the arrow keys.
scene.look, scene.exposure = "studio", 1.25
scene.background = "#1d2b3a"
camera.position, camera.target = { 0, 11, 13 }, { 0, -1.6, 0 }

local REACH = 6
for x = -REACH, REACH do
  for z = -REACH, REACH do
    local color = (x + z) % 2 == 0 and "#5fa8a0" or "#559a94"
    cube { position = { x, -0.2, z }, scale = { 1, 0.4, 1 }, color = color }
  end
end

local player = cube { color = "#ffb547", round = 0.12 }
for _, x in ipairs { -0.22, 0.22 } do
  cube { parent = player, position = { x, 0.15, -0.42 }, scale = 0.2, color = "#223" }
end

-- Drive off, change one of these three and save: the cube stays where you left it.
local SPEED, TURN, GRAVITY = 5, 200, 30
local s = keep { place = vec3(0, 0, 0), heading = 200, height = 0, rise = 0 }

--- 1 while a key is held, and otherwise 0.
---@param key string
---@param help string
---@return integer
local function held(key, help) return key_down(key, { help = help }) and 1 or 0 end

on_update(function(dt)
  local drive = held("up", "drive") - held("down", "reverse")
  local turn = held("left", "turn left") - held("right", "turn right")

  s.heading = s.heading + turn * TURN * dt
  player.angle = s.heading

  local goal = s.place + player.forward * drive * SPEED * dt
  s.place = vec3(clamp(goal.x, -REACH, REACH), 0, clamp(goal.z, -REACH, REACH))

  s.height = math.max(s.height + s.rise * dt, 0)
  s.rise = s.rise - GRAVITY * dt
  player.position = s.place + vec3(0, 0.5 + s.height, 0)
end)

on_key("space", function()
  if s.height == 0 then s.rise = 11 end
end, { help = "jump" })

label {
  text = "Up, Down: drive\nLeft, Right: turn\nSpace: jump",
  screen = { -20, -16 },
  size = 18,
  color = "#9db4c9",
  outline = scene.background,
}
