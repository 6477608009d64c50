-- Random functions for node:animate, within and beyond what compiles. `pick(n)` gives 1 to n.

-- Each list is one symbol of a grammar, and $X stands for a draw from the list X. A symbol that is
-- too deep takes one of its first `shallow` forms. `rare` forms may fail, or may not compile.
-- stylua: ignore
local GRAMMAR = {
  N = { -- numbers
    shallow = 26,
    "c.x", "c.y", "c.z", "i", "i", "t", "dt", "a", "b", "$L", "$L", "$L", "s.speed", "s.count",
    "up", "c.angle", "c.data.v", "c.data.n", "c.scale.y", "c.rotation[1]", "c.color.g", "GLOBAL",
    "#steps", "other.x", "mouse.x", "c.spin", "($N + $N)", "($N - $N)", "($N * $N)", "($N / $D)",
    "($N // $D)", "($N % $D)", "(- $N)", "($N + 1)", "($N - 3)", "($N - 0)", "(2 * $N)",
    "($N) ^ 2", "math.abs($N) ^ 0.7", "($I & $I)", "($I | 5)", "($I ~ $I)", "($I << 3)",
    "($I >> 2 & 255)", "(~$I)", "(1 << $I % 9)", "$I", "($B and $N or $N)", "math.sin($N)",
    "math.cos($N)", "math.tan($N)", "math.sqrt(math.abs($N))", "math.atan($N)",
    "math.atan($N, $N)", "math.asin(clamp($N, -1, 1))", "math.acos(clamp($N))",
    "math.exp(clamp($N, -9, 2.5))", "math.log(math.abs($N) + 1)",
    "math.log(math.abs($N) + 2, s.count)", "math.log(i, 10)", "math.fmod($N, $D)",
    "(math.modf($N))", "select_second(math.modf($N))", "math.min($N, $N)", "math.max($N, $N, $N)",
    "math.rad($N)", "math.deg($N)", "(math.tointeger($N) or 0.5)", "lerp($N, $N, $N)",
    "clamp($N, -2, 2.5)", "noise($N)", "noise($N, $N, $N)", "noise($N, $N, $N, $N)", "noise($V)",
    "$V.x", "$V[3]", "$V:length()", "$V:dot($V)", "hsv($N).r", "lerp($C, $C, $N).a",
    "steps[$I % #steps + 1]", "(steps[$N] or -1)", "(sparse[$I % 9 - 4] or 7)",
    "grid[$I % 3 + 1][$I % 2 + 1]", "points[$I % 3 + 1].mass", "({ 3, $N, $N })[$I % 3 + 1]",
    "(c.data.maybe or 2)", "ripple($N, $N)", "sign($N)", "thing:weigh($N)", "chosen($N)",
    "remap($N, $N, $N, $N, $N)", "smoothstep($N, $L, $N)", "$V:distance($V)", "(pad.left_x + $N)",
    "ease('bounce_in_out', $N % 1)", "ease('elastic', $N)", "ease('easeInSine', $N)",
    "power($N, 3)", "math.atan(0 * $N, -1)",
    rare = {
      "(0 / 0)", "math.huge", "math.maxinteger", "(i * 9007199254740)",
      "($I * 4000000000 * 4000000000)", "($N / $N)", "($N // $N)", "($N % $N)",
      "math.fmod($N, $N)", "($N) ^ ($N)", "math.sqrt($N)", "nil", "true", "steps[$N]",
      "c.data.maybe", "'3'", "1e39", "math.floor($N * 1e17)", "($N & 3)", "#tostring($N)", "total",
      "field.children[1].x", "first.y", "counted.anything", "clamp($N, $N, $N)", "undefined",
      "math.log($N)", "($N % math.huge)", "($N % 1e-40)", "($N * 1e18 % 7.3)", "($I >> $I)",
      "shared.v", "c.vy",
    },
  },
  L = {
    "0", "1", "2", "-3", "7", "360", "0.5", "-0.0", "0.1", "2.0", "-1.25", "1e-9", "123456.789",
    "math.pi",
  },
  D = {
    "2", "-3", "7", "0.3", "-2.5", "math.pi", "(math.abs($N) + 1)", "i", "-i", "s.count",
  },
  I = {
    shallow = 4,
    "i", "(i - 9)", "c.data.n", "s.count", "math.floor($N)", "math.ceil($N)", "($I * 31)",
  },
  B = { -- truth values
    shallow = 7,
    "c.visible", "s.on", "i % 2 == 0", "c.x > 0", "c.data.flag", "c == first", "key_down('left')",
    "$N < $N", "$N <= $N", "$N > 1", "$N >= -1", "$N == $N", "$N ~= 2", "not ($B)", "($B and $B)",
    "($B or $B)", "math.type($N) == 'integer'", "s.mode == 'calm'", "c.data.kind == 'fish'",
    "c.data.maybe == nil", "steps[$N]", "$V == $V", "mouse:down()", "math.ult($I, $I)",
    "1 / $N > 0",
    rare = {
      "$N", "$N < nil", "s.mode < 'x'", "steps == grid", "c.name",
    },
  },
  V = { -- vectors
    shallow = 6,
    "c.position", "c.rotation", "c.scale", "v", "wind", "c.data.home", "vec3($N, $N, $N)",
    "vec3($N)", "vec3($N, $N)", "($V + $V)", "($V - $N)", "($N * $V)", "($V / $D)", "(-$V)",
    "($V - 0)", "($V * { 1, $N, 2 })", "($V + grid[4])", "$V:normalized()", "$V:cross($V)",
    "lerp($V, $V, $N)", "points[$I % 3 + 1].at", "($B and $V or $V)",
    rare = {
      "($V * 1e200)", "($V * 1e-200)", "vec3(grid[1])", "($V % 2)", "vec3(nil)",
      "c.world_position",
    },
  },
  P = {
    "$V", "$V", "{ $N, $N, $N }", "{ x = $N, y = 1, z = $N }", "grid[4]",
    rare = {
      "{ 1, 2 }", "$N", "grid[1]",
    },
  },
  U = { -- parts of colours
    "($N % 1)", "clamp($N)", "0.3", "1", "math.sin($N)",
    rare = {
      "$N", "255",
    },
  },
  C = { -- colours
    shallow = 5,
    "'red'", "'#3af'", "c.color", "s.tint", "c.data.paint", "hsv($N)", "hsv($N, $U, $U)",
    "hsv($N, 0.7, 1, $U)", "{ $U, $U, $U }", "{ $U, 0, 1, $U }", "{ r = $U, g = 0, b = $U }",
    "($B and $C or $C)", "lerp('gold', $C, $U)", "palette[$I % #palette + 1]",
    rare = {
      "'rde'", "$V", "s.mode", "{ $U, $U }", "palette[$I]", "{ 1, 0, 0, a = $U }",
    },
  },
  S = { -- statements
    shallow = 20,
    "c.x = $N", "c.y = $N", "c.z = $N", "c.position = $P", "c.rotation = $P", "c.scale = $N",
    "c.scale = $P", "c.angle = $N", "c.color = $C", "c.color = $C", "c.visible = not not ($B)",
    "c.data.v = $N", "c.data.out = $N", "c.data.out = $B", "c.data.home = $V + 1", "a = $N",
    "b = $N", "v = $V", "a, b = b, $N", "c:move($P)", "if $B then\n$S\nend",
    "if $B then\n$S\nelse\n$S\nend", "if $B then\n$S\nelseif $B then\n$S\n$S\nelse\n$S\nend",
    "if $B then\n$S\nreturn\nend", "for k = 1, 3 do\na = a + k\n$S\nend",
    "for k = s.count, 1, -2 do\nb = b / k\n$S\nend",
    "for k = 0.5, 1.3, 0.25 do\nif $B then break end\na = a - k\n$S\nend",
    "for _, p in ipairs(points) do\nb = b + p.mass\n$S\nend", "place(c, $N)",
    "do\nlocal own = { n = $N }\nif $B then own.n = $N end\nb = own.n\nend",
    "for k = 1, 2 do\nif $B then goto next end\n$S\n::next::\nend",
    rare = {
      "total = total + 1", "steps[1] = $N", "s.speed = $N", "GLOBAL = $N", "first.y = $N",
      "c.visible = $B", "if i == 2 then c:remove() return end",
      "if i == 3 then cube { parent = field } end", "c.data.out = wind",
      "for k = 1, i % 4 do\n$S\nend", "while a > 2 and a < 99 do a = a - 9 end", "c.data.v = nil",
      "c.spin = $N", "shared.v = $N", "c.data = { v = 1, n = 2 }",
      "if i == 5 then error('no') end", "for k = 1, 2, 0 do end",
    },
  },
}

