@tool
extends Control
## Draws one slot, or the held stack. A view keeps a pool of these, and handles their input.

const Look := preload("look.gd")
const Words := preload("words.gd")

const _WEAR_HEIGHT := 4.0
const _FRESHNESS_WIDTH := 4.0

var look: Look
## Whose clock a stack's freshness goes by, or null.
var player: CofferPlayer
var stack: CofferStack
## Shown while it is empty.
var hint := ""
## The key that selects it.
var shortcut := ""
## With a caption it is a row: the stack at the left, then the caption over the note.
var caption := ""
var note := ""
var is_note_bad := false
var is_dimmed := false
var is_locked := false
## The player may put nothing into it.
var is_barred := false
var is_selected := false
var is_hovered := false
var is_focused := false
var has_background := true

# Drawing keeps no reference to a texture.
var _icon: Texture2D
var _drawn_freshness := 1.0


func _init() -> void:
	mouse_filter = MOUSE_FILTER_IGNORE


# Only while its stack is ageing. The bar is drawn anew once it has lost half a pixel.
func _process(_delta: float) -> void:
	if absf(_drawn_freshness - freshness()) * size.y >= 0.5:
		queue_redraw()


func _ready() -> void:
	set_process(false)


func _draw() -> void:
	set_process(stack != null and stack.spoils_at_ms >= 0)
	if look == null:
		return
	var whole := Rect2(Vector2.ZERO, size)
	if has_background:
		var unlocked := look.slot_hover if is_hovered else look.slot
		unlocked = look.slot_barred if is_barred else unlocked
		draw_style_box(look.slot_locked if is_locked else unlocked, whole)
	var square := Rect2(0, 0, size.y, size.y) if caption else whole
	if stack != null:
		_draw_stack(square.grow(-look.icon_margin))
	elif hint:
		_draw_words(hint, square.grow(-2), look.hint_color)
	if caption:
		_draw_caption(square.end.x + 4)
	if shortcut:
		_draw_outlined(shortcut, Vector2(4, _small() + 1), HORIZONTAL_ALIGNMENT_LEFT, _small())
	if is_locked:
		_draw_padlock(Vector2(size.x - 10, 10))
	if is_selected:
		draw_style_box(look.slot_selected, whole)
	if is_focused:
		draw_style_box(look.slot_focus, whole)


## How much of a stack's life is left, from 0 to 1. It is 1 for one that does not wear.
static func condition_of(worn: CofferStack) -> float:
	var least := 1.0
	for tag in worn.item.breaks_at_zero:
		var full: int = worn.item.tags.get(tag, 0)
		var left: int = worn.tags.get(tag, 0)
		if full > 0:
			least = minf(least, float(left) / full)
	return maxf(least, 0.0)


func freshness() -> float:
	return stack.freshness(player.clock_ms) if stack and is_instance_valid(player) else 1.0


func clear() -> void:
	stack = null
	hint = ""
	shortcut = ""
	caption = ""
	note = ""
	is_note_bad = false
	is_dimmed = false
	is_locked = false
	is_barred = false
	is_selected = false
	queue_redraw()


func _small() -> int:
	return maxi(roundi(look.font_size * 0.7), 1)


func _draw_stack(area: Rect2) -> void:
	var tint := look.dim_color if is_dimmed or is_locked else Color.WHITE
	_icon = CofferIcons.of(stack.item)
	if _icon != null:
		_draw_icon(area, tint)
	else:
		_draw_stand_in(area, tint)
	var condition := condition_of(stack)
	if condition < 1.0:
		var bar := Rect2(area.position.x, area.end.y - _WEAR_HEIGHT, area.size.x, _WEAR_HEIGHT)
		draw_rect(bar, look.count_outline_color)
		bar.size.x = maxf(bar.size.x * condition, 2.0)
		var color := look.bad_color.lerp(look.good_color, condition)
		draw_rect(bar, Color.from_hsv(color.h, maxf(color.s, 0.7), 0.95))
	if stack.has_freshness():
		_draw_freshness(Rect2(area.position, Vector2(_FRESHNESS_WIDTH, area.size.y)))
	if stack.count > 1:
		var corner := Vector2(area.end.x - size.x, area.end.y - 1)
		var font_size := maxi(roundi(look.font_size * 0.85), 1)
		_draw_outlined(Words.of_count(stack.count), corner, HORIZONTAL_ALIGNMENT_RIGHT, font_size)


