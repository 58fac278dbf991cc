@icon("icons/player.svg")
class_name CofferPlayer
extends CofferPlayerCalls
## One player's inventory, kept by a Coffer server.
##
## [codeblock]
## func _ready() -> void:
##     player.cue.connect(play_sound)
##     player.log_in_for_development("ann")
##     var answer := await player.craft("planks")
##     print(answer.text, ": ", player.count("plank"))
## [/codeblock]
## What it shows runs ahead of the server: a click or a move is there at once, and is taken back if
## the server refuses it. [member confirmed] has only what the server has saved.[br]
## The requests are in [CofferPlayerCalls], and logging in is in [CofferClient].

## A sound is due: [code]&"pickup"[/code] or [code]&"equip"[/code]. None comes with the first
## snapshot after a login or a reconnection, or in the first [member quiet_frames].
signal cue(sound: StringName)
## The player's own request has put units on the cursor.
signal grabbed
## The player's own request has taken units off the cursor.
signal placed
## The server has changed how many units of this item are carried. It does not come for the first
## snapshot.
signal count_changed(item: CofferItem, count: int, previous: int)
## A chest has opened.
signal chest_opened(opened: CofferInventory)
## A chest has closed: on request, because the right to it has ended, or with the link.
signal chest_closed(closed: CofferInventory, reason: StringName)
## The server has told what the player may do in this open chest: see
## [method CofferInventory.permit].
signal permits_changed(chest: CofferInventory)
## The game has begun to show a chest, or what another player wears.
signal watch_began(watched: CofferInventory)
## It shows that no longer.
signal watch_ended(watched: CofferInventory, reason: StringName)
## [member flags] has changed.
signal flags_changed
## The game has changed a tag of a stack, such as a tool's wear. That may have broken it.
signal retagged(item: CofferItem, serial: int, tag: String, value: int, broke: bool)
## That player wants to trade. Answer with [method CofferPlayerCalls.trade_ask].
signal trade_asked(player: String)
## [member trade] has opened or changed.
signal trade_changed
## The trade is over. With [constant CofferReason.OK], the items have changed hands.
signal trade_ended(reason: StringName)
## A letter has come. The sender is empty for the game.
signal mail_arrived(sender: String)

const _Cues := preload("core/cues.gd")
const _Forecast := preload("core/forecast.gd")
const _Needs := preload("core/prediction/needs.gd")

## Whether [signal cue] is emitted. Switch it off behind a loading screen.
@export var sounds := true
## How many frames the node spends in the tree before the first [signal cue] can come.
@export var quiet_frames := 30

## The player's inventory, as it is to be drawn. It is [code]null[/code] until the first
## [signal CofferClient.joined], and stays through a lost link.
var inventory: CofferInventory:
	get:
		return _forecast.inventories.get(CofferInventory.OWN)
## The same, without the requests that have no answer yet.
var confirmed: CofferInventory:
	get:
		return _inventories.get(CofferInventory.OWN)
## The open trade, or [code]null[/code].
var trade: CofferTrade
## The flags that the game allows this player now, such as [code]"anvil"[/code].
var flags := PackedStringArray()

var _forecast := _Forecast.new()
# The last state of each that inventory_changed has told, by handle.
var _told: Dictionary[int, CofferInventory] = {}
var _included_sequence := 0
var _catalog_of_confirmed: CofferCatalog
var _frames := 0


func _notification(what: int) -> void:
	if what == NOTIFICATION_INTERNAL_PROCESS:
		_frames += 1


## The open chest with that name, or [code]null[/code].
func chest(chest_name: String) -> CofferInventory:
	return _find(chest_name, true, false)


## The open chests, in the order in which they were opened.
func chests() -> Array[CofferInventory]:
	var found: Array[CofferInventory] = []
	for each: CofferInventory in _forecast.inventories.values():
		if each.is_chest and not each.is_watched:
			found.append(each)
	return found


## The chest with that name that the game shows, or [code]null[/code].
func watched_chest(chest_name: String) -> CofferInventory:
	return _find(chest_name, true, true)


## What that player wears and holds, if the game shows it, or [code]null[/code].
func watched_player(player_name: String) -> CofferInventory:
	return _find(player_name, false, true)


## The inventory that a [CofferSlot] with that handle is in, or [code]null[/code].
func inventory_of(handle: int) -> CofferInventory:
	return _forecast.inventories.get(handle)


## What lies in that slot, in any inventory that the player sees, or [code]null[/code].
func stack(slot: CofferSlot) -> CofferStack:
	var holder := inventory_of(slot.handle) if slot != null else null
	return holder.stack(slot) if holder != null else null


