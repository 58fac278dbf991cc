extends "res://support/suite.gd"
## The world clock, and what goes by it or by chance: ages, orders, loot, permits and the economy.

const CATALOG = {
	"items":
	[
		{"key": "gold", "max_stack": 999},
		{"key": "ore", "max_stack": 99, "weight": 1},
		{"key": "meat", "max_stack": 20, "spoils_after": 1000, "spoils_into": "rot"},
		{"key": "rot", "max_stack": 20},
		{"key": "cooler", "opens": {"slots": 2, "slows_spoiling": 4}},
		{"key": "box", "max_stack": 9, "loot": "hoard"},
	],
	"recipes":
	[
		{"key": "smelt", "inputs": {"ore": 2}, "outputs": {"gold": 1}, "seconds": 1000},
		{"key": "sift", "inputs": {"ore": 1}, "loot": "hoard"},
	],
	"loot_tables": [{"key": "hoard", "entries": [{"item": "gold", "count": 3}]}],
	"layouts":
	[
		{
			"key": "default",
			"containers":
			[{"key": "main", "slots": 9, "max_weight": 10}, {"key": "bags", "slots": 1, "holds_bags": true}],
		}
	],
	"chest_layouts":
	[
		{
			"key": "furnace",
			"auto_craft": ["smelt"],
			"containers": [{"key": "in", "slots": 1}, {"key": "out", "slots": 1, "take_only": true}],
		},
		{
			"key": "bank",
			"containers": [{"key": "common", "slots": 4, "stops_spoiling": true}, {"key": "vault", "slots": 4}],
		},
	],
	"shops":
	[
		{
			"key": "inn",
			"restock_seconds": 5000,
			"sells": [{"item": "meat", "price": {"gold": 2}, "stock": 3}],
			"buys": [{"item": "meat", "price": {"gold": 1}}],
		}
	],
}

var server
var game
var ann
var to_ann = CofferTarget.player("ann")


func begin():
	server = await serve(CATALOG, ["--test-clock"])
	game = await join_game(server)
	ann = await join_player(server)


func advance(seconds):
	game.advance_clock(seconds)
	await game.advance_clock(0)
	await ann.sync()


## The clock runs on during a test, so a fraction of 1,000 seconds is right only to a tenth.
func tenths(fraction):
	return roundi(fraction * 10)


func test_the_catalog():
	await begin()
	var catalog = ann.catalog
	var meat = catalog.item("meat")
	equal([meat.spoils_after, meat.spoils_into, catalog.item("box").loot], [1000, "rot", "hoard"])
	equal([catalog.recipes.smelt.seconds, catalog.recipes.sift.loot], [1000, "hoard"])
	equal(catalog.loot_tables.keys(), ["hoard"])
	equal(catalog.chest_layouts.furnace.auto_craft, ["smelt"])
	var inn = catalog.shop("inn")
	equal([inn.sells[0].restock_seconds, inn.buys[0].restock_seconds], [5000, 0])


func test_food_ages_in_slots_in_bags_and_in_offers():
	await begin()
	var bob = await join_player(server, "bob")
	game.set_slot(to_ann.at_slot("bags", 0), "cooler")
	game.set_slot(to_ann.at_slot("main", 0), "meat", 3)
	await advance(400)
	var main = ann.inventory.container("main")
	equal(tenths(main.stack(0).freshness(ann.clock_ms)), 6)
	equal(tenths((main.stack(0).spoils_at_ms - game.clock_ms) / 1e6), 6)
	ann.move(main.slot(0), ann.inventory.slot("bags/0", 1), 1)
	equal(ann.inventory.container("bags/0").stack(1).slowing, 4, "predicted")
	await ann.sync()
	await advance(400)
	ann.trade_ask("bob")
	await bob.trade_ask("ann")
	await until(func(): return ann.trade != null, "the trade")
	await ann.trade_offer(ann.inventory.slot("bags", 0))
	await bob.sync()
	for cooler in [ann.confirmed.container("bags").stack(0), bob.trade.gets[0]]:
		equal([cooler.spoils_at_ms, tenths(cooler.contents[1].freshness(bob.clock_ms))], [-1, 5])
	await advance(200)
	equal(ann.stack(main.slot(0)), "rot x2")
	equal([ann.stack(main.slot(0)).has_freshness(), (await ann.verify()).value], [false, 1])


