-- The benchmark grid in LÖVE 11, drawn three ways. Prints the median frame time as JSON.
--   love tests/bench/love plain|tuned|shader SIDE FRAMES [OUT.png]
-- plain:  one matrix and one draw call per cube, as Lua 3D libraries for LÖVE do.
-- tuned:  LuaJIT fills an FFI buffer every frame; one instanced draw call.
-- shader: a static instance buffer; the vertex shader does the turning.
local ffi = require("ffi")
local g = love.graphics
local WIDTH, HEIGHT = 1280, 720
local LENGTH = math.sqrt(1 + 0.09 + 0.25)
local AX, AY, AZ = 1 / LENGTH, 0.3 / LENGTH, 0.5 / LENGTH

local PRELUDE = [[
uniform mat4 view_projection;
vec3 turn(vec4 q, vec3 p) { return p + 2.0 * cross(q.xyz, cross(q.xyz, p) + q.w * p); }
]]
local SHADERS = {
  plain = [[uniform mat4 model;
    vec4 position(mat4 unused, vec4 p) { return view_projection * (model * p); }]],
  tuned = [[attribute vec4 place; attribute vec4 spin;
    vec4 position(mat4 unused, vec4 p) {
      return view_projection * vec4(turn(spin, p.xyz) + place.xyz, 1.0);
    }]],
  shader = [[attribute vec4 place; uniform float t;
    vec4 position(mat4 unused, vec4 p) {
      float half_angle = 0.5 * radians(place.w + 50.0 * t);
      vec4 q = vec4(normalize(vec3(1.0, 0.3, 0.5)) * sin(half_angle), cos(half_angle));
      return view_projection * vec4(turn(q, p.xyz) + place.xyz, 1.0);
    }]],
}

local function checker()
  local image = love.image.newImageData(64, 64)
  image:mapPixel(function(x, y)
    if (math.floor(x / 8) + math.floor(y / 8)) % 2 == 1 then return 1, 1, 1, 1 end
    return 0.88, 0.38, 0.13, 1
  end)
  local texture = g.newImage(image, { mipmaps = true })
  texture:setMipmapFilter("linear")
  return texture
end

local function cube_mesh()
  local vertices, indices = {}, {}
  for face = 0, 5 do
    local axis, sign = math.floor(face / 2), face % 2 == 0 and 1 or -1
    for corner = 0, 3 do
      local u, v = corner % 2, math.floor(corner / 2)
      local p = { 0, 0, 0, u, v }
      p[axis + 1], p[(axis + 1) % 3 + 1], p[(axis + 2) % 3 + 1] =
        0.5 * sign, (u - 0.5) * sign, v - 0.5
      vertices[#vertices + 1] = p
    end
    for _, corner in ipairs({ 1, 2, 3, 3, 2, 4 }) do
      indices[#indices + 1] = face * 4 + corner
    end
  end
  local mesh = g.newMesh(
    { { "VertexPosition", "float", 3 }, { "VertexTexCoord", "float", 2 } },
    vertices,
    "triangles",
    "static"
  )
  mesh:setVertexMap(indices)
  mesh:setTexture(checker())
  return mesh
end

local function view_projection(side)
  local f, near, far, distance = 1 / math.tan(math.rad(22.5)), 1, side * 4, side * 2.6
  local a, b = (far + near) / (near - far), 2 * far * near / (near - far)
  -- A canvas is stored top row first, hence the negated y.
  return { f * HEIGHT / WIDTH, 0, 0, 0, 0, -f, 0, 0, 0, 0, a, b - a * distance, 0, 0, -1, distance }
end

local function place(i, side)
  return (i % side - side / 2) * 2, (math.floor(i / side) - side / 2) * 2, 20 * (i % 18)
end

local function plain_frame(mesh, shader, side)
  local m = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 }
  return function(t)
    for i = 0, side * side - 1 do
      local x, y, phase = place(i, side)
      local angle = math.rad(phase + 50 * t)
      local c, s = math.cos(angle), math.sin(angle)
      local k = 1 - c
      m[1], m[2], m[3], m[4] = c + AX * AX * k, AX * AY * k - AZ * s, AX * AZ * k + AY * s, x
      m[5], m[6], m[7], m[8] = AX * AY * k + AZ * s, c + AY * AY * k, AY * AZ * k - AX * s, y
      m[9], m[10], m[11] = AX * AZ * k - AY * s, AY * AZ * k + AX * s, c + AZ * AZ * k
      shader:send("model", m)
      g.draw(mesh)
    end
  end
end

local function instanced_frame(mesh, shader, side, on_gpu)
  local count = side * side
  local bytes = love.data.newByteData(count * 32)
  local floats = ffi.cast("float *", bytes:getFFIPointer())
  local instances = g.newMesh(
    { { "place", "float", 4 }, { "spin", "float", 4 } },
    count,
    "points",
    on_gpu and "static" or "stream"
  )
  mesh:attachAttribute("place", instances, "perinstance")
  mesh:attachAttribute("spin", instances, "perinstance")
  for i = 0, count - 1 do
    floats[i * 8], floats[i * 8 + 1], floats[i * 8 + 3] = place(i, side)
    floats[i * 8 + 2] = 0
  end
  instances:setVertices(bytes)
  return function(t)
    if on_gpu then
      shader:send("t", t)
    else
      for i = 0, count - 1 do
        local half = 0.5 * math.rad(floats[i * 8 + 3] + 50 * t)
        local s = math.sin(half)
        floats[i * 8 + 4], floats[i * 8 + 5], floats[i * 8 + 6] = AX * s, AY * s, AZ * s
        floats[i * 8 + 7] = math.cos(half)
      end
      instances:setVertices(bytes)
    end
    g.drawInstanced(mesh, count)
  end
end

function love.errorhandler(message)
  io.stderr:write(tostring(message), "\n")
  os.exit(1)
end

function love.load(args)
  local way, side, frames, out = args[1], tonumber(args[2]), tonumber(args[3]), args[4]
  local mesh, shader = cube_mesh(), g.newShader(PRELUDE .. assert(SHADERS[way], "unknown way"))
  local canvas = g.newCanvas(WIDTH, HEIGHT)
  local frame = way == "plain" and plain_frame(mesh, shader, side)
    or instanced_frame(mesh, shader, side, way == "shader")
  shader:send("view_projection", view_projection(side))
  local times = {}
  for k = 1, frames do
    local start = love.timer.getTime()
    g.setCanvas({ canvas, depth = true })
    g.clear(0, 0, 0, 1, true, true)
    g.setShader(shader)
    g.setDepthMode("less", true)
    g.setMeshCullMode("back")
    g.setBlendMode("none")
    frame((k - 1) / 60)
    g.setCanvas()
    canvas:newImageData(1, 1, 0, 0, 1, 1) -- reading one pixel waits for the GPU
    times[k] = (love.timer.getTime() - start) * 1000
  end
  if out then assert(io.open(out, "wb")):write(canvas:newImageData():encode("png"):getString()) end
  table.sort(times)
  print(
    ('{"way": "%s", "cubes": %d, "frame_ms": %.3f, "renderer": "%s"}'):format(
      way,
      side * side,
      times[math.ceil(frames / 2)],
      (select(4, g.getRendererInfo()))
    )
  )
  love.event.quit()
end
