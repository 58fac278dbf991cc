@tool
extends ScrollContainer
## A view for each container of an inventory, under its heading. It scrolls only if it must.

const Look := preload("look.gd")
const Widgets := preload("widgets.gd")
const Words := preload("words.gd")

# What a panel's title, buttons and frame need of the viewport.
const _KEPT_FREE := Vector2(80, 160)

var _list := VBoxContainer.new()
var _headings: Dictionary[String, Label] = {}
var _views: Dictionary[String, CofferContainerView] = {}


func _init() -> void:
	horizontal_scroll_mode = SCROLL_MODE_DISABLED
	size_flags_vertical = SIZE_EXPAND_FILL
	_list.size_flags_horizontal = SIZE_EXPAND_FILL
	_list.minimum_size_changed.connect(_fit)
	add_child(_list)


func _enter_tree() -> void:
	get_viewport().size_changed.connect(_fit)


func _exit_tree() -> void:
	get_viewport().size_changed.disconnect(_fit)


## [param inventory] may be null. Views are kept by key, so that they keep their focus and scroll.
func show_inventory(
	player: CofferPlayer, inventory: CofferInventory, columns: int, look: Look
) -> void:
	var containers: Dictionary[String, CofferContainer] = {}
	if inventory != null:
		for container in _in_order(inventory):
			containers[container.key] = container
	elif Engine.is_editor_hint():
		containers[""] = null
	for key: String in _views.keys():
		if not containers.has(key):
			_remove(key)
	var position_in_list := 0
	for key in containers:
		if not _views.has(key):
			_add(key)
		var view := _views[key]
		view.columns = columns
		if inventory != null:
			view.player = player
			view.chest_name = inventory.name if inventory.is_chest else ""
			_headings[key].text = _heading_of(containers[key], inventory)
		var is_restricted := inventory != null and Words.of_permit(inventory.permit(key)) != ""
		_headings[key].visible = containers.size() > 1 or is_restricted
		_headings[key].add_theme_color_override(&"font_color", look.heading_color)
		_headings[key].add_theme_font_size_override(&"font_size", roundi(look.font_size * 0.85))
		_list.move_child(_headings[key], position_in_list)
		_list.move_child(view, position_in_list + 1)
		position_in_list += 2


func _in_order(inventory: CofferInventory) -> Array[CofferContainer]:
	var worn: Array[CofferContainer] = []
	var stored: Array[CofferContainer] = []
	var banks: Array[CofferContainer] = []
	for container in inventory.containers:
		if container.rules.is_bank:
			banks.append(container)
		elif container.rules.shape == CofferRules.Shape.NAMED:
			worn.append(container)
		elif container.capacity > 0 or not container.stacks.is_empty():
			stored.append(container)
	return worn + stored + banks


func _heading_of(container: CofferContainer, inventory: CofferInventory) -> String:
	var text := Words.of_key(container.key)
	if "/" in container.key:
		var holder := inventory.container(container.key.get_slice("/", 0))
		var place := container.key.get_slice("/", 1)
		var index := int(place) if place.is_valid_int() else holder.rules.slot_names.find(place)
		text = Words.of_item(holder.stack(index).item)
	if container.is_locked:
		return tr("%s (locked)") % text
	var terms := Words.of_permit(inventory.permit(container.key))
	if terms:
		text = "%s (%s)" % [text, terms]
	if not container.rules.entry.has("max_weight"):
		return text
	var weight := 0.0
	for stack: CofferStack in container.stacks.values():
		weight += stack.weight
	var limit: float = container.rules.entry["max_weight"]
	return "%s   %s / %s" % [text, Words.of_weight(weight), Words.of_weight(limit)]


func _add(key: String) -> void:
	_headings[key] = Widgets.label(_list)
	_views[key] = CofferContainerView.new()
	_views[key].container_key = key
	_list.add_child(_views[key])


func _remove(key: String) -> void:
	for gone: Control in [_headings[key], _views[key]]:
		gone.hide()
		gone.queue_free()
	_headings.erase(key)
	_views.erase(key)


func _fit() -> void:
	if not is_inside_tree():
		return
	var wanted := _list.get_combined_minimum_size()
	var room := (get_viewport_rect().size - _KEPT_FREE).max(_KEPT_FREE)
	if Engine.is_editor_hint():
		room = wanted
	var is_too_wide := wanted.x > room.x
	if is_too_wide:
		wanted.y += get_h_scroll_bar().get_combined_minimum_size().y
	# While it cannot scroll sideways, it asks for the list's width by itself.
	horizontal_scroll_mode = SCROLL_MODE_AUTO if is_too_wide else SCROLL_MODE_DISABLED
	custom_minimum_size = Vector2(room.x if is_too_wide else 0.0, minf(wanted.y, room.y))
