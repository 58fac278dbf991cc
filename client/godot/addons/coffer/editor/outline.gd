@tool
extends RefCounted
## The entries in a catalog's files, by key. It finds the files that the server would, but judges
## nothing: it skips what it cannot use, and leaves the faults to `cofferd check`.

const LISTS: PackedStringArray = [
	"items", "recipes", "combines", "layouts", "chest_layouts", "shops", "loot_tables", "letters"
]

const _MAX_DEPTH := 16
const _MAX_BYTES := 64 << 20
const _BYTE_ORDER_MARK: PackedByteArray = [0xEF, 0xBB, 0xBF]

## Why some or all of the catalog could not be read. The entries are then incomplete.
var problems: PackedStringArray = []
## False if there was no file to read.
var has_files := false

var _entries_by_list: Dictionary[String, Dictionary] = {}
var _single_item_name := RegEx.create_from_string(r"^[0-9]+_(.+)\.[^.]*$")


## `path` is absolute, or empty for no catalog.
func _init(path := "") -> void:
	for list in LISTS:
		_entries_by_list[list] = {}
	if path.is_empty():
		return
	var files := files_at(path)
	has_files = not files.is_empty()
	if not has_files:
		var is_folder := DirAccess.dir_exists_absolute(path)
		problems.append(path + (" holds no .json files" if is_folder else " does not exist"))
	for file in files:
		_read_file(file)
	# The server makes this one if the catalog has none.
	_add("layouts", {"key": "default"})


## The files of the catalog at that path, in the order in which the server reads them.
static func files_at(path: String, depth := 0) -> PackedStringArray:
	var folder := DirAccess.open(path) if DirAccess.dir_exists_absolute(path) else null
	if folder == null:
		return [path] if FileAccess.file_exists(path) else []
	var files := PackedStringArray()
	var subfolders := folder.get_directories() if depth < _MAX_DEPTH else PackedStringArray()
	var names := folder.get_files() + subfolders
	names.sort()
	for name in names:
		var lower := name.to_lower()
		if name.begins_with("."):
			continue
		if name in subfolders:
			files.append_array(files_at(path.path_join(name), depth + 1))
		elif lower.ends_with(".json") and not lower.ends_with(".schema.json"):
			files.append(path.path_join(name))
	return files


## A field of an entry, or an empty string if it is left out or is no text.
static func text(entry: Dictionary, field: String) -> String:
	return entry[field] if entry.get(field) is String else ""


## The entries of one of LISTS, by key and in order. Of two with one key, the first is kept.
func entries(list: String) -> Dictionary:
	return _entries_by_list[list]


func _read_file(path: String) -> void:
	var file := FileAccess.open(path, FileAccess.READ)
	if file == null:
		problems.append("%s cannot be read: %s" % [path, error_string(FileAccess.get_open_error())])
		return
	if file.get_length() > _MAX_BYTES:
		problems.append("%s is over 64 MiB" % path)
		return
	var bytes := file.get_buffer(file.get_length())
	if bytes.slice(0, _BYTE_ORDER_MARK.size()) == _BYTE_ORDER_MARK:
		bytes = bytes.slice(_BYTE_ORDER_MARK.size())
	var source := bytes.get_string_from_utf8()
	var json := JSON.new()
	# Godot replaces what it cannot decode, which would make a wrong key of a right one.
	if source.to_utf8_buffer() != bytes:
		problems.append("%s is not UTF-8; save it as UTF-8" % path)
	elif json.parse(source) != OK:
		var line := json.get_error_line() + 1
		problems.append("%s:%d: not valid JSON: %s" % [path, line, json.get_error_message()])
	elif json.data is not Dictionary:
		problems.append('%s must hold an object, such as {"items": []}' % path)
	else:
		var document: Dictionary = json.data
		_read_document(path, document)


func _read_document(path: String, document: Dictionary) -> void:
	var has_lists := false
	for list in LISTS:
		if document.get(list) is Array:
			has_lists = true
			for entry: Variant in document[list]:
				_add(list, entry)
	var named := _single_item_name.search(path.get_file())
	if named and not has_lists:
		_add("items", document.merged({"key": named.get_string(1)}, true))


func _add(list: String, entry: Variant) -> void:
	if entry is Dictionary:
		var fields: Dictionary = entry
		if text(fields, "key"):
			_entries_by_list[list].get_or_add(fields["key"], fields)
