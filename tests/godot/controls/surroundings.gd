extends "rig.gd"
## The controls in other canvases and viewports, and from one login to the next.


func _click_and_drag(view, to_window):
	await frames(3)
	var at = func(index):
		return to_window * view.get_global_transform_with_canvas() * view.slot_rect(index).get_center()
	await drag(at.call(0), at.call(3))
	await click(at.call(1))
	await server_has("main:3 wood x10, cursor:0 gold x7")
	var held = faces_in(CofferCursor.of(ann, view.get_viewport()))[0]
	var drawn_at = to_window * held.get_global_transform_with_canvas() * (held.size / 2)
	check(drawn_at.distance_to(at.call(1)) < 3, "the held stack is at the pointer")


func _stacks_drawn(view):
	return faces_in(view).map(func(face): return face.stack).filter(func(stack): return stack)


func test_in_a_canvas_layer_of_a_stretched_window():
	await begin({0: "wood 10", 1: "gold 7"})
	root.content_scale_mode = Window.CONTENT_SCALE_MODE_CANVAS_ITEMS
	root.content_scale_aspect = Window.CONTENT_SCALE_ASPECT_KEEP
	root.content_scale_size = Vector2i(600, 432)
	var layer = CanvasLayer.new()
	layer.offset = Vector2(40, 30)
	layer.scale = Vector2(0.75, 0.75)
	root.add_child(layer)
	var view = CofferContainerView.new()
	layer.add_child(view)
	await _click_and_drag(view, root.get_final_transform())
	root.content_scale_mode = Window.CONTENT_SCALE_MODE_DISABLED
	root.content_scale_size = Vector2i.ZERO


func test_in_a_sub_viewport():
	await begin({0: "wood 10", 1: "gold 7"})
	var frame = SubViewportContainer.new()
	var viewport = SubViewport.new()
	viewport.size = Vector2i(700, 400)
	frame.add_child(viewport)
	var view = CofferContainerView.new()
	viewport.add_child(view)
	await place(frame, Vector2(200, 100))
	await _click_and_drag(view, frame.get_global_transform())


func test_the_next_player_is_not_shown_the_last_ones_items():
	await begin({0: "wood 10"})
	await game.ensure_chest("box", 5, true)
	await put("main", 0, "gold 7", CofferTarget.player("bob"))
	var main = await view_of("")
	await place(CofferChestPanel.new(), Vector2(20, 400), {"chest_name": "box"})
	await place(CofferCraftingPanel.new(), Vector2(700, 60))
	await settle()
	ann.log_out()
	await frames(3)
	gate.is_open = false
	ann.log_in_for_development("bob")
	await frames(3)
	equal(_stacks_drawn(main), [])
	gate.is_open = true
	await ann.joined
	await settle()
	equal(_stacks_drawn(main), "[gold x7]")
	check(ann.chest("box") != null)


func test_waiting_gestures_do_not_run_as_the_next_player():
	await begin({0: "wood 10"})
	var bob = CofferTarget.player("bob")
	await put("main", 0, "gold 7", bob)
	var main = await view_of("")
	gate.is_open = false
	ann.sort(ann.inventory.container())  # which is not predicted, so the drag waits
	await drag(middle(main, 0), middle(main, 3))
	await click(middle(main, 0))
	ann.log_in_for_development("bob")
	gate.is_open = true
	await ann.joined
	await server_has("main:0 gold x7", bob)