## How many units of that item are carried.
func count(item: String) -> int:
	return inventory.count(item) if inventory != null else 0


## How many times the player could craft that recipe, if there were room for what it makes.
func craftable(recipe_key: String) -> int:
	if inventory == null or not catalog.recipes.has(recipe_key):
		return 0
	var recipe := catalog.recipes[recipe_key]
	for flag in recipe.requires:
		if flag not in flags:
			return 0
	if recipe.any or recipe.any_tools:
		return _Needs.times(recipe, inventory)
	for item in recipe.tools:
		if count(item) < recipe.tools[item]:
			return 0
	var times := Coffer.ALL
	for item in recipe.inputs:
		@warning_ignore("integer_division")
		times = mini(times, inventory.spendable(item) / recipe.inputs[item])
	return times


## Whether [member inventory] and the chests show the outcome of every request so far. If not, the
## outcome of one could not be predicted: await [method CofferPlayerCalls.sync] to see it.
func shows_all_requests() -> bool:
	return pending() == 0 or _forecast.is_complete()


## Makes the next request a dry run, which gets its answer but changes nothing.
## [codeblock]
## var would := await player.with_dry_run().craft("sword")
## [/codeblock]
func with_dry_run() -> CofferPlayer:
	_options.append(CofferWire.DryRunSection.new())
	return self


## Has the next request refused with [constant CofferReason.STALE_REVISION] if the inventory has
## changed since it was like [param seen].
func with_guard(seen: CofferInventory) -> CofferPlayer:
	if seen == null:
		_options.append(_Arguments.guard(_Arguments.NOT_OPEN, 0))
	else:
		_options.append(_Arguments.guard(seen.handle, seen.revision))
	return self


## Sells units from that slot, under an offer of a shop's [member CofferShop.buys], for what
## [method CofferOffer.price_of] says that the stack fetches.
func sell(offer: CofferOffer, slot: CofferSlot, units := 1) -> CofferAnswer:
	var request := CofferWire.SellSection.new()
	var sold := stack(slot)
	if offer != null:
		request.shop = offer.shop
		request.item = offer.item
		request.price = _Arguments.amounts(offer.price_of(sold) if sold != null else offer.price)
	request.count = units
	request.place = _Arguments.place(slot)
	return await _submit(request)


## Offers units from that slot in the open trade, where they stay until it is done. 0 withdraws the
## offer.
func trade_offer(slot: CofferSlot, units := Coffer.ALL) -> CofferAnswer:
	var request := CofferWire.TradeOfferSection.new()
	var offered := stack(slot)
	request.trade = trade.handle if trade != null else _Arguments.NOT_OPEN
	request.place = _Arguments.place(slot)
	request.count = offered.count if units == Coffer.ALL and offered != null else units
	return await _submit(request)


## Accepts the trade as the player has [param seen] it. It is refused if an offer has changed since.
## The answer's value is 1 if this made the exchange.
func trade_accept(seen: CofferTrade) -> CofferAnswer:
	var request := CofferWire.TradeAcceptSection.new()
	request.trade = seen.handle if seen != null else _Arguments.NOT_OPEN
	request.revision = seen.revision if seen != null else 0
	return await _submit(request)


## Lists the player's mail in [member CofferAnswer.letters]. Call it after the first
## [signal CofferClient.joined].
func list_letters() -> CofferAnswer:
	var request := CofferWire.LettersSection.new()
	request.player = confirmed.name if confirmed != null else ""
	return await _submit(request)


## Adds new units to the player's own inventory. Only a ticket with the claim
## [code]creative[/code] allows that. Call it after the first [signal CofferClient.joined].
func add(item: String, units := 1) -> CofferAnswer:
	var request := CofferWire.AddSection.new()
	request.to = _Arguments.target(CofferTarget.player(confirmed.name if confirmed != null else ""))
	request.item_keys[&"item"] = item
	request.count = units
	return await _submit(request)


func _roles() -> Array[String]:
	return ["player"]


func _handle_of(chest_name: String) -> int:
	var found := chest(chest_name)
	return found.handle if found != null else _Arguments.NOT_OPEN


func _find(owner_name: String, is_chest: bool, is_watched: bool) -> CofferInventory:
	for each: CofferInventory in _forecast.inventories.values():
		if each.name == owner_name and each.is_chest == is_chest and each.is_watched == is_watched:
			return each
	return null


