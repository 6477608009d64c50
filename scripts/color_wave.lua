-- 100,000 cubes, moved and coloured by one plain formula.
scene.look = "studio"
scene.background = "#0a0a14"
scene.occlusion = 0 -- which, like shadows, would draw every cube again
camera.position, camera.target = { 0, 85, 165 }, { 0, -12, 25 }
light { direction = { -0.4, -1, -0.6 }, intensity = 0.5 }

local field = group()
for z = -124, 125 do
  for x = -199, 200 do
    cube { parent = field, x = x, z = z, scale = 0.8 }
  end
end

field:animate(function(c, _, t)
  local periods = math.sqrt(c.x ^ 2 + c.z ^ 2) / 60 + 0.6 * noise(c.x / 90, c.z / 90)
  local height = math.sin(2 * math.pi * (periods - t / 3))
  c.y = 7 * height
  c.color = hsv(285 + 100 * height, 0.72, 0.85 + 0.15 * height)
end)

label { text = "F3: frame figures", screen = { 20, 16 }, size = 18, outline = scene.background }
