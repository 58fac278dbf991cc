@tool
extends RefCounted
## The plugin's settings. The checker's is the editor's, since each machine has its own.

const IconIndex := preload("../icons/icon_index.gd")

const CATALOG := "coffer/catalog/path"
const CONSTANTS := "coffer/catalog/constants_path"
const CHECKER := "coffer/checker/program"
## The project's settings that name a file or a folder.
const PATHS: PackedStringArray = [CATALOG, CONSTANTS, IconIndex.FOLDER_SETTING]

const _DEFAULT_CONSTANTS := "res://coffer_keys.gd"
const _DEFAULT_CHECKER := "cofferd"


static func register() -> void:
	# The hints for files would store a uid://, which a folder or a file yet to be made cannot have.
	_register(CATALOG, "", PROPERTY_HINT_NONE)
	_register(CONSTANTS, _DEFAULT_CONSTANTS, PROPERTY_HINT_NONE)
	_register(IconIndex.FOLDER_SETTING, IconIndex.DEFAULT_FOLDER, PROPERTY_HINT_DIR)
	var editor := EditorInterface.get_editor_settings()
	if not editor.has_setting(CHECKER):
		editor.set_setting(CHECKER, _DEFAULT_CHECKER)
	editor.set_initial_value(CHECKER, _DEFAULT_CHECKER, false)
	editor.add_property_info(
		{"name": CHECKER, "type": TYPE_STRING, "hint": PROPERTY_HINT_GLOBAL_FILE}
	)


## The catalog as the setting spells it, or an empty string.
static func catalog() -> String:
	return ProjectSettings.get_setting(CATALOG, "")


static func constants_path() -> String:
	var path: String = ProjectSettings.get_setting(CONSTANTS, "")
	if path.is_empty():
		return _DEFAULT_CONSTANTS
	return "res://".path_join(path) if path.is_relative_path() else path


static func checker() -> String:
	var program: String = EditorInterface.get_editor_settings().get_setting(CHECKER)
	return program if program else _DEFAULT_CHECKER


static func save(setting: String, value: String) -> void:
	ProjectSettings.set_setting(setting, value)
	var error := ProjectSettings.save()
	if error != OK:
		push_error("Coffer cannot save the project's settings: %s." % error_string(error))


## The path that the system knows. A relative one starts at the project's folder.
static func absolute(path: String) -> String:
	if path.is_empty():
		return ""
	if path.is_relative_path():
		return ProjectSettings.globalize_path("res://").path_join(path).simplify_path()
	return ProjectSettings.globalize_path(ResourceUID.ensure_path(path)).simplify_path()


## Spells an absolute path so that it holds in another checkout: with res:// or, outside the
## project, relative to it. One that shares no folder with the project stays as it is.
static func portable(path: String) -> String:
	var folder := absolute("res://")
	var way_up := ""
	while folder != folder.get_base_dir():
		if path == folder or path.begins_with(folder + "/"):
			return (way_up if way_up else "res://") + path.substr(folder.length() + 1)
		folder = folder.get_base_dir()
		way_up += "../"
	return path


static func _register(setting: String, default: String, hint: PropertyHint) -> void:
	if not ProjectSettings.has_setting(setting):
		ProjectSettings.set_setting(setting, default)
	ProjectSettings.set_initial_value(setting, default)
	ProjectSettings.set_as_basic(setting, true)
	ProjectSettings.add_property_info({"name": setting, "type": TYPE_STRING, "hint": hint})
