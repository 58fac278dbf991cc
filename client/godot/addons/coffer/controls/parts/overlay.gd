extends Control
## What a cursor draws over the game: the held stack, where it would land, a tooltip and a notice.

const Face := preload("face.gd")
const Look := preload("look.gd")

const _NOTICE_MS := 2500
const _GAP := 6.0

var look: Look
var face := Face.new()
var tooltip: Control
var notice: CofferTooltip

var _styled_like: Control
var _marks: Dictionary[Rect2, Color] = {}
var _tooltip_beside: Rect2
var _notice_at: Rect2
var _notice_until_ms := 0


func _init() -> void:
	mouse_filter = MOUSE_FILTER_IGNORE
	face.has_background = false
	face.z_index = 1
	face.hide()
	add_child(face)


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED:
		_read_look()


func _process(_delta: float) -> void:
	if notice != null and Time.get_ticks_msec() > _notice_until_ms:
		notice.queue_free()
		notice = null
	_place_popups()


func _draw() -> void:
	for rect in _marks:
		draw_rect(rect, Color(_marks[rect], 0.25))
		draw_rect(rect.grow(-1), _marks[rect], false, 2)


## The overlay is no child of the game's controls, and so has to copy their theme.
func style_like(control: Control) -> void:
	if is_instance_valid(_styled_like):
		if _styled_like == control:
			return
		_styled_like.theme_changed.disconnect(_copy_style)
	_styled_like = control
	control.theme_changed.connect(_copy_style, CONNECT_DEFERRED)
	_copy_style()


## Draws the stack with its middle at that point. Null draws none.
func show_stack(stack: CofferStack, cells: Vector2i, center: Vector2) -> void:
	face.visible = stack != null
	if stack == null:
		return
	if face.stack != stack:
		face.stack = stack
		face.queue_redraw()
	var gap := Vector2.ONE * look.slot_separation
	face.size = Vector2(cells) * (look.slot_size + look.slot_separation) - gap
	face.position = (center - face.size * face.scale / 2).round()


func show_marks(marks: Dictionary[Rect2, Color]) -> void:
	if marks != _marks:
		_marks = marks
		queue_redraw()


## Frees the last tooltip. The next may be null.
func set_tooltip(next: Control) -> void:
	if tooltip != null:
		tooltip.hide()
		tooltip.queue_free()
	tooltip = next
	if next != null:
		add_child(next)


func put_tooltip_beside(rect: Rect2) -> void:
	_tooltip_beside = rect
	_place_popups()


func show_notice(text: String, is_bad: bool, at: Rect2) -> void:
	if notice != null:
		notice.queue_free()
	notice = CofferTooltip.new()
	notice.z_index = 2
	add_child(notice)
	var color := look.bad_color if is_bad else look.good_color
	notice.add_line(text, false).add_theme_color_override(&"font_color", color)
	_notice_at = at
	_notice_until_ms = Time.get_ticks_msec() + _NOTICE_MS
	_place_popups()


func _copy_style() -> void:
	if not is_instance_valid(_styled_like) or not _styled_like.is_inside_tree():
		return
	theme = Look.theme_around(_styled_like)
	face.scale = _styled_like.get_global_transform_with_canvas().get_scale()
	var item: CanvasItem = _styled_like
	while item.texture_filter == TEXTURE_FILTER_PARENT_NODE and item.get_parent() is CanvasItem:
		item = item.get_parent()
	texture_filter = item.texture_filter
	_read_look()


func _read_look() -> void:
	var is_slots := is_instance_valid(_styled_like) and _styled_like is CofferSlots
	var source := _styled_like if is_slots and _styled_like.is_inside_tree() else self
	look = Look.new(source, [&"CofferCursor", &"CofferContainerView", &"CofferSlots"])
	face.look = look
	face.queue_redraw()


func _place_popups() -> void:
	if tooltip != null:
		tooltip.reset_size()
		_keep_on_screen(tooltip, _place_for_tooltip(_tooltip_beside))
	if notice != null:
		notice.reset_size()
		var left := _notice_at.get_center().x - notice.size.x / 2
		_keep_on_screen(notice, Vector2(left, _notice_at.end.y + _GAP))


# Above a slot, it hides none of the row that the player is looking along.
func _place_for_tooltip(slot: Rect2) -> Vector2:
	var is_row := slot.size.x > slot.size.y * 4
	var top := slot.position.y - _GAP - tooltip.size.y
	if top >= 0 and not is_row:
		return Vector2(slot.get_center().x - tooltip.size.x / 2, top)
	if slot.end.x + _GAP + tooltip.size.x <= get_viewport_rect().size.x:
		return Vector2(slot.end.x + _GAP, slot.position.y)
	return Vector2(slot.position.x - _GAP - tooltip.size.x, slot.position.y)


func _keep_on_screen(popup: Control, at: Vector2) -> void:
	popup.position = at.min(get_viewport_rect().size - popup.size).max(Vector2.ZERO).round()
