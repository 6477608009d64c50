-- A bar chart of a CSV file, which may be your own.
-- mooncube example:bar_chart -- sales.csv
-- The first row and the first column hold names. Saving the CSV file redraws the chart.
local sheet = require "sheet"

scene.look, scene.exposure = "studio", 1.25
scene.background = "#f4f1ea"
camera.position, camera.target = { 9, 20, 21 }, { 0.4, 0.6, 0 }
camera.fov = 26

local header, rows, bars = sheet.read(arg[1] or "daylight.csv", arg[2])
local low, high = 0, 0
for _, bar in ipairs(bars) do
  low, high = math.min(low, bar.value), math.max(high, bar.value)
end

-- Whatever the size of the table, the chart is at most 12 wide, 8 deep and 4 high.
local columns, range = #header - 1, high > low and high - low or 1
local width, depth = math.min(12 / columns, 2), math.min(8 / #rows, 2) -- of a bar's plot

---@param row number
---@param column number
---@param y number
---@return Vec3
local function place(row, column, y)
  return vec3((column - 1.5 - columns / 2) * width, y, (row - 0.5 - #rows / 2) * depth)
end

for _, bar in ipairs(bars) do
  local height, share = 4 * bar.value / range, (bar.value - low) / range
  cube {
    position = place(bar.row, bar.column, height / 2),
    scale = { 0.7 * width, math.max(math.abs(height), 0.02), 0.7 * depth },
    color = lerp("#35b0ab", share < 0.5 and "#2b3a80" or "#ffd04d", math.abs(2 * share - 1)),
    round = 0.05,
    data = bar,
  }
end

-- Names are thinned out where they crowd.
local INK = "#3d4256"
for column = 2, #header, math.ceil(0.9 / width) do
  local position = place(#rows + 0.5, column, 0) + vec3(0, 0, 0.6)
  label { text = header[column], position = position, color = INK }
end
for row = 1, #rows, math.ceil(0.7 / depth) do
  local position = place(row, #header + 0.5, 0) + vec3(0.3, 0, 0)
  label { text = rows[row][1], position = position, align = "left", color = INK }
end

label { text = header[1], screen = { 20, 16 }, size = 24, color = INK, outline = scene.background }
local reading = label { screen = { -20, -16 }, size = 20, color = INK, outline = scene.background }

---@param bar Cell
---@return string
local function caption(bar)
  return ("%s, %s: %s"):format(rows[bar.row][1], header[bar.column], bar.text)
end

on_update(function()
  local hit = scene:pick(mouse.x, mouse.y)
  reading.text = hit and caption(hit.node.data) or "Point at a bar for its value"
end)
