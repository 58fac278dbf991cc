class_name CofferCatalog
extends RefCounted
## The items, recipes, layouts, shops and loot tables that the server knows.
## A reload makes a new catalog.

## The number by which the server knows this catalog.
var content_hash: int
## All items, by key.
var items: Dictionary[String, CofferItem] = {}
## All items, by [member CofferItem.id].
var items_by_id: Dictionary[int, CofferItem] = {}
## All recipes, by key, in the catalog's order.
var recipes: Dictionary[String, CofferRecipe] = {}
## The entries of the catalog's [code]combines[/code], as they are written.
var combines: Array[Dictionary] = []
## The players' layouts, by key.
var layouts: Dictionary[String, CofferLayout] = {}
## The chests' layouts, by key.
var chest_layouts: Dictionary[String, CofferLayout] = {}
## The entries of the catalog's [code]loot_tables[/code], by key, as they are written.
var loot_tables: Dictionary[String, Dictionary] = {}

# A shop can have thousands of offers, so it is made only when the game asks for it.
var _shop_entries: Dictionary[String, Dictionary] = {}
var _shops: Dictionary[String, CofferShop] = {}


## The item with that key, or else a placeholder for it.
func item(key: String) -> CofferItem:
	return items[key] if items.has(key) else CofferItem.placeholder(key)


## The keys of all shops.
func shop_keys() -> PackedStringArray:
	return PackedStringArray(_shop_entries.keys())


## The shop with that key, or [code]null[/code].
func shop(key: String) -> CofferShop:
	if _shop_entries.has(key) and not _shops.has(key):
		_shops[key] = CofferShop.new(_shop_entries[key])
	return _shops.get(key)


## Takes in one entry of the list with that name, as the server sends it. A list that this version
## does not know is ignored.
func add_entry(list: String, entry: Dictionary) -> void:
	match list:
		"items":
			var added := CofferItem.new(entry)
			items[added.key] = added
			items_by_id[added.id] = added
		"recipes":
			recipes[entry["key"]] = CofferRecipe.new(entry, recipes.size())
		"combines":
			combines.append(entry)
		"layouts":
			layouts[entry["key"]] = CofferLayout.new(entry)
		"chest_layouts":
			chest_layouts[entry["key"]] = CofferLayout.new(entry)
		"loot_tables":
			loot_tables[entry["key"]] = entry
		"shops":
			_shop_entries[entry["key"]] = entry
