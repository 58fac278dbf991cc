@tool
extends EditorPlugin
## Runs dock.gd on the editor's own tree. With --script, Godot would make a second tree, and parts
## of the editor would go on using the first.


func _ready():
	var files = EditorInterface.get_resource_filesystem()
	await files.filesystem_changed
	get_tree().set_script(load("res://editor/dock.gd"))
	get_tree()._initialize()
