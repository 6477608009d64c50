-- The work of crowd.lua as an expert writes it for LÖVE, into an FFI buffer.
-- Arguments: the formula, the square's side, and how many frames.
local bit, ffi = require "bit", require "ffi"
local floor, sin, sqrt, band = math.floor, math.sin, math.sqrt, bit.band

local side = tonumber(arg[2])
local count = side * side
local cubes = ffi.new("struct { float x, y, z, r, g, b; }[?]", count)
for i = 0, count - 1 do
  cubes[i].x, cubes[i].z = floor(i / side) - floor(side / 2), i % side - floor(side / 2)
end

-- Perlin's noise, with tables in place of branches, which LuaJIT's traces would suffer from.
local shuffled, slopes = ffi.new("uint8_t[512]"), ffi.new("struct { double x, y, z; }[256]")
for i = 0, 255 do
  shuffled[i], shuffled[i + 256] = (i * 167 + 13) % 256, (i * 167 + 13) % 256
  slopes[i] = { math.random() * 2 - 1, math.random() * 2 - 1, math.random() * 2 - 1 }
end

local function ease(t) return t * t * t * (t * (t * 6 - 15) + 10) end
local function mix(a, b, t) return a + (b - a) * t end

local function along_z(at, x, y, z, eased)
  local near, far = slopes[shuffled[at]], slopes[shuffled[at + 1]]
  return mix(near.x * x + near.y * y + near.z * z, far.x * x + far.y * y + far.z * (z - 1), eased)
end

local function noise(x, y, z)
  local i, j, k = band(floor(x), 255), band(floor(y), 255), band(floor(z), 255)
  x, y, z = x - floor(x), y - floor(y), z - floor(z)
  local a, b, v, w = shuffled[i] + j, shuffled[i + 1] + j, ease(y), ease(z)
  local left =
    mix(along_z(shuffled[a] + k, x, y, z, w), along_z(shuffled[a + 1] + k, x, y - 1, z, w), v)
  x = x - 1
  local right =
    mix(along_z(shuffled[b] + k, x, y, z, w), along_z(shuffled[b + 1] + k, x, y - 1, z, w), v)
  return mix(left, right, ease(x + 1))
end

local function wave(c, t) return sin(sqrt(c.x * c.x + c.z * c.z) * 0.3 - t * 2) end

local function show(c, height)
  c.y, c.r, c.g, c.b = height * 2, 0.5 + 0.5 * height, 0.3, 0.5 - 0.5 * height
end

local formulas = {}

function formulas.wave(c, _, t) show(c, wave(c, t)) end

function formulas.branches(c, i, t)
  local height = wave(c, t)
  if height > 0.6 then
    c.y, c.r, c.g, c.b = 1.2, 1, 1, 1
  elseif height < -0.3 and band(i, 1) == 0 then
    c.y, c.r, c.g, c.b = height * 4, 0, 0, 1
  else
    show(c, height)
  end
end

function formulas.noise(c, _, t) show(c, noise(c.x * 0.05, c.z * 0.05, t)) end

local formula, times = formulas[arg[1]], {}
for frame = 1, tonumber(arg[3]) do
  local start = os.clock()
  for i = 0, count - 1 do
    formula(cubes[i], i + 1, frame / 60)
  end
  times[frame] = (os.clock() - start) * 1000
end
table.sort(times)
print(('{"frame_ms": %f}'):format(times[floor(#times / 2)]))
