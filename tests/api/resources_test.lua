-- Meshes, textures and materials.
local expect = require "expect"
local case, equal, near, fails, refuses =
  expect.case, expect.equal, expect.near, expect.fails, expect.refuses

local CORNERS = { { 0, 0 }, { 2, 0 }, { 0, 3 }, { 2, 3 } }

-- Alone at a depth of its own, so that rays find only it.
local function hit_on(made, x, y)
  local node = shape { mesh = made, z = 100 }
  local hit = scene:raycast({ x, y, 110 }, { 0, 0, -1 })
  node:remove()
  return hit and hit.node == node and hit.point.z - 100 or nil
end

case("meshes from lists", function()
  local strip = mesh { positions = CORNERS, mode = "Strip" }
  equal({ strip.mode, strip.vertex_count, shape(strip).mesh }, { "strip", 4, strip })
  near({ shape { strip }:bounds() }, { { 0, 0, 0 }, { 2, 3, 0 } })
  local flat = mesh {
    positions = { 0, 0, 1, 1, 0, 1, 0, 1, 1 },
    indices = { 1, 2, 3 },
    uvs = { 0, 0, 1, 0, 0, 1 },
    colors = { "red", { 0, 1, 0 }, hsv(240, 1, 1) },
    normals = { vec3(0, 0, 1), vec3(0, 0, 1), vec3(0, 0, 1) },
  }
  near(hit_on(flat, 0.2, 0.2), 1)
  equal(
    mesh { positions = { { 0, 0 } }, colors = { 1, 1, 1, 0.5 }, mode = "points" }.mode,
    "points"
  )
  equal(mesh { positions = {} }.vertex_count, 0)
end)

case("a bad list names its entry", function()
  fails(
    "indices%[2%] is 0, but indices count from 1",
    mesh,
    { positions = CORNERS, indices = { 1, 0, 2 } }
  )
  fails("indices%[3%] is 5", mesh, { positions = CORNERS, indices = { 1, 2, 5 } })
  fails("positions%[2%] must be finite", mesh, { positions = { { 0, 0 }, { 0 / 0, 0 } } })
  fails("positions%[3%] must be a number", mesh, { positions = { 0, 0, {} } })
  fails("flat list of 4 numbers", mesh, { positions = { 0, 0, 0, 0 } })
  fails("4 positions but 1 uvs", mesh, { positions = CORNERS, uvs = { { 0, 0 } } })
  fails("did you mean 'colors'", mesh, { positions = CORNERS, colours = {} })
  fails("needs positions", mesh)
end)

case("update keeps the other lists", function()
  local node = shape(mesh { positions = CORNERS, indices = { 2, 4, 3 }, uvs = CORNERS })
  collectgarbage()
  local made = node.mesh
  made:update { positions = { { 0, 0, 1 }, { 2, 0, 1 }, { 0, 3, 1 }, { 2, 3, 1 } } }
  near(hit_on(made, 1.9, 2.9), 1)
  equal(hit_on(made, 0.1, 0.1), nil)
  local three = { { 0, 0, 2 }, { 1, 0, 2 }, { 0, 1, 2 } }
  fails("3 positions but 4 uvs from before", made.update, made, { positions = three })
  equal(made.vertex_count, 4)
  made:update { positions = three, uvs = false, indices = false }
  near(select(2, node:bounds()), { 1, 1, 2 })
  refuses("mesh:update", made, "positions", three)
end)

case("surfaces", function()
  local sheet = surface(function(u, v) return u * 2, v * 3, u end, 4, 2)
  equal(sheet.vertex_count, 15)
  near(hit_on(sheet, 1, 1), 0.5, 1e-4)
  sheet:update(function(u, v) return vec3(u, v, 2) end)
  near({ hit_on(sheet, 0.5, 0.4), sheet.vertex_count }, { 2, 15 })
  fails("has 15 positions, not 4", sheet.update, sheet, { positions = CORNERS })
  local colors = {}
  for i = 1, 15 do
    colors[i] = "red"
  end
  sheet:update { colors = colors }
  near(hit_on(sheet, 0.5, 0.4), 2)
  fails("z at u = 0, v = 0 is nil", surface, function(u, v) return u, v end, 1, 1)
  fails("not finite at u = 1, v = 0", surface, function(u, v) return u, v, 1 / (1 - u) end, 1, 1)
  fails("out of memory", surface, print, 1e6, 1e6)
  fails("nu must be a whole number", surface, print, 0, 1)
end)

