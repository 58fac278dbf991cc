-- Turns the arguments of a call into the fields of its request.

---@class coffer.Arguments
local arguments = {
  AS_MANY_AS_POSSIBLE = 2 ^ 31 - 1,
  -- No chest or trade has it, so the server refuses with `not_open`, in the request's turn.
  NO_SUCH_HANDLE = 2 ^ 53 - 1,
}

---Raises at the caller of the call, if it is no slot.
---@param slot coffer.Place
---@return table
function arguments.place(slot)
  if type(slot) ~= "table" or not slot.index then error("coffer: expected a slot", 3) end
  return { inventory = slot.handle or 0, container = slot.container or "", slot = slot.index - 1 }
end

---@param count? integer none for the whole stack
---@return integer count
---@return boolean up_to
function arguments.count_or_all(count)
  return count or arguments.AS_MANY_AS_POSSIBLE, count == nil
end

---@param open table<string, coffer.Inventory> the open chests, by name
---@param chest? coffer.Chest
---@return integer handle 0 for none
function arguments.handle(open, chest)
  if type(chest) ~= "string" then return chest and chest.handle or 0 end
  return open[chest] and open[chest].handle or arguments.NO_SUCH_HANDLE
end

return arguments
