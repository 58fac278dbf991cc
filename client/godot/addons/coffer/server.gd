@icon("icons/server.svg")
class_name CofferServer
extends Node
## Coffer's server inside the game, for playing alone or as a host.
##
## [codeblock]
## func _ready() -> void:
##     server.folder = "user://saves/1"
##     server.catalog_path = "res://catalog.json"
##     if server.start() == OK:
##         server.log_in(player, "ann")
## [/codeblock]
## It needs the extension in [code]addons/coffer_server[/code]: see [method is_available]. The
## server runs on threads of its own, and saves each change before it answers. It stops when the
## node is freed, or the game quits.

## A line of the server's log, on the main thread. If nothing is connected, errors and warnings go to
## Godot's own log.
signal logged(level: LogLevel, line: String)
## A call on this node has failed, for this cause. If nothing is connected, it is an error in Godot's
## own log.
signal failed(cause: String)

## How much a line of the log matters.
enum LogLevel {
	ERROR,  ## Something does not work, such as saving.
	WARNING,  ## Something may need a look.
	INFO,  ## The ordinary course of things.
	VERBOSE,  ## Details, only with [member verbose].
}

const _CatalogFiles := preload("server/catalog_files.gd")
const _Copy := preload("server/copy.gd")
const _LocalLink := preload("links/local_link.gd")

const _NATIVE_CLASS := &"CofferNativeServer"
# In the order of the library's numbers.
const _ROLES: Array[String] = ["player", "creative", "game", "support", "viewer"]
const _NO_EXTENSION := (
	"the extension is not loaded; put the folder addons/coffer_server of Coffer's package into"
	+ " the project, with a library for %s on %s"
)

## The save, which is made if need be. It is read by [method start], as are the next three.
@export var folder := "user://save"
## The catalog: a JSON file, or a folder of them. It may be in an export's pack.
@export var catalog_path := "res://catalog.json"
## How many players can be logged in at once.
@export_range(1, 3500) var max_players := 64
## Whether [signal logged] also brings [constant VERBOSE] lines.
@export var verbose := false

## While it is set, the world clock stands, so that piles and timed rights do not age. Requests are
## still answered. It does not follow [member SceneTree.paused] by itself.
var paused := false:
	set(value):
		paused = value
		if is_running():
			_native.call(&"set_paused", paused)
## The cause that [signal failed] last gave.
var last_failure := ""

# The extension's object, whose class cannot be named, since it may be absent. The server stops
# when this is freed.
var _native: RefCounted
# The server reads them again for a reload.
var _catalog: _CatalogFiles
var _copies: Array[_Copy] = []
# Starts are numbered, since their lines of the log come only later.
var _starts := 0
var _failed_starts: Array[int] = []


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		stop()


## Whether the extension is loaded. Without it [method start] fails, and all else in the addon works.
static func is_available() -> bool:
	return ClassDB.class_exists(_NATIVE_CLASS)


## Opens the save, and returns once it is served. It gives [constant ERR_UNAVAILABLE] without the
## extension, [constant ERR_ALREADY_IN_USE] if this node is running, and [constant ERR_CANT_OPEN] for
## a fault of the save or the catalog, which [member last_failure] then tells.
func start() -> Error:
	if not is_available():
		_fail("start", _NO_EXTENSION % [OS.get_name(), Engine.get_architecture_name()])
		return ERR_UNAVAILABLE
	if is_running():
		_fail("start", "it is running already")
		return ERR_ALREADY_IN_USE
	var cause := _open()
	if cause:
		_fail("start", cause)
		return ERR_CANT_OPEN
	_native.call(&"set_paused", paused)
	# A node that is outside the tree is never freed, and its threads would outlive the engine.
	var tree := Engine.get_main_loop() as SceneTree
	if tree != null and not tree.root.tree_exited.is_connected(stop):
		tree.root.tree_exited.connect(stop)
	return OK


## Says goodbye to all clients, and returns once the save is closed and any copy is made. Clients
## keep trying, and come back after the next [method start] on that save.
func stop() -> void:
	for copy in _copies:
		copy.wait()
	_native = null
	_catalog = null


## Whether it has been started, and not stopped since.
func is_running() -> bool:
	return _native != null


## False unless it is running and can write the save, which it cannot on a full disk. The server
## keeps trying, and requests wait.
func can_save() -> bool:
	return is_running() and _native.call(&"is_ready")


## Logs in a [CofferPlayer] or a [CofferGame] of this process, without a socket. This sets its
## [member CofferClient.link_factory]; clear that before the same node goes to another server.
func log_in(client: CofferClient, login_name: String) -> void:
	if client == null:
		_fail("log in", "the client is null")
		return
	var role := "game" if client is CofferGame else "player"
	if make_ticket(login_name, role):
		client.link_factory = make_link
		client.log_in_with(_renew_ticket.bind(login_name, role))


