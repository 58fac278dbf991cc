@tool
extends RefCounted
## Lays a view's slots out in rows, and lends a face to each that is in sight.

const Face := preload("face.gd")
const Look := preload("look.gd")

var look: Look
var player: CofferPlayer
var count := 0
var columns := 1
## If it is above 0, each slot is as wide as the view, and at least this many slots wide.
var row_width := 0
## How many rows to ask room for, even if they are empty.
var min_rows := 0
var bar := VScrollBar.new()

var _view: Control
var _describe: Callable
# Scrolling moves this, and touches only the faces that come into sight.
var _sheet := Control.new()
var _lent: Dictionary[int, Face] = {}
var _spare: Array[Face] = []
# The cells of the stack that covers a slot, for each that a large one covers.
var _spans: Dictionary[int, Rect2i] = {}
var _in_sight := Vector2i.ZERO
var _hovered := -1
var _focused := -1


func _init(view: Control, describe: Callable) -> void:
	_view = view
	_describe = describe
	_sheet.mouse_filter = Control.MOUSE_FILTER_IGNORE
	bar.hide()
	bar.step = 0
	bar.value_changed.connect(_lend.unbind(1))
	view.add_child(_sheet, false, Node.INTERNAL_MODE_FRONT)
	view.add_child(bar, false, Node.INTERNAL_MODE_FRONT)


## Takes the sizes of a grid's stacks, or with null forgets them. Set [member columns] first.
func set_spans(grid: CofferContainer) -> void:
	_spans.clear()
	if grid == null:
		return
	var bounds := Rect2i(Vector2i.ZERO, grid.rules.grid)
	for corner in grid.stacks:
		var cells := Rect2i(_cell_of(corner), grid.stacks[corner].size).intersection(bounds)
		var covered: Array[int] = []
		for y in range(cells.position.y, cells.end.y):
			covered.append_array(range(y * columns + cells.position.x, y * columns + cells.end.x))
		# Stacks can overlap after a change of the catalog. One cell each keeps them all in reach.
		var is_taken := func(index: int) -> bool:
			return _spans.has(index) or (index != corner and grid.stacks.has(index))
		if covered.size() > 1 and not covered.any(is_taken):
			for index in covered:
				_spans[index] = cells


func pitch() -> Vector2:
	if look == null:
		return Vector2.ONE
	var width := _view.size.x - _bar_width(bar.visible) if row_width > 0 else float(look.slot_size)
	return Vector2(width, look.slot_size) + Vector2.ONE * look.slot_separation


func minimum_size(max_rows: int) -> Vector2:
	if look == null or maxi(_rows(), min_rows) == 0:
		return Vector2.ZERO
	var across := row_width if row_width > 0 else columns
	var cells := Vector2(across, maxi(mini(_rows(), max_rows), min_rows))
	var gap := Vector2.ONE * look.slot_separation
	var slots := cells * (look.slot_size + look.slot_separation) - gap
	return slots + Vector2(_bar_width(_rows() > max_rows and row_width == 0), 0)


func cell_at(point: Vector2) -> Vector2:
	var gap := look.slot_separation if look != null else 0
	return (point + Vector2(gap / 2.0, gap / 2.0 + bar.value)) / pitch()


func index_at(point: Vector2) -> int:
	if not Rect2(Vector2.ZERO, _view.size).has_point(point):
		return -1
	return _index_of(Vector2i(cell_at(point).floor()))


func cells_around(index: int) -> Rect2i:
	return _spans.get(index, Rect2i(_cell_of(index), Vector2i.ONE))


func rect_of(cells: Rect2i) -> Rect2:
	var rect := _rect_on_sheet(cells)
	rect.position += _sheet.position
	return rect


func neighbor_of(index: int, side: Side) -> int:
	var cell := _cell_of(index)
	var around := cells_around(index)
	match side:
		SIDE_LEFT:
			cell.x = around.position.x - 1
		SIDE_RIGHT:
			cell.x = around.end.x
		SIDE_TOP:
			cell.y = around.position.y - 1
		SIDE_BOTTOM:
			cell.y = around.end.y
			if cell.y == _rows() - 1:  # The last row may be short.
				return mini(cell.y * columns + cell.x, count - 1)
	return _index_of(cell)


func reveal(index: int) -> void:
	var rect := _rect_on_sheet(cells_around(index))
	bar.value = minf(maxf(bar.value, rect.end.y - _view.size.y), rect.position.y)


func highlight(hovered: int, focused: int) -> void:
	hovered = _corner_of(hovered)
	focused = _corner_of(focused)
	if hovered == _hovered and focused == _focused:
		return
	var touched: Array[int] = [_hovered, _focused, hovered, focused]
	_hovered = hovered
	_focused = focused
	for index in touched:
		if _lent.has(index):
			_fill(index, _lent[index])


func arrange() -> void:
	if look == null:
		return
	var height := _rows() * pitch().y - look.slot_separation
	bar.visible = height > _view.size.y + 0.5 and _view.size.y > 0
	bar.max_value = maxf(height, _view.size.y)
	bar.page = _view.size.y
	bar.size = Vector2(bar.get_combined_minimum_size().x, _view.size.y)
	bar.position.x = minf(_view.size.x - bar.size.x, columns * pitch().x)
	_in_sight = Vector2i(-1, -1)
	_lend()
	for index in _lent:
		_fill(index, _lent[index])


func _lend() -> void:
	_sheet.position.y = -roundf(bar.value)
	var top := floori(bar.value / pitch().y)
	var bottom := ceili((bar.value + _view.size.y) / pitch().y)
	var in_sight := Vector2i(top * columns, mini(bottom * columns, count))
	if in_sight == _in_sight or look == null:
		return
	_in_sight = in_sight
	var wanted: Dictionary[int, bool] = {}
	for index in range(in_sight.x, in_sight.y):
		wanted[_corner_of(index)] = true
	for index: int in _lent.keys():
		if not wanted.has(index):
			_spare.append(_lent[index])
			_lent.erase(index)
	for index in wanted:
		if not _lent.has(index):
			_lent[index] = _spare.pop_back() if _spare else _new_face()
			_fill(index, _lent[index])
	for face in _spare:
		face.hide()


func _new_face() -> Face:
	var face := Face.new()
	_sheet.add_child(face)
	return face


func _fill(index: int, face: Face) -> void:
	var rect := _rect_on_sheet(cells_around(index))
	face.clear()
	face.look = look
	face.player = player if is_instance_valid(player) else null
	face.position = rect.position
	face.size = rect.size
	face.is_hovered = index == _hovered
	face.is_focused = index == _focused
	face.show()
	_describe.call(index, face)


func _rect_on_sheet(cells: Rect2i) -> Rect2:
	var gap := Vector2.ONE * (look.slot_separation if look != null else 0)
	return Rect2(Vector2(cells.position) * pitch(), Vector2(cells.size) * pitch() - gap)


func _bar_width(is_shown: bool) -> float:
	return bar.get_combined_minimum_size().x + look.slot_separation if is_shown else 0.0


func _rows() -> int:
	return ceili(float(count) / columns)


func _cell_of(index: int) -> Vector2i:
	@warning_ignore("integer_division")
	return Vector2i(index % columns, index / columns)


func _index_of(cell: Vector2i) -> int:
	var index := cell.y * columns + cell.x
	return index if cell.x >= 0 and cell.x < columns and cell.y >= 0 and index < count else -1


func _corner_of(index: int) -> int:
	return _index_of(_spans[index].position) if _spans.has(index) else index
