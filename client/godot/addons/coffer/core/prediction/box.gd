extends RefCounted
## One container, or the inside of one bag slot, while a request is tried on it. Change it only
## through the draft.

const Fields := preload("../../model/fields.gd")
const Self := preload("box.gd")
const Totals := preload("totals.gd")

enum Purpose { STORAGE, EQUIPMENT, CURSOR, OUTPUT, BANK, HELD }

# A container never changes, so its totals are kept with it, under this name. That spares each click
# a walk over a long list.
const _TOTALS := &"coffer_totals"

## As it was before the request.
var inventory: CofferInventory
## As it was before the request. It is null for the inside of a bag slot.
var container: CofferContainer
var key: String
var purpose := Purpose.STORAGE
var rules: CofferRules
var capacity := 0
## How many of its first slots are the hotbar.
var hotbar := 0
## For the inside of a bag slot: the box that has the slot. Else it is null.
var holder: Self
var holder_index := 0
## The units that timed crafts have taken from it, or null.
var held: Totals
## Their weight, with that of those from its open bags.
var held_weight := 0

var _stacks: Dictionary[int, CofferStack] = {}
var _is_in_order := true
# These two are worked out when first needed, and kept up to date from then on.
var _totals: Totals
var _cover := PackedInt32Array()


static func of_container(its_inventory: CofferInventory, listed: CofferContainer) -> Self:
	var box := Self.new()
	box.inventory = its_inventory
	box.container = listed
	box.key = listed.key
	box.rules = listed.rules
	box.capacity = listed.capacity
	box._stacks = listed.stacks
	if listed.has_meta(_TOTALS):
		box._totals = listed.get_meta(_TOTALS)
	if listed.key == CofferInventory.CURSOR:
		box.purpose = Purpose.CURSOR
	elif listed in its_inventory.held:
		box.purpose = Purpose.HELD
	elif listed.rules.is_equipment():
		box.purpose = Purpose.EQUIPMENT
	elif listed.rules.is_bank:
		box.purpose = Purpose.BANK
	elif listed.rules.is_take_only:
		box.purpose = Purpose.OUTPUT
	if listed.key == its_inventory.layout.hotbar_container:
		box.hotbar = its_inventory.layout.hotbar_size
	return box


static func of_bag_slot(its_holder: Self, index: int) -> Self:
	var box := Self.new()
	var names := its_holder.rules.slot_names
	box.inventory = its_holder.inventory
	box.key = "%s/%s" % [its_holder.key, names[index] if index < names.size() else str(index)]
	box.holder = its_holder
	box.holder_index = index
	box.follow_bag()
	return box


## Takes the rules and the contents of whatever lies in its bag slot now.
func follow_bag() -> void:
	var bag := holder.stack(holder_index)
	var opens: Dictionary = {}
	if bag != null and bag.count == 1:
		opens = bag.item.entry.get("opens", {})
	rules = CofferRules.new(opens)
	capacity = rules.grid.x * rules.grid.y + Fields.how_many(opens.get("slots", 0))
	_stacks = {}
	if bag != null:
		_stacks = bag.contents
	_totals = null
	_cover.clear()


func is_carried() -> bool:
	return not inventory.is_chest and purpose != Purpose.BANK and purpose != Purpose.HELD


func slowing() -> int:
	return maxi(rules.slowing, outer().rules.slowing)


func count_held(held_stacks: Array) -> void:
	var weight := Totals.new(held_stacks).weight()
	held_weight += weight
	if holder != null:
		holder.held_weight += weight
	if held == null:
		held = Totals.new([])
	held.add(held_stacks, 1)


func is_grid() -> bool:
	return rules.shape == CofferRules.Shape.GRID


## The box that the layout lists: this one, or the one that has its bag.
func outer() -> Self:
	return holder if holder != null else self


func stack(index: int) -> CofferStack:
	return _stacks.get(index)


## The filled slots, by rising index. Do not change them.
func stacks() -> Dictionary[int, CofferStack]:
	if not _is_in_order:
		_stacks.sort()
		_is_in_order = true
	return _stacks


func totals() -> Totals:
	if _totals == null:
		_totals = Totals.new(_stacks.values())
		if _is_untouched():
			container.set_meta(_TOTALS, _totals)
	return _totals


## The listed container as it is now. The box must not change after this.
func finish() -> CofferContainer:
	var finished := container.with_stacks(stacks())
	finished.set_meta(_TOTALS, totals())
	return finished


## Sets a slot of a listed container. null empties it.
func store(index: int, stored: CofferStack) -> void:
	assert(holder == null and (stored == null or stored.count > 0))
	if _is_untouched():
		_totals = totals().copy()
		_stacks = _stacks.duplicate()
	if _stacks.has(index):
		_count(index, -1)
	else:
		_is_in_order = false
	if stored == null:
		_stacks.erase(index)
	else:
		_stacks[index] = stored
		_count(index, 1)


## Whether the stack would lie on free cells from that corner. True outside grids.
func has_cells_for(corner: int, laid: CofferStack) -> bool:
	if not is_grid():
		return true
	var cells := _footprint(corner, laid)
	if not Rect2i(Vector2i.ZERO, rules.grid).encloses(cells):
		return false
	if _cover.is_empty():
		_cover.resize(capacity)
		for index in _stacks:
			_count_cover(index, 1)
	for y in range(cells.position.y, cells.end.y):
		for x in range(cells.position.x, cells.end.x):
			if _cover[y * rules.grid.x + x] > 0:
				return false
	return true


## The slot of the stack that covers that cell, or else the cell itself.
func corner_of(cell: int) -> int:
	if not is_grid() or cell >= capacity or _stacks.has(cell):
		return cell
	for corner in stacks():
		if _footprint(corner, _stacks[corner]).has_point(_position_of(cell)):
			return corner
	return cell


func _is_untouched() -> bool:
	return container != null and is_same(_stacks, container.stacks)


func _count(index: int, factor: int) -> void:
	_totals.add([_stacks[index]], factor)
	if not _cover.is_empty():
		_count_cover(index, factor)


# After a change of the catalog, stacks can overlap, and reach past the edges.
func _count_cover(index: int, factor: int) -> void:
	var cells := _footprint(index, _stacks[index])
	for y in range(cells.position.y, mini(cells.end.y, rules.grid.y)):
		for x in range(cells.position.x, mini(cells.end.x, rules.grid.x)):
			_cover[y * rules.grid.x + x] += factor


func _footprint(corner: int, laid: CofferStack) -> Rect2i:
	return Rect2i(_position_of(corner), laid.size)


func _position_of(cell: int) -> Vector2i:
	@warning_ignore("integer_division")
	return Vector2i(cell % rules.grid.x, cell / rules.grid.x)
