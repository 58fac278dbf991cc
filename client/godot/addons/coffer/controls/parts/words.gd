@tool
extends RefCounted
## Puts the catalog's things into the player's language.

# These reasons' own texts are written for a developer.
const _FOR_PLAYERS: Dictionary[StringName, String] = {
	CofferReason.NOT_ALLOWED: "That is not allowed",
	CofferReason.STALE_REVISION: "That has just changed",
	CofferReason.MISSING_FLAG: "That cannot be made here",
	CofferReason.SOLD_OUT: "Sold out",
}


static func say(text: String) -> String:
	return TranslationServer.translate(text)


## A key such as "iron_ore" is translated as it is, or else as "Iron Ore".
static func of_key(key: String) -> String:
	var translated := say(key)
	return translated if translated != key else say(key.capitalize())


static func of_item(item: CofferItem) -> String:
	return say(item.name) if item.entry.has("name") else of_key(item.key)


static func of_units(item: CofferItem, units: int) -> String:
	return of_item(item) if units == 1 else "%s ×%d" % [of_item(item), units]


## Such as "30 Gold, 2 Iron Ingot".
static func of_amounts(amounts: Dictionary[String, int], catalog: CofferCatalog) -> String:
	var parts := PackedStringArray()
	for key in amounts:
		parts.append("%d %s" % [amounts[key], of_item(catalog.item(key))])
	return ", ".join(parts) if parts else say("Nothing")


## Such as "1 Nail, 8 of any Plank".
static func of_needs(
	items: Dictionary[String, int], kinds: Dictionary[String, int], catalog: CofferCatalog
) -> String:
	var parts := PackedStringArray([of_amounts(items, catalog)] if items or not kinds else [])
	for kind in kinds:
		parts.append(say("%d of any %s") % [kinds[kind], of_key(kind)])
	return ", ".join(parts)


static func of_reason(reason: StringName) -> String:
	var english: String = _FOR_PLAYERS.get(reason, CofferReason.text_of(reason))
	var text := say(english)
	return text.left(1).to_upper() + text.substr(1)


static func of_weight(weight: float) -> String:
	return String.num(weight, 3).trim_suffix(".0")


## At most five characters. It rounds down, so that it never promises too much.
static func of_count(count: int) -> String:
	if count < 100_000:
		return str(count)
	return "%dk" % floori(count / 1e3) if count < 10_000_000 else "%dM" % floori(count / 1e6)
