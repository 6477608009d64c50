-- What feeds users' shaders: cube maps, attributes, layouts, and a material's drawing state.
local expect = require "expect"

local function square(side)
  return texture { width = side, height = side, pixel = function() return 1 end }
end

expect.case("cube maps", function()
  local a, b = square(2), square(4)
  local wide = texture { width = 4, height = 2, pixel = function() return 1 end }
  local sky = texture { faces = { a, a, a, a, a, a } }
  expect.equal({ sky.width, sky.wrap }, { 2, "clamp" })
  expect.fails("right is 2x2 and top is 4x4", texture, { faces = { a, a, b, a, a, a } })
  expect.fails("square, but left is 4x2", texture, { faces = { b, wide, b, b, b, b } })
  expect.fails("six pictures .*not 2", texture, { faces = { a, a } })
  expect.fails("lacks left", texture, { faces = { right = a } })
  expect.fails("no option 'up'", texture, { faces = { up = a } })
  expect.fails("missing.png", texture, { faces = { a, a, a, a, a, "missing.png" } })
  expect.fails("must be one picture", texture, { faces = { a, a, a, a, a, sky } })
  expect.fails("texture must be one picture", material, { texture = sky })
end)

local CORNERS = { 0, 0, 0, 1, 0, 0, 0, 1, 0 }

expect.case("attributes", function()
  local function with(attributes) return mesh { positions = CORNERS, attributes = attributes } end
  expect.fails("3 positions, but the attribute aHeat has 2 numbers", with, { aHeat = { 1, 2 } })
  expect.fails("aWay has 1 entries", with, { aWay = { { 1, 2 } } })
  expect.fails("has 1 numbers, but the first has 2", with, { aWay = { { 1, 2 }, { 1 }, { 1 } } })
  expect.fails("name of a vertex stage's input", with, { ["a b"] = { 1, 2, 3 } })
  expect.fails("lists by name", with, { { 1, 2, 3 } })
  local many = {}
  for i = 1, 13 do
    many["a" .. i] = { 1, 2, 3 }
  end
  expect.fails("may have 12 attributes", with, many)
  local heated = with { aHeat = { 1, 2, 3 } }
  local six = { 0, 0, 0, 1, 0, 0, 0, 1, 0, table.unpack(CORNERS) }
  expect.fails("3 of aHeat from before", heated.update, heated, { positions = six })
  expect.equal(heated:update({ positions = six, attributes = { aHeat = false } }).vertex_count, 6)
end)

expect.case("layouts", function()
  local flat = { 0, 0, 9, 9, 2, 0, 9, 9, 0, 3, 9, 9 }
  local layout = { { "position", 2 }, "uv" }
  local made = mesh { vertices = flat, layout = layout, indices = { 0, 1, 2 }, first_index = 0 }
  expect.equal(made.vertex_count, 3)
  made:update { vertices = { 0, 0, 9, 9, 2, 0, 9, 9, 0, 3, 9, 9, 1, 1, 9, 9 } }
  expect.fails("is 4, .* 4 positions, counted from 0", made.update, made, { indices = { 0, 1, 4 } })
  expect.fails("first_index = 0", mesh, { vertices = flat, layout = layout, indices = { 0, 1, 2 } })
  expect.fails("12 numbers, .* takes 5", mesh, { vertices = flat, layout = { "position", "uv" } })
  expect.fails("need a layout", mesh, { vertices = flat })
  expect.fails("needs positions", mesh, { vertices = flat, layout = { "uv" } })
  expect.fails("has uv twice", mesh, { vertices = flat, layout = { "uv", "uv" } })
  expect.fails("must be position, normal", mesh, { vertices = flat, layout = { "place" } })
  expect.fails("given twice", mesh, { vertices = flat, layout = layout, positions = CORNERS })
end)

expect.case("drawing state", function()
  local skin = material()
  expect.equal({ skin.cull, skin.blend, skin.depth_write, skin.stencil }, {})
  skin.cull, skin.blend, skin.depth_write, skin.stencil = "front", "add", false, { write = 3 }
  expect.equal(
    { skin.cull, skin.blend, skin.depth_write, skin.stencil },
    { "front", "add", false, { write = 3 } }
  )
  expect.refuses("back", skin, "cull", "both")
  expect.refuses("255", skin, "stencil", { write = 256 })
  expect.refuses("must be {write = n}", skin, "stencil", { test = "equal" })
  expect.refuses("only the value", skin, "stencil", { test = "equal", value = 1, write = 2 })
  skin.stencil = nil
  expect.equal(skin.stencil, nil)
end)

expect.case("canvases", function()
  local eye = camera:clone { position = { 1, 2, 3 }, fov = 30 }
  eye:move { 1, 0, 0 }
  expect.equal({ eye.position, eye.fov, camera.fov }, { vec3(2, 2, 3), 30, 45 })
  expect.fails("near %(2%) must be less", camera.clone, camera, { near = 2, far = 1 })
  local top, skin = group(), material()
  local view = canvas { width = 8, height = 4, camera = eye, shows = top, material = skin }
  expect.equal(
    { view.width, view.height, view.format, view.camera, view.shows, view.material },
    { 8, 4, "color", eye, top, skin }
  )
  expect.near({ eye:project(eye.target) }, { 4, 2, select(3, eye:project(eye.target)) })
  skin.texture = view -- a circle, which must not leak
  top:remove()
  expect.equal(view.shows, nil)
  expect.refuses("read only", view, "format", "float")
  expect.refuses("a camera, as camera:clone", view, "camera", {})
  expect.refuses("which is for canvas", square(1), "shows", scene)
  expect.refuses("cannot be a canvas", scene, "sky", view)
  expect.fails("cube map's face", texture, { faces = { view, view, view, view, view, view } })
  expect.fails("16384", canvas, { width = 20000 })
  expect.fails("cannot be filtered", canvas, { format = "depth", filter = "linear" })
  for _ = 1, 200 do
    canvas { width = 1 } -- those that nothing holds make way
  end
  local held = {}
  expect.fails("too many canvases", function()
    for i = 1, 200 do
      held[i] = canvas { width = 1 }
    end
  end)
  expect.equal(#held < 64, true)
end)

expect.case("effects", function()
  local look = shader { fragment = "void main() { gl_FragColor = texture2D(picture, uv); }" }
  scene.effects = { material { shader = look, color = "red" } }
  collectgarbage()
  expect.equal(scene.effects[1].shader, look)
  expect.refuses("is a list", scene, "effects", scene.effects[1])
  expect.refuses("is a shader; write material", scene, "effects", { look })
  expect.refuses("needs a shader with a fragment stage", scene, "effects", { material() })
  expect.equal(#scene.effects, 1)
  scene.effects = nil
  expect.equal(scene.effects, {})
end)
