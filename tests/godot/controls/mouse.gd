extends "rig.gd"
## Clicks and drags, with and without latency.

const OUTSIDE = Vector2(900, 500)


func test_clicks():
	await begin({0: "wood 10", 1: "gold 7", 2: "helmet 1"})
	var main = await view_of("")
	paused = true
	await click(middle(main, 0), MOUSE_BUTTON_RIGHT)
	await click(middle(main, 5), MOUSE_BUTTON_RIGHT)
	await server_has(
			"main:0 wood x5, main:1 gold x7, main:2 helmet x1, main:5 wood x1, cursor:0 wood x4")
	equal(faces_in(cursor)[0].stack, "wood x4")
	equal(middle(faces_in(cursor)[0]), middle(main, 5))
	await click(middle(main, 1))
	await click(middle(main, 6))
	await shift_click(middle(main, 2))
	await double_click(middle(main, 5))
	await server_has("main:6 gold x7, equipment:1 helmet x1, cursor:0 wood x10")


func test_drags():
	await _drags(false)


func test_drags_mean_the_same_before_any_answer():
	await _drags(true)


func test_a_drag_after_a_click_without_an_answer_spreads():
	await begin({0: "wood 9"})
	var main = await view_of("")
	gate.is_open = false
	ann.craft("planks")  # No request after this one is predicted.
	await click(middle(main, 0))
	equal(ann.inventory.cursor, null)
	await drag(middle(main, 10), middle(main, 11))
	await click(middle(main, 10))
	gate.is_open = true
	await server_has("main:1 plank x4, main:11 wood x4, cursor:0 wood x4")


func test_a_shaking_hand_still_clicks():
	await begin({0: "wood 10"})
	var main = await view_of("")
	await drag(middle(main, 0), middle(main, 0) + Vector2(12, 0))
	await server_has("cursor:0 wood x10")


func test_a_refusal_is_shown_at_its_slot():
	await begin({0: "wood 10"})
	var main = await view_of("")
	var worn = await view_of("equipment", Vector2(300, 300))
	await drag(middle(main, 0), middle(worn, 1))
	await reads(cursor, "That slot does not take that item")
	var notice = cursor.find_children("*", "CofferTooltip", true, false).back()
	check(middle(notice).distance_to(middle(worn, 1)) < 80, "the notice is far from the slot")
	await server_has("main:0 wood x10")


func test_releasing_outside_and_using():
	await begin({0: "wood 10", 1: "potion 3"})
	var panel = await place(CofferInventoryPanel.new())
	var main = views_in(panel)[1]
	var drops = record(cursor.released_outside)
	await drag(middle(main, 0), panel.position + Vector2(4, 4))
	await drag(middle(main, 0), OUTSIDE)
	await click(middle(main, 1), MOUSE_BUTTON_MIDDLE)
	await click(middle(main, 0))
	await click(OUTSIDE, MOUSE_BUTTON_RIGHT)
	await server_has("main:1 potion x2, cursor:0 wood x10")
	equal(drops, ["main:0 10 %s" % OUTSIDE, "cursor:0 1 %s" % OUTSIDE])
	var uses = record(cursor.slot_activated)
	await move_mouse(middle(main, 1))
	await key(KEY_U)
	await server_has("main:1 potion x2, cursor:0 wood x10")
	equal(uses, ["main:1"])


func test_a_grid_shows_where_a_stack_lands_and_turns_it():
	await begin({0: "sword 1", 4: "helmet 1"}, "grid")
	var grid = await view_of("")
	equal(faces_in(grid).size(), 24 - 2 - 3)
	await move_mouse(middle(grid, 12))
	await mouse_button(true)
	await move_mouse(middle(grid, 20))
	await key(KEY_R)
	var corner = Vector2i(middle(grid, 19)) - Vector2i(25, 25)
	var green = (await picture()).get_pixelv(corner)
	check(green.g > green.r + 0.1, "the landing is not marked: %s" % green)
	await shot("grid")
	await mouse_button(false)
	await server_has("main:4 helmet x1, main:19 sword x1 turned")
	# At the edge, it is moved inwards until it fits.
	await click(middle(grid, 4))
	await click(middle(grid, 0))
	await click(middle(grid, 20))
	await key(KEY_R)
	await click(middle(grid, 23))
	await server_has("main:0 helmet x1, main:11 sword x1")
	await click(middle(grid, 0))
	await put("main", 15, "wood 1")
	await settle()
	await click(middle(grid, 22))
	await reads(cursor, "There is not enough room")


