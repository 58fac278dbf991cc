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
---@field turned boolean
---@field in_hand boolean
---@field width integer in a grid's cells, as it lies
---@field height integer
---@field contents coffer.Stack[] of a bag, by rising slot
---@field wire_traits? table as sent, which the state hash needs
---@field package shared_data? coffer.Data

---@alias coffer.ItemLookup fun(id: integer): coffer.Item

local MAX_BAG_DEPTH = 4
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

---@param container coffer.Section
---@param item_of coffer.ItemLookup
---@param depth? integer how many bags it is inside
---@return coffer.Stack[]
function stacks.of_container(container, item_of, depth)
  depth = depth or 0
  assert(depth <= MAX_BAG_DEPTH, "bags are nested too deep")
  local serials, traits = {}, {} ---@type table<integer, integer>, table<integer, table>
  for _, entry in ipairs(container.serials) do serials[entry.slot] = entry.serial end
  for _, entry in ipairs(container.traits) do traits[entry.slot] = entry end
  local identities = {} ---@type table<integer, table>
  for _, entry in ipairs(container.identities) do identities[entry.slot] = entry end
  local list = {} ---@type coffer.Stack[]
  for i, sent in ipairs(container.stacks) do
    local slot = sent.slot ---@type integer
    list[i] = new_stack(item_of(sent.item), sent.count, slot, serials[slot], traits[slot])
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
