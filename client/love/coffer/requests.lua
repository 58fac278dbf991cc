-- The requests that have no answer yet, in the order made.
local here = (...):match("^(.*%.)")
local codec = require(here .. "codec") ---@type coffer.Codec

---@class coffer.Request
---@field operation string
---@field body string its options and operation, encoded once so that a resend is the same
---@field catalog? string the hash that was held when it was made, or else when first sent
---@field callback? coffer.Callback
---@field may_have_run? boolean

---@class coffer.Requests
---@field refreshes integer how many of them are a `refresh`
---@field private by_sequence table<integer, coffer.Request>
---@field private floor integer all up to this are answered
---@field private last_sent integer on this link
---@field private last_made integer
local Requests = {}
Requests.__index = Requests

local WINDOW = 256
local MAX_WAITING = 65536
local MAX_SECTIONS = 16 * 1024 - 16
local HEADER_SIZE = 30

---@return coffer.Requests
function Requests.new()
  local empty = { by_sequence = {}, floor = 0, last_sent = 0, last_made = 0, refreshes = 0 }
  return setmetatable(empty, Requests)
end

---@return integer
function Requests:count()
  return self.last_made - self.floor
end

---@param request coffer.Request
---@return boolean added false if it is too long for a message, or too many wait
function Requests:add(request)
  if self:count() >= MAX_WAITING or HEADER_SIZE + #request.body > MAX_SECTIONS then return false end
  self.last_made = self.last_made + 1
  self.by_sequence[self.last_made] = request
  if request.operation == "refresh" then self.refreshes = self.refreshes + 1 end
  return true
end

---Takes as many unsent requests as the window and one message allow.
---@param catalog string the hash that is held now
---@return string? sections
function Requests:next_message(catalog)
  local parts, size = {}, 0 ---@type string[], integer
  for sequence = self.last_sent + 1, math.min(self.last_made, self.floor + WINDOW) do
    local request = self.by_sequence[sequence]
    size = size + HEADER_SIZE + #request.body
    if size > MAX_SECTIONS then break end
    request.catalog, request.may_have_run = request.catalog or catalog, true
    local header = { sequence = sequence, floor = self.floor, catalog = request.catalog }
    parts[#parts + 1] = codec.encode("request", header) .. request.body
    self.last_sent = sequence
  end
  return parts[1] and table.concat(parts)
end

---Raises unless it is the oldest that was sent, since the server answers in order.
---@param sequence integer
---@return coffer.Request
function Requests:take_answered(sequence)
  assert(sequence == self.floor + 1 and sequence <= self.last_sent, "an answer is out of order")
  local request = self.by_sequence[sequence]
  self.by_sequence[sequence], self.floor = nil, sequence
  if request.operation == "refresh" then self.refreshes = self.refreshes - 1 end
  return request
end

---After a lost link, all are to be sent again.
function Requests:rewind()
  self.last_sent = self.floor
end

---@return coffer.Request[] abandoned all that waited
function Requests:abandon()
  local abandoned = {} ---@type coffer.Request[]
  for sequence = self.floor + 1, self.last_made do
    abandoned[#abandoned + 1] = self.by_sequence[sequence]
  end
  self.by_sequence, self.floor, self.last_sent, self.last_made = {}, 0, 0, 0
  self.refreshes = 0
  return abandoned
end

return Requests
