-- A machine part and a die, to look at from every side.
scene.background = "#e4e9f0"
camera.position, camera.target = { 5, 5.5, 7.5 }, { 0.2, 0.6, 0 }
grid { size = 9, step = 0.5, color = "#aab4c4" }

scene.ambient = 0.3
local lamp = light { kind = "point", intensity = 0.8 }
on_update(function() lamp.position = camera.position end)

-- The part: a bearing on a bolted foot.
local part = group { x = -1 }
local steel = material { color = "#8fb2dc" }
local brass = material { color = "#e8c26b" }

--- A short pipe along z, of diameter and length 1.
---@param bore number its inner diameter
---@return Mesh
local function pipe(bore)
  -- Rings pile up at each corner of the wall's section, so that its edges stay sharp.
  local section = { { 1, -1 }, { 1, 1 }, { bore, 1 }, { bore, -1 }, { 1, -1 } }
  return surface(function(u, v)
    local radius, z = table.unpack(section[math.floor(v * 4 + 1.6)])
    return radius / 2 * math.cos(2 * math.pi * u), radius / 2 * math.sin(2 * math.pi * u), z / 2
  end, 48, 12)
end

cube { parent = part, y = 0.2, scale = { 4.4, 0.4, 2.6 }, material = steel }
cube { parent = part, y = 0.9, scale = { 1.5, 1, 0.7 }, material = steel }
cube { parent = part, y = 0.75, scale = { 0.3, 0.7, 2 }, material = steel }
shape { parent = part, y = 2, scale = { 2, 2, 1.2 }, mesh = pipe(0.6), material = steel }
shape { parent = part, y = 2, scale = { 1.2, 1.2, 1.5 }, mesh = pipe(0.75), material = brass }
for _, x in ipairs { -1.65, 1.65 } do
  for _, z in ipairs { -0.8, 0.8 } do
    cylinder { parent = part, position = { x, 0.35, z }, scale = 0.5, material = brass }
  end
end

-- The die: one picture of 2 by 3 cells. A cell's pips are places on a keypad of 3 by 3.
local CELL, PIPS = 96, { "5", "19", "159", "1379", "13579", "134679" }
local atlas = texture {
  width = 2 * CELL,
  height = 3 * CELL,
  pixel = function(x, y)
    local pips = PIPS[1 + math.floor(x / CELL) + 2 * (2 - math.floor(y / CELL))]
    local u, v = (x % CELL + 0.5) / CELL * 4, (y % CELL + 0.5) / CELL * 4
    local column, row = clamp(math.floor(u + 0.5), 1, 3), clamp(math.floor(v + 0.5), 1, 3)
    local inside = 0.36 - math.sqrt((u - column) ^ 2 + (v - row) ^ 2)
    local ink = pips:find(tostring(column + 3 * (row - 1))) and clamp(inside * CELL / 4, 0, 1)
    return lerp("#e5484d", "white", ink or 0)
  end,
}
cube {
  position = { 2.9, 0.65, 0.6 },
  scale = 1.3,
  angle = -8,
  texture = atlas,
  atlas = { 2, 3 },
  faces = { top = 1, bottom = 6, front = 2, back = 5, right = 3, left = 4 },
}

-- A node does not outlive a save, so the choice is kept as a place in the list.
local s = keep { chosen = 0 }
local pieces, glow = part.children, material { color = "#ff9430" }
for i, piece in ipairs(pieces) do
  piece.data = { number = i, plain = piece.material }
end

on_click(function(hit) s.chosen = hit and hit.node.data.number or 0 end)
on_update(function()
  for i, piece in ipairs(pieces) do
    piece.material = i == s.chosen and glow or piece.data.plain
  end
end)

label {
  text = "Click a face, edge or corner of the view cube\nClick a part to highlight it",
  screen = { -20, -16 },
  size = 18,
  color = "#55627a",
  outline = scene.background,
}
