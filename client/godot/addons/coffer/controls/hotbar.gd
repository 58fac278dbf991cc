@tool
class_name CofferHotbar
extends CofferSlots
## The hotbar or the belt of the player's layout. With neither, it is empty.
##
## Number keys and the wheel select a slot of a hotbar. On a belt, a number key presses its slot,
## and the wheel draws the next item that can be held.[br]
## It has the theme items of [CofferSlots], which the type [code]CofferHotbar[/code] can replace.

const _Actions := preload("input/actions.gd")
const _Places := preload("input/places.gd")
const _Requests := preload("parts/requests.gd")

const _SLOTS_IN_EDITOR := 9

var _inventory: CofferInventory
# The slot that the last unanswered request chose, or -1. The wheel counts on from there.
var _chosen := -1
var _choices := 0


func _unhandled_input(event: InputEvent) -> void:
	if _binding.inventory == null or not is_visible_in_tree() or slot_count() == 0:
		return
	var number := _Actions.hotbar_slot_of(event)
	if number >= 0 and number < slot_count():
		choose(number)
	elif event is InputEventMouse and _is_over_a_window(event as InputEventMouse):
		return
	elif _Actions.is_pressed(event, _Actions.HOTBAR_NEXT):
		_step(1)
	elif _Actions.is_pressed(event, _Actions.HOTBAR_PREVIOUS):
		_step(-1)
	else:
		return
	get_viewport().set_input_as_handled()


## Whether it shows a belt, whose slots only point at stacks.
func is_belt() -> bool:
	return _inventory != null and _inventory.layout.belt_size > 0


## Selects that slot of the hotbar, or presses that slot of the belt.
func choose(index: int) -> void:
	var request := player.press if is_belt() else player.select
	_chosen = index
	_choices += 1
	CofferCursor.of(player, get_viewport()).send(_choose.bind(request, index, _choices), self)
	queue_refresh()


func slot_at(index: int) -> CofferSlot:
	if _inventory == null or is_belt():
		return null
	return _inventory.slot(_inventory.layout.hotbar_container, index)


func stack_at(index: int) -> CofferStack:
	if _inventory == null:
		return null
	return _inventory.stack(_inventory.belt(index) if is_belt() else slot_at(index))


func _theme_types() -> Array[StringName]:
	return [&"CofferHotbar", &"CofferSlots"]


func _cursor() -> Node:
	return CofferCursor.of(player, get_viewport())


func _refresh() -> void:
	_inventory = _binding.inventory
	_pool.count = _SLOTS_IN_EDITOR if Engine.is_editor_hint() else 0
	if _inventory != null:
		_pool.count = maxi(_inventory.layout.belt_size, _inventory.layout.hotbar_size)
	_pool.columns = maxi(_pool.count, 1)


func _describe(index: int, face: _Face) -> void:
	face.stack = stack_at(index)
	face.shortcut = _Actions.hotbar_label(index)
	if is_belt():
		face.is_selected = face.stack != null and face.stack.is_in_hand
	else:
		face.is_selected = index == _current()


func _choose(request: Callable, index: int, choice: int) -> Signal:
	return _Requests.make(request.bind(index), _on_choice_answered.bind(choice))


func _on_choice_answered(_answer: CofferAnswer, choice: int) -> void:
	if choice == _choices:
		_chosen = -1
		queue_refresh()


func _current() -> int:
	if _chosen >= 0 or _inventory == null:
		return _chosen
	if not is_belt():
		return _inventory.selected
	for index in slot_count():
		if stack_at(index) != null and stack_at(index).is_in_hand:
			return index
	return -1


# Pressing any other item of a belt would use it up, so the wheel passes over those.
func _step(direction: int) -> void:
	var current := _current()
	var start := current if current >= 0 or direction > 0 else 0
	for distance in range(1, slot_count() + 1):
		var index := posmod(start + direction * distance, slot_count())
		var stack := stack_at(index)
		if index != current and (not is_belt() or (stack != null and stack.item.equip)):
			choose(index)
			return


# Godot passes on the wheel from a list that has reached its end.
func _is_over_a_window(event: InputEventMouse) -> bool:
	var places := _Places.new(player, get_viewport())
	var view := places.view_at(event.position)
	return view != self and (view != null or places.panel_at(event.position) != null)
