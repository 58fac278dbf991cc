@tool
extends RefCounted
## Makes the labels and buttons of the panels.

const Actions := preload("../input/actions.gd")


## Its text is shown as it is given, so a player's name is never taken for a word to translate.
static func label(parent: Node, wraps := false) -> Label:
	var made := Label.new()
	made.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	if wraps:
		made.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
		made.custom_minimum_size.x = 200
	parent.add_child(made)
	return made


static func button(parent: Node, text: String, action: Callable) -> Button:
	var made := AnyInputButton.new()
	made.text = text
	made.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	made.custom_minimum_size.y = 34
	made.pressed.connect(action)
	parent.add_child(made)
	return made


static func row(parent: Node) -> HBoxContainer:
	var made := HBoxContainer.new()
	parent.add_child(made)
	return made


## Godot's own button needs the emulated mouse for a finger, and knows no coffer_accept.
class AnyInputButton:
	extends Button

	var _is_touched := false

	func _gui_input(event: InputEvent) -> void:
		var touch := event as InputEventScreenTouch
		if disabled:
			_is_touched = false
		elif touch != null and not Input.emulate_mouse_from_touch:
			_take_touch(touch)
		elif Actions.is_pressed(event, Actions.ACCEPT) and not event.is_action(&"ui_accept"):
			accept_event()
			button_down.emit()
			pressed.emit()

	func _take_touch(touch: InputEventScreenTouch) -> void:
		if touch.device == InputEvent.DEVICE_ID_EMULATION:
			return
		accept_event()
		var is_inside := Rect2(Vector2.ZERO, size).has_point(touch.position)
		if touch.pressed:
			button_down.emit()
		elif _is_touched and is_inside and not touch.canceled:
			pressed.emit()
		_is_touched = touch.pressed
