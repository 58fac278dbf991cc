extends RefCounted
## A sorted container lifts its stacks after each change, orders them, and lays them down again from
## the first slot.

const Accepting := preload("accepting.gd")
const Adding := preload("adding.gd")
const Box := preload("box.gd")
const Draft := preload("draft.gd")
const Fields := preload("../../model/fields.gd")
const Placing := preload("placing.gd")
const Spot := preload("spot.gd")
const Stacks := preload("stacks.gd")

# Sorting more would cost a frame, and each message from the server has it done again. In a grid,
# each stack searches the cells for a place.
const _STACKS_MAX := 128
const _GRID_CELLS_MAX := 128


static func sort(draft: Draft, box: Box) -> void:
	if box.stacks().size() > _STACKS_MAX or (box.is_grid() and box.capacity > _GRID_CELLS_MAX):
		draft.is_sure = false
		return
	var mark := draft.mark()
	var lifted := _lift_in_order(draft, box)
	for at in range(1, lifted.size()):
		if _are_ordered_by_data(lifted[at - 1], lifted[at]):
			draft.is_sure = false
	if not _lay_down(draft, box, lifted):
		draft.rewind(mark)


# A stack that its slot no longer takes whole stays where it is, since it might not go back.
static func _lift_in_order(draft: Draft, box: Box) -> Array[CofferStack]:
	var categories := Fields.words(box.rules.entry, "categories")
	var keys: Array[Array] = []
	for index in box.stacks():
		var stack := box.stack(index)
		if index >= box.hotbar and stack.count <= Accepting.cap(box, index, stack):
			keys.append(_key_of(stack, box.is_grid(), categories) + [index])
	keys.sort()
	var lifted: Array[CofferStack] = []
	for key in keys:
		var index: int = key.back()
		lifted.append(Placing.take(draft, Spot.new(box, index), box.stack(index).count))
	return lifted


# Godot orders arrays by their first difference.
static func _key_of(stack: CofferStack, is_grid: bool, categories: PackedStringArray) -> Array:
	var item := stack.item
	var tags := []
	for tag in stack.tags:
		tags.append_array([tag, stack.tags[tag]])
	return [
		-item.size.x * item.size.y if is_grid else 0,
		Stacks.rank(item, categories),
		int(item.is_placeholder),
		item.id,
		item.key,
		tags,
		int(not stack.data_text.is_empty()),
		stack.bound_to,
		-stack.count,
	]


# The server then goes by the data's exact values, which Godot's JSON cannot give.
static func _are_ordered_by_data(one: CofferStack, other: CofferStack) -> bool:
	if one.data_text.is_empty() or other.data_text.is_empty() or one.data_text == other.data_text:
		return false
	if one.item != other.item or one.tags != other.tags:
		return false
	return one.item.max_stack > 1 and one.item.entry.get("merges_tags", false)


# Returns whether all of it went down.
static func _lay_down(draft: Draft, box: Box, lifted: Array[CofferStack]) -> bool:
	var spot := Spot.new(box, box.hotbar)
	for units in lifted:
		if box.is_grid():
			Adding.insert(draft, [box], Adding.Slots.ALL, units, box)
		else:
			_lay_from(draft, spot, units)
		if units.count > 0:
			return false
	return true


# Moves the spot on to the last slot that it fills.
static func _lay_from(draft: Draft, spot: Spot, units: CofferStack) -> void:
	while spot.index < spot.box.capacity:
		Placing.put(draft, spot, units, spot.box)
		# If an empty slot takes none, no later slot will.
		if units.count == 0 or spot.stack() == null:
			return
		spot.index += 1
