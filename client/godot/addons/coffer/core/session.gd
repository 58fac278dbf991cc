extends RefCounted
## Logs in, gets the catalog, joins, and does all that again whenever the link is lost. It stops only
## for what no further attempt could mend.
##
## Its signals come in the middle of its work. Their handlers must not call the game.

## A message has come, and the client has joined. It is sound, and its answers are the next ones due.
signal updated(update: Update)
## A link or an attempt has failed, or was closed.
signal link_lost(reason: StringName)
## The session is over, and a new one follows. If the server said so only at a login, it may have
## lost the session with the rest of its world.
signal expired(is_same_world: bool)
signal ended(reason: StringName, detail: String)

const Budget := preload("budget.gd")
const Channel := preload("channel.gd")
const Download := preload("download.gd")
const Job := preload("job.gd")
const Login := preload("login.gd")
const Message := preload("../wire/message.gd")
const RequestQueue := preload("request_queue.gd")
const Section := preload("../wire/section.gd")
const Update := preload("update.gd")

enum Phase { ENDED, BACKING_OFF, LOGGING_IN, LOADING_CATALOG, JOINING, READY }

## How many timeouts a message may take. A welcome may be waiting for another world.
const _MESSAGE_TIMEOUTS := 3
const _WELCOME_TIMEOUTS := 6
## A longer message could take over a millisecond or two to read.
const _LARGE_BYTES := 4096
const _TICKET_FAULTS: Array[StringName] = [
	CofferReason.BAD_PROOF, CofferReason.BAD_TICKET, CofferReason.TICKET_EXPIRED
]

var phase := Phase.ENDED
## A ticket must have one of these.
var roles: Array[String] = []
var timeout_ms: int
var cache_folder: String
## Returns a new [CofferLink].
var dial: Callable
## How long the server has been silent, not counting the game's own pauses.
var silent_ms := 0
var channel: Channel

var _requests: RequestQueue
var _held: Dictionary[int, CofferInventory]
var _login: Login
var _download: Download
## Those of earlier catalogs. Freeing a large one takes longer than a frame.
var _retired: Array[Download] = []
var _freeing: Job
var _update: Update
var _reading: Job
var _ticked_ms := 0


## [param held] is the client's inventories, which only the handlers of the signals change.
func _init(requests: RequestQueue, held: Dictionary[int, CofferInventory]) -> void:
	_requests = requests
	_held = held


func start(login: Login) -> void:
	assert(phase == Phase.ENDED)
	_login = login
	phase = Phase.BACKING_OFF


func log_out() -> void:
	if phase >= Phase.LOADING_CATALOG:
		var goodbye := CofferWire.GoodbyeSection.new()
		goodbye.reason = CofferReason.to_number(CofferReason.LOGGED_OUT)
		goodbye.final = true
		channel.send(Message.encode(goodbye))
	if phase != Phase.ENDED:
		_end(CofferReason.LOGGED_OUT)


## Dials when that is due, and drops a link that is alive but brings nothing.
func tick() -> void:
	var now_ms := Time.get_ticks_msec()
	# A long frame counts as one timeout at most, since what is awaited may have come meanwhile.
	silent_ms += mini(now_ms - _ticked_ms, timeout_ms)
	_ticked_ms = now_ms
	if phase == Phase.BACKING_OFF and _login.ticket == null and not _login.can_renew_ticket():
		_end(CofferReason.TICKET_EXPIRED, "The ticket provider has been freed.")
	elif phase == Phase.BACKING_OFF:
		_dial_if_due()
	elif _is_overdue():
		_retry(CofferReason.CONNECTION_LOST if phase == Phase.READY else CofferReason.UNREACHABLE)


## Does the next piece of work. False if there is none just now.
func step(budget: Budget) -> bool:
	if channel == null:
		return false
	if phase == Phase.READY and not _retired.is_empty():
		_free_retired(budget)
	if _reading != null:
		return _apply_once_read(budget)
	var heard := channel.heard
	var bytes := channel.receive()
	if channel.heard > heard:
		silent_ms = 0
	if not bytes.is_empty():
		_update = Update.new(bytes, _download.catalog if _download != null else null, _held)
		_reading = Job.new(_update.read, bytes.size() > _LARGE_BYTES and budget.has_limit())
		return _apply_once_read(budget)
	if channel.end_reason():
		_retry(channel.end_reason())
		return false
	if phase == Phase.LOADING_CATALOG:
		_load_catalog(budget)
	return channel != null and channel.heard > heard


func _dial_if_due() -> void:
	var login := _login
	# The provider is the game's code, which may log out.
	var is_due := login.prepare_to_dial()
	if login != _login or phase != Phase.BACKING_OFF:
		return
	if login.take_provider_failure():
		link_lost.emit(CofferReason.BAD_TICKET)
	elif is_due and login.ticket.role != "" and login.ticket.role not in roles:
		_end(CofferReason.BAD_TICKET, "This node needs a ticket with the role %s." % roles[0])
	elif is_due:
		_dial()


