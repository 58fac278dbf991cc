@tool
class_name CofferShopPanel
extends CofferPanel
## A shop's wares, and the player's stacks that it would buy.
##
## [codeblock]
## game.allow_flag("shop:smith", "ann")  # On the game's server.
## panel.shop_key = "smith"
## [/codeblock]
## A stack that is shift-clicked or dragged here is chosen for sale. Only the button sells it.

const _Stocks := preload("parts/stocks.gd")

## The shop's key in the catalog.
@export var shop_key := "":
	set(value):
		shop_key = value
		queue_refresh()
## The most offers that it asks room for. With more it scrolls.
@export_range(1, 64) var max_rows := 4:
	set(value):
		max_rows = maxi(value, 1)
		queue_refresh()

var _shop: CofferShop
var _stocks := _Stocks.new()
# The shop whose stocks have been asked for, since the player last came to it.
var _fetched: CofferShop
var _offers_to_buy: Dictionary[String, CofferOffer] = {}
var _is_selling := false
# One entry for each row. While buying, there are no slots or stacks.
var _offers: Array[CofferOffer] = []
var _slots: Array[CofferSlot] = []
var _stacks: Array[CofferStack] = []
# What is chosen is kept by item and slot, so that another row never moves under the button.
var _chosen_item := ""
var _chosen_slot: CofferSlot
var _units := 1

var _tabs: Array[Button] = []
var _shelf: _Shelf
var _total: Label
var _units_label: Label
var _deal: Button


func _init() -> void:
	super()
	var tabs := _Widgets.row(_body)
	_tabs.append(_Widgets.button(tabs, "Wares", _switch.bind(false)))
	_tabs.append(_Widgets.button(tabs, "Your items", _switch.bind(true)))
	_shelf = _new_shelf(_body, _Shelf.new(1, 1, max_rows), _describe)
	_shelf.size_flags_vertical = SIZE_EXPAND_FILL
	_shelf.pressed.connect(_choose.unbind(1))
	_shelf.confirmed.connect(func(_index: int) -> void: _deal.grab_focus())
	_total = _Widgets.label(_body, true)
	var row := _Widgets.row(_body)
	_Widgets.button(row, "−", func() -> void: _set_units(_units - 1))
	_units_label = _Widgets.label(row)
	_units_label.custom_minimum_size.x = 36
	_units_label.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_Widgets.button(row, "+", func() -> void: _set_units(_units + 1))
	_Widgets.button(row, "Max", func() -> void: _set_units(_most_units()))
	_deal = _Widgets.button(row, "Buy", _make_deal)
	_deal.size_flags_stretch_ratio = 2
	_stocks.changed.connect(queue_refresh)
	_stocks.outdated.connect(_fetch_again)


func receives_stacks() -> bool:
	return _is_at_shop()


func receive_stack(slot: CofferSlot, units: int) -> void:
	var item := player.stack(slot).item.key
	if not _offers_to_buy.has(item):
		_show_notice(tr("The shop does not buy that"), _shelf)
		return
	_is_selling = true
	_chosen_item = item
	_chosen_slot = slot
	_units = units
	_refresh()
	_reveal_chosen.call_deferred()


func _theme_type() -> StringName:
	return &"CofferShopPanel"


func _default_title() -> String:
	return _Words.of_key(shop_key) if shop_key else tr("Shop")


func _before_refresh() -> void:
	var shop := player.catalog.shop(shop_key) if _binding.inventory != null else null
	if shop != _shop:
		_shop = shop
		_stocks.forget()
		_offers_to_buy.clear()
		for offer: CofferOffer in shop.buys if shop != null else []:
			_offers_to_buy[offer.item] = offer
	var wanted := _shop if is_visible_in_tree() and _is_at_shop() else null
	if wanted != _fetched and wanted != null:
		_stocks.fetch(player, wanted)
	_fetched = wanted


