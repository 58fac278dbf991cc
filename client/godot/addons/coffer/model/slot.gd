class_name CofferSlot
extends RefCounted
## The address of a slot that a player can click. Get one from [method CofferInventory.slot].

## The inventory's handle: 0 for the player's own.
var handle: int
## The container's key. Empty means [code]main[/code], or else the first.
var container: String
## The slot's position in the container, from 0.
var index: int


func _init(inventory_handle: int, container_key: String, position: int) -> void:
	handle = inventory_handle
	container = container_key
	index = position


func _to_string() -> String:
	return "%s:%d" % [container, index]


## Whether both are spelt alike.
func equals(other: CofferSlot) -> bool:
	if other == null:
		return false
	return handle == other.handle and container == other.container and index == other.index
