@tool
class_name CofferInventoryPanel
extends CofferPanel
## All of a player's containers under their headings: equipment, storage, open bags and banks.
##
## [codeblock]
## add_child(CofferInventoryPanel.new())
## [/codeblock]
## For another arrangement, use a [CofferContainerView] for each container.

const _Sections := preload("parts/sections.gd")

## The most slots in a row. A grid has its own width.
@export_range(1, 64) var columns := 10:
	set(value):
		columns = maxi(value, 1)
		queue_refresh()

var _sections := _Sections.new()
var _status: Label
var _sort: Button


func _init() -> void:
	super()
	_body.add_child(_sections)
	var footer := _Widgets.row(_body)
	_status = _Widgets.label(footer)
	_status.size_flags_horizontal = SIZE_EXPAND_FILL
	_sort = _Widgets.button(footer, "Sort", _sort_all)
	_sort.size_flags_horizontal = SIZE_FILL
	_sort.custom_minimum_size.x = 80


func _theme_type() -> StringName:
	return &"CofferInventoryPanel"


func _default_title() -> String:
	return tr("Inventory")


func _refresh() -> void:
	var inventory := _binding.inventory
	_sections.show_inventory(player, inventory, columns, _look)
	_sort.disabled = inventory == null
	var weight := inventory.weight() if inventory != null else 0.0
	var text := tr("Weight: %s") % _Words.of_weight(weight) if weight > 0 else ""
	if _binding.live == null or player.status != CofferClient.Status.JOINED:
		text = tr("Not connected")
	_write(_status, text, _look.heading_color)


func _sort_all() -> void:
	for container in player.inventory.containers:
		if not container.rules.is_equipment() and not container.rules.is_bank:
			_send(player.sort.bind(container), _sort)
