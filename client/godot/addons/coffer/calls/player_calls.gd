# Made from proto/schema.def by `./dev generate`. Do not edit.
@abstract
class_name CofferPlayerCalls
extends CofferClient
## The requests of a [CofferPlayer].
##
## Await any of them for its [CofferAnswer], or just call it. "The value" is
## [member CofferAnswer.value].


@abstract func _handle_of(chest_name: String) -> int


## A left click: picks up the stack, puts down what is held, merges the two, or swaps them.
func click(slot: CofferSlot) -> CofferAnswer:
	var request := CofferWire.ClickSection.new()
	request.place = _Arguments.place(slot)
	return await _submit(request)


## A right click: picks up half, or puts down one.
func right_click(slot: CofferSlot) -> CofferAnswer:
	var request := CofferWire.ClickSection.new()
	request.place = _Arguments.place(slot)
	request.right = true
	return await _submit(request)


## Sends the stack across: out of a chest, or into the open chest with that name. With no chest, it
## is equipped or put away.
func shift(slot: CofferSlot, chest_name: String = "") -> CofferAnswer:
	var request := CofferWire.ShiftSection.new()
	request.place = _Arguments.place(slot)
	request.chest = _handle_of(chest_name) if chest_name else 0
	return await _submit(request)


## A double click: gathers the item onto the cursor, also from the open chest with that name.
func gather(slot: CofferSlot, chest_name: String = "") -> CofferAnswer:
	var request := CofferWire.GatherSection.new()
	request.place = _Arguments.place(slot)
	request.chest = _handle_of(chest_name) if chest_name else 0
	return await _submit(request)


## Spreads the held stack over up to 128 [CofferSlot]s, evenly or one to each.
func drag(slots: Array, one_each: bool = false) -> CofferAnswer:
	var request := CofferWire.DragSection.new()
	request.places = _Arguments.places(slots)
	request.one_each = one_each
	return await _submit(request)


## Moves units to another slot, and perhaps turns them. A whole stack swaps with another item.
func move(
	from: CofferSlot,
	to: CofferSlot,
	units: int = Coffer.ALL,
	turns: bool = false,
) -> CofferAnswer:
	var request := CofferWire.MoveSection.new()
	request.from = _Arguments.place(from)
	request.to = _Arguments.place(to)
	request.count = units
	request.up_to = units == Coffer.ALL
	request.turn = turns
	return await _submit(request)


## Merges a container's stacks, and lays them out in order.
func sort(container: CofferContainer) -> CofferAnswer:
	var request := CofferWire.SortSection.new()
	request.inventory = _Arguments.NOT_OPEN
	if container != null:
		request.container = container.key
		request.inventory = container.handle
	return await _submit(request)


## Takes all that fits out of the open chest.
func take_all(chest_name: String) -> CofferAnswer:
	var request := CofferWire.TakeAllSection.new()
	request.chest = _handle_of(chest_name)
	return await _submit(request)


## Destroys units.
func discard(slot: CofferSlot, units: int = Coffer.ALL) -> CofferAnswer:
	var request := CofferWire.DiscardSection.new()
	request.place = _Arguments.place(slot)
	request.count = units
	request.up_to = units == Coffer.ALL
	return await _submit(request)


## Crafts the recipe with that key; with [constant Coffer.ALL], as often as it can. The value is the
## times crafted.
func craft(recipe: String, times: int = 1) -> CofferAnswer:
	var request := CofferWire.CraftSection.new()
	request.recipe_keys[&"recipe"] = recipe
	request.times = times
	request.up_to = times == Coffer.ALL
	return await _submit(request)


## Opens a chest that is public, or that the game has allowed. A lost link closes it.
func open(chest_name: String) -> CofferAnswer:
	var request := CofferWire.OpenSection.new()
	request.chest = chest_name
	return await _submit(request)


## Closes an open chest.
func close(chest_name: String) -> CofferAnswer:
	var request := CofferWire.CloseSection.new()
	request.chest = _handle_of(chest_name)
	return await _submit(request)


## Turns a stack where it lies, or on the cursor.
func turn(slot: CofferSlot) -> CofferAnswer:
	var request := CofferWire.TurnSection.new()
	request.place = _Arguments.place(slot)
	return await _submit(request)


## Uses one unit. The game's server hears of it, with up to 256 bytes of aim.
func use(slot: CofferSlot, aim: PackedByteArray = PackedByteArray()) -> CofferAnswer:
	var request := CofferWire.UseSection.new()
	request.place = _Arguments.place(slot)
	request.aim = aim.duplicate()
	return await _submit(request)


## Applies one stack to another, as the catalog's combines say. The value is the units spent.
func combine(applied: CofferSlot, to: CofferSlot) -> CofferAnswer:
	var request := CofferWire.CombineSection.new()
	request.applied = _Arguments.place(applied)
	request.to = _Arguments.place(to)
	return await _submit(request)


