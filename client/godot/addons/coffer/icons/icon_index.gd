@tool
extends RefCounted
## The images in and below the icon folder, by each name that they answer to.
##
## Keys and icons come from a server, so only images in the project are ever found. A .tres or .res
## file is not, since nothing tells whether it holds a script or a scene until it has been loaded.

const FOLDER_SETTING := "coffer/icons/folder"
const DEFAULT_FOLDER := "res://icons"

const _PROJECT := "res://"
const _IMAGE_TYPES: PackedStringArray = [
	"png", "svg", "webp", "jpg", "jpeg", "bmp", "tga", "dds", "ktx", "ktx2", "exr", "hdr"
]
# Ends the walk through a link that leads to a folder above itself.
const _MAX_DEPTH := 16

var folder: String

var _by_name: Dictionary[String, String] = {}
var _by_name_after_number: Dictionary[String, String] = {}


func _init() -> void:
	var setting: String = ProjectSettings.get_setting(FOLDER_SETTING, DEFAULT_FOLDER)
	folder = (setting if setting else DEFAULT_FOLDER).simplify_path()
	if folder.is_relative_path():
		folder = _PROJECT.path_join(folder)
	# Level by level and in order of name, so that the same file wins on every platform.
	var level := PackedStringArray([""])
	for _depth in _MAX_DEPTH:
		var next_level := PackedStringArray()
		for subfolder in level:
			next_level.append_array(_add_folder(subfolder))
		level = next_level


## Loads what [method find] has found. An image that is imported as something else gives null.
static func texture_at(path: String) -> Texture2D:
	return null if path.is_empty() else load(path) as Texture2D


## The path of an item's image, or an empty string.
func find(key: String, icon: String, earlier_keys: PackedStringArray) -> String:
	var path := find_icon(icon)
	if path.is_empty():
		path = _find_name(key)
	for earlier in earlier_keys:
		if path.is_empty():
			path = _find_name(earlier)
	return path


## The path of the image that an item's `icon` names, or an empty string.
func find_icon(icon: String) -> String:
	if icon.is_empty():
		return ""
	var wanted := icon.replace("\\", "/")
	var path := wanted if wanted.begins_with(_PROJECT) else folder.path_join(wanted)
	if _is_project_image(path) and ResourceLoader.exists(path.simplify_path()):
		return path.simplify_path()
	return _find_name(wanted)


static func _is_image(file: String) -> bool:
	return file.get_extension().to_lower() in _IMAGE_TYPES


# A second colon could name a drive, or a resource within a scene.
static func _is_project_image(path: String) -> bool:
	if not path.begins_with(_PROJECT) or not _is_image(path) or path.count(":") != 1:
		return false
	var depth := 0
	for part in path.trim_prefix(_PROJECT).split("/"):
		if part == "..":
			depth -= 1
		elif part != ".":
			depth += 1
		if depth < 0 or part.is_empty():
			return false
	return true


func _find_name(name: String) -> String:
	return _by_name.get(name, _by_name_after_number.get(name, ""))


# Returns its subfolders. DirAccess would not do: an exported game holds only imported copies.
func _add_folder(subfolder: String) -> PackedStringArray:
	var subfolders := PackedStringArray()
	var names := ResourceLoader.list_directory(folder.path_join(subfolder))
	names.sort()
	for name in names:
		if name.ends_with("/") and not name.begins_with("."):
			subfolders.append(subfolder + name)
		elif _is_image(name):
			_add_image(subfolder, name)
	return subfolders


func _add_image(subfolder: String, file: String) -> void:
	var path := folder.path_join(subfolder + file)
	var stem := file.get_basename()
	_by_name.get_or_add(stem, path)
	_by_name.get_or_add(file, path)
	_by_name.get_or_add(subfolder + stem, path)
	var number := stem.get_slice("_", 0)
	if "_" in stem and number and number.lstrip("0123456789").is_empty():
		_by_name_after_number.get_or_add(stem.substr(number.length() + 1), path)
