extends "rig.gd"
## Chests, banks, crafting, shops and trades.

const RIGHT = Vector2(630, 60)

var box = CofferTarget.chest("box")


func test_a_chest():
	await begin({7: "wood 10", 8: "gold 3"})
	await game.create_chest("box", 10, true)
	var main = await view_of("")
	var panel = await place(CofferChestPanel.new(), Vector2(20, 300), {"chest_name": "box"})
	await settle()
	await shift_click(middle(main, 8))
	await server_has("main:0 gold x3", box)
	await press_button(panel, "Deposit")
	await press_button(panel, "Sort")
	await server_has("main:0 wood x10, main:1 gold x3", box)
	await drag(middle(views_in(panel)[0], 1), middle(main, 19))
	await press_button(panel, "Take all")
	await server_has("main:0 wood x10, main:19 gold x3")
	panel.hide()
	await settle()
	equal(ann.chests(), [])


func test_a_chest_stays_open_until_the_server_closes_it():
	var catalog = JSON.parse_string(FileAccess.get_file_as_string(project_root.path_join(CATALOG)))
	await begin({}, "default", catalog)
	await game.create_chest("box", 10)
	var panel = CofferChestPanel.new()
	var closings = record(panel.closed)
	await place(panel, RIGHT, {"chest_name": "box"})
	await reads(panel, "That is not allowed")
	await game.allow_chest("box", "ann")
	await put("main", 0, "wood 2", box)
	panel.hide()
	panel.show()
	await until(func(): return ann.chest("box") != null, "the chest")
	gate.is_cut = true
	await ann.joined
	await settle()
	equal(views_in(panel)[0].stack_at(0), "wood x2")
	catalog.items[0].name = "Oak"
	server.write_catalog(catalog)
	equal((await game.reload_catalog()).reason, "ok")
	await settle()
	equal(faces_in(panel)[0].stack.item.name, "Oak")
	await game.revoke_chest("box", "ann")
	await settle()
	equal(closings, ["not_allowed", "not_allowed"])


func test_a_panel_that_is_freed_before_its_chest_opens_closes_it():
	await begin()
	await game.create_chest("box", 10, true)
	var openings = record(ann.chest_opened)
	gate.is_open = false
	(await place(CofferChestPanel.new(), RIGHT, {"chest_name": "box"})).free()
	gate.is_open = true
	await settle()
	equal([openings.size(), ann.chests()], [1, []])


func test_bags_and_banks():
	await begin({0: "pouch 1", 1: "wood 4"}, "grid")
	var panel = await place(CofferInventoryPanel.new(), Vector2(20, 10))
	await drag(middle(views_in(panel)[0], 0), middle(views_in(panel)[1], 0))
	await settle()
	equal(text_in(panel), "Inventory|Main   2 / 40|Bags|Pouch|Stash (locked)|Weight: 2")
	var stash = views_in(panel)[3]
	await drag(middle(views_in(panel)[0], 1), middle(stash, 0))
	await reads(cursor, "That is not allowed")
	await shot("bank")
	await game.allow_bank("stash", "ann")
	await drag(middle(views_in(panel)[0], 1), middle(stash, 0))
	await server_has("bags:0 pouch x1, stash:0 wood x4")
	check(not faces_in(stash)[0].is_locked)


func test_crafting():
	await begin({0: "wood 4", 1: "iron_ore 1"})
	var panel = await place(CofferCraftingPanel.new())
	await click(middle(views_in(panel)[0], 1))
	await reads(panel, "Missing: 2 Iron Ore, Anvil")
	check(button_in(panel, "Craft").disabled)
	await click(middle(views_in(panel)[0], 0))
	await press_button(panel, "Craft")
	await server_has("main:0 wood x3, main:1 iron_ore x1, main:2 plank x4")
	await press_button(panel, "Craft max")
	await server_has("main:1 iron_ore x1, main:2 plank x16")


func test_crafting_by_kind():
	await begin({0: "wood 1", 1: "iron_ore 1"})
	var panel = await place(CofferCraftingPanel.new())
	await click(middle(views_in(panel)[0], 2))
	await reads(panel, "Missing: 1 of any Material")
	await put("main", 0, "wood 2")
	await reads(panel, "Not enough for all that it needs")
	await put("main", 1, "iron_ore 2")
	await reads(panel, "Makes 1 Pebble from 3 of any Material")
	await press_button(panel, "Craft")
	await server_has("main:0 pebble x1, main:1 iron_ore x1")


