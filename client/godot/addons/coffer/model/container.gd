class_name CofferContainer
extends RefCounted
## One group of an inventory's slots, at one moment. It never changes.

## The handle of its inventory.
var handle: int
## Its name, such as [code]"main"[/code]. An open bag's is like [code]"bags/0"[/code].
var key: String
## How many slots it has. After a change of the catalog, stacks can lie past these.
var capacity: int
## Its shape, and what it takes.
var rules: CofferRules
## True for a bank that the game has not allowed.
var is_locked := false
## The filled slots, by rising index.
var stacks: Dictionary[int, CofferStack] = {}
## The sum by which the client checks a patch from the server. A predicted container has none.
var checksum := 0

var _counts: Dictionary[String, int] = {}


func _init(inventory_handle: int, its_key: String, slots: int, its_rules: CofferRules) -> void:
	handle = inventory_handle
	key = its_key
	capacity = slots
	rules = its_rules


## The address of a slot, for a request.
func slot(index: int) -> CofferSlot:
	return CofferSlot.new(handle, key, index)


## What lies in that slot, or [code]null[/code]. In a grid, a stack lies in its top left cell.
func stack(index: int) -> CofferStack:
	return stacks.get(index)


## How many slots to draw: also those past the capacity, and of a list those in use and one more.
func size() -> int:
	var used: int = 0 if stacks.is_empty() else stacks.keys().back() + 1
	var usable := mini(used + 1, capacity) if rules.shape == CofferRules.Shape.LIST else capacity
	return maxi(used, usable)


## The column and row of a grid's slot.
func cell_of(index: int) -> Vector2i:
	assert(rules.shape == CofferRules.Shape.GRID)
	@warning_ignore("integer_division")
	return Vector2i(index % rules.grid.x, index / rules.grid.x)


## The slot of the stack that covers that cell of a grid, or else [param index] itself.
func covering(index: int) -> int:
	if rules.shape != CofferRules.Shape.GRID or stacks.has(index) or index >= capacity:
		return index
	var cell := cell_of(index)
	for corner in stacks:
		if corner < index and Rect2i(cell_of(corner), stacks[corner].size).has_point(cell):
			return corner
	return index


## The units of each item that lie in its slots, by key.
func counts() -> Dictionary[String, int]:
	if _counts.is_empty():
		for held: CofferStack in stacks.values():
			_counts[held.item.key] = _counts.get(held.item.key, 0) + held.count
	return _counts


## A container like this one, with other stacks. They must be in the order of their slots.
func with_stacks(others: Dictionary[int, CofferStack]) -> CofferContainer:
	var copy := CofferContainer.new(handle, key, capacity, rules)
	copy.is_locked = is_locked
	copy.stacks = others
	return copy


## A container like this one, in which these slots have other stacks, or [code]null[/code] for none.
func with_changes(changes: Dictionary[int, CofferStack]) -> CofferContainer:
	var others: Dictionary[int, CofferStack] = stacks.duplicate()
	var copy := with_stacks(others)
	copy._counts = counts().duplicate()
	var is_in_order := true
	for index in changes:
		copy._add_to_counts(stack(index), -1)
		copy._add_to_counts(changes[index], 1)
		if changes[index] == null:
			others.erase(index)
		else:
			is_in_order = is_in_order and others.has(index)
			others[index] = changes[index]
	if not is_in_order:
		others.sort()
	return copy


func _add_to_counts(held: CofferStack, factor: int) -> void:
	if held == null:
		return
	_counts[held.item.key] = _counts.get(held.item.key, 0) + factor * held.count
	if _counts[held.item.key] == 0:
		_counts.erase(held.item.key)
