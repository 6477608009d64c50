-- A Rubik's cube that keeps its state, even in mid-turn.
scene.look, scene.exposure = "studio", 1.3
scene.background = "#20243a"
camera.position = { 4.6, 4.2, 6.2 }

local FACES = {
  { key = "r", name = "right", axis = vec3(1, 0, 0), color = "#f0433a" },
  { key = "l", name = "left", axis = vec3(-1, 0, 0), color = "#ff9124" },
  { key = "u", name = "top", axis = vec3(0, 1, 0), color = "#f7f7f2" },
  { key = "d", name = "bottom", axis = vec3(0, -1, 0), color = "#ffd934" },
  { key = "f", name = "front", axis = vec3(0, 0, 1), color = "#22c066" },
  { key = "b", name = "back", axis = vec3(0, 0, -1), color = "#2f7bf0" },
}

-- An atlas of six rounded stickers, and a seventh cell of bare plastic.
local CELL, PLASTIC = 64, "#101014"
local stickers = texture {
  width = 7 * CELL,
  height = CELL,
  pixel = function(x, y)
    local face = FACES[math.floor(x / CELL) + 1]
    local u, v = math.abs(x % CELL - 31.5), math.abs(y - 31.5)
    local inside = 8 - vec3(math.max(u - 20, 0), math.max(v - 20, 0), 0):length()
    return face and lerp(PLASTIC, face.color, clamp(inside, 0, 1)) or PLASTIC
  end,
}

local skin = material { texture = stickers, roughness = 0.25 }

-- All that matters is kept: where each piece last rested, the moves to come, and how far the first
-- of them has got. A move is { face, way }, where the way is 1 for clockwise, or -1.
local s = keep { rests = {}, queue = {}, progress = 0, history = {} }

local pieces = {}
for x = -1, 1 do
  for y = -1, 1 do
    for z = -1, 1 do
      local i, home, cells = #pieces + 1, vec3(x, y, z), {}
      for cell, face in ipairs(FACES) do
        cells[face.name] = home:dot(face.axis) == 1 and cell or 7
      end
      s.rests[i] = s.rests[i] or mat4.translate(home)
      pieces[i] =
        cube { matrix = s.rests[i], material = skin, round = 0.08, atlas = { 7, 1 }, faces = cells }
    end
  end
end

on_update(function(dt)
  local move = s.queue[1]
  if not move then return end
  s.progress = math.min(s.progress + dt * (#s.queue > 3 and 9 or 4), 1)

  local axis, eased = FACES[move.face].axis, s.progress ^ 2 * (3 - 2 * s.progress)
  local turn = mat4.rotate(-90 * move.way * eased, axis)
  for i, piece in ipairs(pieces) do
    if axis:dot(s.rests[i] * vec3(0, 0, 0)) > 0.5 then piece.matrix = turn * s.rests[i] end
    if s.progress == 1 then s.rests[i] = piece.matrix end
  end

  if s.progress == 1 then
    table.remove(s.queue, 1)
    s.progress = 0
  end
end)

---@param face integer
---@param way integer
local function ask(face, way)
  table.insert(s.queue, { face = face, way = way })
  table.insert(s.history, { face = face, way = way })
end

for i, face in ipairs(FACES) do
  on_key(face.key, function() ask(i, 1) end, { help = face.name .. " face clockwise" })
  on_key(
    "shift+" .. face.key,
    function() ask(i, -1) end,
    { help = face.name .. " face anticlockwise" }
  )
end

on_key("space", function()
  local face = math.random(6)
  for _ = 1, 20 do
    face = (face + math.random(5) - 1) % 6 + 1 -- never the same one twice running
    ask(face, math.random(2) * 2 - 3)
  end
end, { help = "scramble" })

on_key("enter", function()
  while s.history[1] do
    local move = table.remove(s.history)
    table.insert(s.queue, { face = move.face, way = -move.way })
  end
end, { help = "undo every move" })

label {
  text = "R L U D F B: turn a face\nShift: the other way\nSpace: scramble\nEnter: undo every move",
  screen = { -20, -16 },
  size = 18,
  color = "#a3abd0",
  outline = scene.background,
}
