@tool
extends RefCounted
## Writes the files of a test.

const _OWNER_MAY_RUN = 0b111_000_000


## The content is text, bytes, or a Dictionary to be written as JSON. Returns the absolute path.
static func write(path, content):
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	var text = JSON.stringify(content) if content is Dictionary else content
	var file = FileAccess.open(path, FileAccess.WRITE)
	file.store_buffer(text.to_utf8_buffer() if text is String else text)
	file.close()
	return ProjectSettings.globalize_path(path)


static func catalog_of(keys):
	return {"items": keys.map(func(key): return {"key": key})}


static func program(path, commands):
	var written = write(path, "#!/bin/sh\n" + commands + "\n")
	FileAccess.set_unix_permissions(written, _OWNER_MAY_RUN)
	return written
