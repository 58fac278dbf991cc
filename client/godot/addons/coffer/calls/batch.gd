# Made from proto/schema.def by `./dev generate`. Do not edit.
class_name CofferBatch
extends "batch_base.gd"
## Up to 128 of the game's requests, which succeed or fail together.
##
## [codeblock]
## var batch := CofferBatch.new()
## batch.remove(ann, "gold", 10)
## batch.add(ann, "sword", 1, Coffer.Excess.REFUSED)
## var answer := await game.send_batch(batch)
## [/codeblock]
## "The value" of each step is in [member CofferAnswer.steps].


## Makes new units. They get the item's own tags unless others are given. If some are spilled or
## mailed, the value is the pile's or letter's number, and else the last stack's serial.
func add(
	to: CofferTarget,
	item: String,
	units: int = 1,
	excess: Coffer.Excess = Coffer.Excess.LEFT,
	tags: Dictionary = {},
	data: Variant = null,
) -> void:
	var request := CofferWire.AddSection.new()
	request.to = _Arguments.target(to)
	request.item_keys[&"item"] = item
	request.count = units
	request.excess = excess
	request.tags = _Arguments.tags(tags)
	request.has_tags = not tags.is_empty()
	request.data = _Arguments.json(data)
	sections.append(request)


## Destroys that many units of the item, or else none.
func remove(from: CofferTarget, item: String, units: int = 1) -> void:
	var request := CofferWire.RemoveSection.new()
	request.from = _Arguments.target(from)
	request.item_keys[&"item"] = item
	request.count = units
	sections.append(request)


## Makes a chest. With a layout, that decides its slots.
func create_chest(chest: String, slots: int, is_public: bool = false, layout: String = "") -> void:
	var request := CofferWire.CreateChestSection.new()
	request.chest = chest
	request.slots = slots
	request.is_public = is_public
	request.layout = layout
	sections.append(request)


## Makes a chest unless it exists. The value is 1 if it was made.
func ensure_chest(chest: String, slots: int, is_public: bool = false, layout: String = "") -> void:
	var request := CofferWire.CreateChestSection.new()
	request.chest = chest
	request.slots = slots
	request.is_public = is_public
	request.layout = layout
	request.if_absent = true
	sections.append(request)


## Destroys a chest, which must be empty unless its items are to be discarded.
func destroy_chest(chest: String, discards_items: bool = false) -> void:
	var request := CofferWire.DestroyChestSection.new()
	request.chest = chest
	request.discard = discards_items
	sections.append(request)


## Destroys a chest, and gives its items to a player or another chest.
func destroy_chest_into(chest: String, heir: CofferTarget) -> void:
	var request := CofferWire.DestroyChestIntoSection.new()
	request.chest = chest
	request.heir = _Arguments.owner(heir)
	sections.append(request)


## Lets a player open a chest: for some seconds or, with 0, for good. The right can also end with
## this session.
func allow_chest(
	chest: String,
	player: String,
	seconds: int = 0,
	ends_with_session: bool = false,
) -> void:
	var request := CofferWire.AllowSection.new()
	request.chest = chest
	request.player = player
	request.seconds = seconds
	request.with_session = ends_with_session
	sections.append(request)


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
) -> void:
	var request := CofferWire.AllowSection.new()
	request.chest = chest
	request.player = player
	request.verbs = verbs if verbs else -1
	request.container = container
	request.quota = quota
	request.period = period
	request.seconds = seconds
	request.with_session = ends_with_session
	sections.append(request)


## Ends a player's own rights to a chest, or only the one for a container. With no right left, the
## chest closes for them.
func revoke_chest(chest: String, player: String, container: String = "") -> void:
	var request := CofferWire.RevokeSection.new()
	request.chest = chest
	request.player = player
	request.container = container
	sections.append(request)


## Says whether anyone may open a chest, or pick up a pile.
func set_public(chest: String, is_public: bool) -> void:
	var request := CofferWire.SetPublicSection.new()
	request.chest = chest
	request.is_public = is_public
	sections.append(request)


## Replaces what one slot holds. Name the slot with [method CofferTarget.at_slot].
func set_slot(
	slot: CofferTarget,
	item: String,
	units: int = 1,
	tags: Dictionary = {},
	data: Variant = null,
) -> void:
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
	sections.append(request)


## Destroys units of one stack, whatever its item.
func spend(stack: CofferTarget, units: int = 1) -> void:
	var request := CofferWire.SpendSection.new()
	request.target = _Arguments.target(stack)
	request.count = units
	request.up_to = units == Coffer.ALL
	sections.append(request)


## Sets a tag of one stack. The value is the tag's new one.
func set_tag(stack: CofferTarget, tag: String, value: int) -> void:
	var request := CofferWire.RetagSection.new()
	request.target = _Arguments.target(stack)
	request.tag = tag
	request.amount = value
	request.how = 0
	sections.append(request)


