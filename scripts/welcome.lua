-- How to begin: the scene that mooncube opens by itself.
scene.look = "studio"
scene.background = "#0f1226"
scene.sky = "#3d4275"
scene.view_cube = false
camera.position, camera.fov = { 0, 0, 150 }, 12
light { direction = { 0.6, -0.5, -0.65 }, color = "#ffeeb8" }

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

local PAGE_WIDTH, PAGE_HEIGHT = 520, 620
local page = {}

---@param text string
---@param y number
---@param size number
---@param color string
local function write(text, y, size, color)
  table.insert(page, { node = label { text = text, color = color }, y = y, size = size })
end

write("Mooncube", 56, 72, "white")
write("Write a scene in Lua. Save. See it.", 132, 24, "#aab2d8")

local steps = {
  { "mooncube new mine", "starts a scene in the folder mine" },
  { "mooncube mine", "opens it in a window like this one" },
  { "Edit mine/main.lua and save", "and the window follows at once" },
  { "mooncube examples", "lists more; try mooncube example:snake" },
  { "F1", "shows the keys, in any scene" },
}
for i, step in ipairs(steps) do
  write(step[1], 140 + 76 * i, 26, "#ffd479")
  write(step[2], 168 + 76 * i, 20, "#aab2d8")
end

-- The page fits the window, and the moon takes what is left: beside it, or below in a tall window.
on_update(function()
  local width, height = scene.width, scene.height
  local tall = height > 1.15 * width
  local zoom = tall and math.min(width / PAGE_WIDTH, 0.62 * height / PAGE_HEIGHT)
    or math.min(0.62 * width / PAGE_WIDTH, height / PAGE_HEIGHT, math.max(height / 720, 1))
  local top = tall and 0 or (height - PAGE_HEIGHT * zoom) / 2
  for _, line in ipairs(page) do
    line.node.screen, line.node.size = { 60 * zoom, top + line.y * zoom }, line.size * zoom
  end

  local taken_x, taken_y = tall and 0 or (PAGE_WIDTH - 40) * zoom, tall and PAGE_HEIGHT * zoom or 0
  local pixel = 31.5 / height -- in the world, at the moon's distance
  moon.position = { taken_x / 2 * pixel, -taken_y / 2 * pixel, 0 }
  moon.scale = math.min((width - taken_x) / 29, (height - taken_y) / 24) * pixel
end)
