# Made from proto/schema.def by `./dev generate`. Do not edit.
@abstract
class_name CofferGameCalls
extends CofferClient
## The requests of a [CofferGame].
##
## Await any of them for its [CofferAnswer], or just call it. "The value" is
## [member CofferAnswer.value].


## Makes new units. They get the item's own tags unless others are given. If some are spilled or
## mailed, the value is the pile's or letter's number, and else the last stack's serial.
func add(
	to: CofferTarget,
	item: String,
	units: int = 1,
	excess: Coffer.Excess = Coffer.Excess.LEFT,
	tags: Dictionary = {},
	data: Variant = null,
) -> CofferAnswer:
	var request := CofferWire.AddSection.new()
	request.to = _Arguments.target(to)
	request.item_keys[&"item"] = item
	request.count = units
	request.excess = excess
	request.tags = _Arguments.tags(tags)
	request.has_tags = not tags.is_empty()
	request.data = _Arguments.json(data)
	return await _submit(request)


## Destroys that many units of the item, or else none.
func remove(from: CofferTarget, item: String, units: int = 1) -> CofferAnswer:
	var request := CofferWire.RemoveSection.new()
	request.from = _Arguments.target(from)
	request.item_keys[&"item"] = item
	request.count = units
	return await _submit(request)


## Makes a chest. With a layout, that decides its slots.
func create_chest(
	chest: String,
	slots: int,
	is_public: bool = false,
	layout: String = "",
) -> CofferAnswer:
	var request := CofferWire.CreateChestSection.new()
	request.chest = chest
	request.slots = slots
	request.is_public = is_public
	request.layout = layout
	return await _submit(request)


## Makes a chest unless it exists. The value is 1 if it was made.
func ensure_chest(
	chest: String,
	slots: int,
	is_public: bool = false,
	layout: String = "",
) -> CofferAnswer:
	var request := CofferWire.CreateChestSection.new()
	request.chest = chest
	request.slots = slots
	request.is_public = is_public
	request.layout = layout
	request.if_absent = true
	return await _submit(request)


## Destroys a chest, which must be empty unless its items are to be discarded.
func destroy_chest(chest: String, discards_items: bool = false) -> CofferAnswer:
	var request := CofferWire.DestroyChestSection.new()
	request.chest = chest
	request.discard = discards_items
	return await _submit(request)


## Destroys a chest, and gives its items to a player or another chest.
func destroy_chest_into(chest: String, heir: CofferTarget) -> CofferAnswer:
	var request := CofferWire.DestroyChestIntoSection.new()
	request.chest = chest
	request.heir = _Arguments.owner(heir)
	return await _submit(request)


## Lets a player open a chest: for some seconds or, with 0, for good. The right can also end with
## this session.
func allow_chest(
	chest: String,
	player: String,
	seconds: int = 0,
	ends_with_session: bool = false,
) -> CofferAnswer:
	var request := CofferWire.AllowSection.new()
	request.chest = chest
	request.player = player
	request.seconds = seconds
	request.with_session = ends_with_session
	return await _submit(request)


## The same for only those verbs, and perhaps for one container, or with a quota of units to
## withdraw in a period of so many seconds.
func allow_chest_only(
	chest: String,
	player: String,
	verbs: int,
	container: String = "",
	quota: int = 0,
	period: int = 0,
	seconds: int = 0,
	ends_with_session: bool = false,
) -> CofferAnswer:
	var request := CofferWire.AllowSection.new()
	request.chest = chest
	request.player = player
	request.verbs = verbs if verbs else -1
	request.container = container
	request.quota = quota
	request.period = period
	request.seconds = seconds
	request.with_session = ends_with_session
	return await _submit(request)


## Ends a player's own rights to a chest, or only the one for a container. With no right left, the
## chest closes for them.
func revoke_chest(chest: String, player: String, container: String = "") -> CofferAnswer:
	var request := CofferWire.RevokeSection.new()
	request.chest = chest
	request.player = player
	request.container = container
	return await _submit(request)


