class_name CofferCursor
extends CanvasLayer
## Draws the held stack, tooltips and refusals, and turns input on a player's slots into requests.
##
## The controls make one if the game has none. [method of] finds it:
## [codeblock]
## CofferCursor.of(player).released_outside.connect(
##         func(slot: CofferSlot, units: int, _at: Vector2) -> void: player.drop(slot, units))
## [/codeblock]
## The held stack has the theme items of [CofferSlots], which the type [code]CofferCursor[/code] can
## replace.

## The player has let go of those units away from all slots and panels, at that point of the
## viewport. They stay in their slot unless the game drops or discards them.
signal released_outside(slot: CofferSlot, units: int, at: Vector2)
## The player wants to use the stack in that slot. While nothing is connected to this, the cursor
## calls [method CofferPlayerCalls.use] itself.
signal slot_activated(slot: CofferSlot)
## A tooltip has its usual lines, and the game may add more.
signal tooltip_made(tooltip: CofferTooltip, stack: CofferStack)

enum _Device { MOUSE, FINGER, FOCUS }

const _Binding := preload("parts/binding.gd")
const _Focus := preload("input/focus.gd")
const _Hand := preload("input/hand.gd")
const _Keys := preload("input/keys.gd")
const _Overlay := preload("parts/overlay.gd")
const _Places := preload("input/places.gd")
const _Pointer := preload("input/pointer.gd")
const _Preview := preload("parts/preview.gd")
const _Requests := preload("parts/requests.gd")
const _Spot := preload("input/spot.gd")
const _Sweep := preload("input/sweep.gd")
const _Tips := preload("parts/tips.gd")
const _Words := preload("parts/words.gd")

const _GROUP := &"_coffer_cursors"

## Whose cursor this is. If it is not set, it is the nearest [CofferPlayer] in the tree.
@export var player: CofferPlayer:
	get:
		return _binding.player
	set(value):
		_binding.choose(value)

## If it is set, it takes a [CofferStack] and returns the [Control] to show in place of a
## [CofferTooltip], or [code]null[/code] for none.
var tooltip_factory: Callable

var _binding := _Binding.new(self)
var _overlay := _Overlay.new()
var _tips := _Tips.new(_overlay, _add_tooltip)
var _hand: _Hand
var _pointer: _Pointer
var _focus: _Focus
var _sweep: _Sweep
var _device := _Device.MOUSE
var _point := Vector2.ZERO
var _is_automatic := false


func _init() -> void:
	layer = 100
	process_mode = PROCESS_MODE_ALWAYS
	add_child(_overlay, false, INTERNAL_MODE_FRONT)
	_binding.rebound.connect(_start_over)
	_overlay.theme_changed.connect(_tips.restyle, CONNECT_DEFERRED)


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		add_to_group(_GROUP)
		_point = get_viewport().get_mouse_position()
		_start_over()
	elif what == NOTIFICATION_TRANSLATION_CHANGED:
		_tips.restyle.call_deferred()
		_overlay.face.queue_redraw()
	elif what == NOTIFICATION_APPLICATION_FOCUS_OUT and _sweep != null:
		_sweep.stroke = null  # The key's release will go to another window.


func _process(delta: float) -> void:
	if _is_automatic and (player == null or of(player, get_viewport()) != self):
		queue_free()
	_overlay.visible = _is_ready()
	if _is_ready():
		_pointer.tick(delta)
		_focus.tick()
		_sweep.note_focus()
		_show()


func _input(event: InputEvent) -> void:
	if not _is_ready() or _is_emulated(event):
		return
	_note_device(event)
	var was_idle := _pointer.stroke == null
	_pointer.follow(event)
	_sweep.follow(event)
	var is_second_finger := not was_idle and event is InputEventScreenTouch and event.is_pressed()
	if is_second_finger and _pointer.stroke != null and _pointer.stroke.is_drag:
		get_viewport().set_input_as_handled()
	elif (was_idle and _take_press_elsewhere(event)) or _take_action(event):
		get_viewport().set_input_as_handled()


