-- How to begin: the scene that mooncube opens by itself.
scene.background = "#0f1226"
scene.ambient = { 0.2, 0.22, 0.42 }
scene.view_cube = false
camera.position, camera.target = { -9, 0, 50 }, { -9, 0, 0 }
camera.fov = 35
light { direction = { 0.6, -0.5, -0.65 }, color = "#ffeeb8", intensity = 0.95 }

--- Spreads points evenly over a sphere, along a spiral that steps by the golden angle.
---@param i integer
---@param count integer
---@return Vec3
local function spread(i, count)
  local y, around = 1 - (2 * i - 1) / count, i * math.pi * (3 - math.sqrt(5))
  local width = math.sqrt(1 - y * y)
  return vec3(width * math.cos(around), y, width * math.sin(around))
end

---@param p Vec3
---@return boolean
local function in_crater(p)
  for i = 1, 22 do
    if (p - spread(i, 22)):length() < 0.13 + 0.07 * (i % 3) then return true end
  end
  return false
end

local moon = group { rotation = { 18, 0, -14 }, spin = 8 }
sphere { parent = moon, scale = 13, color = "#555a85" }
for i = 1, 1400 do
  local p = spread(i, 1400)
  local sunk = in_crater(p)
  local stone = cube { position = p * (sunk and 6.45 or 7), scale = 0.62 }
  stone:look_at { 0, 0, 0 }
  stone.parent, stone.color = moon, sunk and "#a3a3c7" or "#fffaf0"
end

local ring = group { parent = moon, spin = 6 }
for degrees = 0, 359, 5 do
  local arm = group { parent = ring, angle = degrees }
  cube {
    parent = arm,
    position = { 10.5 + 2 * math.random(), math.random() - 0.5, 0 },
    scale = 0.3 + 0.4 * math.random(),
    axis = { 1, math.random(), 1 },
    spin = 60,
    color = hsv(degrees, 0.55, 1),
  }
end

label { text = "Mooncube", screen = { 56, 56 }, size = 72 }
label { text = "Write a scene in Lua. Save. See it.", screen = { 60, 132 }, color = "#aab2d8" }

local steps = {
  { "mooncube new mine", "starts a scene in the folder mine" },
  { "mooncube mine", "opens it in a window like this one" },
  { "Edit mine/main.lua and save", "and the window follows at once" },
  { "mooncube examples", "lists more; try mooncube example:snake" },
  { "F1", "shows the keys, in any scene" },
}
for i, step in ipairs(steps) do
  local y = 140 + 76 * i
  label { text = step[1], screen = { 60, y }, size = 26, color = "#ffd479" }
  label { text = step[2], screen = { 60, y + 28 }, size = 20, color = "#aab2d8" }
end
