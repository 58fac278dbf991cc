extends Node
## The test adds this to the demo as an autoload. It keeps NAME.seen up to date with what a window
## shows and has played, one fact to a line. NAME.smile asks for a picture; NAME.close ends it.

# Rendering costs more than all else in a frame. This much still lets the renderer complain.
const FRAMES_PER_RENDERING := 20

# "heard" counts all audible samples of the mixer's output, and "quiet" those since the last.
var _counts: Dictionary[String, int] = {
	"frames": 0, "heard": 0, "quiet": 0, "veils": 0, "cofferd": 0, "game": 0, "flag_changes": 0
}
var _microphone := AudioEffectCapture.new()
# Lines about what shows too briefly for the test to be sure to catch it, as a set.
var _glimpsed: Dictionary[String, bool] = {}
var _was_veiled := true
var _hud: Hud


func _ready() -> void:
	set_process(DisplayServer.get_name() != "headless")
	process_priority = 1
	_microphone.buffer_length = 20.0
	AudioServer.add_bus_effect(0, _microphone)
	multiplayer.connected_to_server.connect(_count.bind("game"))


func _process(_delta: float) -> void:
	var main := get_tree().current_scene
	if _hud == null:
		_hud = main.get_node("GameClient/Hud")
		_hud.player.joined.connect(_count.bind("cofferd"))
		_hud.player.refused.connect(func(answer: CofferAnswer) -> void: print("refused ", answer))
		_hud.player.flags_changed.connect(_count.bind("flag_changes"))
	_count("frames")
	_listen()
	_watch_veil()
	var lobby: Lobby = main.get_node("Lobby")
	var world: World = main.get_node("World")
	var path := OS.get_environment("HOME").path_join(lobby.player_name)
	var file := FileAccess.open(path + ".new", FileAccess.WRITE)
	for key in _counts:
		file.store_line("%s %d" % [key, _counts[key]])
	_describe_world(world, file)
	_describe_hud(file)
	for line in _glimpsed:
		file.store_line(line)
	file.close()
	DirAccess.rename_absolute(path + ".new", path + ".seen")
	if _counts["frames"] % FRAMES_PER_RENDERING == 0:
		RenderingServer.force_draw()
	if FileAccess.file_exists(path + ".smile"):
		RenderingServer.force_draw()
		get_viewport().get_texture().get_image().save_png(path + ".png")
		DirAccess.remove_absolute(path + ".smile")
	if FileAccess.file_exists(path + ".close"):
		# As for the button of a window manager, which Xvfb lacks.
		get_tree().root.propagate_notification(NOTIFICATION_WM_CLOSE_REQUEST)
		get_tree().quit()


func _count(key: String) -> void:
	_counts[key] += 1


func _listen() -> void:
	for sample in _microphone.get_buffer(_microphone.get_frames_available()):
		if sample.length() > 0.001:
			_counts["heard"] += 1
			_counts["quiet"] = 0
		else:
			_counts["quiet"] += 1


# It may show too briefly for the test to catch it in the file.
func _watch_veil() -> void:
	var label: Label = _hud.get_node("%Trouble")
	if label.is_visible_in_tree() and not _was_veiled and label.text.begins_with("Reconnecting"):
		_count("veils")
	_was_veiled = label.is_visible_in_tree()


func _describe_world(world: World, file: FileAccess) -> void:
	for miner in world.miners():
		var verb := "walks" if miner.is_walking else "stands"
		file.store_line("%s %s %s" % [miner.name, verb, _place(miner.position)])
		if miner.is_walking:
			_glimpsed["a walk of %s was seen" % miner.name] = true
		for label: Label in miner.find_children("*", "Label", false, false):
			_glimpsed["a label on %s said %s" % [miner.name, label.text]] = true
		for sprite: Sprite2D in miner.find_children("*", "Sprite2D"):
			if sprite.texture != null:
				var picture := sprite.texture.resource_path.get_file()
				file.store_line("%s shows %s" % [miner.name, picture])
	for pile in world.piles():
		file.store_line("pile %s %s %s" % [pile.name, pile.item, _place(pile.position)])
	for vein in world.veins():
		file.store_line("vein %s %d" % [vein.name, vein.units])


func _describe_hud(file: FileAccess) -> void:
	file.store_line("flags [%s]" % " ".join(_hud.player.flags))
	for control: Control in _hud.find_children("*", "Control", true, false):
		if not control.is_visible_in_tree():
			continue
		var button := control as Button
		if button != null and not button.disabled:
			var middle := button.get_global_rect().get_center()
			file.store_line("button %s %s" % [button.text, _place(middle)])
		elif control is Label:
			file.store_line("label " + (control as Label).text)
		elif control is CofferOrderBar:
			_glimpsed["a bar said " + (control as CofferOrderBar).text] = true
		elif control is CofferSlots:
			_describe_slots(control as CofferSlots, file)


func _describe_slots(slots: CofferSlots, file: FileAccess) -> void:
	var panel := _hud.get_node("Panels").get_path_to(slots).get_name(0)
	for index in slots.slot_count():
		var stack := slots.stack_at(index)
		var middle := slots.global_position + slots.slot_rect(index).get_center()
		file.store_line("%s %s %s" % [panel, stack.item.key if stack else "empty", _place(middle)])


func _place(spot: Vector2) -> String:
	return "%d %d" % [roundi(spot.x), roundi(spot.y)]