## The cursor of that player, which is made if there is none. [param viewport] is the one that has
## the controls; by default it is the player's.
static func of(its_player: CofferPlayer, viewport: Viewport = null) -> CofferCursor:
	if viewport == null:
		viewport = its_player.get_viewport()
	assert(viewport != null, "Put the player in the tree first, or name the controls' viewport.")
	for cursor: CofferCursor in viewport.get_tree().get_nodes_in_group(_GROUP):
		if not cursor._is_automatic and cursor.player == its_player:
			if cursor.get_viewport() == viewport:
				return cursor
	var key := "_coffer_cursor_%d" % viewport.get_instance_id()
	if not its_player.has_meta(key) or not is_instance_valid(its_player.get_meta(key)):
		var made := CofferCursor.new()
		made._is_automatic = true
		made.player = its_player
		its_player.set_meta(key, made)
		viewport.add_child.call_deferred(made)  # The viewport may be busy adding the scene.
	return its_player.get_meta(key)


## Makes a request after all gestures so far, and shows a refusal at that control.
## [codeblock]
## cursor.send(player.quick_stack.bind("stash"), button)
## [/codeblock]
func send(request: Callable, at: Control) -> void:
	if _hand == null:
		_Requests.make(request)
		return
	_overlay.style_like(at)
	_hand.send(request, _Places.rect_of(at))


## Shows that text for a moment below that control. It is not translated.
func show_notice(text: String, at: Control, is_bad := true) -> void:
	if is_inside_tree():
		_overlay.style_like(at)
		_overlay.show_notice(text, is_bad, _Places.rect_of(at))


## Takes a mouse button or a touch from a view's [method Control._gui_input].
func take_press(view: CofferSlots, event: InputEvent) -> void:
	if _is_ready() and event.is_pressed() and not _is_emulated(event):
		_pointer.press(view, event, _point)


func _is_ready() -> bool:
	return _hand != null and _binding.inventory != null


# Godot can make a mouse event of each touch, and the reverse. Only the real one counts.
func _is_emulated(event: InputEvent) -> bool:
	return event.device == InputEvent.DEVICE_ID_EMULATION and _has_position(event)


func _has_position(event: InputEvent) -> bool:
	var is_finger := event is InputEventScreenTouch or event is InputEventScreenDrag
	return is_finger or event is InputEventMouse


func _start_over() -> void:
	_hand = null
	_tips.close()
	if player == null or not is_inside_tree():
		return
	_hand = _Hand.new(player, _Places.new(player, get_viewport()))
	_hand.refused.connect(_on_refused)
	_hand.released_outside.connect(released_outside.emit)
	_hand.activated.connect(_on_activated)
	_pointer = _Pointer.new(_hand)
	_pointer.long_pressed.connect(_on_long_pressed)
	_focus = _Focus.new(_hand, get_viewport())
	_sweep = _Sweep.new(_hand)


func _note_device(event: InputEvent) -> void:
	if _has_position(event):
		_device = _Device.MOUSE if event is InputEventMouse else _Device.FINGER
		_point = event.get(&"position")
	elif _Focus.is_navigation(event) or (event is InputEventJoypadButton and event.is_pressed()):
		_device = _Device.FOCUS


func _pointed_spot() -> _Spot:
	if _pointer.stroke != null:
		return _hand.places.spot_at(_pointer.stroke.point) if _pointer.stroke.is_drag else null
	if _device == _Device.MOUSE:
		var hovered := _hand.places.as_view(get_viewport().gui_get_hovered_control())
		return _Places.spot_in(hovered, _point)
	return _hand.places.focused_spot() if _device == _Device.FOCUS else null


