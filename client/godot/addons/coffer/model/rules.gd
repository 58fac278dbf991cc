class_name CofferRules
extends RefCounted
## What the catalog says of one container, or of the inside of a bag.

## How the slots are laid out.
enum Shape {
	NUMBERED,  ## A fixed number of slots.
	NAMED,  ## Equipment, with one unit in each slot.
	GRID,  ## Cells, of which a stack can cover several.
	LIST,  ## As many slots as are in use.
}

const _Fields := preload("fields.gd")

## How the slots are laid out.
var shape := Shape.NUMBERED
## The names of the slots, if they are named.
var slot_names := PackedStringArray()
## The columns and rows, if it is a grid.
var grid := Vector2i.ZERO
## The kinds that it takes, or empty for all.
var accepts: PackedStringArray
## A bag that lies in one of its slots is open.
var holds_bags: bool
## It belongs to the player, but is not carried.
var is_bank: bool
## Players can put nothing in.
var is_take_only: bool
## How many times as long things last in it, from 1, or [constant CofferStack.STOPPED].
var slowing: int
## Its whole entry in the catalog, for fields such as [code]max_weight[/code]. It is empty for a
## container that no layout describes, such as the cursor.
var entry: Dictionary


func _init(catalog_entry := {}) -> void:
	entry = catalog_entry
	accepts = _Fields.words(entry, "accepts")
	holds_bags = entry.get("holds_bags", false)
	is_bank = entry.get("bank", false)
	is_take_only = entry.get("take_only", false)
	slowing = entry.get("slows_spoiling", 1)
	if entry.get("stops_spoiling", false):
		slowing = CofferStack.STOPPED
	if entry.has("grid"):
		shape = Shape.GRID
		grid = _Fields.pair(entry, "grid", Vector2i.ZERO)
	elif entry.get("slots") is Array:
		shape = Shape.NAMED
		slot_names = _Fields.words(entry, "slots")
	elif entry.has("key") and not entry.has("slots"):
		shape = Shape.LIST


## Whether its stacks are worn, and so are not used for crafting or paying.
func is_equipment() -> bool:
	return shape == Shape.NAMED or holds_bags
