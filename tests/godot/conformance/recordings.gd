extends "res://support/suite.gd"
## Replays the conformance suite's recordings.

const Kit = preload("kit.gd")
const StandIn = preload("res://support/stand_in.gd")

var _links = []


func test_recordings():
	var folder = project_root.path_join("tests/conformance/recordings")
	var replayed = 0
	for file in DirAccess.get_files_at(folder):
		var recording = JSON.parse_string(FileAccess.get_file_as_string(folder.path_join(file)))
		# The addon never asks for merged updates.
		if not recording.merges:
			await _replay(file, recording)
			replayed += 1
	print("replayed ", replayed)
	check(replayed > 0)


func _replay(file, recording):
	var kit = Kit.new(recording.role)
	var ticket = Coffer.sign_ticket("any secret", recording.name, recording.role)
	_links.clear()
	kit.client.frame_budget = 0
	kit.client.link_factory = func():
		_links.append(StandIn.new(ticket))
		return _links[-1]
	kit.client.log_in(ticket)
	var mirror = []
	for i in recording.steps.size():
		var step = recording.steps[i]
		await _play(kit, step)
		kit.client.poll()
		mirror = step.get("mirror", mirror)
		var where = "%s, step %d: " % [file, i + 1]
		var is_right = _same(_links[-1].sends, step.get("sends", []), where + "sends")
		is_right = _same(kit.events, step.get("events", []), where + "events") and is_right
		if not _same(kit.mirror(), mirror, where + "mirror") or not is_right:
			break
		_links[-1].sends.clear()
		kit.events.clear()
	kit.client.free()


func _play(kit, step):
	if step.has("open"):
		await until(_has_dialled.bind(kit.client), "a dial")
		_links[-1].open(step.open.hex_decode())
	elif step.has("receive"):
		_links[-1].deliver(step.receive.hex_decode(), step.get("altered", false))
	elif step.has("close"):
		_links[-1].end_reason = CofferReason.from_number(step.close)
	elif step.has("call"):
		kit.make_call(step.call)
	else:
		root.add_child(kit.client)
		await frames(step.frames)
		root.remove_child(kit.client)


func _has_dialled(client):
	client.poll()
	return not _links.is_empty() and not _links[-1].is_closed


func _same(got, wanted, what):
	var sorted = [got.duplicate(), wanted.duplicate()]
	for lines in sorted:
		lines.sort()
	return equal(sorted[0], sorted[1], what)
