-- One container of an inventory, as a screen walks it.

---What a request needs to name a slot.
---@class coffer.Place
---@field index integer from 1
---@field container? string by default `main`, or else the first
---@field handle? integer a chest's; by default one's own inventory

---@class coffer.Slot: coffer.Place
---@field stack? coffer.Stack
---@field name? string of an equipment slot
---@field column? integer in a grid, from 1
---@field row? integer
---@field is_overflow boolean it lies past the capacity, and can only drain

---@class coffer.Container
---@field key string
---@field handle integer its inventory's
---@field shape "numbered"|"named"|"grid"|"list"
---@field capacity integer
---@field size integer the slots to draw: with any overflow, and of a list those in use and one more
---@field names? string[]
---@field columns? integer
---@field rows? integer
---@field rules coffer.ContainerRules
---@field is_equipment boolean
---@field is_bank boolean
---@field locked boolean
---@field bag? coffer.Stack the open bag whose inside this is
---@field stacks coffer.Stack[]
---@field private by_index table<integer, coffer.Stack>
local Container = {}
Container.__index = Container

---@param rules? coffer.ContainerRules
---@return "numbered"|"named"|"grid"|"list"
local function shape_of(rules)
  if not rules or type(rules.slots) == "number" then return "numbered" end
  return rules.grid and "grid" or rules.slots and "named" or "list"
end

---@param handle integer
---@param sent { key: string, capacity: integer, locked?: boolean }
---@param stacks coffer.Stack[]
---@param rules? coffer.ContainerRules none for a container that no layout describes
---@return coffer.Container
function Container.new(handle, sent, stacks, rules)
  local self = setmetatable({ handle = handle, stacks = stacks, by_index = {} }, Container)
  self.key, self.capacity, self.locked = sent.key, sent.capacity, sent.locked == true
  self.shape, self.rules = shape_of(rules), rules or {}
  if self.shape == "named" then self.names = self.rules.slots --[[@as string[] ]] end
  if self.shape == "grid" then self.columns, self.rows = unpack(self.rules.grid) end
  self.is_equipment = self.shape == "named" or self.rules.holds_bags == true
  self.is_bank = self.rules.bank == true
  local last = 0
  for _, stack in ipairs(stacks) do
    self.by_index[stack.index], last = stack, math.max(last, stack.index)
  end
  local usable = self.shape == "list" and math.min(last + 1, self.capacity) or self.capacity
  self.size = math.max(last, usable)
  return self
end

---@param which integer|string an index from 1, or an equipment slot's name
---@return coffer.Slot
function Container:slot(which)
  local index = which
  for position, name in ipairs(self.names or {}) do
    if name == which then index = position end
  end
  if type(index) ~= "number" then
    error(("coffer: %s has no slot %s"):format(self.key, tostring(which)), 2)
  end
  return {
    handle = self.handle,
    container = self.key,
    index = index,
    stack = self.by_index[index],
    name = self.names and self.names[index],
    column = self.columns and (index - 1) % self.columns + 1,
    row = self.columns and math.floor((index - 1) / self.columns) + 1,
    is_overflow = index > self.capacity,
  }
end

---`for slot in container:slots() do`
---@return fun(): coffer.Slot?
function Container:slots()
  local index = 0
  return function()
    index = index + 1
    return index <= self.size and self:slot(index) or nil
  end
end

---@param index integer
---@return coffer.Stack? stack the one that lies in that slot or, in a grid, covers it
function Container:covering(index)
  if self.by_index[index] or not self.columns then return self.by_index[index] end
  local cell = self:slot(index)
  for _, stack in ipairs(self.stacks) do
    local corner = self:slot(stack.index)
    local across, down = cell.column - corner.column, cell.row - corner.row
    if across >= 0 and across < stack.width and down >= 0 and down < stack.height then
      return stack
    end
  end
  return nil
end

return Container
