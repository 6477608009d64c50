-- The benchmark grid: SIDE x SIDE textured cubes, all in view, each turning with its own phase.
--   mooncube bench grid.lua --msaa 0 -- spin|each|assign SIDE [lit|spheres|materials|nested]
local way, side, variant = arg[1], tonumber(arg[2]), arg[3]
scene.background = "black"
camera.position = { 0, 0, side * 2.6 }
camera.near, camera.far = 1, side * 4

local checker = texture {
  width = 64,
  height = 64,
  pixel = function(x, y)
    return (math.floor(x / 8) + math.floor(y / 8)) % 2 == 1 and "white" or { 0.88, 0.38, 0.13 }
  end,
}
local skins = {}
for i = 1, variant == "materials" and 100 or 1 do
  skins[i] = material { texture = checker, unlit = variant ~= "lit", color = hsv(i, i / 200, 1) }
end
skins[1].color = "white"

local make = variant == "spheres" and sphere or cube
local all, nodes, phases, angles = group(), {}, {}, {}
local parent, row = all, all
for i = 0, side * side - 1 do
  if variant == "nested" then -- a group for each row, and in it one for every ten cubes
    row = i % side == 0 and group { parent = all } or row
    parent = i % side % 10 == 0 and group { parent = row } or parent
  end
  phases[i + 1] = 20 * (i % 18)
  nodes[i + 1] = make {
    parent = parent,
    position = { (i % side - side / 2) * 2, (math.floor(i / side) - side / 2) * 2, 0 },
    axis = { 1, 0.3, 0.5 },
    angle = phases[i + 1],
    spin = way == "spin" and 50 or 0,
    material = skins[i % #skins + 1],
  }
end

if way == "each" then
  on_update(function(_, t)
    for i = 1, #nodes do
      nodes[i].angle = phases[i] + 50 * t
    end
  end)
elseif way == "assign" then
  on_update(function(_, t)
    for i = 1, #phases do
      angles[i] = phases[i] + 50 * t
    end
    all:assign("angle", angles)
  end)
end
