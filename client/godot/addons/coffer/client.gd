@abstract
class_name CofferClient
extends Node
## The connection to a Coffer server that [CofferPlayer] and [CofferGame] have in common.
##
## Set [member address], put the node in the tree, and log in. From then on it reconnects by itself,
## also while the tree is paused, and sends again what has no answer. No request runs twice, so never
## repeat one yourself.[br]
## Every request can be awaited for its [CofferAnswer], or just called. Requests run in the order in
## which they were made, and wait while there is no link.

## It has logged in, at first or after a lost link, and has the server's state.
signal joined
## The link was lost after [signal joined]. It is trying to come back.
signal disconnected(reason: StringName)
## An attempt to log in has failed, and another follows.
signal attempt_failed(reason: StringName)
## It has stopped for good, such as with [constant CofferReason.KICKED]. It does not come for a
## login that a new one on this node replaces.
signal ended(reason: StringName)
## [member catalog] is the first, or a new one.
signal catalog_changed
## There is a new state of this inventory to draw.
@warning_ignore("unused_signal")
signal inventory_changed(inventory: CofferInventory)
## A request was not done, whether or not anyone awaits it.
signal refused(answer: CofferAnswer)
# For the controls, at once: a new login has begun, and nothing of the last one holds.
signal _started_over

## Where the client is in its life.
enum Status {
	OFFLINE,  ## It has not been told to log in, or has [signal ended].
	CONNECTING,  ## It is logging in, or coming back. Requests wait.
	JOINED,  ## Requests are sent at once.
}

const _Address := preload("links/address.gd")
const _Arguments := preload("calls/arguments.gd")
const _Budget := preload("core/budget.gd")
const _Login := preload("core/login.gd")
const _Operation := preload("wire/operation.gd")
const _Request := preload("core/request.gd")
const _RequestQueue := preload("core/request_queue.gd")
const _Section := preload("wire/section.gd")
const _Session := preload("core/session.gd")
const _StateHash := preload("core/state_hash.gd")
const _Ticket := preload("wire/ticket.gd")
const _Update := preload("core/update.gd")
# On quitting, Godot's clean-up stops early and reports leaks if this script is freed along with the
# subclass that was loaded next. That happened to a game with both a CofferPlayer and a CofferGame.
const _KEPT_FOR_CLEAN_UP := preload("client.gd")

## [code]HOST:PORT[/code] for ENet, or a URL such as [code]wss://items.example.com[/code] for
## WebSocket, which a game in a browser needs. It is read when logging in, as are the next two.
@export var address := "127.0.0.1:7777"
## How long a silent server is waited for.
@export_range(0.1, 60.0, 0.1, "suffix:s") var timeout := 5.0
## Where catalogs are kept between runs, to save their download. Empty keeps none.
@export var cache_folder := "user://coffer"
## The time after which the work of one frame stops, and leaves the rest to the next. With 0 there
## is no limit, and no other thread is used.
@export_range(0.0, 100.0, 0.5, "suffix:ms") var frame_budget := 3.0

## For a [code]wss://[/code] server whose certificate the system does not trust.
var tls_options: TLSOptions
## If it is set, it is called for each attempt, and returns the [CofferLink] to use in place of
## [member address]. If it returns [code]null[/code], that attempt has failed.
var link_factory: Callable
## Where the client is in its life.
var status := Status.OFFLINE
## The server's catalog. It is [code]null[/code] until [signal catalog_changed].
var catalog: CofferCatalog
## The world clock, by which things spoil and crafts finish. It counts on from what the server last
## told, and stands while the world is paused. It is 0 until the first [signal joined].
var clock_ms: int:
	get:
		if _clock == null:
			return 0
		return _clock.now_ms + (0 if _clock.paused else Time.get_ticks_msec() - _clock_heard_ms)

# What the server has confirmed, by handle.
var _inventories: Dictionary[int, CofferInventory] = {}
var _requests := _RequestQueue.new()
var _session := _Session.new(_requests, _inventories)
var _clock: CofferWire.ClockSection
var _clock_heard_ms := 0
var _options: Array[_Section] = []
var _refresh: _Request
# The requests whose calls have not returned yet, as a set.
var _awaited: Dictionary[_Request, bool] = {}
# The signals to emit once the state is whole, so that a handler may do anything.
var _outbox: Array[Callable] = []
var _is_polling := false
var _is_replacing := false
var _warned_of := &""


