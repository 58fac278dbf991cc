-- Why a request was refused or a link ended.
local here = (...):match("^(.*%.)")
local schema = require(here .. "schema") ---@type coffer.Schema

---@class coffer.Reasons
local reasons = {}

local ROWS = schema.reasons

local texts, numbers = {}, {} ---@type table<string, string>, table<string, integer>
for number, row in pairs(ROWS) do
  numbers[row[1]], texts[row[1]] = number, row[2]
end

---@param number integer
---@return string name "unknown" for a reason of a later version
function reasons.name(number)
  return ROWS[number] and ROWS[number][1] or "unknown"
end

---@param name string
---@return integer
function reasons.number(name)
  return numbers[name]
end

---@param name string
---@return string sentence in English, to show a player
function reasons.text(name)
  return texts[name] or "the server gave a reason that this client does not know"
end

return reasons
