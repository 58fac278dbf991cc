extends "res://support/suite.gd"
## What a player can ask for and read, beyond what the conformance suite records.

const CATALOG = {
	"items":
	[
		{"key": "gold", "max_stack": 999},
		{"key": "wood", "name": "Wood", "type": "fuel", "max_stack": 99, "weight": 0.5},
		{"key": "potion", "max_stack": 9, "can_use": true},
		{"key": "bow", "equip": "weapon", "tags": {"wear": 50}, "breaks_at_zero": ["wear"]},
		{"key": "pike", "size": [1, 3]},
		{"key": "pouch", "slot_tags": ["bag"], "opens": {"slots": 2}},
	],
	"recipes":
	[{"key": "pike", "inputs": {"wood": 3}, "outputs": {"pike": 1}, "tools": {"bow": 1}, "requires": ["bench"]}],
	"layouts":
	[
		{
			"key": "default",
			"containers":
			[
				{"key": "main", "slots": 9},
				{"key": "worn", "slots": ["head", "weapon"]},
				{"key": "bags", "slots": 1, "holds_bags": true},
				{"key": "case", "grid": [3, 3]},
			],
			"hotbar": {"slots": 4},
		}
	],
	"shops":
	[
		{
			"key": "smith",
			"sells": [{"item": "potion", "price": {"gold": 3}, "stock": 5}],
			"buys": [{"item": "bow", "price": {"gold": 80, "wood": 1}}],
		}
	],
}

var ann = CofferTarget.player("ann")
var server
var game
var player


func _begin():
	server = await serve(CATALOG)
	game = await join_game(server)
	player = await join_player(server)


func _settle():
	await game.sync()
	await player.sync()


func _ok(answer):
	check(answer.ok, str(answer))
	return answer


func test_slots_chests_and_piles():
	await _begin()
	game.add(ann, "wood", 30)
	game.create_chest("box", 5, true)
	await _settle()
	var main = player.inventory.container()
	var slots = [main.slot(4), main.slot(5), main.slot(6)]
	player.click(main.slot(0))
	_ok(await player.drag(slots))
	equal(player.inventory.container().stacks.keys(), [4, 5, 6])
	_ok(await player.open("box"))
	_ok(await player.shift(main.slot(4), "box"))
	_ok(await player.move(main.slot(5), player.chest("box").slot("main", 3), 4))
	_ok(await player.sort(player.chest("box").container()))
	equal(player.chest("box").container().stacks.values(), "[wood x14]")
	var grabs = record(player.grabbed)
	_ok(await player.gather(main.slot(6), "box"))
	equal(grabs.size(), 1, "also for what is not predicted")
	equal(player.inventory.cursor, "wood x30")
	equal(player.inventory.weight(), 15.0)
	player.click(main.slot(8))
	_ok(await player.deposit_all("box"))
	_ok(await player.take_all("box"))
	var pile = _ok(await player.drop(player.inventory.find_item("wood"), 7)).value
	_ok(await player.discard(player.inventory.find_item("wood"), 3))
	_ok(await player.pick_up("pile.%d" % pile))
	equal(player.count("wood"), 27)
	_ok(await player.close("box"))
	equal(player.chests(), [])
	equal((await player.verify()).value, 1)


func test_grids_bags_equipment_and_the_hotbar():
	await _begin()
	game.add(ann.at_slot("case", 1), "pike")
	game.add(ann.at_slot("bags", 0), "pouch")
	game.add(ann.in_container("bags/0"), "wood", 2)
	game.add(ann.at_slot("main", 7), "bow")
	await _settle()
	var own = player.inventory
	equal(own.containers.map(func(each): return each.key), ["main", "worn", "bags", "bags/0", "case"])
	equal([own.container("case").covering(7), own.container("case").covering(8)], [1, 8])
	equal([own.count("wood"), own.container("bags/0").capacity], [2, 2])
	_ok(await player.move(own.slot("case", 7), own.slot("case", 0), Coffer.ALL, true))
	equal(player.stack(own.slot("case", 0)).size, Vector2i(3, 1))
	_ok(await player.hotbar_swap(own.slot("main", 7), 2))
	_ok(await player.select(2))
	equal(player.stack(player.inventory.hand()), "bow x1")
	_ok(await player.move(player.inventory.hand(), own.named_slot("weapon")))
	equal(player.stack(own.slot("worn", 1)), "bow x1")
	equal((await player.verify()).value, 1)


