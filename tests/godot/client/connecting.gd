extends "res://support/suite.gd"
## Logging in, and staying logged in.

const Address = preload("res://addons/coffer/links/address.gd")
const Gate = preload("res://support/gate.gd")

var ann = CofferTarget.player("ann")


func _new_player(address):
	var player = CofferPlayer.new()
	player.address = address
	root.add_child(player)
	return player


func test_requests_wait_for_a_server_that_starts_later():
	var server = await serve()
	server.kill()
	for address in [server.address, server.url]:
		var player = _new_player(address)
		player.timeout = 0.2
		var failures = record(player.attempt_failed)
		var refusals = record(player.refused)
		player.log_in_for_development("ann")
		player.craft("planks")
		await until(func(): return failures.size() >= 2)
		equal(failures[0], "unreachable")
		server.start()
		await until(func(): return refusals)
		equal(refusals, ["craft: not_enough"])
		player.log_out()
		server.kill()


func test_it_comes_back_from_a_kill_in_silence_and_runs_each_request_once():
	var server = await serve()
	for address in [server.address, server.url]:
		var game = await join(CofferGame.new(), address, "zone")
		var player = _new_player(address)
		player.timeout = 1
		player.quiet_frames = 0
		player.log_in_for_development("ann")
		await player.joined
		var before = player.count("wood")
		var cues = record(player.cue)
		var losses = record(player.disconnected)
		server.send_signal("STOP")
		for _i in 300:
			game.add(ann, "wood")
		server.kill()
		await until(func(): return losses)
		player.process_mode = Node.PROCESS_MODE_DISABLED
		server.start()
		await game.sync()
		player.process_mode = Node.PROCESS_MODE_ALWAYS
		await player.joined
		equal(player.count("wood"), before + 300)
		equal(cues, [])
		await game.add(ann, "wood")
		await player.sync()
		equal(cues, ["pickup"])
		player.log_out()
		game.log_out()


func test_a_request_whose_answer_was_lost_is_not_run_again():
	var server = await serve()
	var watcher = await join_player(server)
	var game = CofferGame.new()
	var gate = Gate.new(game, server.address)
	await join(game, server.address, "zone")
	gate.is_open = false
	game.add(ann, "wood", 5)
	await until(func(): return watcher.count("wood") == 5)
	gate.is_cut = true
	await game.disconnected
	gate.is_open = true
	equal((await game.supply("wood")).value, 5)


func test_a_final_goodbye_is_heard_over_both_transports():
	var server = await serve()
	var game = await join_game(server)
	for address in [server.address, server.url]:
		var player = await join(CofferPlayer.new(), address, "ann")
		var endings = record(player.ended)
		# A slow frame, in which all that the server sends at once arrives together.
		root.remove_child(player)
		await game.kick("ann")
		await game.sync()
		root.add_child(player)
		await until(func(): return endings)
		equal(endings, ["kicked"], address)
		equal((await player.sync()).reason, "not_connected")


func test_a_silent_server_is_noticed_over_both_transports():
	var server = await serve()
	for address in [server.address, server.url]:
		var player = _new_player(address)
		player.timeout = 0.3
		player.log_in_for_development("ann")
		await player.joined
		server.send_signal("STOP")
		equal(await player.disconnected, "connection_lost")
		server.send_signal("CONT")
		await player.joined
		player.log_out()


func test_it_works_while_the_tree_is_paused_and_under_a_script_of_the_games():
	var server = await serve()
	var script = GDScript.new()
	script.source_code = "extends CofferPlayer\nfunc _init(): pass\nfunc _process(_delta): pass"
	script.reload()
	paused = true
	var player = await join(script.new(), server.address, "ann")
	check((await player.sync()).ok)


func test_fresh_tickets_outlast_a_session():
	var server = await serve("server/sample/catalog.json", ["--session-life", "1"])
	var player = _new_player(server.address)
	var asked = [0]
	var provider = func():
		asked[0] += 1
		await process_frame
		match asked[0]:
			1:
				return ""
			2:
				return Coffer.sign_ticket(Coffer.DEVELOPMENT_SECRET, "ann", "player", {"exp": 1})
		return Coffer.sign_ticket(Coffer.DEVELOPMENT_SECRET, "ann")
	var failures = record(player.attempt_failed)
	player.log_in_with(provider)
	await player.joined
	equal(failures, ["bad_ticket", "ticket_expired"])
	equal(await player.disconnected, "session_expired")
	await player.joined
	equal(asked[0], 4)

	player.log_in(Coffer.sign_ticket(Coffer.DEVELOPMENT_SECRET, "ann"))
	equal(player.inventory, null, "nothing of the last login is shown")
	equal(await player.ended, "session_expired")


