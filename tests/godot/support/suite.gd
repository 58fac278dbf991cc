extends SceneTree
## Runs each method whose name starts with `test_`, or only those that the command line names, and
## exits with 1 if any failed. A run-time error only ends its method, so common.sh looks for those.

const Server = preload("server.gd")

const PATIENCE_MS = 60000

## The checkout.
var project_root = OS.get_environment("ROOT")

var _failures = 0
var _servers = []


func _initialize():
	await process_frame
	var wanted = Array(OS.get_cmdline_user_args()).filter(func(word): return word.begins_with("test_"))
	var passed = 0
	var failed = 0
	for method in get_script().get_script_method_list():
		if not method.name.begins_with("test_") or (wanted and method.name not in wanted):
			continue
		_failures = 0
		await call(method.name)
		await _tidy()
		if _failures:
			printerr("FAILED: ", method.name)
			failed += 1
		else:
			passed += 1
	print("%s: %d passed, %d failed" % [get_script().resource_path.get_file(), passed, failed])
	quit(0 if passed and not failed else 1)


func check(is_true, what = "a check failed"):
	if not is_true:
		_failures += 1
		push_error(what)
	return is_true


func equal(got, wanted, what = ""):
	var are_alike = str(got) == str(wanted)
	return check(are_alike, "%s\n     got %s\n  wanted %s" % [what, got, wanted])


## Lets frames pass until the condition holds.
func until(condition, what = "a condition"):
	var deadline = Time.get_ticks_msec() + PATIENCE_MS
	while not condition.call():
		if Time.get_ticks_msec() > deadline:
			return check(false, "gave up waiting for " + what)
		await process_frame
	return true


func frames(count):
	for _i in count:
		await process_frame


## Returns a list that gains an entry with each emission: the arguments, joined by spaces.
func record(source):
	var heard = []
	source.connect(func(...arguments): heard.append(" ".join(arguments.map(str))))
	return heard


## Starts a cofferd for this test. The catalog is a path in the checkout, or a Dictionary.
func serve(catalog = "server/sample/catalog.json", options = []):
	var server = Server.new(catalog, options)
	_servers.append(server)
	await until(server.is_listening, "cofferd")
	return server


## Puts the client in the tree, and returns it once it has joined.
func join(client, address, login_name):
	client.address = address
	root.add_child(client)
	client.log_in_for_development(login_name)
	await until(func(): return client.status == CofferClient.Status.JOINED, login_name + " to join")
	return client


func join_player(server, login_name = "ann"):
	return await join(CofferPlayer.new(), server.address, login_name)


func join_game(server):
	return await join(CofferGame.new(), server.address, "zone")


func _tidy():
	paused = false
	for node in root.get_children():
		node.queue_free()
	await frames(2)
	for server in _servers:
		server.kill()
	_servers.clear()
