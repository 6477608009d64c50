-- Planets that orbit through nested groups and spin alone.
scene.look = "studio"
scene.background = "#05060f"
scene.sky, scene.occlusion = "#556", 0
camera.position, camera.target = { 0, 16, 31 }, { 0, -2.2, 0 }
camera.fov = 36
light { kind = "point", color = "#fff4e0", intensity = 1.4 }

-- A year is in Earth years. Sizes and distances are chosen to fit the picture, and not to scale.
local EARTH_YEAR = 12 -- seconds
local PLANETS = {
  { name = "Mercury", year = 0.24, size = 0.5, colors = { "#7d7468", "#c2b8a8" } },
  { name = "Venus", year = 0.62, size = 0.9, colors = { "#d9a35c", "#f7e3b0" } },
  { name = "Earth", year = 1, size = 1, colors = { "#1f66d9", "#6fc276" } },
  { name = "Mars", year = 1.88, size = 0.7, colors = { "#9e3a1e", "#ec8a55" } },
  { name = "Jupiter", year = 11.9, size = 2.2, colors = { "#b0764c", "#f3e2c4" }, bands = 6 },
  { name = "Saturn", year = 29.4, size = 1.8, colors = { "#c9a86a", "#f5e8c0" }, bands = 6 },
  { name = "Uranus", year = 84, size = 1.3, colors = { "#7fd4dd", "#c0f2f2" }, bands = 3 },
  { name = "Neptune", year = 165, size = 1.3, colors = { "#2f55d4", "#6f9bff" }, bands = 3 },
}

--- A picture that wraps a sphere in patches of two colours, or in bands.
---@param colors string[]
---@param bands? number how much the patches are flattened
---@return Texture
local function mottled(colors, bands)
  return texture {
    width = 64,
    height = 32,
    pixel = function(x, y)
      local around, width = x / 32 * math.pi, 1.5 / (bands or 1)
      local patch =
        noise(width * math.cos(around), y / 7 * (bands or 1) ^ 0.6, width * math.sin(around))
      return lerp(colors[1], colors[2], clamp(0.4 + 1.5 * patch, 0, 1))
    end,
  }
end

local sunlight = material { color = "black", emissive = "white", glow = 3 }
sunlight.emissive_map = mottled { "#ff8a1e", "#ffc85a" }
sphere { scale = 3.6, spin = 8, material = sunlight }

local circle = {}
for degrees = 0, 360, 3 do
  table.insert(circle, { math.cos(math.rad(degrees)), 0, math.sin(math.rad(degrees)) })
end
local orbit = mesh { mode = "line_strip", positions = circle }

for i, planet in ipairs(PLANETS) do
  local distance = 1.7 + 1.2 * i + 0.08 * i * i
  shape { mesh = orbit, scale = distance, color = "#2b3354" }

  local arm = group { angle = 137 * i + 100, spin = 360 / (planet.year * EARTH_YEAR) }
  local place = group { parent = arm, x = distance, name = planet.name }
  local skin = mottled(planet.colors, planet.bands)
  sphere { parent = place, scale = planet.size, spin = 60, texture = skin }
  label {
    parent = place,
    text = planet.name,
    y = planet.size / 2 + 0.7,
    size = 0.7,
    color = "#aab4d4",
    outline = scene.background,
  }
end

sphere { parent = group { parent = scene:find("Earth"), spin = 360 }, x = 0.8, scale = 0.27 }
torus {
  parent = scene:find("Saturn"),
  scale = { 4.2, 0.05, 4.2 },
  rotation = { 20, 0, 15 },
  material = material { color = "#d8c79dc0", unlit = true },
}

local stars = {}
for i = 1, 1500 do
  stars[i] = vec3(math.random() - 0.5, math.random() - 0.5, math.random() - 0.5):normalized() * 120
end
shape {
  mesh = mesh { mode = "points", positions = stars },
  material = material { color = "#8f9ac2", point_size = 2 },
}

ui.slider(scene, "speed", 0, 20)
label {
  text = "Sizes and distances are not to scale",
  screen = { -20, -16 },
  size = 18,
  color = "#7f89ad",
}
