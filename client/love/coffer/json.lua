-- A strict reader of JSON (RFC 8259).
local utf8 = require("utf8") ---@type { char: (fun(code: integer): string), len: function }

---@class coffer.Json
local json = {}

---Stands for `null`, which as nil would leave holes in arrays.
json.null = setmetatable({}, { __tostring = function() return "null" end })

local MAX_DEPTH = 128
-- `tonumber` refuses a far larger exponent. This one already gives infinity or zero.
local MAX_EXPONENT = 99999

---@type table<string, string>
local ESCAPES = {
  ['"'] = '"', ["\\"] = "\\", ["/"] = "/", b = "\b", f = "\f", n = "\n", r = "\r", t = "\t",
}

---@type table<string, any>
local LITERALS = { ["true"] = true, ["false"] = false, null = json.null }

---@param at integer
---@param fault string
local function fail(at, fault)
  error(("JSON, byte %d: %s"):format(at, fault), 0)
end

---@param text string
---@param at integer
---@return string char the next that is no white space, or "" at the end
---@return integer at where it is
local function peek(text, at)
  at = text:find("[^ \t\r\n]", at) or #text + 1
  return text:sub(at, at), at
end

---@param text string
---@param at integer
---@return integer? unit of the \uXXXX there
local function code_unit(text, at)
  local digits = text:match("^\\u(%x%x%x%x)", at)
  return digits and tonumber(digits, 16)
end

---@param text string
---@param at integer of the backslash
---@return string
---@return integer after
local function read_escape(text, at)
  local simple = ESCAPES[text:sub(at + 1, at + 1)]
  if simple then return simple, at + 2 end
  local high = code_unit(text, at) or fail(at, "a bad escape") --[[@as integer]]
  if high < 0xD800 or high > 0xDFFF then return utf8.char(high), at + 6 end
  local low = code_unit(text, at + 6) or 0
  if high > 0xDBFF or low < 0xDC00 or low > 0xDFFF then fail(at, "half a surrogate pair") end
  return utf8.char(0x10000 + (high - 0xD800) * 0x400 + (low - 0xDC00)), at + 12
end

---@param text string
---@param at integer of the opening quote
---@return string
---@return integer after
local function read_string(text, at)
  local plain, after = text:match('^"([^%z\1-\31"\\]*)"()', at) ---@type string?, integer
  if plain then return plain, after end
  local parts = {} ---@type string[]
  at = at + 1
  while true do
    local stop = text:find('[%z\1-\31"\\]', at) or #text + 1
    local char = text:sub(stop, stop)
    parts[#parts + 1] = text:sub(at, stop - 1)
    if char == '"' then return table.concat(parts), stop + 1 end
    if char ~= "\\" then fail(stop, "a string is not closed, or holds a control character") end
    parts[#parts + 1], at = read_escape(text, stop)
  end
end

---@param text string
---@param at integer
---@return number? nearest double, which may be infinite
---@return integer after
local function read_number(text, at)
  local after = text:match("^-?0()", at) or text:match("^-?[1-9]%d*()", at) ---@type integer
  if not after then fail(at, "expected a value") end
  after = text:match("^%.%d+()", after) or after
  local mantissa = text:sub(at, after - 1)
  local sign, digits, after_exponent = text:match("^[eE]([+-]?)(%d+)()", after)
  if not digits then return tonumber(mantissa), after end
  local exponent = math.min(tonumber(digits) or MAX_EXPONENT, MAX_EXPONENT)
  return tonumber(("%se%s%d"):format(mantissa, sign, exponent)), after_exponent
end

local read_value ---@type fun(text: string, at: integer, depth: integer, step?: fun()): any, integer

---@param text string
---@param at integer
---@param depth integer
---@param step? fun()
---@param array any[]
---@return integer after
local function read_element(text, at, depth, step, array)
  array[#array + 1], at = read_value(text, at, depth, step)
  return at
end

---@param text string
---@param at integer
---@param depth integer
---@param step? fun()
---@param object table<string, any>
---@return integer after
local function read_member(text, at, depth, step, object)
  local quote, start = peek(text, at)
  if quote ~= '"' then fail(start, "expected a member's name") end
  local name, after = read_string(text, start)
  if object[name] ~= nil then fail(start, "a member is given twice") end
  local colon, middle = peek(text, after)
  if colon ~= ":" then fail(middle, "expected a colon") end
  object[name], at = read_value(text, middle + 1, depth, step)
  return at
end

---@param text string
---@param at integer of the opening bracket
---@param depth integer
---@param step? fun()
---@param closer string
---@param read_entry function `read_element` or `read_member`
---@return table
---@return integer after
local function read_entries(text, at, depth, step, closer, read_entry)
  if depth > MAX_DEPTH then fail(at, "nested too deep") end
  local entries = {}
  local char, first = peek(text, at + 1)
  if char == closer then return entries, first + 1 end
  repeat
    char, at = peek(text, read_entry(text, at + 1, depth, step, entries))
  until char ~= ","
  if char ~= closer then fail(at, "expected a comma or " .. closer) end
  return entries, at + 1
end

function read_value(text, from, depth, step)
  if step then step() end
  local char, at = peek(text, from)
  if char == "{" then return read_entries(text, at, depth + 1, step, "}", read_member) end
  if char == "[" then return read_entries(text, at, depth + 1, step, "]", read_element) end
  if char == '"' then return read_string(text, at) end
  local word = text:match("^%l+", at)
  if LITERALS[word] ~= nil then return LITERALS[word], at + #word end
  return read_number(text, at)
end

---Raises, naming the byte, unless the whole text is one value.
---@param text string
---@param step? fun() is called for each value, and may yield
---@return any
function json.decode(text, step)
  local length, bad_byte = utf8.len(text) ---@type integer?, integer
  if not length then fail(bad_byte, "not UTF-8") end
  local value, after = read_value(text, 1, 0, step)
  local char, at = peek(text, after)
  if char ~= "" then fail(at, "text after the value") end
  return value
end

return json
