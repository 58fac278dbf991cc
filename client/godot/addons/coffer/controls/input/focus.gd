extends RefCounted
## Moves the focus between slots and views, for arrow keys, a D-pad and a stick.

const Hand := preload("hand.gd")
const Places := preload("places.gd")

const _SIDES: Dictionary[StringName, Side] = {
	&"ui_left": SIDE_LEFT,
	&"ui_right": SIDE_RIGHT,
	&"ui_up": SIDE_TOP,
	&"ui_down": SIDE_BOTTOM,
}
const _PAGES: Dictionary[StringName, Side] = {&"ui_page_up": SIDE_TOP, &"ui_page_down": SIDE_BOTTOM}
const _FIRST_REPEAT_MS := 400
const _REPEAT_MS := 70

var _hand: Hand
var _viewport: Viewport
# A gamepad does not repeat by itself, and a stick sends many events for one push.
var _held_action := &""
var _repeat_at_ms := 0


func _init(hand: Hand, viewport: Viewport) -> void:
	_hand = hand
	_viewport = viewport


static func is_navigation(event: InputEvent) -> bool:
	var actions: Array = _SIDES.keys() + _PAGES.keys() + [&"ui_focus_next", &"ui_focus_prev"]
	return actions.any(func(action: StringName) -> bool: return event.is_action_pressed(action))


## Returns whether it has used the event.
func take(event: InputEvent) -> bool:
	if _held_action and event.is_action_released(_held_action):
		_held_action = &""
	var owner := _viewport.gui_get_focus_owner()
	var view := _hand.places.as_view(owner)
	for action in _SIDES:
		if not event.is_action_pressed(action, true):
			continue
		if action != _held_action:
			_held_action = action
			_repeat_at_ms = Time.get_ticks_msec() + _FIRST_REPEAT_MS
			if view != null:
				_step(view, _SIDES[action], true)
			elif owner != null:
				_arrive_from.call_deferred(Places.rect_of(owner).get_center())
		return view != null
	for action in _PAGES:
		if view != null and event.is_action_pressed(action, true):
			for _row in view.max_rows:
				_step(view, _PAGES[action], false)
			return true
	return false


func tick() -> void:
	if _held_action and not Input.is_action_pressed(_held_action):
		_held_action = &""
	var view := _hand.places.as_view(_viewport.gui_get_focus_owner())
	if _held_action and view != null and Time.get_ticks_msec() >= _repeat_at_ms:
		_repeat_at_ms = Time.get_ticks_msec() + _REPEAT_MS
		_step(view, _SIDES[_held_action], false)


func _step(view: CofferSlots, side: Side, may_leave: bool) -> void:
	var next := view.neighbor_of(view.focused_index, side)
	if next >= 0:
		_focus(view, next)
	elif may_leave:
		var from := view.get_global_transform_with_canvas() * view.slot_rect(view.focused_index)
		var neighbor := view.find_valid_focus_neighbor(side)
		if neighbor != null:
			neighbor.grab_focus()
			_arrive_from(from.get_center())


# In a view that has just got the focus, goes to the nearest slot in sight.
func _arrive_from(point: Vector2) -> void:
	var view := _hand.places.as_view(_viewport.gui_get_focus_owner())
	if view == null or view.slot_count() == 0:
		return
	var local := view.get_global_transform_with_canvas().affine_inverse() * point
	var nearest := INF
	var best := 0
	var first := maxi(view.index_at(Vector2.ONE), 0)
	for index in range(first, view.slot_count()):
		var rect := view.slot_rect(index)
		if rect.position.y >= view.size.y:
			break
		var distance := local.distance_squared_to(local.clamp(rect.position, rect.end))
		if distance < nearest:
			nearest = distance
			best = index
	_focus(view, best)


func _focus(view: CofferSlots, index: int) -> void:
	view.focused_index = index
	var outer := Places.scroller_around(view)
	if outer != null:
		var to_outer := outer.get_global_transform().affine_inverse() * view.get_global_transform()
		var rect := to_outer * view.slot_rect(index)
		var way := (rect.end - Places.room_in(outer)).max(Vector2.ZERO).min(rect.position)
		outer.scroll_horizontal += roundi(way.x)
		outer.scroll_vertical += roundi(way.y)
