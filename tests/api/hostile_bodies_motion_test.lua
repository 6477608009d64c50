-- Does random and extreme things to bodies while they move. Each may fail, but only with a message,
-- and no number may go bad. Argument: a seed.
local expect, motion = require "expect", require "motion"

math.randomseed(tonumber(arg[1]) or 1)
local random = math.random

local function pick(list) return list[random(#list)] end

local EXTREMES = { 0, -1, 1e-30, 1e-4, 50, 1e4, -3e38, 0 / 0 }
local KINDS = { true, true, true, "static", "kinematic", false }

local function number() return random(12) == 1 and pick(EXTREMES) or random() * 3 end
local function vector() return { number() - 1, number(), number() } end

local sheet = surface(function(u, v) return u, u * v, v end, 5, 5)
local MAKERS = { cube, sphere, cylinder, cone, torus, plane, group }
MAKERS[#MAKERS + 1] = function() return shape(sheet) end

local nodes, joints, act = {}, {}, nil

local ACTS = {
  function(node) node.body = pick(KINDS) end,
  function(node) node.parent = random(2) == 1 and pick(nodes) or nil end,
  function(node) node[pick { "position", "rotation", "scale" }] = vector() end,
  function(node) node[pick { "velocity", "angular_velocity" }] = vector() end,
  function(node) node[pick { "mass", "friction", "bounce", "damping", "spin" }] = number() end,
  function(node) node[pick { "sensor", "upright" }] = random(2) == 1 end,
  function(node) node.matrix = node.matrix * pick(nodes).matrix end,
  function(node) node:push(vector(), vector()) end,
  function(node) node:slide(vector()) end,
  function(node) node:overlaps(pick(nodes)) end,
  function(node) node:remove() end,
  function(node) on_touch(node, act) end,
  function(node) on_touch_end(node, act) end,
  function(node)
    local kind = pick { "hinge", "ball", "spring", "fixed" }
    joints[#joints + 1] = joint { a = node, b = nodes[random(16)], kind = kind, at = vector() }
  end,
  function() pick(joints)[pick { "motor", "stiffness", "length", "strength" }] = number() end,
  function() pick(joints):remove() end,
  function() scene.gravity = vector() end,
}

-- A body that cannot be is an error at the next step, so it goes before that.
local function remove_impossible()
  local probe = cube { y = -9000 }
  if not pcall(probe.slide, probe, { 0, 0, 0 }) then
    for _, node in ipairs(nodes) do
      if not node.removed then
        node.parent, node.scale, node.position = nil, 1, { 0, 2, 0 }
      end
    end
  end
  probe:remove()
end

function act()
  local place = random(12)
  if not nodes[place] or nodes[place].removed then
    nodes[place] = pick(MAKERS)()
    nodes[place].position, nodes[place].body = { random(), 3 * random(), random() }, pick(KINDS)
  end
  local ok, problem = pcall(pick(ACTS), nodes[place])
  if not ok then expect.equal(type(problem), "string") end
  remove_impossible()
end

motion.case("anything", function()
  motion.floor()
  for i = 1, 12 do
    nodes[i] = cube { y = i, body = true }
  end
  for _ = 1, 400 do
    for _ = 1, 4 do
      act()
    end
    motion.pass(random() / 30)
    for _, node in ipairs(nodes) do
      if not node.removed and node.body then
        expect.equal(node.velocity:length() < 10001 and node.world_position:length() < 2e6, true)
      end
    end
  end
end)

motion.run()
