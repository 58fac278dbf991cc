-- The game's callbacks that are due. They wait here until a whole message is applied.

---@class coffer.Queue
---@field private calls table<integer, function?>
---@field private first integer
---@field private last integer
local Queue = {}
Queue.__index = Queue

---@return coffer.Queue
function Queue.new()
  return setmetatable({ calls = {}, first = 1, last = 0 }, Queue)
end

---@param call function
function Queue:add(call)
  self.last = self.last + 1
  self.calls[self.last] = call
end

---Each call leaves the queue before it runs, so one that raises costs no other its turn. What the
---calls add waits for the next round, or a callback that retries a refusal would never end.
function Queue:run()
  local last = self.last
  while self.first <= last do
    local call = self.calls[self.first] --[[@as function]]
    self.calls[self.first], self.first = nil, self.first + 1
    call()
  end
end

return Queue
