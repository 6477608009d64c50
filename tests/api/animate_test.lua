-- node:animate gives what its loop gives, to the bit, for random functions in each frame.
-- Arguments: how many functions, a seed, how many children, and "fail". With that, a function's
-- error is printed, and then left for node:animate to raise as well.
local make_twins = require "animate_twins"

local count, seed, children = tonumber(arg[1]) or 50, tonumber(arg[2]) or 1, tonumber(arg[3])
local may_fail = arg[4] == "fail"
math.randomseed(seed)
scene.time = 1.7

local frame, compared, compiled = 0, 0, 0
on_update(function() frame = frame + 1 end)

for _ = 1, count do
  local twins, handlers = make_twins(math.random, children), {}
  handlers[1] = on_update(function(dt, t)
    if frame > 1 then twins.change(frame - 1) end
    local problem = twins.loop(dt, t)
    if problem and may_fail then print(problem) end
    for _, handler in ipairs(problem and not may_fail and handlers or {}) do
      handler:cancel()
    end
  end)
  handlers[2] = twins.animate()
  handlers[3] = on_update(function()
    twins.compare()
    assert(handlers[2].compiled == not handlers[2].reason)
    compared, compiled = compared + 1, compiled + (handlers[2].compiled and 1 or 0)
  end)
end

on_update(function()
  local is_fair = count < 50 or compared > count * frame / 2 and compiled > compared / 2
  assert(is_fair, ("only %d were compared, and %d of those compiled"):format(compared, compiled))
end)
