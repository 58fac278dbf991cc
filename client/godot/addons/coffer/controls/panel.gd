@tool
@abstract
class_name CofferPanel
extends Container
## A framed part of a player's screen, such as [CofferInventoryPanel] or [CofferShopPanel].
##
## A child that the game adds is laid out below the panel's own contents.[br]
## The theme type [code]CofferPanel[/code] styles all panels, and a panel's class name just that
## kind: the style [code]panel[/code]; the constants [code]padding[/code] and
## [code]separation[/code]; and the colours [code]font_color[/code], [code]heading_color[/code],
## [code]good_color[/code] and [code]bad_color[/code].

const _Binding := preload("parts/binding.gd")
const _Face := preload("parts/face.gd")
const _Look := preload("parts/look.gd")
const _Requests := preload("parts/requests.gd")
const _Shelf := preload("parts/shelf.gd")
const _Widgets := preload("parts/widgets.gd")
const _Words := preload("parts/words.gd")

## The group of all panels.
const GROUP := &"_coffer_panels"

## Whose panel this is. If it is not set, it is the nearest [CofferPlayer] in the tree.
@export var player: CofferPlayer:
	get:
		return _binding.player
	set(value):
		_binding.choose(value)
## The text at the top, which is translated. If it is empty, the panel has one of its own.
@export var title := "":
	set(value):
		title = value
		queue_refresh()

var _binding := _Binding.new(self)
var _look: _Look
var _body := VBoxContainer.new()
var _title := _Widgets.label(_body)
var _shelves: Array[_Shelf] = []
var _is_stale := false


func _init() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	mouse_filter = MOUSE_FILTER_STOP
	_title.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_body.custom_minimum_size.x = 200
	add_child(_body, false, INTERNAL_MODE_FRONT)
	_binding.listen_for_changes(queue_refresh)


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			add_to_group(GROUP)
		NOTIFICATION_THEME_CHANGED:
			_look = _Look.new(self, [_theme_type(), &"CofferPanel"])
			update_minimum_size()
			queue_refresh()
		NOTIFICATION_TRANSLATION_CHANGED, NOTIFICATION_VISIBILITY_CHANGED:
			queue_refresh()
		NOTIFICATION_DRAW:
			draw_style_box(_look.panel, Rect2(Vector2.ZERO, size))
		NOTIFICATION_SORT_CHILDREN:
			_lay_out()


func _get_minimum_size() -> Vector2:
	if _look == null:
		return Vector2.ZERO
	var least := Vector2(0, -_look.separation)
	for child in _laid_out_children():
		var its := child.get_combined_minimum_size()
		least = Vector2(maxf(least.x, its.x), least.y + its.y + _look.separation)
	var margins := Vector2(_margin(SIDE_LEFT), _margin(SIDE_TOP))
	return least + margins + Vector2(_margin(SIDE_RIGHT), _margin(SIDE_BOTTOM))


## Gives the focus to the panel's first slots, or else its first button. Call it when you show the
## panel to a player with a gamepad.
func focus_first() -> void:
	await get_tree().process_frame  # A panel that was just shown has no slots yet.
	var first := _first_focusable(_body, true)
	if first == null:
		first = _first_focusable(_body, false)
	if first != null:
		first.grab_focus()


## Whether stacks that are shift-clicked, or dragged onto the panel, go to [method receive_stack].
func receives_stacks() -> bool:
	return false


## Takes those units as an offer, or as what to sell. They stay in their slot.
func receive_stack(_slot: CofferSlot, _units: int) -> void:
	assert(false, "This panel receives no stacks.")


## Draws everything anew at the end of the frame. Changes of the inventory do that by themselves.
func queue_refresh() -> void:
	if not _is_stale:
		_is_stale = true
		_refresh_if_shown.call_deferred()


@abstract func _theme_type() -> StringName


@abstract func _default_title() -> String


# Brings the contents up to date. It is called only while the panel is visible.
@abstract func _refresh() -> void


# For what must happen while the panel is hidden too.
func _before_refresh() -> void:
	pass


func _new_shelf(parent: Node, shelf: _Shelf, describe: Callable) -> _Shelf:
	shelf.describe = describe
	parent.add_child(shelf)
	_shelves.append(shelf)
	return shelf


func _send(request: Callable, at: Control) -> void:
	CofferCursor.of(player, get_viewport()).send(request, at)


func _show_notice(text: String, at: Control, is_bad := true) -> void:
	CofferCursor.of(player, get_viewport()).show_notice(text, at, is_bad)


func _write(label: Label, text: String, color: Color) -> void:
	label.text = text
	if label.get_theme_color(&"font_color") != color:
		label.add_theme_color_override(&"font_color", color)


# A stack as the catalog would make it, to stand for a recipe or a ware.
func _sample(item_key: String, units: int) -> CofferStack:
	var stack := CofferStack.new(player.catalog.item(item_key), units)
	stack.tags = stack.item.tags
	return stack


func _refresh_if_shown() -> void:
	if is_inside_tree():
		_before_refresh()
	_is_stale = false
	if not is_inside_tree() or not is_visible_in_tree():
		return
	_body.add_theme_constant_override(&"separation", _look.separation)
	_title.add_theme_font_size_override(&"font_size", roundi(_look.font_size * 1.15))
	_write(_title, tr(title) if title else _default_title(), _look.text_color)
	for shelf in _shelves:
		if shelf.player != player:
			shelf.player = player
	_refresh()


func _first_focusable(node: Node, wants_slots: bool) -> Control:
	for child in node.get_children():
		var control := child as Control
		if control == null or not control.is_visible_in_tree():
			continue
		if control.focus_mode == FOCUS_ALL and (control is CofferSlots) == wants_slots:
			return control
		var inside := _first_focusable(control, wants_slots)
		if inside != null:
			return inside
	return null


func _laid_out_children() -> Array[Control]:
	var found: Array[Control] = []
	for child in get_children(true):
		var control := child as Control
		if control != null and control.visible and not control.top_level:
			found.append(control)
	return found


func _margin(side: Side) -> float:
	return maxf(_look.panel.get_margin(side), _look.padding)


func _lay_out() -> void:
	var at := Vector2(_margin(SIDE_LEFT), _margin(SIDE_TOP))
	var spare := size.y - _get_minimum_size().y
	for child in _laid_out_children():
		var height := child.get_combined_minimum_size().y + (spare if child == _body else 0.0)
		fit_child_in_rect(child, Rect2(at, Vector2(size.x - at.x - _margin(SIDE_RIGHT), height)))
		at.y += height + _look.separation
