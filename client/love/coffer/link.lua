-- One ENet connection. Where lua-enet raises an error, this reports a lost link.
local here = (...):match("^(.*%.)")
local enet = require("enet") ---@type { host_create: function }
local reasons = require(here .. "reasons") ---@type coffer.Reasons

---@class coffer.Link
---@field private host table
---@field private peer table
---@field is_connected? boolean
local Link = {}
Link.__index = Link

local CHANNEL, CHANNELS, PEERS = 0, 1, 1
local DEFAULT_RETRY_LIMIT = 0

---Each link has a socket of its own, so that nothing of an earlier one reaches it.
---@param address string HOST:PORT in numbers, since lua-enet would block to look a name up
---@param timeout number seconds of silence that end it
---@return coffer.Link? link none if the system has no socket to give
function Link.open(address, timeout)
  local host = enet.host_create(nil, PEERS, CHANNELS) ---@type table?
  if not host then return nil end
  local peer = host:connect(address, CHANNELS) ---@type table
  local milliseconds = math.ceil(timeout * 1000)
  peer:timeout(DEFAULT_RETRY_LIMIT, milliseconds, milliseconds)
  return setmetatable({ host = host, peer = peer }, Link)
end

---@return string? message
---@return string? reason if the link has ended; from the server it is only a hint
function Link:receive()
  while true do
    local served, event = pcall(self.host.service, self.host, 0)
    if served and not event then return nil end
    if not served or event.type == "disconnect" then
      if served and event.data ~= 0 then return nil, reasons.name(event.data) end
      return nil, self.is_connected and "connection_lost" or "unreachable"
    end
    if event.type == "receive" then return event.data end
    self.is_connected = true
  end
end

---@return integer bytes of all datagrams so far, modulo 2^32
function Link:bytes_received()
  return self.host:total_received_data()
end

---A failure shows in `receive`.
---@param message string
function Link:send(message)
  pcall(self.peer.send, self.peer, message, CHANNEL, "reliable")
end

function Link:flush()
  self.host:flush()
end

function Link:close()
  self.peer:disconnect_now()
  self.host:destroy()
end

return Link
