extends SceneTree
## Usage: bots.gd -- COFFER PORT PLAY. Windows without a screen, which act out one of PLAYS.

const PLAYS := ["mine", "look", "hog", "twice", "guess", "crowd"]
const BY_THE_VEIN := Vector2(550, 220)

var _arguments := OS.get_cmdline_user_args()


func _initialize() -> void:
	assert(_arguments[2] in PLAYS)
	await process_frame
	await call("_" + _arguments[2])
	for bot: Bot in root.get_children().filter(func(node: Node) -> bool: return node is Bot):
		bot.multiplayer.multiplayer_peer.close()
	quit()


func _mine() -> void:
	var ann := await _enter("ann")
	await _walk(ann, Vector2(400, 250))
	await _walk(ann, BY_THE_VEIN)
	var vein := ann.world.vein("Iron1")
	var units := vein.units
	while vein.units == units:
		ann.miner().ask_to_swing.rpc_id(1)
		await process_frame


func _look() -> void:
	var ann := await _enter("ann")
	print("%d in the vein, %d piles" % [ann.world.vein("Iron1").units, ann.world.piles().size()])


# ann has no room, and treads on a pile for as long as it is there.
func _hog() -> void:
	var ann := await _enter("ann")
	var bob := await _enter("bob")
	await _walk(bob, Vector2(400, 400))
	var game := CofferGame.new()
	game.address = _arguments[0]
	root.add_child(game)
	game.log_in_for_development("test")
	await ann.player.drop(ann.player.inventory.find_item("axe"))
	await game.add(CofferTarget.player("ann"), "crown", 50)
	await _until(func() -> bool: return not ann.world.piles().is_empty())
	var spot := ann.world.piles()[0].position
	await _walk(ann, spot)
	bob.miner().walk_to.rpc_id(1, spot)
	while bob.miner().position != spot:
		var side := signf(spot.x - ann.miner().position.x + 0.01)
		ann.miner().walk_to.rpc_id(1, spot + Vector2(20 * side, 0))
		await process_frame
	await _until(func() -> bool: return bob.player.count("axe") == 2)


# The second window takes the figure, and the first hears why.
func _twice() -> void:
	var first := await _enter("ann")
	first.player.ended.connect(print)
	var second := await _enter("ann")
	await _until(func() -> bool: return not first.lobby.refusal.is_empty())
	print(first.lobby.refusal)
	await _walk(second, Vector2(400, 250))


# The first password is wrong, so the right one must not count on that link.
func _guess() -> void:
	await _enter("ann")
	var eve := Bot.new(self, _arguments[1].to_int())
	var network := eve.multiplayer as SceneMultiplayer
	var outcome: Array[String] = []
	var guess_twice := func(id: int) -> void:
		network.send_auth(id, "ann:wrong".to_utf8_buffer())
		network.send_auth(id, "ann:secret".to_utf8_buffer())
		network.complete_auth(id)
	network.auth_callback = func(_id: int, _text: PackedByteArray) -> void: pass
	network.peer_authenticating.connect(guess_twice)
	network.connected_to_server.connect(outcome.append.bind("let in"))
	network.peer_authentication_failed.connect(outcome.append.bind("kept out").unbind(1))
	network.server_disconnected.connect(outcome.append.bind("kept out"))
	var peer := ENetMultiplayerPeer.new()
	peer.create_client(Lobby.HOST, eve.lobby.port)
	network.multiplayer_peer = peer
	await _until(func() -> bool: return not outcome.is_empty())
	network.peer_authenticating.disconnect(guess_twice)  # Each holds the other.
	print(outcome[0])


# They arrive at once, and one has the game server's own name.
func _crowd() -> void:
	var names: Array[String] = ["ann", "bob", "cat", GameServer.CONSUMER]
	var bots: Array[Bot] = []
	for each in names:
		bots.append(_arrive(each))
	for bot in bots:
		for other in names:
			if other != bot.lobby.player_name:
				await _until(func() -> bool: return bot.player.watched_player(other) != null)


func _arrive(player_name: String) -> Bot:
	var bot := Bot.new(self, _arguments[1].to_int())
	bot.lobby.join(player_name, "secret")
	bot.player.address = _arguments[0]
	bot.player.log_in_with(bot.lobby.fetch_ticket)
	return bot


func _enter(player_name: String) -> Bot:
	var bot := _arrive(player_name)
	await bot.player.joined
	await _until(func() -> bool: return bot.miner() != null)
	return bot


func _walk(bot: Bot, spot: Vector2) -> void:
	bot.miner().walk_to.rpc_id(1, spot)
	await _until(func() -> bool: return bot.miner().position.distance_to(spot) < 1.0)


func _until(holds: Callable) -> void:
	while not holds.call():
		await process_frame


## The demo's tree without its script, on a link of its own.
class Bot:
	extends Node

	var world: World = (load("res://demo/world/world.tscn") as PackedScene).instantiate()
	var lobby := Lobby.new()
	var player := CofferPlayer.new()

	func _init(tree: SceneTree, port: int) -> void:
		name = "Bot%d" % tree.root.get_child_count()
		tree.root.add_child(self)
		tree.set_multiplayer(SceneMultiplayer.new(), get_path())
		var main := Node.new()
		main.name = "Main"
		lobby.name = "Lobby"
		lobby.port = port
		main.add_child(world)
		main.add_child(lobby)
		add_child(main)
		add_child(player)
		for knock: AudioStreamPlayer in world.find_children("Knock"):
			knock.stream = null  # Godot leaks a sound that is playing when it quits.

	func miner() -> Miner:
		return world.miner(lobby.player_name)
