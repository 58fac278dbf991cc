-- Changes-only updates: makes an inventory's next state from the one that is held.
local here = (...):match("^(.*%.)")
local stacks = require(here .. "stacks") ---@type coffer.Stacks

---What one `patch` section does to its container.
---@class coffer.Patch
---@field private key string
---@field private emptied integer[] slots, from 0
---@field private filled coffer.Stack[]
---@field private checksum integer
local Patch = {}
Patch.__index = Patch

local MODULUS, ITEM_FACTOR = 67108859, 65599

---@param held coffer.Stack[]
---@return integer checksum no step of which comes near 2^53
local function checksum_of(held)
  local sum = 0
  for _, stack in ipairs(held) do
    local term = ((stack.item.id or 0) * ITEM_FACTOR + stack.count) % MODULUS
    sum = (sum + stack.index * term) % MODULUS
  end
  return sum
end

---@param section coffer.Section a `patch` section
---@param item_of coffer.ItemLookup
---@return coffer.Patch
function Patch.new(section, item_of)
  return setmetatable({
    key = section.key,
    emptied = section.emptied,
    filled = stacks.of_container(section, item_of),
    checksum = section.checksum,
  }, Patch)
end

---@package
---@param before coffer.Stack[]
---@return coffer.Stack[]? after by rising slot; none if the checksum differs
function Patch:apply(before)
  local by_index, after = {}, {} ---@type table<integer, coffer.Stack>, coffer.Stack[]
  for _, stack in ipairs(before) do by_index[stack.index] = stack end
  for _, slot in ipairs(self.emptied) do by_index[slot + 1] = nil end
  for _, stack in ipairs(self.filled) do by_index[stack.index] = stack end
  for _, stack in pairs(by_index) do after[#after + 1] = stack end
  table.sort(after, function(a, b) return a.index < b.index end)
  return checksum_of(after) == self.checksum and after or nil
end

---The inventory that is held stays as it is, and shares its unchanged stacks with the next.
---@param held? coffer.Inventory
---@param changes coffer.Section a `changes` section
---@param patches coffer.Patch[]
---@return coffer.Inventory? next none unless they fit what is held
function Patch.apply_all(held, changes, patches)
  if not held or held.revision ~= changes.base then return nil end
  local contents = {} ---@type table<string, coffer.Stack[]?>
  for _, container in ipairs(held.sent) do contents[container.key] = container.stacks end
  for _, patch in ipairs(patches) do
    local before = contents[patch.key]
    contents[patch.key] = before and patch:apply(before)
    if not contents[patch.key] then return nil end
  end
  local inventory = held:successor(changes)
  for _, container in ipairs(held.sent) do
    inventory:add_container(container, contents[container.key] --[[@as coffer.Stack[] ]])
  end
  return inventory
end

return Patch
