extends "res://support/suite.gd"
## The role of the game's own server.

const Gate = preload("res://support/gate.gd")

var ann = CofferTarget.player("ann")
var box = CofferTarget.chest("box")
var server
var game
var gate


func _begin(options = []):
	server = await serve("server/sample/catalog.json", options)
	game = CofferGame.new()
	gate = Gate.new(game, server.address)
	await join(game, server.address, "zone")


func _ok(answer):
	check(answer.ok, str(answer))
	return answer


func _holds(holder):
	return _ok(await game.inspect(holder)).inventory.counts()


func _hear_events():
	var heard = []
	game.event_happened.connect(func(event): heard.append(event))
	return heard


func test_each_operation_has_a_call():
	var sources = ""
	for file in ["client", "player", "game", "calls/player_calls", "calls/game_calls"]:
		sources += FileAccess.get_file_as_string("res://addons/coffer/%s.gd" % file)
	var operations = 0
	for type in 1024:
		var section = CofferWire.create(type)
		if section != null and section.has_method("is_query"):
			var spelt = "CofferWire.%sSection.new()" % section.section_name.to_pascal_case()
			check(spelt in sources, "no call makes a " + section.section_name)
			operations += 1
	check(operations > 80)


func test_support_says_why_and_a_viewer_reads():
	await _begin()
	var staff = {}
	for role in ["support", "viewer"]:
		staff[role] = CofferGame.new()
		root.add_child(staff[role])
		staff[role].address = server.address
		staff[role].log_in(Coffer.sign_ticket(Coffer.DEVELOPMENT_SECRET, "sam", role))
	equal((await staff.support.with_why("").add(ann, "gold", 5)).reason, "why_missing")
	equal((await staff.viewer.with_why("greed").add(ann, "gold", 5)).reason, "not_allowed")
	_ok(await staff.support.with_why("lost in a café").add(ann, "gold", 5))
	var last = _ok(await staff.viewer.history(ann)).records[-1]
	equal([last.header.by, last.header.by_support, last.why], ["sam", true, "lost in a café"])


func test_grants_and_keys():
	await _begin()
	var first = _ok(await game.with_key("order 1").add(ann, "gold", 5))
	equal([first.born, first.is_repeated, first.slot], '["ann", false, main:0]')
	check(_ok(await game.with_key("order 1").add(ann, "gold", 5)).is_repeated)
	equal((await game.with_key("order 1").add(ann, "gold", 6)).reason, "key_reused")
	_ok(await game.with_dry_run().remove(ann, "gold", 5))
	equal((await game.with_guard(99).remove(ann, "gold")).reason, "stale_revision")
	equal(await game.add(CofferTarget.player("Ann"), "gold"), "add: similar_name (ann)")
	_ok(await game.with_similar_name().add(CofferTarget.player("Ann"), "gold"))
	equal(_ok(await game.add(ann.at_slot("main", 9), "sword", 3)).leftover, 2)
	equal(await _holds(ann), {"gold": 5, "sword": 1})


func test_one_stack():
	await _begin()
	var data = {"name": "Dawn é", "level": 3, "list": [true, null]}
	var serial = _ok(await game.add(ann, "sword", 1, Coffer.Excess.LEFT, {"wear": 9}, data)).value
	var sword = ann.with_serial(serial)
	equal(_ok(await game.lower_tag(sword, "wear", 2)).value, 7)
	equal(_ok(await game.raise_tag(sword, "wear", 1)).value, 8)
	_ok(await game.set_tag(sword, "fire", 1))
	_ok(await game.bind_stack(sword))
	var stack = _ok(await game.inspect(ann)).inventory.container().stack(0)
	equal([stack.tags, stack.bound_to, stack.data.name], [{"fire": 1, "wear": 8}, "ann", "Dawn é"])
	equal(stack.data_text, '{"name":"Dawn é","level":3,"list":[true,null]}')
	_ok(await game.unbind_stack(sword))
	_ok(await game.set_data(sword, null))
	# None of these may pass for the stack in slot 0, or for all of it.
	equal((await game.spend(ann.with_serial(0))).reason, "out_of_range")
	equal((await game.set_slot(ann, "wood")).reason, "out_of_range")
	equal((await game.transfer(sword, box, 0)).reason, "out_of_range")
	_ok(await game.set_slot(ann.at_slot("main", 1), "wood", 4))
	_ok(await game.spend(sword))
	equal(await _holds(ann), {"wood": 4})


func test_batches():
	await _begin()
	var batch = CofferBatch.new()
	batch.create_chest("box", 5)
	batch.add(ann, "gold", 10)
	batch.add(ann, "wood", 2)
	batch.guard_next(0)
	batch.transfer(ann, box, Coffer.ALL, ["wood"])
	equal(_ok(await game.send_batch(batch)).steps[3].value, 10)
	for case in [["sword", "not_enough"], ["swrod", "unknown_item"]]:
		batch = CofferBatch.new()
		batch.remove(box, "gold", 1)
		batch.guard_next((await game.inspect(box)).inventory.revision)
		batch.remove(box, case[0])
		var answer = await game.send_batch(batch)
		equal([str(answer.reason), answer.value], [case[1], 2])
	equal((await game.send_batch(CofferBatch.new())).reason, "out_of_range")
	equal([await _holds(ann), await _holds(box)], [{"wood": 2}, {"gold": 10}])


