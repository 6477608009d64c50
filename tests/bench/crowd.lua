-- A square of cubes behind the camera, each with a new height and colour in every frame.
-- Arguments: the formula, the square's side, and "shown" to look at it instead.
local side = tonumber(arg[2]) or 500
camera.position, camera.target = { 0, 0, side }, { 0, 0, side + 1 }
if arg[3] == "shown" then
  camera.position, camera.target = { 0, side, side }, { 0, 0, 0 }
end

local field, unlit = group(), material { unlit = true }
for i = 0, side * side - 1 do
  cube { parent = field, material = unlit, x = i // side - side // 2, z = i % side - side // 2 }
end

local function wave(c, t) return math.sin(math.sqrt(c.x * c.x + c.z * c.z) * 0.3 - t * 2) end

local function show(c, height)
  c.y = height * 2
  c.color = { 0.5 + 0.5 * height, 0.3, 0.5 - 0.5 * height }
end

local formulas = {}

function formulas.wave(c, _, t) show(c, wave(c, t)) end

function formulas.branches(c, i, t)
  local height = wave(c, t)
  if height > 0.6 then
    c.y, c.color = 1.2, "white"
  elseif height < -0.3 and i % 2 == 0 then
    c.y, c.color = height * 4, "blue"
  else
    show(c, height)
  end
end

function formulas.noise(c, _, t) show(c, noise(c.x * 0.05, c.z * 0.05, t)) end

local handler = field:animate(formulas[arg[1] or "wave"])
assert(handler.compiled, handler.reason)