## Says whether anyone may open a chest, or pick up a pile.
func set_public(chest: String, is_public: bool) -> CofferAnswer:
	var request := CofferWire.SetPublicSection.new()
	request.chest = chest
	request.is_public = is_public
	return await _submit(request)


## Replaces what one slot holds. Name the slot with [method CofferTarget.at_slot].
func set_slot(
	slot: CofferTarget,
	item: String,
	units: int = 1,
	tags: Dictionary = {},
	data: Variant = null,
) -> CofferAnswer:
	var request := CofferWire.SetSlotSection.new()
	if slot != null:
		request.owner = _Arguments.owner(slot)
		request.container = slot.container
		request.slot = _Arguments.index_of(slot)
	request.item_keys[&"item"] = item
	request.count = units
	request.tags = _Arguments.tags(tags)
	request.has_tags = not tags.is_empty()
	request.data = _Arguments.json(data)
	return await _submit(request)


## Ends a player's session. They can log in anew.
func kick(player: String) -> CofferAnswer:
	var request := CofferWire.KickSection.new()
	request.player = player
	return await _submit(request)


## Deletes a player, with all that they have.
func erase(player: String) -> CofferAnswer:
	var request := CofferWire.EraseSection.new()
	request.player = player
	return await _submit(request)


## Destroys units of one stack, whatever its item.
func spend(stack: CofferTarget, units: int = 1) -> CofferAnswer:
	var request := CofferWire.SpendSection.new()
	request.target = _Arguments.target(stack)
	request.count = units
	request.up_to = units == Coffer.ALL
	return await _submit(request)


## Sets a tag of one stack. The value is the tag's new one.
func set_tag(stack: CofferTarget, tag: String, value: int) -> CofferAnswer:
	var request := CofferWire.RetagSection.new()
	request.target = _Arguments.target(stack)
	request.tag = tag
	request.amount = value
	request.how = 0
	return await _submit(request)


## Raises a tag of one stack. The value is the tag's new one.
func raise_tag(stack: CofferTarget, tag: String, amount: int) -> CofferAnswer:
	var request := CofferWire.RetagSection.new()
	request.target = _Arguments.target(stack)
	request.tag = tag
	request.amount = amount
	request.how = 1
	return await _submit(request)


## Lowers a tag of one stack, which may break it. The value is the tag's new one.
func lower_tag(stack: CofferTarget, tag: String, amount: int) -> CofferAnswer:
	var request := CofferWire.RetagSection.new()
	request.target = _Arguments.target(stack)
	request.tag = tag
	request.amount = amount
	request.how = 2
	return await _submit(request)


## Gives a player another layout. The value counts the stacks that found no slot, and are kept past
## the end.
func set_layout(player: String, layout: String) -> CofferAnswer:
	var request := CofferWire.SetLayoutSection.new()
	request.player = player
	request.layout = layout
	return await _submit(request)


## Unlocks one of a player's banks: for some seconds or, with 0, for good.
func allow_bank(
	bank: String,
	player: String,
	seconds: int = 0,
	ends_with_session: bool = false,
) -> CofferAnswer:
	var request := CofferWire.AllowBankSection.new()
	request.container = bank
	request.player = player
	request.seconds = seconds
	request.with_session = ends_with_session
	return await _submit(request)


## Locks one of a player's banks.
func revoke_bank(bank: String, player: String) -> CofferAnswer:
	var request := CofferWire.RevokeBankSection.new()
	request.container = bank
	request.player = player
	return await _submit(request)


## Puts new units on the ground, for some seconds or, with 0, for the item's own time. The value is
## the pile's number.
func make_pile(
	item: String,
	units: int = 1,
	is_public: bool = true,
	seconds: int = 0,
	tags: Dictionary = {},
	data: Variant = null,
) -> CofferAnswer:
	var request := CofferWire.MakePileSection.new()
	request.item_keys[&"item"] = item
	request.count = units
	request.is_public = is_public
	request.seconds = seconds
	request.tags = _Arguments.tags(tags)
	request.has_tags = not tags.is_empty()
	request.data = _Arguments.json(data)
	return await _submit(request)


