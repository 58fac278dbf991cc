class_name SaveFile
extends RefCounted
## What the game server keeps between runs. The items are not in it, since Coffer saves those.

## The number of the last of Coffer's events that the world includes.
var last_event := 0
## Where each player last stood.
var spots: Dictionary[String, Vector2] = {}

var _passwords: Dictionary[String, String] = {}
var _path: String
var _world: World
var _writer := Thread.new()


func _init(path: String, world: World) -> void:
	_path = ProjectSettings.globalize_path(path)
	_world = world
	world.tree_exiting.connect(_finish_writing)


## Whether that can name a player, and so a node.
static func is_player_name(player: String) -> bool:
	return player.is_valid_ascii_identifier() and player.length() <= 16


## Puts the world as it was saved. Without a file, it stays new.
func read() -> Error:
	var file := ConfigFile.new()
	var error := file.load(_path)
	if error != OK:
		return OK if error == ERR_FILE_NOT_FOUND else error
	if not file.has_section("end"):
		return ERR_FILE_CORRUPT  # It was cut short.
	last_event = file.get_value("world", "last_event")
	spots = file.get_value("players", "spots")
	_passwords = file.get_value("players", "passwords")
	for vein in _world.veins():
		vein.units = file.get_value("veins", vein.name, vein.units)
	for pile: Array in file.get_value("world", "piles"):
		_world.add_pile.callv(pile)
	return OK


## Returns once the world, as it is now or later, is on the disk. The frames go on meanwhile.
func write() -> Error:
	while _writer.is_started():
		await _world.get_tree().process_frame
	_writer.start(_store.bind(_to_text()))
	while _writer.is_alive():
		await _world.get_tree().process_frame
	return _writer.wait_to_finish()


## Where that player last stood, or else a place in the camp.
func spot_of(player: String) -> Vector2:
	return spots.get(player, World.CAMP + Vector2(_world.miners().size() * 120 % 300, 0))


## Stands in for an account service: the first to use a name chooses its password. A plain hash
## will do only for passwords that are long and random, as those of the script "run" are.
func is_account(player: String, password: String) -> bool:
	if not is_player_name(player):
		return false
	if not _passwords.has(player):
		_passwords[player] = password.sha256_text()
		return await write() == OK
	return _passwords[player] == password.sha256_text()


func _to_text() -> String:
	var file := ConfigFile.new()
	var piles: Array[Array] = []
	for pile in _world.piles():
		piles.append([pile.chest, pile.item, pile.position])
	for miner in _world.miners():
		spots[String(miner.name)] = miner.position
	for vein in _world.veins():
		file.set_value("veins", vein.name, vein.units)
	file.set_value("world", "last_event", last_event)
	file.set_value("world", "piles", piles)
	file.set_value("players", "spots", spots)
	file.set_value("players", "passwords", _passwords)
	file.set_value("end", "is_whole", true)
	return file.encode_to_text()


# It replaces the file by renaming, so a kill or a power cut leaves the old save or the new one.
func _store(text: String) -> Error:
	var draft_path := _path + ".new"
	var draft := FileAccess.open(draft_path, FileAccess.WRITE)
	if draft == null:
		return FileAccess.get_open_error()
	draft.store_string(text)
	draft.close()
	# Godot does not tell of a write that failed on closing, as on a full disk.
	if FileAccess.get_file_as_string(draft_path) != text or not _sync(draft_path):
		return ERR_FILE_CANT_WRITE
	var error := DirAccess.rename_absolute(draft_path, _path)
	if error != OK:
		return error
	return OK if _sync(_path.get_base_dir().path_join(".")) else ERR_FILE_CANT_WRITE


func _finish_writing() -> void:
	if _writer.is_started():
		_writer.wait_to_finish()


# Godot cannot wait for the disk, so this runs a program that can. Windows has none.
static func _sync(path: String) -> bool:
	return OS.get_name() == "Windows" or OS.execute("sync", [path]) == 0
