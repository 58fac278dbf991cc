extends RefCounted
## Keeps an overlay's tooltip true to the stack that is pointed at, or has a finger's menu there.

const Hand := preload("../input/hand.gd")
const Menu := preload("menu.gd")
const Overlay := preload("overlay.gd")
const Places := preload("../input/places.gd")
const Spot := preload("../input/spot.gd")

var _overlay: Overlay
var _add_tooltip: Callable
var _stack: CofferStack
var _menu_of: Spot


## [param add_tooltip] takes a stack and the node to put its tooltip in.
func _init(overlay: Overlay, add_tooltip: Callable) -> void:
	_overlay = overlay
	_add_tooltip = add_tooltip


func has_menu() -> bool:
	return _menu_of != null


func is_on_menu(point: Vector2) -> bool:
	return has_menu() and Places.rect_of(_overlay.tooltip).has_point(point)


## Null shows none. An open menu stays, as long as its stack does.
func show_for(spot: Spot) -> void:
	if has_menu():
		var view := _menu_of.view if is_instance_valid(_menu_of.view) else null
		var now := view.stack_at(_menu_of.index) if view and view.is_visible_in_tree() else null
		if now == null or now.item != _stack.item:
			close()
		return
	var stack := spot.view.stack_at(spot.index) if spot != null else null
	if not _looks_alike(stack, _stack):
		close()
		if stack != null:
			_open(stack)
	if stack != null:
		_overlay.put_tooltip_beside(spot.rect)


func open_menu(hand: Hand, spot: Spot, can_drop: bool) -> void:
	close()
	var stack := spot.view.stack_at(spot.index)
	if stack != null:
		var menu := _open(stack)
		menu.offer(hand, spot, can_drop)
		menu.finished.connect(close)
		_menu_of = spot
		_overlay.put_tooltip_beside(spot.rect)


## Has the tooltip made anew, for another theme or language.
func restyle() -> void:
	if not has_menu():
		close()


func close() -> void:
	_stack = null
	_menu_of = null
	_overlay.set_tooltip(null)


func _open(stack: CofferStack) -> Menu:
	var menu := Menu.new()
	menu.mouse_filter = Control.MOUSE_FILTER_IGNORE
	_stack = stack
	_overlay.set_tooltip(menu)
	_add_tooltip.call(stack, menu)
	return menu


# A shelf makes its stacks anew each time that it is asked.
func _looks_alike(one: CofferStack, other: CofferStack) -> bool:
	if one == other or one == null or other == null:
		return one == other
	return (
			one.item == other.item and one.count == other.count and one.tags == other.tags
			and one.data_text == other.data_text and one.bound_to == other.bound_to
			and one.serial == other.serial and one.contents == other.contents
			and one.slowing == other.slowing and one.age_time_ms == other.age_time_ms
	)