## Lets a player watch a chest, or what another player wears.
func show_to(shown: CofferTarget, player: String) -> CofferAnswer:
	var request := CofferWire.ShowSection.new()
	request.owner = _Arguments.owner(shown)
	request.player = player
	return await _submit(request)


## Ends a player's watching of a chest or of another player.
func hide_from(shown: CofferTarget, player: String) -> CofferAnswer:
	var request := CofferWire.HideSection.new()
	request.owner = _Arguments.owner(shown)
	request.player = player
	return await _submit(request)


## Says that the consumer is done with the events up to that number, so Coffer need not keep them.
func confirm(consumer: String, number: int) -> CofferAnswer:
	var request := CofferWire.ConfirmSection.new()
	request.consumer = consumer
	request.number = number
	return await _submit(request)


## Moves all stacks of a target, or none; of one stack it can move some units. The items and kinds
## in [param keeps] stay. The value is the units moved.
func transfer(
	from: CofferTarget,
	to: CofferTarget,
	units: int = Coffer.ALL,
	keeps: PackedStringArray = [],
	keeps_bound: bool = false,
) -> CofferAnswer:
	var request := CofferWire.TransferSection.new()
	request.from = _Arguments.target(from)
	request.to = _Arguments.target(to)
	request.count = _Arguments.count_or_zero(units)
	request.keep.names = keeps.duplicate()
	request.keep.bound = keeps_bound
	return await _submit(request)


## Destroys all stacks of a target, but for the items and kinds in [param keeps]. The value is the
## units destroyed.
func clear(
	from: CofferTarget,
	keeps: PackedStringArray = [],
	keeps_bound: bool = false,
) -> CofferAnswer:
	var request := CofferWire.ClearSection.new()
	request.from = _Arguments.target(from)
	request.keep.names = keeps.duplicate()
	request.keep.bound = keeps_bound
	return await _submit(request)


## Empties a target into a new pile, as at a death. The value is the pile's number, or 0 if nothing
## left.
func spill(
	from: CofferTarget,
	keeps: PackedStringArray = [],
	keeps_bound: bool = false,
	seconds: int = 0,
) -> CofferAnswer:
	var request := CofferWire.SpillSection.new()
	request.from = _Arguments.target(from)
	request.keep.names = keeps.duplicate()
	request.keep.bound = keeps_bound
	request.seconds = seconds
	return await _submit(request)


## Picks up a pile for a player, who needs no right to it. The value is the units that stay.
func collect(pile: String, player: String) -> CofferAnswer:
	var request := CofferWire.CollectSection.new()
	request.pile = pile
	request.player = player
	return await _submit(request)


## Crafts in a chest, as a furnace does, or for a player. It needs no flags. The value is the times
## crafted.
func craft_in(holder: CofferTarget, recipe: String, times: int = 1) -> CofferAnswer:
	var request := CofferWire.CraftInSection.new()
	request.owner = _Arguments.owner(holder)
	request.recipe_keys[&"recipe"] = recipe
	request.times = times
	request.up_to = times == Coffer.ALL
	return await _submit(request)


## Gives a player a flag, such as [code]anvil[/code] or [code]shop:smith[/code]: for some seconds
## or, with 0, for good.
func allow_flag(
	flag: String,
	player: String,
	seconds: int = 0,
	ends_with_session: bool = false,
) -> CofferAnswer:
	var request := CofferWire.AllowFlagSection.new()
	request.flag = flag
	request.player = player
	request.seconds = seconds
	request.with_session = ends_with_session
	return await _submit(request)


## Takes a flag from a player.
func revoke_flag(flag: String, player: String) -> CofferAnswer:
	var request := CofferWire.RevokeFlagSection.new()
	request.flag = flag
	request.player = player
	return await _submit(request)


## Ends the other sessions under this name, such as that of a process that crashed. Call it on
## starting.
func take_over() -> CofferAnswer:
	var request := CofferWire.TakeOverSection.new()
	return await _submit(request)