func _show() -> void:
	var spot := _pointed_spot()
	var focused := _hand.places.focused_spot()
	var has_containers := _hand.places.has_containers()
	for view in _hand.places.views():
		var is_hovered := spot != null and spot.view == view and not spot.is_by_focus
		var shows_focus := focused != null and focused.view == view
		shows_focus = shows_focus and (_device == _Device.FOCUS or view.has_focus(true))
		view.highlight(spot.index if is_hovered else -1, focused.index if shows_focus else -1)
		if view is CofferHotbar:  # During play, it must not take the keys that move the player.
			view.focus_mode = Control.FOCUS_ALL if has_containers else Control.FOCUS_NONE
	if spot != null:
		_overlay.style_like(spot.view)
		_point = spot.rect.get_center() if spot.is_by_focus else _point
	var stroke := _pointer.stroke
	var point := stroke.point if stroke != null else _point
	if stroke == null and _hand.held() != null:
		stroke = _sweep.stroke
	_overlay.face.player = player
	_Preview.show(_overlay, _hand, spot, stroke, point)
	if stroke != null and stroke.is_drag:
		_tips.close()
	_tips.show_for(spot if stroke == null and _hand.held() == null else null)


# A press that is on no container: it closes a finger's menu, or lets go of the held stack.
func _take_press_elsewhere(event: InputEvent) -> bool:
	var button := event as InputEventMouseButton
	var is_right := button != null and button.button_index == MOUSE_BUTTON_RIGHT
	var is_click := is_right or (button != null and button.button_index == MOUSE_BUTTON_LEFT)
	if not event.is_pressed() or not (is_click or event is InputEventScreenTouch):
		return false
	if _tips.has_menu():
		if not _tips.is_on_menu(_point):
			_tips.close()
		return not _tips.has_menu()
	var hovered := get_viewport().gui_get_hovered_control()
	if not _hand.may_hold() or hovered is BaseButton or hovered is Range or hovered is LineEdit:
		return false
	var panel := _hand.places.panel_at(_point)
	if panel != null and panel.receives_stacks() and _hand.held() != null:
		_hand.give_held(panel)
	elif released_outside.has_connections() and _hand.places.is_outside(_point):
		_hand.drop(null, is_right, _point)
	else:
		return false
	return true


func _take_action(event: InputEvent) -> bool:
	var owner_of_focus := get_viewport().gui_get_focus_owner()
	if event is InputEventMouseMotion or owner_of_focus is LineEdit or owner_of_focus is TextEdit:
		return false
	if _focus.take(event):
		return true
	if not event.is_pressed():
		return false
	var focused := _hand.places.focused_spot()
	# A click also gives the focus, but unseen. The game keeps its keys then.
	if focused != null and (_device == _Device.FOCUS or focused.view.has_focus(true)):
		if _Keys.take_on_focus(event, _hand, _sweep, focused):
			_device = _Device.FOCUS
			return true
	return _Keys.take(event, _hand, _pointer, _pointed_spot(), _point)


func _add_tooltip(stack: CofferStack, parent: Control) -> void:
	if tooltip_factory.is_valid():
		var own: Control = tooltip_factory.call(stack)
		if own != null:
			parent.add_child(own)
		return
	var tooltip := CofferTooltip.new()
	parent.add_child(tooltip)
	tooltip.describe(stack, player)
	tooltip_made.emit(tooltip, stack)


func _on_refused(answer: CofferAnswer, where: Rect2) -> void:
	_overlay.show_notice(_Words.of_reason(answer.reason), true, where)


func _on_activated(slot: CofferSlot) -> void:
	if slot_activated.has_connections():
		slot_activated.emit(slot)
	else:
		_hand.send(player.use.bind(slot), Rect2(_point, Vector2.ZERO))


func _on_long_pressed(spot: _Spot) -> void:
	_overlay.style_like(spot.view)
	if _hand.may_hold():
		_hand.click(spot, true)
	else:
		_tips.open_menu(_hand, spot, released_outside.has_connections())
