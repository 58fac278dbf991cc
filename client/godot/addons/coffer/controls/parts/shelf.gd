@tool
extends CofferSlots
## Stacks to choose from that are not slots: recipes, wares, the offers in a trade.

signal pressed(index: int, is_secondary: bool)
## The selected one was pressed again, by a double click or by the accept button.
signal confirmed(index: int)

## Takes an index and a face, and fills that in. It is called only for what is in sight.
var describe: Callable
var count := 0:
	set(value):
		count = value
		selected = mini(selected, maxi(count - 1, 0))
var selected := -1:
	set(value):
		selected = value
		queue_refresh()

var _probe := _Face.new()


## With one column, each entry is a row with a caption.
func _init(columns: int, min_rows: int, most_rows: int) -> void:
	super()
	_pool.columns = columns
	_pool.row_width = 5 if columns == 1 else 0
	_pool.min_rows = min_rows
	max_rows = most_rows
	add_child(_probe, false, INTERNAL_MODE_FRONT)


## A click, tap or button on that entry, which may be an empty one.
func press(index: int, is_secondary: bool, is_repeated: bool) -> void:
	if index >= count:
		return
	if is_repeated and not is_secondary and confirmed.has_connections():
		confirmed.emit(index)
	else:
		pressed.emit(index, is_secondary)


func stack_at(index: int) -> CofferStack:
	_probe.clear()
	_describe(index, _probe)
	return _probe.stack


func _cursor() -> Node:
	return CofferCursor.of(player, get_viewport())


func _refresh() -> void:
	var rows := maxi(ceili(float(count) / _pool.columns), _pool.min_rows)
	_pool.count = count if _pool.columns == 1 else rows * _pool.columns


func _describe(index: int, face: _Face) -> void:
	if index < count:
		face.is_selected = index == selected
		describe.call(index, face)
