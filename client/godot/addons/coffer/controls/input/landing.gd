extends RefCounted
## Where in a grid a stack would go, if it were put down at a spot.

const Spot := preload("spot.gd")

enum Outcome { FITS, MEETS_A_STACK, NO_ROOM }

## The cell to name in the request.
var slot: CofferSlot
var cells: Rect2i
var outcome := Outcome.NO_ROOM

var _grid: CofferContainer
var _lifted := -1


## [param from] is where the stack lies until then, whose cells count as free.
func _init(grid: CofferContainer, spot: Spot, size: Vector2i, from: CofferSlot) -> void:
	assert(grid.rules.shape == CofferRules.Shape.GRID)
	_grid = grid
	if from != null and from.handle == grid.handle and from.container == grid.key:
		_lifted = grid.covering(from.index)
	var pointed := grid.cell_of(spot.index)
	slot = spot.slot
	cells = Rect2i(pointed, size)
	var under := grid.covering(spot.index)
	if under != _lifted and grid.stacks.has(under):
		outcome = Outcome.MEETS_A_STACK
		cells = Rect2i(grid.cell_of(under), grid.stacks[under].size)
		return
	# Of the free places that cover the pointed cell, the nearest to where the stack is drawn.
	var drawn_at := Vector2(pointed) if spot.is_by_focus else spot.cell - Vector2(size) / 2
	var taken := _taken_near(Rect2i(pointed - size, size * 2 + Vector2i.ONE))
	var nearest := INF
	for y in range(pointed.y - size.y + 1, pointed.y + 1):
		for x in range(pointed.x - size.x + 1, pointed.x + 1):
			var place := Rect2i(Vector2i(x, y), size)
			var distance := drawn_at.distance_squared_to(place.position)
			if distance < nearest and _is_free(place, taken):
				nearest = distance
				cells = place
				slot = grid.slot(y * grid.rules.grid.x + x)
				outcome = Outcome.FITS
	if outcome == Outcome.NO_ROOM:
		cells.position = Vector2i(drawn_at.round())


func _taken_near(area: Rect2i) -> Array[Rect2i]:
	var taken: Array[Rect2i] = []
	for corner in _grid.stacks:
		var covered := Rect2i(_grid.cell_of(corner), _grid.stacks[corner].size)
		if corner != _lifted and covered.intersects(area):
			taken.append(covered)
	return taken


func _is_free(place: Rect2i, taken: Array[Rect2i]) -> bool:
	var is_inside := Rect2i(Vector2i.ZERO, _grid.rules.grid).encloses(place)
	return is_inside and not taken.any(func(other: Rect2i) -> bool: return other.intersects(place))
