-- Cases that need time to pass. A NAME_motion_test.lua gets 600 frames of the fixed step, and must
-- print "all passed". Each case starts from an empty scene.
local expect = require "expect"

local motion, cases = {}, {}

function motion.case(name, body) cases[#cases + 1] = { name, body } end

-- Lets so many seconds go by, in one frame or in `frames`.
function motion.pass(seconds, frames)
  frames = frames or 1
  scene.speed = seconds * 60 / frames
  for _ = 1, frames do
    wait()
  end
end

function motion.floor(options)
  local floor = cube { y = -0.5, scale = { 200, 1, 200 }, body = "static" }
  for key, value in pairs(options or {}) do
    floor[key] = value
  end
  return floor
end

function motion.run()
  task(function()
    wait()
    for _, case in ipairs(cases) do
      scene.gravity = { 0, -9.81, 0 }
      expect.case(case[1], case[2])
      for _, node in ipairs(scene.children) do
        node:remove()
      end
    end
    print "all passed"
  end)
end

return motion
