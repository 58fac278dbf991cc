extends RefCounted
## Works out what a request will do to a player's slots, before the server says so.

const Operation := preload("../wire/operation.gd")


## Replaces the entries of [param inventories], which are by handle, that the operation changes.
## Returns false, and changes nothing, unless it is sure of the outcome. A sure refusal changes
## nothing either, and returns true.
static func apply(
	operation: Operation, _inventories: Dictionary[int, CofferInventory], _closed: Array[int]
) -> bool:
	return operation.is_query()
