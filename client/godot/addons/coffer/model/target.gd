class_name CofferTarget
extends RefCounted
## What a request of the game's is about: a player or a chest, or a part of one.
##
## [codeblock]
## var ann := CofferTarget.player("ann")
## game.add(ann, "wood", 5)
## game.remove(ann.at_slot("main", 3), "wood", 1)
## game.lower_tag(ann.with_serial(sword.serial), "wear", 1)
## [/codeblock]

## How much of the inventory is meant.
enum Extent {
	STACK,  ## One slot's stack.
	CONTAINER,  ## One container.
	ALL,  ## The whole inventory.
}

## The name of the player or chest.
var name: String
## True for a chest or a pile, and false for a player.
var is_chest := false
## How much of the inventory is meant.
var extent := Extent.ALL
## The container's key, if one is meant.
var container := ""
## The slot, if one is meant.
var index := 0
## The stack's serial, if it is named by that.
var serial := 0


## All that this player carries.
static func player(player_name: String) -> CofferTarget:
	var target := CofferTarget.new()
	target.name = player_name
	return target


## All of this chest or pile.
static func chest(chest_name: String) -> CofferTarget:
	var target := player(chest_name)
	target.is_chest = true
	return target


## One container of the same player or chest.
func in_container(key: String) -> CofferTarget:
	var part := _part(Extent.CONTAINER)
	part.container = key
	return part


## One slot of the same player or chest.
func at_slot(container_key: String, position: int) -> CofferTarget:
	var part := _part(Extent.STACK)
	part.container = container_key
	part.index = position
	return part


## The stack with that serial, wherever the same player or chest has it.
func with_serial(number: int) -> CofferTarget:
	var part := _part(Extent.STACK)
	# To the server, 0 would mean the stack in slot 0. No stack has a negative serial.
	part.serial = number if number > 0 else -1
	return part


func _part(how_much: Extent) -> CofferTarget:
	var part := chest(name) if is_chest else player(name)
	part.extent = how_much
	return part
