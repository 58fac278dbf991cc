class_name Pile
extends Node2D
## Where one of Coffer's piles lies. Coffer has the items, and the world has only the place.

## A player who walks this near picks it up.
const RADIUS := 28.0

## Its name in Coffer, such as "pile.7".
var chest: String
## The key of the item to draw.
var item: String

@onready var icon: Sprite2D = $Icon


func _ready() -> void:
	var fall := create_tween().set_trans(Tween.TRANS_BOUNCE).set_ease(Tween.EASE_OUT)
	fall.tween_property(icon, "position:y", icon.position.y, 0.5).from(-40.0)