func test_crafting_and_counts():
	await _begin()
	var counts = record(player.count_changed)
	game.add(ann, "wood", 7)
	game.add(ann, "bow")
	await _settle()
	equal(player.craftable("pike"), 0)
	game.allow_flag("bench", "ann")
	await player.flags_changed
	equal(player.craftable("pike"), 2)
	equal(_ok(await player.with_dry_run().craft("pike", Coffer.ALL)).value, 2)
	var seen = player.inventory
	_ok(await player.craft("pike"))
	equal((await player.with_guard(seen).craft("pike")).reason, "stale_revision")
	equal(counts, ["wood 7 0", "bow 1 0", "wood 4 7", "pike 1 0"])


func test_shops_and_mail():
	await _begin()
	await join_player(server, "bob")
	game.add(ann, "bow", 1, Coffer.Excess.LEFT, {"wear": 10})
	game.allow_flag("shop:smith", "ann")
	game.allow_flag("mail", "ann")
	game.mail_new("ann", "[b]héllo", "wood", 120)
	await _settle()
	var smith = player.catalog.shop("smith")
	_ok(await player.sell(smith.offer_to_buy("bow"), player.inventory.find_item("bow")))
	_ok(await player.buy(smith.sells[0], 2))
	equal(player.inventory.counts(), {"gold": 10, "potion": 2})
	equal(_ok(await player.list_stocks("smith")).entries[0].value, 3)
	var letter = _ok(await player.list_letters()).letters[0]
	equal([letter.text, letter.sender, str(letter.stacks)], ["[b]héllo", "", "[wood x99, wood x21]"])
	_ok(await player.claim(letter.number))
	_ok(await player.mail("bob", "yours", player.inventory.find_item("gold"), 4))
	equal(_ok(await game.list_letters("bob")).letters[0].sender, "ann")


func test_mail_to_all():
	await _begin()
	var heard = record(player.mail_arrived)
	check(_ok(await game.mail_all("für alle", "bow", 1, {"wear": 3}, {"by": "fair"})).value > 0)
	_ok(await game.list_mailings())
	await until(func(): return heard)
	var letter = _ok(await player.list_letters()).letters[0]
	equal([letter.text, letter.stacks[0].tags], ["für alle", {"wear": 3}])
	equal(letter.stacks[0].data, {"by": "fair"})


func test_mistakes_are_refused_and_cost_nothing():
	await _begin()
	game.add(ann, "wood", 5)
	await _settle()
	var wood = player.inventory.find_item("wood")
	var aim = PackedByteArray()
	aim.resize(257)
	equal(await player.craft("pie"), "craft: unknown_recipe (pie)")
	equal(await player.discard(wood, -1), "discard: out_of_range (count: 1 to 2147483647)")
	equal((await player.discard(wood, (1 << 32) + 1)).reason, "out_of_range")
	equal((await player.discard(player.inventory.slot("main", 65536))).reason, "out_of_range")
	equal((await player.discard(player.inventory.find_item("gold"))).reason, "no_such_slot")
	equal((await player.use(wood, aim)).reason, "out_of_range")
	equal((await player.open("x".repeat(300))).reason, "bad_name")
	equal((await player.shift(wood, "shut")).reason, "not_open")
	equal((await player.trade_accept(null)).reason, "not_open")
	equal((await player.add("gold")).reason, "not_allowed")
	equal(player.count("wood"), 5)


func test_a_name_that_starts_with_a_byte_order_mark_stays_itself():
	await _begin()
	await game.listen()
	var arrivals = record(game.player_arrived)
	var marked = String.chr(0xFEFF) + "bob"
	await join_player(server, marked)
	await game.sync()
	check(arrivals == [marked])


func test_a_client_leaves_no_objects_behind():
	await _begin()
	await game.add(ann, "wood", 9)
	player.free()
	var counts = []
	for _life in 3:
		player = await join_player(server)
		await player.click(player.inventory.slot("main", 0))
		await player.craft("pie")
		await frames(1)
		player.click(player.inventory.slot("main", 0))  # in flight
		player.craft("pie")  # refused, but not yet told
		player.discard(player.inventory.slot("main", 0), -1)
		player.free()
		await frames(1)
		counts.append(Performance.get_monitor(Performance.OBJECT_COUNT))
	equal(counts[2], counts[1])