# A script that extends the node would replace an _init or a _process, but not this.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			set_process_internal(true)
			if process_mode == PROCESS_MODE_INHERIT:
				process_mode = PROCESS_MODE_ALWAYS
		NOTIFICATION_INTERNAL_PROCESS:
			poll()
		NOTIFICATION_PREDELETE:
			_session.set_block_signals(true)  # Nobody is left to tell.
			_session.log_out()
			_hold_coroutines()


## Logs in with a ticket from your backend. The client ends when the session does, after a day at
## most. With [method log_in_with] it goes on.
func log_in(ticket: String) -> void:
	_start(_Ticket.new(ticket), Callable())


## Logs in with tickets from [param provider], which is called whenever a fresh one is needed. It
## may [code]await[/code]. If it returns an empty string, that attempt fails with
## [constant CofferReason.BAD_TICKET], and it is asked again a little later.
## [codeblock]
## player.log_in_with(func() -> String: return await backend.fetch_ticket())
## [/codeblock]
func log_in_with(provider: Callable) -> void:
	_start(null, provider)


## Logs in to [code]cofferd serve --dev[/code], which lets anyone be anyone.
func log_in_for_development(login_name: String) -> void:
	log_in_with(Coffer.sign_ticket.bind(Coffer.DEVELOPMENT_SECRET, login_name, _roles()[0]))


## Ends the session. Freeing the node does that too.
func log_out() -> void:
	_session.log_out()


## Sends, receives, and emits the signals. The node does this in each frame. Call it yourself only
## if the node is not in the tree, or during a load that stops the frames for seconds.
func poll() -> void:
	if _is_polling:
		return
	_is_polling = true
	var budget := _Budget.new(frame_budget)
	_session.tick()
	_probe_if_silent()
	var has_more := true
	while has_more:
		has_more = _session.step(budget) and not budget.is_spent()
		_send_requests(budget)
		_empty_outbox()
	_is_polling = false


## How many requests have no answer yet.
func pending() -> int:
	return _requests.unanswered.size()


## Checks that the client holds just what the server does: the answer's value is then 1. If it is
## 0, the client fetches everything anew. This is for tests; it takes a while for large inventories.
func verify() -> CofferAnswer:
	var request := CofferWire.SyncSection.new()
	request.with_hash = true
	return await _submit(request)


# The roles that its ticket may have. The first is the usual one.
@abstract func _roles() -> Array[String]


# Tells the game of the update, which is in _inventories by now. `previous` has what it replaced.
@abstract func _apply(update: _Update, previous: Dictionary[int, CofferInventory]) -> void


# The client has joined on a new link. Returns the queries to repeat before all other requests.
func _renewals() -> Array[_Request]:
	return []


func _note_request(_request: _Request) -> void:
	pass


func _note_answer(_request: _Request, _answer: CofferAnswer) -> void:
	pass


func _note_link_lost(_reason: StringName) -> void:
	pass


func _note_expired(_is_same_world: bool) -> void:
	pass


func _note_ended() -> void:
	pass


func _tell(news: Signal, ...arguments: Array) -> void:
	_outbox.append(news.emit.bindv(arguments))


# Returns the signal that brings the answer. The request holds the coroutine that awaits it, so that
# must not hold the request, or freeing the node would free neither.
func _submit(
	operation: _Operation, steps: Array[_Section] = [], upload := PackedByteArray()
) -> Signal:
	var request := _Request.new(operation)
	request.steps = steps
	request.upload = upload
	request.options = _options
	_options = []
	_awaited[request] = true
	if status == Status.OFFLINE:
		_finish(request, request.refusal(CofferReason.NOT_CONNECTED))
	else:
		_requests.add(request, catalog)
		_send_requests(_Budget.new(frame_budget))
	if _requests.unanswered.has(request.sequence):
		_note_request(request)
	return request.answered


func _submit_own(operation: _Operation) -> _Request:
	var request := _Request.new(operation)
	request.is_own = true
	_requests.add(request, catalog)
	return request


func _start(ticket: _Ticket, provider: Callable) -> void:
	if not _session.ended.has_connections():
		_requests.refused.connect(_finish)
		_session.updated.connect(_on_updated)
		_session.link_lost.connect(_on_link_lost)
		_session.expired.connect(_on_expired)
		_session.ended.connect(_on_ended)
	_is_replacing = true
	log_out()
	_is_replacing = false
	# It may be another player, or another server.
	_inventories.clear()
	catalog = null
	_clock = null
	_note_ended()
	_started_over.emit()
	_warned_of = &""
	var server := _Address.new(address)
	if not link_factory.is_valid() and not server.is_valid:
		_on_ended(CofferReason.BAD_ADDRESS, "It must be HOST:PORT, or ws:// or wss:// and a host.")
	elif ticket != null and ticket.claims.is_empty():
		_on_ended(CofferReason.BAD_TICKET, "")
	else:
		var timeout_ms := maxi(int(timeout * 1000), 1)
		var dial := func() -> CofferLink: return server.dial(timeout_ms, tls_options)
		_session.roles = _roles()
		_session.timeout_ms = timeout_ms
		_session.cache_folder = cache_folder
		_session.dial = link_factory if link_factory.is_valid() else dial
		_session.start(_Login.new(ticket, provider))
		status = Status.CONNECTING


