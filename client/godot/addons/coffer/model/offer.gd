class_name CofferOffer
extends RefCounted
## An item that a shop sells or buys.

const _Fields := preload("fields.gd")

## The shop's key.
var shop: String
## The item's key.
var item: String
## What one unit costs, by the items' keys. See [method price_of] for a worn one.
var price: Dictionary[String, int]
## Whether it can run out. [method CofferPlayerCalls.list_stocks] tells how many are left.
var has_stock: bool
## The seconds from one restock to the next, or 0 for never.
var restock_seconds: int
## Whether the shop pays in full for a worn item.
var ignores_wear: bool


func _init(shop_key: String, entry: Dictionary, shops_restock_seconds := 0) -> void:
	shop = shop_key
	item = entry["item"]
	price = _Fields.counts(entry, "price")
	has_stock = entry.has("stock")
	restock_seconds = entry.get("restock_seconds", shops_restock_seconds) if has_stock else 0
	ignores_wear = entry.get("ignores_wear", false)


## What the shop pays for one unit of [param stack], which is less if it is worn. It can be empty.
func price_of(stack: CofferStack) -> Dictionary[String, int]:
	var paid: Dictionary[String, int] = {}
	for currency in price:
		var count := price[currency] if ignores_wear else _scale_by_wear(price[currency], stack)
		if count > 0:
			paid[currency] = count
	return paid


static func _scale_by_wear(full_price: int, stack: CofferStack) -> int:
	var count := full_price
	for tag in stack.item.breaks_at_zero:
		var full: int = stack.item.tags.get(tag, 0)
		var left: int = stack.tags.get(tag, 0)
		if left < full:
			@warning_ignore("integer_division")
			count = count * left / full
	return count
