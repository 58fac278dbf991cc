@icon("icons/game.svg")
class_name CofferGame
extends CofferGameCalls
## The connection of a game's own server, which may do anything to any inventory.
##
## [codeblock]
## func _ready() -> void:
##     game.log_in_for_development("overworld")
##     game.create_chest("camp", 27, true)
##     await game.with_key("quest 7, ann").add(CofferTarget.player("ann"), "gold", 50)
## [/codeblock]
## Its ticket has the role [code]game[/code], so never put this node in what players run. It also
## takes the roles [code]viewer[/code], which only reads, and [code]support[/code], which may add,
## mail, kick and undo after [method with_why].[br]
## Most requests are in [CofferGameCalls], and logging in is in [CofferClient].

## An event of the consumer that the game listens as. Coffer keeps it until
## [method CofferGameCalls.confirm]. A lost link repeats none. One that is not confirmed comes
## again after logging in anew, or if the server lost the session while the link was down.
signal event_happened(event: CofferEvent)
## A player has logged in or come back. This and the next three need [method listen], and are not
## kept: after [signal CofferClient.joined], ask [method CofferGameCalls.list_online].
signal player_arrived(player: String)
## A player's link has ended.
signal player_left(player: String, reason: StringName)
## A player has opened a chest.
signal chest_opened(player: String, chest: String)
## A chest that a player had open has closed.
signal chest_closed(player: String, chest: String, reason: StringName)
## A player or chest that the game followed is gone.
signal follow_ended(last_seen: CofferInventory, reason: StringName)
## The session has reached its age, or Coffer was restored from a backup, and the client opens
## another. Give again the rights that were to end with it. If you [method replay] on starting, do
## that again: it is refused if a restore has undone events that your world includes.
signal session_expired

enum _News { ARRIVED, LEFT, OPENED, CLOSED }

const _Following := preload("core/following.gd")
const _InventoryReader := preload("core/inventory_reader.gd")
const _Listening := preload("core/listening.gd")
const _Message := preload("wire/message.gd")

var _following := _Following.new()
var _listening := _Listening.new()


## Gives the next request a key, such as an order's number. Once it has succeeded, any request with
## that key only gets the same answer, whichever process sends it, for two weeks.
func with_key(key: String) -> CofferGame:
	var option := CofferWire.KeySection.new()
	option.name = key
	return _with(option)


## If the next request succeeds, these bytes become an event in the same transaction. Change the
## world only on hearing that, and a crash cannot set the world and the inventories apart.
func with_note(bytes: PackedByteArray) -> CofferGame:
	var option := CofferWire.NoteSection.new()
	option.bytes = bytes.duplicate()
	return _with(option)


## Gives the reason for the next request, which the ledger keeps: up to 1,024 bytes on one line.
## Support must, or is refused with [constant CofferReason.WHY_MISSING]. A blank one is none.
func with_why(why: String) -> CofferGame:
	if why.is_empty():
		return self
	var option := CofferWire.WhySection.new()
	option.text = why.to_utf8_buffer()
	return _with(option)


## Makes the next request a dry run, which gets its answer but changes nothing.
func with_dry_run() -> CofferGame:
	return _with(CofferWire.DryRunSection.new())


## Has the next request refused with [constant CofferReason.STALE_REVISION] unless the first player
## or chest that it names has this [member CofferInventory.revision].
func with_guard(revision: int) -> CofferGame:
	return _with(_Arguments.guard(0, revision))


## Lets the next request make a player whose name differs from another's only by case.
func with_similar_name() -> CofferGame:
	return _with(CofferWire.AllowSimilarSection.new())


## Runs all the steps of [param batch] in one transaction, or none. The value of a refusal is the
## step at fault, from 1.
func send_batch(batch: CofferBatch) -> CofferAnswer:
	var request := CofferWire.BatchSection.new()
	var steps: Array[_Section] = []
	if batch != null:
		steps.assign(batch.sections)
	for section in steps:
		request.steps += 1 if section is _Operation else 0
	return await _submit(request, steps)


## From now on, emits [signal event_happened] for each event that this consumer has not confirmed,
## and the signals about players. Without a consumer, only the latter. It outlasts a lost link.
func listen(consumer := "") -> CofferAnswer:
	var request := CofferWire.ListenSection.new()
	request.consumer = consumer
	request.after = _listening.heard_by(consumer)
	return await _submit(request)


## Listens from just after the last event that a saved world includes. If Coffer no longer has those
## that follow, it is refused with [constant CofferReason.EVENTS_GONE].
func replay(consumer: String, after: int) -> CofferAnswer:
	var request := CofferWire.ListenSection.new()
	request.consumer = consumer
	request.after = after
	request.exact = true
	return await _submit(request)


## Deletes a consumer that will not return, so that no events are kept for it.
func forget_consumer(consumer: String) -> CofferAnswer:
	var request := CofferWire.ForgetSection.new()
	request.consumer = consumer
	return await _submit(request)