func _refresh() -> void:
	_list_rows()
	if _chosen_item.is_empty() and _offers and not _is_selling:
		_chosen_item = _offers[0].item
	var index := _chosen_index()
	_shelf.max_rows = max_rows
	_shelf.count = _offers.size()
	_shelf.selected = index
	for i in _tabs.size():
		_tabs[i].toggle_mode = true
		_tabs[i].set_pressed_no_signal(i == int(_is_selling))
	_units = clampi(_units, 1, maxi(_most_units(), 1))
	_units_label.text = str(_units)
	_deal.text = "Sell" if _is_selling else "Buy"
	_deal.disabled = not _is_at_shop() or _most_units() == 0
	_total.add_theme_font_size_override(&"font_size", roundi(_look.font_size * 0.85))
	if not _is_at_shop():
		_write(_total, tr("You are not at this shop"), _look.heading_color)
	elif index < 0:
		_write(_total, tr("Choose an item" if _offers else "Nothing to offer"), _look.heading_color)
	else:
		var total := _price_of(index).duplicate()
		for item: String in total:
			total[item] *= _units
		var text := tr("You get: %s" if _is_selling else "You pay: %s")
		var color := _look.bad_color if _deal.disabled else _look.text_color
		_write(_total, text % _Words.of_amounts(total, player.catalog), color)


func _is_at_shop() -> bool:
	var is_joined := _binding.live != null and player.status == CofferClient.Status.JOINED
	return is_joined and _shop != null and "shop:" + shop_key in player.flags


func _list_rows() -> void:
	_offers = []
	_slots = []
	_stacks = []
	if _shop == null:
		return
	if not _is_selling:
		_offers = _shop.sells
		return
	for container in player.inventory.carried():
		for index in container.stacks:
			var stack := container.stacks[index]
			if _offers_to_buy.has(stack.item.key):
				_offers.append(_offers_to_buy[stack.item.key])
				_slots.append(container.slot(index))
				_stacks.append(stack)


func _describe(index: int, face: _Face) -> void:
	if _binding.inventory == null:
		return
	var left := _stocks.left_of(_offers[index], _is_selling)
	face.stack = _stacks[index] if _is_selling else _sample(_offers[index].item, 1)
	face.caption = _Words.of_item(face.stack.item)
	face.note = _Words.of_amounts(_price_of(index), player.catalog)
	if left >= 0:
		face.note += " · " + tr("wants %d" if _is_selling else "%d left") % left
	face.is_dimmed = left == 0
	face.is_note_bad = _most_units_of(index) == 0


func _price_of(index: int) -> Dictionary[String, int]:
	return _offers[index].price_of(_stacks[index]) if _is_selling else _offers[index].price


func _chosen_index() -> int:
	for index in _offers.size():
		if _offers[index].item == _chosen_item:
			if not _is_selling or _slots[index].equals(_chosen_slot):
				return index
	return -1


func _most_units() -> int:
	return _most_units_of(_chosen_index()) if _chosen_index() >= 0 else 0


func _most_units_of(index: int) -> int:
	var most := _stacks[index].count if _is_selling else Coffer.ALL
	if not _is_selling:
		var price := _offers[index].price
		for item in price:
			@warning_ignore("integer_division")
			most = mini(most, player.inventory.spendable(item) / price[item])
	var left := _stocks.left_of(_offers[index], _is_selling)
	return mini(most, left) if left >= 0 else most


func _switch(is_selling: bool) -> void:
	_is_selling = is_selling
	_chosen_item = ""
	_units = 1
	_shelf.scroll = 0
	_refresh()


func _choose(index: int) -> void:
	_chosen_item = _offers[index].item
	_chosen_slot = _slots[index] if _is_selling else null
	_units = 1
	_refresh()


func _reveal_chosen() -> void:
	_shelf.focused_index = _chosen_index()


func _set_units(units: int) -> void:
	_units = units
	_refresh()


func _make_deal() -> void:
	var index := _chosen_index()
	if index >= 0:
		var offer := _offers[index]
		var sale := player.sell.bind(offer, _chosen_slot, _units)
		var purchase := player.buy.bind(offer, _units)
		_send(_then_fetch_stocks.bind(sale if _is_selling else purchase), _deal)


func _then_fetch_stocks(request: Callable) -> Signal:
	return _Requests.make(request, _on_deal_answered)


# Also after a refusal, which may be because others have bought the stock.
func _on_deal_answered(_answer: CofferAnswer) -> void:
	_fetch_again()


func _fetch_again() -> void:
	_fetched = null
	queue_refresh()
