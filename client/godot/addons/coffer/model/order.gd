class_name CofferOrder
extends RefCounted
## Timed crafts of one recipe, in a player's queue or in a furnace.
##
## Its times are on the world clock, so a bar needs no request:
## [codeblock]
## bar.value = player.inventory.orders[0].progress(player.clock_ms)
## [/codeblock]

## What [method CofferPlayerCalls.cancel_order] takes. It is 0 in a furnace.
var number: int
## The recipe's key.
var recipe: String
## How many crafts are left. It is 0 for a cancelled order whose inputs have no room to come back.
var times: int
## When its next craft begins.
var begins_ms: int
## When its next craft ends.
var ends_ms: int
## Whether it waits for room.
var is_waiting: bool


## How far its next craft has come at that [member CofferClient.clock_ms], from 0 to 1.
func progress(clock_ms: int) -> float:
	if times == 0:
		return 0.0
	return clampf(float(clock_ms - begins_ms) / maxi(ends_ms - begins_ms, 1), 0.0, 1.0)
