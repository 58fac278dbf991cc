extends "rig.gd"
## The gamepad and the keyboard.


func test_a_gamepad_moves_stacks_between_views():
	await begin({0: "wood 10", 1: "helmet 1"})
	var panel = await place(CofferInventoryPanel.new())
	var worn = views_in(panel)[0]
	var main = views_in(panel)[1]
	await panel.focus_first()
	await joy(JOY_BUTTON_DPAD_RIGHT)
	await joy(JOY_BUTTON_DPAD_DOWN)
	equal([main.has_focus(), main.focused_index], [true, 1])
	await reads(cursor, "Binds when equipped")
	await joy(JOY_BUTTON_A)
	await joy(JOY_BUTTON_DPAD_UP)
	await settle()
	await shot("focus")
	check(middle(faces_in(cursor)[0]).distance_to(middle(worn, 1)) < 26, "the stack lags behind")
	await joy(JOY_BUTTON_A)
	await server_has("main:0 wood x10, equipment:1 helmet x1")
	await joy(JOY_BUTTON_Y)
	for button in [JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_DPAD_LEFT, JOY_BUTTON_X, JOY_BUTTON_DPAD_DOWN]:
		await joy(button)
	await key(KEY_ENTER)
	await server_has("main:0 wood x5, main:1 helmet x1, main:10 wood x5")
	await key(KEY_DOWN)
	equal(root.gui_get_focus_owner(), button_in(panel, "Sort"))
	await key(KEY_UP)
	equal(main.focused_index, 19)
	await key(KEY_DOWN)
	await joy(JOY_BUTTON_A)
	await server_has("main:0 wood x5, main:1 helmet x1, main:5 wood x5")


func test_gathering():
	await begin({0: "wood 1", 1: "gold 2", 5: "wood 3", 6: "gold 4"})
	(await view_of("")).grab_focus()
	for button in [JOY_BUTTON_LEFT_STICK, JOY_BUTTON_A, JOY_BUTTON_DPAD_RIGHT]:
		await joy(button)
	await key(KEY_G)
	await server_has("main:0 wood x4, cursor:0 gold x6")


func test_moving_the_focus_with_a_button_down_spreads():
	await begin({0: "wood 11"})
	(await view_of("")).grab_focus()
	await joy(JOY_BUTTON_A)
	var accept = InputEventJoypadButton.new()
	accept.button_index = JOY_BUTTON_A
	await _hold(accept, [JOY_BUTTON_DPAD_RIGHT, JOY_BUTTON_DPAD_DOWN])
	await server_has("main:0 wood x3, main:1 wood x3, main:11 wood x3, cursor:0 wood x2")
	await joy(JOY_BUTTON_DPAD_RIGHT)
	var secondary = InputEventKey.new()
	secondary.keycode = KEY_X
	await _hold(secondary, [JOY_BUTTON_DPAD_RIGHT, JOY_BUTTON_DPAD_RIGHT])
	var spread = "main:0 wood x3, main:1 wood x3, main:11 wood x3, main:12 wood x1, main:13 wood x1"
	await server_has(spread)
	# The press that picks a stack up spreads nothing.
	await joy(JOY_BUTTON_DPAD_LEFT)
	await _hold(accept, [JOY_BUTTON_DPAD_RIGHT])
	await server_has(spread.replace("main:13", "cursor:0"))


func test_hiding_the_slots_calls_a_spread_off():
	await begin({0: "wood 10"})
	var main = await view_of("")
	main.grab_focus()
	await joy(JOY_BUTTON_A)
	var enter = InputEventKey.new()
	enter.keycode = KEY_ENTER
	await _hold(enter, [JOY_BUTTON_DPAD_RIGHT], main.hide)
	await server_has("cursor:0 wood x10")


func test_the_focus_crosses_a_large_stack_in_one_step():
	await begin({1: "helmet 1", 5: "sword 1"}, "grid")
	var grid = await view_of("")
	grid.grab_focus()
	var visited = []
	for _step in 4:
		await joy(JOY_BUTTON_DPAD_RIGHT)
		visited.append(grid.focused_index)
	equal(visited, [1, 3, 4, 5])
	for button in [JOY_BUTTON_A, JOY_BUTTON_RIGHT_SHOULDER]:
		await joy(button)
	await settle()
	for button in [JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_A]:
		await joy(button)
	await server_has("main:1 helmet x1, main:9 sword x1 turned")


func test_a_held_stick_scrolls_a_list():
	await begin({}, "list")
	await game.add(CofferTarget.player("ann"), "pebble", 1000)
	await settle()
	var list = await view_of("", Vector2(20, 20), {"max_rows": 3})
	list.grab_focus()
	for value in [0.6, 0.8, 1.0]:
		_tilt(value)
	equal(list.focused_index, 10, "one push is one step")
	await until(func(): return list.focused_index >= 50, "the stick to repeat")
	_tilt(0.0)
	var index = list.focused_index
	await key(KEY_PAGEDOWN)
	equal(list.focused_index, index + 30)
	check(list.get_global_rect().has_point(middle(list, index + 30)), "the focus is out of sight")
	equal(faces_in(list).filter(func(face): return face.is_focused).size(), 1)
	await joy(JOY_BUTTON_A)
	await settle()
	equal(ann.confirmed.container().stack(index + 30), null)


func test_a_panel_that_is_too_tall_scrolls_to_the_focus():
	await begin({19: "wood 3"})
	var panel = await place(CofferInventoryPanel.new(), Vector2(20, 0), {"columns": 1})
	await frames(3)
	check(panel.size.y <= root.size.y, "the panel is %d high" % panel.size.y)
	await panel.focus_first()
	for _step in 21:
		await joy(JOY_BUTTON_DPAD_DOWN)
	await reads(cursor, "Wood ×3")
	await click(middle(views_in(panel)[1], 19))
	await server_has("cursor:0 wood x3")


func test_the_games_own_action_replaces_the_default():
	await begin({0: "wood 10"})
	var main = await view_of("")
	var event = InputEventKey.new()
	event.keycode = KEY_H
	InputMap.add_action("coffer_secondary")
	InputMap.action_add_event("coffer_secondary", event)
	main.grab_focus()
	await joy(JOY_BUTTON_X)
	await server_has("main:0 wood x10")
	await key(KEY_H)
	await server_has("main:0 wood x5, cursor:0 wood x5")
	InputMap.erase_action("coffer_secondary")


func test_typing_is_left_alone():
	await begin({7: "wood 10"})
	var main = await view_of("")
	var chat = await place(LineEdit.new(), Vector2(20, 400))
	chat.grab_focus()
	await move_mouse(middle(main, 7))
	await key(KEY_1)
	await server_has("main:7 wood x10")


func _hold(event, steps, before_release = func(): pass):
	event.pressed = true
	await give(event.duplicate())
	for step in steps:
		await joy(step)
	await shot("spread")
	before_release.call()
	event.pressed = false
	await give(event.duplicate())


func _tilt(value):
	var event = InputEventJoypadMotion.new()
	event.axis = JOY_AXIS_LEFT_Y
	event.axis_value = value
	Input.parse_input_event(event)
	Input.flush_buffered_events()