## Sets the stock of what a shop sells or, with [param buys], of what it buys.
func restock(shop: String, item: String, stock: int, buys: bool = false) -> CofferAnswer:
	var request := CofferWire.RestockSection.new()
	request.shop = shop
	request.item = item
	request.stock = stock
	request.buys = buys
	return await _submit(request)


## Sends a player new units in a letter. The value is the letter's number.
func mail_new(
	player: String,
	text: String,
	item: String,
	units: int = 1,
	tags: Dictionary = {},
	data: Variant = null,
	seconds: int = 0,
) -> CofferAnswer:
	var request := CofferWire.MailNewSection.new()
	request.player = player
	request.text = text.to_utf8_buffer()
	request.item_keys[&"item"] = item
	request.count = units
	request.tags = _Arguments.tags(tags)
	request.has_tags = not tags.is_empty()
	request.data = _Arguments.json(data)
	request.seconds = seconds
	return await _submit(request)


## Empties a target into a letter. The value is the letter's number, or 0 if nothing left.
func mail_from(
	player: String,
	text: String,
	from: CofferTarget,
	keeps: PackedStringArray = [],
	keeps_bound: bool = false,
	seconds: int = 0,
) -> CofferAnswer:
	var request := CofferWire.MailFromSection.new()
	request.player = player
	request.text = text.to_utf8_buffer()
	request.from = _Arguments.target(from)
	request.keep.names = keeps.duplicate()
	request.keep.bound = keeps_bound
	request.seconds = seconds
	return await _submit(request)


## Moves back what those [CofferRecord]s moved. The answer's one record has the plan, so try a dry
## run first.
func undo(records: Array) -> CofferAnswer:
	var request := CofferWire.UndoSection.new()
	request.records = _Arguments.record_ids(records)
	return await _submit(request)


## Lets a consumer miss the oldest events, so that it never holds the world back.
func set_lossy(consumer: String, is_lossy: bool) -> CofferAnswer:
	var request := CofferWire.SetLossySection.new()
	request.consumer = consumer
	request.is_lossy = is_lossy
	return await _submit(request)


## Gives one stack any value that JSON can hold, or none with [code]null[/code]. The value is its
## serial.
func set_data(stack: CofferTarget, data: Variant) -> CofferAnswer:
	var request := CofferWire.SetDataSection.new()
	request.target = _Arguments.target(stack)
	request.json = _Arguments.json(data)
	return await _submit(request)


## Binds one stack to a name, or else to its holder.
func bind_stack(stack: CofferTarget, to: String = "") -> CofferAnswer:
	var request := CofferWire.BindSection.new()
	request.target = _Arguments.target(stack)
	request.name = to
	return await _submit(request)


## Frees a bound stack.
func unbind_stack(stack: CofferTarget) -> CofferAnswer:
	var request := CofferWire.UnbindSection.new()
	request.target = _Arguments.target(stack)
	return await _submit(request)


## Marks a chest as a name's own, so that it takes what is bound to that name. An empty name takes
## the mark off.
func assign_chest(chest: String, to: String) -> CofferAnswer:
	var request := CofferWire.AssignChestSection.new()
	request.chest = chest
	request.name = to
	return await _submit(request)


## Undoes those transactions, and makes again what they destroyed.
func restore(records: Array) -> CofferAnswer:
	var request := CofferWire.RestoreSection.new()
	request.records = _Arguments.record_ids(records)
	return await _submit(request)


## Sends every player, online or not, new units in a letter. The value is the mailing's number.
func mail_all(
	text: String,
	item: String,
	units: int = 1,
	tags: Dictionary = {},
	data: Variant = null,
	seconds: int = 0,
) -> CofferAnswer:
	var request := CofferWire.MailAllSection.new()
	request.text = text.to_utf8_buffer()
	request.item_keys[&"item"] = item
	request.count = units
	request.tags = _Arguments.tags(tags)
	request.has_tags = not tags.is_empty()
	request.data = _Arguments.json(data)
	request.seconds = seconds
	return await _submit(request)