func test_rights_and_lists():
	await _begin()
	var player = await join_player(server)
	_ok(await game.ensure_chest("box", 5))
	equal((await player.open("box")).reason, "not_allowed")
	_ok(await game.allow_chest("box", "ann", 0, true))
	_ok(await player.open("box"))
	check(_ok(await game.list_rights(box)).entries[0].with_session)
	equal(_ok(await game.list_online()).entries[0].name, "ann")
	var listed = _ok(await game.list_players("AN")).entries[0]
	equal([listed.name, listed.value], ["ann", 1])
	equal(_ok(await game.list_chests("b")).entries[0].name, "box")
	var closings = record(player.chest_closed)
	var successor = await join_game(server)
	game.ended.connect(func(_reason): pass)
	equal(_ok(await successor.take_over()).value, 1)
	await until(func(): return closings)
	check(closings[0].ends_with("not_allowed"))
	_ok(await successor.show_to(box, "ann"))
	await until(func(): return player.watched_chest("box") != null)
	equal(player.chest("box"), null)


func test_the_ledger_and_imports():
	await _begin()
	var serial = _ok(await game.add(ann, "sword")).value
	_ok(await game.clear(ann))
	var records = _ok(await game.history(ann, "sword")).records
	equal(records.map(func(each): return each.header.cause), ["add", "clear"])
	equal(_ok(await game.trace(serial)).records[1].moves[0].from.name, "ann")
	_ok(await game.restore([records[1]]))
	equal(await _holds(ann), {"sword": 1})
	equal(_ok(await game.list_flows("sword")).flows.size(), 3)

	var padding = " ".repeat(300000)
	game.add(ann, "gold")
	_ok(await game.import_inventory(ann, '{"slots": [{"slot": 3, "item": "wood"}]%s}' % padding))
	equal(await _holds(ann), {"wood": 1})
	equal((await game.import_inventory(ann, "")).reason, "bad_import")
	equal((await game.import_inventory(ann, " ".repeat(17 << 20))).reason, "limit_reached")


func test_following_outlasts_a_lost_link():
	await _begin()
	var other = await join(CofferGame.new(), server.address, "shop")
	var endings = record(game.follow_ended)
	game.create_chest("box", 5)
	game.add(ann, "wood")
	equal((await game.follow(CofferTarget.player("nobody"))).reason, "no_such_player")
	game.follow(ann)
	game.unfollow(ann)
	game.follow(ann)
	_ok(await game.follow(box))
	gate.is_open = false
	gate.is_cut = true
	await game.disconnected
	other.add(ann, "wood", 2)
	await other.destroy_chest("box")
	gate.is_open = true
	equal((await game.verify()).value, 1)
	equal([game.followed(ann).count("wood"), game.followed(box)], [3, null])
	await game.erase("ann")
	equal(game.followed(ann), null)
	equal(endings.map(func(line): return line.get_slice(" ", 1)), ["no_such_chest", "no_such_player"])


func test_events_come_once_and_again_until_they_are_confirmed():
	await _begin()
	var heard = _hear_events()
	var player = await join_player(server)
	_ok(await game.listen("world"))
	await game.with_note(var_to_bytes(Vector2i(3, 4))).add(ann, "wood", 2)
	await player.sync()
	await player.drop(player.inventory.find_item("wood"))
	await until(func(): return heard.size() == 2)
	equal([heard[0].kind, bytes_to_var(heard[0].bytes)], [CofferEvent.Kind.NOTED, Vector2i(3, 4)])
	equal([heard[1].player, heard[1].chest, str(heard[1].stack)], ["ann", "pile.1", "wood x2"])
	gate.is_cut = true
	await game.disconnected
	await game.collect("pile.1", "ann")
	await game.confirm("world", 1)
	equal(heard.map(func(event): return event.number), [1, 2, 3])

	game.log_out()
	game = await join_game(server)
	heard = _hear_events()
	equal((await game.replay("world", 0)).reason, "events_gone")
	_ok(await game.replay("world", 2))
	await game.sync()
	equal(heard.map(func(event): return event.number), [3])


func test_a_forgotten_consumer_is_not_made_again():
	await _begin()
	await game.listen("once")
	await game.forget_consumer("once")
	gate.is_cut = true
	await game.disconnected
	equal((await game.set_lossy("once", true)).reason, "no_such_consumer")


func test_listening_and_following_outlast_a_session():
	await _begin(["--session-life", "2"])
	var heard = _hear_events()
	game.listen("world")
	game.with_note("first".to_utf8_buffer()).add(ann, "wood")
	game.follow(ann)
	await game.session_expired
	await game.with_note("second".to_utf8_buffer()).add(ann, "wood")
	await game.sync()
	equal(game.followed(ann).count("wood"), 2)
	equal(heard.map(func(event): return event.bytes.get_string_from_utf8()), ["first", "second"])


func test_a_request_that_waits_for_the_catalog_keeps_the_bytes_that_it_was_given():
	server = await serve()
	game = CofferGame.new()
	var heard = _hear_events()
	join(game, server.address, "zone")
	game.listen("world")
	var note = "one".to_utf8_buffer()
	game.with_note(note).create_chest("box", 1)
	note.fill(0x58)
	await until(func(): return heard)
	equal(heard[0].bytes.get_string_from_utf8(), "one")
