-- A player's or a chest's slots at one moment. A snapshot makes a new one, and none ever changes.
local here = (...):match("^(.*%.)")
local Container = require(here .. "container") ---@type coffer.Container
local stacks = require(here .. "stacks") ---@type coffer.Stacks

---@class coffer.Inventory
---@field handle integer
---@field name string its owner's
---@field own_name? string a player's account, or the name whose own a chest is
---@field is_chest boolean
---@field is_watched boolean
---@field revision integer
---@field layout? coffer.Layout
---@field containers coffer.Container[] to draw: each open bag after its slot's, and no cursor
---@field orders coffer.Order[] a player's queue or a furnace's craft, as they will finish
---@field held coffer.Container[] the inputs of a player's orders, which are out of reach
---@field sent coffer.Container[] as the server listed them
---@field cursor? coffer.Stack what the player holds
---@field belt_size integer
---@field hotbar_size integer
---@field selected integer the hotbar's slot, from 1
---@field private by_key table<string, coffer.Container>
local Inventory = {}
Inventory.__index = Inventory

local CHEST = 1

---@param slots? integer|table a count, or a list
---@return integer
local function how_many(slots)
  return type(slots) == "table" and #slots or slots --[[@as integer]] or 0
end

---@param header coffer.Section
---@param catalog coffer.Catalog
---@return coffer.Layout?
local function layout_of(header, catalog)
  if header.owner.kind == CHEST then return catalog.chest_layouts[header.layout] end
  return catalog.layouts[header.layout] or catalog.layouts.default
end

---@param lasting { handle: integer, name: string, is_chest: boolean, is_watched: boolean }
---@param layout? coffer.Layout
---@param header coffer.Section an `inventory` or `changes` section
---@return coffer.Inventory inventory without containers
local function new_state(lasting, layout, header)
  return setmetatable({
    handle = lasting.handle,
    name = lasting.name,
    own_name = header.own_name ~= "" and header.own_name or nil,
    is_chest = lasting.is_chest,
    is_watched = lasting.is_watched,
    revision = header.revision,
    layout = layout,
    containers = {},
    orders = {},
    held = {},
    sent = {},
    by_key = {},
    belt_size = how_many(layout and layout.belt and layout.belt.slots),
    hotbar_size = how_many(layout and layout.hotbar and layout.hotbar.slots),
    selected = header.selected + 1,
  }, Inventory)
end

---@param header coffer.Section an `inventory` section
---@param catalog coffer.Catalog
---@return coffer.Inventory
function Inventory.new(header, catalog)
  return new_state({
    handle = header.handle,
    name = header.owner.name,
    is_chest = header.owner.kind == CHEST,
    is_watched = header.watched,
  }, layout_of(header, catalog), header)
end

---Only for the reader of an update.
---@param changes coffer.Section a `changes` section
---@return coffer.Inventory inventory its next state, as yet without containers
function Inventory:successor(changes)
  return new_state(self, self.layout, changes)
end

---@private
---@param key string
---@return coffer.ContainerRules?
function Inventory:rules_of(key)
  for _, rules in ipairs(self.layout and self.layout.containers or {}) do
    if rules.key == key then return rules end
  end
  return nil
end

---@private
---@param holder coffer.Container
---@param bag coffer.Stack
function Inventory:open_bag(holder, bag)
  local rules = bag.item.opens or { slots = 0 }
  local key = holder.key .. "/" .. (holder.names and holder.names[bag.index] or bag.index - 1)
  local capacity = rules.grid and rules.grid[1] * rules.grid[2] or how_many(rules.slots)
  local inside = Container.new(self.handle, { key = key, capacity = capacity }, bag.contents, rules)
  inside.bag = bag
  self.containers[#self.containers + 1], self.by_key[key] = inside, inside
end

---Only for the reader of an update.
---@param sent { key: string, capacity: integer, locked?: boolean }
---@param held coffer.Stack[]
function Inventory:add_container(sent, held)
  local container = Container.new(self.handle, sent, held, self:rules_of(sent.key))
  self.sent[#self.sent + 1], self.by_key[container.key] = container, container
  if container.key == "cursor" then
    self.cursor = held[1]
    return
  end
  if container.key:sub(1, 1) == "@" then
    self.held[#self.held + 1] = container
    return
  end
  self.containers[#self.containers + 1] = container
  if not container.rules.holds_bags or self.is_watched then return end
  for _, bag in ipairs(held) do
    if bag.index <= container.capacity then self:open_bag(container, bag) end
  end
end

---@param key? string by default `main`, or else the first; also `cursor`, or a bag's, as `bags/0`
---@return coffer.Container?
function Inventory:container(key)
  if key then return self.by_key[key] end
  return self.by_key.main or self.sent[1]
end

---`slot(3)` is in the main container; else `slot("stash", 3)` or `slot("equipment", "head")`.
---@param key string|integer
---@param which? integer|string
---@return coffer.Slot
function Inventory:slot(key, which)
  if type(key) == "number" then return assert(self:container()):slot(key) end
  local container = self.by_key[key] or error("coffer: there is no container " .. key, 2)
  return container:slot(which or 1)
end

---Goes through the carried stacks, until `wanted` says yes.
---@param wanted fun(stack: coffer.Stack, container: coffer.Container): boolean?
---@return coffer.Slot?
function Inventory:find(wanted)
  for position = 1, #self.containers + 1 do
    local container = self.containers[position] or self.by_key.cursor
    for _, stack in ipairs(container and not container.is_bank and container.stacks or {}) do
      if wanted(stack, container) then return container:slot(stack.index) end
    end
  end
  return nil
end

---Counts what is carried: not what is in banks or closed bags.
---@param key? string an item's; by default all items
---@return integer units
function Inventory:count(key)
  local units = 0
  self:find(function(stack)
    if not key or stack.item.key == key then units = units + stack.count end
  end)
  return units
end

---Whether a craft or a purchase can take that carried stack.
---@param stack coffer.Stack
---@param container coffer.Container
---@return boolean
function Inventory.can_spend(stack, container)
  return not container.is_equipment and container.key ~= "cursor" and #stack.contents == 0
end

---@param key string an item's
---@return integer units those that a craft or a purchase can take
function Inventory:spendable(key)
  local units = 0
  self:find(function(stack, container)
    if stack.item.key == key and Inventory.can_spend(stack, container) then
      units = units + stack.count
    end
  end)
  return units
end

---@param belt_slot integer from 1
---@return coffer.Slot? slot where it points
function Inventory:belt(belt_slot)
  return self:find(function(stack) return stacks.is_on_belt(stack, belt_slot) end)
end

---@return coffer.Slot? slot the hotbar's selected one, or that of the stack drawn from the belt
function Inventory:hand()
  local hotbar = not self.is_watched and self.layout and self.layout.hotbar
  if hotbar then return self:slot(hotbar.container or "main", self.selected) end
  return self:find(function(stack) return stack.in_hand end)
end

return Inventory
