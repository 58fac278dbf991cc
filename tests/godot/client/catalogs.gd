extends "res://support/suite.gd"
## Large catalogs and inventories, the cache, and reloads.

const Gate = preload("res://support/gate.gd")

var ann = CofferTarget.player("ann")


func _catalog(items):
	var catalog = {"items": [], "layouts": [{"key": "default", "containers": [{"key": "main"}]}]}
	for i in items:
		catalog.items.append({"key": "item%d" % i, "name": 'Épée "%d",' % i})
	return catalog


## Returns how many messages it took to join.
func _join_with_cache(server, folder):
	var player = CofferPlayer.new()
	player.cache_folder = folder
	var gate = Gate.new(player, server.address)
	await join(player, server.address, "ann")
	equal(player.catalog.item("item2999").name, 'Épée "2999",')
	var sent = gate.messages_sent
	player.free()
	return sent


func test_the_cache_saves_the_download_unless_it_is_damaged():
	var server = await serve(_catalog(3000))
	var folder = "user://cache"
	var with_download = await _join_with_cache(server, folder)
	check(with_download > 4)
	equal(await _join_with_cache(server, folder), 2)
	var path = folder.path_join(DirAccess.get_files_at(folder)[0])
	var text = FileAccess.get_file_as_string(path)
	for damaged in [text.replace("item17", "item71"), text.left(999), ""]:
		FileAccess.open(path, FileAccess.WRITE).store_string(damaged)
		equal(await _join_with_cache(server, folder), with_download)
	equal(await _join_with_cache(server, folder), 2)
	equal(await _join_with_cache(server, ""), with_download)


func test_the_cache_keeps_a_few_catalogs_and_leaves_other_files():
	var server = await serve(_catalog(1))
	var game = await join_game(server)
	FileAccess.open(game.cache_folder.path_join("mine.txt"), FileAccess.WRITE)
	for items in range(2, 9):
		server.write_catalog(_catalog(items))
		game.reload_catalog()
		await game.catalog_changed
	game.log_out()
	var files = DirAccess.get_files_at(game.cache_folder)
	equal([files.size(), "mine.txt" in files], [5, true])


func test_a_request_means_its_item_across_a_reload():
	var server = await serve(_catalog(3))
	var game = await join_game(server)
	var player = await join_player(server)
	var reordered = _catalog(3)
	reordered.items.reverse()
	server.write_catalog(reordered)
	game.reload_catalog()
	game.add(ann, "item0")
	await game.catalog_changed
	await game.add(ann, "item0")
	await until(func(): return player.count("item0") == 2)
	equal(player.inventory.counts(), {"item0": 2})


func test_a_list_of_4000_stacks_over_both_transports():
	var server = await serve(_catalog(1))
	var game = await join_game(server)
	for _i in 4:
		await game.add(ann, "item0", 1000, Coffer.Excess.LEFT, {"wear": 5}, "x".repeat(200))
	for address in [server.address, server.url]:
		var player = await join(CofferPlayer.new(), address, "ann")
		equal(player.inventory.container().size(), 4001)
		var main = player.inventory.container()
		player.move(main.slot(0), main.slot(4050))
		await player.move(main.slot(4050), main.slot(0))
		equal((await player.verify()).value, 1)
		player.refresh()
		await frames(1)
		player.free()


func test_a_new_item_can_be_added_once_its_reload_is_answered():
	var server = await serve(_catalog(1))
	var game = await join_game(server)
	server.write_catalog(_catalog(3000))
	check((await game.reload_catalog()).ok)
	equal(await game.add(ann, "item2999"), "add: ok")
	equal(await game.add(ann, "item3000"), "add: unknown_item (item3000)")


func test_reloads_in_a_row_during_a_login_and_a_download():
	var server = await serve(_catalog(3000))
	var game = await join_game(server)
	await game.add(ann, "item0")
	await game.follow(ann)
	var player = CofferPlayer.new()
	player.address = server.address
	player.cache_folder = ""
	root.add_child(player)
	player.log_in_for_development("ann")
	for items in [3001, 3000, 2, 3000, 3002]:
		server.write_catalog(_catalog(items))
		game.add(ann, "item0")
		await game.reload_catalog()
	await until(func(): return player.catalog != null and player.catalog.items.size() == 3002)
	equal([(await player.verify()).value, (await game.verify()).value], [1, 1])
	equal([player.count("item0"), game.followed(ann).count("item0")], [6, 6])


func test_a_reload_that_is_undone_while_a_join_is_under_way():
	var server = await serve(_catalog(1))
	var other = await join_game(server)
	var game = CofferGame.new()
	game.cache_folder = ""
	var gate = Gate.new(game, server.address)
	await join(game, server.address, "shop")
	var sizes = []
	game.catalog_changed.connect(func(): sizes.append(game.catalog.items.size()))
	game.disconnected.connect(func(_reason): pass)
	gate.holds_sends_from = gate.messages_sent + 1  # The fetch passes, and the join waits.
	for items in [2, 3, 2]:
		server.write_catalog(_catalog(items))
		await other.reload_catalog()
		gate.is_open = true
		await until(func(): return gate.messages_sent > gate.holds_sends_from)
		gate.is_open = false
	await other.sync()
	gate.holds_sends_from = Gate.NEVER
	gate.is_open = true
	equal(await game.add(ann, "item1"), "add: ok")
	equal(sizes, [2])


func test_the_cache_leaves_the_games_random_numbers_alone():
	var server = await serve(_catalog(11))
	seed(1)
	var wanted = randi()
	seed(1)
	(await join_player(server)).log_out()
	equal(randi(), wanted)
	randomize()


func test_the_games_own_background_tasks_do_not_hold_it_up():
	var server = await serve()
	var finish = Semaphore.new()
	var tasks = []
	for _i in OS.get_processor_count():
		tasks.append(WorkerThreadPool.add_task(finish.wait))
	await join_player(server)
	finish.post(tasks.size())
	for task in tasks:
		WorkerThreadPool.wait_for_task_completion(task)
