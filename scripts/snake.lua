-- Snake: eat, grow, and mind the walls and your tail.
scene.look, scene.exposure = "studio", 1.5
scene.background = "#16222e"
scene.view_cube = false
camera.position, camera.target = { 0, 20, 13 }, { 0, 0, 0.8 }

local REACH, BEAT = 7, 0.15 -- cells from the middle to a wall, and seconds for a step

-- The whole game is in here, so you can change the rules or the looks while you play.
local s = keep { best = 0 }

--- Whether the snake's first `length` parts cover a cell.
---@param cell Vec3
---@param length integer
---@return boolean
local function covers(cell, length)
  for i = 1, length do
    if s.body[i] == cell then return true end
  end
  return false
end

---@return Vec3? cell none once the snake fills the board
local function free_cell()
  local free = {}
  for x = -REACH, REACH do
    for z = -REACH, REACH do
      if not covers(vec3(x, 0, z), #s.body) then table.insert(free, vec3(x, 0, z)) end
    end
  end
  return free[math.random(math.max(#free, 1))]
end

local function new_game()
  s.body = { vec3(-2, 0, 0), vec3(-3, 0, 0), vec3(-4, 0, 0) }
  s.heading, s.turns, s.food = vec3(1, 0, 0), {}, vec3(3, 0, 0)
  s.score, s.state = 0, "ready"
end

local function step()
  s.heading = table.remove(s.turns, 1) or s.heading
  local head = s.body[1] + s.heading
  -- The tail's cell is safe, since the tail moves on.
  if math.abs(head.x) > REACH or math.abs(head.z) > REACH or covers(head, #s.body - 1) then
    s.state = "over"
    return
  end
  table.insert(s.body, 1, head)
  if head == s.food then
    s.score, s.best = s.score + 1, math.max(s.best, s.score + 1)
    s.food = free_cell()
    if not s.food then s.state = "won" end
  else
    table.remove(s.body)
  end
end

--- Turns wait in line, so that two quick taps make a U-turn and not a bite.
---@param way Vec3
local function steer(way)
  if s.state == "ready" then s.state = "playing" end
  local last = s.turns[#s.turns] or s.heading
  if #s.turns < 2 and way:dot(last) == 0 then table.insert(s.turns, way) end
end

if not s.body then new_game() end
every(BEAT, function()
  if s.state == "playing" then step() end
end)

on_key("up", function() steer(vec3(0, 0, -1)) end, { help = "go up" })
on_key("down", function() steer(vec3(0, 0, 1)) end, { help = "go down" })
on_key("left", function() steer(vec3(-1, 0, 0)) end, { help = "go left" })
on_key("right", function() steer(vec3(1, 0, 0)) end, { help = "go right" })
on_key("space", new_game, { help = "new game" })

-- The rest only shows the game.
for x = -REACH - 1, REACH + 1 do
  for z = -REACH - 1, REACH + 1 do
    local is_wall = math.max(math.abs(x), math.abs(z)) > REACH
    local color = is_wall and "#4f6f8f" or (x + z) % 2 == 0 and "#24384a" or "#294053"
    cube { position = { x, is_wall and -0.4 or -0.95, z }, color = color }
  end
end

local apple = sphere { material = material { color = "#ff5d5d", roughness = 0.25 } }
local parts = { cube { position = s.body[1], round = 0.2 } }
for _, x in ipairs { -0.25, 0.25 } do
  sphere { parent = parts[1], position = { x, 0.5, -0.2 }, scale = 0.26, color = "#16222e" }
end

local score = label { screen = { 20, 16 }, size = 34 }
local hint = label { screen = { 20, 58 }, size = 20, color = "#ffd479" }
local HINTS = {
  ready = "Steer with the arrow keys",
  playing = "",
  over = "Game over\nSpace: play again",
  won = "You filled the board!\nSpace: play again",
}

on_update(function(dt, t)
  while #parts > #s.body do
    table.remove(parts):remove()
  end
  for i, cell in ipairs(s.body) do
    local part = parts[i] or cube { position = cell, round = 0.2 }
    local along = (i - 1) / #s.body
    part.position = lerp(cell, part.position, math.exp(-25 * dt))
    part.scale = lerp(0.95, 0.7, along)
    part.color = hsv(lerp(85, 185, along), s.state == "over" and 0.1 or 0.65, 0.95)
    parts[i] = part
  end
  parts[1]:look_at(parts[1].position + s.heading)
  apple.position = s.food or s.body[1]
  apple.scale = 0.8 + 0.08 * math.sin(6 * t)
  score.text = ("Score %d    Best %d"):format(s.score, s.best)
  hint.text = HINTS[s.state]
end)
