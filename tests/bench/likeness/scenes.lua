-- The scenes of likeness.py. It gives the name of one, and the path of a sky.
local name, sky = ...
scene.look, scene.sky, scene.bloom = "studio", sky, 0

local function matt(color) return material { color = color, roughness = 0.8 } end

local function block(color, position, scale)
  return cube { material = matt(color), position = position, scale = scale }
end

local scenes = {}

function scenes.balls()
  camera.position, camera.target = { 0, 4, 6.4 }, { 0, 0.1, 0 }
  for row, color in ipairs { "firebrick", "silver", "goldenrod" } do
    for rough = 0, 1, 0.25 do
      sphere {
        position = { 5.2 * rough - 2.6, 0.5, 1.5 * row - 3 },
        material = material { color = color, metallic = math.min(row - 1, 1), roughness = rough },
      }
    end
  end
end

function scenes.room()
  camera.position, camera.target = { 3.4, 2.4, 4.4 }, { -0.5, 0.8, -0.5 }
  block("#d8d0c0", { 0, 1.5, -2.55 }, { 6, 3, 0.1 })
  -- The other wall, round a window with a bar.
  block("#7fa8a0", { -3.05, 0.5, 0.2 }, { 0.1, 1, 5.6 })
  block("#7fa8a0", { -3.05, 2.75, 0.2 }, { 0.1, 0.5, 5.6 })
  block("#7fa8a0", { -3.05, 1.75, -1.3 }, { 0.1, 1.5, 2.6 })
  block("#7fa8a0", { -3.05, 1.75, 2.5 }, { 0.1, 1.5, 1 })
  block("white", { -3.05, 1.75, 1 }, { 0.05, 1.5, 0.05 })
  block("#a87848", { 0.6, 0.9, 0.4 }, { 2, 0.08, 1.2 })
  for leg = 0, 3 do
    block("#a87848", { leg % 2 * 1.8 - 0.3, 0.43, math.floor(leg / 2) - 0.1 }, { 0.08, 0.86, 0.08 })
  end
  block("#c05848", { -1.9, 0.9, -2.1 }, { 1.4, 1.8, 0.7 })
  sphere { position = { 0.4, 1.14, 0.4 }, scale = 0.4, color = "orange" }
  cylinder { position = { 1.9, 0.3, -1.7 }, scale = 0.6, color = "steelblue" }
end

function scenes.heap()
  camera.position, camera.target = { 4.5, 4, 6.5 }, { 0, 1, 0 }
  for level = 0, 3 do
    for i = 0, (4 - level) * (4 - level) - 1 do
      local x, z = i % (4 - level) + level / 2 - 1.5, math.floor(i / (4 - level)) + level / 2 - 1.5
      cube {
        position = { 1.1 * x, 0.4 + 0.8 * level, 1.1 * z },
        rotation = { 0, 25 * math.sin(7 * i + level), 0 },
        scale = 0.8,
        color = hsv(47 * i + 90 * level, 0.5, 0.85),
      }
    end
  end
end

function scenes.textured()
  camera.position, camera.target = { 1.6, 2.2, 4.2 }, { 0, 0.6, 0 }
  local function picture(pixel) return texture { width = 128, height = 128, pixel = pixel } end
  local function is_band(x) return math.floor(x / 16) % 2 end
  local banded = material {
    metallic = 1,
    roughness = 1,
    texture = picture(function(x) return 0.1 + 0.85 * is_band(x), 0.4 + 0.3 * is_band(x), 0.45 end),
    metallic_roughness_map = picture(function(x) return 1, 0.7 - 0.4 * is_band(x), is_band(x) end),
    normal_map = picture(function(_, y) return 0.5, 0.5 + 0.15 * math.sin(y * math.pi / 8), 1 end),
  }
  sphere { position = { 0.9, 0.8, 0 }, scale = 1.6, material = banded }
  cube { position = { -1.1, 0.6, 0 }, scale = 1.2, angle = 20, texture = "builtin:crate" }
  torus { position = { -0.1, 0.15, 1.4 }, texture = "builtin:checker" }
end

function scenes.glass()
  camera.position, camera.target = { 1, 2.4, 5.2 }, { 0, 0.6, 0 }
  local function glass(color) return material { color = color, roughness = 0.05 } end
  block("tomato", { -0.9, 0.5, -1.4 }, 1)
  block("steelblue", { 1, 0.4, -1.2 }, 0.8)
  sphere { position = { -1.5, 0.7, 0.4 }, scale = 1.4, material = glass { 0.8, 0.9, 1, 0.2 } }
  cube {
    position = { 0.2, 0.7, 0.6 },
    scale = { 1.3, 1.4, 0.1 },
    material = glass { 0.2, 0.8, 0.5, 0.4 },
  }
  cylinder { position = { 1.7, 0.5, 0.5 }, material = glass { 1, 0.6, 0.1, 0.6 } }
end

plane { scale = 14, material = matt "#b0b0b0" }
scenes[name]()
