extends "rig.gd"
## CofferServer with the extension. It runs from the editor's binary, and in an export.

const Ticket = preload("res://addons/coffer/wire/ticket.gd")


func test_it_plays_alone_without_a_socket_and_comes_back_after_a_stop():
	var server = started()
	var game = await game_of(server)
	var player = await player_of(server)
	await game.add(ann, "wood", 3)
	check((await player.craft("planks")).ok)
	check(server.can_save())
	equal(udp_ports(), [])

	var losses = record(player.disconnected)
	var attempts = record(player.attempt_failed)
	record(game.attempt_failed)
	server.stop()
	check(not server.is_running() and not server.can_save())
	await until(func(): return attempts.size() > 0, "an attempt to come back")
	equal(losses, ["shutting_down"])
	player.craft("planks")
	equal(server.start(), OK)
	equal((await player.verify()).value, 1)
	equal([player.count("wood"), player.count("plank")], [1, 8])


func test_a_guest_shares_a_chest_with_the_host():
	var server = started()
	var game = await game_of(server)
	var host = await player_of(server)
	game.create_chest("camp", 9, true)
	await game.add(CofferTarget.chest("camp"), "wood", 20)
	var port = server.listen("127.0.0.1:0")
	equal(udp_ports(), ["%04X" % port])
	var guest = CofferPlayer.new()
	guest.address = "127.0.0.1:%d" % port
	root.add_child(guest)
	guest.log_in(server.make_ticket("bob"))
	await host.open("camp")
	await guest.open("camp")
	check((await guest.take_all("camp")).ok)
	equal(guest.count("wood"), 20)
	await until(func(): return host.chest("camp").count("wood") == 0, "the host to see it")


func test_two_run_side_by_side_and_neither_takes_the_others_ticket():
	var first = started()
	var second = started()
	await (await game_of(first)).add(ann, "wood", 1)
	await (await game_of(second)).add(ann, "wood", 2)
	equal([(await player_of(first)).count("wood"), (await player_of(second)).count("wood")], [1, 2])
	var stranger = CofferPlayer.new()
	root.add_child(stranger)
	stranger.link_factory = second.make_link
	stranger.log_in(first.make_ticket("bob"))
	equal(await stranger.ended, CofferReason.BAD_PROOF)


func test_a_ticket_has_its_role():
	var server = started()
	for role in ["player", "creative", "game", "support", "viewer"]:
		var ticket = Ticket.new(server.make_ticket("ann", role))
		equal(ticket.role, "player" if role == "creative" else role)


func test_a_right_ages_only_while_the_clock_runs():
	var servers = [started({"paused": true}), started(), started()]
	servers[1].paused = true
	var players = []
	# The clock that runs is the measure: its right is given last, and for twice as long.
	for server in servers:
		var player = await player_of(server)
		await (await game_of(server)).allow_flag("bench", "ann", 1 if server.paused else 2)
		await player.sync()
		players.append(player)
	await until(func(): return "bench" not in players[2].flags, "the right to end")
	for i in 2:
		await players[i].sync()
		check("bench" in players[i].flags, "the right has aged")
		servers[i].paused = false
	await until(func(): return players.all(func(player): return "bench" not in player.flags))


func test_a_copy_is_made_behind_the_frames_and_is_a_save():
	var server = started()
	var game = await game_of(server)
	await game.add(ann, "wood", 5)
	var outcomes = []
	var copy = func(folder): outcomes.append(await server.copy_to(folder))
	copy.call(server.folder + " a")
	copy.call(server.folder + " b")
	equal(outcomes, [], "the call waited")
	await until(func(): return outcomes.size() == 2, "the copies")
	equal(outcomes, [OK, OK])
	await game.add(ann, "wood", 1)
	await refuses(server, server.copy_to.bind(server.folder + " a"), ERR_CANT_CREATE, "💾")
	await refuses(server, server.copy_to.bind("res://copy"), ERR_CANT_CREATE, "user://")
	equal((await player_of(started({"folder": server.folder + " a"}))).count("wood"), 5)


func test_clients_follow_to_another_save_on_logging_in_again():
	var server = started()
	var game = await game_of(server)
	var player = await player_of(server)
	await game.add(ann, "wood", 5)
	equal(await server.copy_to(server.folder + " copy"), OK)
	await game.add(ann, "wood", 1)
	server.stop()
	game.add(ann, "wood", 10)
	server.folder += " copy"
	equal(server.start(), OK)
	server.log_in(player, "ann")
	server.log_in(game, "world")
	await game.add(ann, "wood", 2)
	await player.sync()
	equal(player.count("wood"), 7)


