extends CofferLink
## A link over UDP. Each has a socket of its own, so that nothing of an earlier one reaches it.

const _CHANNEL := 0
const _ENETS_RETRY_LIMIT := 32

var _host_name: String
var _port: int
var _timeout_ms: int
var _lookup := IP.RESOLVER_INVALID_ID
var _host: ENetConnection
var _peer: ENetPacketPeer
var _is_connected := false
var _has_just_sent := false


func _init(host_name: String, port: int, timeout_ms: int) -> void:
	_host_name = host_name
	_port = port
	_timeout_ms = timeout_ms
	if host_name.is_valid_ip_address():
		_dial(host_name)
		return
	# Godot never forgets an address by itself, and a server may have moved.
	IP.clear_cache(host_name)
	_lookup = IP.resolve_hostname_queue_item(host_name, IP.TYPE_IPV4)
	if _lookup == IP.RESOLVER_INVALID_ID:
		end_reason = CofferReason.UNREACHABLE


func receive() -> PackedByteArray:
	_has_just_sent = false
	if _lookup != IP.RESOLVER_INVALID_ID:
		_dial_once_resolved()
	while _peer != null and not end_reason:
		var event := _host.service()
		match event[0]:
			ENetConnection.EVENT_NONE:
				break
			ENetConnection.EVENT_CONNECT:
				_is_connected = true
			ENetConnection.EVENT_RECEIVE:
				return _peer.get_packet()
			_:
				var number: int = event[2]
				end_reason = _reason_of(number)
	return PackedByteArray()


func send(message: PackedByteArray) -> void:
	# Once the server has hung up, what it sent before that can still be waiting.
	if _peer.is_active() and _peer.get_state() == ENetPacketPeer.STATE_CONNECTED:
		_peer.send(_CHANNEL, message, ENetPacketPeer.FLAG_RELIABLE)
		_host.flush()
		_has_just_sent = true


func close() -> void:
	_end_lookup()
	if _peer == null:
		return
	# A disconnect would make the server drop what it has not read yet, such as a goodbye.
	if _peer.is_active() and not _has_just_sent:
		_peer.peer_disconnect_now()
	_host.destroy()


func _dial_once_resolved() -> void:
	var status := IP.get_resolve_item_status(_lookup)
	if status == IP.RESOLVER_STATUS_WAITING:
		return
	if status == IP.RESOLVER_STATUS_DONE:
		_dial(IP.get_resolve_item_address(_lookup))
	else:
		end_reason = CofferReason.UNREACHABLE
	_end_lookup()


func _end_lookup() -> void:
	if _lookup != IP.RESOLVER_INVALID_ID:
		IP.erase_resolve_item(_lookup)
		_lookup = IP.RESOLVER_INVALID_ID


func _dial(address: String) -> void:
	_host = ENetConnection.new()
	if _host.create_host(1, 1) == OK:
		_peer = _host.connect_to_host(address, _port, 1)
	if _peer == null:
		end_reason = CofferReason.UNREACHABLE
	else:
		_peer.set_timeout(_ENETS_RETRY_LIMIT, _timeout_ms, _timeout_ms)


func _reason_of(number: int) -> StringName:
	if number != 0:
		return CofferReason.from_number(number)
	return CofferReason.CONNECTION_LOST if _is_connected else CofferReason.UNREACHABLE
