-- A field of spinning cubes, made in a random order, of which the camera sees a fixed few.
--   mooncube bench field.lua --msaa 0 -- SIDE [one|group]
local side, moves = tonumber(arg[1]), arg[2]
camera.position = { 0, 40, 0.01 }

local places = {}
for i = 1, side * side do
  local other = math.random(i)
  places[i] = places[other]
  places[other] = i - 1
end

local all, one = group(), cube()
for _, place in ipairs(places) do
  local x, z = 2 * (place % side) - side, 2 * math.floor(place / side) - side
  local made = cube { parent = all, x = x, z = z, spin = 30 }
  if x == 0 and z == 0 then one = made end
end

local moving = ({ one = one, group = all })[moves]
if moving then on_update(function(_, t) moving.y = t end) end
