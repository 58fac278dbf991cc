-- What the server has confirmed.
local here = (...):match("^(.*%.)")
local codec = require(here .. "codec") ---@type coffer.Codec
local crypto = require(here .. "crypto") ---@type coffer.Crypto
local Permits = require(here .. "permits") ---@type coffer.Permits
local reasons = require(here .. "reasons") ---@type coffer.Reasons
local stacks = require(here .. "stacks") ---@type coffer.Stacks

---Queues one of the game's callbacks, which runs once the whole message is applied.
---@alias coffer.Emit fun(event: string, ...: any)

---@class coffer.Mirror
---@field by_handle table<integer, coffer.Inventory>
---@field chests table<string, coffer.Inventory>
---@field watched_chests table<string, coffer.Inventory>
---@field watched_players table<string, coffer.Inventory>
---@field flags table<string, true>
---@field trade? coffer.Trade
---@field private permits table<integer, coffer.Permits> by handle
---@field private emit coffer.Emit
local Mirror = {}
Mirror.__index = Mirror

---@param emit coffer.Emit
---@return coffer.Mirror
function Mirror.new(emit)
  return setmetatable({
    emit = emit, by_handle = {}, chests = {}, watched_chests = {}, watched_players = {}, flags = {},
    permits = {},
  }, Mirror)
end

---@private
---@param inventory coffer.Inventory
---@return table<string, coffer.Inventory> directory where it is found by name
function Mirror:directory_of(inventory)
  if not inventory.is_watched then return self.chests end
  return inventory.is_chest and self.watched_chests or self.watched_players
end

---@private
---@param inventory coffer.Inventory
function Mirror:replace(inventory)
  self.emit("changed", inventory, self.by_handle[inventory.handle])
  self.by_handle[inventory.handle] = inventory
  if inventory.handle ~= 0 then self:directory_of(inventory)[inventory.name] = inventory end
end

---@private
---@param handle integer an inventory's or the trade's
---@param reason string
function Mirror:close(handle, reason)
  local inventory = self.by_handle[handle]
  if self.trade and self.trade.handle == handle then
    self.emit("trade_ended", self.trade, reason)
    self.trade = nil
  elseif inventory and handle ~= 0 then
    -- The name may be under a newer handle already.
    local directory = self:directory_of(inventory)
    if directory[inventory.name] == inventory then directory[inventory.name] = nil end
    self.by_handle[handle], self.permits[handle] = nil, nil
    self.emit("closed", inventory, reason)
  end
end

---@private
---@param notice coffer.Section
function Mirror:announce(notice)
  if notice.section == "asked" then
    self.emit("asked", notice.player)
  elseif notice.section == "mailed" then
    self.emit("mailed", notice.sender ~= "" and notice.sender or nil)
  else
    self.emit("retagged", {
      key = notice.item,
      serial = notice.serial,
      tag = notice.tag,
      value = notice.value,
      broke = notice.broke,
    })
  end
end

---A chest's first names no container, and replaces all that was known.
---@private
---@param permit coffer.Section
function Mirror:take_permit(permit)
  local chest = self.by_handle[permit.handle]
  if chest and permit.container == "" then
    self.permits[chest.handle] = Permits.new(permit)
    self.emit("permits", chest)
  elseif self.permits[permit.handle] then
    self.permits[permit.handle]:add(permit)
  end
end

---@param handle integer
---@param key? string a container's
---@return coffer.Permit? permit none unless that is an open chest's handle
function Mirror:permit(handle, key)
  local chest = self.by_handle[handle]
  if not chest or not chest.is_chest or chest.is_watched then return nil end
  local usual = chest:container()
  return (self.permits[handle] or Permits.EVERYTHING):of(key or usual and usual.key or "main")
end

---@param update coffer.Update
function Mirror:apply(update)
  for _, inventory in ipairs(update.inventories) do self:replace(inventory) end
  for _, closed in ipairs(update.closed) do
    self:close(closed.handle, reasons.name(closed.reason))
  end
  for _, permit in ipairs(update.permits) do self:take_permit(permit) end
  for _, notice in ipairs(update.notices) do self:announce(notice) end
  -- A join says that there are no flags by saying nothing.
  if update.flags or (update.is_join and next(self.flags)) then
    self.flags = update.flags or {}
    self.emit("flags", self.flags)
  end
  if update.trade then
    self.trade = update.trade
    self.emit("trade", self.trade)
  end
end

---@private
---@return coffer.Inventory[] inventories one's own, the open, then the watched, by rising handle
function Mirror:in_order()
  local inventories = {} ---@type coffer.Inventory[]
  for _, inventory in pairs(self.by_handle) do inventories[#inventories + 1] = inventory end
  table.sort(inventories, function(a, b)
    if a.is_watched ~= b.is_watched then return b.is_watched end
    return a.handle < b.handle
  end)
  return inventories
end

---Ends all that lasts only as long as a link. One's own inventory stays, to be drawn meanwhile.
function Mirror:lose_link()
  for _, inventory in ipairs(self:in_order()) do self:close(inventory.handle, "connection_lost") end
  if self.trade then self:close(self.trade.handle, "connection_lost") end
end

---@return string hash 8 bytes
function Mirror:state_hash()
  local parts = {} ---@type string[]
  for _, inventory in ipairs(self:in_order()) do
    parts[#parts + 1] = codec.pack("hashed_inventory", inventory)
    for _, container in ipairs(inventory.sent) do
      for _, stack in ipairs(container.stacks) do
        parts[#parts + 1] = codec.pack("hashed_slot",
          { container = container.key, slot = stack.index - 1, stack = stacks.to_keyed(stack) })
      end
    end
    parts[#parts + 1] = "\0"
  end
  return crypto.short_hash(table.concat(parts))
end

return Mirror
