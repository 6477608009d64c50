-- A fountain of 12,000 drops, each with its own velocity.
scene.look, scene.exposure = "studio", 1.5
scene.background = "#0b1226"
camera.position, camera.target = { 0, 7.5, 19 }, { 0, 3.1, 0 }

cylinder { y = -0.3, scale = { 22, 0.4, 22 }, color = "#16305c" }
cone { y = 0.3, scale = { 1.4, 0.9, 1.4 }, color = "#7f8db0" }

local s = keep { power = 12, wind = 0 }
ui.slider(s, "power", 4, 14)
ui.slider(s, "wind", -4, 4)

local DROPS, LIFE, GRAVITY, BOUNCE = 12000, 3.2, 9.8, 0.3

-- Each drop has an aim of its own. They start one after another, so their ages start below 0.
local drops = group()
for i = 1, DROPS do
  local around, lean = math.random() * 2 * math.pi, i % 3 == 0 and 0.26 or 0.1 * math.random()
  local aim = vec3(lean * math.cos(around), 1 - lean - 0.1 * math.random(), lean * math.sin(around))
  local data = { aim = aim, vx = 0, vy = 0, vz = 0, age = -LIFE * i / DROPS }
  cube { parent = drops, scale = 0.07, data = data }
end

drops:animate(function(c, _, _, dt)
  local d = c.data
  local is_due = d.age // LIFE ~= (d.age + dt) // LIFE
  d.age = d.age + dt
  if d.age < 0 then return end

  local step = dt
  if is_due then -- it left the spout at some time during this frame
    c.position, step = { 0, 0.7, 0 }, d.age % LIFE
    d.vx, d.vy, d.vz = d.aim.x * s.power, d.aim.y * s.power, d.aim.z * s.power
  end
  d.vx, d.vy = d.vx + s.wind * step, d.vy - GRAVITY * step
  c.position = c.position + vec3(d.vx, d.vy, d.vz) * step
  if c.y < 0 then
    c.y, d.vy = 0, -d.vy * BOUNCE
  end
  c.color = lerp("#eaffff", "#1f6bff", d.age % LIFE / LIFE)
end)
