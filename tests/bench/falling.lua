-- Columns of ten tilted cubes fall on a floor, and tumble. bare_bullet.cpp has the same scene.
local count = tonumber(arg[1])
local side = math.ceil(math.sqrt(count / 10))
cube { y = -0.5, scale = { 200, 1, 200 }, body = "static" }
for i = 0, count - 1 do
  local column, level = i // 10, i % 10
  local x, z = (column % side - side / 2) * 2, (column // side - side / 2) * 2
  cube { position = { x, 1 + 1.5 * level, z }, rotation = { i % 7 * 4, 0, i % 3 * 5 }, body = true }
end
