extends RefCounted
## The number by which a client and the server check that they see the same slots.

const Message := preload("../wire/message.gd")
const StackBytes := preload("stack_bytes.gd")
const Writer := preload("../wire/writer.gd")


static func of(inventories: Dictionary[int, CofferInventory]) -> int:
	var ordered: Array[CofferInventory] = inventories.values()
	ordered.sort_custom(_comes_before)
	var writer := Writer.new()
	for inventory in ordered:
		writer.put(inventory.handle, 8)
		writer.put(inventory.revision, 8)
		for key in inventory.listed:
			var stacks := inventory.listed[key].stacks
			for slot in stacks:
				StackBytes.put_text(writer, key)
				writer.put(slot, 2)
				StackBytes.write(writer, stacks[slot])
		writer.put(0, 1)
	return Message.hash_of(writer.written())


# Only a player watches, and only the game follows, so those two never meet.
static func _comes_before(one: CofferInventory, other: CofferInventory) -> bool:
	if one.is_watched != other.is_watched:
		return other.is_watched
	return one.handle < other.handle
