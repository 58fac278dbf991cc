@tool
class_name CofferTradePanel
extends CofferPanel
## A trade with another player. It shows itself for an ask or an open trade, and else hides.
##
## [codeblock]
## panel.ask("bob")
## [/codeblock]
## The player accepts only the offers that were on the screen when the button went down.

const _COLUMNS := 4

## How long the Accept button is off after an offer has changed, so that a partner cannot swap an
## item just before the click.
@export_range(0.0, 10.0, 0.1, "suffix:s") var accept_delay := 1.0

# Those who have asked this player, oldest first, and whom this player has asked.
var _askers := PackedStringArray()
var _asked := ""
var _shown: CofferTrade
var _pressed_on: CofferTrade
var _carried: Array[CofferSlot] = []
var _carried_stacks: Array[CofferStack] = []
var _unanswered_offers: Dictionary[String, int] = {}

var _timer := Timer.new()
var _prompt: Label
var _table := VBoxContainer.new()
var _gives_heading: Label
var _gets_heading: Label
var _carried_heading: Label
var _gives: _Shelf
var _gets: _Shelf
var _own: _Shelf
var _accept: Button
var _cancel: Button


func _init() -> void:
	super()
	_body.add_child(_table)
	var sides := _Widgets.row(_table)
	sides.add_theme_constant_override(&"separation", 4)
	var left := VBoxContainer.new()
	var right := VBoxContainer.new()
	left.size_flags_horizontal = SIZE_EXPAND_FILL
	sides.add_child(left)
	sides.add_child(right)
	_gives_heading = _Widgets.label(left)
	_gets_heading = _Widgets.label(right)
	_gets_heading.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_gives = _new_shelf(left, _Shelf.new(_COLUMNS, 2, 8), _describe_given)
	_gets = _new_shelf(right, _Shelf.new(_COLUMNS, 2, 8), _describe_got)
	_carried_heading = _Widgets.label(_table)
	_own = _new_shelf(_table, _Shelf.new(_COLUMNS * 2 + 1, 1, 2), _describe_carried)
	_gives.pressed.connect(_withdraw)
	_own.pressed.connect(_offer)
	_prompt = _Widgets.label(_body, true)
	var row := _Widgets.row(_body)
	_accept = _Widgets.button(row, "Accept", _on_accept_pressed)
	_accept.button_down.connect(func() -> void: _pressed_on = _shown)
	_cancel = _Widgets.button(row, "Cancel", _on_cancel_pressed)
	_timer.one_shot = true
	_timer.ignore_time_scale = true
	_timer.timeout.connect(queue_refresh)
	add_child(_timer, false, INTERNAL_MODE_BACK)
	_binding.listen(&"trade_asked", _on_asked)
	_binding.listen(&"trade_changed", queue_refresh)
	_binding.listen(&"trade_ended", _on_ended)


## Asks that player to trade, and shows that it is waiting for them.
func ask(player_name: String) -> void:
	_askers.erase(player_name)
	_asked = player_name
	_send(_ask.bind(player_name), self)
	queue_refresh()


func receives_stacks() -> bool:
	return _shown != null


func receive_stack(slot: CofferSlot, units: int) -> void:
	_send(player.trade_offer.bind(slot, units), _gives)


func _theme_type() -> StringName:
	return &"CofferTradePanel"


func _default_title() -> String:
	return tr("Trade with %s") % _shown.partner if _shown != null else tr("Trade")


func _before_refresh() -> void:
	if Engine.is_editor_hint():
		return
	var trade := player.trade if player != null else null
	if trade != null or player == null or player.status != CofferClient.Status.JOINED:
		_asked = ""
		_askers.clear()
	if trade != null and not _has_same_offers(trade, _shown) and accept_delay > 0:
		_timer.start(accept_delay)
	_shown = trade
	visible = trade != null or not _askers.is_empty() or not _asked.is_empty()


