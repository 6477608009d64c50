-- Ripples that run through a disc of cubes.
scene.look, scene.exposure = "studio", 1.4
scene.background = "#14122b"
camera.position, camera.target = { 20.7, 19.7, 20.7 }, { 0, -2.2, 0 }

local RADIUS, PERIOD = 14.5, 2
local trough, middle, crest = "#3b2f9e", "#f2508b", "#ffe08a"

local disc = group()
for x = -14, 14 do
  for z = -14, 14 do
    if math.sqrt(x * x + z * z) < RADIUS then cube { parent = disc, x = x, z = z, scale = 0.86 } end
  end
end

disc:animate(function(c, _, t)
  local distance = math.sqrt(c.x ^ 2 + c.z ^ 2)
  local height = math.sin(distance * 0.62 - t * 2 * math.pi / PERIOD)
  c.y = height * lerp(2.6, 0.7, distance / RADIUS)
  c.color = lerp(middle, height > 0 and crest or trough, math.abs(height))
end)
