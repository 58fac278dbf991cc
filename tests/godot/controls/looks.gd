extends "rig.gd"
## Themes, languages, tooltips and sounds, and finding the player.


func test_a_theme_for_buttons_and_panels_is_followed():
	await begin({0: "wood 10", 1: "sword 1", 2: "potion 3", 3: "gold 123456", 4: "iron_ore 64"})
	await game.set_tag(CofferTarget.player("ann").at_slot("main", 1), "wear", 40)
	await game.create_chest("box", 10, true)
	await game.allow_flag("shop:smith", "ann")
	var panel = await place(CofferInventoryPanel.new(), Vector2(10, 10))
	await place(CofferChestPanel.new(), Vector2(10, 365), {"chest_name": "box"})
	await place(CofferHotbar.new(), Vector2(10, 580))
	await place(CofferCraftingPanel.new(), Vector2(610, 10))
	await place(CofferShopPanel.new(), Vector2(610, 300), {"shop_key": "smith"})
	await settle()
	var main = views_in(panel)[1]
	await move_mouse(middle(main, 2))
	await shot("default")
	var theme = Theme.new()
	theme.set_stylebox("normal", "Button", _filled(Color("c9a66b")))
	theme.set_stylebox("panel", "Panel", _filled(Color("f0e2c0")))
	theme.set_color("font_color", "Button", Color("3a2a12"))
	theme.set_color("font_color", "Label", Color("3a2a12"))
	screen.theme = theme
	await shot("themed")
	equal(await _color_at(middle(main, 19)), "c9a66b")
	var tooltip = cursor.find_children("*", "CofferTooltip", true, false)[0]
	equal(tooltip.get_theme_stylebox("panel").bg_color, Color("f0e2c0"))
	equal(await _color_at(panel.position + Vector2(6, 6)), "f0e2c0")
	theme.set_stylebox("slot", "CofferSlots", _filled(Color("102030")))
	theme.set_stylebox("panel", "CofferInventoryPanel", _filled(Color("405060")))
	theme.set_constant("slot_size", "CofferContainerView", 30)
	await frames(3)
	equal(main.slot_rect(0).size, Vector2(30, 30))
	equal(await _color_at(middle(main, 19)), "102030")
	equal(await _color_at(panel.position + Vector2(6, 6)), "405060")
	main.add_theme_stylebox_override("slot", _filled(Color("708090")))
	equal(await _color_at(middle(main, 19)), "708090")


func test_a_change_of_language_spares_players_names():
	await begin({0: "helmet 1"})
	var panel = await place(CofferInventoryPanel.new())
	await shift_click(middle(views_in(panel)[1], 0))
	await move_mouse(middle(views_in(panel)[0], 1))
	await reads(cursor, "Helmet|Bound to ann")
	var german = Translation.new()
	german.locale = "de"
	var words = {"Helmet": "Helm", "Bound to %s": "Gehört %s", "ann": "WRONG", "weapon": "Waffe"}
	words.merge({"Inventory": "Inventar", "Equipment": "Ausrüstung"})
	for english in words:
		german.add_message(english, words[english])
	TranslationServer.add_translation(german)
	TranslationServer.set_locale("de")
	await reads(cursor, "Helm|Gehört ann")
	await reads(panel, "Inventar|Ausrüstung")
	equal(faces_in(views_in(panel)[0])[0].hint, "Waffe")
	TranslationServer.set_locale("en")
	TranslationServer.remove_translation(german)


func test_a_game_extends_or_replaces_tooltips():
	await begin({0: "sword 1", 1: "wood 2"})
	var main = await view_of("")
	var own = CofferCursor.new()
	screen.add_child(own)
	own.tooltip_made.connect(func(tooltip, stack): tooltip.add_line("Key: " + stack.item.key))
	await move_mouse(middle(main, 0))
	await reads(own, "Iron Sword|Wear: 100 / 100|Weight: 3|Key: sword")
	await game.set_tag(CofferTarget.player("ann").at_slot("main", 0), "wear", 40)
	await reads(own, "Wear: 40 / 100")
	own.tooltip_factory = func(stack):
		var label = Label.new()
		label.text = str(stack)
		return label
	await move_mouse(middle(main, 1))
	equal(text_in(own), "wood x2")
	check(not is_instance_valid(cursor), "the cursor that was made is still there")