case("textures", function()
  local crate, sharp = texture("builtin:crate"), texture("builtin:crate", { filter = "NEAREST" })
  equal({ crate == texture("builtin:crate"), crate == sharp }, { true, false })
  equal(
    { crate.filter, crate.wrap, crate.mipmaps, sharp.filter },
    { "linear", "repeat", true, "nearest" }
  )
  local visits = {}
  local made = texture {
    width = 2,
    height = 2,
    wrap = "clamp",
    pixel = function(x, y)
      visits[#visits + 1] = x .. y
      return x, y, 0.5
    end,
  }
  equal(
    { made.width, made.height, made.wrap, visits },
    { 2, 2, "clamp", { "00", "10", "01", "11" } }
  )
  refuses("texture%.width is read only", made, "width", 3)
  fails("gone%.png", texture, "gone.png")
  fails("did you mean 'nearest'", texture, "builtin:uv", { filter = "neares" })
  fails("width must be a whole number from 1 to 16384", texture, { width = 16385, height = 1 })
  fails("what pixel returns must be a color", texture, { width = 1, height = 1, pixel = rawequal })
end)

case("materials", function()
  local m = material { texture = "builtin:crate", mix = 7, color = "red" }
  equal({ m.texture, m.mix, m.color.g, m.texture2 }, { texture("builtin:crate"), 1, 0 })
  equal({ m.unlit, m.wireframe, m.double_sided, m.depth_test }, { false, false, false, true })
  equal({ material().mix, m.shininess, m.line_width }, { 0.5, 0, 1 })
  m.texture = nil
  equal({ m.texture, cube { material = m }.material == m }, { nil, true })
  refuses("did you mean 'wireframe'", m, "wirefrme", true)
  refuses("shininess must be 0 or more", m, "shininess", -1)
  fails("must be a material, as material{...} makes, not a table", cube, { material = {} })
  fails("material = material{texture = ", cube, { material = m, texture = "builtin:uv" })
end)

case("an implicit material is copied when read", function()
  local a, b = cube { texture = "builtin:uv" }, cube { texture = "builtin:uv" }
  a.material.wireframe = true
  equal({ a.material.wireframe, b.material.wireframe }, { true, false })
  equal({ a.texture, a.material == a.material }, { texture("builtin:uv"), true })
  cube().material.unlit = true
  equal(cube().material.unlit, false)
  equal(axes().material.line_width, 3)
end)

case("a material that only a node holds keeps its identity", function()
  local c, names = cube { material = material() }, setmetatable({}, { __mode = "k" })
  names[c.material] = "mine"
  for _ = 1, 100 do
    cube { material = material() }:remove()
  end
  collectgarbage()
  equal(names[c.material], "mine")
end)

case("indices may come a triangle or a line at a time", function()
  local corners = { { 0, 0 }, { 1, 0 }, { 0, 1 }, { 1, 1 } }
  local node = shape { z = 50, mesh = mesh { positions = corners, indices = { { 2, 4, 3 } } } }
  equal(scene:raycast({ 0.9, 0.9, 51 }, { 0, 0, -1 }).node, node)
  equal(scene:raycast({ 0.1, 0.1, 49 }, { 0, 0, 1 }), nil)
  node.mesh:update { indices = { { 2, 4, 3 }, { 1, 2, 3 } } }
  equal(scene:raycast({ 0.1, 0.1, 49 }, { 0, 0, 1 }).node, node)
  mesh { positions = corners, indices = { { 1, 2 }, { 3, 4 } }, mode = "lines" }
  fails("indices%[1%] is 0", mesh, { positions = corners, indices = { { 0, 1, 2 } } })
  fails(
    "indices%[2%] must be a triangle",
    mesh,
    { positions = corners, indices = { { 1, 2, 3 }, 4 } }
  )
  node:remove()
end)
