extends "rig.gd"
## Fingers, with Godot's emulated mouse and without it.


func test_gestures_with_the_emulated_mouse():
	await _gestures(true)


func test_gestures_without_it():
	await _gestures(false)


func test_scrolling_with_the_emulated_mouse():
	await _scrolling(true)


func test_scrolling_without_it():
	await _scrolling(false)


func test_a_second_finger_turns():
	await begin({0: "sword 1"}, "grid")
	var grid = await view_of("")
	finger(middle(grid, 0), true)
	slide(middle(grid, 0), middle(grid, 20))
	finger(Vector2(800, 500), true, 1)
	finger(Vector2(800, 500), false, 1)
	finger(middle(grid, 20), false)
	await server_has("main:19 sword x1 turned")


func _gestures(emulates):
	Input.emulate_mouse_from_touch = emulates
	await begin({0: "wood 9", 1: "potion 5"})
	var panel = await place(CofferInventoryPanel.new())
	var main = views_in(panel)[1]
	await swipe(middle(main, 0), middle(main, 10))
	await tap(middle(main, 10))
	await server_has("main:1 potion x5, cursor:0 wood x9")
	finger(middle(main, 5), true)
	await until(func(): return ann.inventory.container().stack(5) != null, "the long press")
	finger(middle(main, 5), false)
	await swipe(middle(main, 12), middle(main, 13))
	await server_has("main:1 potion x5, main:5 wood x1, main:12 wood x4, main:13 wood x4")
	finger(middle(main, 1), true)
	await reads(cursor, "Healing Potion")
	finger(middle(main, 1), false)
	await frames(3)
	await shot("menu")
	await tap(middle(button_in(cursor, "Drink")))
	await tap(middle(button_in(panel, "Sort")))
	await server_has("main:1 potion x4, main:5 wood x9")
	equal(text_in(cursor), "")


func _scrolling(emulates):
	Input.emulate_mouse_from_touch = emulates
	await begin({}, "list")
	await game.add(CofferTarget.player("ann"), "pebble", 500)
	await settle()
	var list = await view_of("")
	var revision = ann.confirmed.revision
	var start = middle(list, 50)
	finger(start, true)
	slide(start, start - Vector2(0, 112))
	equal(list.scroll, 112.0)
	finger(start - Vector2(0, 112), false)
	await until(func(): return list.scroll > 300, "the list to glide on")
	await settle()
	equal(ann.confirmed.revision, revision)
