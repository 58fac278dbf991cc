class_name Miner
extends CharacterBody2D
## A player's figure, which has the player's name. Its window asks, and the game server moves it.

## On the game server: the player wants to mine or to fish.
signal swing_asked

const SPEED := 170.0
const REACH := 64.0
const SWING_MS := 400
const TUNICS: Array[Color] = [Color("f0b84a"), Color("ef7a6a"), Color("5b9be6"), Color("a97fe0")]

## This and the next are copied to the windows, with the position.
var facing := Vector2.RIGHT
var is_walking := false
## On the game server: the one peer that may steer it.
var peer := 0
## On the game server: the stations that the player has been given the rights to.
var stations: Array[Station] = []

var _goal := Vector2.INF
var _swung_at_ms := -SWING_MS

@onready var _figure: Node2D = $Figure
@onready var _tunic: Sprite2D = $Figure/Tunic
@onready var _body: Sprite2D = $Figure/Body
@onready var _head: Sprite2D = $Figure/Head
@onready var _hand: Sprite2D = $Figure/Hand
@onready var _label: Label = $Name


func _ready() -> void:
	_label.text = name
	_tunic.modulate = TUNICS[name.unicode_at(0) % TUNICS.size()]
	set_physics_process(multiplayer.is_server())


func _process(_delta: float) -> void:
	var step := sin(Time.get_ticks_msec() / 65.0) if is_walking else 0.0
	_figure.scale.x = -1.0 if facing.x < 0.0 else 1.0
	_figure.rotation = step * 0.08
	_figure.position.y = -absf(step) * 3.0


func _physics_process(delta: float) -> void:
	is_walking = _goal.is_finite()
	if not is_walking:
		return
	var before := position
	velocity = ((_goal - position) / delta).limit_length(SPEED)
	move_and_slide()
	position = World.inside(position)
	if position.distance_to(before) < 0.1:
		_goal = Vector2.INF
	else:
		facing = before.direction_to(position)


## Walks straight toward that spot, or stops if it is [constant Vector2.INF].
@rpc("any_peer", "call_local", "reliable")
func walk_to(spot: Vector2) -> void:
	if multiplayer.get_remote_sender_id() == peer:
		_goal = spot.clampf(-1e4, 1e4) if spot.is_finite() else Vector2.INF


## A window does not say what it hits or with what, so it cannot lie about either.
@rpc("any_peer", "call_local", "reliable")
func ask_to_swing() -> void:
	var now_ms := Time.get_ticks_msec()
	if multiplayer.get_remote_sender_id() == peer and now_ms - _swung_at_ms >= SWING_MS:
		_swung_at_ms = now_ms
		swing_asked.emit()


@rpc("authority", "call_local")
func swing_at(spot: Vector2) -> void:
	facing = position.direction_to(spot)
	var tween := create_tween()
	tween.tween_property(_hand, "rotation", 1.2, 0.07).from(-1.0)
	tween.tween_property(_hand, "rotation", 0.0, 0.2)


## What a cast has brought up, for all to see.
@rpc("authority", "call_local")
func show_catch(text: String) -> void:
	var label := Label.new()
	label.theme_type_variation = &"Sign"
	label.text = text
	label.z_index = 1
	add_child(label)
	label.position = Vector2(-label.size.x / 2.0, -80.0)
	var tween := label.create_tween()
	tween.tween_property(label, "position:y", -170.0, 3.0)
	tween.tween_callback(label.queue_free)


func reaches(thing: Node2D) -> bool:
	return position.distance_to(thing.position) < REACH


## Where something that it drops lands: never in the pond, or anywhere else that it cannot walk.
func ahead() -> Vector2:
	var throw := facing * (Pile.RADIUS + 14.0)
	var hit := move_and_collide(throw, true)
	return position + (hit.get_travel() if hit != null else throw)


## Shows what is worn and held. The items' icons are drawn to fit the figure.
func dress(outfit: CofferInventory) -> void:
	_head.texture = _icon_of(outfit.stack(outfit.named_slot("head")))
	_body.texture = _icon_of(outfit.stack(outfit.named_slot("body")))
	_hand.texture = _icon_of(outfit.stack(outfit.hand()))


static func _icon_of(stack: CofferStack) -> Texture2D:
	return CofferIcons.of(stack.item) if stack != null else null
