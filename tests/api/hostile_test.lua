-- Calls every function, method and property with values that make no sense. Each call may fail, but
-- only with a message, and the scene must stay sound. Arguments: how many calls, and a seed.
local expect = require "expect"

local rounds = tonumber(arg[1]) or 20000
math.randomseed(tonumber(arg[2]) or 1)
local random = math.random

local function pick(list) return list[random(#list)] end

local NAMES = [[on_touch on_touch_end joint
  cube sphere cylinder cone torus plane shape model group axes grid label light mesh
  surface texture material shader canvas
  on_update on_key on_key_up key_down on_click vec3 clamp lerp noise
  hsv panel line arrow ease remap smoothstep]]
local NUMBERS =
  { 0, -0.0, 1, -1, 2, 3, 0.5, 45, 1e-45, 1e-30, 1e20, 3e38, -3e38, 1e300, 1 / 0, 0 / 0 }
table.move({ math.maxinteger, math.mininteger, 2 ^ 31 }, 1, 3, #NUMBERS + 1, NUMBERS)
local TEXTS = {
  "",
  "\0",
  "%s%n",
  "\xff\xfe",
  ("x"):rep(5000),
  "studio",
  "files/pair.obj",
  "files/triangle.obj",
}
local WORDS =
  "red #f80 builtin:uv point top shift+a pad:a 1 strip lines points nearest orthographic main()"
for word in WORDS:gmatch("%S+") do
  TEXTS[#TEXTS + 1] = word
end

for word in ("dynamic static kinematic hinge ball spring fixed"):gmatch("%S+") do
  TEXTS[#TEXTS + 1] = word
end

local functions, keys = {}, { "at", "range", "ignore" }
local OPTIONS =
  "positions indices normals uvs colors pixel vertex fragment help label on_change top"
OPTIONS = OPTIONS .. " sample rate wave color near far spot"
for word in OPTIONS:gmatch("%S+") do
  keys[#keys + 1] = word
end
local SHADER_OPTIONS = "attributes vertices layout first_index faces write test value"
for word in SHADER_OPTIONS:gmatch("%S+") do
  keys[#keys + 1] = word
end
NAMES = NAMES .. " sound beep"
for name in NAMES:gmatch("%S+") do
  functions[#functions + 1] = _ENV[name]
end

local function specimens()
  local sheet = surface(function(u, v) return u, v, 0 end, 2, 2)
  local skin =
    material { shader = shader { fragment = "void main() {}" }, uniforms = { a = { 1 } } }
  local top = group()
  local ball, wall = sphere { body = true }, torus { body = "static" }
  -- stylua: ignore
  return {
    scene, camera, mouse, pad, ui, mat4, vec3(1, 2, 3), mat4.identity(), hsv(0), top, sheet, skin,
    ball, wall, on_touch(ball, print), joint { a = ball, b = wall, kind = "hinge" },
    joint { a = ball, kind = "spring" },
    sound { seconds = 0.001, sample = math.sin }, beep { at = top },
    cube { parent = top }, shape { sheet, parent = top }, model("files/pair.obj"), grid(), axes(),
    panel(), line(), arrow(),
    label(), light(), texture("builtin:uv"), skin.shader, skin.uniforms, skin.uniforms.a,
    canvas { width = 2, shows = top, material = skin, camera = camera:clone() }, camera:clone(),
    mesh { positions = { 0, 0, 0, 1, 0, 0, 0, 1, 0 } }, on_click(print),
  }
end

local objects = specimens()
local methods = {}
for place, object in ipairs(objects) do
  methods[place] = {}
  for key, member in pairs(object) do
    keys[#keys + 1] = key
    if type(member) == "function" and key ~= "quit" and key ~= "restart" then
      table.insert(methods[place], member)
      functions[#functions + 1] = member
    end
  end
end
local known = #objects

local any, attempt
local depth = 0

-- What a metamethod or a callback might do while a binding is half way through.
local function meddle()
  if depth > 2 then return 1 end
  local choice = random(5)
  if choice == 1 then error("meddled") end
  if choice == 2 then collectgarbage("step") end
  if choice == 3 then pcall(function() pick(objects):remove() end) end
  if choice == 4 then attempt() end
  return random(4) == 1 and any(1) or random(), random(), random()
end

local MEDDLER = { __index = meddle, __newindex = meddle, __len = meddle, __call = meddle }
MEDDLER.__tostring, MEDDLER.__eq = meddle, meddle

local function any_table(level)
  local made, choice = {}, random(5)
  for i = 1, choice <= 2 and pick { 2, 3, 3, 3, 4, 9 } or random(0, 3) do
    if choice <= 2 then
      made[i] = choice == 1 and random(3) or pick(NUMBERS)
    else
      made[choice == 3 and i or pick(keys)] = any(level + 1)
    end
  end
  if random(20) == 1 then made[pick(keys)] = made end
  return random(5) == 1 and setmetatable(made, MEDDLER) or made
end

function any(level)
  local choice = random(level > 1 and 6 or 10)
  if choice == 1 then return pick(NUMBERS) end
  if choice == 2 then return random(3) end
  if choice == 3 then return pick(random(2) == 1 and TEXTS or keys) end
  if choice == 4 then return ({ true, false, meddle, coroutine.create(meddle) })[random(5)] end
  if choice <= 6 then return pick(objects) end
  return any_table(level)
end

local function any_arguments()
  return table.unpack(
    { any(0), any(0), any(0), any(0), any(0), any(0) },
    1,
    pick { 0, 1, 1, 2, 2, 3, 4, 6 }
  )
end

local function act()
  local choice, place = random(8), random(known)
  local object = objects[place]
  if choice == 1 then return pick(functions)(any_arguments()) end
  if choice == 2 then return pick(functions)(any_table(0)) end
  if choice <= 4 and methods[place][1] then return pick(methods[place])(object, any_arguments()) end
  if choice == 5 then return object[random(4) == 1 and any(1) or pick(keys)] end
  if choice == 6 then
    return tostring(object) and random(2) == 1 and object * any(0) or any(0) + object
  end
  for _ = 1, 20 do
    pcall(function() object[pick(keys)] = any(0) end)
  end
end

local successes = 0

function attempt()
  depth = depth + 1
  local ok, result = pcall(act)
  depth = depth - 1
  if not ok then return expect.equal(type(result), "string") end
  successes = successes + 1
  if type(result) == "userdata" then objects[#objects + 1] = result end
end

local function count_under(node)
  local count = 0
  for _, child in ipairs(node.children) do
    expect.equal(child.parent or scene, node)
    count = count + 1 + count_under(child)
  end
  return count
end

local function clear()
  expect.equal(count_under(scene), scene.count)
  for _, node in ipairs(scene.children) do
    node:remove()
  end
  for _, object in ipairs(objects) do
    if getmetatable(object) == "handle" then object:cancel() end
    if getmetatable(object) == "camera" then
      object.near, object.far = nil, nil -- a canvas may still look through it
    end
  end
  expect.equal(scene.count, 0)
end

for round = 1, rounds do
  attempt()
  if round % 250 == 0 then
    clear()
    objects = specimens()
  end
end
clear()
expect.equal(successes > rounds / 5, true)
camera.near, camera.far, camera.projection_matrix = nil, nil, nil