func test_controls_wait_for_a_player_and_find_the_next():
	server = await serve(CATALOG)
	screen = Control.new()
	root.add_child(screen)
	var main = await view_of("")
	var panel = await place(CofferInventoryPanel.new())
	var panels = [CofferChestPanel, CofferCraftingPanel, CofferShopPanel, CofferTradePanel]
	for kind in panels + [CofferHotbar]:
		await place(kind.new(), Vector2(700, 20))
	await reads(panel, "Not connected")
	for player_name in ["ann", "bob"]:
		var player = await join_player(server, player_name)
		await frames(3)
		equal([main.player == player, main.slot_count(), views_in(panel).size()], [true, 20, 2])
		await click(middle(views_in(panel)[1], 0))
		await player.sync()
		await frames(1)
		player.free()
		await frames(3)
		equal([main.slot_count(), views_in(panel).size()], [0, 0])


func test_an_icon_turns_with_its_stack_and_wear_has_a_bar():
	var blade = Image.create_empty(10, 30, false, Image.FORMAT_RGB8)
	blade.fill(Color.BLUE)
	blade.fill_rect(Rect2i(0, 0, 10, 10), Color.RED)
	CofferIcons.set_texture("sword", ImageTexture.create_from_image(blade))
	await begin({0: "sword 1"}, "grid")
	var grid = await view_of("")
	var color_of = func(index): return await _color_at(grid.position + _cell_middle(grid, index))
	equal([await color_of.call(0), await color_of.call(12)], ["ff0000", "0000ff"])
	await ann.turn(ann.inventory.slot("main", 0))
	equal([await color_of.call(0), await color_of.call(2)], ["0000ff", "ff0000"])
	await game.set_tag(CofferTarget.player("ann").at_slot("main", 0), "wear", 50)
	await settle()
	var left = Color(await _color_at(grid.position + Vector2(70, 46)))
	var worn_off = Color(await _color_at(grid.position + Vector2(95, 46)))
	check(left.g > 0.5 and worn_off.v < 0.2, "the bar has %s and %s" % [left, worn_off])
	CofferIcons.set_texture("sword", null)


func test_sounds():
	await begin({0: "wood 2"})
	var sounds = CofferSounds.new()
	for sound in ["pickup", "refusal"]:
		sounds.set(sound, AudioStreamGenerator.new())
	screen.add_child(sounds)
	ann.quiet_frames = 0
	var playing = func():
		var speakers = sounds.get_children(true)
		return speakers.filter(func(p): return p.playing).map(func(p): return p.stream)
	await ann.craft("planks")
	equal(playing.call(), [sounds.pickup])
	await ann.craft("sword")
	await frames(1)
	equal(playing.call(), [sounds.pickup, sounds.refusal])
	await _silence(sounds)


func test_a_request_that_a_control_makes_by_itself_is_refused_in_silence():
	await begin({0: "wood 2"})
	await game.create_chest("locked", 1)
	await game.create_chest("box", 1, true)
	await game.allow_flag("shop:smith", "ann")
	var sounds = CofferSounds.new()
	sounds.refusal = AudioStreamGenerator.new()
	screen.add_child(sounds)
	var refusals = record(ann.refused)
	var locked = await place(CofferChestPanel.new(), Vector2(20, 300), {"chest_name": "locked"})
	await reads(locked, "That is not allowed")
	var box = await place(CofferChestPanel.new(), Vector2(300, 300), {"chest_name": "box"})
	await settle()
	gate.is_open = false
	box.free()
	await place(CofferShopPanel.new(), Vector2(700, 60), {"shop_key": "smith"})
	ann.log_out()
	await frames(3)
	var operations = refusals.map(func(refusal): return refusal.get_slice(":", 0))
	equal(operations.slice(0, 3), ["open", "close", "stocks"])
	equal(sounds.get_children(true), [])
	var main = await view_of("")
	await click(middle(main, 0))
	await until(func(): return sounds.get_child_count(true) == 1, "the click's refusal")
	await _silence(sounds)


# Godot lets go of a sound on its mixing thread, and reports a leak if it quits before that.
func _silence(sounds):
	var playbacks = sounds.get_children(true).map(func(p): return weakref(p.get_stream_playback()))
	sounds.free()
	await until(func(): return playbacks.all(func(each): return each.get_ref() == null), "silence")


func _cell_middle(grid, index):
	return grid.cells_rect(Rect2i(grid.container.cell_of(index), Vector2i.ONE)).get_center()


func _filled(color):
	var style = StyleBoxFlat.new()
	style.bg_color = color
	return style


func _color_at(point):
	await frames(3)
	return (await picture()).get_pixelv(Vector2i(point)).to_html(false)
