extends "../support/suite.gd"
## Servers in this process, and their clients.

var ann = CofferTarget.player("ann")


## Its folder is new, and its name is not ASCII.
func new_server(properties = {}):
	var server = CofferServer.new()
	server.folder = "user://saves/сохранение 💾 %d" % randi()
	for property in properties:
		server.set(property, properties[property])
	root.add_child(server)
	return server


func started(properties = {}):
	var server = new_server(properties)
	if not equal(server.start(), OK):
		quit(1)  # or each test would wait in vain
	return server


func enter(server, client, login_name):
	root.add_child(client)
	server.log_in(client, login_name)
	await joins(client)
	return client


func player_of(server):
	return await enter(server, CofferPlayer.new(), "ann")


func game_of(server):
	return await enter(server, CofferGame.new(), "world")


func joins(client):
	await until(func(): return client.status == CofferClient.Status.JOINED, "a client to join")


## The call must return that, and fail once, with these words.
func refuses(server, action, returned, words):
	var causes = []
	var note = func(cause): causes.append(cause)
	server.failed.connect(note)
	equal(await action.call(), returned, words)
	server.failed.disconnect(note)
	equal(causes, [server.last_failure], words)
	check(words in server.last_failure, "%s lacks: %s" % [server.last_failure, words])


## The ports of this process's UDP sockets, in hexadecimal.
func udp_ports():
	var descriptors = DirAccess.open("/proc/self/fd")
	var own = Array(descriptors.get_files()).map(descriptors.read_link)
	var ports = []
	var table = FileAccess.open("/proc/self/net/udp", FileAccess.READ)
	var row = table.get_line()
	while row:
		var fields = row.split(" ", false)
		if "socket:[%s]" % fields[9] in own:
			ports.append(fields[1].get_slice(":", 1))
		row = table.get_line()
	return ports
