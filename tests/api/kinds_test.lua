-- What only some nodes have: lights, labels, guides, atlases and models.
local expect = require "expect"
local case, equal, near, fails, refuses =
  expect.case, expect.equal, expect.near, expect.fails, expect.refuses

case("solids fit a box of edge 1", function()
  for _, make in ipairs { cube, sphere, cylinder, cone } do
    near({ make():bounds() }, { { -0.5, -0.5, -0.5 }, { 0.5, 0.5, 0.5 } }, 0.01)
  end
  near({ plane():bounds() }, { { -0.5, 0, -0.5 }, { 0.5, 0, 0.5 } })
  near(select(2, torus():bounds()).x, 0.5, 0.01)
end)

case("lights", function()
  local sun = light { direction = { 0, -2, 0 }, shadows = true }
  equal({ sun.kind, sun.intensity, sun.shadows, sun.range }, { "directional", 1, true })
  equal(sun.direction, vec3(0, -2, 0))
  equal(light { position = { 0, 3, 0 } }.kind, "point")
  equal(light { y = 3, kind = "Directional", direction = { 0, -1, 0 } }.kind, "directional")
  sun.shadows = false
  sun.kind = "point"
  sun.range = 4
  equal(sun:clone().range, 4)
  sun.range = nil
  equal(sun.range, nil)
  refuses("'point' or 'spot', not the string \"area\"", sun, "kind", "area")
  refuses("intensity must be 0 or more", sun, "intensity", -1)
  refuses("range must be above 0", sun, "range", 0)
  refuses("direction must not be", sun, "direction", { 0, 0, 0 })
  refuses("light has no property 'texture'", sun, "texture", "builtin:uv")
end)

case("labels", function()
  equal(
    { label { "Hi" }.text, label("Grüße").text, label { text = 12 }.text },
    { "Hi", "Grüße", "12" }
  )
  local score = label { text = "0", size = 24, screen = { -10, 20 } }
  equal({ score.size, score.screen }, { 24, vec3(-10, 20, 0) })
  score.screen = score.screen + { 0, 5, 0 }
  equal(score.screen.y, 25)
  score.screen = nil
  equal(score.screen, nil)
  equal({ label().size, label({ screen = { 0, 0 } }).size }, { 0.4, 24 })
  fails("text is given twice", label, { "a", text = "b" })
  refuses("text must be a string, not nil", score, "text", nil)
  equal({ score.align, score.outline == nil }, { "auto", true })
  local copy = label({ align = "Right", outline = "red" }):clone()
  equal({ copy.align, copy.outline.r, copy.outline.g }, { "right", 1, 0 })
  copy.outline = nil
  equal(copy.outline, nil)
  refuses("did you mean 'center'", score, "align", "centre")
end)

case("axes and grids", function()
  near(select(2, axes { size = 3 }:bounds()), { 3, 3, 3 })
  equal({ grid().size, grid().step }, { 10, 1 })
  local vast = grid { size = 1e7, step = 1e6 }
  equal(vast:clone { size = 1e-3, step = 1e-4 }.step, 1e-4)
  refuses("steps across", vast, "step", 1)
  refuses("step must be above 0", vast, "step", 0)
  equal(vast.step, 1e6)
end)

case("atlases", function()
  local die = cube { atlas = { 2, 3 }, faces = { top = 6 } }
  equal(die.atlas, { 2, 3 })
  equal(die.faces, { right = 1, left = 2, top = 6, bottom = 4, front = 5, back = 6 })
  die.atlas = { 4, 1 }
  equal(die.faces, { right = 1, left = 2, top = 3, bottom = 4, front = 1, back = 2 })
  refuses("cells 1 to 4", die, "faces", { top = 5 })
  refuses("did you mean 'top'", die, "faces", { tpo = 1 })
  refuses("whole numbers from 1", die, "atlas", { 1.5, 2 })
end)

case("a model of one mesh", function()
  local m = model { file = "files/triangle.obj", x = 1 }
  near({ m:bounds() }, { { 1, 0, 0 }, { 5, 2, 0 } })
  equal({ m.file, #m.children }, { "files/triangle.obj", 0 })
  m.material.wireframe = true
  equal(model("files/triangle.obj").material.wireframe, false)
end)

local function shapes_under(node, found)
  for _, child in ipairs(node.children) do
    if child.kind == "shape" then found[#found + 1] = child end
    shapes_under(child, found)
  end
  return found
end

case("a model's looks reach its parts, and not the script's own children", function()
  local m = model { "files/pair.obj", color = "lime" }
  local own, parts, skin = cube { parent = m }, shapes_under(m, {}), material()
  near({ m:bounds() }, { { -2, -0.5, -0.5 }, { 2, 3, 0.5 } })
  equal({ #parts, tostring(m.material) }, { 2, "material" })
  near({ parts[2].color, parts[2].material.color }, { { 0, 1, 0, 1 }, { 0, 0, 1, 1 } })
  m.material, m.color = skin, "red"
  equal({ parts[1].material, parts[2].material, m.material }, { skin, skin, skin })
  equal({ own.material == skin, own.color.g }, { false, 1 })

  local copy = m:clone { color = "blue" }
  equal({ shapes_under(copy, {})[1].color.b, parts[1].color.b }, { 1, 0 })
  m.file = "files/triangle.obj"
  equal({ m.children, parts[1].removed }, { { own }, true })
end)

case("a missing model", function()
  local before = scene.count
  fails("gone%.obj", model, { file = "gone.obj" })
  equal(scene.count, before)
end)
