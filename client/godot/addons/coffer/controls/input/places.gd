extends RefCounted
## Finds what is where among one player's visible controls. Points are in the viewport.

const Spot := preload("spot.gd")

var _player: CofferPlayer
var _viewport: Viewport


func _init(player: CofferPlayer, viewport: Viewport) -> void:
	_player = player
	_viewport = viewport


static func rect_of(control: Control) -> Rect2:
	return control.get_global_transform_with_canvas() * Rect2(Vector2.ZERO, control.size)


## The part that no ancestor clips away.
static func visible_rect_of(control: Control) -> Rect2:
	var rect := rect_of(control)
	var ancestor := control.get_parent_control()
	while ancestor != null:
		if ancestor.clip_contents:
			rect = rect.intersection(rect_of(ancestor))
		ancestor = ancestor.get_parent_control()
	return rect


static func scroller_around(control: Control) -> ScrollContainer:
	var ancestor := control.get_parent_control()
	while ancestor != null and ancestor is not ScrollContainer:
		ancestor = ancestor.get_parent_control()
	return ancestor


## Its size without its scroll bars.
static func room_in(scroller: ScrollContainer) -> Vector2:
	return Vector2(scroller.get_h_scroll_bar().page, scroller.get_v_scroll_bar().page)


static func spot_in(view: CofferSlots, point: Vector2) -> Spot:
	if view == null:
		return null
	var local := view.get_global_transform_with_canvas().affine_inverse() * point
	var index := view.index_at(local)
	return Spot.new(view, index, local) if index >= 0 else null


func views() -> Array[CofferSlots]:
	var found: Array[CofferSlots] = []
	for view: CofferSlots in _viewport.get_tree().get_nodes_in_group(CofferSlots.GROUP):
		if view.player == _player and _is_shown(view):
			found.append(view)
	return found


func panels() -> Array[CofferPanel]:
	var found: Array[CofferPanel] = []
	for panel: CofferPanel in _viewport.get_tree().get_nodes_in_group(CofferPanel.GROUP):
		if panel.player == _player and _is_shown(panel):
			found.append(panel)
	return found


## The control as one of this player's views, or null.
func as_view(control: Control) -> CofferSlots:
	var view := control as CofferSlots
	return view if view != null and view.player == _player else null


func view_at(point: Vector2) -> CofferSlots:
	var panel := panel_at(point)
	var top: CofferSlots
	for view in views():
		var is_covered := panel != null and panel.is_greater_than(view)
		if not is_covered and visible_rect_of(view).has_point(point):
			top = view
	return top


func panel_at(point: Vector2) -> CofferPanel:
	var top: CofferPanel
	for panel in panels():
		if visible_rect_of(panel).has_point(point):
			top = panel
	return top


func spot_at(point: Vector2) -> Spot:
	return spot_in(view_at(point), point)


func focused_spot() -> Spot:
	var view := as_view(_viewport.gui_get_focus_owner())
	if view == null or view.slot_count() == 0:
		return null
	var spot := Spot.new(view, view.focused_index, Vector2.ZERO)
	spot.is_by_focus = true
	return spot


## A near miss must not drop a stack, so the panel that a game has put a view in counts as inside.
func is_outside(point: Vector2) -> bool:
	for view in views():
		var frame := view.get_parent_control()
		while frame != null and frame is not PanelContainer and frame is not Panel:
			frame = frame.get_parent_control()
		if visible_rect_of(frame if frame != null else view).has_point(point):
			return false
	return panel_at(point) == null


## Whether any slots are in sight but the hotbar's.
func has_containers() -> bool:
	return views().any(func(view: CofferSlots) -> bool: return view is CofferContainerView)


## The last opened chest that is in sight, or empty.
func chest_name() -> String:
	var last := ""
	for chest in _player.chests():
		for view in views():
			var container_view := view as CofferContainerView
			if container_view != null and container_view.chest_name == chest.name:
				last = chest.name
	return last


## The shop or trade that is in sight, or null.
func receiver() -> CofferPanel:
	var last: CofferPanel
	for panel in panels():
		if panel.receives_stacks():
			last = panel
	return last


func _is_shown(control: Control) -> bool:
	return control.get_viewport() == _viewport and control.is_visible_in_tree()
