extends RefCounted
## What some stacks add up to.

const Self := preload("totals.gd")

# Far above any limit, and low enough for a sum not to overflow.
const _WEIGHT_MAX := 100_000_000_000_000

## How many stacks there are, with those in bags.
var stacks := 0
## The bytes of their data and of their tags' names.
var data_bytes := 0
## The units of each item, without those in bags.
var units: Dictionary[CofferItem, int] = {}
## The units in bags, at any depth.
var packed: Dictionary[CofferItem, int] = {}


func _init(first: Array) -> void:
	add(first, 1)


## The server keeps weights in thousandths, so that sums are exact.
static func thousandths(amount: float) -> int:
	return (int(amount * 1000.0 * 2.0) + 1) >> 1


func copy() -> Self:
	var other := Self.new([])
	other.stacks = stacks
	other.data_bytes = data_bytes
	other.units = units.duplicate()
	other.packed = packed.duplicate()
	return other


## Counts the stacks in, if [param factor] is 1, or out, if it is -1.
func add(counted: Array, factor: int) -> void:
	_add_to(units, counted, factor)


## In thousandths.
func weight() -> int:
	var total := 0
	for tally: Dictionary[CofferItem, int] in [units, packed]:
		for item in tally:
			total += int(minf(float(thousandths(item.weight)) * tally[item], _WEIGHT_MAX))
	return total


## The units that count towards the cap on that kind, or else on the item with that key.
func under_cap(name: String, is_kind: bool, looks_inside: bool) -> int:
	var total := 0
	for tally: Dictionary[CofferItem, int] in [units, packed] if looks_inside else [units]:
		for item in tally:
			if item.is_of_kind(name) if is_kind else item.key == name:
				total += tally[item]
	return total


# This is the one loop over all stacks that most clicks need, so it calls nothing for a plain stack.
func _add_to(tally: Dictionary[CofferItem, int], counted: Array, factor: int) -> void:
	stacks += factor * counted.size()
	for stack: CofferStack in counted:
		tally[stack.item] = tally.get(stack.item, 0) + factor * stack.count
		if stack.data_text:
			data_bytes += factor * stack.data_text.to_utf8_buffer().size()
		for tag in stack.tags:
			data_bytes += factor * tag.to_utf8_buffer().size()
		if stack.contents:
			_add_to(packed, stack.contents.values(), factor)
