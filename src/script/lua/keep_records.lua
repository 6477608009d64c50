-- What can be told of one call of keep{} or store{} alone: its faults, what it has changed, and the
-- form that it takes in a file. Saving has no time limit, so neither this nor keep.lua may run any
-- of the user's code: not even the __tostring of strings, which `tostring` and "%s" would call.

---@class KeepNatives
---@field accepts fun(value: any): boolean
---@field fingerprint fun(data: table): integer?
---@field keys_of fun(data: table): any[]
---@field kind_of fun(value: any): string

---@class Keep One call of keep{} or store{}, or what is left of one.
---@field file string from the scene's folder; "" for the main file
---@field defaults table<any, string> the fingerprint of each name's default
---@field version? any the default of that name
---@field values table what the call returned
---@field lost table<any, true> names whose value could not be saved, which start afresh
---@field source integer
---@field lasts? boolean it is a store
---@field waits? boolean the script has no such call now
---@field restored? boolean F8 brought it back, so that no edit drops it
---@field partial? boolean it has only some names, and stands for no whole call

---@class FileRecord The same in a file. Users keep those, so this never changes.
---@field file string
---@field names table<any, boolean> whether each differs from its default
---@field version? any
---@field values table
---@field lasts? boolean
---@field partial? boolean

---@type KeepNatives
local native = ...

---@param defaults table<any, string>
local function has_names(defaults)
  local first = next(defaults)
  return first ~= nil and (first ~= "version" or next(defaults, first) ~= nil)
end

local records = { accepts = native.accepts, has_names = has_names }

---@class PathStep A table on the way to a value.
---@field table table
---@field from? PathStep
---@field key? any

---@param step PathStep?
---@param key any
local function path_to(step, key)
  local path = ""
  while step do
    if type(key) == "string" and string.find(key, "^[%a_][%w_]*$") then
      path = "." .. key .. path
    elseif type(key) == "string" or type(key) == "number" or type(key) == "boolean" then
      path = string.format(type(key) == "string" and "[%q]" or "[%s]", key) .. path
    else
      path = "[" .. native.kind_of(key) .. "]" .. path
    end
    if #path > 200 then return "..." .. path end
    key = step.key
    step = step.from
  end
  return (string.gsub(path, "^%.", ""))
end

--- Says which value within `root` cannot be carried over, if there is one.
---@param root table
---@param name string "keep" or "store"
---@return string?
function records.describe_fault(root, name)
  local function message_for(path, cause)
    return name .. " cannot carry '" .. path .. "' through a save: " .. cause
  end
  local allowed = "; it carries numbers, strings, booleans, vec3, mat4, colors and tables of those"
  if getmetatable(root) ~= nil then
    return "the table of " .. name .. "{} cannot have a metatable"
  end
  local steps, seen = { { table = root } }, { [root] = true }
  for _, step in ipairs(steps) do
    for _, key in ipairs(native.keys_of(step.table)) do
      for i, value in ipairs { key, rawget(step.table, key) } do
        local subject = i == 1 and "its key" or "it"
        if not native.accepts(value) then
          return message_for(
            path_to(step, key),
            subject .. " is a " .. native.kind_of(value) .. allowed
          )
        elseif type(value) == "table" and not seen[value] then
          if getmetatable(value) ~= nil then
            return message_for(path_to(step, key), subject .. " has a metatable; keep plain data")
          end
          seen[value] = true
          steps[#steps + 1] = { table = value, from = step, key = key }
        end
      end
    end
  end
end

--- Counts the entries at every depth, but stops beyond `most`.
---@param root table
---@param most number
local function count_entries(root, most)
  local count, tables, seen = 0, { root }, {}
  local function visit(value)
    if type(value) ~= "table" or seen[value] then return end
    tables[#tables + 1], seen[value] = value, true
  end
  for _, one in ipairs(tables) do
    for key, value in next, one do
      count = count + 1
      if count > most then return count end
      visit(key)
      visit(value)
    end
  end
  return count
end

--- It starts with the size, which tells most values from their defaults without a look at them all.
---@param name any
---@param value any
---@return string? fingerprint nil if the value cannot be carried over
function records.fingerprint(name, value)
  local pair = { name, value }
  local hash = native.fingerprint(pair)
  return hash and string.pack("jj", count_entries(pair, math.huge), hash)
end

local UNKNOWN_DEFAULT = string.pack("jj", 0, 0)

---@param name any
---@param value any
---@param default string its fingerprint
---@return boolean
function records.is_changed(name, value, default)
  local size = string.unpack("j", default)
  return count_entries({ name, value }, size) ~= size or records.fingerprint(name, value) ~= default
end

--- Some of the names of `old`, and of the keys that were added later, as a record of their own.
---@param old OldKeep
---@param values table to be filled
---@param has fun(key: any): any
---@return Keep
function records.part_of(old, values, has)
  local part = { file = old.file, defaults = {}, values = values, lost = {}, source = 0 }
  part.version, part.lasts = old.version, old.lasts
  part.restored, part.partial = old.restored, old.partial
  for name, default in next, old.defaults do
    if (name == "version" or has(name)) and not old.lost[name] then
      part.defaults[name] = default
    end
  end
  for key, value in next, old.saved do
    if part.defaults[key] or has(key) then rawset(values, key, value) end
  end
  return part
end

--- What no call has taken, and so waits.
---@param old OldKeep
---@return Keep?
function records.rest_of(old)
  local has_later_keys = not old.claimed and (#old.successors == 0 or has_names(old.defaults))
  local values = old.claimed and {} or old.values
  for key in next, values do
    rawset(values, key, nil)
  end
  local rest = records.part_of(old, values, function(key)
    if old.defaults[key] then return old.receivers[key] == nil end
    return has_later_keys
  end)
  rest.waits = true
  if has_names(rest.defaults) or has_names(values) then return rest end
end

--- The list for a file, which is empty unless a value differs from its default.
---@param keeps Keep[]
---@return FileRecord[]
function records.export(keeps)
  local list, matters = {}, false
  for i, one in ipairs(keeps) do
    local names = {}
    for name, default in next, one.defaults do
      if not one.lost[name] then
        names[name] = records.is_changed(name, rawget(one.values, name), default)
        matters = matters or names[name] and name ~= "version"
      end
    end
    for key in next, one.values do
      matters = matters or not one.defaults[key]
      if matters then break end
    end
    list[i] = { file = one.file, names = names, values = one.values }
    list[i].version, list[i].lasts, list[i].partial = one.version, one.lasts or nil, one.partial
  end
  return matters and list or {}
end

---@param record FileRecord
---@return Keep
local function import_one(record)
  local defaults = {}
  for name, is_changed in next, record.names do
    local is_known = not is_changed or name == "version"
    local default = record.values[name]
    if name == "version" then default = record.version end
    defaults[name] = is_known and records.fingerprint(name, default) or UNKNOWN_DEFAULT
  end
  return {
    file = record.file,
    defaults = defaults,
    version = record.version,
    values = record.values,
    lost = {},
    source = 0,
    lasts = record.lasts and true or nil,
    partial = record.partial and true or nil,
  }
end

--- Anyone may have written the file, so what is no record is passed over.
---@param list any[]
---@return Keep[]
function records.import(list)
  local keeps, seen = {}, {}
  for _, record in ipairs(list) do
    local is_record = type(record) == "table"
      and type(record.file) == "string"
      and type(record.names) == "table"
      and type(record.values) == "table"
    if is_record and not seen[record.values] then
      keeps[#keeps + 1], seen[record.values] = import_one(record), true
    end
  end
  return keeps
end

return records
