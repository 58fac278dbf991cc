class_name GameServer
extends Node
## Decides what players do to the world, and tells Coffer what that means for their items.
##
## Veins and piles change only in [method _on_event], once Coffer has saved the items' side. After a
## crash, the events since the last save come again, so no ore is lost or doubled.

## The name under which this server logs in, and under which Coffer keeps events for it.
const CONSUMER := "world"

var _world: World
var _lobby: Lobby
var _save: SaveFile
# The event of the pile that was last mined.
var _mined: CofferEvent
# The pile and player of each request to collect that is on its way. By pile alone, a player with no
# room could keep it from the others.
var _collecting: Array[Array] = []

@onready var game: CofferGame = $CofferGame
@onready var _save_timer: Timer = $SaveTimer


## Whoever has the secret can be anyone, and everyone knows this one. A real game runs cofferd
## without --dev, and reads the file "secret" of its data folder here. That file stays on the
## servers, and is never part of an export.
static func secret() -> String:
	return Coffer.DEVELOPMENT_SECRET


## Catches up with Coffer, to which [member game] must be logging in. Returns whether it could.
func start(world: World, lobby: Lobby, save_path: String) -> bool:
	_world = world
	_lobby = lobby
	_save = SaveFile.new(save_path, world)
	if _save.read() != OK:
		_fail("cannot read " + save_path)
		return false
	game.take_over()  # Ends the session of a process that crashed, and the rights that it gave.
	if not await _replay():
		return false
	_make_chests()
	_make_furnace()
	_make_guild_chest()
	await game.sync()  # Its answer comes after all the replayed events.
	# Deferred, or the spawner could write to a second peer that is leaving in the same frame.
	lobby.entered.connect(_on_entered, CONNECT_DEFERRED)
	lobby.left.connect(_on_left, CONNECT_DEFERRED)
	_save_timer.start()
	return true


## Lets in the players of other windows. [param make_ticket] returns a ticket for a player's name.
func admit_windows(make_ticket: Callable) -> void:
	if _lobby.host(_save.is_account, make_ticket) != OK:
		_fail("cannot listen on port %d" % _lobby.port)


func _physics_process(_delta: float) -> void:
	for miner in _world.miners():
		for station in _world.stations():
			_set_rights(miner, station, miner.reaches(station))
		for pile in _world.piles():
			if miner.is_walking and miner.position.distance_to(pile.position) < Pile.RADIUS:
				_collect(miner, pile.chest)


func _replay() -> bool:
	_save_timer.paused = true  # Events that come before a refusal must not get into the save.
	var answer := await game.replay(CONSUMER, _save.last_event)
	_save_timer.paused = not answer.ok
	if not answer.ok:
		_fail("the save does not belong to this Coffer: " + answer.text)
	return answer.ok


# A batch is all or nothing, so once the chests exist this adds no more.
func _make_chests() -> void:
	var batch := CofferBatch.new()
	batch.create_chest("chute", 1)  # What is mined falls through this to the ground.
	batch.create_chest("camp", 12)
	batch.add(CofferTarget.chest("camp"), "iron_armour")
	batch.add(CofferTarget.chest("camp"), "iron_sword")
	batch.add(CofferTarget.chest("camp"), "wood", 4)
	batch.add(CofferTarget.chest("camp"), "apple", 8)
	game.send_batch(batch)


# Coffer runs it by its layout, whether or not anyone is near.
func _make_furnace() -> void:
	var batch := CofferBatch.new()
	batch.create_chest("furnace", 1, false, "furnace")
	batch.add(CofferTarget.chest("furnace"), "wood", 20)
	game.send_batch(batch)


# Members may each take five units a minute from one container, and only look at the other.
func _make_guild_chest() -> void:
	var guild := CofferTarget.chest("guild")
	var verbs := CofferPermit.Verb.DEPOSIT | CofferPermit.Verb.WITHDRAW | CofferPermit.Verb.ARRANGE
	var batch := CofferBatch.new()
	batch.create_chest("guild", 1, false, "guild_chest")
	batch.allow_group("guild", "members", verbs, "common", 5, 60)
	batch.allow_group("guild", "members", CofferPermit.Verb.VIEW, "vault")
	batch.set_slot(guild.at_slot("common", 0), "iron_ingot", 12)
	batch.set_slot(guild.at_slot("common", 1), "wood", 30)
	batch.set_slot(guild.at_slot("vault", 0), "crown", 1)
	batch.set_slot(guild.at_slot("vault", 1), "gem", 25)
	game.send_batch(batch)


func _on_entered(player: String, peer: int) -> void:
	var miner := _world.miner(player)
	if miner == null:
		miner = _world.add_miner(player, _save.spot_of(player))
		miner.swing_asked.connect(_on_swing_asked.bind(miner))
	miner.peer = peer
	_introduce(player)


func _on_left(player: String) -> void:
	var miner := _world.miner(player)
	if miner == null:
		return
	for station in _world.stations():
		_set_rights(miner, station, false)
	_save.spots[player] = miner.position
	miner.free()
	game.unfollow(CofferTarget.player(player))
	for other in _world.miners():
		game.hide_from(CofferTarget.player(player), other.name)
		game.hide_from(CofferTarget.player(other.name), player)


