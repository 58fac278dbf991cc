class_name CofferShop
extends RefCounted
## A shop of the catalog. A player can use it while they have the flag [code]shop:KEY[/code].

## The shop's name.
var key: String
## What a player can buy here.
var sells: Array[CofferOffer] = []
## What a player can sell here.
var buys: Array[CofferOffer] = []


func _init(entry: Dictionary) -> void:
	key = entry["key"]
	var restock_seconds: int = entry.get("restock_seconds", 0)
	for offer: Dictionary in entry.get("sells", []):
		sells.append(CofferOffer.new(key, offer, restock_seconds))
	for offer: Dictionary in entry.get("buys", []):
		buys.append(CofferOffer.new(key, offer, restock_seconds))


## The offer under which the shop buys that item, or [code]null[/code].
func offer_to_buy(item: String) -> CofferOffer:
	for offer in buys:
		if offer.item == item:
			return offer
	return null
