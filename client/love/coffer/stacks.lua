-- Stacks, from and to the two ways in which the wire spells them.
local here = (...):match("^(.*%.)")
local bit = require("bit")
local Catalog = require(here .. "catalog") ---@type coffer.Catalog
local codec = require(here .. "codec") ---@type coffer.Codec
local Data = require(here .. "data") ---@type coffer.Data

---@class coffer.Stacks
local stacks = {}

---@class coffer.Stack
---@field item coffer.Item
---@field count integer
---@field index integer its slot, from 1
---@field serial? integer
---@field tags table<string, integer>
---@field data? any decoded when first read, and shared by all stacks that have the same text
---@field data_text? string the JSON, byte for byte
---@field bound_to? string a player's name or an account
---@field spoils_at? number on the world clock; none if it is not ageing
---@field turned boolean
---@field in_hand boolean
---@field width integer in a grid's cells, as it lies
---@field height integer
---@field contents coffer.Stack[] of a bag, by rising slot
---@field wire_traits? table as sent, which the state hash needs
---@field package age? { slowing: integer, time_ms: integer }
---@field package shared_data? coffer.Data

---@alias coffer.ItemLookup fun(id: integer): coffer.Item

local MAX_BAG_DEPTH = 4
local STOPPED = 65535 -- as a slowing
local NO_TRAITS = { turned = false, in_hand = false, belt = 0, tags = {} }

local WITH_DATA = {
  ---@param stack coffer.Stack
  ---@param field any
  __index = function(stack, field)
    if field == "data" then return stack.shared_data:value() end
  end,
}

---@param item coffer.Item
---@param count integer
---@param slot integer from 0
---@param serial? integer
---@param sent_traits? table
---@return coffer.Stack
local function new_stack(item, count, slot, serial, sent_traits)
  local traits = sent_traits or NO_TRAITS
  local tags = {} ---@type table<string, integer>
  for _, tag in ipairs(traits.tags) do tags[tag.name] = tag.value end
  return {
    item = item,
    count = count,
    index = slot + 1,
    serial = serial ~= 0 and serial or nil,
    tags = tags,
    turned = traits.turned,
    in_hand = traits.in_hand,
    width = item.size[traits.turned and 2 or 1],
    height = item.size[traits.turned and 1 or 2],
    contents = {},
    wire_traits = sent_traits,
  }
end

---@param stack coffer.Stack
---@param sent { data: string, bound_to: string } each is empty for none
local function set_identity(stack, sent)
  if sent.bound_to ~= "" then stack.bound_to = sent.bound_to end
  if sent.data ~= "" then
    stack.data_text, stack.shared_data = sent.data, Data.of(sent.data)
    setmetatable(stack, WITH_DATA)
  end
end

---After a change of catalog, an item that does not spoil can still be sent with an age.
---@param stack coffer.Stack
---@param age? table an `age` record
local function set_age(stack, age)
  if not age or not stack.item.spoils_after then return end
  stack.age, stack.spoils_at = age, age.slowing ~= STOPPED and age.time_ms / 1000 or nil
end

---@param entries table[] records that each name a slot
---@return table<integer, table>
local function by_slot(entries)
  local found = {} ---@type table<integer, table>
  for _, entry in ipairs(entries) do found[entry.slot] = entry end
  return found
end

---@param container coffer.Section
---@param item_of coffer.ItemLookup
---@param depth? integer how many bags it is inside
---@return coffer.Stack[]
function stacks.of_container(container, item_of, depth)
  depth = depth or 0
  assert(depth <= MAX_BAG_DEPTH, "bags are nested too deep")
  local serials, traits = by_slot(container.serials), by_slot(container.traits)
  local identities, ages = by_slot(container.identities), by_slot(container.ages)
  local list = {} ---@type coffer.Stack[]
  for i, sent in ipairs(container.stacks) do
    local slot = sent.slot ---@type integer
    local serial = serials[slot] and serials[slot].serial
    list[i] = new_stack(item_of(sent.item), sent.count, slot, serial, traits[slot])
    set_age(list[i], ages[slot])
    if identities[slot] then set_identity(list[i], identities[slot]) end
    for _, inner in ipairs(traits[slot] and codec.decode(traits[slot].contents) or {}) do
      if inner.section == "container" then
        list[i].contents = stacks.of_container(inner, item_of, depth + 1)
      end
    end
  end
  return list
end

---@param keyed table a `keyed_stack` record
---@param slot integer from 0
---@param catalog coffer.Catalog
---@return coffer.Stack
function stacks.from_keyed(keyed, slot, catalog)
  local item = catalog:item(keyed.key) or Catalog.placeholder(keyed.key)
  local detail = keyed.detail ---@type table?
  local stack = new_stack(item, keyed.count, slot, detail and detail.serial, detail)
  if detail and detail.data then set_identity(stack, detail) end
  for i, inner in ipairs(detail and detail.contents or {}) do
    stack.contents[i] = stacks.from_keyed(inner.stack, inner.slot, catalog)
  end
  return stack
end

---Only for the reader of an offer, whose ages count a bag and then each stack inside it.
---@param offered coffer.Stack
---@param entries table[] `age` records
function stacks.set_offered_ages(offered, entries)
  local ages, position = by_slot(entries), 0
  ---@param stack coffer.Stack
  local function visit(stack)
    set_age(stack, ages[position])
    position = position + 1
    for _, inner in ipairs(stack.contents) do visit(inner) end
  end
  visit(offered)
end

---@param stack coffer.Stack
---@param now number on the world clock
---@return number share of its life that is left, which may be below 0 or above 1
function stacks.life_left(stack, now)
  local age = stack.age
  if not age then return 1 end
  local left = stack.spoils_at and (stack.spoils_at - now) / age.slowing or age.time_ms / 1000
  return left / stack.item.spoils_after
end

---@param stack coffer.Stack
---@return table keyed a `keyed_stack` record
function stacks.to_keyed(stack)
  local keyed = { key = stack.item.key, count = stack.count }
  local has_detail = stack.serial or stack.wire_traits or stack.data_text or stack.bound_to
  if not has_detail then return keyed end
  local traits, contents = stack.wire_traits or NO_TRAITS, {} ---@type table, table[]
  for i, inner in ipairs(stack.contents) do
    contents[i] = { slot = inner.index - 1, stack = stacks.to_keyed(inner) }
  end
  keyed.detail = {
    serial = stack.serial or 0,
    turned = traits.turned,
    in_hand = traits.in_hand,
    belt = traits.belt,
    tags = traits.tags,
    data = stack.data_text or "",
    bound_to = stack.bound_to or "",
    contents = contents,
  }
  return keyed
end

---@param stack coffer.Stack
---@param belt_slot integer from 1
---@return boolean
function stacks.is_on_belt(stack, belt_slot)
  return bit.band((stack.wire_traits or NO_TRAITS).belt, bit.lshift(1, belt_slot - 1)) ~= 0
end

return stacks
