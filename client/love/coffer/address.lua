-- Where the server is. A name is looked up anew for each dial, so that a server that has moved is
-- followed. While the resolver fails, the last address that it gave is dialled.
local here = (...):match("^(.*%.)")
local Lookup = require(here .. "lookup") ---@type coffer.Lookup

---@class coffer.Address
---@field private name? string none if the host was given as numbers
---@field private host? string as numbers: the last that was found
---@field private port integer
---@field private lookup? coffer.Lookup whose outcome has not been taken
---@field private wait_until? number while a dial waits for that
local Address = {}
Address.__index = Address

local LONGEST_NAME = 254 -- with a final dot
local WAIT_WITH_A_HOST = 1 -- in seconds

---Only the plain spelling counts, since the system may take any other for a name, and block.
---@param host string
---@return boolean
local function is_numeric(host)
  local numbers = { host:match("^(%d+)%.(%d+)%.(%d+)%.(%d+)$") } ---@type string[]
  for _, digits in ipairs(numbers) do
    if tonumber(digits) > 255 or digits:find("^0.") then return false end
  end
  return #numbers == 4
end

---@param text string HOST:PORT
---@return coffer.Address? address nil if the text is not shaped like one
function Address.parse(text)
  local host, digits = text:match("^([%w._-]+):(%d+)$")
  local port = tonumber(digits)
  if not port or port < 1 or port > 65535 or #host > LONGEST_NAME then return nil end
  return setmetatable({ [is_numeric(host) and "host" or "name"] = host, port = port }, Address)
end

---@private
---@return coffer.LookupOutcome?
function Address:take_outcome()
  local outcome = self.lookup and self.lookup:outcome()
  if outcome then self.host, self.lookup = outcome.host or self.host, nil end
  return outcome
end

---@private
---@param timeout number
---@return coffer.LookupOutcome? outcome none while the dial has to wait
function Address:look_up(timeout)
  local now = love.timer.getTime()
  if not self.wait_until then
    self:take_outcome() -- of one that was too late for an earlier dial
    self.lookup = Lookup.start(self.name)
    if not self.lookup then return { fault = "no thread is free" } end
    self.wait_until = now + (self.host and math.min(timeout, WAIT_WITH_A_HOST) or timeout)
  end
  local outcome = self:take_outcome()
  if not outcome and now < self.wait_until then return nil end
  self.wait_until = nil
  return outcome or { fault = "the resolver has not answered" }
end

---Never blocks. For each dial, call it until it returns one of the two.
---@param timeout number the longest wait for the resolver, in seconds
---@return string? numeric HOST:PORT
---@return string? fault
function Address:locate(timeout)
  if self.name then
    local outcome = self:look_up(timeout)
    if not outcome then return nil end
    if not self.host then return nil, ("cannot look up %s: %s"):format(self.name, outcome.fault) end
  end
  return ("%s:%d"):format(self.host, self.port)
end

return Address