func _apply(update: _Update, previous: Dictionary[int, CofferInventory]) -> void:
	if update.snapshot != null:
		_included_sequence = update.snapshot.last_sequence
	if update.is_join():
		_end_trade(CofferReason.STALE_CATALOG)
		_set_flags(PackedStringArray())
	for arrived in update.inventories:
		if arrived.handle == CofferInventory.OWN:
			_compare_with(previous[arrived.handle])
		elif previous[arrived.handle] == null:
			_tell(watch_began if arrived.is_watched else chest_opened, arrived)
	for handle in update.permits:
		_tell(permits_changed, _inventories[handle])
	for notice in update.notices:
		_take_notice(notice)
	if update.trade != null:
		trade = update.trade
		_tell(trade_changed)
	var held := _held()
	var was_waiting := not _forecast.is_complete()
	_forecast_anew()
	# A request that was predicted has told of the cursor already.
	if was_waiting and not update.answers.is_empty() and update.answers[-1].ok:
		_tell_of_cursor(held)


func _compare_with(before: CofferInventory) -> void:
	# A new catalog may have renamed items, which gains and loses nothing.
	if before != null and catalog == _catalog_of_confirmed:
		_tell_counts(before.counts(), confirmed.counts())
	_catalog_of_confirmed = catalog
	var is_loading := before == null or status != Status.JOINED or _frames < quiet_frames
	if sounds and not is_loading:
		var sound := _Cues.between(before, confirmed)
		if sound:
			_tell(cue, sound)


func _tell_counts(before: Dictionary[String, int], after: Dictionary[String, int]) -> void:
	for item: String in after.merged(before):
		if after.get(item, 0) != before.get(item, 0):
			_tell(count_changed, catalog.item(item), after.get(item, 0), before.get(item, 0))


func _take_notice(notice: _Section) -> void:
	if notice is CofferWire.ClosedSection:
		var closed := notice as CofferWire.ClosedSection
		_close(closed.handle, CofferReason.from_number(closed.reason))
	elif notice is CofferWire.FlagsSection:
		_set_flags((notice as CofferWire.FlagsSection).names)
	elif notice is CofferWire.RetaggedSection and catalog != null:
		var sent := notice as CofferWire.RetaggedSection
		_tell(retagged, catalog.item(sent.item), sent.serial, sent.tag, sent.value, sent.broke)
	elif notice is CofferWire.AskedSection:
		_tell(trade_asked, (notice as CofferWire.AskedSection).player)
	elif notice is CofferWire.MailedSection:
		_tell(mail_arrived, (notice as CofferWire.MailedSection).sender)


func _set_flags(names: PackedStringArray) -> void:
	if names != flags:
		flags = names
		_tell(flags_changed)


func _close(handle: int, reason: StringName) -> void:
	if trade != null and trade.handle == handle:
		_end_trade(reason)
	elif handle != CofferInventory.OWN and _inventories.has(handle):
		var gone := _inventories[handle]
		_inventories.erase(handle)
		_tell(watch_ended if gone.is_watched else chest_closed, gone, reason)


func _end_trade(reason: StringName) -> void:
	if trade != null:
		trade = null
		_tell(trade_ended, reason)


func _note_request(request: _Request) -> void:
	var held := _held()
	_forecast.add(request, clock_ms)
	_tell_what_is_shown()
	_tell_of_cursor(held)


func _note_link_lost(reason: StringName) -> void:
	_end_trade(CofferReason.CONNECTION_LOST)
	for handle: int in _inventories.keys():
		_close(handle, reason)
	_forecast_anew()


func _note_expired(_is_same_world: bool) -> void:
	_forecast_anew()


func _note_ended() -> void:
	_set_flags(PackedStringArray())
	_forecast_anew()


func _held() -> CofferStack:
	return inventory.cursor if inventory != null else null


func _tell_of_cursor(before: CofferStack) -> void:
	var now := _held()
	var gain := (now.count if now != null else 0) - (before.count if before != null else 0)
	var is_swap := now != null and before != null and now.item.key != before.item.key
	if gain > 0 or is_swap:
		_tell(grabbed)
	elif gain < 0:
		_tell(placed)


func _forecast_anew() -> void:
	_forecast.start_over(_inventories, _included_sequence, catalog, _requests.unanswered, clock_ms)
	_tell_what_is_shown()


func _tell_what_is_shown() -> void:
	for handle in _forecast.inventories:
		if _told.get(handle) != _forecast.inventories[handle]:
			_tell(inventory_changed, _forecast.inventories[handle])
	_told = _forecast.inventories.duplicate()
