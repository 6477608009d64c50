-- Tables of all that `keep` carries, shared and cyclic too, built from any bytes.

function _G.build(input)
  local tables, at = { {} }, 1
  local padded = input .. ("\0"):rep(600)
  local function take(format)
    local value
    value, at = string.unpack(format, padded, at)
    return value
  end
  local function some_table() return tables[take("B") % #tables + 1] end
  local makers = {
    function() return take("B") end,
    function() return take("j") end,
    function() return take("s1") end,
    function() return take("B") > 127 end,
    function() return take("d") end,
    function() return vec3(take("b"), take("b") / 3, 0) end,
    function() return mat4.translate { take("b"), 0, 1 } end,
    some_table,
    function()
      tables[#tables + 1] = {}
      return tables[#tables]
    end,
  }
  local KINDS_OF_KEY = 4
  while at <= #input do
    local owner, key = some_table(), makers[take("B") % KINDS_OF_KEY + 1]()
    owner[key] = makers[take("B") % #makers + 1]()
  end
  return tables[1]
end

local function compare(original, copy, copies)
  assert(type(original) == type(copy))
  if type(original) == "number" then
    assert(tostring(original) == tostring(copy) and (original == copy or original ~= original))
  elseif type(original) ~= "table" then
    assert(original == copy)
  elseif copies[original] then
    assert(copies[original] == copy)
  else
    copies[original] = copy
    for key, value in pairs(original) do
      compare(value, copy[key], copies)
    end
    for key in pairs(copy) do
      assert(original[key] ~= nil)
    end
  end
end

function _G.compare(original, copy) compare(original, copy, {}) end
