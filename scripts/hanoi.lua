-- The towers of Hanoi, solved by a task that waits on tweens.
scene.look, scene.exposure = "studio", 1.4
scene.background = "#241f36"
camera.position, camera.target = { 0, 6.5, 16 }, { 0, 1.2, 0 }
camera.fov = 30

local DISCS, THICKNESS = 6, 0.42

cube { y = -0.2, scale = { 12.6, 0.4, 4.6 }, round = 0.15, color = "#5b5080" }
local brass = material { color = "#f0cf8a", metallic = 1, roughness = 0.3 }
local pegs = {}
for i = 1, 3 do
  pegs[i] = { x = 4 * (i - 2), discs = {} }
  cylinder { x = pegs[i].x, y = 1.6, scale = { 0.25, 3.2, 0.25 }, material = brass }
end

for i = 1, DISCS do
  local width = lerp(3.5, 1.1, i / DISCS)
  pegs[1].discs[i] = cylinder {
    position = { pegs[1].x, (i - 0.5) * THICKNESS, 0 },
    scale = { width, THICKNESS, width },
    color = hsv(lerp(230, 10, i / DISCS), 0.6, 1),
  }
end

local moves = 0
local counter = label { text = "Move 0", screen = { -20, -16 }, size = 18, color = "#b3a9d6" }

---@alias Peg { x: number, discs: Node[] }

---@param from Peg
---@param to Peg
local function carry(from, to)
  local disc = table.remove(from.discs)
  table.insert(to.discs, disc)
  wait(tween(disc, 0.25, { y = 3.8 }, "quad_out"))
  wait(tween(disc, 0.3, { x = to.x }))
  wait(tween(disc, 0.4, { y = (#to.discs - 0.5) * THICKNESS }, "bounce"))
  moves = moves + 1
  counter.text = "Move " .. moves
end

--- The textbook recursion. It needs no change to be animated, since `wait` pauses it in place.
---@param count integer
---@param from Peg
---@param to Peg
---@param spare Peg
local function solve(count, from, to, spare)
  if count == 0 then return end
  solve(count - 1, from, spare, to)
  carry(from, to)
  solve(count - 1, spare, to, from)
end

task(function()
  local from, spare, to = table.unpack(pegs)
  while true do
    wait(1)
    moves = 0
    solve(DISCS, from, to, spare)
    from, to = to, from
  end
end)

ui.slider(scene, "speed", 0, 8)
