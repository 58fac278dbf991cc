extends "res://support/suite.gd"
## Fuzzes what the client reads: the recorded messages, with bytes changed, cut off or repeated. It
## may drop the link, but a script error or a hang fails the test.

const StandIn = preload("res://support/stand_in.gd")
const Ticket = preload("res://addons/coffer/wire/ticket.gd")

const SEED = 1
const ROUNDS = 40

var _random = RandomNumberGenerator.new()
var _link


func test_damaged_messages():
	_random.seed = SEED
	var folder = project_root.path_join("tests/conformance/recordings")
	var outcomes = {}
	for file in DirAccess.get_files_at(folder):
		var recording = JSON.parse_string(FileAccess.get_file_as_string(folder.path_join(file)))
		for _round in ROUNDS:
			outcomes[_replay(recording)] = true
	equal(outcomes.size(), 2, "some links are dropped, and some survive")


func test_damaged_tickets():
	_random.seed = SEED
	var sound = Coffer.sign_ticket("any secret", "ann")
	var roles = {}
	for _round in 50 * ROUNDS:
		var text = _damage(sound.to_ascii_buffer()).get_string_from_ascii()
		roles[Ticket.new(text).role] = true
	check("" in roles and "player" in roles, "some are unreadable, and some survive")


func test_an_empty_secret_signs_nothing():
	equal(Coffer.sign_ticket("\n", "ann"), "")


## Plays the first link, and returns whether it survived.
func _replay(recording):
	var ticket = Coffer.sign_ticket("any secret", recording.name, recording.role)
	var client = {"game": CofferGame, "player": CofferPlayer}[recording.role].new()
	_link = StandIn.new(ticket)
	client.link_factory = func(): return _link
	client.cache_folder = ""
	client.frame_budget = 0
	for failure in [client.attempt_failed, client.ended]:
		failure.connect(func(_reason): pass)
	client.log_in(ticket)
	var victim = _random.randi_range(0, recording.steps.size() - 1)
	for i in recording.steps.size():
		var step = recording.steps[i]
		if _link.is_closed or step.has("close") or (i > 0 and step.has("open")):
			break
		_play(client, step, i >= victim and _random.randf() < 0.5)
		client.poll()
	var has_survived = not _link.is_closed
	client.free()
	return has_survived


func _play(client, step, is_damaged):
	if step.has("call"):
		client.verify()
	elif step.has("open") or step.has("receive"):
		var bytes = step.get("open", step.get("receive")).hex_decode()
		if step.has("open"):
			_link.open(_damage(bytes) if is_damaged else bytes)
		elif _link.sends:
			_link.deliver(_damage(bytes) if is_damaged else bytes)


func _damage(bytes):
	var at = _random.randi_range(0, bytes.size() - 1)
	match _random.randi_range(0, 5):
		0:
			return bytes.slice(0, at + 1)
		1:
			return bytes + bytes
		2:
			bytes[at] = _random.randi_range(1, 127)
		_:
			bytes[at] = clampi(bytes[at] + _random.randi_range(-2, 2), 0, 255)
	return bytes
