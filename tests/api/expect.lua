-- Checks for the API tests. Each raises an error at the line of the test that called it.
local expect = {}

local current = ""

local function is_list(value)
  local kind = type(value)
  return kind == "table" or kind == "userdata" and pcall(function() return #value end)
end

local function show(value)
  if type(value) == "string" then return ("%q"):format(value) end
  if type(value) ~= "table" then return tostring(value) end
  local parts = {}
  for key, part in pairs(value) do
    parts[#parts + 1] = (math.type(key) and "" or tostring(key) .. " = ") .. show(part)
  end
  return "{" .. table.concat(parts, ", ") .. "}"
end

local function report(format, ...) error(current .. format:format(...), 3) end

local function same(got, want)
  if type(got) ~= "table" or type(want) ~= "table" then return got == want end
  for key, part in pairs(want) do
    if not same(got[key], part) then return false end
  end
  for key in pairs(got) do
    if want[key] == nil then return false end
  end
  return true
end

local function close(got, want, within)
  if type(want) == "number" then return type(got) == "number" and math.abs(got - want) <= within end
  if not is_list(got) or #got ~= #want then return false end
  for i = 1, #want do
    if not close(got[i], want[i], within) then return false end
  end
  return true
end

-- Runs `body` now. Its failed checks start with `name`.
function expect.case(name, body)
  current = name .. ": "
  body()
  current = ""
end

-- Plain tables are compared by content.
function expect.equal(got, want)
  if not same(got, want) then report("got %s, wanted %s", show(got), show(want)) end
end

-- For numbers, and for lists, vectors and colours of them.
function expect.near(got, want, within)
  if not close(got, want, within or 1e-5) then
    report("got %s, wanted about %s", show(got), show(want))
  end
end

-- Nil if the call failed as wanted.
local function complaint(pattern, ok, problem)
  if ok then return ("no error, wanted one like %q"):format(pattern) end
  if tostring(problem):find(pattern) then return nil end
  return ("got the error %q, wanted one like %q"):format(tostring(problem), pattern)
end

-- Calls `body` with the other arguments. It must raise an error that matches the Lua pattern.
function expect.fails(pattern, body, ...)
  local wrong = complaint(pattern, pcall(body, ...))
  if wrong then report("%s", wrong) end
end

-- The same for `object[key] = value`.
function expect.refuses(pattern, object, key, value)
  local wrong = complaint(pattern, pcall(function() object[key] = value end))
  if wrong then report("%s", wrong) end
end

return expect
