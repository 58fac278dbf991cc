extends RefCounted
## What the rules ask about a stack or an item, wherever it lies.

## The most units that there can be in a stack.
const COUNT_MAX := 0x7FFFFFFF


## A placeholder is a new object in each message, so items go by their keys.
static func are_of_one_item(one: CofferStack, other: CofferStack) -> bool:
	return one.item.key == other.item.key


## A placeholder's real limit is unknown, so its stacks can move at any size.
static func max_stack(item: CofferItem) -> int:
	return COUNT_MAX if item.is_placeholder else item.max_stack


## It has neither tags nor data. It may still be bound.
static func is_plain(stack: CofferStack) -> bool:
	return stack.tags.is_empty() and stack.data_text.is_empty()


## Whether any other stack could merge with it.
static func can_merge(stack: CofferStack) -> bool:
	var merges_tags: bool = stack.item.entry.get("merges_tags", false)
	return stack.contents.is_empty() and (merges_tags or is_plain(stack))


static func can_turn(item: CofferItem) -> bool:
	return item.size.x != item.size.y


static func can_discard(stack: CofferStack) -> bool:
	return stack.item.can_discard and stack.contents.values().all(can_discard)


## How deep its contents nest: 0 without any.
static func depth(stack: CofferStack) -> int:
	var deepest := 0
	for inside: CofferStack in stack.contents.values():
		deepest = maxi(deepest, 1 + depth(inside))
	return deepest


## The position of the first of [param kinds] that the item is of, or else their number.
static func rank(item: CofferItem, kinds: PackedStringArray) -> int:
	for at in kinds.size():
		if item.is_of_kind(kinds[at]):
			return at
	return kinds.size()


## No kinds at all accept everything.
static func is_accepted(item: CofferItem, kinds: PackedStringArray) -> bool:
	return kinds.is_empty() or rank(item, kinds) < kinds.size()


## Whether the server would see no change from one to the other. Either may be null. Two stacks that
## wait for their serials are never equal, since they will get different ones.
static func are_equal(one: CofferStack, other: CofferStack) -> bool:
	if one == other or one == null or other == null:
		return one == other
	if one.serial == 0 and (max_stack(one.item) == 1 or not is_plain(one)):
		return false
	if _fields_of(one) != _fields_of(other):
		return false
	for slot in one.contents:
		if not are_equal(one.contents[slot], other.contents[slot]):
			return false
	return true


static func _fields_of(stack: CofferStack) -> Array:
	return [
		stack.item.key,
		stack.count,
		stack.serial,
		stack.tags,
		stack.data_text,
		stack.bound_to,
		stack.is_turned,
		stack.is_in_hand,
		stack.belt_bits,
		stack.slowing,
		stack.age_time_ms,
		stack.contents.keys(),
	]
