-- Spots, fog, occlusion, rounded cubes and tiles, as a script sees them.
local expect = require "expect"
local case, equal, near = expect.case, expect.equal, expect.near
local fails, refuses = expect.fails, expect.refuses

case("a spot", function()
  local spot = light { kind = "spot", y = 3, range = 9, shadows = true }
  equal({ spot.kind, spot.cone, spot.softness, spot.shadows }, { "spot", 45, 0.2, true })
  near(spot.direction, { 0, -1, 0 })
  local aimed = light { position = { 1, 2, 3 }, direction = { 1, 0, 0 }, cone = 30 }
  equal({ aimed.kind, aimed:clone().cone }, { "spot", 30 })
  near(aimed.direction, { 1, 0, 0 })
  refuses("from 0.1 to 180 degrees", spot, "cone", 200)
  refuses("from 0 to 1", spot, "softness", -1)
  fails("only a spot", light, { kind = "point", cone = 30 })
  equal(light({ y = 3, shadows = true }).kind, "point")
end)

case("fog", function()
  equal(scene.fog, nil)
  scene.fog = { far = 20 }
  equal(scene.fog, { near = 0, far = 20 })
  scene.fog = { color = "red", near = 2 }
  scene.fog = scene.fog
  near(scene.fog.color, { 1, 0, 0, 1 })
  refuses("near is 9 and far is 9", scene, "fog", { near = 9, far = 9 })
  refuses("did you mean 'color'", scene, "fog", { colour = "red" })
  refuses("0 or more", scene, "fog", { near = -1 })
  refuses("by name", scene, "fog", { "red", 1, 2 })
  fails("write scene.fog =", function() scene.fog.far = 5 end)
  equal({ scene.fog.near, scene.fog.far }, { 2, 50 })
  scene.fog = nil
  equal({ scene.fog, scene.occlusion }, { nil, 1 })
  refuses("0 or more", scene, "occlusion", -1)
end)

case("rays meet a rounded cube where it is drawn", function()
  local box = cube { x = 100, scale = { 4, 2, 2 }, round = 0.5, atlas = { 3, 2 } }
  local way = vec3(1, 1, 1):normalized()
  local middle = vec3(101.5, 0.5, 0.5) -- of the ball in its corner
  local hit = scene:raycast(middle + way * 5, -way)
  near(hit.point, middle + way * 0.5, 0.01)
  near(hit.normal, way, 0.01)
  near(scene:raycast({ 101.4, 5, 0 }, { 0, -1, 0 }).point, { 101.4, 1, 0 })
  equal(scene:raycast({ 101.95, 5, 0.95 }, { 0, -1, 0 }), nil)
  local copy = box:clone { z = 9 }
  equal({ copy.round, copy.atlas }, { 0.5, { 3, 2 } })
  box.round = 0
  equal(scene:raycast({ 101.95, 5, 0.95 }, { 0, -1, 0 }).node, box)
  refuses("0 or more", box, "round", -1)
  fails("round", sphere, { round = 0.1 })
end)

case("tile", function()
  local skin = material()
  equal(
    { skin.tile, material({ tile = 4 }).tile, material({ tile = { 2, 3 } }).tile },
    { 1, 4, { 2, 3 } }
  )
  refuses("cannot be 0", skin, "tile", 0)
  refuses("a number or {u, v}", skin, "tile", "twice")
  local holder = group()
  local inside = cube { parent = holder }
  holder.material.tile = 5
  equal(inside.material.tile, 5)
end)
