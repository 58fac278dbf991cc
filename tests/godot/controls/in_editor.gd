extends "../support/suite.gd"
## Run with --editor: the controls show empty slots, and add nothing of theirs to a saved scene.


func test_empty_slots():
	check(Engine.is_editor_hint())
	var scene = Control.new()
	root.add_child(scene)
	var kinds = [CofferContainerView, CofferHotbar, CofferInventoryPanel, CofferChestPanel]
	for kind in kinds + [CofferCraftingPanel, CofferShopPanel, CofferTradePanel]:
		var control = kind.new()
		scene.add_child(control)
		control.owner = scene
	await frames(4)
	equal([scene.get_child(0).slot_count(), scene.get_child(1).slot_count()], [30, 9])
	for control in scene.get_children():
		check(control.visible and control.size.x > 200 and control.size.y > 50, str(control))
	var bar = CofferOrderBar.new()
	scene.add_child(bar)
	await frames(2)
	equal([bar.size, bar.text], [Vector2(200, 24), "Idle"])
	var packed = PackedScene.new()
	equal(packed.pack(scene), OK)
	equal(packed.get_state().get_node_count(), 8)
	scene.free()


# The other children of the root are the editor.
func _tidy():
	var files = EditorInterface.get_resource_filesystem()
	await until(func(): return not files.is_scanning(), "the scan")
