extends RefCounted
## Builds inventories from the sections of one message. Each method returns false for a section that
## makes no sense where it stands.

const Message := preload("../wire/message.gd")
const Section := preload("../wire/section.gd")
const StackBytes := preload("stack_bytes.gd")

const _CHEST := 1
const _CHECKSUM_FACTOR := 65599
const _CHECKSUM_MODULUS := 67108859

## A patch did not fit what the client held. It is applied all the same.
var has_drifted := false

var _catalog: CofferCatalog
var _placeholders: Dictionary[int, CofferItem] = {}
var _finished: Array[CofferInventory] = []
var _current: CofferInventory
var _containers: Array[CofferContainer] = []
var _has_failed := false


func _init(catalog: CofferCatalog) -> void:
	_catalog = catalog


static func tags_of(records: Array[CofferWire.TagRecord]) -> Dictionary[String, int]:
	var tags: Dictionary[String, int] = {}
	for tag in records:
		tags[tag.name] = tag.value
	return tags


## The inventories that were read since the last call.
func take() -> Array[CofferInventory]:
	_finish_current()
	var taken := _finished
	_finished = []
	return taken


func begin(header: CofferWire.InventorySection) -> bool:
	if _catalog == null:
		return false
	_finish_current()
	_current = CofferInventory.new()
	_current.handle = header.handle
	_current.name = header.owner.name
	_current.is_chest = header.owner.kind == _CHEST
	_current.is_watched = header.watched
	_current.is_followed = header.followed
	_current.revision = header.revision
	_current.own_name = header.own_name
	_current.selected = header.selected
	if _current.is_chest:
		_current.layout = _catalog.chest_layouts.get(header.layout, CofferLayout.new())
	else:
		_current.layout = _catalog.layouts.get(header.layout, _catalog.layouts["default"])
	return true


func begin_changes(header: CofferWire.ChangesSection, base: CofferInventory) -> bool:
	if base == null:
		return false
	_finish_current()
	has_drifted = has_drifted or base.revision != header.base
	_current = base.with_containers([])
	_current.revision = header.revision
	_current.own_name = header.own_name
	_current.selected = header.selected
	_current.orders = []
	return true


func add_order(sent: CofferWire.OrderSection) -> bool:
	if _current == null:
		return false
	var order := CofferOrder.new()
	order.number = sent.number
	order.recipe = sent.recipe
	order.times = sent.times
	order.begins_ms = sent.begins_ms
	order.ends_ms = sent.ends_ms
	order.is_waiting = sent.waiting
	_current.orders.append(order)
	return true


func add_placeholder(sent: CofferWire.PlaceholderSection) -> void:
	_placeholders[sent.item] = CofferItem.placeholder(sent.key, sent.bound)


func add_container(sent: CofferWire.ContainerSection) -> bool:
	if _current == null:
		return false
	var described := _current.layout.containers
	var rules := described[sent.key] if described.has(sent.key) else CofferRules.new()
	var container := CofferContainer.new(_current.handle, sent.key, sent.capacity, rules)
	container.is_locked = sent.locked
	container.stacks = _stacks_of(
		sent.stacks, sent.serials, sent.traits, sent.identities, sent.ages, 0
	)
	container.checksum = _checksum_of(container.stacks)
	# Now, so that the game's thread never fills this cache while a worker reads it.
	container.counts()
	_containers.append(container)
	return not _has_failed


func add_patch(sent: CofferWire.PatchSection) -> bool:
	if _current == null or not _current.listed.has(sent.key):
		return false
	var before := _current.listed[sent.key]
	var changes := _stacks_of(sent.stacks, sent.serials, sent.traits, sent.identities, sent.ages, 0)
	var checksum := before.checksum + _checksum_of(changes)
	for slot in sent.emptied:
		changes.get_or_add(slot)
	var replaced: Dictionary[int, CofferStack] = {}
	for slot in changes:
		if before.stacks.has(slot):
			replaced[slot] = before.stacks[slot]
	var after := before.with_changes(changes)
	after.checksum = posmod(checksum - _checksum_of(replaced), _CHECKSUM_MODULUS)
	has_drifted = has_drifted or after.checksum != sent.checksum
	_containers.append(after)
	return not _has_failed


func _finish_current() -> void:
	if _current != null:
		_finished.append(_current.with_containers(_containers))
	_current = null
	_containers = []


func _stacks_of(
	sent: Array[CofferWire.StackRecord],
	serials: Array[CofferWire.SerialRecord],
	traits: Array[CofferWire.TraitsRecord],
	identities: Array[CofferWire.IdentityRecord],
	ages: Array[CofferWire.AgeRecord],
	depth: int
) -> Dictionary[int, CofferStack]:
	var stacks: Dictionary[int, CofferStack] = {}
	var items := _catalog.items_by_id
	for each in sent:
		var item: CofferItem = items.get(each.item, _placeholders.get(each.item))
		if item == null:
			_has_failed = true
			return {}
		stacks[each.slot] = CofferStack.new(item, each.count)
	for each in serials:
		_stack_in(stacks, each.slot).serial = each.serial
	for each in traits:
		_give_traits(_stack_in(stacks, each.slot), each, depth)
	for each in identities:
		var stack := _stack_in(stacks, each.slot)
		stack.data_text = each.data.get_string_from_utf8()
		stack.bound_to = each.bound_to
	for each in ages:
		var stack := _stack_in(stacks, each.slot)
		stack.slowing = each.slowing
		stack.age_time_ms = each.time_ms
	return stacks


# For an empty slot it fails the reading, and gives a stack that is thrown away.
func _stack_in(stacks: Dictionary[int, CofferStack], slot: int) -> CofferStack:
	if stacks.has(slot):
		return stacks[slot]
	_has_failed = true
	return CofferStack.new(null, 0)


func _give_traits(stack: CofferStack, sent: CofferWire.TraitsRecord, depth: int) -> void:
	stack.is_turned = sent.turned
	stack.is_in_hand = sent.in_hand
	stack.belt_bits = sent.belt
	stack.tags = tags_of(sent.tags)
	if sent.contents.is_empty():
		return
	var sections: Array[Section] = []
	if depth == StackBytes.BAG_DEPTH_MAX or not Message.decode(sent.contents, sections):
		_has_failed = true
		return
	for section in sections:
		var bag := section as CofferWire.ContainerSection
		if bag != null:
			stack.contents = _stacks_of(
				bag.stacks, bag.serials, bag.traits, bag.identities, bag.ages, depth + 1
			)


static func _checksum_of(stacks: Dictionary[int, CofferStack]) -> int:
	var sum := 0
	for slot in stacks:
		var stack := stacks[slot]
		sum += (slot + 1) * ((stack.item.id * _CHECKSUM_FACTOR + stack.count) % _CHECKSUM_MODULUS)
	return sum % _CHECKSUM_MODULUS