## Raises a tag of one stack. The value is the tag's new one.
func raise_tag(stack: CofferTarget, tag: String, amount: int) -> void:
	var request := CofferWire.RetagSection.new()
	request.target = _Arguments.target(stack)
	request.tag = tag
	request.amount = amount
	request.how = 1
	sections.append(request)


## Lowers a tag of one stack, which may break it. The value is the tag's new one.
func lower_tag(stack: CofferTarget, tag: String, amount: int) -> void:
	var request := CofferWire.RetagSection.new()
	request.target = _Arguments.target(stack)
	request.tag = tag
	request.amount = amount
	request.how = 2
	sections.append(request)


## Unlocks one of a player's banks: for some seconds or, with 0, for good.
func allow_bank(
	bank: String,
	player: String,
	seconds: int = 0,
	ends_with_session: bool = false,
) -> void:
	var request := CofferWire.AllowBankSection.new()
	request.container = bank
	request.player = player
	request.seconds = seconds
	request.with_session = ends_with_session
	sections.append(request)


## Locks one of a player's banks.
func revoke_bank(bank: String, player: String) -> void:
	var request := CofferWire.RevokeBankSection.new()
	request.container = bank
	request.player = player
	sections.append(request)


## Puts new units on the ground, for some seconds or, with 0, for the item's own time. The value is
## the pile's number.
func make_pile(
	item: String,
	units: int = 1,
	is_public: bool = true,
	seconds: int = 0,
	tags: Dictionary = {},
	data: Variant = null,
) -> void:
	var request := CofferWire.MakePileSection.new()
	request.item_keys[&"item"] = item
	request.count = units
	request.is_public = is_public
	request.seconds = seconds
	request.tags = _Arguments.tags(tags)
	request.has_tags = not tags.is_empty()
	request.data = _Arguments.json(data)
	sections.append(request)


## Moves all stacks of a target, or none; of one stack it can move some units. The items and kinds
## in [param keeps] stay. The value is the units moved.
func transfer(
	from: CofferTarget,
	to: CofferTarget,
	units: int = Coffer.ALL,
	keeps: PackedStringArray = [],
	keeps_bound: bool = false,
) -> void:
	var request := CofferWire.TransferSection.new()
	request.from = _Arguments.target(from)
	request.to = _Arguments.target(to)
	request.count = _Arguments.count_or_zero(units)
	request.keep.names = keeps.duplicate()
	request.keep.bound = keeps_bound
	sections.append(request)


## Destroys all stacks of a target, but for the items and kinds in [param keeps]. The value is the
## units destroyed.
func clear(from: CofferTarget, keeps: PackedStringArray = [], keeps_bound: bool = false) -> void:
	var request := CofferWire.ClearSection.new()
	request.from = _Arguments.target(from)
	request.keep.names = keeps.duplicate()
	request.keep.bound = keeps_bound
	sections.append(request)


## Empties a target into a new pile, as at a death. The value is the pile's number, or 0 if nothing
## left.
func spill(
	from: CofferTarget,
	keeps: PackedStringArray = [],
	keeps_bound: bool = false,
	seconds: int = 0,
) -> void:
	var request := CofferWire.SpillSection.new()
	request.from = _Arguments.target(from)
	request.keep.names = keeps.duplicate()
	request.keep.bound = keeps_bound
	request.seconds = seconds
	sections.append(request)


## Picks up a pile for a player, who needs no right to it. The value is the units that stay.
func collect(pile: String, player: String) -> void:
	var request := CofferWire.CollectSection.new()
	request.pile = pile
	request.player = player
	sections.append(request)


## Crafts in a chest, as a furnace does, or for a player. It needs no flags. The value is the times
## crafted.
func craft_in(holder: CofferTarget, recipe: String, times: int = 1) -> void:
	var request := CofferWire.CraftInSection.new()
	request.owner = _Arguments.owner(holder)
	request.recipe_keys[&"recipe"] = recipe
	request.times = times
	request.up_to = times == Coffer.ALL
	sections.append(request)


## Gives a player a flag, such as [code]anvil[/code] or [code]shop:smith[/code]: for some seconds
## or, with 0, for good.
func allow_flag(
	flag: String,
	player: String,
	seconds: int = 0,
	ends_with_session: bool = false,
) -> void:
	var request := CofferWire.AllowFlagSection.new()
	request.flag = flag
	request.player = player
	request.seconds = seconds
	request.with_session = ends_with_session
	sections.append(request)


## Takes a flag from a player.
func revoke_flag(flag: String, player: String) -> void:
	var request := CofferWire.RevokeFlagSection.new()
	request.flag = flag
	request.player = player
	sections.append(request)


## Sets the stock of what a shop sells or, with [param buys], of what it buys.
func restock(shop: String, item: String, stock: int, buys: bool = false) -> void:
	var request := CofferWire.RestockSection.new()
	request.shop = shop
	request.item = item
	request.stock = stock
	request.buys = buys
	sections.append(request)


