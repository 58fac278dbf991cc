extends RefCounted
## Turns gestures into requests, in the order in which they were made.
##
## What some gestures mean depends on what is held: a drag spreads a held stack, and else moves one.
## If an earlier request could not be predicted, such a gesture waits for its answer, and all later
## ones wait behind it.

signal refused(answer: CofferAnswer, where: Rect2)
signal released_outside(slot: CofferSlot, units: int, point: Vector2)
signal activated(slot: CofferSlot)

const Landing := preload("landing.gd")
const Places := preload("places.gd")
const Requests := preload("../parts/requests.gd")
const Spot := preload("spot.gd")
const Stroke := preload("stroke.gd")

var player: CofferPlayer
var places: Places

var _queue: Array[Callable] = []
var _is_waiting := false
# The requests that may put a stack on the cursor.
var _unanswered := 0
var _picked_from: CofferSlot


func _init(its_player: CofferPlayer, its_places: Places) -> void:
	player = its_player
	places = its_places


func held() -> CofferStack:
	return player.inventory.cursor if player.inventory != null else null


## Whether a stack is held, or may be once the server has answered.
func may_hold() -> bool:
	var is_unsure := _is_waiting or (_unanswered > 0 and not player.shows_all_requests())
	return held() != null or (is_unsure and places.has_containers())


## [param request] returns the answer, when awaited.
func send(request: Callable, where: Rect2) -> void:
	_in_turn(_request.bind(request, where), false)


func click(spot: Spot, is_secondary: bool) -> void:
	_in_turn(_click.bind(spot, is_secondary), spot.view is CofferHotbar or _grid_of(spot) != null)


func shift(spot: Spot) -> void:
	if spot.slot == null:
		return
	var panel := places.receiver()
	if panel != null and spot.slot.handle == CofferInventory.OWN:
		_in_turn(_give.bind(panel, spot.slot, Coffer.ALL), true)
	else:
		send(player.shift.bind(spot.slot, places.chest_name()), spot.rect)


func gather(spot: Spot) -> void:
	if spot.slot != null and places.has_containers():
		send(player.gather.bind(spot.slot, places.chest_name()), spot.rect)


func finish_drag(stroke: Stroke) -> void:
	_in_turn(_finish_drag.bind(stroke), true)


func spread(stroke: Stroke) -> void:
	_in_turn(_spread.bind(stroke), true)


## Turns the held stack, or else the one at the spot, which may be null.
func turn(spot: Spot, where: Rect2) -> void:
	_in_turn(_turn.bind(spot, where), true)


func activate(spot: Spot) -> void:
	_in_turn(_activate.bind(spot), true)


## Lets go of the held stack, or else of the one at the spot, which may be null.
func drop(spot: Spot, is_one: bool, point: Vector2) -> void:
	_in_turn(_drop.bind(spot, is_one, point), true)


func give_held(panel: CofferPanel) -> void:
	_in_turn(_give_held.bind(panel), true)


func put_on_hotbar(spot: Spot, index: int) -> void:
	if player.inventory.layout.belt_size > 0:
		send(player.set_belt.bind(index, spot.slot), spot.rect)
	else:
		send(player.hotbar_swap.bind(spot.slot, index), spot.rect)


## The slot of the stack that is drawn at the spot, or null if there is none.
func source_of(spot: Spot) -> CofferSlot:
	if spot == null:
		return null
	return player.inventory.belt(spot.index) if _is_on_belt(spot) else _corner_of(spot.slot)


## Null unless the spot is in a grid.
func landing_of(spot: Spot, size: Vector2i, from: CofferSlot) -> Landing:
	var grid := _grid_of(spot)
	return Landing.new(grid, spot, size, from) if grid != null else null


## What a drag takes along from its first slot, as it would land, or null.
func lifted_by(stroke: Stroke) -> CofferStack:
	var stack := player.stack(source_of(stroke.spots[0]))
	if stack == null:
		return null
	var lifted := stack.with_count(ceili(stack.count / 2.0) if stroke.is_secondary else stack.count)
	lifted.is_turned = stack.is_turned != stroke.is_turned
	return lifted


func _in_turn(gesture: Callable, needs_outcomes: bool) -> void:
	if _is_waiting:
		_queue.append(_in_turn.bind(gesture, needs_outcomes))
		return
	if needs_outcomes and not player.shows_all_requests():
		_is_waiting = true
		Requests.make_unasked(player.sync, _on_synced.bind(gesture))
	else:
		_run(gesture)


func _on_synced(answer: CofferAnswer, gesture: Callable) -> void:
	_is_waiting = false
	if answer.ok:
		_run(gesture)
	else:  # The login has ended, and the next may be another player's.
		_queue.clear()


func _run(gesture: Callable) -> void:
	if gesture.is_valid():
		gesture.call()
	while _queue and not _is_waiting:
		var next: Callable = _queue.pop_front()
		next.call()


func _request(request: Callable, where: Rect2) -> void:
	if not request.is_valid():
		return
	var may_pick := int(request.get_method() in [&"click", &"right_click", &"gather"])
	_unanswered += may_pick
	Requests.make(request, _on_answered.bind(may_pick, where))


func _on_answered(answer: CofferAnswer, may_pick: int, where: Rect2) -> void:
	_unanswered -= may_pick
	if not answer.ok:
		refused.emit(answer, where)


