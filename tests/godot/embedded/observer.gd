extends Node
## An autoload that prints the player's wood once the manual's first script has added some, and then
## kills the game if the command line says so.


func _process(_delta):
	for player in get_tree().root.find_children("", "CofferPlayer", true, false):
		for game in get_tree().root.find_children("", "CofferGame", true, false):
			if game.pending() == 0 and player.status == CofferClient.Status.JOINED:
				set_process(false)
				await player.sync()
				print("wood: ", player.count("wood"))
				if "kill" in OS.get_cmdline_user_args():
					OS.kill(OS.get_process_id())
				get_tree().quit()