## A ticket that can log in to this save for so long, or an empty string on failure. [param role] is
## as for [method Coffer.sign_ticket], or [code]"creative"[/code] for a player with that claim.
## Whoever has the ticket can be that player.
func make_ticket(login_name: String, role := "player", seconds := 600) -> String:
	if not _must_run("make a ticket"):
		return ""
	if role not in _ROLES:
		_fail("make a ticket", "the role must be one of " + ", ".join(_ROLES))
		return ""
	var name_bytes := login_name.to_utf8_buffer()
	var outcome: Variant = _native.call(&"make_ticket", name_bytes, _ROLES.find(role), seconds)
	if outcome is String:
		return outcome
	var number: int = outcome
	_fail("make a ticket", CofferReason.text_of(CofferReason.from_number(number)))
	return ""


## A new link to this server, or [code]null[/code] while it is not running. [method log_in] uses it
## as the client's [member CofferClient.link_factory].
func make_link() -> CofferLink:
	if not is_running():
		return null
	var native: RefCounted = _native.call(&"dial")
	return _LocalLink.new(native)


## Lets guests connect over ENet, until the server stops. The address is [code]HOST:PORT[/code], and
## port 0 picks a free one. Returns the port, or 0 on failure. It can succeed once for each start.
func listen(address := "0.0.0.0:7777") -> int:
	if not _must_run("listen"):
		return 0
	var outcome: Variant = _native.call(&"listen", address.to_utf8_buffer())
	if outcome is int:
		return outcome
	_fail("listen", str(outcome))
	return 0


## Makes another save, with all that was answered before the call, in a folder that holds none yet.
## Frames and play go on meanwhile. Await it for [constant OK], or else
## [constant ERR_CANT_CREATE], which leaves no half of a save.
func copy_to(other_folder: String) -> Error:
	if not _must_run("copy the save"):
		return ERR_CANT_CREATE
	var cause := _fault_of_folder(other_folder)
	if cause.is_empty():
		cause = await _start_copy(ProjectSettings.globalize_path(other_folder))
	if cause:
		_fail("copy the save", cause)
		return ERR_CANT_CREATE
	return OK


# Returns why it could not.
func _open() -> String:
	var fault := _fault_of_folder(folder)
	if fault:
		return fault
	if catalog_path.is_empty():
		return "it needs a catalog, and catalog_path is empty"
	var catalog := _CatalogFiles.new(catalog_path)
	if catalog.fault:
		return catalog.fault
	var native: RefCounted = ClassDB.instantiate(_NATIVE_CLASS)
	var save := ProjectSettings.globalize_path(folder).to_utf8_buffer()
	_starts += 1
	var outcome: Variant = native.call(
		&"start", save, catalog.path.to_utf8_buffer(), max_players, verbose, _log.bind(_starts)
	)
	if outcome is String:
		_failed_starts.append(_starts)
		return catalog.in_games_terms(str(outcome))
	_native = native
	_catalog = catalog
	return ""


static func _fault_of_folder(path: String) -> String:
	if path.is_empty():
		return "the folder has no name"
	if path.begins_with("res://"):
		return "an exported game cannot write to %s; use a folder in user://" % path
	return ""


# Returns the signal of its end. The copy holds the coroutine that awaits it, so that must not hold
# the copy, or freeing the node would free neither.
func _start_copy(path: String) -> Signal:
	var copy := _Copy.new(_native, path)
	_copies.append(copy)
	copy.finished.connect(_forget_copy.bind(copy.get_instance_id()).unbind(1), CONNECT_DEFERRED)
	return copy.finished


func _forget_copy(id: int) -> void:
	_copies.erase(instance_from_id(id))


# A client that waits for the next start is no failure.
func _renew_ticket(login_name: String, role: String) -> String:
	return make_ticket(login_name, role) if is_running() else ""


func _must_run(action: String) -> bool:
	if not is_running():
		_fail(action, "it is not running")
	return is_running()


func _fail(action: String, cause: String) -> void:
	last_failure = "Coffer's server cannot %s: %s" % [action, cause]
	if failed.has_connections():
		failed.emit(last_failure)
	else:
		push_error(last_failure)


func _log(level: LogLevel, line: String, start_number: int) -> void:
	if logged.has_connections():
		logged.emit(level, line)
	elif start_number in _failed_starts:
		return  # The failure has told it all.
	elif level == LogLevel.ERROR:
		push_error("Coffer's server: ", line)
	elif level == LogLevel.WARNING:
		push_warning("Coffer's server: ", line)
