class_name World
extends Node2D
## The meadow. The game server changes it, and spawners and synchronizers copy that to the windows.

const MEADOW := Rect2(16, 104, 768, 480)
const CAMP := Vector2(270, 262)

@onready var _miners: Node2D = $Miners
@onready var _piles: Node2D = $Piles
@onready var _stations: Node2D = $Stations
@onready var _veins: Node2D = $Veins


## The nearest spot that is in the meadow.
static func inside(spot: Vector2) -> Vector2:
	return spot.clamp(MEADOW.position, MEADOW.end)


func miners() -> Array[Miner]:
	return Array(_miners.get_children(), TYPE_OBJECT, &"CharacterBody2D", Miner)


func piles() -> Array[Pile]:
	return Array(_piles.get_children(), TYPE_OBJECT, &"Node2D", Pile)


func stations() -> Array[Station]:
	return Array(_stations.get_children(), TYPE_OBJECT, &"StaticBody2D", Station)


func veins() -> Array[Vein]:
	return Array(_veins.get_children(), TYPE_OBJECT, &"StaticBody2D", Vein)


## That player's figure, or null.
func miner(player: String) -> Miner:
	return _miners.get_node_or_null(player)


func vein(vein_name: String) -> Vein:
	return _veins.get_node(vein_name)


## The nearest station, or vein with something left, that the miner reaches. It may be null.
func nearest_to(who: Miner) -> Node2D:
	var nearest: Node2D = null
	var shortest := Miner.REACH
	for thing: Node2D in _stations.get_children() + _veins.get_children():
		var distance := who.position.distance_to(thing.position)
		if thing.visible and distance < shortest:
			nearest = thing
			shortest = distance
	return nearest


func add_miner(player: String, spot: Vector2) -> Miner:
	var added: Miner = preload("miner.tscn").instantiate()
	added.name = player
	added.position = spot
	_miners.add_child(added)
	return added


func add_pile(chest: String, item: String, spot: Vector2) -> void:
	var added: Pile = preload("pile.tscn").instantiate()
	added.chest = chest
	added.item = item
	added.position = inside(spot)
	added.name = chest.validate_node_name()
	_piles.add_child(added)


func remove_pile(chest: String) -> void:
	for pile in piles():
		if pile.chest == chest:
			pile.free()
