-- The curves of `tween`, and `ease`. Each takes 0 to 0 and 1 to 1, and compiles under `animate`.

---@type table, table
local timeline, globals = ...
local vm, cos = _ENV.vm, globals.math.cos -- which is the one that compiles

---@alias Easing fun(share: number): number

---@param t number
local function bounce_out(t)
  -- A fall and three bounces, each half as long as the last and so a quarter as high.
  local x = t * 2.75
  if x < 1 then return x * x end
  local start, width = 1, 1
  for _ = 1, 2 do
    if x > start + width then
      start, width = start + width, width / 2
    end
  end
  return 1 - (x - start) * (start + width - x)
end

---@type table<string, Easing> Each family's curve for easing in.
local FAMILIES = {
  sine = function(t) return 1 - cos(t * math.pi / 2) end,
  quad = function(t) return t * t end,
  cubic = function(t) return t * t * t end,
  quart = function(t) return t ^ 4 end,
  quint = function(t) return t ^ 5 end,
  expo = function(t) return t > 0 and 2 ^ (10 * t - 10) or 0 end,
  circ = function(t) return 1 - math.sqrt(1 - t * t) end,
  back = function(t) return t * t * (t + 1.70158 * (t - 1)) end, -- overshoots by a tenth
  elastic = function(t) return t > 0 and 2 ^ (10 * t - 10) * cos((t - 1) * math.pi / 0.15) or 0 end,
  bounce = function(t) return 1 - bounce_out(1 - t) end,
}

local ENDS_LIVELY = { back = true, elastic = true, bounce = true }

---@type table<string, Easing>
local by_name = {
  linear = function(t) return t end,
  smooth = function(t) return t * t * (3 - 2 * t) end,
}
local names = { "linear", "smooth" }

-- What "out_quad", "ease-out-quad" and "easeOutQuad" have in common.
---@param name string
---@return string
local function plain(name)
  return (string.gsub(string.gsub(string.lower(name), "[_-]", ""), "^ease", ""))
end

---@param name string
---@param easing Easing
local function define(name, easing)
  by_name[name], by_name[plain(name)], names[#names + 1] = easing, easing, name
end

for family, ease_in in pairs(FAMILIES) do
  local ways = {
    ["in"] = ease_in,
    out = function(t) return 1 - ease_in(1 - t) end,
    in_out = function(t) return t < 0.5 and ease_in(2 * t) / 2 or 1 - ease_in(2 - 2 * t) / 2 end,
  }
  define(family, ENDS_LIVELY[family] and ways.out or ways.in_out)
  for way, easing in pairs(ways) do
    define(family .. "_" .. way, easing)
    define(way .. "_" .. family, easing)
    if family == "quad" then define(way, easing) end
  end
end

---@param own function
---@return Easing
local function checked(own)
  return function(t)
    local share = own(t)
    if type(share) ~= "number" or share - share ~= 0 then
      error("an easing function must give a finite number, not " .. tostring(share))
    end
    return share
  end
end

--- The curve that a script asks for.
---@param wanted any
---@return Easing
local function find_easing(wanted)
  if wanted == nil then return by_name.smooth end
  if type(wanted) == "function" then return checked(wanted) end
  if type(wanted) ~= "string" then
    error("an easing is a name or a function, not " .. type(wanted))
  end
  local easing = by_name[wanted] or by_name[plain(wanted)]
  by_name[wanted] = easing -- for `animate`, which cannot work out another spelling
  if easing then return easing end
  local hint = vm.suggest(string.gsub(string.lower(wanted), "^ease[_-]?", ""), names)
  if hint == "" then hint = "; try 'linear', 'smooth', 'quad_in', 'sine_in_out' or 'bounce'" end
  error("there is no easing '" .. wanted .. "'" .. hint)
end

---@param curve Easing
---@param share number
---@return number
local function held(curve, share)
  if share <= 0 then return 0.0 end
  return share >= 1 and 1.0 or curve(share)
end

globals.ease = vm.expose(function(easing, share, ...)
  timeline.limit_arguments("ease(easing, share)", 2, ...)
  if type(share) ~= "number" or share ~= share then
    error("ease(easing, share) needs a share from 0 to 1, not " .. tostring(share))
  end
  return held(find_easing(easing), share)
end, function(name, share)
  local curve = by_name[name]
  curve(0.5) -- fails for a name that is not there, whatever the share
  return held(curve, share)
end)

return find_easing
