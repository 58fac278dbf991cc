extends SceneTree
## Compiles each script in and below the folders that the command line names.

var _compiled := 0
var _failed := 0


func _initialize() -> void:
	for folder in OS.get_cmdline_user_args():
		_load_folder("res://" + folder)
	print("%d scripts compiled, %d failed" % [_compiled, _failed])
	quit(0 if _compiled > 0 and _failed == 0 else 1)


func _load_folder(folder: String) -> void:
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() == "gd":
			var script: GDScript = load(folder.path_join(file))
			var is_valid := script != null and (script.can_instantiate() or script.is_abstract())
			_compiled += int(is_valid)
			_failed += int(not is_valid)
	for inner in DirAccess.get_directories_at(folder):
		_load_folder(folder.path_join(inner))
