-- An outline around the chosen shape, made with a stencil.
scene.look = "studio"
scene.background = "#252a3a"
camera.position, camera.target, camera.fov = { 2.5, 4, 9 }, { 0, 0.2, 0 }, 32
cylinder { y = -0.1, scale = { 8, 0.2, 8 }, color = "#59627d", pickable = false }

-- Each shape marks the pixels that it covers with its own number.
local shapes = {
  sphere { position = { -2.1, 0.8, 0.4 }, scale = 1.6, color = "#4fa3e0" },
  cube { position = { 0, 0.8, 0 }, scale = 1.6, round = 0.15, angle = 25, color = "#ef6f5e" },
  torus { position = { 2.1, 0.9, -0.3 }, scale = 1.8, rotation = { 90, 0, 0 }, color = "#7cc98a" },
}
for number, each in ipairs(shapes) do
  each.material = material { roughness = 0.35, stencil = { write = number } }
end

-- A swollen copy is then drawn wherever that number is not, which leaves only its rim.
local swell = shader { surface = "vec3 displace(vec3 point) { return point + 0.035 * normal; }" }
local s = keep { chosen = 2 }
local rim
local function choose(number)
  if rim then rim:remove() end
  local outside = { test = "not_equal", value = number }
  local skin = material { shader = swell, stencil = outside, unlit = true, depth_test = false }
  rim = shapes[number]:clone { material = skin, color = "#ffd75e", pickable = false }
  s.chosen = number
end

choose(s.chosen)
on_click(function(hit)
  if hit then choose(hit.node.material.stencil.write) end
end)
