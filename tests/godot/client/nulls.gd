extends "res://support/suite.gd"
## A lookup that fails gives null. A request that gets it is refused, and raises no script error.

const FILLERS = {TYPE_STRING: "wood", TYPE_INT: 1, TYPE_BOOL: false, TYPE_NIL: null}

var ann = CofferTarget.player("ann")


## Arguments for the method, in which each object is null. Empty if it needs no object.
func _nulls_for(method):
	var arguments = []
	var has_null = false
	for parameter in method.args.slice(0, method.args.size() - method.default_args.size()):
		has_null = has_null or parameter.type in [TYPE_OBJECT, TYPE_ARRAY]
		if parameter.type == TYPE_ARRAY:
			arguments.append([null])
		else:
			arguments.append(FILLERS.get(parameter.type))
	return arguments if has_null else []


## Returns how many requests it has tried.
func _try_each_request(client):
	var tried = 0
	for method in client.get_method_list():
		var is_request = method.return.class_name == "CofferAnswer" and not method.name.begins_with("_")
		if is_request and _nulls_for(method):
			var answer = await client.callv(method.name, _nulls_for(method))
			check(answer != null and not answer.ok, "%s: %s" % [method.name, answer])
			tried += 1
	return tried


func test_each_request_refuses_null():
	var server = await serve()
	var game = await join_game(server)
	var player = await join_player(server)
	await game.add(ann, "wood", 5)
	await player.sync()
	var before = player.confirmed

	check(await _try_each_request(game) >= 20)
	check(await _try_each_request(player) >= 15)
	var wood = before.find_item("wood")
	equal((await player.with_guard(null).discard(wood)).reason, "not_open")
	equal((await game.inspect(ann)).inventory.revision, before.revision)
	equal(player.inventory.counts(), {"wood": 5})