## Points a slot of the belt at a carried stack.
func set_belt(belt_slot: int, slot: CofferSlot) -> CofferAnswer:
	var request := CofferWire.BeltSection.new()
	request.slot = belt_slot
	request.place = _Arguments.place(slot)
	return await _submit(request)


## Clears a slot of the belt.
func clear_belt(belt_slot: int) -> CofferAnswer:
	var request := CofferWire.UnbeltSection.new()
	request.slot = belt_slot
	return await _submit(request)


## Draws, puts away or uses what a slot of the belt points at.
func press(belt_slot: int, aim: PackedByteArray = PackedByteArray()) -> CofferAnswer:
	var request := CofferWire.PressSection.new()
	request.slot = belt_slot
	request.aim = aim.duplicate()
	return await _submit(request)


## Drops units into a new pile. The value is its number N: it is the chest [code]pile.N[/code].
func drop(slot: CofferSlot, units: int = Coffer.ALL) -> CofferAnswer:
	var request := CofferWire.DropSection.new()
	request.place = _Arguments.place(slot)
	request.count = units
	request.up_to = units == Coffer.ALL
	return await _submit(request)


## Takes all that fits from a pile, such as [code]pile.1[/code]. The value is the units that stay.
func pick_up(pile: String) -> CofferAnswer:
	var request := CofferWire.PickUpSection.new()
	request.pile = pile
	return await _submit(request)


## Selects a slot of the hotbar.
func select(hotbar_slot: int) -> CofferAnswer:
	var request := CofferWire.SelectSection.new()
	request.slot = hotbar_slot
	return await _submit(request)


## Swaps a slot with one of the hotbar.
func hotbar_swap(slot: CofferSlot, hotbar_slot: int) -> CofferAnswer:
	var request := CofferWire.HotbarSwapSection.new()
	request.place = _Arguments.place(slot)
	request.slot = hotbar_slot
	return await _submit(request)


## Puts all storage outside the hotbar into the open chest.
func deposit_all(chest_name: String) -> CofferAnswer:
	var request := CofferWire.DepositSection.new()
	request.chest = _handle_of(chest_name)
	return await _submit(request)


## Deposits only the items that the chest already has.
func quick_stack(chest_name: String) -> CofferAnswer:
	var request := CofferWire.DepositSection.new()
	request.chest = _handle_of(chest_name)
	request.only_known = true
	return await _submit(request)


## Buys under an offer of a shop's [member CofferShop.sells], unless its price has changed.
func buy(offer: CofferOffer, units: int = 1) -> CofferAnswer:
	var request := CofferWire.BuySection.new()
	if offer != null:
		request.shop = offer.shop
		request.item = offer.item
		request.price = _Arguments.amounts(offer.price)
	request.count = units
	return await _submit(request)


## Asks a player to trade. The trade opens once both have asked.
func trade_ask(player: String) -> CofferAnswer:
	var request := CofferWire.TradeAskSection.new()
	request.player = player
	return await _submit(request)


## Ends the open trade, or takes back an ask.
func trade_cancel() -> CofferAnswer:
	var request := CofferWire.TradeCancelSection.new()
	return await _submit(request)


## Sends units in a letter, which needs the flag [code]mail[/code]. The value is the letter's
## number.
func mail(player: String, text: String, slot: CofferSlot, units: int = Coffer.ALL) -> CofferAnswer:
	var request := CofferWire.MailSection.new()
	request.player = player
	request.text = text.to_utf8_buffer()
	request.place = _Arguments.place(slot)
	request.count = units
	request.up_to = units == Coffer.ALL
	return await _submit(request)


## Takes all that fits from a letter. The value is the units that stay.
func claim(letter: int) -> CofferAnswer:
	var request := CofferWire.ClaimSection.new()
	request.letter = letter
	return await _submit(request)


## Cancels the timed crafts with that number, and returns their inputs. The value is the crafts that
## were left.
func cancel_order(order: int) -> CofferAnswer:
	var request := CofferWire.CancelOrderSection.new()
	request.order = order
	return await _submit(request)


## Is answered once all earlier requests are.
func sync() -> CofferAnswer:
	var request := CofferWire.SyncSection.new()
	return await _submit(request)


## Lists the stocks of up to 256 offers after that item, in [member CofferAnswer.entries]. The value
## is 1 if there are more.
func list_stocks(shop: String, buys: bool = false, after: String = "") -> CofferAnswer:
	var request := CofferWire.StocksSection.new()
	request.shop = shop
	request.buys = buys
	request.after = after
	return await _submit(request)


## Fetches all that the client may see, anew.
func refresh() -> CofferAnswer:
	var request := CofferWire.RefreshSection.new()
	return await _submit(request)
