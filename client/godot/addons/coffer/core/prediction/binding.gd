extends RefCounted
## Who may hold a bound stack, and when a free one binds.

const Box := preload("box.gd")

# What is bound to an erased player is at home nowhere.
const _ERASED := "(erased)"


## Whether the stack, and all inside it, may lie in that inventory.
static func allows(inventory: CofferInventory, stack: CofferStack) -> bool:
	if stack.bound_to and not _is_at_home(inventory, stack.bound_to):
		return false
	if inventory.is_chest and stack.item.entry.get("bound", false):
		return false
	for inside: CofferStack in stack.contents.values():
		if not allows(inventory, inside):
			return false
	return true


## The name that units from [param source] are bound to once they lie in [param box].
static func name_on_arrival(box: Box, units: CofferStack, source: Box) -> String:
	if units.bound_to or box.inventory.is_chest:
		return units.bound_to
	var binds := false
	match units.item.entry.get("binds"):
		"on_pickup":
			binds = source.inventory.is_chest
		"on_equip":
			binds = box.purpose == Box.Purpose.EQUIPMENT and source.purpose != box.purpose
	return _name_of(box.inventory) if binds else ""


## A copy of the units with that name, and of a bag's contents with theirs.
static func on_arrival(box: Box, units: CofferStack, source: Box) -> CofferStack:
	var is_picked_up := source.inventory.is_chest and not box.inventory.is_chest
	var name := _name_of(box.inventory)
	var arrived := _picked_up(units, name) if is_picked_up else units.with_count(units.count)
	arrived.bound_to = name_on_arrival(box, units, source)
	return arrived


static func _picked_up(stack: CofferStack, name: String) -> CofferStack:
	var copy := stack.with_count(stack.count)
	if stack.bound_to.is_empty() and stack.item.entry.get("binds", "") == "on_pickup":
		copy.bound_to = name
	copy.contents = {}
	for slot in stack.contents:
		copy.contents[slot] = _picked_up(stack.contents[slot], name)
	return copy


static func _name_of(player: CofferInventory) -> String:
	return player.own_name if player.own_name else player.name


static func _is_at_home(inventory: CofferInventory, name: String) -> bool:
	var is_its_name := not inventory.is_chest and name == inventory.name
	return name != _ERASED and (is_its_name or name == inventory.own_name)
