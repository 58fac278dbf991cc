@tool
extends RefCounted
## The script CofferKeys, which has a constant for each key.
##
## The file is its own record: that it exists says to keep it current, its first line says that it
## may be overwritten, and its constants say which names the game may be using.

const ConstantNames := preload("constant_names.gd")
const Outline := preload("outline.gd")

const CLASS_NAME := "CofferKeys"

const _MARK := "# Coffer writes this file from the catalog. Changes to it will be lost."
const _HEAD := """
class_name CofferKeys
## The keys of the catalog, such as [code]CofferKeys.Items.IRON_SWORD[/code].

@warning_ignore_start("confusable_identifier", "shadowed_global_identifier")
"""
const _LISTS: PackedStringArray = [
	"items", "recipes", "layouts", "chest_layouts", "shops", "loot_tables"
]

var path: String
## Whether the file at the path is one that Coffer wrote.
var exists := false
## Whether `update` changed it.
var was_written := false
## Why `update` could not make it current, or an empty string.
var problem := ""

var _unprintable := RegEx.create_from_string(r"[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]")


func _init(script_path: String) -> void:
	path = script_path


## Makes the file current if it exists, or if `may_create`. `class_path` is the script in which the
## project now has CofferKeys, if any.
func update(outline: Outline, may_create: bool, class_path := "") -> void:
	var is_there := FileAccess.file_exists(path)
	# Git may have changed the line endings.
	var old := FileAccess.get_file_as_string(path).replace("\r\n", "\n") if is_there else ""
	exists = old.begins_with(_MARK)
	if not exists and not may_create:
		return
	if not path.begins_with("res://") or path.get_extension() != "gd" or "../" in path:
		problem = "%s is not a .gd file in the project." % path
	elif is_there and not exists:
		problem = "%s was not made by Coffer, so it is left alone." % path
	elif class_path and class_path != path and FileAccess.file_exists(class_path):
		problem = "%s already defines %s. Move it to %s, or delete it." % [
			class_path, CLASS_NAME, path
		]
	elif not outline.has_files or outline.problems:
		problem = "The constants are left as they are until the catalog can be read."
	else:
		var source := _source(outline, old)
		if source != old:
			_write(source)


# The classes go by aliases: an inner class cannot share its name with a game's class or autoload,
# and many a game has one called Items.
func _source(outline: Outline, old: String) -> String:
	var lines := PackedStringArray([_MARK + _HEAD])
	for list in _LISTS:
		lines.append("const {0} := _{0}".format([list.to_pascal_case()]))
	for list in _LISTS:
		var heading := "class _%s:" % list.to_pascal_case()
		var keys := PackedStringArray(outline.entries(list).keys())
		var namer := ConstantNames.new(list.trim_suffix("s").to_upper())
		var names := namer.assign(keys, _names_under(heading, old))
		keys.sort()
		lines.append("\n\n" + heading)
		for key in keys:
			lines.append("\tconst %s: String = %s" % [names[key], _literal(key)])
		if keys.is_empty():
			lines.append("\tpass")
	return "\n".join(lines) + "\n"


func _names_under(heading: String, source: String) -> Dictionary[String, String]:
	var names: Dictionary[String, String] = {}
	var body := source.get_slice("\n" + heading, 1).get_slice("\nclass ", 0)
	var constant := RegEx.create_from_string(r'^\s+const (\S+): String = (".*")')
	var json := JSON.new()
	for line in body.split("\n"):
		var found := constant.search(line)
		if found and json.parse(found.get_string(2)) == OK:
			names[json.data] = found.get_string(1)
	return names


# It is JSON too, so that it can be read back. GDScript refuses a bare mark of text direction.
func _literal(key: String) -> String:
	var escaped := key.replace("\\", "\\\\").replace('"', '\\"')
	for found in _unprintable.search_all(escaped):
		var code := found.get_string().unicode_at(0)
		if code <= 0xFFFF:
			escaped = escaped.replace(found.get_string(), "\\u%04x" % code)
	return '"' + escaped + '"'


# By way of another file, so that a full disk leaves the old script whole.
func _write(source: String) -> void:
	var draft := "%s.%d.tmp" % [path, OS.get_process_id()]
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	var file := FileAccess.open(draft, FileAccess.WRITE)
	var error := FileAccess.get_open_error()
	if file:
		file.store_string(source)
		file.close()
		var is_whole := FileAccess.get_file_as_string(draft) == source
		error = DirAccess.rename_absolute(draft, path) if is_whole else ERR_FILE_CANT_WRITE
		if error != OK:
			DirAccess.remove_absolute(draft)
	was_written = error == OK
	exists = exists or was_written
	if not was_written:
		problem = "%s cannot be written: %s." % [path, error_string(error)]
