extends SceneTree
## Usage: visitor.gd -- PORT NAME. A third window, which asks for what it may not have. ann must
## be standing at a vein, with her pickaxe in hand.

var _main := Node.new()
var _lobby := Lobby.new()


func _initialize() -> void:
	# The demo's tree, without its script.
	var world: World = (load("res://demo/world/world.tscn") as PackedScene).instantiate()
	_main.name = "Main"
	_lobby.name = "Lobby"
	_lobby.port = OS.get_cmdline_user_args()[0].to_int()
	_main.add_child(world)
	_main.add_child(_lobby)
	root.add_child(_main)
	await process_frame
	_lobby.join(OS.get_cmdline_user_args()[1], "a guess")
	while _lobby.refusal.is_empty() and world.miner("eve") == null:
		await process_frame
	if _lobby.refusal:
		print(_lobby.refusal)
	else:
		await _meddle(world.miner("eve"), world.miner("ann"))
	quit()


func _meddle(eve: Miner, ann: Miner) -> void:
	ann.walk_to.rpc_id(1, Vector2(500, 250))
	ann.ask_to_swing.rpc_id(1)
	eve.ask_to_swing.rpc_id(1)
	eve.walk_to.rpc_id(1, Vector2(NAN, 0))
	eve.walk_to.rpc_id(1, Vector2(380, 300))
	while eve.position.distance_to(Vector2(380, 300)) > 1.0:
		await process_frame
	print("ticket ", await _lobby.fetch_ticket())
	root.multiplayer.multiplayer_peer.close()
