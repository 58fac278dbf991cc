extends "../support/suite.gd"
## What a player is shown while a real server's answers are held back.

const Gate = preload("../support/gate.gd")

var _game
var _gate
var _ann
var _server


func test_clicks_show_at_once():
	await _begin()
	var grabs = record(_ann.grabbed)
	var places = record(_ann.placed)
	var shown = record(_ann.inventory_changed)
	_gate.is_open = false
	_ann.right_click(_main(0))
	equal(_show(_ann.inventory), "main:0 wood x4, main:1 sword x1, cursor:0 wood x5")
	_ann.right_click(_main(0))
	_ann.click(_main(1))
	_ann.click(_ann.inventory.named_slot("weapon"))
	_ann.move(_main(0), _box(_ann, 2), 2)
	_ann.shift(_main(1), "box")
	var own = "main:0 wood x3, equipment:0 sword x1"
	var box = "main:0 coal x7, main:1 wood x4, main:2 wood x2"
	equal(_show(_ann.chest("box")), "main:0 coal x7, main:2 wood x6")
	_ann.move(_box(_ann, 2), _box(_ann, 1), 4)
	equal([_show(_ann.inventory), _show(_ann.chest("box"))], [own, box])
	equal(_show(_ann.confirmed), "main:0 wood x9, main:1 sword x1")
	await _settle()
	equal([_show(_ann.confirmed), _show(_ann.chest("box"))], [own, box])
	check(_ann.inventory == _ann.confirmed)
	# The swap left fewer units on the cursor.
	equal([grabs.size(), places.size()], [2, 2])
	check(not shown.is_empty())


func test_it_waits_behind_what_it_does_not_predict():
	await _begin()
	_gate.is_open = false
	_ann.sync()
	_ann.open("box")
	_ann.trade_ask("bob")
	_ann.trade_cancel()
	_ann.move(_main(1), _main(5))
	equal(_show(_ann.inventory), "main:0 wood x9, main:5 sword x1")
	_ann.craft("planks")
	_ann.click(_main(0))
	equal(_show(_ann.inventory), "main:0 wood x9, main:5 sword x1")
	await _settle()
	equal(_show(_ann.inventory), "main:1 plank x4, main:5 sword x1, cursor:0 wood x8")


func test_a_chest_that_is_closing_is_not_touched():
	await _begin()
	_gate.is_open = false
	var slot = _box(_ann, 0)
	_ann.close("box")
	_ann.move(_main(1), _main(5))
	_ann.click(slot)
	equal(_show(_ann.inventory), "main:0 wood x9, main:5 sword x1")
	await _settle()
	equal(_show(_ann.inventory), "main:0 wood x9, main:5 sword x1")
	await _ann.open("box")
	_gate.is_open = false
	_ann.click(_box(_ann, 0))
	equal(_ann.inventory.cursor, "coal x7")
	await _settle()


func test_a_refusal_takes_it_back():
	await _begin()
	var refusals = record(_ann.refused)
	_gate.is_open = false
	check((await _game.set_public("box", false)).ok)
	_ann.click(_box(_ann, 0))
	equal(_ann.inventory.cursor, "coal x7")
	await _settle()
	equal(_show(_ann.inventory), "main:0 wood x9, main:1 sword x1")
	equal(refusals.size(), 1)


func test_another_player_is_first():
	await _begin()
	var bob = await join_player(_server, "bob")
	await bob.open("box")
	var cues = record(_ann.cue)
	_gate.is_open = false
	await bob.click(_box(bob, 0))
	_ann.click(_box(_ann, 0))
	_ann.click(_main(2))
	equal(_ann.count("coal"), 7)
	await _settle()
	equal([_ann.count("coal"), bob.count("coal"), _show(_ann.chest("box"))], [0, 7, ""])
	equal(cues, [])


func test_a_reconnection_doubles_nothing():
	await _begin()
	var joins = record(_ann.joined)
	var wanted = "main:0 wood x7, main:1 sword x1, main:2 wood x2"
	_gate.is_open = false
	_ann.move(_main(0), _main(2), 2)
	var states = {_show(_ann.inventory): true}
	_ann.inventory_changed.connect(func(_changed): states[_show(_ann.inventory)] = true)
	var seen = func(): return (await _game.inspect(CofferTarget.player("ann"))).inventory
	for _try in 1000:
		if _show(await seen.call()) == wanted:
			break
	equal(_show(await seen.call()), wanted, "the server has run it")
	_gate.is_cut = true
	await until(func(): return not _gate.is_cut)
	await _settle()
	equal(joins.size(), 1)
	equal(_show(_ann.confirmed), wanted)
	equal(states.keys(), [wanted])


func test_cues_come_once_and_from_the_server():
	await _begin()
	var cues = record(_ann.cue)
	_gate.is_open = false
	_ann.shift(_box(_ann, 0))
	equal([_ann.count("coal"), cues], [7, []])
	await _settle()
	equal(cues, ["pickup"])
	_gate.is_open = false
	_ann.shift(_main(1))
	equal(_ann.stack(_ann.inventory.named_slot("weapon")), "sword x1")
	equal(cues, ["pickup"])
	await _settle()
	equal(cues, ["pickup", "equip"])


# Ann has wood and a sword, and has a chest with coal open.
func _begin():
	_server = await serve()
	_game = await join_game(_server)
	_ann = CofferPlayer.new()
	_ann.quiet_frames = 0
	_gate = Gate.new(_ann, _server.address)
	await join(_ann, _server.address, "ann")
	await _game.add(CofferTarget.player("ann"), "wood", 9)
	await _game.add(CofferTarget.player("ann"), "sword")
	await _game.create_chest("box", 4, true)
	await _game.add(CofferTarget.chest("box"), "coal", 7)
	await _ann.open("box")
	await _settle()


func _settle():
	_gate.is_open = true
	await _ann.sync()
	await process_frame


func _main(index):
	return _ann.inventory.slot("main", index)


func _box(player, index):
	return player.chest("box").slot("main", index)


func _show(inventory):
	var words = []
	for container in inventory.listed.values():
		for index in container.stacks:
			words.append("%s %s" % [container.slot(index), container.stacks[index]])
	return ", ".join(words)
