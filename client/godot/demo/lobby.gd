class_name Lobby
extends Node
## The link between the windows and the game server: who is who, and their tickets for Coffer.

## On the game server: a player has proved who they are.
signal entered(player: String, peer: int)
## On the game server: that player's link has ended.
signal left(player: String)
signal _ticket_arrived(ticket: String)

const HOST := "127.0.0.1"
const TIMEOUT_MS := 3000

var port: int
## In a window: who plays here.
var player_name: String
## In a window: why the game server will not let them in, or empty.
var refusal := ""

var _password: String
var _is_account: Callable
var _make_ticket: Callable
# By peer. A name is empty until it is proved.
var _players: Dictionary[int, String] = {}

@onready var _network := multiplayer as SceneMultiplayer


## Lets in each player for whose name and password [param is_account] returns true. It may await.
## [param make_ticket] returns a ticket for a player's name.
func host(is_account: Callable, make_ticket: Callable) -> Error:
	_is_account = is_account
	_make_ticket = make_ticket
	_network.server_relay = false
	_network.auth_callback = _check_login
	_network.peer_connected.connect(_admit)
	_network.peer_disconnected.connect(_forget)
	_network.peer_authentication_failed.connect(_forget)
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip(HOST)
	var error := peer.create_server(port)
	if error == OK:
		_network.multiplayer_peer = peer
	return error


## In a window that is the game server too: lets in [member player_name], who needs no link.
func enter_here() -> void:
	entered.emit(player_name, multiplayer.get_unique_id())


## Connects to the game server, and again whenever the link is lost.
func join(as_name: String, password: String) -> void:
	player_name = as_name
	_password = password
	_network.auth_callback = _take_refusal
	_network.peer_authenticating.connect(_send_login)
	_network.connection_failed.connect(_dial, CONNECT_DEFERRED)
	_network.server_disconnected.connect(_dial, CONNECT_DEFERRED)
	_dial()


## A ticket provider for [method CofferClient.log_in_with]. Empty means "ask again later".
func fetch_ticket() -> String:
	if _network.get_peers().is_empty():
		return ""
	_sign_ticket.rpc_id(1)
	return await _ticket_arrived


func _dial() -> void:
	_ticket_arrived.emit("")  # One that was asked for on the old link will never come.
	if refusal:
		return
	var peer := ENetMultiplayerPeer.new()
	if peer.create_client(HOST, port) != OK:
		refusal = "Cannot connect to port %d." % port
		return
	peer.get_peer(1).set_timeout(0, TIMEOUT_MS, TIMEOUT_MS)
	_network.multiplayer_peer = peer


# A real game sends the token of its account service or store here, and encrypts this link, as with
# ENetConnection.dtls_client_setup(): whoever reads a password or a ticket can be that player.
func _send_login(id: int) -> void:
	_network.send_auth(id, ("%s:%s" % [player_name, _password]).to_utf8_buffer())
	_network.complete_auth(id)


func _check_login(id: int, login: PackedByteArray) -> void:
	if _players.has(id):
		return  # A link gets one try.
	_players[id] = ""
	var parts := login.get_string_from_utf8().split(":", true, 1)
	var is_guest := parts.size() == 2 and parts[0] != player_name  # Nobody else can be the host.
	var is_right: bool = is_guest and await _is_account.call(parts[0], parts[1])
	if id not in _network.get_authenticating_peers():
		return
	if is_right:
		_players[id] = parts[0]
		_network.complete_auth(id)
	else:
		_network.send_auth(id, "Wrong name or password.".to_utf8_buffer())


func _take_refusal(_id: int, text: PackedByteArray) -> void:
	refusal = text.get_string_from_utf8()


# The newest window has the player, as it has in Coffer.
func _admit(id: int) -> void:
	for other in _network.get_peers():
		if other != id and _players[other] == _players[id]:
			_dismiss.rpc_id(other)
	entered.emit(_players[id], id)


func _forget(id: int) -> void:
	var player: String = _players.get(id, "")
	_players.erase(id)
	# They may be back on a new link before the old one has timed out.
	if player and player not in _players.values():
		left.emit(player)


# The ticket is for the name that the sender has proved, so nobody can ask for another's.
@rpc("any_peer", "reliable")
func _sign_ticket() -> void:
	var id := _network.get_remote_sender_id()
	if _players.get(id):
		_take_ticket.rpc_id(id, _make_ticket.call(_players[id]))


@rpc("authority", "reliable")
func _dismiss() -> void:
	refusal = "You are playing in another window."
	_network.multiplayer_peer.close.call_deferred()


@rpc("authority", "reliable")
func _take_ticket(ticket: String) -> void:
	_ticket_arrived.emit(ticket)
