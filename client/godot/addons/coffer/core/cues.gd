extends RefCounted
## Which sound a snapshot calls for. Cues come from what the server has confirmed, so a change that
## was predicted first, or sent twice, sounds once.


## [code]&"equip"[/code], [code]&"pickup"[/code], or empty.
static func between(before: CofferInventory, after: CofferInventory) -> StringName:
	if not _wears_the_same(_outfit_of(before), _outfit_of(after)):
		return &"equip"
	return &"pickup" if _units_of(after) > _units_of(before) else &""


static func _units_of(inventory: CofferInventory) -> int:
	var units := 0
	for count: int in inventory.counts().values():
		units += count
	return units


# By each slot's lasting name, since a new catalog may move a slot.
static func _outfit_of(inventory: CofferInventory) -> Dictionary[String, CofferItem]:
	var worn: Dictionary[String, CofferItem] = {}
	for container in inventory.containers:
		if not container.rules.is_equipment():
			continue
		var names := container.rules.slot_names
		for index in container.stacks:
			if index < container.capacity:
				var slot := names[index] if index < names.size() else str(index)
				worn[container.key + ":" + slot] = container.stacks[index].item
	return worn


static func _wears_the_same(
	one: Dictionary[String, CofferItem], other: Dictionary[String, CofferItem]
) -> bool:
	for slot in one:
		if not other.has(slot) or not _is_same_item(one[slot], other[slot]):
			return false
	return one.size() == other.size()


# A reload may rename an item, or go back to the catalog from before that.
static func _is_same_item(one: CofferItem, other: CofferItem) -> bool:
	return one.key == other.key or one.key in other.was or other.key in one.was
