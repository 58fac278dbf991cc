class_name CofferPermit
extends RefCounted
## What a player may do in one container of an open chest. Get it from
## [method CofferInventory.permit].

## The verbs of a right, as bits. [method CofferGameCalls.allow_chest_only] takes them too.
enum Verb {
	VIEW = 1,  ## See the container. One that cannot be seen is not in the inventory.
	DEPOSIT = 2,  ## Put units in.
	WITHDRAW = 4,  ## Take units out, to the cursor too.
	ARRANGE = 8,  ## Move, turn and sort stacks within the container.
	DISCARD = 16,  ## Destroy units where they lie.
	ALL = 31,  ## All five.
}

## The bits of [enum Verb] that the player has.
var verbs: int = Verb.ALL
## How many units they may withdraw in each [member period], or 0 for any number.
var quota := 0
## The quota's period, in seconds.
var period := 0
## What is left of the quota.
var left := 0
## The [member CofferClient.clock_ms] at which all is left again, or 0 if the server has counted
## nothing.
var until_ms := 0
## Whether the quota is the whole chest's, so that a withdrawal here leaves less elsewhere too.
var is_shared := false


## Whether it has all of those bits of [enum Verb].
func allows(wanted: int) -> bool:
	return verbs & wanted == wanted


## How many units of that stack the player may withdraw. A bag counts with all that is inside it.
func most_to_take(stack: CofferStack) -> int:
	if not allows(Verb.WITHDRAW):
		return 0
	if quota == 0 or stack.units_with_contents() <= left:
		return stack.count
	return 0 if stack.contents else left


## A copy with that much left.
func with_left(units: int) -> CofferPermit:
	var copy := CofferPermit.new()
	copy.verbs = verbs
	copy.quota = quota
	copy.period = period
	copy.left = units
	copy.until_ms = until_ms
	copy.is_shared = is_shared
	return copy
