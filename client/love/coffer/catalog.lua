-- The catalog's entries as tables, with defaults filled in and keys resolved to items.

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
---@field spoils_after? integer seconds
---@field spoils_into? string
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

---@class coffer.KindAmount
---@field kind string a type or a slot tag
---@field count integer

---@class coffer.Recipe
---@field key string
---@field name string the key, unless the catalog has a name
---@field data? any
---@field seconds integer that one craft takes; 0 if it is done at once
---@field loot? string a table's key; with one, there may be no outputs
---@field wire_index integer
---@field inputs coffer.Amount[]
---@field any coffer.KindAmount[] further inputs, of any items of those kinds
---@field outputs coffer.Amount[]
---@field tools coffer.Amount[]
---@field any_tools coffer.KindAmount[]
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

---@return coffer.Catalog catalog without entries
function Catalog.new()
  return setmetatable({
    items = {}, items_by_id = {}, items_by_key = {}, recipes = {}, recipes_by_key = {},
    combines = {}, shops = {}, layouts = {}, chest_layouts = {},
  }, Catalog)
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

---@param counts? table<string, integer>
---@return coffer.KindAmount[] amounts by name
local function kind_amounts(counts)
  local amounts = {} ---@type coffer.KindAmount[]
  for kind, count in pairs(counts or {}) do
    amounts[#amounts + 1] = { kind = kind, count = count }
  end
  table.sort(amounts, function(a, b) return a.kind < b.kind end)
  return amounts
end

---@private
---@param recipe table
function Catalog:add_recipe(recipe)
  recipe.wire_index = #self.recipes
  recipe.inputs = self:amounts(recipe.inputs)
  recipe.outputs = self:amounts(recipe.outputs)
  recipe.tools = self:amounts(recipe.tools)
  recipe.any, recipe.any_tools = kind_amounts(recipe.any), kind_amounts(recipe.any_tools)
  recipe.name = recipe.name or recipe.key
  recipe.seconds = recipe.seconds or 0
  recipe.requires = recipe.requires or {}
  self.recipes[#self.recipes + 1], self.recipes_by_key[recipe.key] = recipe, recipe
end

---@private
---@param shop table
---@param step fun()
function Catalog:add_shop(shop, step)
  shop.sells, shop.buys = shop.sells or {}, shop.buys or {}
  for _, offers in ipairs({ shop.sells, shop.buys }) do
    for _, offer in ipairs(offers) do
      step()
      offer.shop, offer.price = shop.key, self:amounts(offer.price)
      offer.item = assert(self.items_by_key[offer.item], "an unknown item")
    end
  end
  self.shops[shop.key] = shop
end

---Only for the reader of its text, in which the items come first.
---@param list string an unknown one is ignored
---@param entry table
---@param step fun() is called for each offer of a shop, which may have thousands
function Catalog:add(list, entry, step)
  if list == "items" then
    self.items[#self.items + 1] = with_defaults(entry)
    self.items_by_id[entry.id], self.items_by_key[entry.key] = entry, entry
  elseif list == "recipes" then
    self:add_recipe(entry)
  elseif list == "combines" then
    self.combines[#self.combines + 1] = entry
  elseif list == "layouts" or list == "chest_layouts" then
    self[list][entry.key] = entry
  elseif list == "shops" then
    self:add_shop(entry, step)
  end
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
