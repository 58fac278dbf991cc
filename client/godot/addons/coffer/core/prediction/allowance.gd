extends RefCounted
## How many units the limits on weight, and the caps on items and kinds, allow into a container. The
## cursor has none of its own, but is no way around the others: it takes from outside only what they
## would, and they keep room for what it holds.

const Accepting := preload("accepting.gd")
const Box := preload("box.gd")
const Draft := preload("draft.gd")
const Stacks := preload("stacks.gd")
const Totals := preload("totals.gd")

const _NO_LIMIT := Stacks.COUNT_MAX


## For units that come from [param source]. It does not look at slots.
static func of(draft: Draft, box: Box, units: CofferStack, source: Box) -> int:
	if source.is_carried() or not box.is_carried():
		return _own_room(box, units, null)
	var held := draft.cursor.stack()
	if box == draft.cursor.box:
		var held_units := held.count if held != null else 0
		return maxi(_carried_room(draft, units, null, null) - held_units, 0)
	if held == null:
		return _own_room(box, units, null)
	var room := _own_room(box, units, _reserved_in(draft, box, held))
	var outer := box.outer()
	if outer.rules.holds_bags:
		room = mini(room, _room_by_weight(outer, units, _reserved_in_bags_of(draft, outer, held)))
	return room


# In these, `reserved` is a stack for which room is to stay, or null.
static func _own_room(box: Box, units: CofferStack, reserved: CofferStack) -> int:
	var room := _room_by_weight(box, units, reserved)
	if box.holder != null:
		room = mini(room, _room_by_weight(box.holder, units, reserved))
	for field: String in ["max_items", "max_kinds"]:
		if box.rules.entry.has(field):
			room = mini(room, _room_by_caps(box, field, units, reserved))
	return room


static func _room_by_weight(box: Box, units: CofferStack, reserved: CofferStack) -> int:
	if not box.rules.entry.has("max_weight"):
		return _NO_LIMIT
	var limit: float = box.rules.entry["max_weight"]
	var left := Totals.thousandths(limit) - box.totals().weight() - _totals_of(reserved).weight()
	return _times(_totals_of(units.with_count(1)).weight(), left - box.held_weight)


static func _room_by_caps(
	box: Box, field: String, units: CofferStack, reserved: CofferStack
) -> int:
	var caps: Dictionary = box.rules.entry[field]
	var is_kind := field == "max_kinds"
	var looks_inside := not box.rules.holds_bags
	var each := _totals_of(units.with_count(1))
	var kept := _totals_of(reserved)
	var room := _NO_LIMIT
	for name: String in caps:
		var needed := each.under_cap(name, is_kind, looks_inside)
		if needed > 0:
			var left: int = caps[name]
			left -= box.totals().under_cap(name, is_kind, looks_inside)
			left -= kept.under_cap(name, is_kind, looks_inside)
			left -= box.held.under_cap(name, is_kind, looks_inside) if box.held != null else 0
			room = mini(room, _times(needed, left))
	return room


# How many times that need can be met from what is left.
static func _times(needed: int, left: int) -> int:
	@warning_ignore("integer_division")
	return _NO_LIMIT if needed == 0 else maxi(left, 0) / needed


static func _totals_of(stack: CofferStack) -> Totals:
	return Totals.new([stack] if stack != null else [])


# How many of the units one of a player's containers is fit to carry, but for weight and caps.
# Storage counts even if it is full.
static func _places_for(box: Box, units: CofferStack) -> int:
	if box.purpose == Box.Purpose.STORAGE:
		return _NO_LIMIT if Accepting.cap(box, 0, units) > 0 else 0
	var places := 0
	for index in box.capacity if box.purpose == Box.Purpose.EQUIPMENT else 0:
		if box.stack(index) == null and Accepting.cap(box, index, units) > 0:
			places += 1
	return places


# What the player's containers would take together, without `left_out`, and without the open bags in
# `bags_left_out`. Either may be null.
static func _carried_room(
	draft: Draft, units: CofferStack, left_out: Box, bags_left_out: Box
) -> int:
	var boxes := draft.boxes_of(draft.own)
	var heeds_filters := boxes.any(func(box: Box) -> bool: return _places_for(box, units) > 0)
	var total := 0
	var shared := 0  # what a container's weight leaves for its open bags, which follow it
	for box in boxes:
		var is_storage := box.purpose == Box.Purpose.STORAGE and box.capacity > 0
		var room := _NO_LIMIT if is_storage and not heeds_filters else _places_for(box, units)
		if box == left_out or (box.holder != null and box.holder == bags_left_out):
			room = 0
		if room > 0:
			room = mini(room, _own_room(box, units, null))
		if box.holder != null:
			room = mini(room, shared)
			shared -= room
		elif box.rules.holds_bags:
			shared = _room_by_weight(box, units, null)
		total += room
	return mini(total, _NO_LIMIT)


# The part of the cursor's stack that only this container has room for.
static func _reserved_in(draft: Draft, box: Box, held: CofferStack) -> CofferStack:
	var elsewhere := _carried_room(draft, held, box, null)
	return _part_of(held, mini(held.count - elsewhere, _places_for(box, held)))


# The same for the open bags in a container, which all count towards its weight.
static func _reserved_in_bags_of(draft: Draft, outer: Box, held: CofferStack) -> CofferStack:
	for box in draft.boxes_of(draft.own):
		if box.holder == outer and _places_for(box, held) > 0:
			return _part_of(held, held.count - _carried_room(draft, held, outer, outer))
	return null


static func _part_of(stack: CofferStack, count: int) -> CofferStack:
	return stack.with_count(count) if count > 0 else null
