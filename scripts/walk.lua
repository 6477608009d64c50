-- A walk at dusk, in the first person: light all the lanterns.
local SPEED, JUMP, GRAVITY, STEP = 5, 6.5, 18, 0.1
local MOUSE_TURN, STICK_TURN = 0.12, 150 -- degrees for a step of the mouse, and for a second
local REACH = 5

scene.look, scene.background, scene.sky, scene.view_cube = "studio", "#e8a87c", "#7d84b8", false
scene.fog = { color = "#e8a87c", near = 12, far = 70 }
light { direction = { 1, -0.55, -0.45 }, color = "#ffd2a0", intensity = 1.3, shadows = true }
camera.controls, camera.fov = "none", 70
mouse.locked = true

local ruin = group { body = "static", color = "#d9c7a8" }
cube { parent = ruin, y = -0.5, scale = { 160, 1, 160 }, color = "#7c8f5a" }
cube { parent = ruin, position = { 0, 1, -14 }, scale = { 12, 2, 8 } } -- a terrace, and its ramp
cube { parent = ruin, position = { 0, 0.76, -7 }, scale = { 3, 0.5, 6.5 }, rotation = { 18, 0, 0 } }
for i = 1, 3 do -- stones to leap along
  cube { parent = ruin, position = { 5 + 3 * i, 1 + i / 4, -14 }, scale = { 1.6, 2 + i / 2, 1.6 } }
end
for z = -4, 8, 4 do
  for x = -4, 4, 8 do
    cylinder { parent = ruin, position = { x, 2, z }, scale = { 0.8, 4, 0.8 } }
  end
  if z ~= 4 then cube { parent = ruin, position = { 0, 4.3, z }, scale = { 9.4, 0.6, 1 } } end
end

local s = keep { position = vec3(0, 0.85, 12), yaw = 0, pitch = 0, climb = 0, lit = {} }

local lanterns = {}
local places = { { 2, 0, 5 }, { -10, 0, 0 }, { -4, 2, -16 }, { -3, 0, -24 }, { 14, 3.5, -14 } }
for i, place in ipairs(places) do
  local post = group { position = place }
  cylinder { parent = post, y = 0.55, scale = { 0.1, 1.1, 0.1 }, color = "#433", pickable = false }
  lanterns[i] =
    sphere { parent = post, y = 1.35, scale = 0.55, color = "#345", data = { number = i } }
  lanterns[i].material.glow = 3
end

local crosshair = panel { anchor = "center", round = 99, color = "#fffc" }
local score = label { anchor = "top", screen = { 0, 16 }, outline = "#0008" }
local hint = label { anchor = "bottom", screen = { 0, -16 }, size = 18, outline = "#0008" }
hint.text = "W A S D: walk    Space: jump    Click: light a lantern"

--- The number of the dark lantern that is aimed at, if that is near enough.
---@return integer?
local function aimed_at()
  local hit = scene:raycast(camera.position, camera.forward, { range = REACH })
  local number = hit and hit.node.data.number
  return not s.lit[number] and number or nil
end

local function kindle()
  local number = aimed_at()
  if not number then return end
  s.lit[number] = true
  beep { pitch = ({ "C5", "D5", "E5", "G5", "A5" })[number], seconds = 0.6, at = lanterns[number] }
end
on_click(kindle)
on_key("pad:x", kindle, { help = "light a lantern; the sticks walk and look" })

--- 1, -1 or 0, for the keys in those places on a US keyboard.
---@param toward string
---@param away string
local function steer(toward, away)
  return (key_down("physical:" .. toward) and 1 or 0) - (key_down("physical:" .. away) and 1 or 0)
end

local walker = cylinder { position = s.position, scale = { 0.7, 1.7, 0.7 }, visible = false }
on_update(function(dt)
  s.yaw = s.yaw - mouse.dx * MOUSE_TURN - pad.right_x * STICK_TURN * dt
  s.pitch = clamp(s.pitch - mouse.dy * MOUSE_TURN + pad.right_y * STICK_TURN * dt, -85, 85)
  walker.angle = s.yaw
  local way = walker.forward * (steer("w", "s") + pad.left_y)
    + walker.right * (steer("d", "a") + pad.left_x)
  if way:length() > 0 then -- up, along and down, so that a low edge is no wall
    walker:slide { 0, STEP, 0 }
    walker:slide(way / math.max(way:length(), 1) * SPEED * dt)
    walker:slide { 0, -STEP, 0 }
  end

  s.climb = s.climb - GRAVITY * dt
  local _, ground = walker:slide { 0, s.climb * dt, 0 }
  if ground then
    s.climb = (key_down("space", { help = "jump" }) or key_down("pad:a")) and JUMP or -2
  end
  if walker.y < -20 then walker.position = { 0, 3, 12 } end

  s.position = walker.position
  camera.position = s.position + vec3(0, 0.7, 0)
  camera.target = camera.position + walker.forward + vec3(0, math.tan(math.rad(s.pitch)), 0)
end)

on_update(function()
  local count = 0
  for i, lantern in ipairs(lanterns) do
    lantern.material.emissive = s.lit[i] and "#ff8c1a" or "black"
    if s.lit[i] then count = count + 1 end
  end
  score.text = count == #lanterns and "All are lit!" or ("%d of %d lit"):format(count, #lanterns)
  crosshair.size = aimed_at() and 16 or 5
end)