func _dial() -> void:
	var link: CofferLink = dial.call() if dial.is_valid() else null
	if link == null:
		_retry(CofferReason.UNREACHABLE)
		return
	channel = Channel.new(link, _login.ticket, _login.session_id)
	phase = Phase.LOGGING_IN
	silent_ms = 0


func _is_overdue() -> bool:
	if channel == null or _reading != null:
		return false
	if phase == Phase.LOGGING_IN and channel.has_sent_login():
		return silent_ms > _WELCOME_TIMEOUTS * timeout_ms
	if phase == Phase.READY and channel.link.notices_silence:
		return false
	return silent_ms > _MESSAGE_TIMEOUTS * timeout_ms


func _apply_once_read(budget: Budget) -> bool:
	if not _reading.is_done():
		return false
	var update := _update
	_update = null
	_reading = null
	silent_ms = 0
	# If a reload is undone while a join is under way, the server takes that join after all, and
	# would ignore the next. Its snapshot is by a catalog that has been retired, so start over.
	var is_early := update.is_join() and phase < Phase.JOINING
	if is_early or not update.is_sound or not _requests.expects(update.sequences):
		_retry(CofferReason.BAD_MESSAGE)
		return false
	if update.is_join() and phase == Phase.JOINING:
		phase = Phase.READY
		_login.succeed()
	if phase >= Phase.LOADING_CATALOG:
		updated.emit(update)
	for control in update.controls:
		if channel != null:
			_obey(control, update.detail, budget)
	return true


func _obey(control: Section, detail: String, budget: Budget) -> void:
	if control is CofferWire.WelcomeSection:
		_login.welcome((control as CofferWire.WelcomeSection).session)
	elif control is CofferWire.GoodbyeSection:
		_take_goodbye(control as CofferWire.GoodbyeSection, detail)
	elif control is CofferWire.CatalogSection:
		_take_announcement(control as CofferWire.CatalogSection, budget)
	elif phase == Phase.LOADING_CATALOG:
		_download.take_part(control as CofferWire.CatalogPartSection)


func _take_announcement(announced: CofferWire.CatalogSection, budget: Budget) -> void:
	phase = Phase.LOADING_CATALOG
	if _download != null and _download.content_hash == announced.hash_ and _download.is_whole():
		return
	if _download != null:
		_download.stop()
		_retired.append(_download)
	_download = Download.new(announced, cache_folder, budget)
	_download.part_needed.connect(_fetch)


func _free_retired(budget: Budget) -> void:
	if _freeing == null or _freeing.is_done():
		var retired := _retired
		_retired = []
		_freeing = Job.new(retired.clear, budget.has_limit())


func _fetch(offset: int) -> void:
	var fetch := CofferWire.FetchSection.new()
	fetch.hash_ = _download.content_hash
	fetch.offset = offset
	channel.send(Message.encode(fetch))


func _load_catalog(budget: Budget) -> void:
	_download.work(budget)
	if not _download.awaits_part():
		silent_ms = 0
	if _download.has_failed:
		_end(CofferReason.BAD_CATALOG)
	elif _download.catalog != null:
		var join := CofferWire.JoinSection.new()
		join.catalog = _download.content_hash
		join.changes_only = true
		channel.send(Message.encode(join))
		phase = Phase.JOINING


func _take_goodbye(goodbye: CofferWire.GoodbyeSection, detail: String) -> void:
	var reason := CofferReason.from_number(goodbye.reason)
	var needs_ticket := reason in _TICKET_FAULTS or reason == CofferReason.SESSION_EXPIRED
	if goodbye.final and not (needs_ticket and _login.can_renew_ticket()):
		_end(reason, detail)
		return
	var was_logged_in := phase > Phase.LOGGING_IN
	_retry(reason, detail)
	if reason == CofferReason.SESSION_EXPIRED:
		_login.forget_session()
		_login.ticket = null
		expired.emit(was_logged_in)


# The reason for which a link was closed proves nothing, so it never ends a session.
func _retry(reason: StringName, detail := "") -> void:
	if not _login.has_been_welcomed and _is_hopeless(reason):
		_end(reason, detail)
		return
	if reason in _TICKET_FAULTS and _login.can_renew_ticket():
		_login.ticket = null
	_login.back_off()
	_hang_up(Phase.BACKING_OFF, reason)


# A ticket that was signed with the wrong secret, or has the wrong claims, would be so again.
func _is_hopeless(reason: StringName) -> bool:
	return reason in [CofferReason.WRONG_VERSION, CofferReason.BAD_PROOF, CofferReason.BAD_TICKET]


func _end(reason: StringName, detail := "") -> void:
	_hang_up(Phase.ENDED, reason)
	if _download != null:
		_download.stop()
	if _freeing != null:
		_freeing.wait()
	ended.emit(reason, detail)


func _hang_up(next: Phase, reason: StringName) -> void:
	if _reading != null:
		_reading.wait()
	_reading = null
	_update = null
	if channel != null:
		channel.link.close()
	channel = null
	phase = next
	_requests.rewind()
	link_lost.emit(reason)
