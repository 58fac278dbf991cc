extends RefCounted
## Which consumer the game listens as, and the last event that it has heard. A new link goes on from
## there, so that no event comes twice.

const Request := preload("request.gd")

var _agreed: Request
var _heard := 0
## The sequence of the last request to forget each consumer.
var _forgotten: Dictionary[String, int] = {}


## Where a plain listen as that consumer goes on from.
func heard_by(consumer: String) -> int:
	return _heard if _agreed != null and _consumer() == consumer else 0


func answered(request: Request, answer: CofferAnswer) -> void:
	var listen := request.operation as CofferWire.ListenSection
	if listen == null or request.is_own or request.is_dry_run() or not answer.ok:
		return
	_heard = listen.after if listen.exact else heard_by(listen.consumer)
	_agreed = request


## Call it when the request is made. Else a new link could make the consumer again, after a
## [code]forget[/code] whose answer was lost.
func forgetting(consumer: String, sequence: int) -> void:
	_forgotten[consumer] = sequence


## False for an event that the game has heard already.
func hear(number: int) -> bool:
	if _agreed == null or number <= _heard:
		return false
	_heard = number
	return true


## For a world that may have been restored from a backup: go on from what it has as confirmed.
func start_over() -> void:
	_heard = 0


func renewals() -> Array[Request]:
	if _agreed == null or _forgotten.get(_consumer(), 0) > _agreed.sequence:
		return []
	var listen := CofferWire.ListenSection.new()
	listen.consumer = _consumer()
	listen.after = _heard
	var renewal := Request.new(listen)
	renewal.sequence = _agreed.sequence
	return [renewal]


func _consumer() -> String:
	return (_agreed.operation as CofferWire.ListenSection).consumer
