class_name GameClient
extends Node
## A player's window. Walking and mining go to the game server, and all about items goes to Coffer.

var _world: World
var _lobby: Lobby
var _direction := Vector2.ZERO

@onready var player: CofferPlayer = $CofferPlayer
@onready var _hud: Hud = $Hud
@onready var _swing_timer: Timer = $SwingTimer


## The window says that it is connecting until [member player] has logged in.
func start(world: World, lobby: Lobby) -> void:
	_world = world
	_lobby = lobby
	player.attempt_failed.connect(func(why: StringName) -> void: print_verbose("Coffer: ", why))


func _process(_delta: float) -> void:
	_show_items_in_world()
	var me := _me()
	var target := _world.nearest_to(me) if me != null else null
	_hud.show_trouble(_trouble())
	_hud.show_prompt(target, _prompt_for(target))
	if me == null:
		_direction = Vector2.ZERO
		return
	var station := _hud.station
	if station != null and not me.reaches(station) and station.flag not in player.flags:
		_hud.close()
	var direction := Input.get_vector("walk_left", "walk_right", "walk_up", "walk_down")
	if direction != _direction:
		_direction = direction
		me.walk_to.rpc_id(1, me.position + direction * 5000.0 if direction else Vector2.INF)
	if target is Vein and Input.is_action_pressed("act"):
		_swing(me)


func _unhandled_input(event: InputEvent) -> void:
	var me := _me()
	if me == null:
		return
	if event.is_action_pressed("walk_to_pointer"):
		me.walk_to.rpc_id(1, _world.get_local_mouse_position())
	elif event.is_action_pressed("act"):
		_act(me, _world.nearest_to(me))
	elif event.is_action_pressed("drop"):
		var answer := await player.drop(player.inventory.hand(), 1)
		if not answer.ok:
			_hud.say(answer.text)
	elif event.is_action_pressed("trade"):
		_ask_to_trade(me)


# The player's own figure, or null while either server is away.
func _me() -> Miner:
	return _world.miner(_lobby.player_name) if _trouble().is_empty() else null


func _trouble() -> String:
	var verb := "Connecting" if player.inventory == null else "Reconnecting"
	if _lobby.refusal:
		return _lobby.refusal
	if _world.miner(_lobby.player_name) == null:
		return verb + " to the game server…"
	if player.status == CofferClient.Status.OFFLINE:
		return "Coffer has ended this session."
	return verb + " to Coffer…" if player.status == CofferClient.Status.CONNECTING else ""


func _show_items_in_world() -> void:
	if player.inventory == null:
		return
	for miner in _world.miners():
		var is_me := miner.name == _lobby.player_name
		var outfit := player.inventory if is_me else player.watched_player(miner.name)
		if outfit != null:
			miner.dress(outfit)
	for pile in _world.piles():
		pile.icon.texture = CofferIcons.of(player.catalog.item(pile.item))


func _prompt_for(target: Node2D) -> String:
	var vein := target as Vein
	if vein == null:
		var station := target as Station
		return "E  " + station.verb if station != null and station != _hud.station else ""
	if vein.yields_to(player.stack(player.inventory.hand())):
		return "E  %s × %d" % [player.catalog.item(vein.item).name, vein.units]
	return "Needs your " + vein.tool_kind.replace("_", " ")


func _act(me: Miner, target: Node2D) -> void:
	if _hud.station != null:
		_hud.close()
	elif target is Station and (target as Station).loot.is_empty():
		_hud.station = target as Station
	elif target != null:
		_swing(me)


func _swing(me: Miner) -> void:
	if _swing_timer.is_stopped():
		_swing_timer.start()
		me.ask_to_swing.rpc_id(1)


func _ask_to_trade(me: Miner) -> void:
	for other in _world.miners():
		if other != me and me.reaches(other):
			_hud.trade.ask(other.name)
			return
	_hud.say("Walk up to another player to trade.")
