@tool
extends RefCounted
## How many units a shop has left to sell and to buy, as it was last asked.

signal changed

var _sells: Dictionary[String, int] = {}
var _buys: Dictionary[String, int] = {}
# Only the latest fetch counts.
var _fetches := 0


## It is -1 for an offer that has no end, or whose stock is not known yet.
func left_of(offer: CofferOffer, buys: bool) -> int:
	return (_buys if buys else _sells).get(offer.item, -1) if offer.has_stock else -1


func forget() -> void:
	_fetches += 1
	_sells = {}
	_buys = {}


func fetch(player: CofferPlayer, shop: CofferShop) -> void:
	_fetches += 1
	var this_fetch := _fetches
	var sells := await _list(player, shop.key, shop.sells, false)
	var buys := await _list(player, shop.key, shop.buys, true)
	if this_fetch == _fetches:
		_sells = sells
		_buys = buys
		changed.emit()


func _list(
	player: CofferPlayer, shop: String, offers: Array[CofferOffer], buys: bool
) -> Dictionary[String, int]:
	var stocks: Dictionary[String, int] = {}
	var has_more := offers.any(func(offer: CofferOffer) -> bool: return offer.has_stock)
	var after := ""
	while has_more:
		var answer := await player.list_stocks(shop, buys, after)
		for entry in answer.entries:
			stocks[entry.name] = entry.value
			after = entry.name
		has_more = answer.ok and answer.value == 1
	return stocks
