extends RefCounted
## The slots that a player can reach, while one request is tried on them. Trying something is doing
## it and rewinding. The inventories stay as they are until [method commit].

const Box := preload("box.gd")
const Spot := preload("spot.gd")
const Stacks := preload("stacks.gd")

## A rule clears this if it cannot tell what the server will do.
var is_sure := true
var own: CofferInventory
var cursor: Spot
## All that has been done and not rewound. A write in a bag is one to the bag's slot.
var writes: Array[Write] = []
## The world clock.
var now_ms: int
## The permits of the chests whose quotas the request draws on, by handle.
var permits: Dictionary[int, Dictionary] = {}

var _inventories: Dictionary[int, CofferInventory]
var _closed: Array[int]
var _boxes: Dictionary[CofferInventory, Array] = {}


func _init(inventories: Dictionary[int, CofferInventory], closed: Array[int], at_ms: int) -> void:
	now_ms = at_ms
	_inventories = inventories
	_closed = closed
	own = inventories[CofferInventory.OWN]
	cursor = Spot.new(_find_box(own, CofferInventory.CURSOR), 0)


static func is_pile(inventory: CofferInventory) -> bool:
	return inventory.is_chest and inventory.name.begins_with("pile.")


## In the server's order: each listed container, followed by the insides of its bag slots.
func boxes_of(inventory: CofferInventory) -> Array[Box]:
	if not _boxes.has(inventory):
		var boxes: Array[Box] = []
		for listed: CofferContainer in inventory.listed.values():
			var box := Box.of_container(inventory, listed)
			boxes.append(box)
			for index in listed.capacity if listed.rules.holds_bags else 0:
				boxes.append(Box.of_bag_slot(box, index))
		_count_held(inventory, boxes)
		_boxes[inventory] = boxes
	return _boxes[inventory]


## The player's own inventory or an open chest. For any other handle it is null, and the draft is
## not sure, since the server may have opened or closed a chest by then.
func find_inventory(handle: int) -> CofferInventory:
	var found: CofferInventory = _inventories.get(handle)
	if found == null or found.is_watched or handle in _closed or _is_spent_pile(found):
		is_sure = false
		return null
	return found


## The cell that a request names, or null if the player cannot touch it.
func find_cell(place: CofferWire.PlaceRecord) -> Spot:
	var inventory := find_inventory(place.inventory)
	if inventory == null:
		return null
	var box := _find_box(inventory, place.container if place.container else _usual_key(inventory))
	if box == null or box.outer().container.is_locked:
		return null
	var exists := place.slot < box.capacity or box.stack(place.slot) != null
	return Spot.new(box, place.slot) if exists else null


## The same, but in a grid it is the slot of the stack that covers the cell.
func find_slot(place: CofferWire.PlaceRecord) -> Spot:
	var cell := find_cell(place)
	return cell.corner() if cell != null else null


## Sets a slot, and checks no rule. null empties it.
func write(spot: Spot, stack: CofferStack) -> void:
	var box := spot.box
	if box.holder == null:
		writes.append(Write.new(spot, stack))
		_store(box, spot.index, stack)
		return
	var bag := box.holder.stack(box.holder_index)
	bag = bag.with_count(bag.count)
	bag.contents = bag.contents.duplicate()
	if stack == null:
		bag.contents.erase(spot.index)
	else:
		bag.contents[spot.index] = stack
		bag.contents.sort()
	write(Spot.new(box.holder, box.holder_index), bag)


## Names the present state, for [method rewind].
func mark() -> int:
	return writes.size()


func rewind(to_mark: int) -> void:
	while writes.size() > to_mark:
		var last: Write = writes.pop_back()
		_store(last.box, last.index, last.before)


## The listed containers that differ from what they were.
func changed_boxes() -> Array[Box]:
	var changed: Array[Box] = []
	for each in writes:
		var box := each.box
		if box in changed:
			continue
		if not Stacks.are_equal(box.container.stack(each.index), box.stack(each.index)):
			changed.append(box)
	return changed


## Replaces the inventories that have changed. The draft is of no use after that.
func commit() -> void:
	assert(is_sure)
	for box in changed_boxes():
		var handle := box.inventory.handle
		_inventories[handle] = _inventories[handle].with_containers([box.finish()])
	for handle in permits:
		_inventories[handle] = _inventories[handle].with_containers([])
		_inventories[handle].permits = permits[handle]


# Held units count towards the limits of the box that they came from, whose position ends their
# container's key. Those after the cursor are not the layout's, and have no limits.
static func _count_held(inventory: CofferInventory, boxes: Array[Box]) -> void:
	for container in inventory.held:
		var origin := container.key.get_slice(".", 1).to_int()
		if origin >= 0 and origin < boxes.size():
			boxes[origin].count_held(container.stacks.values())


# A `main` that the layout has lost is never the default.
static func _usual_key(inventory: CofferInventory) -> String:
	var described := inventory.layout.containers
	return "main" if described.is_empty() or described.has("main") else described.keys()[0]


# A pile goes with its last stack.
static func _is_spent_pile(inventory: CofferInventory) -> bool:
	if not is_pile(inventory):
		return false
	return inventory.containers.all(
		func(each: CofferContainer) -> bool: return each.stacks.is_empty()
	)


func _find_box(inventory: CofferInventory, key: String) -> Box:
	for box in boxes_of(inventory):
		if box.key == key:
			return box
	return null


func _store(box: Box, index: int, stack: CofferStack) -> void:
	box.store(index, stack)
	if box.rules.holds_bags:
		for inside in boxes_of(box.inventory):
			if inside.holder == box and inside.holder_index == index:
				inside.follow_bag()


class Write:
	var box: Box
	var index: int
	var before: CofferStack
	var after: CofferStack

	func _init(spot: Spot, written: CofferStack) -> void:
		after = written
		box = spot.box
		index = spot.index
		before = spot.stack()
