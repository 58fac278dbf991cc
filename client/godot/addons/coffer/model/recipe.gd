class_name CofferRecipe
extends RefCounted
## A way to craft. Its counts are by the items' keys.

const _Fields := preload("fields.gd")

## The name that [method CofferPlayerCalls.craft] takes.
var key: String
## Its position in the catalog.
var index: int
## Its whole entry in the catalog, for fields that have no property here.
var entry: Dictionary

## What one craft uses up.
var inputs: Dictionary[String, int]:
	get:
		return _Fields.counts(entry, "inputs")
## What one craft makes.
var outputs: Dictionary[String, int]:
	get:
		return _Fields.counts(entry, "outputs")
## What must be carried, and is not used up.
var tools: Dictionary[String, int]:
	get:
		return _Fields.counts(entry, "tools")
## The flags that the game must have allowed, such as [code]"anvil"[/code].
var requires: PackedStringArray:
	get:
		return _Fields.words(entry, "requires")


func _init(catalog_entry: Dictionary, position: int) -> void:
	entry = catalog_entry
	key = entry["key"]
	index = position
