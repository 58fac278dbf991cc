extends SceneTree
## The addon's side of conformance-live.

const Kit = preload("kit.gd")

var _kit = Kit.new("player")


func _initialize():
	var play = JSON.parse_string(FileAccess.get_file_as_string(OS.get_environment("COFFER_PLAY")))
	_kit.client.address = OS.get_environment("COFFER_SERVER")
	_kit.client.ended.connect(func(_reason): quit(1))
	root.add_child(_kit.client)
	_kit.client.log_in(OS.get_environment("COFFER_TICKET"))
	await _kit.client.joined
	for _round in play.rounds:
		for line in play.calls:
			await _until_unanswered_are(play.window - 1)
			_kit.make_call(line)
	await _until_unanswered_are(0)
	await _kit.make_call("verify")
	for line in _kit.events + _kit.mirror():
		print("> ", line)
	quit()


func _until_unanswered_are(most):
	while _kit.unanswered > most:
		await process_frame
