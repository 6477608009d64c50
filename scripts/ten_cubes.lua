-- Ten spinning cubes that wear two blended pictures.
scene.background = { 0.2, 0.3, 0.3 }
camera.position = { 0, 0, 3 }
camera.near, camera.far = 0.1, 100

local places = {
  { 0, 0, 0 },
  { 2, 5, -15 },
  { -1.5, -2.2, -2.5 },
  { -3.8, -2, -12.3 },
  { 2.4, -0.4, -3.5 },
  { -1.7, 3, -7.5 },
  { 1.3, -2, -2.5 },
  { 1.5, 2, -2.5 },
  { 1.5, 0.2, -1.5 },
  { -1.3, 1, -1.5 },
}

local s = keep { mix = 0.5, turn_first = true }
local skin = material { texture = "builtin:crate", texture2 = "builtin:moon", unlit = true }

-- A child's transform acts before its parent's, so which of the two turns decides the order.
local cubes = {}
for i, place in ipairs(places) do
  local pivot = group { axis = { 1, 5, 0.5 } }
  cubes[i] = cube { parent = pivot, position = place, axis = pivot.axis, material = skin }
end

on_update(function(_, t)
  skin.mix = s.mix
  for _, c in ipairs(cubes) do
    c.angle = s.turn_first and 50 * t or 0
    c.parent.angle = s.turn_first and 0 or 50 * t
  end
end)

---@param change number
local function blend(change) s.mix = clamp(s.mix + change, 0, 1) end

on_key("up", function() blend(0.1) end, { repeats = true, help = "more moon" })
on_key("down", function() blend(-0.1) end, { repeats = true, help = "more crate" })
on_key("w", function() scene.wireframe = not scene.wireframe end, { help = "wireframe" })
on_key("space", function() s.turn_first = not s.turn_first end, { help = "swap turn and move" })

label {
  text = "Up, Down: blend\nW: wireframe\nSpace: swap turn and move",
  screen = { -20, -16 },
  size = 18,
  color = "#b5cccc",
  outline = scene.background,
}
