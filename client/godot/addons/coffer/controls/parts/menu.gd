extends VBoxContainer
## What a long press opens: a stack's tooltip, and a button for each thing that a finger cannot
## otherwise do.

signal finished

const Hand := preload("../input/hand.gd")
const Spot := preload("../input/spot.gd")
const Widgets := preload("widgets.gd")


## Call it once the menu is in the tree.
func offer(hand: Hand, spot: Spot, can_drop: bool) -> void:
	var stack := hand.player.stack(hand.source_of(spot))
	if stack == null:
		return
	var frame := CofferTooltip.new()
	frame.mouse_filter = MOUSE_FILTER_STOP
	add_child(frame)
	var choices: Dictionary[String, Callable] = {}
	if stack.item.can_use:
		choices[stack.item.use_text if stack.item.use_text else "Use"] = hand.activate.bind(spot)
	if spot.slot == null:
		choices["Take off the belt"] = hand.click.bind(spot, true)
	else:
		choices["Move across"] = hand.shift.bind(spot)
	if spot.slot != null and stack.count > 1:
		choices["Take half"] = hand.send.bind(hand.player.right_click.bind(spot.slot), spot.rect)
	if spot.slot != null and stack.item.max_stack > 1:
		choices["Gather"] = hand.gather.bind(spot)
	if stack.size.x != stack.size.y:
		choices["Turn"] = hand.turn.bind(spot, spot.rect)
	if can_drop and stack.item.can_discard:
		choices["Drop"] = hand.drop.bind(spot, false, spot.rect.get_center())
	for text in choices:
		var button := Widgets.button(frame.lines, text, choices[text])
		button.focus_mode = FOCUS_NONE
		button.custom_minimum_size = Vector2(140, 40)
		button.pressed.connect(finished.emit)
