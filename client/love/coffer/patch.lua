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
---@return coffer.Stack[] after by rising slot
function Patch:apply(before)
  local by_index, after = {}, {} ---@type table<integer, coffer.Stack>, coffer.Stack[]
  for _, stack in ipairs(before) do by_index[stack.index] = stack end
  for _, slot in ipairs(self.emptied) do by_index[slot + 1] = nil end
  for _, stack in ipairs(self.filled) do by_index[stack.index] = stack end
  for _, stack in pairs(by_index) do after[#after + 1] = stack end
  table.sort(after, function(a, b) return a.index < b.index end)
  return after
end

---The inventory that is held stays as it is, and shares its unchanged stacks with the next. Changes
---that do not fit are applied as far as they can be, which is the best to show until a refresh.
---@param held? coffer.Inventory
---@param changes coffer.Section a `changes` section
---@param patches coffer.Patch[]
---@return coffer.Inventory? next none if none is held
---@return boolean fits
function Patch.apply_all(held, changes, patches)
  if not held then return nil, false end
  local fits, contents = held.revision == changes.base, {} ---@type boolean, table<string, table>
  for _, container in ipairs(held.sent) do contents[container.key] = container.stacks end
  for _, patch in ipairs(patches) do
    local after = contents[patch.key] and patch:apply(contents[patch.key])
    fits = fits and after ~= nil and checksum_of(after) == patch.checksum
    contents[patch.key] = after
  end
  local inventory = held:successor(changes)
  for _, container in ipairs(held.sent) do
    inventory:add_container(container, contents[container.key])
  end
  return inventory, fits
end

return Patch
