extends "rig.gd"
## Controls and their player go while requests are in flight. Godot reports a leak when it exits,
## and test.sh fails on that, as on any error.

var _quits = false


func test_the_controls_go_first():
	await _ask_for_everything()
	screen.free()
	gate.is_open = true
	await server_has("main:0 gold x17, main:2 potion x1, main:3 plank x4, main:9 wood x9")
	equal(ann.chests(), [])


func test_the_cursor_goes_first():
	await _ask_for_everything()
	cursor.free()
	gate.is_open = true
	await settle()


func test_the_player_goes_first():
	await _ask_for_everything()
	ann.free()
	await frames(3)


func test_the_player_takes_its_controls_along():
	await _ask_for_everything()
	screen.reparent(ann)
	await frames(3)
	ann.free()


# It must be the last, since it leaves everything in the tree.
func test_the_game_quits():
	await _ask_for_everything()
	_quits = true


func _tidy():
	if not _quits:
		await super()


func _ask_for_everything():
	await begin({0: "gold 22", 1: "wood 10"})
	await game.create_chest("open", 1, true)
	await game.create_chest("opening", 1, true)
	await game.allow_flag("shop:smith", "ann")
	var main = await view_of("", Vector2(10, 10))
	var hotbar = await place(CofferHotbar.new(), Vector2(10, 130))
	var crafting = await place(CofferCraftingPanel.new(), Vector2(10, 200))
	var shop = await place(CofferShopPanel.new(), Vector2(330, 200), {"shop_key": "smith"})
	var trade = await place(CofferTradePanel.new(), Vector2(650, 10))
	await place(CofferChestPanel.new(), Vector2(10, 480), {"chest_name": "open"})
	var bob = await join_player(server, "bob")
	await bob.trade_ask("ann")
	await ann.trade_ask("bob")
	await settle()
	gate.is_open = false
	await place(CofferChestPanel.new(), Vector2(330, 520), {"chest_name": "opening"})
	shop.hide()
	await frames(2)
	shop.show()  # It asks for the stocks.
	await press_button(shop, "Buy")
	await press_button(crafting, "Craft")
	await click(middle(views_in(trade)[2], 0), MOUSE_BUTTON_RIGHT)
	trade.ask("nobody")
	hotbar.choose(2)
	await drag(middle(main, 1), middle(main, 9))  # It waits, and the next behind it.
	hotbar.choose(3)
	equal(ann.pending(), 9)
	shop.focus_first()
