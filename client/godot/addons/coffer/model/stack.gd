class_name CofferStack
extends RefCounted
## Some units of one item, in one slot. An empty slot has [code]null[/code].
##
## Stacks are shared between snapshots, so do not change one.

const _NO_TAGS: Dictionary[String, int] = {}

## What it is.
var item: CofferItem
## How many units it has, from 1.
var count: int
## The number that follows this stack wherever it goes, or 0 if it has none.
var serial: int
## Its numbers, such as [code]{"wear": 80}[/code], in order of name.
var tags: Dictionary[String, int] = _NO_TAGS
## The game's JSON for this stack, as the game spelt it, or empty.
var data_text: String
## The player or account that it is bound to, or empty.
var bound_to: String
## Whether it lies on its side.
var is_turned: bool
## Whether it is drawn from the belt.
var is_in_hand: bool
## Bit [code]i[/code] is set if belt slot [code]i[/code] points at it.
var belt_bits: int
## What is inside a bag, by slot.
var contents: Dictionary[int, CofferStack] = {}

## [member data_text], parsed anew each time, or [code]null[/code]. Its numbers are floats.
var data: Variant:
	get:
		return JSON.parse_string(data_text) if data_text else null
## The cells that it covers in a grid, as it lies.
var size: Vector2i:
	get:
		var upright := item.size
		return Vector2i(upright.y, upright.x) if is_turned else upright
## The weight of all its units, with a bag's contents.
var weight: float:
	get:
		var total := item.weight * count
		for slot in contents:
			total += contents[slot].weight
		return total


func _init(of_item: CofferItem, units: int) -> void:
	item = of_item
	count = units


func _to_string() -> String:
	return "%s x%d" % [item.key, count]


## A copy with another count.
func with_count(units: int) -> CofferStack:
	var copy := CofferStack.new(item, units)
	copy.serial = serial
	copy.tags = tags
	copy.data_text = data_text
	copy.bound_to = bound_to
	copy.is_turned = is_turned
	copy.is_in_hand = is_in_hand
	copy.belt_bits = belt_bits
	copy.contents = contents
	return copy
