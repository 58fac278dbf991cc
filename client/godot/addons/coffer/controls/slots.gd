@tool
@abstract
class_name CofferSlots
extends Control
## Rows of slots, as in [CofferContainerView] and [CofferHotbar].
##
## Only the rows in sight have nodes, so thousands scroll as well as a few. To scroll sideways, put
## it in a [ScrollContainer]. The whole control takes the focus, and [member focused_index] moves
## within it.[br]
## The theme type [code]CofferSlots[/code] styles all slots: the styles [code]slot[/code],
## [code]slot_hover[/code], [code]slot_locked[/code], [code]slot_barred[/code],
## [code]slot_selected[/code] and [code]slot_focus[/code]; the constants [code]slot_size[/code],
## [code]slot_separation[/code] and [code]icon_margin[/code]; [code]font[/code] and
## [code]font_size[/code]; and the colours [code]font_color[/code], [code]hint_color[/code],
## [code]count_color[/code], [code]count_outline_color[/code], [code]good_color[/code],
## [code]bad_color[/code], [code]fresh_color[/code], [code]stale_color[/code] and
## [code]dim_color[/code].

const _Binding := preload("parts/binding.gd")
const _Face := preload("parts/face.gd")
const _Look := preload("parts/look.gd")
const _Pool := preload("parts/pool.gd")

## The group of all such controls.
const GROUP := &"_coffer_slots"

## Whose slots these are. If it is not set, it is the nearest [CofferPlayer] in the tree.
@export var player: CofferPlayer:
	get:
		return _binding.player
	set(value):
		_binding.choose(value)
## The most rows that it asks room for. With more it scrolls, unless it is given the room.
@export_range(1, 64) var max_rows := 8:
	set(value):
		max_rows = maxi(value, 1)
		queue_refresh()

## The slot that keys and a gamepad act on. Setting it scrolls there.
var focused_index := 0:
	set(value):
		focused_index = clampi(value, 0, maxi(_pool.count - 1, 0))
		_pool.reveal(focused_index)
## How far it has scrolled, in pixels.
var scroll: float:
	get:
		return _pool.bar.value
	set(value):
		_pool.bar.value = value

var _binding := _Binding.new(self)
var _pool := _Pool.new(self, _describe)
var _look: _Look
var _is_stale := false


func _init() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	focus_mode = FOCUS_ALL
	clip_contents = true
	_binding.listen_for_changes(queue_refresh)


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			add_to_group(GROUP)
		NOTIFICATION_THEME_CHANGED:
			_look = _Look.new(self, _theme_types())
			queue_refresh()
		NOTIFICATION_TRANSLATION_CHANGED, NOTIFICATION_VISIBILITY_CHANGED:
			queue_refresh()
		NOTIFICATION_RESIZED:
			_pool.arrange()


func _get_minimum_size() -> Vector2:
	return _pool.minimum_size(max_rows)


func _gui_input(event: InputEvent) -> void:
	if _scrolls_sideways(event):
		return  # It goes on to a ScrollContainer around the view.
	var button := event as InputEventMouseButton
	var before := scroll
	if event is InputEventPanGesture:
		scroll += (event as InputEventPanGesture).delta.y * _pool.pitch().y / 4
	elif button != null and button.button_index in [MOUSE_BUTTON_WHEEL_UP, MOUSE_BUTTON_WHEEL_DOWN]:
		var rows := (button.factor if button.factor > 0 else 1.0) if button.pressed else 0.0
		var is_up := button.button_index == MOUSE_BUTTON_WHEEL_UP
		scroll += _pool.pitch().y * (-rows if is_up else rows)
	elif _binding.inventory != null and (button != null or event is InputEventScreenTouch):
		_cursor().call(&"take_press", self, event)
		accept_event()
	if scroll != before:
		accept_event()


## How many slots it has, in sight or not.
func slot_count() -> int:
	return _pool.count


## The address of that slot, or [code]null[/code] if it is none that the player can click.
func slot_at(_index: int) -> CofferSlot:
	return null


## What is drawn in that slot, or [code]null[/code].
@abstract func stack_at(index: int) -> CofferStack


## The slot at a point in this control, or -1.
func index_at(point: Vector2) -> int:
	return _pool.index_at(point)


## The column and row at a point in this control, with fractions.
func cell_at(point: Vector2) -> Vector2:
	return _pool.cell_at(point)


## Where that slot is in this control. For a cell of a grid it is all of the stack that covers it.
func slot_rect(index: int) -> Rect2:
	return _pool.rect_of(_pool.cells_around(index))


## Where those columns and rows are in this control.
func cells_rect(cells: Rect2i) -> Rect2:
	return _pool.rect_of(cells)


## The slot next to that one, past the stack that covers it, or -1 at the edge.
func neighbor_of(index: int, side: Side) -> int:
	return _pool.neighbor_of(index, side)


## Whether it has more rows than it shows.
func can_scroll() -> bool:
	return _pool.bar.visible


## Marks the slots under the pointer and with the focus; -1 is none. [CofferCursor] calls it.
func highlight(hovered: int, focused: int) -> void:
	_pool.highlight(hovered, focused)


## Draws everything anew at the end of the frame. Changes of the inventory do that by themselves.
func queue_refresh() -> void:
	if not _is_stale:
		_is_stale = true
		_refresh_if_shown.call_deferred()


# Returns CofferCursor.of. The cursor names the classes that extend this one. If this script named
# the cursor, Godot would make their help before this one's, and leave out what they inherit.
@abstract func _cursor() -> Node


# Sets the pool's count, columns and spans.
@abstract func _refresh() -> void


# Fills in a cleared face.
@abstract func _describe(index: int, face: _Face) -> void


func _theme_types() -> Array[StringName]:
	return [&"CofferSlots"]


func _scrolls_sideways(event: InputEvent) -> bool:
	var pan := event as InputEventPanGesture
	var button := event as InputEventMouseButton
	if button == null:
		return pan != null and absf(pan.delta.x) > absf(pan.delta.y)
	if button.button_index in [MOUSE_BUTTON_WHEEL_UP, MOUSE_BUTTON_WHEEL_DOWN]:
		return button.shift_pressed and _is_wider_than_its_scroller()
	return button.button_index in [MOUSE_BUTTON_WHEEL_LEFT, MOUSE_BUTTON_WHEEL_RIGHT]


func _is_wider_than_its_scroller() -> bool:
	var outer := get_parent_control()
	while outer != null and outer is not ScrollContainer:
		outer = outer.get_parent_control()
	return outer != null and size.x > outer.size.x


func _refresh_if_shown() -> void:
	_is_stale = false
	if not is_inside_tree():
		return
	if _binding.live != null:
		_cursor()
	if not is_visible_in_tree():
		return
	_pool.look = _look
	_pool.player = _binding.live
	_refresh()
	_pool.arrange()
	if focused_index >= maxi(_pool.count, 1):
		focused_index = _pool.count - 1
	update_minimum_size()
