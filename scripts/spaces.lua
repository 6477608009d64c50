-- One corner, followed from its cube to the screen.
scene.background = "#1c2433"
camera.position = { 0, 0, 3 }
camera.near, camera.far = 0.1, 100
camera.controls = "fly"

local places = {
  { 0, 0, 0 },
  { 2, 5, -15 },
  { -1.5, -2.2, -2.5 },
  { -3.8, -2, -12.3 },
  { 2.4, -0.4, -3.5 },
  { -1.7, 3, -7.5 },
  { 1.3, -2, -2.5 },
  { 1.5, 2, -2.5 },
  { 1.5, 0.2, -1.5 },
  { -1.3, 1, -1.5 },
}

local s = keep { followed = 9, depth_test = true }
local skin = material { texture = "builtin:crate", texture2 = "builtin:moon", mix = 0.2 }
local corner = vec3(0.5, -0.5, -0.5)

local cubes = {}
for i, place in ipairs(places) do
  cubes[i] = cube { position = place, axis = { 1, 0.3, 0.5 }, angle = 20 * (i - 1) }
  cubes[i].material, cubes[i].data = skin, { number = i }
end

local marker = group { pickable = false }
local on_top = material { color = "#ffe14d", unlit = true, depth_test = false }
axes { parent = marker, size = 0.9 }
sphere { parent = marker, position = corner, scale = 0.12, material = on_top }

on_update(function()
  marker.parent = cubes[s.followed]
  scene.depth_test = s.depth_test
end)

--- Adds the corner's place in one space to the panel.
---@param space string a field of what camera:trace gives
---@param caption string
local function show(space, caption)
  ui.text(function()
    local p = camera:trace(cubes[s.followed], corner)[space]
    local parts = space == "clip" and p or { p.x, p.y, p.z }
    return caption .. "\n" .. string.rep("    %.2f", #parts):format(table.unpack(parts))
  end)
end

show("object", "local")
show("world", "world = model × local")
show("view", "view = camera × world")
show("clip", "clip = projection × view")
show("ndc", "NDC = clip ÷ w")
show("window", "window = viewport × NDC")
ui.toggle(s, "depth_test", { label = "depth test" })

on_key("z", function() s.depth_test = not s.depth_test end, { help = "depth test off and on" })
on_click(function(hit)
  if hit then s.followed = hit.node.data.number end
end)

label {
  text = "W A S D: fly\nDrag: look\nWheel: zoom\nClick: follow a cube\nZ: depth test",
  screen = { -20, -16 },
  size = 18,
  color = "#9fb0cc",
  outline = scene.background,
}
