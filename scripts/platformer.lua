-- A platformer whose jump you can tune by its trail.
-- Play a little, press F9 and click the hero. Then change one of these numbers, and save.
local HEIGHT, RISE = 2.6, 0.38 -- of a full jump, and the seconds that it takes to get up there
local HEAVIER = 1.7 -- gravity on the way down, or once you let go
local SPEED, GRIP = 6.5, 12 -- of a run, and how quickly you reach it
local GRACE = 0.1 -- seconds after leaving a ledge in which you may still jump

scene.background = "#1f2747"
scene.ambient = 0.55
camera.position, camera.target = { 3, 9, 30 }, { 0, 1, 0 }
camera.fov = clamp(52 * scene.height / scene.width, 30, 90) -- wider in a narrow window
light { direction = { 0.35, -1, -0.5 }, intensity = 0.6, shadows = true }

local ledges = {
  { x = -9.5, y = 0, width = 6 },
  { x = -2.5, y = 1, width = 3 },
  { x = 3.5, y = -0.5, width = 3.5 },
  { x = 9.5, y = 1.2, width = 3 },
  { x = 5, y = 3.4, width = 2.5 },
  { x = -0.5, y = 5, width = 2.5 },
}

local gold = material { color = "#ffd45e", shininess = 40 }
local rings = {}
for i, ledge in ipairs(ledges) do
  local x, y, width = ledge.x, ledge.y, ledge.width
  cube { position = { x, y - 0.15, 0 }, scale = { width, 0.3, 2.4 }, color = "#63c7a0" }
  cube { position = { x, y - 0.55, 0 }, scale = { width - 0.3, 0.5, 2.1 }, color = "#56609a" }
  if i > 1 then
    local ring = torus { position = { x, y + 1, 0 }, scale = 0.8, material = gold }
    ring.rotation, ring.axis, ring.spin = { 90, 0, 0 }, { 0, 0, 1 }, 120
    table.insert(rings, ring)
  end
end

local hero = cube { scale = 0.9, color = "#ff7a6b" }
for _, x in ipairs { -0.2, 0.2 } do
  local eye = cube { parent = hero, position = { x, 0.15, 0.5 }, scale = { 0.14, 0.26, 0.06 } }
  eye.color, eye.pickable = "#223", false
end

local s = keep { x = -11, y = 0, run = 0, climb = 0, aloft = 0, taken = {} }

--- The ledge that the hero's feet meet as they sink to `y`.
---@param y number
---@return table?
local function ledge_below(y)
  for _, ledge in ipairs(ledges) do
    local is_over = math.abs(s.x - ledge.x) < ledge.width / 2 + 0.4
    if is_over and s.y >= ledge.y and y <= ledge.y then return ledge end
  end
end

on_key("space", function()
  if s.aloft <= GRACE then
    s.climb, s.aloft = 2 * HEIGHT / RISE, math.huge
  end
end, { help = "jump; hold it to go higher" })

on_update(function(dt)
  local way = key_down("right", { help = "run right" }) and 1 or 0
  if key_down("left", { help = "run left" }) then way = way - 1 end
  s.run = lerp(way * SPEED, s.run, math.exp(-GRIP * dt))
  s.x = s.x + s.run * dt

  local gravity = 2 * HEIGHT / RISE ^ 2 * (s.climb > 0 and key_down("space") and 1 or HEAVIER)
  local y = s.y + (s.climb - gravity * dt / 2) * dt
  local ledge = s.climb <= 0 and ledge_below(y)
  s.y, s.climb, s.aloft = y, s.climb - gravity * dt, s.aloft + dt
  if ledge then
    s.y, s.climb, s.aloft = ledge.y, 0, 0
  elseif y < -12 then
    s.x, s.y, s.run, s.climb = -11, 3, 0, 0
  end

  local stretch = 1 + math.min(math.abs(s.climb) / 70, 0.25)
  hero.scale = vec3(1 / stretch, stretch, 1 / stretch) * 0.9
  hero.position, hero.angle = { s.x, s.y + 0.45 * stretch, 0 }, s.run / SPEED * 35
end)

local score = label { screen = { 20, 16 }, size = 30, color = "#ffd45e" }
on_update(function()
  local count = 0
  for i, ring in ipairs(rings) do
    s.taken[i] = s.taken[i] or (ring.position - hero.position):length() < 0.9
    ring.visible = not s.taken[i]
    if s.taken[i] then count = count + 1 end
  end
  score.text = count == #rings and "All the rings!" or ("Rings %d of %d"):format(count, #rings)
end)

label {
  text = "Left, Right: run    Space: jump    F9: rewind",
  screen = { 20, 54 },
  size = 18,
  color = "#9daad4",
}