## Destroys that many units of any items with that type or slot tag, or else none.
func remove_any(from: CofferTarget, kind: String, units: int = 1) -> CofferAnswer:
	var request := CofferWire.RemoveAnySection.new()
	request.from = _Arguments.target(from)
	request.kind = kind
	request.count = units
	return await _submit(request)


## Rolls a loot table into a player or a chest. The value counts the stacks that found no room, and
## wait past the end.
func roll(table: String, holder: CofferTarget, times: int = 1) -> CofferAnswer:
	var request := CofferWire.RollSection.new()
	request.table = table
	request.owner = _Arguments.owner(holder)
	request.times = times
	return await _submit(request)


## Rolls a loot table onto the ground. The value is the pile's number, or 0 if nothing dropped.
func roll_pile(
	table: String,
	times: int = 1,
	is_public: bool = true,
	seconds: int = 0,
) -> CofferAnswer:
	var request := CofferWire.RollPileSection.new()
	request.table = table
	request.times = times
	request.is_public = is_public
	request.seconds = seconds
	return await _submit(request)


## Rolls a loot table into a letter. The value is the letter's number, or 0 if nothing dropped.
func roll_letter(table: String, player: String, text: String, times: int = 1) -> CofferAnswer:
	var request := CofferWire.RollLetterSection.new()
	request.table = table
	request.player = player
	request.text = text.to_utf8_buffer()
	request.times = times
	return await _submit(request)


## As [method allow_chest_only], for each member of a group.
func allow_group(
	chest: String,
	group: String,
	verbs: int,
	container: String = "",
	quota: int = 0,
	period: int = 0,
	seconds: int = 0,
	ends_with_session: bool = false,
) -> CofferAnswer:
	var request := CofferWire.AllowGroupSection.new()
	request.chest = chest
	request.group = group
	request.verbs = verbs if verbs else -1
	request.container = container
	request.quota = quota
	request.period = period
	request.seconds = seconds
	request.with_session = ends_with_session
	return await _submit(request)


## Ends a group's rights to a chest, or only the one for a container.
func revoke_group(chest: String, group: String, container: String = "") -> CofferAnswer:
	var request := CofferWire.RevokeGroupSection.new()
	request.chest = chest
	request.group = group
	request.container = container
	return await _submit(request)


## Makes a player a member of a group: for some seconds or, with 0, for good.
func join_group(
	group: String,
	player: String,
	seconds: int = 0,
	ends_with_session: bool = false,
) -> CofferAnswer:
	var request := CofferWire.JoinGroupSection.new()
	request.group = group
	request.player = player
	request.seconds = seconds
	request.with_session = ends_with_session
	return await _submit(request)


## Takes a player out of a group.
func leave_group(group: String, player: String) -> CofferAnswer:
	var request := CofferWire.LeaveGroupSection.new()
	request.group = group
	request.player = player
	return await _submit(request)


## Cancels a player's timed crafts with that number. The value is the crafts that were left.
func cancel_order_of(player: String, order: int) -> CofferAnswer:
	var request := CofferWire.CancelOrderOfSection.new()
	request.player = player
	request.order = order
	return await _submit(request)


## For tests, on a server with [code]--test-clock[/code]: waits until all that is due has happened,
## and then moves the world clock ahead.
func advance_clock(seconds: int) -> CofferAnswer:
	var request := CofferWire.AdvanceSection.new()
	request.seconds = seconds
	return await _submit(request)


## Is answered once all earlier requests are.
func sync() -> CofferAnswer:
	var request := CofferWire.SyncSection.new()
	return await _submit(request)


## Fetches a player or chest once, as [member CofferAnswer.inventory].
func inspect(holder: CofferTarget) -> CofferAnswer:
	var request := CofferWire.InspectSection.new()
	request.owner = _Arguments.owner(holder)
	return await _submit(request)


