-- Change anything here and save: the window follows. F1 there lists the keys.
local s = keep { hue = 200 } -- what is in here survives a save

scene.look = "studio"
cube { y = -1, scale = { 4, 0.2, 4 }, round = 0.05 }
local box = cube { round = 0.06, spin = 40, axis = { 0.3, 1, 0.2 } }
local moon = sphere { scale = 0.4, color = "cornsilk" }
camera.position, camera.target = { 3, 2, 5 }, { 0, -0.5, 0 }

on_update(function(dt, t)
  box.color = hsv(s.hue, 0.6, 1)
  moon.position = { 1.6 * math.cos(t), 0, 1.6 * math.sin(t) }
end)

on_key("space", function() s.hue = s.hue + 50 end, { help = "next colour" })
