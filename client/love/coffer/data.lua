-- The data on stacks. A snapshot may bring megabytes of it, nearly all as it was before, so a text
-- is decoded only when the game reads it, and once for as long as any stack has it.
local here = (...):match("^(.*%.)")
local json = require(here .. "json") ---@type coffer.Json

---@class coffer.Data
---@field private text string
---@field private is_decoded boolean
---@field private decoded any
local Data = {}
Data.__index = Data

local by_text = setmetatable({}, { __mode = "v" }) ---@type table<string, coffer.Data>

---@param text string
---@return coffer.Data data the same for all who hold that text
function Data.of(text)
  local data = by_text[text] or setmetatable({ text = text, is_decoded = false }, Data)
  by_text[text] = data
  return data
end

---Never raises, since the game reads it while drawing.
---@return any value nil if the text is no JSON, which takes damage to the server's store
function Data:value()
  if not self.is_decoded then
    local is_json, value = pcall(json.decode, self.text)
    if is_json then self.decoded = value end
    self.is_decoded = true
  end
  return self.decoded
end

return Data
