extends RefCounted
## Tells the gestures of a mouse or a finger apart. Points are in the viewport.

signal long_pressed(spot: Spot)

const Hand := preload("hand.gd")
const Places := preload("places.gd")
const Shelf := preload("../parts/shelf.gd")
const Spot := preload("spot.gd")
const Stroke := preload("stroke.gd")

const _MOUSE := -1
const _MOUSE_SLACK := 6.0
const _FINGER_SLACK := 12.0
const _LONG_PRESS_MS := 450
# A fast pointer jumps over slots between two events, so the line between them is sampled.
const _SAMPLE_STEP := 12.0
const _GLIDE_FRICTION := 4.0
const _GLIDE_SPEED_MIN := 30.0
const _GLIDE_SMOOTHING := 20.0
const _FRAME := 1.0 / 60

## The press that is going on, or null.
var stroke: Stroke

var _hand: Hand
var _finger := _MOUSE
var _start: Vector2
var _started_ms := 0
var _is_double := false
var _is_long := false
var _last_click: Spot
var _scrolled: CofferSlots
var _is_scrolling := false
var _axis := Vector2.AXIS_Y
# The speed of scrolling, in pixels a second, and the pixels that it does not include yet.
var _glide := 0.0
var _unmeasured := 0.0


func _init(hand: Hand) -> void:
	_hand = hand


## Takes a press that Godot has found to be on that view.
func press(view: CofferSlots, event: InputEvent, point: Vector2) -> void:
	var spot := Places.spot_in(view, point)
	var was_gliding := absf(_glide) > _GLIDE_SPEED_MIN * 4
	_glide = 0.0
	if spot == null or stroke != null:
		return
	var button := event as InputEventMouseButton
	if button != null and button.button_index not in [MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT]:
		return
	if button != null and button.shift_pressed and spot.slot != null:
		_hand.shift(spot)
		return
	stroke = Stroke.new(spot, point)
	stroke.is_secondary = button != null and button.button_index == MOUSE_BUTTON_RIGHT
	_finger = _MOUSE if button != null else (event as InputEventScreenTouch).index
	_is_double = button != null and button.double_click and _is_last_click(spot)
	_is_long = false
	# A finger that stops a gliding list does not also tap it.
	_is_scrolling = was_gliding and button == null
	_scrolled = view
	_start = point
	_started_ms = Time.get_ticks_msec()


## Takes every event of a mouse or a finger, wherever it is.
func follow(event: InputEvent) -> void:
	if stroke == null or not _is_stroke_alive():
		return
	var motion := event as InputEventMouseMotion
	var button := event as InputEventMouseButton
	var drag := event as InputEventScreenDrag
	var touch := event as InputEventScreenTouch
	var pressed_button := MOUSE_BUTTON_RIGHT if stroke.is_secondary else MOUSE_BUTTON_LEFT
	if motion != null and _finger == _MOUSE:
		_move(motion.position)
	elif button != null and _finger == _MOUSE and button.button_index == pressed_button:
		_release(button.position, button.pressed or button.canceled)
	elif drag != null and drag.index == _finger:
		_move(drag.position)
	elif touch != null and touch.index == _finger:
		_release(touch.position, touch.pressed or touch.canceled)
	elif touch != null and touch.pressed and stroke.is_drag:
		turn()


## Turns what is being dragged.
func turn() -> void:
	if _hand.held() != null:
		_hand.turn(null, Rect2(stroke.point, Vector2.ZERO))
	else:
		stroke.is_turned = not stroke.is_turned
		stroke.is_drag = true


func tick(delta: float) -> void:
	if stroke == null:
		if absf(_glide) > _GLIDE_SPEED_MIN and is_instance_valid(_scrolled):
			_glide *= exp(-_GLIDE_FRICTION * delta) if _scroll(_glide * delta) else 0.0
	elif _is_scrolling:
		_measure_speed(delta)
	elif _is_stroke_alive() and _finger != _MOUSE and not stroke.is_drag:
		if not _is_long and Time.get_ticks_msec() - _started_ms >= _LONG_PRESS_MS:
			_is_long = true
			long_pressed.emit(stroke.spots[0])


func _is_stroke_alive() -> bool:
	if not is_instance_valid(_scrolled) or not _scrolled.is_visible_in_tree():
		stroke = null
	return stroke != null


func _move(point: Vector2) -> void:
	var from := stroke.point
	if not stroke.is_drag and not _is_scrolling:
		var way := point - _start
		if way.length() < (_MOUSE_SLACK if _finger == _MOUSE else _FINGER_SLACK):
			return
		_axis = Vector2.AXIS_Y if absf(way.y) > absf(way.x) else Vector2.AXIS_X
		_is_scrolling = _finger != _MOUSE and not _is_long and _can_scroll()
		stroke.is_drag = not _is_scrolling
	stroke.point = point
	if _is_scrolling:
		_scroll(from[_axis] - point[_axis])
		_unmeasured += from[_axis] - point[_axis]
		return
	var samples := ceili(from.distance_to(point) / _SAMPLE_STEP)
	for i in samples:
		stroke.pass_over(_hand.places.spot_at(from.lerp(point, (i + 1.0) / samples)))


func _release(point: Vector2, is_cancelled: bool) -> void:
	_move(point)
	var ended := stroke
	stroke = null
	var first := ended.spots[0]
	_measure_speed(_FRAME)
	if is_cancelled:
		_glide = 0.0
	if is_cancelled or _is_scrolling or (_is_long and not ended.is_drag):
		return
	if first.view is Shelf:
		if ended.spots.size() == 1 and ended.last != null:
			(first.view as Shelf).press(first.index, ended.is_secondary, _is_double)
	elif ended.is_drag:
		ended.last = _hand.places.spot_at(point)  # The wheel may have scrolled another slot here.
		ended.panel = _hand.places.panel_at(point)
		ended.is_outside = _hand.places.is_outside(point)
		_hand.finish_drag(ended)
	elif _is_double and not ended.is_secondary:
		_hand.gather(first)
	else:
		_hand.click(first, ended.is_secondary)
	_last_click = null if ended.is_drag else first


# Godot's own figure is renewed only ten times a second, which misses a short flick.
func _measure_speed(delta: float) -> void:
	if delta > 0:
		_glide = lerpf(_unmeasured / delta, _glide, exp(-_GLIDE_SMOOTHING * delta))
		_unmeasured = 0.0


func _is_last_click(spot: Spot) -> bool:
	return _last_click != null and _last_click.view == spot.view and _last_click.index == spot.index


func _can_scroll() -> bool:
	return _outer_bar() != null or (_axis == Vector2.AXIS_Y and _scrolled.can_scroll())


# Sideways, and at the view's end, a ScrollContainer around it takes over. Returns whether either
# moved.
func _scroll(pixels: float) -> bool:
	var wanted := pixels / _scrolled.get_global_transform_with_canvas().get_scale()[_axis]
	var before := _scrolled.scroll
	if _axis == Vector2.AXIS_Y:
		_scrolled.scroll += wanted
	var bar := _outer_bar()
	if _scrolled.scroll != before or bar == null:
		return _scrolled.scroll != before
	before = bar.value
	bar.value += wanted
	return bar.value != before


# Null unless a ScrollContainer around the view has more to show along the axis.
func _outer_bar() -> ScrollBar:
	var outer := Places.scroller_around(_scrolled)
	if outer == null:
		return null
	var bar: ScrollBar = outer.get_v_scroll_bar()
	if _axis == Vector2.AXIS_X:
		bar = outer.get_h_scroll_bar()
	return bar if bar.max_value > bar.page else null
