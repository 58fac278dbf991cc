@tool
extends RefCounted
## Puts the catalog's things into the player's language.

# These reasons' own texts are written for a developer.
const _FOR_PLAYERS: Dictionary[StringName, String] = {
	CofferReason.NOT_ALLOWED: "That is not allowed",
	CofferReason.STALE_REVISION: "That has just changed",
	CofferReason.MISSING_FLAG: "That cannot be made here",
	CofferReason.SOLD_OUT: "Sold out",
	CofferReason.OVER_QUOTA: "You may take no more for now",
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


## Its name, or else that of the first thing that it makes.
static func of_recipe(recipe: CofferRecipe, catalog: CofferCatalog) -> String:
	if recipe.entry.has("name"):
		return say(recipe.name)
	var outputs: Array[String] = recipe.outputs.keys()
	return of_item(catalog.item(outputs[0])) if outputs else of_key(recipe.key)


## Such as "Makes 1 Ingot from 2 Ore in 10 s".
static func of_craft(recipe: CofferRecipe, catalog: CofferCatalog) -> String:
	var takes := of_needs(recipe.inputs, recipe.any, catalog)
	var makes := of_amounts(recipe.outputs, catalog)
	if recipe.loot:
		makes = say("%s and a surprise") % makes if recipe.outputs else say("a surprise")
	if recipe.seconds > 0:
		return say("Makes %s from %s in %s") % [makes, takes, of_span(recipe.seconds * 1000)]
	return say("Makes %s from %s") % [makes, takes]


## Such as "Ingot ×3 · 8 s".
static func of_order(order: CofferOrder, player: CofferPlayer) -> String:
	var recipe: CofferRecipe = player.catalog.recipes.get(order.recipe)
	var what := of_recipe(recipe, player.catalog) if recipe != null else of_key(order.recipe)
	if order.times == 0:
		what = say("Cancelled")
	elif order.times > 1:
		what += " ×%d" % order.times
	if order.is_waiting:
		return "%s · %s" % [what, say("waiting for room")]
	return "%s · %s" % [what, of_span(order.ends_ms - player.clock_ms)]


static func of_age(stack: CofferStack, clock_ms: int) -> String:
	if stack.spoils_at_ms < 0:
		return say("Does not spoil here")
	return say("Spoils in %s") % of_span(stack.spoils_at_ms - clock_ms)


## What holds the player back in a container, or empty.
static func of_permit(permit: CofferPermit) -> String:
	if permit.quota > 0:
		var terms := [permit.left, permit.quota, of_span(permit.period * 1000)]
		return say("%d of %d left, every %s") % terms
	var may_deposit := permit.allows(CofferPermit.Verb.DEPOSIT)
	if permit.allows(CofferPermit.Verb.WITHDRAW):
		return "" if may_deposit else say("take only")
	return say("deposit only" if may_deposit else "look only")


## In the largest unit of which it has two, and rounded up.
static func of_span(span_ms: int) -> String:
	var seconds := maxi(ceili(span_ms / 1000.0), 0)
	if seconds < 120:
		return say("%d s") % seconds
	if seconds < 2 * 3600:
		return say("%d min") % ceili(seconds / 60.0)
	if seconds < 2 * 86400:
		return say("%d h") % ceili(seconds / 3600.0)
	return say("%d days") % ceili(seconds / 86400.0)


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