func test_orders_of_a_queue_and_of_a_furnace():
	await begin()
	await game.add(to_ann, "ore", 10)
	await ann.craft("smelt", 3)
	await advance(1500)
	var order = ann.inventory.orders[0]
	equal([order.recipe, order.times, tenths(order.progress(ann.clock_ms))], ["smelt", 2, 5])
	equal(ann.inventory.containers.map(func(each): return each.key), ["main", "bags"])
	equal([ann.count("ore"), ann.craftable("smelt"), ann.inventory.weight()], [4, 2, 8.0])
	equal(ann.inventory.held[0].stack(0), "ore x4")
	await ann.click(ann.inventory.find_item("gold"))
	equal([ann.inventory.orders.size(), (await ann.verify()).value], [1, 1], "after a patch")
	await ann.cancel_order(order.number)
	equal([ann.inventory.orders, ann.count("ore")], [[], 8])

	await game.create_chest("oven", 1, true, "furnace")
	await ann.open("oven")
	await game.add(CofferTarget.chest("oven"), "ore", 2)
	await advance(300)
	equal(tenths(ann.chest("oven").orders[0].progress(ann.clock_ms)), 3)
	equal((await game.inspect(CofferTarget.chest("oven"))).inventory.orders[0].recipe, "smelt")
	await advance(700)
	equal([ann.chest("oven").orders, ann.chest("oven").container("out").stack(0)], '[[], gold x1]')


func test_permits_come_go_and_are_predicted():
	await begin()
	var told = record(ann.permits_changed)
	var verbs = CofferPermit.Verb.WITHDRAW | CofferPermit.Verb.DEPOSIT
	game.create_chest("bank", 1, false, "bank")
	game.add(CofferTarget.chest("bank"), "meat", 9)
	await game.allow_chest_only("bank", "ann", verbs, "common", 4, 1000)
	ann.open("bank")
	var bank = await ann.chest_opened
	equal([bank.listed.keys(), bank.permit("common").left, bank.permit("vault").verbs], [["common"], 4, 0])
	equal([bank.container().stack(0).spoils_at_ms, bank.container().stack(0).freshness(1 << 40)], [-1, 1.0])
	ann.shift(bank.slot("common", 0))
	ann.click(bank.slot("common", 0))
	check(ann.shows_all_requests())
	for _predicted_and_confirmed in 2:
		equal([ann.count("meat"), ann.chest("bank").permit("common").left], [4, 0])
		await ann.sync()
	equal(tenths((ann.chest("bank").permit("common").until_ms - ann.clock_ms) / 1e6), 10)
	await game.add(CofferTarget.chest("bank"), "meat")
	await ann.sync()
	equal([ann.chest("bank").permit("common").quota, (await ann.verify()).value], [4, 1])
	await advance(1000)
	await until(func(): return ann.chest("bank").permit("common").left == 4, "the whole quota")
	await game.allow_chest("bank", "ann")
	await ann.sync()
	bank = ann.chest("bank")
	equal([bank.listed.keys(), bank.permit("common").quota], [["common", "vault"], 0])
	equal(told.size(), 4)


func test_loot_and_the_economy():
	await begin()
	var bob = await join_player(server, "bob")
	var events = {}
	game.event_happened.connect(func(event): events[CofferEvent.Kind.find_key(event.kind)] = event)
	await game.listen("world")
	equal((await game.roll("hoard", to_ann, 2)).rolled, {"gold": 6})
	game.allow_flag("shop:inn", "ann")
	await game.add(to_ann, "box")
	await ann.sync()
	await ann.use(ann.inventory.find_item("box"))
	var inn = ann.catalog.shop("inn")
	await ann.buy(inn.sells[0], 2)
	await ann.sell(inn.buys[0], ann.inventory.find_item("meat"))
	check((await ann.list_stocks("inn")).entries[0].seconds in range(1, 5001), "the next restock")
	ann.trade_ask("bob")
	await bob.trade_ask("ann")
	await until(func(): return ann.trade != null, "the trade")
	await ann.trade_offer(ann.inventory.find_item("gold"))
	await bob.sync()
	await bob.trade_accept(bob.trade)
	await ann.trade_accept(ann.trade)
	await until(func(): return events.has("TRADED"), "the events")
	equal([events.ROLLED.table, events.ROLLED.rolled, events.ROLLED.stack], '["hoard", { "gold": 3 }, box x1]')
	equal([events.BOUGHT.shop, events.BOUGHT.price, events.BOUGHT.stack], '["inn", { "gold": 2 }, meat x2]')
	equal([events.SOLD.price, events.SOLD.count], [{"gold": 1}, 1])
	var given = events.TRADED.goods[0]
	equal([events.TRADED.partner, given.item, given.count, given.is_received], ["bob", "gold", 6, false])
	await game.mail_new("ann", "", "gold", 1, {}, null, 1000)
	var letter = (await ann.list_letters()).letters[0]
	equal([tenths(letter.seconds / 1000.0), letter.is_returned], [10, false])