func test_a_stop_or_a_free_waits_for_a_copy():
	for ending in [func(node): node.stop(), func(node): node.free()]:
		var server = started()
		var folder = server.folder
		var game = await game_of(server)
		await game.add(ann, "wood", 5)
		game.log_out()
		server.copy_to(folder + " copy")
		ending.call(server)
		for each in [folder, folder + " copy"]:
			equal((await player_of(started({"folder": each}))).count("wood"), 5)


func test_a_client_outlives_the_server():
	var server = started()
	var player = await player_of(server)
	var ends = record(player.ended)
	var attempts = record(player.attempt_failed)
	var link = server.make_link()
	server.free()
	await until(func(): return ends.size() + attempts.size() > 0, "the player to notice")
	while not link.end_reason:
		link.receive()
	equal(link.end_reason, CofferReason.SHUTTING_DOWN)
	link.send(PackedByteArray([1]))
	link.close()


func test_the_log_comes_on_the_main_thread_without_tickets():
	var server = new_server({"verbose": true})
	var lines = record(server.logged)
	var threads = {}
	server.logged.connect(func(_level, _line): threads[OS.get_thread_caller_id()] = true)
	server.start()
	var player = CofferPlayer.new()
	var ticket = server.make_ticket("Åsa %s")
	root.add_child(player)
	player.link_factory = server.make_link
	player.log_in(ticket)
	await until(func(): return lines.any(func(line): return "Åsa %s" in line), "the login's line")
	equal(threads.keys(), [OS.get_main_thread_id()])
	check(ticket.get_slice(".", 2) not in "".join(lines))


func test_a_catalog_can_be_a_folder_and_be_read_again():
	var server = started({"catalog_path": "res://items/"})
	var game = await game_of(server)
	check(game.catalog.item("wood") != null)
	equal(game.catalog.item("iron_sword").name, "Épée")
	check((await game.reload_catalog()).ok)


func test_a_start_says_why_it_fails():
	var running = started()
	await refuses(running, running.start, ERR_ALREADY_IN_USE, "running already")
	var faults = {
		"max_stak": {"catalog_path": "res://faulty.json"},
		"res://faulty.json": {"catalog_path": "res://faulty.json"},
		"res://absent.json": {"catalog_path": "res://absent.json"},
		"needs a catalog": {"catalog_path": ""},
		"is using it": {"folder": running.folder},
		"no name": {"folder": ""},
		"user://": {"folder": "res://save"},
		"max_players": {"max_players": -1},
	}
	for words in faults:
		var server = new_server(faults[words])
		await refuses(server, server.start, ERR_CANT_OPEN, words)
		check(not server.is_running())


func test_other_calls_say_why_they_fail():
	var server = new_server()
	var player = CofferPlayer.new()
	root.add_child(player)
	await refuses(server, server.make_ticket.bind("ann"), "", "not running")
	await refuses(server, server.log_in.bind(player, "ann"), null, "not running")
	await refuses(server, server.listen.bind("127.0.0.1:0"), 0, "not running")
	await refuses(server, server.copy_to.bind("user://copy"), ERR_CANT_CREATE, "not running")
	equal(server.make_link(), null)
	server.start()
	await refuses(server, server.log_in.bind(null, "ann"), null, "null")
	await refuses(server, server.make_ticket.bind("ann", "king"), "", "player, creative")
	for arguments in [[""], ["a".repeat(5000)], ["a\nb"], ["ann", "player", -1]]:
		await refuses(server, server.make_ticket.bindv(arguments), "", "make a ticket")
	await refuses(server, server.listen.bind("127.0.0.1:port"), 0, "127.0.0.1:port")
	var taken = "127.0.0.1:%d" % started().listen("127.0.0.1:0")
	await refuses(server, server.listen.bind(taken), 0, taken)
	check(server.listen("127.0.0.1:0") > 0)
	await refuses(server, server.listen.bind("127.0.0.1:0"), 0, "already")
	equal(player.status, CofferClient.Status.OFFLINE)


func test_the_manuals_examples():
	var examples = load("res://examples.gd").new()
	var server = started()
	await (await game_of(server)).add(ann, "wood", 7)
	await examples.save_as(server, "manual")
	equal((await player_of(started({"folder": "user://saves/manual"}))).count("wood"), 7)
	examples.pause(server, true)
	check(server.paused and paused)
	examples.pause(server, false)

	examples.start_hosting(server, "127.0.0.1:0")
	for guest_name in ["bob", "cyd"]:
		var guest = CofferPlayer.new()
		root.add_child(guest)
		examples.visit(guest, "127.0.0.1", examples.invite(server, guest_name))
		await joins(guest)