-- What the functions find around them. It gives the function, and one that changes all that.
local SURROUNDINGS = [[
local field, first, other, shared = ...
local s = { speed = 2, count = 3, on = true, mode = "calm", tint = "teal" }
local steps, sparse = { 0.5, -1, 2, 9.25 }, { [-3] = 1, [0] = 2.5, [4] = -6, name = "x" }
local grid = { { 1, 2 }, { 3.5, 4 }, { -5, 6 }, { 1, 0.5, -2 } }
local points = { { mass = 1, at = vec3(1, 2, 3) }, { mass = 0.25, at = vec3(0) } }
points[3] = { mass = -4, at = vec3(-1, 0, 0.1) }
local palette = { "navy", { 0.1, 0.2, 0.3 }, hsv(40), "#8884", vec3(1, 0, 1) }
local up, total, wind, reads = 0.75, 0, vec3(0.1, 0, -2), 0
local counted = setmetatable({}, { __index = function() reads = reads + 1 return reads end })
local methods = { weigh = function(self, x) return self.weight * x end }
local thing = setmetatable({ weight = 3 }, { __index = methods })
GLOBAL = 4
local function ripple(d, t) return math.sin(d - t) / (1 + d * d) end
local function sign(x) if x > 0 then return 1 elseif x < 0 then return -1.0 end return 0 end
local function power(x, n) return n == 0 and 1 or x * power(x, n - 1) end
local function select_second(_, second) return second end
local function place(node, x) if x > 1 then node.z = 1 else node.y = x end end
local chosen = sign
local function change(frame)
  s.speed, s.on, up, GLOBAL = frame == 2 and 5 or frame / 3, frame % 2 == 0, up + 1, -frame
  steps[frame + 2], grid[2][1], wind, points[1].mass = frame, frame * 1.5, wind * 2, frame / 2
  if frame == 2 then s.count, s.mode, s.tint, chosen = 5, "wild", { 1, 0.5, 0 }, math.abs end
  if frame == 3 then math = setmetatable({ cos = sign }, { __index = math }) end
end
return change, function(c, i, t, dt)
local a, b, v = i / 4, 2, vec3(1, c.z, 0)
]]

-- With `given`, those are the function's statements.
return function(pick, given)
  if given then return SURROUNDINGS .. given .. "\nend", given end
  local rarity = ({ 1000000, 60, 15 })[pick(3)]
  local function draw(symbol, depth)
    local forms = GRAMMAR[symbol]
    if forms.rare and depth > 0 and pick(rarity) == 7 then forms = forms.rare end
    local is_shallow = depth <= 0 or pick(4) == 1
    local form = forms[pick(is_shallow and forms.shallow or #forms)]
    local function fill(inner)
      return draw(inner, symbol == "S" and inner ~= "S" and pick(3) or depth - 1)
    end
    return (form:gsub("%$(%u)", fill))
  end
  local lines = {}
  for line = 1, pick(5) do
    lines[line] = draw("S", 3)
  end
  local text = table.concat(lines, ";\n") .. ";\nc.data.a, c.data.b = a, b\nend"
  if pick(2) == 1 then text = table.concat(lines, ";\n") .. "\nend" end
  return SURROUNDINGS .. text, text
end
