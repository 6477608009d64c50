-- The game of life, in three dimensions.
scene.look, scene.exposure = "studio", 1.25
scene.background = "#0c1220"
camera.position = { 16, 12, 22 }

-- How many of its 26 neighbours must live for a cell to be born, or to survive: from, to.
local BORN, SURVIVES = { 6, 8 }, { 6, 9 }
local RADIUS, BEAT = 10, 0.5

-- A cell is one number, so that a neighbour is an offset away.
local SIDE = 2 * RADIUS + 3
---@param x integer
---@param y integer
---@param z integer
---@return integer
local function cell_at(x, y, z) return x + SIDE * (y + SIDE * z) end

local world, cells, offsets = group { spin = 6 }, {}, {}
for x = -RADIUS, RADIUS do
  for y = -RADIUS, RADIUS do
    for z = -RADIUS, RADIUS do
      local distance = vec3(x, y, z):length()
      if distance > 0 and distance < 2 then table.insert(offsets, cell_at(x, y, z)) end
      if distance <= RADIUS then
        local color = hsv(290 + 15 * y, 0.65, lerp(0.6, 1, distance / RADIUS))
        cube { parent = world, position = { x, y, z }, color = color }
        table.insert(cells, cell_at(x, y, z))
      end
    end
  end
end

local s = keep {}

-- The rule treats all directions alike, so a seed that is mirrored stays mirrored.
local function sow()
  s.alive, s.generation = {}, 0
  for _ = 1, 30 do
    local x, y, z = math.random(0, 4), math.random(0, 4), math.random(0, 4)
    for mirror = 0, 7 do
      local flip_x, flip_y, flip_z = mirror % 2 < 1, mirror % 4 < 2, mirror < 4
      s.alive[cell_at(flip_x and -x or x, flip_y and -y or y, flip_z and -z or z)] = true
    end
  end
end

local function step()
  local neighbours, alive = {}, {}
  for cell in pairs(s.alive) do
    for _, offset in ipairs(offsets) do
      neighbours[cell + offset] = (neighbours[cell + offset] or 0) + 1
    end
  end
  for _, cell in ipairs(cells) do
    local count, range = neighbours[cell] or 0, s.alive[cell] and SURVIVES or BORN
    if count >= range[1] and count <= range[2] then alive[cell] = true end
  end
  s.alive, s.generation = alive, s.generation + 1
  if not next(alive) then sow() end
end

if not s.alive then sow() end
every(BEAT, step)
on_key("space", sow, { help = "sow a new seed" })

local caption = label { screen = { -20, -16 }, size = 18, color = "#93a4c4" }
local sizes = {}
on_update(function(dt)
  for i, cell in ipairs(cells) do
    local goal = s.alive[cell] and 0.9 or 0
    local size = sizes[i] or goal
    sizes[i] = size + clamp(goal - size, -5 * dt, 5 * dt)
  end
  world:assign("scale", sizes)
  caption.text = ("Generation %d\nSpace: a new seed"):format(s.generation)
end)
