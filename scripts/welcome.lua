-- How to begin: the scene that mooncube opens by itself.
scene.background = "#0f1226"
scene.ambient = 0.3
scene.view_cube = false
camera.position, camera.target = { -9, 0, 50 }, { -9, 0, 0 }
camera.fov = 35
light { direction = { 1, -0.6, -0.6 }, color = "#fff3d6", intensity = 0.9 }
light { direction = { -1, 0.4, 0.1 }, color = "#5560ff", intensity = 0.45 }

-- A moon of cubes. Only its crust can be seen, so that is all there is.
local moon = group { rotation = { 18, 0, -14 }, spin = 8 }
for x = -8, 8 do
  for y = -8, 8 do
    for z = -8, 8 do
      local p = vec3(x, y, z)
      if math.abs(p:length() - 7) < 0.9 then
        local sea = clamp(noise(p / 4) * 2 + 0.3, 0, 1)
        cube { parent = moon, position = p, color = lerp("#f4f1e8", "#8d93b5", sea) }
      end
    end
  end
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
  { "Edit mine/main.lua and save", "The window follows at once." },
  { "mooncube examples", "lists more; try mooncube example:snake" },
  { "F1", "shows the keys, in any scene" },
}
for i, step in ipairs(steps) do
  local y = 140 + 76 * i
  label { text = step[1], screen = { 60, y }, size = 26, color = "#ffd479" }
  label { text = step[2], screen = { 60, y + 28 }, size = 20, color = "#aab2d8" }
end
