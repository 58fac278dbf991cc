class_name CofferLayout
extends RefCounted
## The containers that a player or a chest has.

const _Fields := preload("fields.gd")

## The layout's name. It is empty for a chest without one.
var key: String
## The rules of each container, by its key.
var containers: Dictionary[String, CofferRules] = {}
## How many slots the belt has, or 0.
var belt_size: int
## How many slots the hotbar has, or 0. They are the first of [member hotbar_container].
var hotbar_size: int
## The key of the container that has the hotbar.
var hotbar_container: String
## The keys of the recipes that a furnace works through. It is empty for any other layout.
var auto_craft: PackedStringArray
## Its whole entry in the catalog, for fields that have no property here.
var entry: Dictionary


func _init(catalog_entry := {}) -> void:
	entry = catalog_entry
	key = entry.get("key", "")
	for container: Dictionary in entry.get("containers", []):
		containers[container["key"]] = CofferRules.new(container)
	auto_craft = _Fields.words(entry, "auto_craft")
	var belt: Dictionary = entry.get("belt", {})
	belt_size = _Fields.how_many(belt.get("slots", 0))
	var hotbar: Dictionary = entry.get("hotbar", {})
	hotbar_size = hotbar.get("slots", 0)
	hotbar_container = hotbar.get("container", "main")
