-- Prints, as JSON, the microseconds that each of COUNT cubes takes to be changed, and a pick takes.
--   mooncube check chores.lua --timeout 600 -- COUNT
local count = tonumber(arg[1])
local side = math.ceil(math.sqrt(count))
local first, second, cubes = group(), group(), {}
for i = 1, count do
  cubes[i] = cube { parent = first, x = 2 * (i % side), y = 2 * math.floor(i / side), spin = 50 }
end

local results = {}
local function time(name, times, chore)
  local start = os.clock()
  for i = 1, times do
    chore(i)
  end
  results[#results + 1] = ('"%s": %f'):format(name, (os.clock() - start) * 1e6 / times)
end

task(function()
  wait()
  wait() -- by now a frame has ended, so the camera is fitted and the cubes are sorted
  time("pick", 200, function() scene:pick(math.random(scene.width), math.random(scene.height)) end)
  time("recolour", count, function(i) cubes[i].color = "tomato" end)
  time("reparent", count, function(i) cubes[i].parent = second end)
  time("remove", count, function(i) cubes[i]:remove() end)
  print("{" .. table.concat(results, ", ") .. "}")
end)
