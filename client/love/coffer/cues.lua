-- Which sound a snapshot deserves.

---@class coffer.Cues
local cues = {}

---@alias coffer.Cue "equip"|"pickup"

---Until the game has run this many frames, it is taken to be loading.
cues.QUIET_FRAMES = 30

---@param inventory coffer.Inventory
---@return table<string, string> worn item keys, by a slot's lasting name
local function outfit(inventory)
  local worn = {} ---@type table<string, string>
  inventory:find(function(stack, container)
    if not container.is_equipment or stack.index > container.capacity then return end
    local slot = container.names and container.names[stack.index] or stack.index
    worn[container.key .. ":" .. slot] = stack.item.key
  end)
  return worn
end

---@param part table<string, string>
---@param whole table<string, string>
---@return boolean
local function is_within(part, whole)
  for slot, key in pairs(part) do
    if whole[slot] ~= key then return false end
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
