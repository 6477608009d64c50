-- Turning cubes and balls on a floor under the sky, some of them metal and one aglow.
--   mooncube bench studio.lua -- [studio] [sky|panorama] [shadows] [occlusion] [bloom]
local has = {}
for _, word in ipairs(arg) do
  has[word] = true
end

scene.look = has.studio and "studio" or "plain"
scene.occlusion, scene.bloom = has.occlusion and 1 or 0, has.bloom and 1 or 0
if has.panorama then
  scene.sky = texture {
    width = 1024,
    height = 512,
    pixel = function(_, y)
      local haze = 1 - math.abs(y / 256 - 1)
      return 0.3 + 0.5 * haze, 0.4 + 0.4 * haze, 0.6 + 0.25 * haze
    end,
  }
elseif not has.sky then
  scene.sky = "gray"
end
light { direction = { 0.45, -0.75, -0.5 }, intensity = 0.7, shadows = has.shadows or false }
camera.position, camera.target = { 0, 3.5, 10 }, { 0, 1, 0 }

local paint = material { color = "tomato" }
local metal = material { color = "gold", metallic = 1, roughness = 0.3 }
local lamp = material { color = "black", emissive = "orange", glow = 4 }
plane { scale = 30, color = "silver" }
for i = 0, 24 do
  local make = i % 2 == 0 and sphere or cube
  make {
    position = { (i % 5 - 2) * 2, 0.5, (math.floor(i / 5) - 2) * 2 },
    material = i == 22 and lamp or i % 3 == 0 and metal or paint,
    spin = 50,
  }
end
