extends "../support/suite.gd"
## CofferServer in a project without the extension.


func test_it_says_what_is_missing():
	check(not CofferServer.is_available())
	var server = CofferServer.new()
	root.add_child(server)
	var failures = record(server.failed)
	server.paused = true
	equal(server.start(), ERR_UNAVAILABLE)
	check("addons/coffer_server" in server.last_failure, server.last_failure)
	check(OS.get_name() in server.last_failure, server.last_failure)
	equal(failures, [server.last_failure])
	check(not server.is_running() and not server.can_save())
	server.stop()
