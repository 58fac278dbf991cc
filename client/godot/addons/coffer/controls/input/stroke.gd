extends RefCounted
## One press of a mouse button or a finger, with all that it has passed over since.

const Spot := preload("spot.gd")

## The most that one request can spread a stack over.
const SPOTS_MAX := 128

## Each slot once, starting with the pressed one.
var spots: Array[Spot] = []
## The slot that it is over, or null.
var last: Spot
var point: Vector2
var is_secondary := false
## Whether it has gone too far to be a click.
var is_drag := false
var is_turned := false
## Where it ended, if that was on no slot.
var panel: CofferPanel
var is_outside := false


func _init(first: Spot, at: Vector2) -> void:
	spots.append(first)
	last = first
	point = at


func pass_over(spot: Spot) -> void:
	last = spot
	if spot == null or spots.size() == SPOTS_MAX:
		return
	for known in spots:
		if known.view == spot.view and known.index == spot.index:
			return
	spots.append(spot)
