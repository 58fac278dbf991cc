extends RefCounted
## The wire on one link: it answers the challenge, encrypts, and joins the parts of large updates.

const Message := preload("../wire/message.gd")
const Seal := preload("../wire/seal.gd")
const Section := preload("../wire/section.gd")
const Ticket := preload("../wire/ticket.gd")

const _VERSION := 2
const _NONCE_BYTES := 32
const _UPDATE_BYTES_MAX := 256 << 20

## How many messages have come, with the challenge and each part.
var heard := 0
var link: CofferLink

var _ticket: Ticket
var _session_id: PackedByteArray
var _sending: Seal
var _receiving: Seal
var _parts := PackedByteArray()
var _fault := &""


func _init(over: CofferLink, ticket: Ticket, session_id: PackedByteArray) -> void:
	link = over
	_ticket = ticket
	_session_id = session_id


func has_sent_login() -> bool:
	return _sending != null


## Why it is of no more use, or empty.
func end_reason() -> StringName:
	return _fault if _fault else link.end_reason


## Takes at most one message off the link. Returns its sections, if it is whole and is more than the
## challenge.
func receive() -> PackedByteArray:
	var message := link.receive()
	if message.is_empty():
		return message
	heard += 1
	if not has_sent_login():
		_log_in(message)
		return PackedByteArray()
	var sections := _receiving.open(message)
	if sections.size() < 2:
		_fault = CofferReason.BAD_MESSAGE
		return PackedByteArray()
	if sections.decode_u16(0) == CofferWire.UpdatePartSection.TYPE:
		return _take_part(sections)
	return sections


func send(sections: PackedByteArray) -> void:
	link.send(_sending.close(sections))


func _log_in(message: PackedByteArray) -> void:
	var challenge := _first_section(message) as CofferWire.ChallengeSection
	if challenge == null:
		_fault = CofferReason.BAD_MESSAGE
		return
	if challenge.oldest_version > _VERSION or challenge.newest_version < _VERSION:
		_fault = CofferReason.WRONG_VERSION
		return
	var login := CofferWire.LoginSection.new()
	login.version = _VERSION
	login.nonce = Crypto.new().generate_random_bytes(_NONCE_BYTES)
	login.session = _session_id
	login.claims = _ticket.claims
	var encoded := Message.encode(login)
	var key := Seal.key_of(_ticket.signature, message, encoded)
	_sending = Seal.new(key, "client")
	_receiving = Seal.new(key, "server")
	link.send(_sending.close_login(encoded))


func _take_part(sections: PackedByteArray) -> PackedByteArray:
	var part := _first_section(sections) as CofferWire.UpdatePartSection
	if part == null or _parts.size() + part.bytes.size() > _UPDATE_BYTES_MAX:
		_fault = CofferReason.BAD_MESSAGE
		return PackedByteArray()
	_parts.append_array(part.bytes)
	if not part.last:
		return PackedByteArray()
	var whole := _parts
	_parts = PackedByteArray()
	return whole


static func _first_section(message: PackedByteArray) -> Section:
	var sections: Array[Section] = []
	return sections[0] if Message.decode(message, sections) and not sections.is_empty() else null
