extends Node
## With --headless this process is the game server, and otherwise a player's window. Both have the
## same world and lobby, at the same paths, which is how Godot's multiplayer pairs them.
##
## With --mode=alone or --mode=host, a window is also the game server, and has Coffer inside it.

## What may follow "--" on the command line, as in "-- --name=bob".
const DEFAULTS: Dictionary[String, String] = {
	"mode": "",
	"coffer": "127.0.0.1:7777",
	"port": "7778",
	"save": "user://world.cfg",
	"name": "ann",
	"password": "",
	"side": "",
}

@onready var _world: World = $World
@onready var _lobby: Lobby = $Lobby


func _ready() -> void:
	var options: Dictionary[String, String] = DEFAULTS.duplicate()
	for argument in OS.get_cmdline_user_args():
		var parts := argument.trim_prefix("--").split("=", true, 1)
		if parts.size() == 2 and options.has(parts[0]):
			options[parts[0]] = parts[1]
		else:
			# Not the option itself, which may be a misspelt password.
			push_error("An option is not --KEY=VALUE, with a key of %s." % [DEFAULTS.keys()])
	_lobby.port = options["port"].to_int()
	match options["mode"]:
		"alone", "host":
			_serve_and_play(options)
		"" when DisplayServer.get_name() == "headless":
			_serve(options)
		"":
			_join(options)
		_:
			_fail("The mode must be alone or host.")


# The game server of a cofferd.
func _serve(options: Dictionary[String, String]) -> void:
	var server := _add_server()
	server.game.address = options["coffer"]
	var secret := GameServer.secret()
	server.game.log_in_with(Coffer.sign_ticket.bind(secret, GameServer.CONSUMER, "game"))
	if await server.start(_world, _lobby, options["save"]):
		server.admit_windows(func(player: String) -> String: return Coffer.sign_ticket(secret, player))


# It is all the same to this window whether it has joined a game server or a host.
func _join(options: Dictionary[String, String]) -> void:
	var player := _add_client(options).player
	_lobby.join(options["name"], options["password"])
	player.address = options["coffer"]
	player.log_in_with(_lobby.fetch_ticket)


# Alone, it opens no socket.
func _serve_and_play(options: Dictionary[String, String]) -> void:
	if not SaveFile.is_player_name(options["name"]):
		_fail("A name has up to 16 letters, digits and underscores, and starts with no digit.")
		return
	var coffer := CofferServer.new()
	coffer.folder = options["save"].get_basename() + "-items"
	coffer.catalog_path = "res://demo/catalog.json"
	coffer.failed.connect(_fail)
	add_child(coffer)
	var is_host := options["mode"] == "host"
	if coffer.start() != OK or (is_host and coffer.listen(options["coffer"]) == 0):
		return
	var server := _add_server()
	var client := _add_client(options)
	_lobby.player_name = options["name"]
	coffer.log_in(server.game, GameServer.CONSUMER)
	if not await server.start(_world, _lobby, options["save"]):
		return
	if is_host:
		server.admit_windows(coffer.make_ticket)
	_lobby.enter_here()
	coffer.log_in(client.player, options["name"])


func _add_server() -> GameServer:
	var server: GameServer = preload("server/server.tscn").instantiate()
	add_child(server)
	return server


func _add_client(options: Dictionary[String, String]) -> GameClient:
	var client: GameClient = preload("client/client.tscn").instantiate()
	add_child(client)
	client.start(_world, _lobby)
	get_window().title = "Coffer demo: " + options["name"]
	if options["side"]:
		_move_window_aside(options["side"] == "left")
	return client


func _fail(why: String) -> void:
	printerr(why)
	get_tree().quit(1)


func _move_window_aside(to_the_left: bool) -> void:
	var window := get_window()
	var screen := DisplayServer.screen_get_usable_rect()
	var middle := screen.get_center()
	window.size = Vector2(window.size) * minf(1.0, 0.5 * screen.size.x / window.size.x)
	window.position = middle - Vector2i(window.size.x if to_the_left else 0, window.size.y >> 1)
