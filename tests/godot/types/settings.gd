extends SceneTree
## Makes errors of the project's warnings: of those that Godot gives by default and, with the
## argument `typed`, of those about types too.

const PREFIX: String = "debug/gdscript/warnings/"
const ABOUT_TYPES: Array[String] = [
	"untyped_declaration",
	"unsafe_property_access",
	"unsafe_method_access",
	"unsafe_cast",
	"unsafe_call_argument",
]
const IGNORE: int = 0
const ERROR: int = 2


func _initialize() -> void:
	var is_typed := "typed" in OS.get_cmdline_user_args()
	for property in ProjectSettings.get_property_list():
		var setting: String = property["name"]
		if setting.begins_with(PREFIX) and property["type"] == TYPE_INT:
			var is_on: bool = ProjectSettings.property_get_revert(setting) != IGNORE
			is_on = is_on or (is_typed and setting.trim_prefix(PREFIX) in ABOUT_TYPES)
			ProjectSettings.set_setting(setting, ERROR if is_on else IGNORE)
	# By default, addons are exempt.
	ProjectSettings.set_setting(PREFIX + "directory_rules", {"res://addons": 1})
	quit(ProjectSettings.save())
