-- All that the string functions make of a pattern, a text and a replacement, given one a line.
local MOST_REPEATS = 4 -- each multiplies the time by the length of the text

local function outcome(done, ...)
  if not done then return "error" end
  local values = table.pack(...)
  for i = 1, values.n do
    values[i] = type(values[i]) .. ":" .. tostring(values[i])
  end
  return table.concat(values, " ")
end

local function all_matches(text, pattern)
  local found = {}
  for first, second in string.gmatch(text, pattern) do
    found[#found + 1] = outcome(true, first, second)
  end
  return table.concat(found, ",")
end

function _G.describe(input)
  local pattern, text, replacement = input:match("^([^\n]*)\n?([^\n]*)\n?(.*)$")
  if select(2, pattern:gsub("[*+?-]", "")) > MOST_REPEATS then return "too slow" end
  text = text:sub(1, 24)
  return table.concat({
    outcome(pcall(string.find, text, pattern)),
    outcome(pcall(string.find, text, pattern, #replacement - 4, true)),
    outcome(pcall(string.match, text, pattern, #replacement - 4)),
    outcome(pcall(string.gsub, text, pattern, replacement)),
    outcome(pcall(string.gsub, text, pattern, { a = "b", [1] = false }, 3)),
    outcome(pcall(all_matches, text, pattern)),
  }, "\n")
end
