extends RefCounted
## A catalog as files that the server can open. In an export, res:// lies in the pack, where only
## Godot can read it. So such a catalog is unpacked into a temporary folder, which lasts as long as
## this object.

## The operating system's path of the file or folder.
var path: String
## Why there are no such files, or empty.
var fault := ""

var _source: String
var _temporary: DirAccess


func _init(source: String) -> void:
	_source = ResourceUID.ensure_path(source).simplify_path()
	path = ProjectSettings.globalize_path(_source)
	var is_in_project_folder := OS.has_feature("editor") and path.is_absolute_path()
	if is_in_project_folder or not _source.begins_with("res://"):
		return
	_temporary = DirAccess.create_temp("coffer-catalog")
	if _temporary == null:
		fault = "cannot make a temporary folder: " + error_string(DirAccess.get_open_error())
		return
	path = _temporary.get_current_dir().path_join(_source.get_file())
	if DirAccess.dir_exists_absolute(_source):
		_unpack_folder(_source, path)
	else:
		_unpack_file(_source, path)


## The server's text, with the catalog's path as the game knows it.
func in_games_terms(text: String) -> String:
	return text.replace(path, _source)


func _unpack_folder(from: String, to: String) -> void:
	DirAccess.make_dir_absolute(to)  # If that fails, so does each file.
	for file in DirAccess.get_files_at(from):
		if file.get_extension().to_lower() in ["json", "jsonc"]:
			_unpack_file(from.path_join(file), to.path_join(file))
	for folder in DirAccess.get_directories_at(from):
		_unpack_folder(from.path_join(folder), to.path_join(folder))


func _unpack_file(from: String, to: String) -> void:
	if not FileAccess.file_exists(from):
		fault = "there is no catalog at %s; an export must include it" % from
		return
	var bytes := FileAccess.get_file_as_bytes(from)
	var copy := FileAccess.open(to, FileAccess.WRITE)
	if copy != null:
		copy.store_buffer(bytes)
		copy.close()
	# Godot does not tell of a write that failed on closing, as on a full disk.
	if copy == null or FileAccess.get_size(to) != bytes.size():
		fault = "cannot unpack %s to %s" % [from, to]
