-- Reads CSV as spreadsheets write it: a BOM, any line ends, quotes, and commas, semicolons or tabs.
local csv = {}

--- The field that starts at `from`, and the place after it.
---@param text string
---@param from integer
---@param separator string
---@return string field, integer after
local function read_field(text, from, separator)
  -- A quote within quotes is written twice, so such a field is a run of quoted pieces.
  local pieces = {}
  while text:find('^"[^"]*"', from) do
    pieces[#pieces + 1], from = text:match('^"([^"]*)"()', from)
  end
  local rest, after = text:match("^([^\n" .. separator .. "]*)()", from)
  return table.concat(pieces, '"') .. rest, after
end

---@param text string
---@return string[][] rows without the blank ones
---@return string separator
function csv.parse(text)
  if not utf8.len(text) then -- an older export, in Latin-1
    text = text:gsub("[\128-\255]", function(byte) return utf8.char(byte:byte()) end)
  end
  text = text:gsub("^\u{FEFF}", ""):gsub("\r\n?", "\n") .. "\n"
  local separator = text:gsub('"[^"]*"', ""):match("[,;\t]") or ","
  local rows, row, at = {}, {}, 1
  while at <= #text do
    row[#row + 1], at = read_field(text, at, separator)
    if text:sub(at, at) == "\n" then
      if table.concat(row):find("%S") then table.insert(rows, row) end
      row = {}
    end
    at = at + 1
  end
  return rows, separator
end

--- The number in a field such as "1,234.5", or "1.234,5" in a file that semicolons separate.
---@param field string
---@param separator string
---@return number?
function csv.number(field, separator)
  if separator == ";" and field:find(",") then field = field:gsub("%.", ""):gsub(",", ".") end
  return tonumber((field:gsub(",(%d%d%d)", "%1"):gsub("[%s%%$]", "")))
end

return csv
