-- Boats from a model file, on a sea that is a changing mesh.
-- Saving boat.obj or boat.mtl changes every boat. glTF, GLB and STL files load the same way.
scene.look = "studio"
scene.background = "#ffd9b8"
camera.position, camera.target = { 0, 5.5, 10.5 }, { 0, -0.5, 0 }
light { direction = { 0.7, -0.7, -0.5 }, color = "#ffefd6", intensity = 0.8, shadows = true }

---@param degrees number
---@return Vec3
local function toward(degrees)
  return vec3(math.cos(math.rad(degrees)), 0, math.sin(math.rad(degrees)))
end

--- The point of the sea's surface that is over or under `p`.
---@param p Vec3
---@param t number
---@return Vec3
local function afloat(p, t)
  local swell = 0.16 * math.sin(1.1 * p.x + 1.5 * t) + 0.16 * noise(p.x * 0.8, p.z * 0.8, t / 2)
  return vec3(p.x, swell, p.z)
end

-- A hexagon in six wedges. Triangles that share no corners get a normal each, which makes facets.
local RINGS, calm = 9, {}
for degrees = 0, 300, 60 do
  local out, along = toward(degrees) * 0.65, toward(degrees - 120) * 0.65
  for ring = 1, RINGS do
    for step = 0, ring - 1 do
      local p = out * ring + along * step
      table.move({ p - out, p, p + along }, 1, 3, #calm + 1, calm)
      if step > 0 then table.move({ p - out, p - out - along, p }, 1, 3, #calm + 1, calm) end
    end
  end
end
local sea = mesh { positions = calm }
shape { mesh = sea, material = material { color = "#2a9dc4", roughness = 0.25 } }

local boats = {}
for i = 1, 5 do
  boats[i] = model { file = "boat.obj", scale = 0.7 + 0.06 * i }
end

on_update(function(_, t)
  local corners = {}
  for i, p in ipairs(calm) do
    corners[i] = afloat(p, t)
  end
  sea:update { positions = corners }

  for i, boat in ipairs(boats) do
    local degrees = 72 * i + 12 * t
    boat.position = afloat(toward(degrees) * 3.6, t)
    boat:look_at(afloat(toward(degrees + 15) * 3.6, t))
  end
end)
