extends SceneTree
## Godot's part in tests/together: moves gold to and from the chest `box`, through a kill of cofferd.

const MOVES_AFTER_RETURN := 30

var _player := CofferPlayer.new()
var _joins := 0


func _initialize() -> void:
	_player.address = OS.get_environment("COFFER_SERVER")
	_player.cache_folder = ""
	_player.joined.connect(_on_joined)
	_player.attempt_failed.connect(func(reason: StringName) -> void: print("waiting: ", reason))
	_player.ended.connect(_on_ended)
	root.add_child(_player)
	_player.log_in(OS.get_environment("COFFER_TICKET"))
	var moves := 0
	var since_return := 0
	while since_return < MOVES_AFTER_RETURN:
		if _player.status != CofferClient.Status.JOINED:
			await _player.joined
		elif _player.chest("box") == null:
			await _player.open("box")
		else:
			moves += 1
			if await _move(moves % 3 == 0) and _joins >= 2:
				since_return += 1
	print("> holds ", _player.confirmed.container("main").stacks[0].count)
	quit()


func _move(is_taking: bool) -> bool:
	var own := _player.inventory.container("main").slot(0)
	var box := _player.chest("box").container("main").slot(0)
	var answer := await _player.move(box if is_taking else own, own if is_taking else box, 1)
	if answer.ok:
		print("> took" if is_taking else "> gave")
	else:
		print("> refused ", answer.reason)
	return answer.ok


func _on_joined() -> void:
	_joins += 1
	print("> ready")


func _on_ended(reason: StringName) -> void:
	printerr("ended: ", reason)
	quit(1)
