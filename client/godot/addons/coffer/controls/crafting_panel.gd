@tool
class_name CofferCraftingPanel
extends CofferPanel
## The catalog's recipes, each with what it takes or what is missing, and the player's timed crafts.
##
## [codeblock]
## var panel := CofferCraftingPanel.new()
## panel.filter = func(recipe: CofferRecipe) -> bool: return "anvil" in recipe.requires
## add_child(panel)
## [/codeblock]

const _ORDERS_MAX := 3

## The most recipes that it asks room for. With more it scrolls.
@export_range(1, 64) var max_rows := 5:
	set(value):
		max_rows = maxi(value, 1)
		queue_refresh()

## If it is set, it takes a [CofferRecipe] and returns whether to list it.
var filter: Callable:
	set(value):
		filter = value
		queue_refresh()
## The key of the recipe that the buttons craft.
var selected := "":
	set(value):
		selected = value
		queue_refresh()

var _recipes: Array[CofferRecipe] = []
var _shelf: _Shelf
var _needs: Label
var _one: Button
var _most: Button
var _more: Label
var _bars: Array[CofferOrderBar] = []
var _cancels: Array[Button] = []
var _queue := VBoxContainer.new()


func _init() -> void:
	super()
	_shelf = _new_shelf(_body, _Shelf.new(1, 1, max_rows), _describe)
	_shelf.size_flags_vertical = SIZE_EXPAND_FILL
	_shelf.pressed.connect(_on_pressed)
	_shelf.confirmed.connect(func(_index: int) -> void: _craft(1, _one))
	_needs = _Widgets.label(_body, true)
	var row := _Widgets.row(_body)
	_one = _Widgets.button(row, "Craft", func() -> void: _craft(1, _one))
	_most = _Widgets.button(row, "Craft max", func() -> void: _craft(Coffer.ALL, _most))
	_body.add_child(_queue)
	for index in _ORDERS_MAX:
		_add_order_row(index)
	_more = _Widgets.label(_queue)


func _theme_type() -> StringName:
	return &"CofferCraftingPanel"


func _default_title() -> String:
	return tr("Crafting")


func _refresh() -> void:
	_recipes.clear()
	if _binding.inventory != null:
		var all := player.catalog.recipes.values()
		_recipes.assign(all.filter(filter) if filter.is_valid() else all)
	var index := _recipes.find_custom(func(each: CofferRecipe) -> bool: return each.key == selected)
	if index < 0 and _recipes:
		index = 0
		selected = _recipes[0].key
	_shelf.max_rows = max_rows
	_shelf.count = _recipes.size()
	_shelf.selected = index
	var times := player.craftable(selected) if index >= 0 else 0
	_one.disabled = times == 0
	_most.disabled = times == 0
	_needs.add_theme_font_size_override(&"font_size", roundi(_look.font_size * 0.85))
	if index < 0:
		_write(_needs, tr("No recipes"), _look.heading_color)
	elif times == 0:
		_write(_needs, _missing_for(_recipes[index]), _look.bad_color)
	else:
		_write(_needs, _Words.of_craft(_recipes[index], player.catalog), _look.heading_color)
	_show_queue()


func _add_order_row(index: int) -> void:
	var row := _Widgets.row(_queue)
	var bar := CofferOrderBar.new()
	bar.index = index
	bar.size_flags_horizontal = SIZE_EXPAND_FILL
	row.add_child(bar)
	_bars.append(bar)
	_cancels.append(_Widgets.button(row, "Cancel", _cancel.bind(index)))
	_cancels[index].size_flags_horizontal = SIZE_FILL


func _show_queue() -> void:
	var orders := _binding.inventory.orders.size() if _binding.inventory != null else 0
	_queue.visible = orders > 0
	for index in _ORDERS_MAX:
		if _bars[index].player != player:
			_bars[index].player = player
		_bars[index].get_parent_control().visible = index < orders
		_cancels[index].disabled = index >= orders or _bars[index].order.times == 0
	_more.visible = orders > _ORDERS_MAX
	_write(_more, tr("and %d more") % (orders - _ORDERS_MAX), _look.heading_color)


func _cancel(index: int) -> void:
	var order := _bars[index].order
	if order != null:
		_send(player.cancel_order.bind(order.number), _cancels[index])


func _describe(index: int, face: _Face) -> void:
	if _binding.inventory == null:
		return
	var recipe := _recipes[index]
	var outputs: Array[String] = recipe.outputs.keys()
	if outputs:
		face.stack = _sample(outputs[0], recipe.outputs[outputs[0]])
	else:
		face.hint = "?"
	face.caption = _Words.of_recipe(recipe, player.catalog)
	face.note = _Words.of_needs(recipe.inputs, recipe.any, player.catalog)
	face.is_dimmed = player.craftable(recipe.key) == 0
	face.is_note_bad = face.is_dimmed


func _missing_for(recipe: CofferRecipe) -> String:
	var lacking: Dictionary[String, int] = {}
	for item in recipe.inputs:
		if player.inventory.spendable(item) < recipe.inputs[item]:
			lacking[item] = recipe.inputs[item] - player.inventory.spendable(item)
	for item in recipe.tools:
		if player.count(item) < recipe.tools[item]:
			lacking[item] = recipe.tools[item] - player.count(item)
	var kinds := _lacking_kinds(recipe.any, player.inventory.spendable)
	kinds.merge(_lacking_kinds(recipe.any_tools, player.count))
	var parts := PackedStringArray()
	if lacking or kinds:
		parts.append(_Words.of_needs(lacking, kinds, player.catalog))
	for flag in recipe.requires:
		if flag not in player.flags:
			parts.append(_Words.of_key(flag))
	if parts.is_empty():  # Each need could be filled alone, but they want the same units.
		return tr("Not enough for all that it needs")
	return tr("Missing: %s") % ", ".join(parts)


func _lacking_kinds(needs: Dictionary[String, int], units_of: Callable) -> Dictionary[String, int]:
	var lacking: Dictionary[String, int] = {}
	for kind in needs:
		var units := needs[kind]
		for item in player.inventory.counts():
			if player.catalog.items.has(item) and player.catalog.items[item].is_of_kind(kind):
				units -= units_of.call(item)
		if units > 0:
			lacking[kind] = units
	return lacking


func _craft(times: int, at: Control) -> void:
	_send(player.craft.bind(selected, times), at)


func _on_pressed(index: int, _is_secondary: bool) -> void:
	selected = _recipes[index].key
