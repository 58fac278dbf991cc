extends RefCounted
## A key or a gamepad's button that is pressed with a stack in hand. Letting go of it spreads the
## stack over the slots that the focus has passed, or puts it down if that was only one.

const Hand := preload("hand.gd")
const Spot := preload("spot.gd")
const Stroke := preload("stroke.gd")

## The press that is going on, or null.
var stroke: Stroke

var _hand: Hand
var _press: InputEvent


func _init(hand: Hand) -> void:
	_hand = hand


## Takes a press on the slot that has the focus. With nothing to spread, it is a click at once.
func press(event: InputEvent, spot: Spot, is_secondary: bool) -> void:
	stroke = null
	var is_single := _hand.held() != null and _hand.held().count == 1
	if spot.slot == null or is_single or not _hand.may_hold():
		_hand.click(spot, is_secondary)
		return
	_press = event
	stroke = Stroke.new(spot, spot.rect.get_center())
	stroke.is_secondary = is_secondary


## Takes every event, before it moves the focus.
func follow(event: InputEvent) -> void:
	note_focus()
	if stroke == null or event.is_pressed() or not event.is_match(_press, false):
		return
	var ended := stroke
	stroke = null
	if ended.is_drag:
		_hand.spread(ended)
	else:
		_hand.click(ended.spots[0], ended.is_secondary)


## Adds the slot that has the focus. Hiding the first slot's view calls the spread off.
func note_focus() -> void:
	if stroke == null:
		return
	var first := stroke.spots[0]
	if not is_instance_valid(first.view) or not first.view.is_visible_in_tree():
		stroke = null
		return
	stroke.pass_over(_hand.places.focused_spot())
	stroke.is_drag = stroke.spots.size() > 1
