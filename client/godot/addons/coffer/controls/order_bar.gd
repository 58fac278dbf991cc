@tool
class_name CofferOrderBar
extends Control
## How far a timed craft has come, in the player's queue or in a furnace.
##
## [codeblock]
## var bar := CofferOrderBar.new()
## bar.chest_name = "furnace"
## add_child(bar)
## [/codeblock]
## [CofferCraftingPanel] and [CofferChestPanel] have one already.[br]
## The theme type [code]CofferOrderBar[/code] has the styles [code]background[/code] and
## [code]fill[/code], which are else those of the game's [ProgressBar]; the constant
## [code]bar_height[/code]; [code]font[/code] and [code]font_size[/code]; and the colours
## [code]font_color[/code] and [code]bad_color[/code].

const _Binding := preload("parts/binding.gd")
const _Look := preload("parts/look.gd")
const _Words := preload("parts/words.gd")

const _WIDTH_MIN := 200

## Whose bar this is. If it is not set, it is the nearest [CofferPlayer] in the tree.
@export var player: CofferPlayer:
	get:
		return _binding.player
	set(value):
		_binding.choose(value)
## The furnace, or empty for the player's queue. The bar shows a furnace while it is open, and does
## not open it.
@export var chest_name := "":
	set(value):
		chest_name = value
		queue_redraw()
## Which of the queue's orders it shows, from 0.
@export_range(0, 31) var index := 0:
	set(value):
		index = maxi(value, 0)
		queue_redraw()

## What it shows, or [code]null[/code].
var order: CofferOrder:
	get:
		var inventory := _binding.inventory
		if inventory != null and chest_name:
			inventory = player.chest(chest_name)
		return inventory.orders[index] if inventory and index < inventory.orders.size() else null
## How full it is now, from 0 to 1.
var progress: float:
	get:
		return order.progress(player.clock_ms) if order != null else 0.0
## What is written on it now.
var text: String:
	get:
		return _Words.of_order(order, player) if order != null else tr("Idle")

var _binding := _Binding.new(self)
var _look: _Look


func _init() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	mouse_filter = MOUSE_FILTER_IGNORE
	_binding.listen_for_changes(queue_redraw)


# A script that extends the node would replace a _draw or a _process, but not this.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_THEME_CHANGED:
			_look = _Look.new(self, [&"CofferOrderBar"])
			update_minimum_size()
		NOTIFICATION_TRANSLATION_CHANGED, NOTIFICATION_INTERNAL_PROCESS:
			queue_redraw()
		NOTIFICATION_DRAW:
			_draw_bar()
			set_process_internal(order != null and not order.is_waiting)


func _get_minimum_size() -> Vector2:
	return Vector2(_WIDTH_MIN, _look.bar_height) if _look != null else Vector2.ZERO


func _draw_bar() -> void:
	draw_style_box(_look.bar_background, Rect2(Vector2.ZERO, size))
	var filled := roundf(size.x * progress)
	if filled > 0:
		draw_style_box(_look.bar_fill, Rect2(0, 0, filled, size.y))
	var font := _look.font
	var font_size := maxi(roundi(_look.font_size * 0.85), 1)
	var top := (size.y - font.get_height(font_size)) / 2
	var at := Vector2(0, roundf(top + font.get_ascent(font_size)))
	var color := _look.bad_color if order != null and order.is_waiting else _look.font_color
	draw_string(font, at, text, HORIZONTAL_ALIGNMENT_CENTER, size.x, font_size, color)
