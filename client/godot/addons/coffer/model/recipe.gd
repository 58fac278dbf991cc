class_name CofferRecipe
extends RefCounted
## A way to craft. Its counts are by the items' keys, or by kind: a type or a slot tag.

const _Fields := preload("fields.gd")

## The name that [method CofferPlayerCalls.craft] takes.
var key: String
## Its position in the catalog.
var index: int
## Its whole entry in the catalog, for fields that have no property here.
var entry: Dictionary

## A name to show: the key, unless the catalog has a name.
var name: String:
	get:
		return entry.get("name", key)
## The game's own JSON from the catalog, or [code]null[/code].
var data: Variant:
	get:
		return entry.get("data")
## What one craft uses up.
var inputs: Dictionary[String, int]:
	get:
		return _Fields.counts(entry, "inputs")
## What one craft also uses up, by kind: any items of that kind will do.
var any: Dictionary[String, int]:
	get:
		return _Fields.counts(entry, "any")
## What one craft is sure to make. It can be empty if the recipe has [member loot].
var outputs: Dictionary[String, int]:
	get:
		return _Fields.counts(entry, "outputs")
## The key of the loot table that each craft rolls, or empty.
var loot: String:
	get:
		return entry.get("loot", "")
## How long one craft takes, or 0 if it is done at once.
var seconds: int:
	get:
		return entry.get("seconds", 0)
## What must be carried, and is not used up.
var tools: Dictionary[String, int]:
	get:
		return _Fields.counts(entry, "tools")
## The same by kind. No unit is both a tool and used up.
var any_tools: Dictionary[String, int]:
	get:
		return _Fields.counts(entry, "any_tools")
## The flags that the game must have allowed, such as [code]"anvil"[/code].
var requires: PackedStringArray:
	get:
		return _Fields.words(entry, "requires")


func _init(catalog_entry: Dictionary, position: int) -> void:
	entry = catalog_entry
	key = entry["key"]
	index = position
