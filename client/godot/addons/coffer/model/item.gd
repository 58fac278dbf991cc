class_name CofferItem
extends RefCounted
## A kind of thing, as the catalog describes it.

const _Fields := preload("fields.gd")

## The item's lasting name, such as [code]"iron_sword"[/code]. Compare items by this.
var key: String
## Its number on the wire, which a new catalog may change. It is 0 for a placeholder.
var id: int
## The most units that one slot holds.
var max_stack: int
## True for an item that has left the catalog. Its stacks can only be moved and discarded.
var is_placeholder := false
## Its whole entry in the catalog, for fields that have no property here.
var entry: Dictionary

## The name to show, or else the key. Pass it through [method Object.tr].
var name: String:
	get:
		return entry.get("name", key)
## Text for a tooltip.
var description: String:
	get:
		return entry.get("description", "")
## What the catalog says of its picture. [CofferIcons] finds the texture.
var icon: String:
	get:
		return entry.get("icon", "")
## What using it is called, such as [code]"Drink"[/code].
var use_text: String:
	get:
		return entry.get("use_text", "")
## Its main kind, such as [code]"material"[/code].
var type: String:
	get:
		return entry.get("type", "")
## Its further kinds.
var slot_tags: PackedStringArray:
	get:
		return _Fields.words(entry, "slot_tags")
## The name of the equipment slot that takes it, or empty.
var equip: String:
	get:
		return entry.get("equip", "")
## The weight of one unit.
var weight: float:
	get:
		return entry.get("weight", 0.0)
## The cells that it covers in a grid, when it is not turned.
var size: Vector2i:
	get:
		return _Fields.pair(entry, "size", Vector2i.ONE)
## Whether a player may use it.
var can_use: bool:
	get:
		return entry.get("can_use", false)
## Whether a player may discard or drop it.
var can_discard: bool:
	get:
		return entry.get("can_discard", true)
## The tags that a new stack starts with.
var tags: Dictionary[String, int]:
	get:
		return _Fields.counts(entry, "tags")
## The tags at whose 0 a stack is destroyed.
var breaks_at_zero: PackedStringArray:
	get:
		return _Fields.words(entry, "breaks_at_zero")
## The seconds that new units last, or 0 if they do not spoil.
var spoils_after: int:
	get:
		return entry.get("spoils_after", 0)
## The key of what they then turn into, or empty if they vanish.
var spoils_into: String:
	get:
		return entry.get("spoils_into", "")
## The key of the loot table that using it rolls, or empty.
var loot: String:
	get:
		return entry.get("loot", "")
## Its earlier keys.
var was: PackedStringArray:
	get:
		return _Fields.words(entry, "was")
## The game's own JSON value, or [code]null[/code]. Its numbers are floats.
var data: Variant:
	get:
		return entry.get("data")


func _init(catalog_entry: Dictionary) -> void:
	entry = catalog_entry
	key = entry["key"]
	id = entry.get("id", 0)
	max_stack = entry.get("max_stack", 1)


func _to_string() -> String:
	return key


## Stands in for an item that has left the catalog.
static func placeholder(item_key: String, is_bound := false) -> CofferItem:
	var item := CofferItem.new({"key": item_key, "bound": is_bound})
	item.is_placeholder = true
	return item


## Whether [param kind] is its [member type] or one of its [member slot_tags].
func is_of_kind(kind: String) -> bool:
	return type == kind or kind in slot_tags
