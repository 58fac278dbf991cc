extends RefCounted
## A cofferd with a new world, on free ports that it keeps through a restart.

var address
var url
var folder = OS.get_environment("HOME").path_join("world-%d" % randi())
var catalog_path

var _options
var _pid = 0


func _init(catalog, options):
	DirAccess.make_dir_recursive_absolute(folder)
	address = "127.0.0.1:%d" % free_port()
	url = "ws://" + address
	_options = options
	if catalog is Dictionary:
		catalog_path = folder.path_join("catalog.json")
		write_catalog(catalog)
	else:
		catalog_path = OS.get_environment("ROOT").path_join(catalog)
	start()


## One for both UDP and TCP, below those that the system hands out.
static func free_port():
	while true:
		var port = randi_range(10000, 30000)
		if TCPServer.new().listen(port) == OK and PacketPeerUDP.new().bind(port) == OK:
			return port


func write_catalog(catalog):
	FileAccess.open(catalog_path, FileAccess.WRITE).store_string(JSON.stringify(catalog, "", false))


func start():
	FileAccess.open(folder.path_join("log"), FileAccess.WRITE)
	var command = ["cofferd", "serve", "--data", folder.path_join("data"), "--catalog", catalog_path]
	command += ["--listen", address, "--web", address] + _options
	if "--secret-file" not in _options:
		command.append("--dev")
	# It then ends with Godot, however that ends.
	var script = 'exec setpriv --pdeathsig KILL "$@" 2>"$0"'
	_pid = OS.create_process("sh", ["-c", script, folder.path_join("log")] + command)


func is_listening():
	return "listening on" in FileAccess.get_file_as_string(folder.path_join("log"))


## With SIGKILL.
func kill():
	if _pid:
		OS.kill(_pid)
	_pid = 0


## Such as "STOP" or "CONT".
func send_signal(signal_name):
	OS.execute("kill", ["-" + signal_name, str(_pid)])
