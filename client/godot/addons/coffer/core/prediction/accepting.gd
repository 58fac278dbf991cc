extends RefCounted
## Which stacks a slot takes at all, and with which it merges them.

const Binding := preload("binding.gd")
const Box := preload("box.gd")
const Draft := preload("draft.gd")
const Spot := preload("spot.gd")
const StackBytes := preload("../stack_bytes.gd")
const Stacks := preload("stacks.gd")


## The most such units that the slot may hold. It is 0 if it does not take them.
static func cap(box: Box, index: int, units: CofferStack) -> int:
	if index >= box.capacity or box.purpose == Box.Purpose.OUTPUT:
		return 0
	if not _passes_filter(box.rules, units) or not Binding.allows(box.inventory, units):
		return 0
	if box.holder != null and Stacks.depth(units) >= StackBytes.BAG_DEPTH_MAX:
		return 0
	var item := units.item
	if box.purpose != Box.Purpose.EQUIPMENT:
		return Stacks.max_stack(item)
	if box.rules.holds_bags:
		return int(item.entry.has("opens"))
	var slot_name := box.rules.slot_names[index]
	return int(item.equip == slot_name or slot_name in item.slot_tags)


## Whether the slot has a stack that is not like the units from [param source].
static func has_other(draft: Draft, spot: Spot, units: CofferStack, source: Box) -> bool:
	var there := spot.stack()
	if there == null:
		return false
	if not Stacks.are_of_one_item(there, units) or there.tags != units.tags:
		return true
	if not Stacks.can_merge(there) or not Stacks.can_merge(units):
		return true
	if there.bound_to != Binding.name_on_arrival(spot.box, units, source):
		return true
	# The server compares data as exact values, which Godot's JSON cannot.
	if there.data_text and units.data_text and there.data_text != units.data_text:
		draft.is_sure = false
	return there.data_text != units.data_text


# What is in an open bag is for that bag's own filter to judge.
static func _passes_filter(rules: CofferRules, stack: CofferStack) -> bool:
	if rules.accepts.is_empty():
		return true
	if not rules.holds_bags:
		for inside: CofferStack in stack.contents.values():
			if not _passes_filter(rules, inside):
				return false
	return Stacks.is_accepted(stack.item, rules.accepts)
