extends RefCounted
## Keeps one chest open for one player, as long as any panel wants it.
##
## The player owns it. So it can close a chest whose panel was freed before the chest had opened.

## The server has refused the chest or closed it.
signal lost(reason: StringName)

const Requests := preload("requests.gd")

const _META := &"_coffer_chest_leases"

## Why the chest is not open although it is wanted, or empty.
var refusal := &""

var _player: CofferPlayer
var _name: String
var _holders := 0
var _is_busy := false
var _is_closing := false


func _init(player: CofferPlayer, chest_name: String) -> void:
	_player = player
	_name = chest_name
	player.joined.connect(_try_again)
	player.chest_opened.connect(_on_chest_opened)
	player.chest_closed.connect(_on_chest_closed)


## The leases of that player, by the chest's name.
static func all_of(player: CofferPlayer) -> Dictionary:
	if not player.has_meta(_META):
		player.set_meta(_META, {})
	return player.get_meta(_META)


func is_for(player: CofferPlayer, chest_name: String) -> bool:
	return is_instance_valid(_player) and _player == player and _name == chest_name


func hold() -> void:
	_holders += 1
	_try_again()


func release() -> void:
	assert(_holders > 0)
	_holders -= 1
	_settle()


func _try_again() -> void:
	refusal = &""
	_settle()


# One request at a time, since closing needs the handle that opening gives.
func _settle() -> void:
	if _is_busy or not is_instance_valid(_player):
		return
	var is_joined := _player.status == CofferClient.Status.JOINED
	var is_open := _player.chest(_name) != null
	if is_joined and _holders > 0 and not is_open and not refusal:
		_is_busy = true
		Requests.make_unasked(_player.open.bind(_name), _on_open_answered)
	elif is_joined and _holders == 0 and is_open:
		_is_busy = true
		_is_closing = true
		Requests.make_unasked(_player.close.bind(_name), _on_close_answered)
	elif _holders == 0:
		all_of(_player).erase(_name)


func _on_open_answered(answer: CofferAnswer) -> void:
	if not answer.ok:
		_lose(answer.reason)
	_is_busy = false
	_settle()


func _on_close_answered(answer: CofferAnswer) -> void:
	_is_busy = false
	_is_closing = false
	if answer.ok or _holders > 0:
		_settle()
	else:
		all_of(_player).erase(_name)


func _lose(reason: StringName) -> void:
	refusal = reason
	lost.emit(reason)


func _on_chest_opened(chest: CofferInventory) -> void:
	if chest.name == _name:
		refusal = &""


# After a lost link, the chest is opened again.
func _on_chest_closed(chest: CofferInventory, reason: StringName) -> void:
	if chest.name == _name and not _is_closing and _player.status != CofferClient.Status.CONNECTING:
		_lose(reason)
