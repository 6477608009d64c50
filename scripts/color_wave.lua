-- 100,000 cubes, moved and coloured by two calls a frame.
scene.background = "#0a0a14"
scene.ambient = 0.45
camera.position, camera.target = { 0, 85, 165 }, { 0, -12, 25 }
light { direction = { -0.4, -1, -0.6 }, intensity = 0.7 }

local COLUMNS, ROWS, STEPS = 400, 250, 512

-- One period of the wave is worked out ahead, so that a frame only looks things up.
local rise, red, green, blue = {}, {}, {}, {}
for step = 1, STEPS do
  local height = math.sin(2 * math.pi * step / STEPS)
  local color = hsv(285 + 100 * height, 0.72, 0.85 + 0.15 * height)
  rise[step], red[step], green[step], blue[step] = 7 * height, color.r, color.g, color.b
end

local field, phases = group(), {}
for row = 1, ROWS do
  for column = 1, COLUMNS do
    local x, z = column - COLUMNS / 2, row - ROWS / 2
    cube { parent = field, x = x, z = z, scale = 0.8 }
    local periods = math.sqrt(x * x + z * z) / 60 + 0.6 * noise(x / 90, z / 90)
    phases[#phases + 1] = math.floor(periods * STEPS)
  end
end

local heights, colors = {}, {}
on_update(function(_, t)
  local shift = math.floor(t * STEPS / 3)
  for i = 1, #phases do
    local step, at = (phases[i] - shift) % STEPS + 1, 3 * i
    heights[i] = rise[step]
    colors[at - 2] = red[step]
    colors[at - 1] = green[step]
    colors[at] = blue[step]
  end
  field:assign("y", heights)
  field:assign("color", colors)
end)

label { text = "F3: frame figures", screen = { 20, 16 }, size = 18, outline = scene.background }
