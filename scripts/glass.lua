-- Panes of coloured glass, and shadows from a moving sun.
scene.look = "studio"
scene.background = "#c9d6e3"
camera.position, camera.target = { 8, 9, 13.5 }, { 0, -0.1, 0 }
camera.fov = 30

local s = keep { opacity = 0.5, sun_height = 40, shadows = true }
local sun = light { color = "#fff3e0", intensity = 0.7 }

cube { y = -0.15, scale = { 9.6, 0.3, 9.6 }, round = 0.1, color = "#faf7f2" }
local gold = material { color = "#ffd175", metallic = 1, roughness = 0.2 }
sphere { y = 1.1, scale = 2.2, material = gold }

-- Alpha below 1 is all that it takes: what is see-through is blended from far to near.
local glass = material { roughness = 0.05 }
local FRAME = "#3d4256"
local carousel = group { spin = 8 }
for degrees = 0, 359, 30 do
  local pane = group { parent = group { parent = carousel, angle = degrees }, x = 3.3, angle = 35 }
  local color = hsv(degrees, 0.75, 1)
  cube { parent = pane, y = 1.2, scale = { 1.5, 2.3, 0.06 }, color = color, material = glass }
  for side = -1, 1, 2 do
    cube { parent = pane, x = 0.78 * side, y = 1.2, scale = { 0.08, 2.4, 0.12 }, color = FRAME }
    cube { parent = pane, y = 1.2 + 1.16 * side, scale = { 1.5, 0.08, 0.12 }, color = FRAME }
  end
end

on_update(function(_, t)
  local around = 0.15 * t
  sun.direction = { math.cos(around), -math.tan(math.rad(s.sun_height)), -math.sin(around) }
  sun.shadows = s.shadows
  glass.color = { 1, 1, 1, s.opacity }
end)

ui.slider(s, "opacity", 0, 1)
ui.slider(s, "sun_height", 10, 85, { label = "height of the sun", step = 1 })
ui.toggle(s, "shadows")