# Coffer refuses these for a player who has never logged in, so they are repeated when one arrives.
func _introduce(player: String) -> void:
	if _world.miner(player) == null:
		return
	game.follow(CofferTarget.player(player))
	for other in _world.miners():
		if other.name != player:
			game.show_to(CofferTarget.player(player), other.name)
			game.show_to(CofferTarget.player(other.name), player)


# The rights end with this session, so a crash leaves nobody with a bench in their pocket.
func _set_rights(miner: Miner, station: Station, is_near: bool) -> void:
	if is_near == (station in miner.stations):
		return
	var batch := CofferBatch.new()
	if is_near:
		miner.stations.append(station)
		batch.allow_flag(station.flag, miner.name, 0, true)
		if station.chest:
			batch.allow_chest(station.chest, miner.name, 0, true)
		if station.group:
			batch.join_group(station.group, miner.name, 0, true)
	else:
		miner.stations.erase(station)
		batch.revoke_flag(station.flag, miner.name)
		if station.chest:
			batch.revoke_chest(station.chest, miner.name)
		if station.group:
			batch.leave_group(station.group, miner.name)
	game.send_batch(batch)


func _on_swing_asked(miner: Miner) -> void:
	if game.status != CofferClient.Status.JOINED:
		return
	var target := _world.nearest_to(miner)
	if target is Vein:
		_mine(miner, target as Vein)
	elif target is Station and (target as Station).loot:
		miner.swing_at.rpc(target.position)
		_fish(miner.name, (target as Station).loot)


# Coffer rolls the table and hands the items out in one transaction. The world does not change.
func _fish(player: String, table: String) -> void:
	var answer := await game.roll(table, CofferTarget.player(player))
	var parts := PackedStringArray()
	for item in answer.rolled:
		parts.append("+%d %s" % [answer.rolled[item], game.catalog.item(item).name])
	var miner := _world.miner(player)  # They may have left meanwhile.
	if miner != null:
		miner.show_catch.rpc(", ".join(parts) if answer.ok else answer.text)


func _mine(miner: Miner, vein: Vein) -> void:
	var player := CofferTarget.player(miner.name)
	var inventory := game.followed(player)
	if inventory == null:
		return
	var tool := inventory.stack(inventory.hand())
	if not vein.yields_to(tool):
		return
	miner.swing_at.rpc(vein.position)
	vein.shake.rpc()
	var batch := CofferBatch.new()
	batch.lower_tag(player.with_serial(tool.serial), "wear", 1)
	# Unlike make_pile(), a spill has an event that names the pile, for a restart to hear again.
	batch.add(CofferTarget.chest("chute"), vein.item)
	batch.spill(CofferTarget.chest("chute"))
	var beside := miner.position.direction_to(vein.position).orthogonal() * 42.0
	var note := [vein.name, vein.position + beside.rotated(randf_range(-0.1, 0.6))]
	# Under the key, only one request gets this unit, be the other a second player's or that of a
	# process that has died.
	var key := "%s, unit %d" % [vein.name, vein.units]
	game.with_key(key).with_note(var_to_bytes(note)).send_batch(batch)


func _collect(miner: Miner, pile: String) -> void:
	var attempt := [pile, miner.name]
	if attempt not in _collecting:
		_collecting.append(attempt)
		await game.collect(pile, miner.name)
		_collecting.erase(attempt)


func _on_event(event: CofferEvent) -> void:
	if event.number <= _save.last_event:
		return  # A new session hears again what was not yet confirmed.
	match event.kind:
		CofferEvent.Kind.DROPPED when event.player.is_empty():
			_mined = event
			return  # Its note is the next event. A save must include both, or neither.
		CofferEvent.Kind.NOTED:
			var note: Array = bytes_to_var(event.bytes)
			var spot: Vector2 = note[1]
			_world.vein(str(note[0])).units -= 1
			_world.add_pile(_mined.chest, _mined.stack.item.key, spot)
		CofferEvent.Kind.DROPPED:
			var miner := _world.miner(event.player)
			var spot := miner.ahead() if miner != null else _save.spot_of(event.player)
			_world.add_pile(event.chest, event.stack.item.key, spot)
			game.revoke_chest(event.chest, event.player)  # Else they could pick it up from afar.
		CofferEvent.Kind.EMPTIED, CofferEvent.Kind.EXPIRED:
			_world.remove_pile(event.chest)
	_save.last_event = event.number


func _on_joined() -> void:
	for miner in _world.miners():
		_introduce(miner.name)  # They may have arrived while the link was down.


func _on_attempt_failed(reason: StringName) -> void:
	print("game server: waiting for Coffer: ", CofferReason.text_of(reason))


func _on_session_expired() -> void:
	for miner in _world.miners():
		miner.stations.clear()  # Their rights have ended, and the next frame gives them again.
	_replay()  # A restore ends sessions too, and may have undone events that the world includes.


# Coffer keeps each event until it is confirmed, so that comes once the save is on the disk.
func _save_world() -> void:
	var included := _save.last_event
	if await _save.write() != OK:
		_fail("cannot save the world")
		return
	if game.status == CofferClient.Status.JOINED:
		game.confirm(CONSUMER, included)
	_save_timer.start()


func _fail(why: String) -> void:
	printerr("game server: ", why)
	get_tree().quit(1)
