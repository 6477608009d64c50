-- `tween`: properties move smoothly to their goals, on the timeline's clock.

---@type table, (fun(wanted: any): Easing), table
local timeline, find_easing, globals = ...
local vm, lerp = _ENV.vm, globals.lerp

-- Times this close are the same, as on the timeline.
local SLACK = 1e-7
local OPTIONS = { "easing", "delay", "loop" }

---@class Track One property of a tween.
---@field key any
---@field from any
---@field to any in a form that blends with `from`
---@field final any
---@field blend? fun(from: any, to: any, share: number): any unless both are numbers

---@class Tween: Action
---@field object any
---@field is_node boolean
---@field tracks Track[]
---@field easing Easing
---@field delay number
---@field lap number seconds from its start to its goals
---@field loop boolean|"back"|nil
---@field waiting? table its goals, until the delay is over

---@type table<any, table<any, Tween>> By object and property, the tween that moves it.
local owners = {}

---@param object table
---@param key any
local function refuse_missing(object, key)
  local names = {}
  for name in pairs(object) do
    if type(name) == "string" and name ~= key then names[#names + 1] = name end
  end
  local name = tostring(key)
  error("cannot tween '" .. name .. "': it has no value to start from" .. vm.suggest(name, names))
end

---@param value any
local function can_blend(value) return (pcall(lerp, value, value, 0)) end

--- A copy of `value`, if it is a list of numbers.
---@param value any
---@return number[]?
local function as_numbers(value)
  if type(value) ~= "table" or value[1] == nil then return nil end
  local numbers = {}
  for i, number in ipairs(value) do
    if type(number) ~= "number" then return nil end
    numbers[i] = number
  end
  return numbers
end

--- Unlike lerp, it keeps the length, and does not take four numbers for a color.
---@param from number[]
---@param to number[]
---@param share number
local function blend_lists(from, to, share)
  local list = {}
  for i = 1, #from do
    list[i] = from[i] + (to[i] - from[i]) * share
  end
  return list
end

---@param object any
---@param key any
---@param goal any
---@return Track
local function make_track(object, key, goal)
  local from = object[key]
  if from == nil then refuse_missing(object, key) end
  local starts, ends = as_numbers(from), as_numbers(goal)
  if type(object) == "table" and starts and ends and #starts == #ends then
    return { key = key, from = starts, to = ends, final = ends, blend = blend_lists }
  end
  if type(from) ~= "number" and not can_blend(from) then
    error("cannot tween '" .. tostring(key) .. "': it is not a number, a vector or a color")
  end
  if type(object) ~= "table" then
    -- The object itself is the judge of a goal, and gives it back in the form that `from` has.
    object[key] = goal
    goal = object[key]
    object[key] = from
  elseif type(from) == "number" and (type(goal) ~= "number" or goal - goal ~= 0) then
    local found = type(goal) == "number" and tostring(goal) or type(goal)
    error("the goal of '" .. tostring(key) .. "' must be a finite number, not " .. found)
  end
  if type(from) == "number" and type(goal) == "number" then
    return { key = key, from = from + 0.0, to = goal, final = goal }
  end
  local to = lerp(from, goal, 1)
  local final = type(goal) == type(from) and goal or to
  return { key = key, from = lerp(from, goal, 0), to = to, final = final, blend = lerp }
end

---@param object any
---@param goals table
---@return Track[]
local function make_tracks(object, goals)
  local tracks = {}
  for key, goal in pairs(goals) do
    local track = make_track(object, key, goal)
    if key == "position" and vm.is_node(object) then -- so that a tween of x can take over x alone
      for _, axis in ipairs { "x", "y", "z" } do
        local from, to = track.from[axis], track.to[axis]
        tracks[#tracks + 1] = { key = axis, from = from, to = to, final = to }
      end
    else
      tracks[#tracks + 1] = track
    end
  end
  return tracks
end

---@param object any
---@param key any
---@param value any
local function assign(object, key, value) object[key] = value end

---@param tween Tween
local function release(tween)
  local owned = owners[tween.object]
  if not owned then return end
  for _, track in ipairs(tween.tracks) do
    owned[track.key] = nil
  end
  if next(owned) == nil then owners[tween.object] = nil end
end

---@param older Tween
---@param owned table<any, Tween>
local function drop_lost_tracks(older, owned)
  local rest = {} -- a new list, as the old one may be in use
  for _, track in ipairs(older.tracks) do
    if owned[track.key] == older then rest[#rest + 1] = track end
  end
  older.tracks = rest
  if #rest == 0 then timeline.finish(older) end
end

---@param tween Tween
local function take_over(tween)
  local owned, replaced = owners[tween.object] or {}, {}
  owners[tween.object] = owned
  for _, track in ipairs(tween.tracks) do
    local older = owned[track.key]
    if older ~= tween and older ~= replaced[#replaced] then replaced[#replaced + 1] = older end
    owned[track.key] = tween
  end
  for _, older in ipairs(replaced) do
    drop_lost_tracks(older, owned)
  end
end

--- After a delay it starts from the values of that moment, so that tweens can follow each other.
---@param tween Tween
local function begin(tween)
  tween.tracks, tween.waiting = make_tracks(tween.object, tween.waiting), nil
  take_over(tween)
end

---@param tween Tween
---@param elapsed number since its delay
---@return number
local function share_at(tween, elapsed)
  local laps = math.max(elapsed, 0) / tween.lap
  if not tween.loop then return laps end
  local whole = math.floor((elapsed + SLACK) / tween.lap)
  local share = math.max(laps - whole, 0)
  return tween.loop == "back" and whole % 2 == 1 and 1 - share or share
end

---@param tween Tween
---@param elapsed number
local function advance(tween, elapsed)
  local object = tween.object
  if tween.is_node and object.removed then return timeline.finish(tween) end
  if tween.waiting then
    if elapsed + SLACK < tween.delay then return end
    begin(tween)
  end
  local tracks, share = tween.tracks, tween.easing(share_at(tween, elapsed - tween.delay))
  for i = 1, #tracks do
    local track = tracks[i]
    local from, blend = track.from, track.blend
    local value = blend and blend(from, track.to, share) or from + (track.to - from) * share
    if share >= 0 and share <= 1 then
      object[track.key] = value
    else -- where a property cannot overshoot, it holds at its limit
      pcall(assign, object, track.key, value)
    end
  end
end

---@param tween Tween
local function complete(tween)
  if not (tween.is_node and tween.object.removed) then
    if tween.waiting then begin(tween) end
    for _, track in ipairs(tween.tracks) do
      tween.object[track.key] = track.final
    end
  end
  timeline.finish(tween)
end

---@param options any
---@param seconds number
---@return Easing easing, number delay, boolean|"back"|nil loop
local function read_options(options, seconds)
  if type(options) ~= "table" then return find_easing(options), 0, nil end
  for name in pairs(options) do
    if name ~= "easing" and name ~= "delay" and name ~= "loop" then
      local hint = vm.suggest(tostring(name), OPTIONS)
      if hint == "" then hint = "; it has " .. table.concat(OPTIONS, ", ") end
      error("tween has no option '" .. tostring(name) .. "'" .. hint)
    end
  end
  local delay, loop = options.delay or 0, options.loop
  timeline.check_seconds("a tween's delay", delay)
  if loop and loop ~= true and loop ~= "back" then
    error('loop must be true, false or "back", not ' .. tostring(loop))
  end
  if loop and seconds <= SLACK then error("a tween that loops needs more than 0 seconds") end
  return find_easing(options.easing), delay, loop
end

globals.tween = vm.expose(function(object, seconds, goals, options, ...)
  timeline.limit_arguments("tween(object, seconds, goals, easing)", 4, ...)
  if type(object) ~= "table" and type(object) ~= "userdata" then
    error("tween(object, seconds, goals) needs a node or a table to change, not " .. type(object))
  end
  timeline.check_seconds("tween", seconds)
  if type(goals) ~= "table" then
    error("tween needs a table of goals, such as { x = 1 }, not " .. type(goals))
  end
  local easing, delay, loop = read_options(options, seconds)
  local tween = {
    object = object,
    is_node = vm.is_node(object),
    easing = easing,
    delay = delay,
    lap = seconds,
    loop = loop,
    tracks = make_tracks(object, goals), -- with a delay, only so that a mistake is told at once
    advance = advance,
    fire = complete,
    release = release,
  }
  if delay > 0 then
    tween.waiting = {}
    for _, track in ipairs(tween.tracks) do
      tween.waiting[track.key] = track.final
    end
    tween.tracks = {}
  end
  local handle = timeline.add(tween, loop and math.huge or delay + seconds)
  if delay == 0 then take_over(tween) end
  if delay + seconds == 0 then complete(tween) end
  return handle
end)
