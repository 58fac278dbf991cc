extends RefCounted
## The add rule, which tops up alike stacks in order and then opens empty slots in order, and the
## shift-click that uses it.

const Accepting := preload("accepting.gd")
const Box := preload("box.gd")
const Draft := preload("draft.gd")
const Fields := preload("../../model/fields.gd")
const Placing := preload("placing.gd")
const Spot := preload("spot.gd")
const Stacks := preload("stacks.gd")

## Which of a container's slots may be used.
enum Slots { ALL, ON_HOTBAR, OFF_HOTBAR }


static func shift(draft: Draft, asked: CofferWire.ShiftSection) -> void:
	var from := draft.find_slot(asked.place)
	var chest := draft.find_inventory(asked.chest)
	if from == null or chest == null or from.stack() == null:
		return
	if from.box.inventory != draft.own:
		_send(draft, from, _intake_of(draft, draft.own), Slots.ALL)
	elif chest != draft.own:
		_send(draft, from, _intake_of(draft, chest), Slots.ALL)
	elif from.box.purpose != Box.Purpose.STORAGE:
		_send(draft, from, _own_storage(draft), Slots.ALL)
	elif _wear(draft, from):
		return
	elif from.index < from.box.hotbar:
		_send(draft, from, _own_storage(draft), Slots.OFF_HOTBAR)
	elif draft.own.layout.hotbar_size > 0:
		_send(draft, from, draft.boxes_of(draft.own), Slots.ON_HOTBAR)


## Counts off the units that it places.
static func insert(
	draft: Draft, boxes: Array[Box], slots: Slots, units: CofferStack, source: Box
) -> void:
	if units.item.max_stack > 1 and Stacks.can_merge(units):
		for box in boxes:
			_top_up(draft, box, _span(box, slots), units, source)
	var was_turned := units.is_turned
	for box in boxes:
		units.is_turned = was_turned and not box.is_grid()
		_open_slots(draft, box, _span(box, slots), units, source)
		if box.is_grid() and Stacks.can_turn(units.item):
			units.is_turned = true
			_open_slots(draft, box, _span(box, slots), units, source)


# The containers that take an inventory's new items, in order.
static func _intake_of(draft: Draft, inventory: CofferInventory) -> Array[Box]:
	var boxes := draft.boxes_of(inventory)
	if not inventory.permits.is_empty():
		boxes = boxes.filter(_may_deposit)
	var fill_order := Fields.words(inventory.layout.entry, "fill_order")
	if fill_order.is_empty():
		return boxes.filter(_is_storage)
	var intake: Array[Box] = []
	for key in fill_order:
		for box in boxes:
			if box.outer().key == key and not box.rules.holds_bags:
				intake.append(box)
	return intake


static func _own_storage(draft: Draft) -> Array[Box]:
	return _intake_of(draft, draft.own).filter(_is_storage)


static func _may_deposit(box: Box) -> bool:
	return box.inventory.permit(box.key).allows(CofferPermit.Verb.DEPOSIT)


static func _is_storage(box: Box) -> bool:
	return box.purpose == Box.Purpose.STORAGE


static func _wear(draft: Draft, from: Spot) -> bool:
	for box in draft.boxes_of(draft.own):
		for index in box.capacity if box.purpose == Box.Purpose.EQUIPMENT else 0:
			if box.stack(index) == null and Placing.pour(draft, from, Spot.new(box, index), 1) > 0:
				return true
	return false


# As in Placing.pour, a part is taken anew once it is known how large it can be. If even that does
# not fit, the server searches for a smaller one.
static func _send(draft: Draft, from: Spot, boxes: Array[Box], slots: Slots) -> void:
	var mark := draft.mark()
	var count := from.box.inventory.permit(from.box.key).most_to_take(from.stack())
	if count == 0:
		return
	for _attempt in 2:
		var units := Placing.take(draft, from, count)
		insert(draft, boxes, slots, units, from.box)
		if units.count == 0:
			return
		draft.rewind(mark)
		count -= units.count
		if count == 0:
			return
	draft.is_sure = false


# The first slot, and one past the last.
static func _span(box: Box, slots: Slots) -> Vector2i:
	var first := box.hotbar if slots == Slots.OFF_HOTBAR else 0
	return Vector2i(first, box.hotbar if slots == Slots.ON_HOTBAR else box.capacity)


static func _top_up(
	draft: Draft, box: Box, span: Vector2i, units: CofferStack, source: Box
) -> void:
	var stacks := box.stacks()
	for index: int in stacks.keys():
		var there := stacks[index]
		if there.item != units.item or there.count >= there.item.max_stack:
			continue
		if units.count == 0 or index >= span.y:
			return
		var spot := Spot.new(box, index)
		if index < span.x or Accepting.has_other(draft, spot, units, source):
			continue
		if Placing.put(draft, spot, units, source) == 0:
			return  # the container's other stacks would say the same


static func _open_slots(
	draft: Draft, box: Box, span: Vector2i, units: CofferStack, source: Box
) -> void:
	for index in range(span.x, span.y):
		if units.count == 0:
			return
		if box.stack(index) != null or not box.has_cells_for(index, units):
			continue
		var placed := Placing.put(draft, Spot.new(box, index), units, source)
		if placed == 0 and box.rules.shape != CofferRules.Shape.NAMED:
			return  # the container's other slots would say the same
