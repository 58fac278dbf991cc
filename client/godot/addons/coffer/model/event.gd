class_name CofferEvent
extends RefCounted
## Something that happened in Coffer, and is kept for the game until it has confirmed it.

## What happened.
enum Kind {
	USED,  ## A player used [member stack], from [member used_from], with an aim in [member bytes].
	DROPPED,  ## The pile [member chest] was made, with [member stack] in it.
	EXPIRED,  ## The time of the pile [member chest] ran out, and [member stack] was destroyed.
	EMPTIED,  ## The pile [member chest] was picked up.
	CRAFTED,  ## A player crafted [member recipe], [member count] times.
	NOTED,  ## A request with the note [member bytes] succeeded.
	LOST,  ## The saved form of this event was damaged.
	BOUGHT,  ## A player bought [member stack] at [member shop], for [member price] a unit.
	SOLD,  ## A player sold [member stack] at [member shop], for [member price] a unit.
	TRADED,  ## A player and [member partner] exchanged [member goods].
	ROLLED,  ## A use of [member stack] or a craft of [member recipe] gave [member rolled].
}

## Events are numbered from 1. Save this with the world, and then confirm it.
var number: int
## What happened.
var kind: Kind
## The player who did it, or empty.
var player: String
## The pile that it is about, or empty.
var chest: String
## The units that it is about, or [code]null[/code].
var stack: CofferStack
## The slot that a used stack was in, or [code]null[/code].
var used_from: CofferTarget
## The key of the recipe that was crafted, or empty.
var recipe: String
## The units, or the times crafted or rolled.
var count: int
## The item and serial of each stack that a craft made, if it has a serial.
var made: Array[CofferWire.MadeRecord] = []
## The aim of a use, or the note. An aim comes from a player, so check it before you trust it.
var bytes: PackedByteArray
## The key of the loot table that was rolled, or empty.
var table: String
## What dropped: the units of each item, in the order of first dropping.
var rolled: Dictionary[String, int] = {}
## The key of the shop, or empty.
var shop: String
## What was paid for one unit, by the items' keys.
var price: Dictionary[String, int] = {}
## The other player of a trade, or empty.
var partner: String
## What [member player] gave in a trade, and then what they received.
var goods: Array[CofferWire.GoodsRecord] = []
