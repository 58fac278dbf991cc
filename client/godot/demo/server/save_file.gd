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


func _init(path: String, world: World) -> void:
	_path = path
	_world = world


## Puts the world as it was saved. Without a file, it stays new.
func read() -> Error:
	var file := ConfigFile.new()
	var error := file.load(_path)
	if error != OK:
		return OK if error == ERR_FILE_NOT_FOUND else error
	last_event = file.get_value("world", "last_event")
	spots = file.get_value("players", "spots")
	_passwords = file.get_value("players", "passwords")
	for vein in _world.veins():
		vein.units = file.get_value("veins", vein.name, vein.units)
	for pile: Array in file.get_value("world", "piles"):
		_world.add_pile.callv(pile)
	return OK


## Replaces the file by renaming, so that a kill leaves the old save or the new one. Godot cannot
## wait for the disk, so to survive a power cut as well, confirm only what an older save includes.
func write() -> Error:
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
	var error := file.save(_path + ".new")
	return error if error != OK else DirAccess.rename_absolute(_path + ".new", _path)


## Where that player last stood, or else a place in the camp.
func spot_of(player: String) -> Vector2:
	return spots.get(player, World.CAMP + Vector2(_world.miners().size() * 120 % 300, 0))


## Stands in for an account service: the first to use a name chooses its password. A plain hash
## will do only for passwords that are long and random, as those of the script "run" are.
func is_account(player: String, password: String) -> bool:
	if not player.is_valid_ascii_identifier() or player.length() > 16:
		return false
	if not _passwords.has(player):
		_passwords[player] = password.sha256_text()
		return write() == OK
	return _passwords[player] == password.sha256_text()
