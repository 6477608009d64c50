-- The rules of `keep` and `store`: which value of the script before goes to which name of this one,
-- which waits for its name, and which is dropped. See keep_records.lua too.

---@class OldKeep: Keep One of the script before, or from a file.
---@field saved table its values, as they came
---@field receivers table<any, table|false> the table that took each declared name; false: none may
---@field successors Keep[] those that took the keys which were added later
---@field claimed? boolean a call of this script is the same one
---@field rest? Keep what still waits

---@type table, string
local records, main_path = ...
local vm, has_names = _ENV.vm, records.has_names

local MOST_IN_A_FILE = 1000

---@type Keep[], OldKeep[]
local keeps, olds = {}, {}
---@type table<string, integer>
local count_by_group = {}
---@type table<string, OldKeep[]>
local old_by_group = {}
---@type table<table, OldKeep>
local old_by_values = {}
---@type table<OldKeep, table<any, true>|true> the names that were turned down, or all of it
local dropped = {}
local rests_are_stale = false

--- The same however the scene was named on the command line.
---@param path string
local function file_in_scene(path)
  if path == main_path then return "" end
  local folder = string.match(main_path, "^.*/") or ""
  return string.sub(path, 1, #folder) == folder and string.sub(path, #folder + 1) or path
end

--- Names belong to their file, and there to either `keep` or `store`.
---@param one { file: string, lasts?: boolean }
local function group_of(one) return (one.lasts and "store " or "keep ") .. one.file end

---@param old OldKeep
---@param name any nil for all of it
local function drop(old, name)
  if name == nil then dropped[old] = true end
  if dropped[old] == true then return end
  dropped[old] = dropped[old] or {}
  dropped[old][name] = true
end

-- Finding the call that a new one goes on from

---@param new Keep
---@return OldKeep[] own those of its group
---@return OldKeep[] others those that an edit from `keep` to `store` may have made into it
local function candidates_for(new)
  local others = new.lasts and not new.restored and old_by_group[group_of { file = new.file }]
  return old_by_group[group_of(new)] or {}, others or {}
end

---@param new Keep
---@param candidates OldKeep[]
---@param waits boolean
---@return OldKeep?
local function find_most_alike(new, candidates, waits)
  local best, most = nil, 0
  for _, old in ipairs(candidates) do
    if not old.claimed and not old.partial and (old.waits or false) == waits then
      local shared = (has_names(new.defaults) or has_names(old.defaults)) and 0 or 1
      for name in next, old.defaults do
        if name ~= "version" and new.defaults[name] then shared = shared + 1 end
      end
      if shared > most then
        best, most = old, shared
      end
    end
  end
  return best
end

--- The one with most names in common. One that gains its first name or loses its last is known
--- only by its place among those of its file.
---@param new Keep
---@param place? integer
---@return OldKeep? old
---@return boolean? is_certain
local function find_previous(new, place)
  local own, others = candidates_for(new)
  local best = find_most_alike(new, own, false)
    or find_most_alike(new, own, true)
    or find_most_alike(new, others, false)
  if best then return best, true end
  local old = own[place]
  if not old or old.claimed or old.partial then return nil end
  if not (has_names(old.defaults) and has_names(new.defaults)) then return old, false end
end

--- Whichever call of the script before declared `name`, since it may have moved between calls.
---@param new Keep
---@param previous OldKeep?
---@param name any
---@return OldKeep?
local function find_declarer(new, previous, name)
  if previous and previous.defaults[name] and previous.receivers[name] ~= false then
    return previous
  end
  if name == "version" then return nil end
  for _, candidates in ipairs { candidates_for(new) } do
    for _, old in ipairs(candidates) do
      if old.defaults[name] and old.receivers[name] == nil then return old end
    end
  end
end

-- Receiving

---@param record Keep
local function adopt(record)
  local old = record --[[@as OldKeep]]
  old.saved, old.receivers, old.successors = {}, {}, {}
  for key, value in next, old.values do
    old.saved[key] = value
  end
  olds[#olds + 1], old_by_values[old.values] = old, old
  local group = group_of(old)
  old_by_group[group] = old_by_group[group] or {}
  table.insert(old_by_group[group], old)
  rests_are_stale = true
end

--- Makes way for what F8 brings back. The program has held the `keep` values that give way.
---@param restored Keep
local function displace(restored)
  local rival = not restored.partial and find_previous(restored) or nil
  if rival then rival.claimed = true end
  if rival and rival.lasts then drop(rival) end
  for name in next, restored.defaults do
    local declarer = find_declarer(restored, rival, name)
    if declarer then declarer.receivers[name] = false end
    if declarer and declarer.lasts then drop(declarer, name) end
  end
end

---@param carried Keep[] from the script before
---@param stored any[] from the store's file
---@param held any[] from F8
local function receive(carried, stored, held)
  for _, old in ipairs(carried) do
    adopt(old)
  end
  for _, old in ipairs(records.import(stored)) do
    old.lasts, old.waits = true, true
    adopt(old)
  end
  local restored = records.import(held)
  for _, old in ipairs(restored) do
    old.restored = true
    displace(old)
  end
  for _, old in ipairs(restored) do
    adopt(old)
  end
end

--- Does to this script's tables what the script before did to one of its own, during the load.
---@param target table
---@param key any
---@param value any
local function apply_change(target, key, value)
  local old = old_by_values[target]
  if not old then return rawset(target, key, value) end
  if old.waits then return end
  old.saved[key], rests_are_stale = value, true
  if old.defaults[key] then
    if old.receivers[key] then rawset(old.receivers[key], key, value) end
    return
  end
  for _, successor in ipairs(old.successors) do
    if not successor.defaults[key] then rawset(successor.values, key, value) end
  end
end

--- Lets the calls wait that the script before made during the load.
---@param carried Keep[]
local function receive_late(carried)
  for _, old in ipairs(carried) do
    if not old.waits and not old_by_values[old.values] then adopt(old) end
  end
end

-- The calls

---@param new Keep
---@param old OldKeep
---@param is_certain boolean?
local function continue_from(new, old, is_certain)
  if is_certain then -- the very table, so that whatever pointed at it still does
    new.values = old.values
    for key in next, old.values do
      rawset(old.values, key, nil)
    end
  end
  table.insert(old.successors, new)
  for key, value in next, old.saved do
    if not old.defaults[key] then
      rawset(new.values, key, value)
      if new.defaults[key] then drop(old, key) end
    end
  end
end

---@param new Keep
---@param old OldKeep
local function has_new_version(new, old)
  return new.defaults.version and new.defaults.version ~= old.defaults.version and not old.restored
end

---@param new Keep
---@param declarer OldKeep
---@param name any
---@param resets any
local function carries(new, declarer, name, resets)
  if declarer.lost[name] or resets and not declarer.restored then return false end
  if declarer.waits and has_new_version(new, declarer) then return false end
  local default = declarer.defaults[name]
  if default == new.defaults[name] then return true end
  local outlasts_edits = name ~= "version" and (new.lasts or declarer.restored)
  return outlasts_edits and records.is_changed(name, declarer.saved[name], default)
end

---@param call "keep"|"store"
---@param defaults table
---@param surplus any
---@return table
local function declare(call, defaults, surplus)
  if type(defaults) ~= "table" then
    local wanted = " takes a table of defaults, as in " .. call .. " { score = 0 }, not "
    error(call .. wanted .. type(defaults))
  end
  if surplus ~= nil then error(call .. "(defaults) takes 1 argument, and no more") end
  ---@type Keep
  local new = { file = file_in_scene(vm.file()), defaults = {}, values = {}, lost = {}, source = 0 }
  new.source, new.lasts, new.version = vm.source(), call == "store", rawget(defaults, "version")
  local place = (count_by_group[group_of(new)] or 0) + 1
  if place > MOST_IN_A_FILE then
    error(call .. " was called over " .. MOST_IN_A_FILE .. " times; call it once, at the top level")
  end
  if getmetatable(defaults) ~= nil then error(records.describe_fault(defaults, call)) end
  for name, default in next, defaults do
    new.defaults[name] = records.fingerprint(name, default)
      or error(records.describe_fault(defaults, call))
  end

  local old, is_certain = find_previous(new, place)
  local resets = old and has_new_version(new, old)
  if old and is_certain then old.claimed = true end
  if resets and is_certain then drop(old) end
  if old and not resets then continue_from(new, old, is_certain) end
  for name, default in next, defaults do
    local declarer = find_declarer(new, old, name)
    rawset(new.values, name, default)
    if declarer and carries(new, declarer, name, resets) then
      rawset(new.values, name, declarer.saved[name])
      declarer.receivers[name] = new.values
    elseif declarer then
      declarer.receivers[name] = false
      if name ~= "version" then drop(declarer, name) end
    end
  end

  keeps[#keeps + 1], count_by_group[group_of(new)], rests_are_stale = new, place, true
  return new.values
end

-- Saving

local gathered = {}

--- What goes into a snapshot. It has the same tables each time, so no change gives equal bytes.
---@param lasts? boolean only the stores, or only the others
---@return Keep[]
local function gather(lasts)
  for i = #gathered, 1, -1 do
    gathered[i] = nil
  end
  local function add(one)
    if lasts == nil or lasts == (one.lasts or false) then gathered[#gathered + 1] = one end
  end
  for _, one in ipairs(keeps) do
    for name in next, one.defaults do
      local value = rawget(one.values, name)
      one.lost[name] = value ~= nil and not records.accepts(value) or nil
    end
    add(one)
  end
  for _, old in ipairs(olds) do
    if rests_are_stale then old.rest = records.rest_of(old) end
    if old.rest then add(old.rest) end
  end
  rests_are_stale = false
  return gathered
end

local function export_dropped()
  local parts = {}
  for _, old in ipairs(olds) do
    local names = dropped[old]
    if names == true then
      parts[#parts + 1] = records.part_of(old, {}, function() return true end)
    elseif names then
      local part = records.part_of(old, {}, function(key) return names[key] end)
      for name in next, names do
        local is_later_key = not old.defaults[name]
        if is_later_key then part.defaults[name] = records.fingerprint(name, nil) end
      end
      parts[#parts + 1], part.partial = part, true
    end
  end
  return records.export(parts)
end

--- Quickly, all the values that export_dropped might give.
local function gather_dropped()
  local list = {}
  for old in next, dropped do
    list[#list + 1] = old.saved
  end
  return list
end

---@param only_stores boolean
local function find_fault(only_stores)
  for _, one in ipairs(gather(only_stores or nil)) do
    local call = one.lasts and "store" or "keep"
    local message = records.describe_fault(one.values, call)
      or records.describe_fault(one.defaults, call)
      or records.describe_fault({ version = one.version }, call)
    if message then return message, one.source end
  end
end

return {
  keep = vm.expose(function(...) return declare("keep", ...) end),
  store = vm.expose(function(...) return declare("store", ...) end),
  receive = receive,
  apply_change = apply_change,
  receive_late = receive_late,
  gather = gather,
  gather_stores = function() return gather(true) end,
  gather_dropped = gather_dropped,
  export_held = function() return records.export(gather(false)) end,
  export_stored = function() return records.export(gather(true)) end,
  export_both = function() return records.export(gather()) end,
  export_dropped = export_dropped,
  has_dropped = function() return next(dropped) ~= nil end,
  forget_dropped = function() dropped = {} end,
  find_fault = find_fault,
}
