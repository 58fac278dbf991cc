extends RefCounted
## The addon, in the words of tests/conformance/README.md.

var client
## What it has told the game, and the test has not taken yet.
var events = []
var unanswered = 0


func _init(role):
	client = {"game": CofferGame, "player": CofferPlayer}[role].new()
	client.cache_folder = ""
	client.joined.connect(func(): _tell("ready"))
	client.disconnected.connect(func(reason): _tell("disconnected", reason))
	client.attempt_failed.connect(func(_reason): pass)
	client.ended.connect(func(reason): _tell("ended", reason))
	client.catalog_changed.connect(func(): _tell("catalog"))
	if role == "game":
		client.event_happened.connect(_tell_event)
		client.player_arrived.connect(func(player): _tell("news arrived", player))
		return
	client.cue.connect(func(sound): _tell("cue", sound))
	for opened in [client.chest_opened, client.watch_began]:
		opened.connect(func(inventory): _tell("opened", inventory.name))
	for closed in [client.chest_closed, client.watch_ended]:
		closed.connect(func(inventory, reason): _tell("closed", inventory.name, reason))
	client.retagged.connect(_tell_tag)
	client.trade_asked.connect(func(player): _tell("asked", player))
	client.trade_ended.connect(func(reason): _tell("trade_ended", reason))
	client.mail_arrived.connect(func(sender): _tell("mailed", sender if sender else "game"))


func make_call(line):
	var words = line.split(" ")
	unanswered += 1
	var answer = await _request_of(words).call()
	unanswered -= 1
	_tell("answer", words[0], answer.reason, answer.value)


func mirror():
	var lines = []
	# The suite judges what the server has confirmed, which only here is wanted of chests too.
	for inventory in client._inventories.values():
		var owner = _owner_word(inventory)
		lines.append("inventory %s revision %d" % [owner, inventory.revision])
		for container in inventory.listed.values():
			_describe_stacks(lines, "%s %s:" % [owner, container.key], container.stacks)
			if container.is_locked:
				lines.append("locked %s %s" % [owner, container.key])
	if client is CofferPlayer and client.confirmed != null:
		_describe_player(lines, client.confirmed, client.trade)
	return lines


func _request_of(words):
	match words[0]:
		"click", "right_click":
			return Callable(client, words[0]).bind(_slot(words, 1))
		"move":
			return client.move.bind(_slot(words, 1), _slot(words, 3))
		"craft":
			return client.craft.bind(words[1], int(words[2]))
		"open", "trade_ask", "listen":
			return Callable(client, words[0]).bind(words[1])
		"close":
			return client.close.bind(words[1].trim_prefix("open:"))
		"belt":
			return client.set_belt.bind(int(words[1]), _slot(words, 2))
		"trade_offer":
			return client.trade_offer.bind(_slot(words, 1), int(words[3]))
		"trade_accept":
			return client.trade_accept.bind(client.trade)
		"add":
			return client.add.bind(CofferTarget.player(words[1]), words[2], int(words[3]))
		"follow":
			return client.follow.bind(CofferTarget.player(words[1]))
		"verify":
			return client.verify


func _slot(words, at):
	var inventory = client.inventory if words[at] == "own" else client.chest(words[at].substr(5))
	return inventory.slot(words[at + 1].get_slice(":", 0), int(words[at + 1].get_slice(":", 1)))


func _tell(...words):
	events.append(" ".join(words.map(str)))


func _tell_event(event):
	_tell("event", event.number, CofferEvent.Kind.find_key(event.kind).to_lower(), event.player)


func _tell_tag(item, _serial, tag, value, _broke):
	_tell("retagged", item.key, tag, value)


func _describe_player(lines, own, trade):
	for belt_slot in own.layout.belt_size:
		if own.belt(belt_slot) != null:
			lines.append("belt %d %s" % [belt_slot, own.stack(own.belt(belt_slot)).item.key])
	for flag in client.flags:
		lines.append("flag " + flag)
	if trade == null:
		return
	var acceptances = [int(trade.has_accepted), int(trade.partner_has_accepted)]
	lines.append("trade %s %d %d" % ([trade.partner] + acceptances))
	for stack in trade.gives:
		lines.append("gives %s %d" % [stack.item.key, stack.count])
	for stack in trade.gets:
		lines.append("gets %s %d" % [stack.item.key, stack.count])


static func _owner_word(inventory):
	if inventory.is_followed:
		return "followed:" + inventory.name
	if inventory.is_watched:
		return "watched:" + inventory.name
	return "open:" + inventory.name if inventory.is_chest else "own"


static func _describe_stacks(lines, place, stacks):
	for index in stacks:
		var stack = stacks[index]
		var line = "stack %s%d %s %d" % [place, index, stack.item.key, stack.count]
		line += " serial %d" % stack.serial if stack.serial else ""
		line += " turned" if stack.is_turned else ""
		for tag in stack.tags:
			line += " tag %s %d" % [tag, stack.tags[tag]]
		line += " bound " + stack.bound_to if stack.bound_to else ""
		line += " data " + stack.data_text if stack.data_text else ""
		lines.append(line)
		_describe_stacks(lines, "%s%d/" % [place, index], stack.contents)
