class_name CofferTooltip
extends PanelContainer
## What a player is told of a stack: name, description, tags, contents, freshness, weight and
## binding.
##
## [CofferCursor] makes one for the slot that is pointed at. To add to it:
## [codeblock]
## cursor.tooltip_made.connect(func(tooltip: CofferTooltip, stack: CofferStack) -> void:
##     tooltip.add_line("Sells for %d" % price_of(stack)))
## [/codeblock]
## The theme type [code]CofferTooltip[/code] has the style [code]panel[/code], and the colours
## [code]font_color[/code] and [code]heading_color[/code].

const _Look := preload("parts/look.gd")
const _Widgets := preload("parts/widgets.gd")
const _Words := preload("parts/words.gd")

const _WIDTH_MAX := 260.0
const _CONTENTS_MAX := 6

## Holds the lines. A game may add any control to it.
var lines := VBoxContainer.new()

var _look: _Look

func _init() -> void:
	mouse_filter = MOUSE_FILTER_IGNORE
	lines.mouse_filter = MOUSE_FILTER_IGNORE
	lines.add_theme_constant_override(&"separation", 2)
	add_child(lines)


func _enter_tree() -> void:
	_look = _Look.new(self, [&"CofferTooltip"])
	var style: StyleBox = _look.popup.duplicate()
	for side: Side in [SIDE_LEFT, SIDE_TOP, SIDE_RIGHT, SIDE_BOTTOM]:
		style.set_content_margin(side, maxf(style.get_margin(side), 8))
	add_theme_stylebox_override(&"panel", style)


## Adds a line of plain text, which is not translated. The tooltip must be in the tree.
func add_line(text: String, is_detail := true) -> Label:
	assert(is_inside_tree())
	var label := _Widgets.label(lines)
	var font_size := roundi(_look.font_size * (0.85 if is_detail else 1.0))
	label.add_theme_font_size_override(&"font_size", font_size)
	label.add_theme_color_override(
			&"font_color", _look.heading_color if is_detail else _look.text_color)
	if _look.font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size).x > _WIDTH_MAX:
		label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
		label.custom_minimum_size.x = _WIDTH_MAX
		label.size.x = _WIDTH_MAX
	label.text = text
	return label


## Adds the usual lines for that stack. With a [param client], whose clock it goes by, one of them
## counts down until the stack spoils.
func describe(stack: CofferStack, client: CofferClient = null) -> void:
	var item := stack.item
	add_line(_Words.of_units(item, stack.count), false)
	if item.description:
		add_line(tr(item.description))
	var tags := stack.tags.duplicate()
	for tag in item.breaks_at_zero:
		tags.get_or_add(tag, 0)
	for tag: String in tags:
		var full: int = item.tags.get(tag, 0) if tag in item.breaks_at_zero else 0
		add_line("%s: %d%s" % [_Words.of_key(tag), tags[tag], " / %d" % full if full else ""])
	var contents := stack.contents.values()
	for inside: CofferStack in contents.slice(0, _CONTENTS_MAX):
		add_line("· " + _Words.of_units(inside.item, inside.count))
	if contents.size() > _CONTENTS_MAX:
		add_line("· " + tr("and %d more") % (contents.size() - _CONTENTS_MAX))
	if stack.has_freshness() and client != null:
		_add_countdown(stack, client)
	if stack.weight > 0:
		add_line(tr("Weight: %s") % _Words.of_weight(stack.weight))
	if stack.bound_to:
		add_line(tr("Bound to %s") % stack.bound_to)
	elif item.entry.get("bound", false):
		add_line(tr("Bound"))
	elif item.entry.has("binds"):
		var is_on_equip: bool = item.entry["binds"] == "on_equip"
		add_line(tr("Binds when equipped" if is_on_equip else "Binds on pickup"))


func _add_countdown(stack: CofferStack, client: CofferClient) -> void:
	var label := add_line(_Words.of_age(stack, client.clock_ms))
	var timer := Timer.new()
	timer.autostart = true
	timer.timeout.connect(_count_down.bind(label, stack, weakref(client)))
	label.add_child(timer)


func _count_down(label: Label, stack: CofferStack, weak_client: WeakRef) -> void:
	var client: CofferClient = weak_client.get_ref()
	if client != null:
		label.text = _Words.of_age(stack, client.clock_ms)
