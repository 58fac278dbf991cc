extends RefCounted
## Shows the stack that is held or dragged, and what letting go of it would do.

const Hand := preload("../input/hand.gd")
const Landing := preload("../input/landing.gd")
const Overlay := preload("overlay.gd")
const Places := preload("../input/places.gd")
const Spot := preload("../input/spot.gd")
const Stroke := preload("../input/stroke.gd")

const _LIFTED_VEIL := Color(0.5, 0.5, 0.5, 0.6)


## [param spot] is what is pointed at, and [param stroke] the present press. Either may be null.
static func show(overlay: Overlay, hand: Hand, spot: Spot, stroke: Stroke, point: Vector2) -> void:
	var marks: Dictionary[Rect2, Color] = {}
	var stack := hand.held()
	var from: CofferSlot
	var is_spreading := false
	if stroke != null and stroke.is_drag and stack == null:
		stack = hand.lifted_by(stroke)
		from = hand.source_of(stroke.spots[0]) if not stroke.is_secondary else null
		if stack != null:
			_mark_slot(marks, stroke.spots[0], _LIFTED_VEIL)
	elif stroke != null and stroke.is_drag and stroke.spots.size() > 1 and stack.count > 1:
		is_spreading = true
		for passed in stroke.spots:
			_mark_slot(marks, passed, overlay.look.good_color)
	var cells := Vector2i.ONE
	var landing: Landing
	if stack != null and spot != null:
		landing = hand.landing_of(spot, stack.size, from)
	if landing != null and not is_spreading:
		cells = stack.size
		var rect := spot.view.cells_rect(landing.cells)
		_mark(marks, spot.view, rect, _color_of(landing, overlay))
		if spot.is_by_focus:
			point = spot.view.get_global_transform_with_canvas() * rect.get_center()
	elif stack != null and spot == null:
		cells = stack.size
	# Where no pointer carries it, it sits aside, so that the slot under it can be seen.
	if spot != null and spot.is_by_focus:
		point -= Vector2.ONE * overlay.look.slot_size / 4
	overlay.show_stack(stack, cells, point)
	overlay.show_marks(marks)


static func _color_of(landing: Landing, overlay: Overlay) -> Color:
	match landing.outcome:
		Landing.Outcome.FITS:
			return overlay.look.good_color
		Landing.Outcome.NO_ROOM:
			return overlay.look.bad_color
	return overlay.look.font_color


static func _mark_slot(marks: Dictionary[Rect2, Color], spot: Spot, color: Color) -> void:
	if is_instance_valid(spot.view) and spot.slot != null:
		_mark(marks, spot.view, spot.view.slot_rect(spot.index), color)


static func _mark(
	marks: Dictionary[Rect2, Color], view: CofferSlots, rect: Rect2, color: Color
) -> void:
	var on_screen := view.get_global_transform_with_canvas() * rect
	var in_sight := on_screen.intersection(Places.visible_rect_of(view))
	if in_sight.has_area():
		marks[in_sight] = color
