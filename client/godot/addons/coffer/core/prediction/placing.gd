extends RefCounted
## The few ways in which units enter and leave slots. Every request is built from these.
##
## Units on their way are a stack of their own, which these functions change. The last of them to be
## placed carry its serial, and its place on the belt and in the hand.

const Accepting := preload("accepting.gd")
const Ageing := preload("ageing.gd")
const Allowance := preload("allowance.gd")
const Binding := preload("binding.gd")
const Box := preload("box.gd")
const Draft := preload("draft.gd")
const Spot := preload("spot.gd")
const Stacks := preload("stacks.gd")
const Totals := preload("totals.gd")

# The limits of a whole chest. A player's are twice these.
const _CHEST_STACKS_MAX := 4096
const _CHEST_DATA_BYTES_MAX := 4 << 20


## Lifts units out of the slot, which must hold them.
static func take(draft: Draft, spot: Spot, count: int, turns := false) -> CofferStack:
	var there := spot.stack()
	assert(count > 0 and count <= there.count)
	var units := there.with_count(count)
	var left := there.count - count
	if left > 0:
		units.serial = 0
	if left > 0 or not spot.box.is_carried():
		_unmark(units)
	if turns and Stacks.can_turn(units.item):
		units.is_turned = not units.is_turned
	draft.write(spot, there.with_count(left) if left > 0 else null)
	return units


## Places as many of the units as there is room for, counts them off, and returns how many.
static func put(draft: Draft, spot: Spot, units: CofferStack, source: Box) -> int:
	assert(units.count > 0)
	var placed := mini(units.count, _room(draft, spot, units, source))
	if placed == 0:
		return 0
	units.count -= placed
	var stack := spot.stack()
	if stack != null:
		stack = Ageing.merged(stack, units, placed, spot.box.slowing(), draft.now_ms)
	else:
		stack = Binding.on_arrival(spot.box, units, source)
		stack.count = placed
		stack.serial = units.serial if units.count == 0 else 0
		_unmark(stack)
		Ageing.arrive(stack, spot.box.slowing(), draft.now_ms)
	if units.count == 0:
		stack.belt_bits |= units.belt_bits
		stack.is_in_hand = stack.is_in_hand or units.is_in_hand
	if not spot.box.is_carried():
		_unmark(stack)
	if stack.contents and not spot.box.rules.holds_bags:
		stack.contents = _unmarked(stack.contents)
	draft.write(spot, stack)
	return placed


## Moves up to [param count] units, as many as fit, and returns how many.[br]
## Room is judged with the moving units taken out. So if only some fit, it starts again with those.
## If they fall short too, the container is over a limit, and no smaller number would fit either.
static func pour(draft: Draft, from: Spot, to: Spot, count: int, turns := false) -> int:
	var mark := draft.mark()
	var moving := mini(count, from.stack().count) if from.stack() != null else 0
	for _attempt in 2:
		if moving == 0:
			break
		var units := take(draft, from, moving, turns)
		moving = put(draft, to, units, from.box)
		if units.count == 0:
			return moving
		draft.rewind(mark)
	return 0


## Exchanges two stacks, if each slot takes all of the other's. [param turns] turns the first.
static func swap(draft: Draft, one: Spot, other: Spot, turns := false) -> void:
	if one.is_inside(other) or other.is_inside(one):
		return
	var mark := draft.mark()
	var from_one := take(draft, one, one.stack().count, turns)
	var from_other := take(draft, other, other.stack().count)
	put(draft, other, from_one, one.box)
	put(draft, one, from_other, other.box)
	if from_one.count > 0 or from_other.count > 0:
		draft.rewind(mark)


static func _room(draft: Draft, spot: Spot, units: CofferStack, source: Box) -> int:
	var box := spot.box
	var there := spot.stack()
	var room := Accepting.cap(box, spot.index, units) - (there.count if there != null else 0)
	if room <= 0:
		return 0
	if there == null:
		if not box.has_cells_for(spot.index, units) or not _takes_another(draft, box, units):
			return 0
	# A placeholder's real cap is unknown, so its stacks never grow.
	elif units.item.is_placeholder or Accepting.has_other(draft, spot, units, source):
		return 0
	return mini(room, Allowance.of(draft, box, units, source))


# Whether the box's whole inventory has room for one more such stack.
static func _takes_another(draft: Draft, box: Box, units: CofferStack) -> bool:
	var added := Totals.new([units])
	var stacks := added.stacks
	var data_bytes := added.data_bytes
	for each in draft.boxes_of(box.inventory):
		if each.holder == null:
			stacks += each.totals().stacks
			data_bytes += each.totals().data_bytes
	var factor := 1 if box.inventory.is_chest else 2
	if added.data_bytes > 0 and data_bytes > factor * _CHEST_DATA_BYTES_MAX:
		return false
	return stacks <= factor * _CHEST_STACKS_MAX


static func _unmark(stack: CofferStack) -> void:
	stack.belt_bits = 0
	stack.is_in_hand = false


# What is in a closed bag has left the belt and the hand.
static func _unmarked(contents: Dictionary[int, CofferStack]) -> Dictionary[int, CofferStack]:
	var copies: Dictionary[int, CofferStack] = {}
	for slot in contents:
		copies[slot] = contents[slot].with_count(contents[slot].count)
		_unmark(copies[slot])
	return copies
