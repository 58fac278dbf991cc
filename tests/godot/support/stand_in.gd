extends CofferLink
## A link whose far end is the test, which plays the server.

const Message = preload("res://addons/coffer/wire/message.gd")
const Operation = preload("res://addons/coffer/wire/operation.gd")
const Seal = preload("res://addons/coffer/wire/seal.gd")
const Section = preload("res://addons/coffer/wire/section.gd")
const Ticket = preload("res://addons/coffer/wire/ticket.gd")

## What the client has sent, in the words of the conformance suite.
var sends = []
var is_closed = false

var _ticket
var _challenge
var _inbox = []
var _sending
var _receiving


func _init(ticket):
	_ticket = Ticket.new(ticket)


func open(challenge):
	_challenge = challenge
	_inbox.append(challenge)


func deliver(sections, is_altered = false):
	var message = _sending.close(sections)
	if is_altered:
		message[0] ^= 1
	_inbox.append(message)


func receive():
	return PackedByteArray() if _inbox.is_empty() else _inbox.pop_front()


func send(message):
	if _receiving != null:
		_describe(_receiving.open(message))
		return
	var login = message.slice(0, -Seal.TAG_BYTES)
	var key = Seal.key_of(_ticket.signature, _challenge, login)
	_sending = Seal.new(key, "server")
	_receiving = Seal.new(key, "client")
	_describe(login if _receiving.close_login(login) == message else PackedByteArray())


func close():
	is_closed = true


func _describe(bytes):
	var sections: Array[Section] = []
	if bytes.is_empty() or not Message.decode(bytes, sections):
		sends.append("something unreadable")
	var sequence = 0
	for section in sections:
		match section.section_name:
			&"login":
				sends.append("login new" if section.session.count(0) == 16 else "login resume")
			&"fetch":
				sends.append("fetch %d" % section.offset)
			&"request":
				sequence = section.sequence
			_ when section is Operation:
				sends.append("request %d %s" % [sequence, section.section_name])
			_:
				sends.append(str(section.section_name))
