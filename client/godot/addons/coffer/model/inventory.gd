class_name CofferInventory
extends RefCounted
## All the slots of a player or a chest, at one moment.
##
## It never changes. Each change makes a new one, which [signal CofferClient.inventory_changed] hands
## over.
## [codeblock]
## var main := player.inventory.container("main")
## for index in main.stacks:
##     print(index, ": ", main.stacks[index].item.name)
## [/codeblock]

const _Fields := preload("fields.gd")

## The handle of a player's own inventory.
const OWN := 0
## The key of the container, of one slot, that has what a player holds with the pointer.
const CURSOR := "cursor"

## The number by which requests name it.
var handle: int
## The name of its player or chest.
var name: String
## True for a chest or a pile, and false for a player.
var is_chest: bool
## True if the game only shows it to this player, who cannot touch it.
var is_watched: bool
## True if the game follows it.
var is_followed: bool
## It rises by one with each change that the server makes.
var revision: int
## A player's account, or the name whose own a chest is. It may be empty.
var own_name: String
## The selected slot of the hotbar.
var selected: int
## Its layout, which is empty for a chest without one.
var layout: CofferLayout
## The containers, by key, as the server lists them: with the cursor and those of [member held],
## and without open bags.
var listed: Dictionary[String, CofferContainer] = {}
## The containers to draw, in order: each open bag after the container that holds it, and no cursor.
var containers: Array[CofferContainer] = []
## The containers in which a player's orders hold their inputs. Nobody can touch them, and they
## count only towards weight and caps.
var held: Array[CofferContainer] = []
## A player's timed crafts, in the order in which they finish, or the one that a furnace is at.
var orders: Array[CofferOrder] = []
## What the server has said that the player may do in this chest, by the containers' keys. The empty
## key is for all others. Read it through [method permit].
var permits: Dictionary[String, CofferPermit] = {}

## What the player holds with the pointer, or [code]null[/code].
var cursor: CofferStack:
	get:
		return listed[CURSOR].stack(0) if listed.has(CURSOR) else null

var _by_key: Dictionary[String, CofferContainer] = {}


## The container with that key, or [code]null[/code]. Without a key it is [code]main[/code], or else
## the first.
func container(key := "") -> CofferContainer:
	if key.is_empty() and not containers.is_empty():
		# A `main` that the layout has lost only lingers until it is drained.
		var main: CofferContainer = _by_key.get("main")
		return main if main != null and main.capacity > 0 else containers[0]
	return _by_key.get(key)


## What the player may do in that container of an open chest. In any other inventory it allows
## everything.
func permit(container_key: String) -> CofferPermit:
	var found: CofferPermit = permits.get(container_key, permits.get(""))
	return found if found != null else CofferPermit.new()


## The address of a slot, for a request.
func slot(container_key: String, index: int) -> CofferSlot:
	return CofferSlot.new(handle, container_key, index)


## The address of the equipment slot with that name, such as [code]"head"[/code], or
## [code]null[/code].
func named_slot(slot_name: String) -> CofferSlot:
	for each in containers:
		var index := each.rules.slot_names.find(slot_name)
		if index >= 0:
			return each.slot(index)
	return null


## What lies in that slot of this inventory, or [code]null[/code], as it is for no slot.
func stack(at: CofferSlot) -> CofferStack:
	var holder := container(at.container) if at != null else null
	return holder.stack(at.index) if holder != null else null


## All containers but banks, with the cursor last.
func carried() -> Array[CofferContainer]:
	var found: Array[CofferContainer] = []
	for each in containers:
		if not each.rules.is_bank:
			found.append(each)
	if listed.has(CURSOR):
		found.append(listed[CURSOR])
	return found


## How many units of that item are carried. Banks and closed bags do not count.
func count(item: String) -> int:
	var units := 0
	for each in carried():
		units += each.counts().get(item, 0)
	return units


## The units that are carried of each item, by key.
func counts() -> Dictionary[String, int]:
	var totals: Dictionary[String, int] = {}
	for each in carried():
		var its := each.counts()
		for item in its:
			totals[item] = totals.get(item, 0) + its[item]
	return totals


## How many units of that item a craft or a purchase can take: not those that are worn or held, and
## no bag with contents.
func spendable(item: String) -> int:
	var units := 0
	for each in containers:
		if each.rules.is_bank or each.rules.is_equipment() or not each.counts().has(item):
			continue
		for there: CofferStack in each.stacks.values():
			if there.item.key == item and there.contents.is_empty():
				units += there.count
	return units


## The weight of all that is carried or [member held].
func weight() -> float:
	var total := 0.0
	for key in listed:
		if not listed[key].rules.is_bank:
			for there: CofferStack in listed[key].stacks.values():
				total += there.weight
	return total


## The slot of the first carried stack for which [param is_wanted] returns true, or
## [code]null[/code].
func find(is_wanted: Callable) -> CofferSlot:
	for each in carried():
		for index in each.stacks:
			if is_wanted.call(each.stacks[index]):
				return each.slot(index)
	return null


## The slot of the first carried stack of that item, or [code]null[/code].
func find_item(item: String) -> CofferSlot:
	return find(func(there: CofferStack) -> bool: return there.item.key == item)


## The slot that this slot of the belt points at, or [code]null[/code].
func belt(belt_slot: int) -> CofferSlot:
	return find(func(there: CofferStack) -> bool: return there.belt_bits & (1 << belt_slot) != 0)


## The selected slot of the hotbar, or the slot of what is drawn from the belt, or
## [code]null[/code].
func hand() -> CofferSlot:
	if layout.hotbar_size > 0 and not is_watched:
		return slot(layout.hotbar_container, selected)
	return find(func(there: CofferStack) -> bool: return there.is_in_hand)


## A copy in which [param replacements] stand in for the [member listed] containers with their keys,
## or are added to them.
func with_containers(replacements: Array[CofferContainer]) -> CofferInventory:
	var copy := CofferInventory.new()
	copy.handle = handle
	copy.name = name
	copy.is_chest = is_chest
	copy.is_watched = is_watched
	copy.is_followed = is_followed
	copy.revision = revision
	copy.own_name = own_name
	copy.selected = selected
	copy.layout = layout
	copy.orders = orders
	copy.permits = permits
	copy.listed = listed.duplicate()
	for each in replacements:
		copy.listed[each.key] = each
	for key in copy.listed:
		copy._arrange(copy.listed[key])
	return copy


func _arrange(next: CofferContainer) -> void:
	_by_key[next.key] = next
	if next.key == CURSOR:
		return
	if next.key.begins_with("@") and not is_chest:
		held.append(next)
		return
	containers.append(next)
	if next.rules.holds_bags and not is_watched:
		for index in next.stacks:
			if index < next.capacity:
				_arrange(_inside_of_bag(next, index))


static func _inside_of_bag(holder: CofferContainer, index: int) -> CofferContainer:
	var bag := holder.stacks[index]
	var opens: Dictionary = bag.item.entry.get("opens", {})
	var rules := CofferRules.new(opens)
	var capacity := rules.grid.x * rules.grid.y + _Fields.how_many(opens.get("slots", 0))
	var names := holder.rules.slot_names
	var key := "%s/%s" % [holder.key, names[index] if index < names.size() else str(index)]
	var inside := CofferContainer.new(holder.handle, key, capacity, rules)
	inside.stacks = bag.contents
	return inside
