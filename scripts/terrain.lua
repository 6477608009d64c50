-- An island of blocks that you build on and dig into.
scene.look = "studio"
scene.background = "#a8d8f0"
camera.position, camera.target = { 33, 34, 52 }, { 0, 0, 0 }
camera.fov = 28

local REACH, SEA = 16, 1.3
local KINDS = { "brick", "grass", "sand", "stone", "snow" }
local COLORS = {
  brick = "#d9604c",
  grass = "#74bf57",
  sand = "#ecd9a0",
  stone = "#969ba6",
  snow = "#f8fbff",
}
local SIDES = { { 1, 0, 0 }, { -1, 0, 0 }, { 0, 1, 0 }, { 0, -1, 0 }, { 0, 0, 1 }, { 0, 0, -1 } }

-- Only your changes are stored, so they stay when you edit the land beneath them, or close the
-- window. Edit `version` to start afresh.
local s = store { version = 1, edits = {}, kind = "brick" }

---@param x number
---@param z number
---@return number
local function height_at(x, z)
  local inland = math.max(1 - (x * x + z * z) / REACH ^ 2, 0)
  return inland ^ 1.5 * (7.5 + 6 * noise(x / 10, z / 10) + 1.5 * noise(x / 4, z / 4, 5))
end

---@param p Vec3
---@return string
local function key_of(p) return ("%d %d %d"):format(p.x, p.y, p.z) end

---@param p Vec3
---@return string|false kind false for air
local function block_at(p)
  local edit = s.edits[key_of(p)]
  if edit ~= nil then return edit end
  if math.max(math.abs(p.x), math.abs(p.z)) > REACH or p.y > height_at(p.x, p.z) then
    return false
  end
  return p.y <= 2 and "sand" or p.y <= 5 and "grass" or p.y <= 7 and "stone" or "snow"
end

---@param p Vec3
---@return boolean
local function touches_air(p)
  for _, side in ipairs(SIDES) do
    if not block_at(p + side) then return true end
  end
  return false
end

--- Gives a block a cube, unless it is buried.
local cubes = {}
---@param p Vec3
local function refresh(p)
  local key, kind = key_of(p), p.y >= 0 and block_at(p)
  if cubes[key] then cubes[key]:remove() end
  cubes[key] = nil
  if kind and touches_air(p) then
    cubes[key] = cube { position = p, color = lerp(COLORS[kind], "black", 0.05 + 0.05 * noise(p)) }
  end
end

for x = -REACH, REACH do
  for z = -REACH, REACH do
    for y = 0, height_at(x, z) do
      refresh(vec3(x, y, z))
    end
  end
end
for key in pairs(s.edits) do
  local x, y, z = key:match("(%S+) (%S+) (%S+)")
  refresh(vec3(tonumber(x), tonumber(y), tonumber(z)))
end

local width = 2 * REACH + 1.1
cube { y = SEA / 2, scale = { width, SEA, width }, color = "#1596e6d0", pickable = false }

on_click(function(hit, button)
  if not hit or button == "middle" then return end
  local p, n = hit.node.position, hit.normal
  if button == "left" then
    p = p + vec3(math.floor(n.x + 0.5), math.floor(n.y + 0.5), math.floor(n.z + 0.5))
  end
  if p.y < 1 then return end -- the sea bed stays
  s.edits[key_of(p)] = button == "left" and s.kind
  refresh(p)
  for _, side in ipairs(SIDES) do
    refresh(p + side)
  end
end)

local outline = material { color = "#1b2433", wireframe = true, unlit = true, line_width = 2 }
local cursor = cube { scale = 1.03, material = outline, pickable = false }
on_update(function()
  local hit = scene:pick(mouse.x, mouse.y)
  cursor.visible = hit ~= nil
  if hit then cursor.position = hit.node.position end
end)

ui.menu(s, "kind", KINDS, { label = "block" })
for i, kind in ipairs(KINDS) do
  on_key(tostring(i), function() s.kind = kind end, { help = "build with " .. kind })
end

label {
  text = "Click: place a block\nRight click: remove one\n1 to 5: choose the block",
  screen = { -20, -16 },
  size = 18,
  color = "#24465e",
  outline = scene.background,
}