## Sends a player new units in a letter. The value is the letter's number.
func mail_new(
	player: String,
	text: String,
	item: String,
	units: int = 1,
	tags: Dictionary = {},
	data: Variant = null,
	seconds: int = 0,
) -> void:
	var request := CofferWire.MailNewSection.new()
	request.player = player
	request.text = text.to_utf8_buffer()
	request.item_keys[&"item"] = item
	request.count = units
	request.tags = _Arguments.tags(tags)
	request.has_tags = not tags.is_empty()
	request.data = _Arguments.json(data)
	request.seconds = seconds
	sections.append(request)


## Empties a target into a letter. The value is the letter's number, or 0 if nothing left.
func mail_from(
	player: String,
	text: String,
	from: CofferTarget,
	keeps: PackedStringArray = [],
	keeps_bound: bool = false,
	seconds: int = 0,
) -> void:
	var request := CofferWire.MailFromSection.new()
	request.player = player
	request.text = text.to_utf8_buffer()
	request.from = _Arguments.target(from)
	request.keep.names = keeps.duplicate()
	request.keep.bound = keeps_bound
	request.seconds = seconds
	sections.append(request)


## Gives one stack any value that JSON can hold, or none with [code]null[/code]. The value is its
## serial.
func set_data(stack: CofferTarget, data: Variant) -> void:
	var request := CofferWire.SetDataSection.new()
	request.target = _Arguments.target(stack)
	request.json = _Arguments.json(data)
	sections.append(request)


## Binds one stack to a name, or else to its holder.
func bind_stack(stack: CofferTarget, to: String = "") -> void:
	var request := CofferWire.BindSection.new()
	request.target = _Arguments.target(stack)
	request.name = to
	sections.append(request)


## Frees a bound stack.
func unbind_stack(stack: CofferTarget) -> void:
	var request := CofferWire.UnbindSection.new()
	request.target = _Arguments.target(stack)
	sections.append(request)


## Marks a chest as a name's own, so that it takes what is bound to that name. An empty name takes
## the mark off.
func assign_chest(chest: String, to: String) -> void:
	var request := CofferWire.AssignChestSection.new()
	request.chest = chest
	request.name = to
	sections.append(request)


## Destroys that many units of any items with that type or slot tag, or else none.
func remove_any(from: CofferTarget, kind: String, units: int = 1) -> void:
	var request := CofferWire.RemoveAnySection.new()
	request.from = _Arguments.target(from)
	request.kind = kind
	request.count = units
	sections.append(request)


## Rolls a loot table into a player or a chest. The value counts the stacks that found no room, and
## wait past the end.
func roll(table: String, holder: CofferTarget, times: int = 1) -> void:
	var request := CofferWire.RollSection.new()
	request.table = table
	request.owner = _Arguments.owner(holder)
	request.times = times
	sections.append(request)


## Rolls a loot table onto the ground. The value is the pile's number, or 0 if nothing dropped.
func roll_pile(table: String, times: int = 1, is_public: bool = true, seconds: int = 0) -> void:
	var request := CofferWire.RollPileSection.new()
	request.table = table
	request.times = times
	request.is_public = is_public
	request.seconds = seconds
	sections.append(request)


## Rolls a loot table into a letter. The value is the letter's number, or 0 if nothing dropped.
func roll_letter(table: String, player: String, text: String, times: int = 1) -> void:
	var request := CofferWire.RollLetterSection.new()
	request.table = table
	request.player = player
	request.text = text.to_utf8_buffer()
	request.times = times
	sections.append(request)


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
) -> void:
	var request := CofferWire.AllowGroupSection.new()
	request.chest = chest
	request.group = group
	request.verbs = verbs if verbs else -1
	request.container = container
	request.quota = quota
	request.period = period
	request.seconds = seconds
	request.with_session = ends_with_session
	sections.append(request)


## Ends a group's rights to a chest, or only the one for a container.
func revoke_group(chest: String, group: String, container: String = "") -> void:
	var request := CofferWire.RevokeGroupSection.new()
	request.chest = chest
	request.group = group
	request.container = container
	sections.append(request)


## Makes a player a member of a group: for some seconds or, with 0, for good.
func join_group(
	group: String,
	player: String,
	seconds: int = 0,
	ends_with_session: bool = false,
) -> void:
	var request := CofferWire.JoinGroupSection.new()
	request.group = group
	request.player = player
	request.seconds = seconds
	request.with_session = ends_with_session
	sections.append(request)


## Takes a player out of a group.
func leave_group(group: String, player: String) -> void:
	var request := CofferWire.LeaveGroupSection.new()
	request.group = group
	request.player = player
	sections.append(request)


## Cancels a player's timed crafts with that number. The value is the crafts that were left.
func cancel_order_of(player: String, order: int) -> void:
	var request := CofferWire.CancelOrderOfSection.new()
	request.player = player
	request.order = order
	sections.append(request)
