@tool
extends RefCounted
## A control's theme items. Each comes from the control's override, its type variation, its own
## theme types, the game's style for a like control of Godot's, or else a default, in that order.

const _EDGE := Color(1, 1, 1, 0.14)
const _ACCENT := Color(1.0, 0.82, 0.4)
const _ACCENT_ON_LIGHT := Color(0.6, 0.25, 0.0)

var slot: StyleBox
var slot_hover: StyleBox
var slot_selected: StyleBox
var slot_locked: StyleBox
var slot_barred: StyleBox
var slot_focus: StyleBox
var slot_size: int
var slot_separation: int
var icon_margin: int
var font: Font
var font_size: int
var font_color: Color
var count_color: Color
var count_outline_color: Color
var hint_color: Color
var good_color: Color
var bad_color: Color
var fresh_color: Color
var stale_color: Color
var dim_color: Color

var bar_background: StyleBox
var bar_fill: StyleBox
var bar_height: int

var panel: StyleBox
var popup: StyleBox
var padding: int
var separation: int
var text_color: Color
var heading_color: Color

var _control: Control
var _types: Array[StringName]


func _init(control: Control, types: Array[StringName]) -> void:
	_control = control
	_types = types.duplicate()
	if control.theme_type_variation:
		_types.push_front(control.theme_type_variation)
	_read_font()
	slot_size = maxi(_constant(&"slot_size", 52), 8)
	slot_separation = maxi(_constant(&"slot_separation", 4), 0)
	icon_margin = _constant(&"icon_margin", 4)
	bar_height = maxi(_constant(&"bar_height", 24), 1)
	padding = _constant(&"padding", 12)
	separation = _constant(&"separation", 8)
	font_color = _color(&"font_color", control.get_theme_color(&"font_color", &"Button"))
	text_color = _color(&"font_color", control.get_theme_color(&"font_color", &"Label"))
	heading_color = _color(&"heading_color", Color(text_color, 0.7))
	hint_color = _color(&"hint_color", Color(font_color, 0.55))
	count_color = _color(&"count_color", Color.WHITE)
	count_outline_color = _color(&"count_outline_color", Color(0, 0, 0, 0.9))
	var is_light := text_color.get_luminance() < 0.5
	good_color = _color(&"good_color", Color("1f7a33") if is_light else Color("73d980"))
	bad_color = _color(&"bad_color", Color("b3261e") if is_light else Color("ff7a70"))
	fresh_color = _color(&"fresh_color", Color("5fd35f"))
	stale_color = _color(&"stale_color", Color("f0762b"))
	dim_color = _color(&"dim_color", Color(1, 1, 1, 0.45))
	_read_styles(_ACCENT_ON_LIGHT if font_color.get_luminance() < 0.5 else _ACCENT)


## The theme that reaches a control from its ancestors, for what is drawn outside of them.
static func theme_around(control: Control) -> Theme:
	var merged := Theme.new()
	var themes: Array[Theme] = []
	var node: Node = control
	while node is Control or node is Window:
		var theme: Theme = node.get(&"theme")
		if theme != null:
			themes.push_front(theme)
		node = node.get_parent()
	if themes.size() <= 1:
		return themes.pop_back()
	for theme in themes:
		merged.merge_with(theme)
	return merged


static func flat(fill: Color, edge: Color, edge_width := 1, radius := 4) -> StyleBoxFlat:
	var box := StyleBoxFlat.new()
	box.bg_color = fill
	box.border_color = edge
	box.set_border_width_all(edge_width)
	box.set_corner_radius_all(radius)
	box.set_content_margin_all(0)
	return box


func _read_styles(accent: Color) -> void:
	var dark := Color(0.1, 0.1, 0.11, 0.85)
	slot = _style(&"slot", _games(&"normal", &"Button", flat(dark, _EDGE)))
	var plain := _games(&"normal", &"Button", flat(dark.lightened(0.15), Color(_EDGE, 0.45)))
	slot_hover = _style(&"slot_hover", _games(&"hover", &"Button", plain))
	slot_locked = _style(&"slot_locked", _games(&"disabled", &"Button", slot))
	var faint := flat(Color(dark, 0.3), Color(_EDGE, 0.07))
	slot_barred = _style(&"slot_barred", _games(&"disabled", &"Button", faint))
	bar_background = _style(&"background", _games(&"background", &"ProgressBar", slot))
	var filled := flat(Color(accent, 0.4), Color.TRANSPARENT, 0)
	bar_fill = _style(&"fill", _games(&"fill", &"ProgressBar", filled))
	slot_selected = _style(&"slot_selected", flat(Color(accent, 0.1), accent, 2))
	var ring := flat(Color.TRANSPARENT, font_color, 2)
	slot_focus = _style(&"slot_focus", _games(&"focus", &"Button", ring))
	panel = _style(&"panel", _games_panel(flat(Color(0.2, 0.205, 0.225, 0.97), _EDGE, 1, 6)))
	var tip := _games_panel(flat(Color(0.07, 0.07, 0.08, 0.97), Color(1, 1, 1, 0.3)))
	if tip is StyleBoxFlat:  # Else it could not be told from the panel that it lies on.
		var raised := tip.duplicate() as StyleBoxFlat
		raised.bg_color.a = 1.0
		raised.shadow_size = maxi(raised.shadow_size, 4)
		tip = raised
	popup = _style(&"panel", _games(&"panel", &"TooltipPanel", tip))


# A theme answers for every font with its default one, so that counts as no answer.
func _read_font() -> void:
	font = _control.get_theme_font(&"font", &"Label")
	font_size = _control.get_theme_font_size(&"font_size", &"Label")
	for i in range(_types.size() - 1, -1, -1):
		var its_font := _control.get_theme_font(&"font", _types[i])
		var its_size := _control.get_theme_font_size(&"font_size", _types[i])
		if its_font != _control.get_theme_default_font():
			font = its_font
		if its_size != _control.get_theme_default_font_size():
			font_size = its_size
	if _control.has_theme_font_override(&"font"):
		font = _control.get_theme_font(&"font")
	if _control.has_theme_font_size_override(&"font_size"):
		font_size = _control.get_theme_font_size(&"font_size")


func _games_panel(fallback: StyleBox) -> StyleBox:
	return _games(&"panel", &"PanelContainer", _games(&"panel", &"Panel", fallback))


func _games(item: StringName, type: StringName, fallback: StyleBox) -> StyleBox:
	var found := _control.get_theme_stylebox(item, type)
	return fallback if found == ThemeDB.get_default_theme().get_stylebox(item, type) else found


func _style(item: StringName, fallback: StyleBox) -> StyleBox:
	if _control.has_theme_stylebox_override(item):
		return _control.get_theme_stylebox(item)
	for type in _types:
		if _control.has_theme_stylebox(item, type):
			return _control.get_theme_stylebox(item, type)
	return fallback


func _color(item: StringName, fallback: Color) -> Color:
	if _control.has_theme_color_override(item):
		return _control.get_theme_color(item)
	for type in _types:
		if _control.has_theme_color(item, type):
			return _control.get_theme_color(item, type)
	return fallback


func _constant(item: StringName, fallback: int) -> int:
	if _control.has_theme_constant_override(item):
		return _control.get_theme_constant(item)
	for type in _types:
		if _control.has_theme_constant(item, type):
			return _control.get_theme_constant(item, type)
	return fallback