## The value is how many units of the item were made and not destroyed.
func supply(item: String) -> CofferAnswer:
	var request := CofferWire.SupplySection.new()
	request.item = item
	return await _submit(request)


## Lists up to 256 connected players after that name, in [member CofferAnswer.entries]. The value is
## 1 if there are more.
func list_online(after: String = "") -> CofferAnswer:
	var request := CofferWire.OnlineSection.new()
	request.after = after
	return await _submit(request)


## Has the server read its catalog again. The detail lists any faults.
func reload_catalog() -> CofferAnswer:
	var request := CofferWire.ReloadSection.new()
	return await _submit(request)


## Lists chests, as [method list_online] does players. Piles have the prefix [code]pile.[/code].
func list_chests(prefix: String = "", after: String = "") -> CofferAnswer:
	var request := CofferWire.ChestsSection.new()
	request.prefix = prefix
	request.after = after
	return await _submit(request)


## Lists who may open a chest, or a player's banks, flags and groups, as [method list_online] does
## players.
func list_rights(holder: CofferTarget, after: String = "") -> CofferAnswer:
	var request := CofferWire.RightsSection.new()
	request.owner = _Arguments.owner(holder)
	request.after = after
	return await _submit(request)


## Lists the stocks of up to 256 offers after that item, in [member CofferAnswer.entries]. The value
## is 1 if there are more.
func list_stocks(shop: String, buys: bool = false, after: String = "") -> CofferAnswer:
	var request := CofferWire.StocksSection.new()
	request.shop = shop
	request.buys = buys
	request.after = after
	return await _submit(request)


## Lists a player's mail in [member CofferAnswer.letters].
func list_letters(player: String) -> CofferAnswer:
	var request := CofferWire.LettersSection.new()
	request.player = player
	return await _submit(request)


## Lists a page of the ledger in [member CofferAnswer.records]. For the next, pass the two numbers
## of [member CofferAnswer.more].
func history(
	holder: CofferTarget = null,
	item: String = "",
	by: String = "",
	until_ms: int = 0,
	since_ms: int = 0,
	after: int = 0,
) -> CofferAnswer:
	var request := CofferWire.HistorySection.new()
	request.owner = _Arguments.party(holder)
	request.item = item
	request.by = by
	request.until_ms = until_ms
	request.since_ms = since_ms
	request.after = after
	return await _submit(request)


## Lists what was made and destroyed by each cause, in [member CofferAnswer.flows]: of that item, or
## else of 256 items. The value is 1 if there are more.
func list_flows(item: String = "", after: String = "") -> CofferAnswer:
	var request := CofferWire.FlowsSection.new()
	request.item = item
	request.after = after
	return await _submit(request)


## Fetches all that the client may see, anew.
func refresh() -> CofferAnswer:
	var request := CofferWire.RefreshSection.new()
	return await _submit(request)


## The value counts the item's units in all saved slots.
func recount(item: String) -> CofferAnswer:
	var request := CofferWire.RecountSection.new()
	request.item = item
	return await _submit(request)


## Lists the life of the stack with that serial, in pages as [method history] does.
func trace(serial: int, since_ms: int = 0, after: int = 0) -> CofferAnswer:
	var request := CofferWire.TraceSection.new()
	request.serial = serial
	request.since_ms = since_ms
	request.after = after
	return await _submit(request)


## Lists all players whose names start with the prefix, ignoring case, as [method list_online] does
## those who are online.
func list_players(prefix: String = "", after: String = "") -> CofferAnswer:
	var request := CofferWire.PlayersSection.new()
	request.prefix = prefix
	request.after = after
	return await _submit(request)


## Lists the mailings that are under way, in [member CofferAnswer.entries].
func list_mailings() -> CofferAnswer:
	var request := CofferWire.MailingsSection.new()
	return await _submit(request)


## Lists the rights that groups have to a chest, as [method list_rights] does those of players.
func list_group_rights(chest: String, after: String = "") -> CofferAnswer:
	var request := CofferWire.GroupRightsSection.new()
	request.chest = chest
	request.after = after
	return await _submit(request)
