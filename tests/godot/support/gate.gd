extends RefCounted
## Stands between a client and its server, and can hold back what the server sends: a latency of
## just the length that a test needs.

const Address = preload("res://addons/coffer/links/address.gd")
const NEVER = 1 << 62

var is_open = true
## Ends the present link, with all that it holds back.
var is_cut = false
var messages_sent = 0
## Once the client has sent this many messages, its further ones are held back too.
var holds_sends_from = NEVER


## Call it before the client logs in.
func _init(client, address):
	client.link_factory = func(): return GatedLink.new(self, Address.new(address).dial(5000, null))


class GatedLink:
	extends CofferLink

	var _gate
	var _inner
	var _held = []
	var _unsent = []

	func _init(gate, inner):
		_gate = gate
		_inner = inner

	func receive():
		_pass_on()
		var message = _inner.receive()
		if not message.is_empty():
			_held.append(message)
		if _gate.is_cut:
			_gate.is_cut = false
			end_reason = CofferReason.CONNECTION_LOST
		elif _held.is_empty():
			end_reason = _inner.end_reason
		elif _gate.is_open:
			return _held.pop_front()
		return PackedByteArray()

	func send(message):
		_gate.messages_sent += 1
		_unsent.append(message)
		_pass_on()

	func close():
		_inner.close()

	func _pass_on():
		while _unsent and _gate.messages_sent <= _gate.holds_sends_from:
			_inner.send(_unsent.pop_front())
