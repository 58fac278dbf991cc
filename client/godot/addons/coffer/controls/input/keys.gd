extends RefCounted
## Carries out the input actions, on the slot that has the focus or is under the mouse.

const Actions := preload("actions.gd")
const Hand := preload("hand.gd")
const Pointer := preload("pointer.gd")
const Shelf := preload("../parts/shelf.gd")
const Spot := preload("spot.gd")
const Sweep := preload("sweep.gd")


## The actions for which a mouse has clicks. Returns whether it has used the event.
static func take_on_focus(event: InputEvent, hand: Hand, sweep: Sweep, spot: Spot) -> bool:
	var is_secondary := Actions.is_pressed(event, Actions.SECONDARY)
	var is_accept := Actions.is_pressed(event, Actions.ACCEPT)
	var has_shift := event is InputEventKey and (event as InputEventKey).shift_pressed
	var shelf := spot.view as Shelf
	if Actions.is_pressed(event, Actions.SHIFT) or (is_accept and has_shift):
		hand.shift(spot)
	elif not is_accept and not is_secondary:
		return false
	elif shelf == null:
		sweep.press(event, spot, is_secondary)
	else:
		shelf.press(spot.index, is_secondary, spot.index == shelf.selected)
	return true


## [param spot] may be null. Returns whether it has used the event.
static func take(event: InputEvent, hand: Hand, pointer: Pointer, spot: Spot, at: Vector2) -> bool:
	var has_stack := hand.may_hold() or hand.source_of(spot) != null
	var layout := hand.player.inventory.layout
	var number := Actions.hotbar_slot_of(event)
	var is_in_container := spot != null and spot.slot != null and spot.view is CofferContainerView
	var is_in_inventory := spot != null and spot.slot != null and hand.places.has_containers()
	if Actions.is_pressed(event, Actions.TURN) and pointer.stroke != null:
		pointer.turn()
	elif Actions.is_pressed(event, Actions.TURN) and (has_stack or is_in_container):
		hand.turn(spot, spot.rect if spot != null else Rect2(at, Vector2.ZERO))
	elif Actions.is_pressed(event, Actions.GATHER) and is_in_inventory:
		hand.gather(spot)
	elif Actions.is_pressed(event, Actions.USE) and spot != null:
		hand.activate(spot)
	elif Actions.is_pressed(event, Actions.DROP) and has_stack:
		hand.drop(spot, false, at)
	elif is_in_container and number >= 0 and number < maxi(layout.hotbar_size, layout.belt_size):
		hand.put_on_hotbar(spot, number)
	else:
		return false
	return true
