extends RefCounted
## A place in a view that the player has pointed at. It stays true when the view scrolls.

var view: CofferSlots
var index: int
## Null on a belt, on a shelf, and in a watched chest.
var slot: CofferSlot
## The column and row, with fractions.
var cell: Vector2
## Whether it was chosen by the focus, which names a large stack's corner and not its middle.
var is_by_focus := false
## Where it was in the viewport.
var rect: Rect2


func _init(its_view: CofferSlots, its_index: int, point_in_view: Vector2) -> void:
	view = its_view
	index = its_index
	slot = view.slot_at(index)
	cell = view.cell_at(point_in_view)
	rect = view.get_global_transform_with_canvas() * view.slot_rect(index)
