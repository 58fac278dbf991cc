extends "res://support/suite.gd"
## How long the player's node takes of a frame, while things of various sizes arrive.

const ROUNDS = 500

var ann = CofferTarget.player("ann")
var server
var game
var player


func _begin(items, container):
	var catalog = {"items": [], "layouts": [{"key": "default", "containers": [container]}]}
	for i in items:
		var words = "The %dth of all things, described at the length that a game would." % i
		catalog.items.append({"key": "item%d" % i, "max_stack": 99, "description": words})
	catalog.items.append({"key": "sword", "tags": {"wear": 100}})
	server = await serve(catalog, ["--rate-limit", "0"])
	game = await join_game(server)
	game.cache_folder = ""


func _new_player():
	if player != null:
		player.free()
	player = CofferPlayer.new()
	player.address = server.address
	player.cache_folder = "user://player"
	player.log_in_for_development("ann")


## Polls it by hand, once in each frame. Returns the times of the polls in ms, the longest last.
func _time_until(condition):
	var times = []
	while not condition.call():
		await process_frame
		var start = Time.get_ticks_usec()
		player.poll()
		times.append((Time.get_ticks_usec() - start) / 1000.0)
	times.sort()
	return times


func _report_join(what):
	var start = Time.get_ticks_msec()
	_new_player()
	var times = await _time_until(func(): return player.status == CofferClient.Status.JOINED)
	var seconds = (Time.get_ticks_msec() - start) / 1000.0
	print("%s: the longest frame takes %.1f ms; joined in %.1f s" % [what, times[-1], seconds])


## `ask` makes a request that brings one update. All the polls that it takes are added up.
func _report_update(what, ask):
	var totals = []
	for _round in ROUNDS:
		var before = player.confirmed
		ask.call()
		var times = await _time_until(func(): return player.confirmed != before)
		totals.append(times.reduce(func(sum, time): return sum + time))
	totals.sort()
	print("%s: median %.2f ms, p99 %.2f ms" % [what, totals[ROUNDS >> 1], totals[ROUNDS * 0.99]])


func test_a_snapshot_of_50_slots():
	await _begin(50, {"key": "main", "slots": 50})
	for i in 50:
		await game.add(ann, "item%d" % i, 7)
	await _report_join("50 full slots")
	await _report_update("A whole snapshot of 50 plain stacks", player.refresh)
	game.clear(ann)
	await game.add(ann, "sword", 50)
	await _time_until(func(): return player.count("sword") == 50)
	await _report_update("A whole snapshot of 50 stacks with a serial and a tag", player.refresh)


func test_a_list_of_4000_stacks():
	await _begin(1, {"key": "main"})
	await game.add(ann, "item0", 99 * 4000)
	await _report_join("A list of 4,000 stacks")
	await _report_update("One change in it", game.remove.bind(ann, "item0"))


func test_a_catalog_of_20000_items():
	await _begin(20000, {"key": "main", "slots": 50})
	await _report_join("A catalog of 20,000 items, fetched")
	await _report_join("The same, cached")
	server.write_catalog({"items": [{"key": "sword"}]})
	game.reload_catalog()
	var is_over = func(): return player.catalog.items.size() == 1 and player.pending() == 0
	player.catalog_changed.connect(player.sync)
	var times = await _time_until(is_over)
	print("A reload that replaces it: the longest frame takes %.1f ms" % times[-1])
	player.free()