## From now on, keeps that player or chest current in [method followed], and emits
## [signal CofferClient.inventory_changed] for it. It outlasts a lost link.
func follow(holder: CofferTarget) -> CofferAnswer:
	var request := CofferWire.FollowSection.new()
	request.owner = _Arguments.owner(holder)
	request.handle = _following.asking(request.owner, _requests.last_sequence + 1)
	return await _submit(request)


## Stops following it.
func unfollow(holder: CofferTarget) -> CofferAnswer:
	var request := CofferWire.UnfollowSection.new()
	request.owner = _Arguments.owner(holder)
	_following.asking(request.owner, _requests.last_sequence + 1)
	return await _submit(request)


## The latest state of a player or chest that the game follows, or [code]null[/code].
func followed(holder: CofferTarget) -> CofferInventory:
	return _inventories.get(_following.handle_of(_Arguments.owner(holder)))


## Replaces all that a player or chest has with an export, which is JSON of up to 16 MiB.
func import_inventory(holder: CofferTarget, json: String) -> CofferAnswer:
	var request := CofferWire.ImportSection.new()
	var text := json.to_utf8_buffer()
	request.owner = _Arguments.owner(holder)
	request.hash_ = _Message.hash_of(text)
	return await _submit(request, [], text)


func _roles() -> Array[String]:
	return ["game", "support", "viewer"]


func _with(option: _Section) -> CofferGame:
	_options.append(option)
	return self


func _apply(update: _Update, _previous: Dictionary[int, CofferInventory]) -> void:
	for arrived in update.inventories:
		_tell(inventory_changed, arrived)
	for notice in update.notices:
		if notice is CofferWire.EventSection:
			_take_event(notice as CofferWire.EventSection)
		elif notice is CofferWire.NewsSection:
			_take_news(notice as CofferWire.NewsSection)
		elif notice is CofferWire.ClosedSection:
			_take_closed(notice as CofferWire.ClosedSection)


func _take_event(sent: CofferWire.EventSection) -> void:
	# A kind that this version does not know is passed over, but its number counts.
	if not _listening.hear(sent.number) or sent.kind >= CofferEvent.Kind.size():
		return
	var event := CofferEvent.new()
	event.number = sent.number
	event.kind = sent.kind as CofferEvent.Kind
	event.player = sent.player
	event.chest = sent.chest
	event.recipe = sent.recipe
	event.count = sent.count
	event.made = sent.made
	event.bytes = sent.bytes
	event.table = sent.table
	event.rolled = _Update.amounts_of(sent.rolled)
	event.shop = sent.shop
	event.price = _Update.amounts_of(sent.price)
	event.partner = sent.partner
	event.goods = sent.goods
	if sent.item and sent.count > 0:
		event.stack = CofferStack.new(catalog.item(sent.item), sent.count)
		event.stack.serial = sent.serial
		event.stack.tags = _InventoryReader.tags_of(sent.tags)
		event.stack.data_text = sent.stack_data.get_string_from_utf8()
		event.stack.bound_to = sent.bound_to
	if event.kind == CofferEvent.Kind.USED:
		event.used_from = CofferTarget.player(sent.player).at_slot(sent.container, sent.slot)
	_tell(event_happened, event)


func _take_news(news: CofferWire.NewsSection) -> void:
	match news.kind:
		_News.ARRIVED:
			_tell(player_arrived, news.player)
		_News.LEFT:
			_tell(player_left, news.player, CofferReason.from_number(news.reason))
		_News.OPENED:
			_tell(chest_opened, news.player, news.chest)
		_News.CLOSED:
			_tell(chest_closed, news.player, news.chest, CofferReason.from_number(news.reason))


func _take_closed(closed: CofferWire.ClosedSection) -> void:
	if _inventories.has(closed.handle):
		var gone := _inventories[closed.handle]
		_following.closed(_Arguments.owner_named(gone.name, gone.is_chest))
		_end_follow(closed.handle, CofferReason.from_number(closed.reason))


# The reason is OK if the game asked for it.
func _end_follow(handle: int, reason: StringName) -> void:
	if _inventories.has(handle) and reason != CofferReason.OK:
		_tell(follow_ended, _inventories[handle], reason)
	_inventories.erase(handle)


func _renewals() -> Array[_Request]:
	var renewals := _listening.renewals()
	renewals.append_array(_following.renewals())
	return renewals


func _note_request(request: _Request) -> void:
	var forget := request.operation as CofferWire.ForgetSection
	if forget != null and not request.is_dry_run():
		_listening.forgetting(forget.consumer, request.sequence)


func _note_answer(request: _Request, answer: CofferAnswer) -> void:
	_listening.answered(request, answer)
	_end_follow(_following.answered(request, answer), answer.reason)


func _note_expired(is_same_world: bool) -> void:
	if not is_same_world:
		_listening.start_over()
	_tell(session_expired)


func _note_ended() -> void:
	_listening = _Listening.new()
	_following = _Following.new()
