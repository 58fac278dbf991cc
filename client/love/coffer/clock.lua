-- The world clock, in seconds. It counts on from what the server last said.

---@class coffer.Clock
---@field private told number
---@field private heard_at? number none while it stands
local Clock = {}
Clock.__index = Clock

---@return coffer.Clock clock that stands at 0
function Clock.new()
  return setmetatable({ told = 0 }, Clock)
end

---@param section coffer.Section a `clock` section
function Clock:set(section)
  self.told = section.now_ms / 1000
  self.heard_at = not section.paused and love.timer.getTime() or nil
end

---@return number seconds
function Clock:now()
  return self.told + (self.heard_at and love.timer.getTime() - self.heard_at or 0)
end

return Clock