func test_the_hotbar():
	await begin({7: "wood 10"})
	var hotbar = await place(CofferHotbar.new(), Vector2(20, 400))
	gate.is_open = false
	await key(KEY_4)
	await click(OUTSIDE, MOUSE_BUTTON_WHEEL_DOWN)
	await click(OUTSIDE, MOUSE_BUTTON_WHEEL_DOWN)
	check(faces_in(hotbar)[0].is_selected, "the wheel did not wrap round at once")
	await click(OUTSIDE, MOUSE_BUTTON_WHEEL_DOWN)
	gate.is_open = true
	await settle()
	equal(ann.confirmed.selected, 1)
	await click(middle(hotbar, 2))
	await settle()
	equal(ann.confirmed.selected, 2)
	check(not hotbar.has_focus())
	var main = await view_of("")
	await move_mouse(middle(main, 7))
	await key(KEY_5)
	await server_has("main:4 wood x10")
	await click(middle(hotbar, 4))
	await server_has("cursor:0 wood x10")
	equal(ann.confirmed.selected, 2)


func test_the_game_keeps_its_clicks_while_nothing_is_held():
	await begin({0: "wood 10"})
	await view_of("")
	await place(CofferHotbar.new(), Vector2(20, 400))
	var world = await place(Control.new(), OUTSIDE - Vector2(20, 20), {"size": Vector2(40, 40)})
	var heard = []
	world.gui_input.connect(func(event): heard.append(event.is_pressed()))
	var drops = record(cursor.released_outside)
	gate.is_open = false
	ann.craft("planks")
	await key(KEY_2)
	await click(OUTSIDE)
	gate.is_open = true
	await settle()
	equal([heard.count(true), drops], [1, []])


func test_the_belt():
	await begin({0: "sword 1", 1: "potion 3"}, "grid")
	var grid = await view_of("")
	var belt = await place(CofferHotbar.new(), Vector2(20, 400))
	await drag(middle(grid, 0), middle(belt, 2))
	await move_mouse(middle(grid, 1))
	await key(KEY_1)
	await settle()
	await click(OUTSIDE, MOUSE_BUTTON_WHEEL_DOWN)
	await server_has("main:0 sword x1, main:1 potion x3")
	equal(ann.confirmed.hand(), "main:0")
	await key(KEY_1)
	await click(middle(belt, 2), MOUSE_BUTTON_RIGHT)
	await server_has("main:0 sword x1, main:1 potion x2")
	equal([ann.confirmed.belt(0), ann.confirmed.belt(2)], "[main:1, <null>]")


func test_a_long_list_has_few_nodes():
	await begin({}, "list")
	await game.add(CofferTarget.player("ann"), "pebble", 3999)
	await game.add(CofferTarget.player("ann"), "gold", 5)
	await settle()
	var list = await view_of("")
	await click(middle(list, 0), MOUSE_BUTTON_WHEEL_DOWN)
	equal(list.index_at(Vector2(5, 5)), 10)
	for step in 8:
		list.scroll += 3001
		await frames(1)
	var nodes = list.find_children("*", "", true, false).size()
	check(nodes >= 80 and nodes <= 95, "%d nodes" % nodes)
	equal(faces_in(list).filter(func(face): return face.stack != null).back().stack, "gold x5")
	await click(middle(list, 3999))
	await settle()
	equal(ann.confirmed.cursor, "gold x5")


func test_input_from_the_x_server():
	await begin({0: "wood 10", 1: "helmet 1"})
	var main = await view_of("")
	var to = func(index):
		var point = Vector2i(middle(main, index)) + root.position
		return "mousemove %d %d " % [point.x, point.y]
	var window = DisplayServer.window_get_native_handle(DisplayServer.WINDOW_HANDLE)
	_xdotool("windowfocus --sync %d" % window)
	_xdotool(to.call(0) + "mousedown 1 " + to.call(12) + "mouseup 1 click 3")
	await until(func(): return ann.confirmed.cursor != null, "the right click")
	_xdotool(to.call(1) + "keydown shift click 1 keyup shift " + to.call(12) + "key 3")
	await until(func(): return ann.confirmed.container().stack(2) != null, "the number key")
	await server_has("main:2 wood x5, equipment:1 helmet x1, cursor:0 wood x5")


func _xdotool(words):
	equal(OS.execute("xdotool", words.split(" ", false)), 0)


func _drags(holds_answers):
	await begin({0: "wood 20", 1: "gold 8"})
	var main = await view_of("")
	gate.is_open = not holds_answers
	await drag(middle(main, 0), middle(main, 1))
	await drag(middle(main, 0), middle(main, 9), MOUSE_BUTTON_RIGHT)
	await click(middle(main, 1))
	await drag(middle(main, 10), middle(main, 12))
	await drag(middle(main, 15), middle(main, 17), MOUSE_BUTTON_RIGHT)
	gate.is_open = true
	await server_has(
			"main:0 gold x4, main:9 gold x4, main:10 wood x6, main:11 wood x6, main:12 wood x6, "
			+ "main:15 wood x1, main:16 wood x1")