func _refresh() -> void:
	_table.visible = _shown != null or Engine.is_editor_hint()
	_list_carried()
	_gives.count = _shown.gives.size() if _shown != null else 0
	_gets.count = _shown.gets.size() if _shown != null else 0
	_own.count = _carried.size()
	_write(_gives_heading, tr("You give"), _look.heading_color)
	_write(_gets_heading, tr("You get"), _look.heading_color)
	_write(_carried_heading, tr("Your items"), _look.heading_color)
	_accept.visible = _shown != null or not _askers.is_empty()
	_accept.disabled = _shown != null and (_shown.has_accepted or not _timer.is_stopped())
	_cancel.text = "Decline" if _askers else "Cancel"
	if _askers:
		_write(_prompt, tr("%s wants to trade") % _askers[0], _look.text_color)
	elif _shown == null or _shown.has_accepted:
		var partner := _shown.partner if _shown != null else _asked
		_write(_prompt, tr("Waiting for %s") % partner, _look.heading_color)
	elif _shown.partner_has_accepted:
		_write(_prompt, tr("%s has accepted") % _shown.partner, _look.good_color)
	else:
		_write(_prompt, tr("Check the offers, then accept"), _look.heading_color)


func _has_same_offers(one: CofferTrade, other: CofferTrade) -> bool:
	return other != null and one.handle == other.handle and one.revision == other.revision


func _list_carried() -> void:
	_carried.clear()
	_carried_stacks.clear()
	if _shown == null:
		return
	for container in player.inventory.carried():
		for index in container.stacks:
			_carried.append(container.slot(index))
			_carried_stacks.append(container.stacks[index])


func _describe_given(index: int, face: _Face) -> void:
	if _shown != null and index < _shown.gives.size():
		face.stack = _shown.gives[index]
		face.is_selected = _shown.has_accepted


func _describe_got(index: int, face: _Face) -> void:
	if _shown != null and index < _shown.gets.size():
		face.stack = _shown.gets[index]
		face.is_selected = _shown.partner_has_accepted


func _describe_carried(index: int, face: _Face) -> void:
	face.stack = _carried_stacks[index]
	face.is_dimmed = _units_offered(_carried[index]) > 0


func _units_offered(slot: CofferSlot) -> int:
	var trade := player.trade if player != null else null
	var index := trade.given_from.find_custom(slot.equals) if trade != null else -1
	return trade.gives[index].count if index >= 0 else 0


func _offer(index: int, is_one: bool) -> void:
	if is_one:
		_send(_change_offer.bind(_carried[index], 1), _gives)
	else:
		receive_stack(_carried[index], _carried_stacks[index].count)


func _withdraw(index: int, is_one: bool) -> void:
	if is_one:
		_send(_change_offer.bind(_shown.given_from[index], -1), _gives)
	else:
		receive_stack(_shown.given_from[index], 0)


# Counts on from an offer that has no answer yet, so that quick clicks add up.
func _change_offer(slot: CofferSlot, change: int) -> Signal:
	var key := str(slot)
	var stack := player.stack(slot)
	var before: int = _unanswered_offers.get(key, _units_offered(slot))
	var units := clampi(before + change, 0, stack.count if stack != null else 0)
	_unanswered_offers[key] = units
	var request := player.trade_offer.bind(slot, units)
	return _Requests.make(request, _on_offer_answered.bind(key, units))


func _on_offer_answered(_answer: CofferAnswer, key: String, units: int) -> void:
	if _unanswered_offers.get(key) == units:
		_unanswered_offers.erase(key)


func _ask(player_name: String) -> Signal:
	var request := player.trade_ask.bind(player_name)
	return _Requests.make(request, _on_ask_answered.bind(player_name))


func _on_ask_answered(answer: CofferAnswer, player_name: String) -> void:
	if not answer.ok and _asked == player_name:
		_asked = ""
		queue_refresh()


func _on_accept_pressed() -> void:
	if _shown == null:
		if _askers:
			ask(_askers[0])
	elif _has_same_offers(_shown, _pressed_on):
		_send(player.trade_accept.bind(_pressed_on), _accept)
	else:
		var text := _Words.of_reason(CofferReason.STALE_REVISION)
		_show_notice(text, _accept)


func _on_cancel_pressed() -> void:
	if _askers:
		_askers.remove_at(0)
	else:
		_asked = ""
		_send(player.trade_cancel, _cancel)
	queue_refresh()


func _on_asked(player_name: String) -> void:
	if player_name not in _askers:
		_askers.append(player_name)
	queue_refresh()


func _on_ended(reason: StringName) -> void:
	if is_inside_tree():
		var is_done := reason == CofferReason.OK
		var text := tr("The trade is done") if is_done else _Words.of_reason(reason)
		_show_notice(text, _accept, not is_done)
	queue_refresh()
