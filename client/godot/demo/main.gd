extends Node
## With --headless this process is the game server, and otherwise a player's window. Both have the
## same world and lobby, at the same paths, which is how Godot's multiplayer pairs them.

## What may follow "--" on the command line, as in "-- --name=bob".
const DEFAULTS: Dictionary[String, String] = {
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
	if DisplayServer.get_name() == "headless":
		var server: GameServer = preload("server/server.tscn").instantiate()
		add_child(server)
		server.start(_world, _lobby, options["coffer"], options["save"])
	else:
		var client: GameClient = preload("client/client.tscn").instantiate()
		add_child(client)
		_lobby.join(options["name"], options["password"])
		client.start(_world, _lobby, options["coffer"])
		get_window().title = "Coffer demo: " + options["name"]
		if options["side"]:
			_move_window_aside(options["side"] == "left")


func _move_window_aside(to_the_left: bool) -> void:
	var window := get_window()
	var screen := DisplayServer.screen_get_usable_rect()
	var middle := screen.get_center()
	window.size = Vector2(window.size) * minf(1.0, 0.5 * screen.size.x / window.size.x)
	window.position = middle - Vector2i(window.size.x if to_the_left else 0, window.size.y >> 1)
