extends "rig.gd"
## Freshness, orders, permits and restocking. The rig's catalog has none, so these add to it.

const RIGHT = Vector2(630, 60)

var box = CofferTarget.chest("box")


func serve(catalog = "", options = []):
	return await super(catalog, options + ["--test-clock"])


func begin_with_time(slots):
	var catalog = JSON.parse_string(FileAccess.get_file_as_string(project_root.path_join(CATALOG)))
	catalog.items.append({"key": "meat", "max_stack": 9, "spoils_after": 36000})
	catalog.loot_tables = [{"key": "silt", "entries": [{"item": "gold"}]}]
	catalog.recipes = [
		{"key": "saw", "inputs": {"wood": 1}, "outputs": {"plank": 1}, "seconds": 36000},
		{"key": "sift", "inputs": {"wood": 1}, "loot": "silt"},
	]
	var mill = [{"key": "in", "slots": 2}, {"key": "out", "slots": 1, "take_only": true}]
	catalog.chest_layouts = [
		{"key": "mill", "auto_craft": ["saw"], "containers": mill},
		{"key": "bank", "containers": [{"key": "common", "slots": 3}, {"key": "vault", "slots": 3}]},
	]
	catalog.shops[0].restock_seconds = 1
	await begin(slots, "default", catalog)


func advance(seconds):
	game.advance_clock(seconds)
	await game.advance_clock(0)
	await settle()


func color_at(point):
	return (await picture()).get_pixelv(point).to_html(false)


func filled(color):
	var style = StyleBoxFlat.new()
	style.bg_color = Color(color)
	return style


func test_a_bar_of_freshness_shrinks_by_itself():
	await begin_with_time({0: "meat 2"})
	var main = await view_of("")
	for name in ["fresh_color", "stale_color"]:
		main.add_theme_color_override(name, Color("00ffff"))
	var near_top = main.global_position + Vector2(6, 14)
	await frames(2)
	equal(await color_at(near_top), "00ffff")
	await advance(18000)
	check(await color_at(near_top) != "00ffff", "the bar has not shrunk")
	equal(await color_at(near_top + Vector2(0, 24)), "00ffff")
	await move_mouse(middle(main, 0))
	await reads(cursor, "Spoils in 5 h")


func test_a_queue_and_a_furnace():
	await begin_with_time({0: "wood 5"})
	await game.create_chest("box", 1, true, "mill")
	var bench = await place(CofferCraftingPanel.new())
	var mill = await place(CofferChestPanel.new(), RIGHT, {"chest_name": "box"})
	equal([faces_in(bench)[-1].caption, faces_in(bench)[-1].hint], ["Sift", "?"])
	await reads(mill, "Makes 1 Plank from 1 Wood in 10 h")
	var bars = [bench, mill].map(func(each): return each.find_children("*", "CofferOrderBar", true, false)[0])
	equal([bars[0].is_visible_in_tree(), bars[1].text], [false, "Idle"])
	await press_button(bench, "Craft max")
	await game.add(box, "wood")
	bars[1].add_theme_stylebox_override("fill", filled("00ffff"))
	bars[1].add_theme_stylebox_override("background", filled("102030"))
	await advance(18000)
	equal([bars[0].text, bars[1].text], ["Plank ×5 · 5 h", "Plank · 5 h"])
	for sample in [[0.45, "00ffff"], [0.55, "102030"]]:
		equal(await color_at(bars[1].global_position + Vector2(bars[1].size.x * sample[0], 1)), sample[1])
	await shot("orders")
	await press_button(bench, "Cancel")
	await server_has("main:0 wood x5")
	check(not bars[0].is_visible_in_tree())


func test_what_rights_forbid_is_greyed_out():
	await begin_with_time({0: "gold 4"})
	game.create_chest("box", 1, false, "bank")
	put("common", 0, "wood 9", box)
	put("vault", 0, "sword 1", box)
	game.allow_chest_only("box", "ann", CofferPermit.Verb.VIEW)
	await game.allow_chest_only("box", "ann", CofferPermit.Verb.WITHDRAW, "common", 2, 60)
	var panel = await place(CofferChestPanel.new(), RIGHT, {"chest_name": "box"})
	await reads(panel, "Common (2 of 2 left, every 60 s)|Vault (look only)")
	await frames(2)
	var dimmed = func(): return views_in(panel).map(func(view): return faces_in(view)[0].is_dimmed)
	var buttons = ["Take all", "Deposit", "Sort"].map(func(text): return button_in(panel, text))
	var disabled = func(): return buttons.map(func(button): return button.disabled)
	equal([dimmed.call(), disabled.call()], [[false, true], [false, true, true]])
	views_in(panel)[0].add_theme_stylebox_override("slot_barred", filled("102030"))
	await frames(2)
	equal(await color_at(middle(views_in(panel)[0], 2)), "102030")
	await shot("permits")
	await press_button(panel, "Take all")
	await settle()
	equal([dimmed.call(), disabled.call()], [[true, true], [true, true, true]])
	await game.allow_chest("box", "ann")
	await settle()
	equal([dimmed.call(), disabled.call()], [[false, false], [false, false, false]])
	check(await color_at(middle(views_in(panel)[0], 2)) != "102030", "the slot is still barred")


func test_an_open_shop_asks_again_after_a_restock():
	await begin_with_time({})
	await game.allow_flag("shop:smith", "ann")
	var shop = await place(CofferShopPanel.new(), RIGHT, {"shop_key": "smith"})
	await until(func(): return faces_in(shop).any(func(face): return "3 left" in face.note), "the stock")
	# Each restock undoes the game's number, so that is set again until the panel has it.
	var has_asked_again = func():
		if game.pending() == 0:
			game.restock("smith", "potion", 7)
		return "7 left" in faces_in(shop)[0].note
	await until(has_asked_again, "the new stock")
