-- The catalog's text as tables, with defaults filled in and keys resolved to items.
local here = (...):match("^(.*%.)")
local crypto = require(here .. "crypto") ---@type coffer.Crypto
local json = require(here .. "json") ---@type coffer.Json

---It also has every other field that the catalog gives the item.
---@class coffer.Item
---@field key string
---@field was string[] its earlier keys
---@field id? integer none for a placeholder
---@field name string the key, unless the catalog has a name
---@field type? string
---@field description? string
---@field icon? string
---@field use_text? string
---@field max_stack integer
---@field equip? string
---@field slot_tags string[]
---@field weight number
---@field size [integer, integer]
---@field can_discard boolean
---@field can_use? boolean
---@field bound? boolean of a placeholder, as the item last had it
---@field binds? "on_pickup"|"on_equip"
---@field tags? table<string, integer> those that it starts with
---@field max_tags table<string, integer>
---@field breaks_at_zero? string[]
---@field opens? coffer.ContainerRules
---@field data? any
---@field is_placeholder? boolean it has left the catalog

---It also has the container's other fields, such as `max_weight`.
---@class coffer.ContainerRules
---@field key? string
---@field slots? integer|string[]
---@field grid? [integer, integer]
---@field accepts? string[]
---@field holds_bags? boolean
---@field bank? boolean
---@field take_only? boolean

---@class coffer.Layout
---@field key string
---@field containers coffer.ContainerRules[]
---@field belt? { slots: integer|table[] }
---@field hotbar? { container?: string, slots: integer }

---@class coffer.Amount
---@field item coffer.Item
---@field count integer

---@class coffer.Recipe
---@field key string
---@field wire_index integer
---@field inputs coffer.Amount[]
---@field outputs coffer.Amount[]
---@field tools coffer.Amount[]
---@field requires string[] flags

---@class coffer.Offer
---@field shop string
---@field item coffer.Item
---@field price coffer.Amount[] of one unit that is not worn
---@field ignores_wear? boolean
---@field stock? integer what it started with

---@class coffer.Shop
---@field key string
---@field sells coffer.Offer[]
---@field buys coffer.Offer[]

---@class coffer.Catalog
---@field text string keep it, and pass it to `connect` to skip the download
---@field hash string
---@field items coffer.Item[]
---@field items_by_id table<integer, coffer.Item>
---@field recipes coffer.Recipe[]
---@field combines table[]
---@field shops table<string, coffer.Shop>
---@field layouts table<string, coffer.Layout>
---@field chest_layouts table<string, coffer.Layout>
---@field private items_by_key table<string, coffer.Item>
---@field private recipes_by_key table<string, coffer.Recipe>
local Catalog = {}
Catalog.__index = Catalog

---@param entries? table[]
---@param field string
---@return table
local function indexed(entries, field)
  local index = {} ---@type table<any, table>
  for _, entry in ipairs(entries or {}) do index[entry[field]] = entry end
  return index
end

---@param item table
---@return coffer.Item
local function with_defaults(item)
  item.name = item.name or item.key
  item.max_stack = item.max_stack or 1
  item.was = item.was or {}
  item.max_tags = item.max_tags or {}
  item.slot_tags = item.slot_tags or {}
  item.weight = item.weight or 0
  item.size = item.size or { 1, 1 }
  item.can_discard = item.can_discard ~= false
  return item
end

---@param key string
---@param is_bound? boolean
---@return coffer.Item
function Catalog.placeholder(key, is_bound)
  return with_defaults({ key = key, bound = is_bound or nil, is_placeholder = true })
end

---@private
---@param counts? table<string, integer>
---@return coffer.Amount[] amounts by item id, since a JSON object has no order
function Catalog:amounts(counts)
  local amounts = {} ---@type coffer.Amount[]
  for key, count in pairs(counts or {}) do
    amounts[#amounts + 1] = { item = assert(self:item(key), "an unknown item"), count = count }
  end
  table.sort(amounts, function(a, b) return a.item.id < b.item.id end)
  return amounts
end

---@private
---@param recipes table[]
function Catalog:adopt_recipes(recipes)
  for position, recipe in ipairs(recipes) do
    recipe.wire_index = position - 1
    recipe.inputs = self:amounts(recipe.inputs)
    recipe.outputs = self:amounts(recipe.outputs)
    recipe.tools = self:amounts(recipe.tools)
    recipe.requires = recipe.requires or {}
  end
  self.recipes, self.recipes_by_key = recipes, indexed(recipes, "key")
end

---@private
---@param shop string
---@param offers table[]
---@return coffer.Offer[]
function Catalog:offers(shop, offers)
  for _, offer in ipairs(offers) do
    offer.shop, offer.price = shop, self:amounts(offer.price)
    offer.item = self.items_by_key[offer.item]
  end
  return offers
end

---Raises if the text is no catalog.
---@param text string as the server sent it
---@return coffer.Catalog
function Catalog.parse(text)
  local document = json.decode(text) ---@type table<string, table[]>
  local self = setmetatable({ text = text, hash = crypto.short_hash(text) }, Catalog)
  self.items, self.combines = document.items, document.combines or {}
  for _, item in ipairs(self.items) do with_defaults(item) end
  self.items_by_id, self.items_by_key = indexed(self.items, "id"), indexed(self.items, "key")
  self.layouts = indexed(document.layouts, "key")
  self.chest_layouts = indexed(document.chest_layouts, "key")
  self:adopt_recipes(document.recipes or {})
  self.shops = indexed(document.shops, "key")
  for key, shop in pairs(self.shops) do
    shop.sells, shop.buys = self:offers(key, shop.sells or {}), self:offers(key, shop.buys or {})
  end
  return self
end

---@param key string
---@return coffer.Item?
function Catalog:item(key)
  return self.items_by_key[key]
end

---@param key string
---@return coffer.Recipe?
function Catalog:recipe(key)
  return self.recipes_by_key[key]
end

return Catalog
