extends RefCounted
## A belt fills its empty slots by itself. It holds nothing: its slots are marks on carried stacks.

const Box := preload("box.gd")
const Draft := preload("draft.gd")
const Fields := preload("../../model/fields.gd")
const Spot := preload("spot.gd")
const Stacks := preload("stacks.gd")


## Fills the slots that have lost their stack in this draft, with more of the same item, and then
## those of a belt with [code]auto_fill[/code], with anything.
static func refill(draft: Draft) -> void:
	var belt: Dictionary = draft.own.layout.entry.get("belt", {})
	var fills_itself: bool = belt.get("auto_fill", false)
	if belt.is_empty() or not (fills_itself or draft.writes.any(_may_have_unmarked)):
		return
	var before: Dictionary[int, CofferItem] = {}
	for container in draft.own.carried():
		_note_items(container.stacks, before)
	var now: Dictionary[int, CofferItem] = {}
	for box in draft.boxes_of(draft.own):
		if box.is_carried():
			_note_items(box.stacks(), now)
	var refills: PackedStringArray = belt.get("refills", ["consumable"])
	var empty: Array[int] = []
	for slot in draft.own.layout.belt_size:
		if now.has(slot):
			continue
		var lost: CofferItem = before.get(slot)
		var is_refilled := lost != null and Stacks.rank(lost, refills) < refills.size()
		if not is_refilled or not _fill(draft, belt, slot, lost):
			empty.append(slot)
	if fills_itself:
		for slot in empty:
			_fill(draft, belt, slot, null)


static func _may_have_unmarked(write: Draft.Write) -> bool:
	var before := write.before
	return before != null and (before.belt_bits != 0 or not before.contents.is_empty())


# Adds the item that each slot of the belt points at.
static func _note_items(
	stacks: Dictionary[int, CofferStack], items: Dictionary[int, CofferItem]
) -> void:
	for stack: CofferStack in stacks.values():
		var slot := 0
		while stack.belt_bits >> slot != 0:
			if stack.belt_bits & (1 << slot):
				items[slot] = stack.item
			slot += 1


# Points the slot at the first free stack of that item or, with null, of any. False without one.
static func _fill(draft: Draft, belt: Dictionary, slot: int, item: CofferItem) -> bool:
	var accepts := PackedStringArray()
	if belt["slots"] is Array:
		var described: Dictionary = belt["slots"][slot]
		accepts = Fields.words(described, "accepts")
	for box in draft.boxes_of(draft.own):
		if box.purpose != Box.Purpose.STORAGE or not box.outer().rules.entry.get("in_reach", true):
			continue
		var stacks := box.stacks()
		for index in stacks:
			var stack := stacks[index]
			if stack.belt_bits != 0 or (item != null and stack.item != item):
				continue
			if Stacks.is_accepted(stack.item, accepts):
				var marked := stack.with_count(stack.count)
				marked.belt_bits = 1 << slot
				draft.write(Spot.new(box, index), marked)
				return true
	return false
