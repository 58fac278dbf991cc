@tool
class_name CofferContainerView
extends CofferSlots
## The slots of one container: numbered, named, a grid or a list.
##
## [codeblock]
## var view := CofferContainerView.new()
## view.container_key = "equipment"
## add_child(view)
## [/codeblock]
## It has the theme items of [CofferSlots], which the type [code]CofferContainerView[/code] can
## replace.

const _Words := preload("parts/words.gd")

const _ROWS_IN_EDITOR := 3

## The container's key, such as [code]"equipment"[/code] or [code]"bags/0"[/code]. Empty means
## [code]main[/code], or else the first.
@export var container_key := "":
	set(value):
		container_key = value
		queue_refresh()
## The chest that has the container, or empty for the player's own. The view shows a chest while it
## is open or watched, and does not open it: [CofferChestPanel] does.
@export var chest_name := "":
	set(value):
		chest_name = value
		queue_refresh()
## The most slots in a row. A grid has its own width.
@export_range(1, 64) var columns := 10:
	set(value):
		columns = maxi(value, 1)
		queue_refresh()

## What is drawn, or [code]null[/code].
var container: CofferContainer

var _is_watched := false
var _permit := CofferPermit.new()


func slot_at(index: int) -> CofferSlot:
	return container.slot(index) if container != null and not _is_watched else null


func stack_at(index: int) -> CofferStack:
	return container.stack(container.covering(index)) if container != null else null


func _theme_types() -> Array[StringName]:
	return [&"CofferContainerView", &"CofferSlots"]


func _cursor() -> Node:
	return CofferCursor.of(player, get_viewport())


func _refresh() -> void:
	var inventory := _shown_inventory()
	container = inventory.container(container_key) if inventory != null else null
	_is_watched = inventory != null and inventory.is_watched
	_permit = inventory.permit(container.key) if container != null else CofferPermit.new()
	var is_grid := container != null and container.rules.shape == CofferRules.Shape.GRID
	_pool.count = _count()
	_pool.columns = container.rules.grid.x if is_grid else clampi(_pool.count, 1, columns)
	_pool.set_spans(container if is_grid else null)


func _describe(index: int, face: _Face) -> void:
	if container == null:
		return
	face.stack = container.stack(index)
	face.is_locked = container.is_locked
	face.is_barred = not _permit.allows(CofferPermit.Verb.DEPOSIT)
	var must_stay := face.stack != null and _permit.most_to_take(face.stack) == 0
	face.is_dimmed = index >= container.capacity or must_stay
	if index < container.rules.slot_names.size():
		face.hint = _Words.of_key(container.rules.slot_names[index])


func _shown_inventory() -> CofferInventory:
	if _binding.live == null or chest_name.is_empty():
		return _binding.inventory
	var chest := player.chest(chest_name)
	return chest if chest != null else player.watched_chest(chest_name)


func _count() -> int:
	if container == null:
		return columns * _ROWS_IN_EDITOR if Engine.is_editor_hint() else 0
	var count := container.size()
	if container.rules.shape != CofferRules.Shape.LIST:
		return count
	# Whole rows keep a list's width steady.
	return maxi(count, mini(ceili(float(count) / columns) * columns, container.capacity))
