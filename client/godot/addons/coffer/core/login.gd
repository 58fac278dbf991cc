extends RefCounted
## What outlives a link: the ticket, the session's id, and when to dial again.

const Ticket := preload("../wire/ticket.gd")

const _SESSION_ID_BYTES := 16
const _FIRST_BACKOFF_MS := 100
const _BACKOFF_DOUBLINGS := 4
const _PROVIDER_PATIENCE_MS := 30000

## Null while a fresh one is needed.
var ticket: Ticket
## Zeros until the server has opened a session.
var session_id := PackedByteArray()
var has_session := false
## Whether the server has ever taken a ticket from here.
var has_been_welcomed := false

var _provider: Callable
var _has_provider_failed := false
var _asked_at_ms := -_PROVIDER_PATIENCE_MS
var _failures := 0
var _dial_at_ms := 0
# The game may have seeded the global generator, alike on all its clients.
var _random := RandomNumberGenerator.new()


## One of the two is given.
func _init(only_ticket: Ticket, provider: Callable) -> void:
	ticket = only_ticket
	_provider = provider
	forget_session()


func can_renew_ticket() -> bool:
	return _provider.is_valid()


func welcome(id: PackedByteArray) -> void:
	session_id = id
	has_session = true
	has_been_welcomed = true


func forget_session() -> void:
	session_id = PackedByteArray()
	session_id.resize(_SESSION_ID_BYTES)
	has_session = false


func succeed() -> void:
	_failures = 0


## The delay doubles with each failure, and varies, so that not all clients return at once.
func back_off() -> void:
	var longest := _FIRST_BACKOFF_MS << mini(_failures, _BACKOFF_DOUBLINGS)
	_dial_at_ms = Time.get_ticks_msec() + _random.randi_range(longest >> 1, longest)
	_failures += 1


## Whether it is time to dial. If only a ticket is missing, this asks the game for one.
func prepare_to_dial() -> bool:
	var now_ms := Time.get_ticks_msec()
	if now_ms < _dial_at_ms:
		return false
	if ticket == null and now_ms - _asked_at_ms >= _PROVIDER_PATIENCE_MS:
		_ask_for_ticket()
	return ticket != null


## True once for each time that the provider has given no ticket.
func take_provider_failure() -> bool:
	var has_failed := _has_provider_failed
	_has_provider_failed = false
	return has_failed


func _ask_for_ticket() -> void:
	_asked_at_ms = Time.get_ticks_msec()
	var given: Variant = await _provider.call()
	_asked_at_ms = -_PROVIDER_PATIENCE_MS
	var fresh := Ticket.new(str(given))
	if not fresh.claims.is_empty():
		ticket = fresh
		return
	if given:
		push_warning("Coffer: what the ticket provider returned is not a ticket.")
	_has_provider_failed = true
	back_off()
