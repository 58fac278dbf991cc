extends Node
## An autoload that prints what the chest's first slot shows, and where it is on the screen.

var _said = ""


func _process(_delta):
	for view in get_tree().root.find_children("", "CofferContainerView", true, false):
		if view.chest_name and view.container != null and view.is_visible_in_tree():
			var middle = view.global_position + view.slot_rect(0).get_center()
			var line = "shows %s at %d %d" % [view.stack_at(0), middle.x, middle.y]
			if line != _said:
				print(line)
			_said = line
