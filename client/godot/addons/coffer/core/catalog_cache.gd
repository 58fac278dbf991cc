extends RefCounted
## Keeps one catalog's text between runs, in a file that is named by its hash. Trouble with the disk
## only costs a download.

const Message := preload("../wire/message.gd")

const _EXTENSION := "catalog"
## A player may go back and forth between a few servers.
const _FILES_KEPT := 4

var _path: String
var _hash: int


## With an empty [param folder], nothing is kept.
func _init(folder: String, content_hash: int) -> void:
	_hash = content_hash
	_path = folder.path_join("%d.%s" % [content_hash, _EXTENSION]) if folder else ""


## Nothing unless a file has just that text.
func load_text(size: int) -> PackedByteArray:
	if _path.is_empty() or not FileAccess.file_exists(_path) or FileAccess.get_size(_path) != size:
		return PackedByteArray()
	var text := FileAccess.get_file_as_bytes(_path)
	return text if Message.hash_of(text) == _hash else PackedByteArray()


## Two games may share the folder, so the file gets its name only when it is whole.
func store_text(text: PackedByteArray) -> void:
	if _path.is_empty() or DirAccess.make_dir_recursive_absolute(_path.get_base_dir()) != OK:
		return
	_make_room(_path.get_base_dir())
	# The global generator is the game's, which may have seeded it.
	var draft_number := RandomNumberGenerator.new().randi()
	var draft_path := "%s.%d.%s" % [_path.get_basename(), draft_number, _EXTENSION]
	var draft := FileAccess.open(draft_path, FileAccess.WRITE)
	if draft != null:
		draft.store_buffer(text)
		draft.close()
		DirAccess.rename_absolute(draft_path, _path)


static func _make_room(folder: String) -> void:
	var paths: Array[String] = []
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() == _EXTENSION:
			paths.append(folder.path_join(file))
	paths.sort_custom(_is_newer)
	for path: String in paths.slice(_FILES_KEPT - 1):
		DirAccess.remove_absolute(path)


static func _is_newer(path: String, other: String) -> bool:
	return FileAccess.get_modified_time(path) > FileAccess.get_modified_time(other)
