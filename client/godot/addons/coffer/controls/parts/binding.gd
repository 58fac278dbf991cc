@tool
extends RefCounted
## Ties a node to a player: the one that the game chose, or else the nearest in the tree.

## There is another player, or none.
signal rebound
signal _changed

const _SIGNALS_OF_CHANGE: Array[StringName] = [
	&"inventory_changed",
	&"catalog_changed",
	&"joined",
	&"disconnected",
	&"ended",
	&"chest_closed",
	&"watch_ended",
	&"flags_changed",
	&"_started_over",
]

var player: CofferPlayer:
	get:
		return _bound if is_instance_valid(_bound) else null
## Like [member player], but null in the editor, where a player is a placeholder without methods.
var live: CofferPlayer:
	get:
		return null if Engine.is_editor_hint() else player
## The player's inventory, if there is one yet.
var inventory: CofferInventory:
	get:
		return live.inventory if live != null else null

var _node: Node
var _bound: CofferPlayer
var _is_chosen := false
var _listeners: Dictionary[StringName, Callable] = {}


func _init(node: Node) -> void:
	_node = node
	node.tree_entered.connect(_search)


## Null goes back to the nearest.
func choose(chosen: CofferPlayer) -> void:
	_is_chosen = chosen != null
	_bind(chosen)
	_search()


## Connects to that signal of whichever player is bound. Call it before one is. The listener must be
## a method, since a lambda would outlive its node.
func listen(signal_name: StringName, listener: Callable) -> void:
	assert(player == null and not _listeners.has(signal_name))
	_listeners[signal_name] = listener


## Calls a method without arguments whenever there may be something new to draw.
func listen_for_changes(listener: Callable) -> void:
	rebound.connect(listener)
	_changed.connect(listener)
	for signal_name in _SIGNALS_OF_CHANGE:
		listen(signal_name, _on_change)


func _search() -> void:
	if Engine.is_editor_hint() or not _node.is_inside_tree() or (_is_chosen and player != null):
		return
	_bind(_nearest())
	var node_added := _node.get_tree().node_added
	if player == null and not node_added.is_connected(_on_node_added):
		node_added.connect(_on_node_added)
	elif player != null and node_added.is_connected(_on_node_added):
		node_added.disconnect(_on_node_added)


func _nearest() -> CofferPlayer:
	var ancestor := _node
	while ancestor != null:
		if ancestor is CofferPlayer:
			return ancestor
		var found := ancestor.find_children("*", "CofferPlayer", true, false)
		if not found.is_empty():
			return found[0]
		ancestor = ancestor.get_parent()
	return null


func _bind(next: CofferPlayer) -> void:
	if next != null and next == player:
		return
	if live != null:
		live.tree_exited.disconnect(_on_player_left)
		for signal_name in _listeners:
			live.disconnect(signal_name, _listeners[signal_name])
	_bound = next
	if live != null:
		live.tree_exited.connect(_on_player_left, CONNECT_DEFERRED)
		for signal_name in _listeners:
			live.connect(signal_name, _listeners[signal_name])
	rebound.emit()


func _on_change(..._arguments: Array) -> void:
	_changed.emit()


func _on_node_added(added: Node) -> void:
	if added is CofferPlayer:
		_search()


func _on_player_left() -> void:
	if is_instance_valid(_node):
		_search()
