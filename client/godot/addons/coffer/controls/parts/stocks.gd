@tool
extends RefCounted
## How many units a shop has left to sell and to buy, as it was last asked.

signal changed
## The shop has restocked since.
signal outdated

const Requests := preload("requests.gd")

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
	for buys: bool in [false, true]:
		var offers := shop.buys if buys else shop.sells
		if offers.any(func(offer: CofferOffer) -> bool: return offer.has_stock):
			_ask_for_page(player, shop.key, buys, {})


# `found` has the earlier pages.
func _ask_for_page(
	player: CofferPlayer, shop: String, buys: bool, found: Dictionary[String, int]
) -> void:
	var after: String = found.keys().back() if found else ""
	var on_page := _on_page.bind(_fetches, player, shop, buys, found)
	Requests.make_unasked(player.list_stocks.bind(shop, buys, after), on_page)


func _on_page(
	answer: CofferAnswer,
	its_fetch: int,
	player: CofferPlayer,
	shop: String,
	buys: bool,
	found: Dictionary[String, int],
) -> void:
	if its_fetch != _fetches:
		return
	var soonest := Coffer.ALL
	for entry in answer.entries:
		found[entry.name] = entry.value
		if entry.seconds > 0:
			soonest = mini(soonest, entry.seconds)
	if soonest < Coffer.ALL and player.is_inside_tree():
		var timer := player.get_tree().create_timer(soonest, true, false, true)
		timer.timeout.connect(_on_restocked.bind(its_fetch))
	if answer.ok and answer.value == 1:
		_ask_for_page(player, shop, buys, found)
	else:
		(_buys if buys else _sells).assign(found)
		changed.emit()


func _on_restocked(its_fetch: int) -> void:
	if its_fetch == _fetches:
		outdated.emit()
