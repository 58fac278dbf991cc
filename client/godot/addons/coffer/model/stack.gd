class_name CofferStack
extends RefCounted
## Some units of one item, in one slot. An empty slot has [code]null[/code].
##
## Stacks are shared between snapshots, so do not change one.

## The [member slowing] where nothing spoils.
const STOPPED := 0xFFFF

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
## How many times as long it lasts where it lies, or [constant STOPPED]. It is 0 if it has no age.
var slowing: int
## When it spoils or, if it is stopped, how long it has left. See [member spoils_at_ms].
var age_time_ms: int

## [member data_text], parsed anew each time, or [code]null[/code]. Its numbers are floats.
var data: Variant:
	get:
		return JSON.parse_string(data_text) if data_text else null
## The [member CofferClient.clock_ms] at which it spoils, or -1 if it is not ageing.
var spoils_at_ms: int:
	get:
		return age_time_ms if has_freshness() and slowing != STOPPED else -1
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
	copy.slowing = slowing
	copy.age_time_ms = age_time_ms
	return copy


## Whether it has an age, and is of an item that spoils.
func has_freshness() -> bool:
	return slowing != 0 and item.spoils_after > 0


## At that [member CofferClient.clock_ms]: from 1 if it is new, or does not spoil, down to 0.
func freshness(clock_ms: int) -> float:
	if not has_freshness():
		return 1.0
	var left_ms := float(age_time_ms)
	if slowing != STOPPED:
		left_ms = (left_ms - clock_ms) / slowing
	return clampf(left_ms / (item.spoils_after * 1000), 0.0, 1.0)


## Its units, and all that are inside it at any depth. This is what a quota counts.
func units_with_contents() -> int:
	var units := count
	for slot in contents:
		units += contents[slot].units_with_contents()
	return units
