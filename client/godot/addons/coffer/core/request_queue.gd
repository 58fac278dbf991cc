extends RefCounted
## The requests that have no answer, in order. Each is sent again on every new link, with the same
## bytes, until its answer comes; the server runs it only once.

## The request has an answer that the server did not give.
signal refused(request: Request, answer: CofferAnswer)

const Budget := preload("budget.gd")
const Channel := preload("channel.gd")
const Message := preload("../wire/message.gd")
const Request := preload("request.gd")

## The server keeps the answers of this many, so no more may be in flight.
const WINDOW := 256

const _WAITING_MAX := 65536
const _UPLOAD_PART_BYTES := 16000
const _UNKNOWN_KEYS: Array[StringName] = [CofferReason.UNKNOWN_ITEM, CofferReason.UNKNOWN_RECIPE]

var last_sequence := 0
## By sequence, rising.
var unanswered: Dictionary[int, Request] = {}

var _in_flight: Array[Request] = []
## The first that this link has not been sent.
var _next := 1
var _uploaded := 0
## Subscriptions that this link must renew before all else, the first of them last.
var _renewals: Array[Request] = []


## [param catalog] is null before the first has come.
func add(request: Request, catalog: CofferCatalog) -> void:
	last_sequence += 1
	request.sequence = last_sequence
	if unanswered.size() >= _WAITING_MAX:
		var limit := "requests without an answer: at most %d" % _WAITING_MAX
		refused.emit(request, request.refusal(CofferReason.LIMIT_REACHED, limit))
		return
	unanswered[request.sequence] = request
	var refusal := request.encode(catalog) if catalog != null else null
	# A catalog that is on its way may have the key, so that is settled when it is to be sent.
	if refusal != null and refusal.reason not in _UNKNOWN_KEYS:
		_refuse(request, refusal)


## Each of [param renewals] has the sequence of the query that it repeats.
func put_first(renewals: Array[Request], catalog: CofferCatalog) -> void:
	assert(_in_flight.is_empty())
	_renewals = renewals.duplicate()
	_renewals.reverse()
	for renewal in _renewals:
		renewal.is_own = true
		renewal.encode(catalog)


func is_awaiting_answer() -> bool:
	return not _in_flight.is_empty()


func send_more(channel: Channel, catalog: CofferCatalog, budget: Budget) -> void:
	while _in_flight.size() < WINDOW and not _renewals.is_empty():
		var renewal: Request = _renewals.pop_back()
		_send(channel, renewal)
	while _in_flight.size() < WINDOW and _next <= last_sequence:
		var request: Request = unanswered.get(_next)
		if request != null and _encode(request, catalog):
			if not _send_upload(channel, request.upload, budget):
				return
			_send(channel, request)
		_next += 1


## Whether these are the next answers that are due.
func expects(sequences: Array[int]) -> bool:
	for i in sequences.size():
		if i >= _in_flight.size() or _in_flight[i].sequence != sequences[i]:
			return false
	return true


## Takes out the request whose answer is the next.
func take_first() -> Request:
	var request: Request = _in_flight.pop_front()
	if unanswered.get(request.sequence) == request:
		unanswered.erase(request.sequence)
	return request


func rewind() -> void:
	_in_flight.clear()
	_renewals.clear()
	_uploaded = 0
	_next = _floor() + 1


## Answers all, since their session is over. A query is as good in the next one, if there is one.
func abandon(keeps_queries: bool) -> void:
	for request: Request in unanswered.values():
		if keeps_queries and request.operation.is_query():
			continue
		unanswered.erase(request.sequence)
		var reason := CofferReason.OUTCOME_UNKNOWN if request.was_sent else CofferReason.NOT_CONNECTED
		refused.emit(request, request.refusal(reason))
	rewind()


# All requests up to this sequence have their answers.
func _floor() -> int:
	for sequence in unanswered:
		return sequence - 1
	return last_sequence


func _encode(request: Request, catalog: CofferCatalog) -> bool:
	if not request.body.is_empty():
		return true
	var refusal := request.encode(catalog)
	if refusal != null:
		_refuse(request, refusal)
	return refusal == null


func _refuse(request: Request, refusal: CofferAnswer) -> void:
	unanswered.erase(request.sequence)
	refused.emit(request, refusal)


# True once all of it is sent. Behind a request that waits, the server would count it as a flood.
func _send_upload(channel: Channel, text: PackedByteArray, budget: Budget) -> bool:
	if not text.is_empty() and is_awaiting_answer():
		return false
	while _uploaded < text.size():
		var part := CofferWire.UploadSection.new()
		part.offset = _uploaded
		part.bytes = text.slice(_uploaded, _uploaded + _UPLOAD_PART_BYTES)
		channel.send(Message.encode(part))
		_uploaded += part.bytes.size()
		if budget.is_spent():
			return false
	_uploaded = 0
	return true


func _send(channel: Channel, request: Request) -> void:
	var header := CofferWire.RequestSection.new()
	header.sequence = request.sequence
	header.floor_ = _floor()
	header.catalog = request.catalog_hash
	channel.send(Message.encode(header) + request.body)
	request.was_sent = true
	_in_flight.append(request)