func test_what_cannot_work_ends_at_once():
	var server = await serve()
	var wrong = Coffer.sign_ticket("another secret", "ann")
	var nameless = Coffer.sign_ticket(Coffer.DEVELOPMENT_SECRET, "")
	var of_the_game = Coffer.sign_ticket(Coffer.DEVELOPMENT_SECRET, "zone", "game")
	for case in [
		[server.address, of_the_game, "bad_ticket"],
		[server.address, wrong, "bad_proof"],
		[server.url, wrong, "bad_proof"],
		[server.address, nameless, "bad_ticket"],
		[server.url, nameless, "bad_ticket"],
		[server.address, "no ticket", "bad_ticket"],
		["127.0.0.1", wrong, "bad_address"],
	]:
		var player = _new_player(case[0])
		var endings = record(player.ended)
		var refusals = record(player.refused)
		player.log_in(case[1])
		player.craft("planks")
		await until(func(): return endings)
		equal(endings, [case[2]], case[0])
		equal(refusals, ["craft: not_connected"])


func test_addresses():
	for text in ["my_host.lan:7777", " 127.0.0.1:1 ", "ws://[::1]:80", "wss://a.example/items"]:
		check(Address.new(text).is_valid, text)
	for text in ["", "host:0", "host:65536", "http://host", "ws://", "ws://a b", "::1:7777"]:
		check(not Address.new(text).is_valid, text)


func test_a_name_and_tls():
	var home = OS.get_environment("HOME")
	var options = ["--tls-cert", home + "/certificate.pem", "--tls-key", home + "/key.pem"]
	var server = await serve("server/sample/catalog.json", options)
	var by_name = server.address.replace("127.0.0.1", "localhost")
	await join(CofferPlayer.new(), by_name, "ann")
	var certificate = X509Certificate.new()
	certificate.load(options[1])
	var player = CofferPlayer.new()
	player.tls_options = TLSOptions.client(certificate)
	await join(player, "wss://" + by_name, "bob")
	equal((await player.verify()).value, 1)


func test_freeing_the_node_logs_out_and_handlers_may_do_anything():
	var server = await serve()
	var game = await join_game(server)
	await game.listen()
	var left = record(game.player_left)
	var player = await join_player(server)
	player.craft("planks")
	player.free()
	await until(func(): return left)

	player = _new_player(server.address)
	player.catalog_changed.connect(player.log_in_for_development.bind("cy"), CONNECT_ONE_SHOT)
	player.ended.connect(func(_reason): pass)
	player.log_in_for_development("bob")
	await until(func(): return player.inventory != null and player.inventory.name == "cy")
	await game.sync()
	equal(left, ["ann logged_out", "bob logged_out"])


func test_joined_is_not_told_of_a_login_that_a_handler_has_replaced():
	var server = await serve()
	var player = _new_player(server.address)
	player.log_in_for_development("ann")
	await player.catalog_changed
	player.log_in_for_development("bob")
	await player.joined
	check(player.inventory != null and player.inventory.name == "bob")


func test_a_link_factory_may_have_no_link_yet():
	var server = await serve()
	var player = _new_player(server.address)
	var failures = record(player.attempt_failed)
	player.link_factory = func():
		return Address.new(server.address).dial(5000, null) if failures else null
	player.log_in_for_development("ann")
	await until(func(): return player.inventory != null)
	equal(failures, ["unreachable"])


func test_a_handler_that_logs_in_again_does_not_keep_ending_its_own_login():
	var player = await join_player(await serve())
	var endings = record(player.ended)
	player.ended.connect(func(_reason): player.log_in_for_development("ann"))
	player.log_out()
	player.log_in_for_development("bob")
	await until(func(): return player.inventory != null or endings.size() > 1)
	equal(endings, ["logged_out"])