func test_a_shop():
	await begin({0: "gold 22", 1: "sword 1", 2: "pebble 1"})
	await game.set_tag(CofferTarget.player("ann").at_slot("main", 1), "wear", 50)
	var main = await view_of("")
	var panel = await place(CofferShopPanel.new(), RIGHT, {"shop_key": "smith"})
	await reads(panel, "You are not at this shop")
	await game.allow_flag("shop:smith", "ann")
	await settle()
	equal(faces_in(panel)[0].note, "5 Gold · 3 left")
	await press_button(panel, "Max")
	await press_button(panel, "−")
	await reads(panel, "You pay: 10 Gold")
	await press_button(panel, "Buy")
	await server_has("main:0 gold x12, main:1 sword x1, main:2 pebble x1, main:3 potion x2")
	equal(faces_in(panel)[0].note, "5 Gold · 1 left")
	await game.restock("smith", "potion", 0)
	await press_button(panel, "Buy")
	await reads(cursor, "Sold out")
	await shift_click(middle(main, 2))
	await reads(cursor, "The shop does not buy that")
	await drag(middle(main, 1), middle(panel))
	await reads(panel, "You get: 10 Gold")
	await press_button(panel, "Sell")
	await server_has("main:0 gold x22, main:2 pebble x1, main:3 potion x2")
	check(button_in(panel, "Sell").disabled)


func test_a_shop_whose_stocks_fill_several_pages():
	var catalog = {"items": [{"key": "gold"}], "shops": [{"key": "mall", "sells": []}]}
	for number in 300:
		var item = "ware_%03d" % number
		catalog.items.append({"key": item})
		catalog.shops[0].sells.append({"item": item, "price": {"gold": 1}, "stock": number + 1})
	await begin({}, "default", catalog)
	await game.allow_flag("shop:mall", "ann")
	equal((await ann.list_stocks("mall")).value, 1, "there is another page")
	var panel = await place(CofferShopPanel.new(), RIGHT, {"shop_key": "mall"})
	await settle()
	equal(faces_in(panel)[0].note, "1 Gold · 1 left")
	views_in(panel)[0].focused_index = 299
	check(faces_in(panel).any(func(face): return face.note == "1 Gold · 300 left"))


func test_a_games_own_coroutine_is_sent_like_a_request():
	await begin({0: "wood 1"})
	var main = await view_of("")
	var craft_twice = func():
		await ann.craft("planks")
		return await ann.craft("planks")
	cursor.send(craft_twice, main)
	await reads(cursor, "There are not enough items")


func test_a_trade():
	await begin({0: "wood 10", 1: "gold 5", 2: "potion 2"})
	var main = await view_of("")
	var panel = await place(CofferTradePanel.new(), RIGHT, {"accept_delay": 0.0})
	check(not panel.visible)
	var bob = await _open_trade(panel)
	await shift_click(middle(main, 0))
	await click(middle(main, 2))
	await settle()
	await click(middle(views_in(panel)[0], 4))
	await settle()
	gate.is_open = false
	for _time in 3:
		await click(middle(views_in(panel)[2], 1), MOUSE_BUTTON_RIGHT)
	gate.is_open = true
	await settle()
	equal(ann.trade.gives, "[wood x10, potion x2, gold x3]")
	await click(middle(views_in(panel)[0], 0))
	await settle()
	await bob.trade_offer(bob.inventory.find_item("sword"))
	await bob.trade_accept(bob.trade)
	await reads(panel, "[b]bob has accepted")
	await shot("trade")
	await press_button(panel, "Accept")
	await server_has("main:0 wood x10, main:1 gold x2, main:2 sword x1")
	check(not panel.visible)


func test_an_offer_that_changes_under_the_click_is_not_accepted():
	await begin()
	var panel = await place(CofferTradePanel.new(), RIGHT, {"accept_delay": 0.0})
	var bob = await _open_trade(panel)
	var sword = bob.inventory.find_item("sword")
	# Between the press and the release.
	await move_mouse(middle(button_in(panel, "Accept")))
	await mouse_button(true)
	await bob.trade_offer(sword)
	await settle()
	await mouse_button(false)
	await settle()
	check(not ann.trade.has_accepted)
	await reads(cursor, "That has just changed")
	# On the way to the player.
	var refusals = record(ann.refused)
	gate.is_open = false
	await bob.trade_offer(sword, 0)
	await press_button(panel, "Accept")
	gate.is_open = true
	await settle()
	equal(refusals, ["trade_accept: stale_revision"])
	# Just before the press.
	panel.accept_delay = 1000.0
	await bob.trade_offer(sword)
	await settle()
	await press_button(panel, "Accept")
	await settle()
	check(not ann.trade.has_accepted)
	await press_button(panel, "Cancel")
	await until(func(): return bob.trade == null and not panel.visible, "the end of the trade")


func test_asking_and_declining():
	await begin()
	var panel = await place(CofferTradePanel.new(), RIGHT)
	panel.ask("nobody")
	await reads(cursor, "There is no such player")
	await until(func(): return not panel.visible, "the panel to hide")
	var bob = await join_player(server, "bob")
	await bob.trade_ask("ann")
	await reads(panel, "bob wants to trade")
	await press_button(panel, "Decline")
	await settle()
	equal([panel.visible, ann.trade], [false, null])


func _open_trade(panel):
	var bob = await join_player(server, "[b]bob")
	await game.add(CofferTarget.player("[b]bob"), "sword")
	await bob.trade_ask("ann")
	await reads(panel, "[b]bob wants to trade")
	await press_button(panel, "Accept")
	await reads(panel, "Trade with [b]bob")
	await settle()
	return bob
