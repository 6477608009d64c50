-- Shapes cut from flowing marble by a surface shader.
-- Edit marble.glsl and save. A mistake there shows its line, and the last good picture stays.
scene.look, scene.exposure = "studio", 1.4
scene.background = "#11131c"
camera.position = { 0, 2.2, 7 }

local s = keep { veins = 7, swirl = 0.6 }
local marble = material {
  shader = shader { surface = "marble.glsl" },
  uniforms = { deep = "#123a6b", shallow = "#2fc4b2", vein = "#ffe3a3" },
}

cube { x = -2.9, scale = 1.6, axis = { 1, 2, 0.5 }, angle = 40, spin = 15, material = marble }
sphere { scale = 2.6, material = marble }
torus { x = 2.9, scale = 2.3, axis = { 2, 0, 1 }, angle = 50, spin = 15, material = marble }

ui.slider(s, "veins", 1, 12)
ui.slider(s, "swirl", 0, 1)
on_update(function()
  marble.uniforms.veins, marble.uniforms.swirl = s.veins, s.swirl
end)