func _click(spot: Spot, is_secondary: bool) -> void:
	var hotbar := spot.view as CofferHotbar if is_instance_valid(spot.view) else null
	if _is_on_belt(spot) and held() != null:
		_request(player.set_belt.bind(spot.index, _cursor()), spot.rect)
	elif _is_on_belt(spot) and is_secondary:
		_request(player.clear_belt.bind(spot.index), spot.rect)
	elif hotbar != null and held() == null and (hotbar.is_belt() or not places.has_containers()):
		hotbar.choose(spot.index)
	elif spot.slot != null:
		var request := player.right_click if is_secondary else player.click
		if held() == null:
			_picked_from = _corner_of(spot.slot)
		_request(request.bind(_target(spot, held(), null)), spot.rect)


func _finish_drag(stroke: Stroke) -> void:
	if held() != null:
		_spread(stroke)
		return
	var first := stroke.spots[0]
	var from := source_of(first)
	var lifted := lifted_by(stroke)
	var last := stroke.last
	if lifted == null:
		return
	var units := lifted.count if stroke.is_secondary else Coffer.ALL
	if last != null and _is_on_belt(last):
		_request(player.set_belt.bind(last.index, from), last.rect)
	elif _is_on_belt(first):
		_request(player.clear_belt.bind(first.index), first.rect)
	elif last != null and last.slot != null:
		var to := _target(last, lifted, from if units == Coffer.ALL else null)
		if to.equals(from) and not stroke.is_turned and stroke.spots.size() == 1:
			_click(first, stroke.is_secondary)  # The hand only shook.
		else:
			_request(player.move.bind(from, to, units, stroke.is_turned), last.rect)
	elif stroke.is_outside:
		released_outside.emit(from, lifted.count, stroke.point)
	elif is_instance_valid(stroke.panel):
		_give(stroke.panel, from, units)


func _spread(stroke: Stroke) -> void:
	if held() == null:
		return
	var slots: Array[CofferSlot] = []
	for spot in stroke.spots:
		# One slot that does not take the stack would have the whole drag refused.
		if _takes_a_share(spot.slot):
			slots.append(_target(spot, held(), null))
	if slots.size() > 1 and held().count > 1:
		_request(player.drag.bind(slots, stroke.is_secondary), stroke.spots[-1].rect)
	elif stroke.last != null:
		_click(stroke.last, stroke.is_secondary)
	elif stroke.is_outside:
		_drop(null, stroke.is_secondary, stroke.point)


func _takes_a_share(slot: CofferSlot) -> bool:
	var container := _container_of(slot)
	if container == null or container.is_locked or slot.index >= container.capacity:
		return false
	if not player.inventory_of(slot.handle).permit(container.key).allows(CofferPermit.Verb.DEPOSIT):
		return false
	var rules := container.rules
	var is_accepted := rules.accepts.is_empty() or Array(rules.accepts).any(held().item.is_of_kind)
	return is_accepted and not rules.is_equipment() and not rules.is_take_only


func _turn(spot: Spot, where: Rect2) -> void:
	var slot := _cursor() if held() != null else source_of(spot)
	if slot != null:
		_request(player.turn.bind(slot), where)


func _activate(spot: Spot) -> void:
	if source_of(spot) != null:
		activated.emit(source_of(spot))


func _drop(spot: Spot, is_one: bool, point: Vector2) -> void:
	var slot := _cursor() if held() != null else source_of(spot)
	if slot != null:
		released_outside.emit(slot, 1 if is_one else player.stack(slot).count, point)


# A panel may have been freed while the gesture waited, and so is a Variant.
func _give(panel: Variant, slot: CofferSlot, units: int) -> void:
	var corner := _corner_of(slot)
	if not is_instance_valid(panel) or corner == null:
		return
	var receiver: CofferPanel = panel
	if receiver.receives_stacks():
		receiver.receive_stack(corner, mini(units, player.stack(corner).count))


# An offer stays in its slot, so the stack first goes back to where it was picked up.
func _give_held(panel: Variant) -> void:
	var stack := held()
	if stack == null:
		return
	var there := player.stack(_picked_from)
	var is_own := _picked_from != null and _picked_from.handle == CofferInventory.OWN
	if not is_own or (there != null and there.item != stack.item):
		_give(panel, _cursor(), stack.count)
		return
	Requests.make(player.move.bind(_cursor(), _picked_from))
	_queue.push_front(_in_turn.bind(_give_if_back.bind(panel, _picked_from, stack), true))


func _give_if_back(panel: Variant, slot: CofferSlot, stack: CofferStack) -> void:
	var there := player.stack(slot)
	if held() == null and there != null and there.item == stack.item:
		_give(panel, slot, stack.count)


func _target(spot: Spot, stack: CofferStack, from: CofferSlot) -> CofferSlot:
	var landing := landing_of(spot, stack.size, from) if stack != null else null
	return landing.slot if landing != null else spot.slot


func _cursor() -> CofferSlot:
	return player.inventory.slot(CofferInventory.CURSOR, 0)


func _is_on_belt(spot: Spot) -> bool:
	return spot.slot == null and is_instance_valid(spot.view) and spot.view is CofferHotbar


func _corner_of(slot: CofferSlot) -> CofferSlot:
	var container := _container_of(slot)
	if container == null:
		return null
	var corner := container.covering(slot.index)
	return container.slot(corner) if container.stacks.has(corner) else null


func _container_of(slot: CofferSlot) -> CofferContainer:
	var inventory := player.inventory_of(slot.handle) if slot != null else null
	return inventory.container(slot.container) if inventory != null else null


func _grid_of(spot: Spot) -> CofferContainer:
	var container := _container_of(spot.slot)
	var is_grid := container != null and container.rules.shape == CofferRules.Shape.GRID
	return container if is_grid else null
