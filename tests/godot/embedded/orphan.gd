extends SceneTree
## The game quits with a server that is outside the tree, which Godot never frees.


func _initialize():
	await process_frame
	var server = CofferServer.new()
	server.folder = "user://orphan"
	server.start()
	root.tree_exited.connect(func(): print("running: ", server.is_running()))
	quit()
