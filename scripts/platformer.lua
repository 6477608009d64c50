-- A platformer whose jump you can tune by its trail.
-- Play a little, press F9 and click the hero. Then change one of these numbers, and save.
local HEIGHT, RISE = 2.6, 0.38 -- of a full jump, and the seconds that it takes to get up there
local HEAVIER = 1.7 -- gravity on the way down, or once you let go
local SPEED, GRIP = 6.5, 12 -- of a run, and how quickly you reach it
local GRACE = 0.1 -- seconds after leaving a ledge in which you may still jump

scene.look, scene.background, scene.view_cube = "studio", "#1f2747", false
camera.position, camera.target = { 3, 9, 30 }, { 0, 1, 0 }
camera.fov = clamp(52 * scene.height / scene.width, 30, 90) -- wider in a narrow window

local ledges = {
  { x = -9.5, y = 0, width = 6 },
  { x = -2.5, y = 1, width = 3 },
  { x = 3.5, y = -0.5, width = 3.5 },
  { x = 9.5, y = 1.2, width = 3 },
  { x = 5, y = 3.4, width = 2.5 },
  { x = -0.5, y = 5, width = 2.5 },
}

local board = panel { screen = { 16, 16 }, size = { 260, 44 }, round = 22, color = "#0006" }
local clock = label { parent = board, anchor = "right", screen = { -18, 0 } }
local hint = label { anchor = "bottom", screen = { 0, -16 }, size = 18, color = "#9daad4" }
hint.text = "Left, Right: run    Space: jump    F9: rewind"

local gold = material { color = "#ffd45e", metallic = 0.6, roughness = 0.3, emissive = "#542" }
local rings = {}
for i, ledge in ipairs(ledges) do
  local rock, width = group { position = { ledge.x, ledge.y, 0 }, body = "static" }, ledge.width
  cube { parent = rock, y = -0.15, scale = { width, 0.3, 2.4 }, color = "#63c7a0" }
  cube { parent = rock, y = -0.5, scale = { width - 0.3, 0.4, 2.1 }, color = "#7a84c4" }
  if i > 1 then
    local ring = torus { position = { ledge.x, ledge.y + 1, 0 }, scale = 0.8, material = gold }
    ring.rotation, ring.axis, ring.spin = { 90, 0, 0 }, { 0, 0, 1 }, 120
    ring.data.mark = panel { parent = board, screen = { 24 * i - 32, 13 }, size = 18, round = 9 }
    table.insert(rings, ring)
  end
end

-- The box meets the ledges, so that the hero is free to stretch and turn.
local box = cube { scale = { 0.8, 0.9, 0.8 }, visible = false }
local hero = cube { round = 0.12, color = "#ff7a6b" }
for _, x in ipairs { -0.2, 0.2 } do
  local eye = cube { parent = hero, position = { x, 0.15, 0.5 }, scale = { 0.14, 0.26, 0.06 } }
  eye.color, eye.pickable = "#223", false
end

local s = keep { x = -11, y = 0, run = 0, climb = 0, aloft = 0, taken = {}, count = 0, time = 0 }
local record = store { best = math.huge }

local function jump()
  if s.count == #rings and s.aloft == 0 then return scene:restart() end
  if s.aloft > GRACE then return end
  s.climb, s.aloft = 2 * HEIGHT / RISE, math.huge
  tween(beep { pitch = "E4", wave = "square", volume = 0.1 }, 0.15, { pitch = 2 })
end
on_key("space", jump, { help = "jump; hold it to go higher" })
on_key("pad:a", jump, { help = "the same; the left stick runs" })

---@param side "left"|"right"
local function runs(side)
  local options = { help = "run " .. side }
  return key_down(side, options) or key_down("pad:" .. side, options)
end

on_update(function(dt)
  local way = pad.left_x
  if runs("left") then way = -1 end
  if runs("right") then way = 1 end
  s.run = lerp(way * SPEED, s.run, math.exp(-GRIP * dt))
  if s.count < #rings and (s.time > 0 or way ~= 0) then s.time = s.time + dt end

  local floats = s.climb > 0 and (key_down("space") or key_down("pad:a"))
  local gravity = 2 * HEIGHT / RISE ^ 2 * (floats and 1 or HEAVIER)
  box.position = { s.x, s.y + 0.45, 0 }
  local hit, ground = box:slide { s.run * dt, (s.climb - gravity * dt / 2) * dt, 0 }
  s.x, s.y, s.climb, s.aloft = box.x, box.y - 0.45, s.climb - gravity * dt, s.aloft + dt
  if hit and hit.normal.y < -0.5 then s.climb = math.min(s.climb, 0) end -- a ceiling
  if ground then
    if s.climb < -8 then beep { pitch = 300, seconds = 0.06, wave = "noise", volume = 0.2 } end
    s.climb, s.aloft = 0, 0
  elseif s.y < -12 then
    s.x, s.y, s.run, s.climb = -11, 3, 0, 0
  end

  local stretch = 1 + math.min(math.abs(s.climb) / 70, 0.25)
  hero.scale = vec3(1 / stretch, stretch, 1 / stretch) * 0.9
  hero.position, hero.angle = { s.x, s.y + 0.45 * stretch, 0 }, s.run / SPEED * 35
end)

local card = panel { anchor = "center", size = { 360, 130 }, round = 18, color = "#000b" }
local result = label { parent = card, size = 28, color = "#ffd45e" }
on_update(function()
  for i, ring in ipairs(rings) do
    if not s.taken[i] and ring.position:distance(hero.position) < 0.9 then
      s.taken[i], s.count = true, s.count + 1
      beep { pitch = ({ "C5", "D5", "E5", "G5", "C6" })[s.count], seconds = 0.3 }
      if s.count == #rings then record.best = math.min(record.best, s.time) end
    end
    ring.visible, ring.data.mark.color = not s.taken[i], s.taken[i] and "#ffd45e" or "#fff3"
  end
  clock.text, card.visible = ("%.1f s"):format(s.time), s.count == #rings
  result.text = ("All the rings!\nBest: %.1f s\nJump to go again"):format(record.best)
end)
