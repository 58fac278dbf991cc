extends RefCounted
## Works out what a request will do to a player's slots, before the server says so.
##
## The folder prediction/ follows the server's rules, in shared/rules, step by step. It leaves out
## the reasons, since all refusals look alike here: nothing changes. Only the server gives serials,
## so a stack that is due a new one has 0 until the answer comes.

const Adding := preload("prediction/adding.gd")
const Belt := preload("prediction/belt.gd")
const Box := preload("prediction/box.gd")
const Clicks := preload("prediction/clicks.gd")
const Draft := preload("prediction/draft.gd")
const Judging := preload("prediction/judging.gd")
const Operation := preload("../wire/operation.gd")
const Sorting := preload("prediction/sorting.gd")
const Stacks := preload("prediction/stacks.gd")


## Replaces the entries of [param inventories], which are by handle, that the operation changes.
## Returns false, and changes nothing, unless it is sure of the outcome. A sure refusal changes
## nothing either, and returns true.[br]
## [param closed] gathers the handles of the chests that a run of operations has closed. They are
## still shown, but can no longer be touched. [param now_ms] is the world clock.
static func apply(
	operation: Operation,
	inventories: Dictionary[int, CofferInventory],
	closed: Array[int],
	now_ms: int
) -> bool:
	match operation.section_name:
		&"open", &"trade_ask", &"trade_offer", &"trade_cancel":
			return true
		&"close":
			closed.append((operation as CofferWire.CloseSection).chest)
			return true
		&"select":
			_select((operation as CofferWire.SelectSection).slot, inventories)
			return true
	if operation.is_query():
		return true
	var draft := Draft.new(inventories, closed, now_ms)
	_run(draft, operation)
	if not Judging.judge(draft):
		return draft.is_sure
	_check_piles(draft)
	if draft.is_sure:
		_arrange(draft)
	if draft.is_sure:
		draft.commit()
	return draft.is_sure


static func _select(slot: int, inventories: Dictionary[int, CofferInventory]) -> void:
	var own := inventories[CofferInventory.OWN]
	if slot < own.layout.hotbar_size and slot != own.selected:
		var changed := own.with_containers([])
		changed.selected = slot
		inventories[CofferInventory.OWN] = changed


static func _run(draft: Draft, operation: Operation) -> void:
	match operation.section_name:
		&"click":
			Clicks.click(draft, operation as CofferWire.ClickSection)
		&"drag":
			Clicks.drag(draft, operation as CofferWire.DragSection)
		&"move":
			Clicks.move(draft, operation as CofferWire.MoveSection)
		&"turn":
			Clicks.turn(draft, operation as CofferWire.TurnSection)
		&"shift":
			Adding.shift(draft, operation as CofferWire.ShiftSection)
		_:
			draft.is_sure = false


# A pile refuses what cannot be discarded. The server tells a newcomer by its serial, which a
# predicted stack may lack.
static func _check_piles(draft: Draft) -> void:
	for write in draft.writes:
		var stack := write.box.stack(write.index)
		if stack != null and Draft.is_pile(write.box.inventory) and not Stacks.can_discard(stack):
			draft.is_sure = false


# What a layout does by itself after a change.
static func _arrange(draft: Draft) -> void:
	var is_own_changed := false
	for box in draft.changed_boxes():
		is_own_changed = is_own_changed or box.inventory == draft.own
		if box.rules.entry.get("sorted", false):
			Sorting.sort(draft, box)
	if is_own_changed:
		Belt.refill(draft)