func _send_requests(budget: _Budget) -> void:
	if _session.phase == _Session.Phase.READY:
		_requests.send_more(_session.channel, catalog, budget)


func _empty_outbox() -> void:
	var due := _outbox
	_outbox = []
	for emission in due:
		emission.call()


func _probe_if_silent() -> void:
	if _session.phase != _Session.Phase.READY or _session.channel.link.notices_silence:
		return
	if _session.silent_ms > _session.timeout_ms and pending() == 0:
		_submit_own(CofferWire.SyncSection.new())


func _refresh_once() -> void:
	if _refresh == null or not _requests.unanswered.has(_refresh.sequence):
		_refresh = _submit_own(CofferWire.RefreshSection.new())


func _on_updated(update: _Update) -> void:
	if update.clock != null:
		_clock = update.clock
		_clock_heard_ms = Time.get_ticks_msec()
	if update.is_join() and update.catalog != catalog:
		catalog = update.catalog
		_tell(catalog_changed)
	var previous: Dictionary[int, CofferInventory] = {}
	for inventory in update.inventories:
		previous[inventory.handle] = _inventories.get(inventory.handle)
		_inventories[inventory.handle] = inventory
	var asked: Array[_Request] = []
	for _answer in update.answers:
		asked.append(_requests.take_first())
	_apply(update, previous)
	for i in asked.size():
		_take_answer(asked[i], update.answers[i])
	if update.is_join() and status != Status.JOINED:
		status = Status.JOINED
		_warned_of = &""
		_requests.put_first(_renewals(), catalog)
		_outbox.append(_emit_joined)
	if update.has_drifted:
		_refresh_once()


# An earlier handler may have logged in anew, and then there is no state yet.
func _emit_joined() -> void:
	if status == Status.JOINED:
		joined.emit()


func _take_answer(request: _Request, answer: CofferAnswer) -> void:
	answer.operation = request.operation.section_name
	var check := request.operation as CofferWire.SyncSection
	if check != null and check.with_hash and answer.ok:
		answer.value = int(answer.value == _StateHash.of(_inventories))
		if answer.value == 0:
			_refresh_once()
	_finish(request, answer)


func _finish(request: _Request, answer: CofferAnswer) -> void:
	_note_answer(request, answer)
	if request.is_own:
		return
	if not answer.ok:
		_tell(refused, answer)
	_outbox.append(_hand_over.bind(request, answer))


func _hand_over(request: _Request, answer: CofferAnswer) -> void:
	_awaited.erase(request)
	request.answered.emit(answer)


# Godot leaks the variables of a freed node's waiting coroutines, unless something else still holds
# those coroutines. A connection holds the one that awaits it, and metadata outlives the script.
func _hold_coroutines() -> void:
	var connections := []
	for request in _awaited:
		connections.append(request.answered.get_connections())
	set_meta(&"_coffer_coroutines", connections)


func _on_link_lost(reason: StringName) -> void:
	_note_link_lost(reason)
	if _session.phase == _Session.Phase.ENDED:
		return
	if status == Status.JOINED:
		_tell(disconnected, reason)
	else:
		_tell(attempt_failed, reason)
		_warn_unless_heard(attempt_failed, reason, "Trying %s again." % address)
	status = Status.CONNECTING


func _on_expired(is_same_world: bool) -> void:
	_requests.abandon(true)
	_note_expired(is_same_world)


func _on_ended(reason: StringName, detail: String) -> void:
	status = Status.OFFLINE
	_requests.abandon(false)
	_note_ended()
	# A handler that logs in would replace the new login in its turn, and so on for ever.
	if not _is_replacing:
		_tell(ended, reason)
	if reason != CofferReason.LOGGED_OUT:
		_warn_unless_heard(ended, reason, detail)


# Else a game that connects no such signal would show empty slots, and no cause.
func _warn_unless_heard(news: Signal, reason: StringName, detail: String) -> void:
	if not news.has_connections() and reason != _warned_of:
		_warned_of = reason
		push_warning("Coffer: %s (%s). %s" % [CofferReason.text_of(reason), reason, detail])
