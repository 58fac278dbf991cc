-- Which sound a snapshot deserves.

---@class coffer.Cues
local cues = {}

---@alias coffer.Cue "equip"|"pickup"

---Until the game has run this many frames, it is taken to be loading.
cues.QUIET_FRAMES = 30

---@param inventory coffer.Inventory
---@return table<string, coffer.Item> worn by a slot's lasting name
local function outfit(inventory)
  local worn = {} ---@type table<string, coffer.Item>
  inventory:find(function(stack, container)
    if not container.is_equipment or stack.index > container.capacity then return end
    local slot = container.names and container.names[stack.index] or stack.index
    worn[container.key .. ":" .. slot] = stack.item
  end)
  return worn
end

---@param item coffer.Item
---@param key string
---@return boolean
local function has_or_had(item, key)
  for _, former in ipairs(item.was) do
    if former == key then return true end
  end
  return item.key == key
end

---A reload may rename an item, or go back to the catalog from before that. Neither equips anything.
---@param part table<string, coffer.Item>
---@param whole table<string, coffer.Item>
---@return boolean
local function is_within(part, whole)
  for slot, item in pairs(part) do
    local other = whole[slot]
    if not other then return false end
    if not has_or_had(item, other.key) and not has_or_had(other, item.key) then return false end
  end
  return true
end

---@param before coffer.Inventory
---@param after coffer.Inventory
---@return coffer.Cue?
function cues.between(before, after)
  local was, is = outfit(before), outfit(after)
  if not is_within(was, is) or not is_within(is, was) then return "equip" end
  return after:count() > before:count() and "pickup" or nil
end

return cues
