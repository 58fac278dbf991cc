extends "rig.gd"
## A grid that is wider than the screen.

const LAST_COLUMN = 39

var _grid


func test_by_mouse():
	await _show_a_panel()
	await move_mouse(middle(_grid, 3))
	await _roll_to(LAST_COLUMN, MOUSE_BUTTON_WHEEL_DOWN, {"shift_pressed": true})
	equal(_grid.scroll, 0.0)
	await shot("wide")
	await click(middle(_grid, LAST_COLUMN))
	await _roll_to(0, MOUSE_BUTTON_WHEEL_LEFT)
	await click(middle(_grid, 0))
	await server_has("main:0 wood x3")


func test_by_touch():
	await _show_a_panel()
	for _swipe in 2:
		await swipe(Vector2(1000, middle(_grid, 0).y), Vector2(100, middle(_grid, 0).y))
	check(_is_in_sight(LAST_COLUMN), "the last column is out of sight")
	await tap(middle(_grid, LAST_COLUMN))  # This may only stop the glide.
	if ann.inventory.cursor == null:
		await tap(middle(_grid, LAST_COLUMN))
	await server_has("cursor:0 wood x3")


func test_by_focus_in_the_games_own_scroll_container():
	await _begin_wide()
	var scroller = ScrollContainer.new()
	_grid = CofferContainerView.new()
	scroller.add_child(_grid)
	await place(scroller, Vector2(20, 20), {"size": Vector2(600, 500)})
	_grid.grab_focus()
	for step in [[JOY_BUTTON_DPAD_RIGHT, LAST_COLUMN], [JOY_BUTTON_DPAD_LEFT, 0]]:
		for _column in LAST_COLUMN:
			await joy(step[0])
		check(scroller.get_global_rect().has_point(middle(_grid, step[1])), "out of sight")


func test_shift_and_the_wheel_still_scroll_a_list_that_fits():
	await begin()
	var list = await view_of("", Vector2(20, 20), {"max_rows": 1})
	await click(middle(list, 0), MOUSE_BUTTON_WHEEL_DOWN, {"shift_pressed": true})
	equal(list.scroll, 56.0)


func _begin_wide():
	var layout = {"key": "default", "containers": [{"key": "main", "grid": [LAST_COLUMN + 1, 12]}]}
	var catalog = {"items": [{"key": "wood", "max_stack": 99}], "layouts": [layout]}
	await begin({LAST_COLUMN: "wood 3"}, "default", catalog)


func _show_a_panel():
	await _begin_wide()
	var panel = await place(CofferInventoryPanel.new(), Vector2(20, 20))
	await frames(3)
	check(panel.get_rect().end.x <= root.size.x, "the panel is %d wide" % panel.size.x)
	_grid = views_in(panel)[0]


func _is_in_sight(index):
	return Rect2(Vector2.ZERO, root.size).has_point(middle(_grid, index))


func _roll_to(index, button, properties = {}):
	for _notch in 20:
		await mouse_button(true, button, properties)
		await mouse_button(false, button, properties)
	check(_is_in_sight(index), "slot %d is out of sight" % index)
