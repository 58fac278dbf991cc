-- How long a link may take to bring the message that is awaited. ENet's own timeout does not tell:
-- its pings pass on a path that drops all large datagrams.

---@class coffer.Deadline
---@field private link coffer.Link
---@field private seconds number
---@field private ends_at number
---@field private bytes integer what the link had brought when the time began
local Deadline = {}
Deadline.__index = Deadline

-- A message of megabytes may take minutes on a slow line, so the time begins anew with each
-- arrival of this much. Pings bring less than 100 bytes a second.
local PROGRESS_PER_SECOND = 1024

---@param link coffer.Link
---@param seconds number
---@return coffer.Deadline
function Deadline.new(link, seconds)
  local self = setmetatable({ link = link, seconds = seconds }, Deadline)
  self:begin()
  return self
end

---@package
function Deadline:begin()
  self.ends_at, self.bytes = love.timer.getTime() + self.seconds, self.link:bytes_received()
end

---Ask only once the link has been read empty, since the game may not have polled for a while.
---@return boolean
function Deadline:has_passed()
  -- ENet's count wraps.
  local arrived = (self.link:bytes_received() - self.bytes) % 2 ^ 32
  if arrived >= PROGRESS_PER_SECOND * self.seconds then self:begin() end
  return love.timer.getTime() > self.ends_at
end

return Deadline
