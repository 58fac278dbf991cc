extends RefCounted
## The requests that name exact slots: click, drag, move and turn.

const Accepting := preload("accepting.gd")
const Draft := preload("draft.gd")
const Placing := preload("placing.gd")
const Spot := preload("spot.gd")
const Stacks := preload("stacks.gd")


static func click(draft: Draft, asked: CofferWire.ClickSection) -> void:
	var spot := draft.find_slot(asked.place)
	var cursor := draft.cursor
	if spot == null or spot.equals(cursor):
		return
	var held := cursor.stack()
	if held == null:
		var count := spot.stack().count if spot.stack() != null else 0
		Placing.pour(draft, spot, cursor, ceili(count / 2.0) if asked.right else count)
	elif Accepting.has_other(draft, spot, held, cursor.box):
		Placing.swap(draft, cursor, spot)
	else:
		Placing.pour(draft, cursor, spot, 1 if asked.right else held.count)


## It passes over the cursor, slots that it has seen, and slots with another item.
static func drag(draft: Draft, asked: CofferWire.DragSection) -> void:
	var cursor := draft.cursor
	var held := cursor.stack()
	if held == null:
		return
	var targets: Array[Spot] = []
	for place in asked.places:
		var spot := draft.find_slot(place)
		if spot == null:
			return
		if spot.equals(cursor) or targets.any(spot.equals):
			continue
		if Accepting.has_other(draft, spot, held, cursor.box):
			continue
		if Accepting.cap(spot.box, spot.index, held) == 0:
			return
		targets.append(spot)
	for spot in targets:
		@warning_ignore("integer_division")
		Placing.pour(draft, cursor, spot, 1 if asked.one_each else held.count / targets.size())


static func move(draft: Draft, asked: CofferWire.MoveSection) -> void:
	var from := draft.find_slot(asked.from)
	var cell := draft.find_cell(asked.to)
	if from == null or cell == null or from.stack() == null:
		return
	var stack := from.stack()
	if asked.count > stack.count and not asked.up_to:
		return
	var is_whole := asked.count >= stack.count
	var to := cell.corner()
	if to.equals(from):
		# Onto itself, a whole stack turns, or in a grid it moves over to that cell.
		if is_whole and not cell.equals(from):
			Placing.pour(draft, from, cell, stack.count, asked.turn)
		elif is_whole and asked.turn:
			_turn_in_place(draft, from)
	elif Accepting.has_other(draft, to, stack, from.box):
		if is_whole:
			Placing.swap(draft, from, to, asked.turn)
	elif not to.is_inside(from):
		Placing.pour(draft, from, to, asked.count, asked.turn)


static func turn(draft: Draft, asked: CofferWire.TurnSection) -> void:
	var spot := draft.find_slot(asked.place)
	if spot != null and spot.stack() != null:
		_turn_in_place(draft, spot)


# Nothing enters the container, so no rule but the grid's has a say.
static func _turn_in_place(draft: Draft, spot: Spot) -> void:
	var stack := spot.stack()
	if not Stacks.can_turn(stack.item):
		return
	var turned := stack.with_count(stack.count)
	turned.is_turned = not stack.is_turned
	var mark := draft.mark()
	draft.write(spot, null)
	if spot.box.has_cells_for(spot.index, turned):
		draft.write(spot, turned)
	else:
		draft.rewind(mark)
