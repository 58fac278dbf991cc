extends CofferLink
## A link over WebSocket, with or without TLS.

# In a browser nothing holds the server back, so the largest inventory must fit whole.
const _INBOUND_BYTES := 16 << 20
# The largest import, and a full window of the largest requests.
const _OUTBOUND_BYTES := 24 << 20
const _FIRST_REASON_CODE := 4000

var _peer := WebSocketPeer.new()
var _has_opened := false


func _init(url: String, host_name: String, tls_options: TLSOptions) -> void:
	notices_silence = false  # Godot answers the server's pings, but does not tell of them.
	_peer.inbound_buffer_size = _INBOUND_BYTES
	_peer.outbound_buffer_size = _OUTBOUND_BYTES
	# Godot never forgets an address by itself, and a server may have moved.
	IP.clear_cache(host_name)
	if _peer.connect_to_url(url, tls_options) != OK:
		end_reason = CofferReason.UNREACHABLE


func receive() -> PackedByteArray:
	if _peer.get_available_packet_count() == 0:
		_peer.poll()
	var state := _peer.get_ready_state()
	_has_opened = _has_opened or state == WebSocketPeer.STATE_OPEN
	if _peer.get_available_packet_count() > 0:
		return _peer.get_packet()
	if state == WebSocketPeer.STATE_CLOSED and not end_reason:
		end_reason = _reason_of(_peer.get_close_code())
	return PackedByteArray()


func send(message: PackedByteArray) -> void:
	if _peer.get_ready_state() == WebSocketPeer.STATE_OPEN and _peer.send(message) != OK:
		end_reason = CofferReason.CONNECTION_LOST


func close() -> void:
	_peer.close()


func _reason_of(code: int) -> StringName:
	if code > _FIRST_REASON_CODE:
		return CofferReason.from_number(code - _FIRST_REASON_CODE)
	return CofferReason.CONNECTION_LOST if _has_opened else CofferReason.UNREACHABLE
