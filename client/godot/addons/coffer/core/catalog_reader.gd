extends RefCounted
## Builds a catalog from the server's text, which has one entry on each line. So the text can come
## in parts, and the reading can stop after any line.

const Budget := preload("budget.gd")

const _LINE_FEED := 10

var catalog := CofferCatalog.new()
var has_failed := false

var _text := PackedByteArray()
var _at := 0
var _list := ""
var _json := JSON.new()


func feed(part: PackedByteArray) -> void:
	_text = _text.slice(_at) + part
	_at = 0


## Reads at least one line, if there is one. True once it needs another part.
func read(budget: Budget) -> bool:
	var end := _text.find(_LINE_FEED, _at)
	while end >= 0:
		_read_line(_text.slice(_at, end).get_string_from_utf8())
		_at = end + 1
		if budget.is_spent():
			return false
		end = _text.find(_LINE_FEED, _at)
	return true


func _read_line(line: String) -> void:
	if line.begins_with('"'):
		_list = line.get_slice('"', 1)
	elif line.begins_with("]"):
		_list = ""
	elif _list.is_empty():
		return
	elif _json.parse(line.trim_suffix(",")) == OK and _json.data is Dictionary:
		var entry: Dictionary = _json.data
		catalog.add_entry(_list, entry)
	else:
		has_failed = true
