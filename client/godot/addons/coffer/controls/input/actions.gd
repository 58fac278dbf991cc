@tool
extends RefCounted
## The controls' input actions. One that the game's input map lacks has the default given here.

const ACCEPT := &"coffer_accept"
const SECONDARY := &"coffer_secondary"
const SHIFT := &"coffer_shift"
const GATHER := &"coffer_gather"
const TURN := &"coffer_turn"
const USE := &"coffer_use"
const DROP := &"coffer_drop"
const HOTBAR_NEXT := &"coffer_hotbar_next"
const HOTBAR_PREVIOUS := &"coffer_hotbar_previous"

const _HOTBAR_SLOT := "coffer_hotbar_%d"
const _HOTBAR_SLOTS_MAX := 16
const _KEYS: Dictionary[StringName, Key] = {
	SECONDARY: KEY_X,
	SHIFT: KEY_T,
	GATHER: KEY_G,
	TURN: KEY_R,
	USE: KEY_U,
	DROP: KEY_DELETE,
}
const _JOY_BUTTONS: Dictionary[StringName, JoyButton] = {
	ACCEPT: JOY_BUTTON_A,
	SECONDARY: JOY_BUTTON_X,
	SHIFT: JOY_BUTTON_Y,
	GATHER: JOY_BUTTON_LEFT_STICK,
	TURN: JOY_BUTTON_RIGHT_SHOULDER,
	USE: JOY_BUTTON_LEFT_SHOULDER,
	DROP: JOY_BUTTON_RIGHT_STICK,
	HOTBAR_NEXT: JOY_BUTTON_RIGHT_SHOULDER,
	HOTBAR_PREVIOUS: JOY_BUTTON_LEFT_SHOULDER,
}
const _MOUSE_BUTTONS: Dictionary[StringName, MouseButton] = {
	USE: MOUSE_BUTTON_MIDDLE,
	HOTBAR_NEXT: MOUSE_BUTTON_WHEEL_DOWN,
	HOTBAR_PREVIOUS: MOUSE_BUTTON_WHEEL_UP,
}


static func is_pressed(event: InputEvent, action: StringName) -> bool:
	if not event.is_pressed() or event.is_echo():
		return false
	if InputMap.has_action(action):
		return _is_fresh_press(event, action)
	if action == ACCEPT and _is_fresh_press(event, &"ui_accept"):
		return true
	if event is InputEventKey:
		return _KEYS.has(action) and _KEYS[action] == (event as InputEventKey).keycode
	if event is InputEventJoypadButton:
		return _JOY_BUTTONS.get(action) == (event as InputEventJoypadButton).button_index
	if event is InputEventMouseButton:
		return _MOUSE_BUTTONS.get(action) == (event as InputEventMouseButton).button_index
	return false


## The slot of the hotbar that the event asks for, from 0, or -1.
static func hotbar_slot_of(event: InputEvent) -> int:
	if not event.is_pressed() or event.is_echo():
		return -1
	var key := event as InputEventKey
	for index in _HOTBAR_SLOTS_MAX:
		var action := _HOTBAR_SLOT % (index + 1)
		if InputMap.has_action(action):
			if _is_fresh_press(event, action):
				return index
		# By position, since some keyboards need Shift for digits.
		elif key != null and index < 10 and key.physical_keycode == KEY_0 + (index + 1) % 10:
			return index
	return -1


static func hotbar_label(index: int) -> String:
	var action := _HOTBAR_SLOT % (index + 1)
	if not InputMap.has_action(action):
		return str((index + 1) % 10) if index < 10 else ""
	for event in InputMap.action_get_events(action):
		var key := event as InputEventKey
		if key != null:
			return OS.get_keycode_string(key.keycode if key.keycode else key.physical_keycode)
	return ""


# A trigger sends an event for each bit of its travel, and only one of them is the press.
static func _is_fresh_press(event: InputEvent, action: StringName) -> bool:
	if not event.is_action_pressed(action):
		return false
	var is_axis := event is InputEventJoypadMotion
	return not is_axis or Input.is_action_just_pressed_by_event(action, event)
