extends "res://support/suite.gd"
## Runs the functions that docs/godot.md shows. The test writes them to res://examples.gd.

var ann = CofferTarget.player("ann")


func test_the_examples():
	var examples = load("res://examples.gd").new()
	var server = await serve()
	var game = await join_game(server)
	var player = await join_player(server)
	game.create_chest("camp", 9)
	game.add(ann, "wood", 2)
	game.add(ann, "helmet")
	await examples.hear_events(game)
	await examples.sell_a_sword(game)
	await examples.make_planks(player)
	await examples.wear_the_helmet(player)
	var counts = player.inventory.counts()
	counts.sort()
	equal(counts, {"gold": 20, "helmet": 1, "plank": 8, "sword": 1})
	equal(player.stack(player.inventory.named_slot("head")), "helmet x1")
	check((await player.open("camp")).ok)
	check(examples.may_take_from(player.chest("camp"), "main"))
	examples.describe_time(player)

	player.drop(player.inventory.find_item("gold"))
	var event = await game.event_happened
	while event.kind != CofferEvent.Kind.DROPPED:  # The craft is an event too.
		event = await game.event_happened
	equal((await game.listen("world")).value, event.number, "the event was confirmed")

	var bob = CofferPlayer.new()
	var gate = load("res://support/gate.gd").new(bob, server.address)
	root.add_child(bob)
	examples.go_online(bob, Coffer.sign_ticket.bind(Coffer.DEVELOPMENT_SECRET, "bob"))
	await bob.joined
	check(gate.messages_sent > 0)