# It stands upright, so that it is not taken for the bar of wear.
func _draw_freshness(bar: Rect2) -> void:
	_drawn_freshness = freshness()
	draw_rect(bar, look.count_outline_color)
	var lost := minf(bar.size.y * (1.0 - _drawn_freshness), bar.size.y - 2.0)
	var color := look.stale_color.lerp(look.fresh_color, _drawn_freshness)
	draw_rect(bar.grow_side(SIDE_TOP, -lost), color)


func _draw_icon(area: Rect2, tint: Color) -> void:
	var lies_down := stack.is_turned and not is_equal_approx(area.size.x, area.size.y)
	var room := Vector2(area.size.y, area.size.x) if lies_down else area.size
	var ratio := room / _icon.get_size()
	var drawn := _icon.get_size() * minf(ratio.x, ratio.y)
	draw_set_transform(area.get_center(), PI / 2 if lies_down else 0.0)
	draw_texture_rect(_icon, Rect2(-drawn / 2, drawn), false, tint)
	draw_set_transform(Vector2.ZERO)


# The item's name, on a tile whose colour follows from its key.
func _draw_stand_in(area: Rect2, tint: Color) -> void:
	var hue := stack.item.key.md5_buffer()[0] / 256.0
	var fill := Color.from_ok_hsl(hue, 0.0 if stack.item.is_placeholder else 0.55, 0.42) * tint
	draw_rect(area, fill.lightened(0.2))
	draw_rect(area.grow(-1), fill)
	if stack.count > 1:
		area.size.y -= _small()
	_draw_words(Words.of_item(stack.item), area.grow(-1), tint)


# On one or two centred lines, each of which shrinks somewhat before it is cut off.
func _draw_words(text: String, area: Rect2, color: Color) -> void:
	var lines := text.rsplit(" ", false, 1)
	var line_height := _small() + 1.0
	var y := area.get_center().y - lines.size() * line_height / 2 + _small() * 0.9
	for line in lines:
		var width := look.font.get_string_size(line, HORIZONTAL_ALIGNMENT_LEFT, -1, _small()).x
		var fitting := maxi(floori(_small() * clampf(area.size.x / maxf(width, 1), 0.8, 1.0)), 1)
		var at := Vector2(area.position.x, y).round()
		draw_string(look.font, at, line, HORIZONTAL_ALIGNMENT_CENTER, area.size.x, fitting, color)
		y += line_height


func _draw_caption(left: float) -> void:
	var middle := size.y / 2
	var note_size := maxi(roundi(look.font_size * 0.8), 1)
	var color := look.hint_color if is_dimmed else look.font_color
	_draw_line_of_text(caption, Vector2(left, middle - 3), look.font_size, color)
	color = look.bad_color if is_note_bad else Color(look.font_color, 0.75)
	_draw_line_of_text(note, Vector2(left, middle + note_size + 2), note_size, color)


func _draw_line_of_text(text: String, baseline: Vector2, font_size: int, color: Color) -> void:
	var line := TextLine.new()
	line.width = size.x - baseline.x - 6
	line.add_string(text, look.font, font_size)
	line.draw(get_canvas_item(), (baseline - Vector2(0, line.get_line_ascent())).round(), color)


func _draw_outlined(text: String, at: Vector2, side: HorizontalAlignment, font_size: int) -> void:
	draw_string_outline(look.font, at, text, side, size.x, font_size, 4, look.count_outline_color)
	draw_string(look.font, at, text, side, size.x, font_size, look.count_color)


func _draw_padlock(center: Vector2) -> void:
	draw_arc(center, 3, PI, TAU, 8, look.hint_color, 1.5)
	draw_rect(Rect2(center + Vector2(-4.5, 0), Vector2(9, 7)), look.hint_color)
