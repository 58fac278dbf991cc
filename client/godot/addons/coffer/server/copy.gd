extends RefCounted
## One copy of a save, on a thread of its own: it waits for the disk too long to take one of
## Godot's few workers.

## It comes on the main thread. The cause is empty if the copy is made.
signal finished(cause: String)

var _thread := Thread.new()


## [param native] is the extension's CofferNativeServer, which is held until [method wait] returns.
func _init(native: RefCounted, folder: String) -> void:
	_thread.start(_run.bind(native, folder))


## The owner must call this before letting go.
func wait() -> void:
	if _thread.is_started():
		_thread.wait_to_finish()


func _run(native: RefCounted, folder: String) -> void:
	var outcome: Variant = native.call(&"copy", folder.to_utf8_buffer())
	_finish.call_deferred(outcome if outcome is String else "")


func _finish(cause: String) -> void:
	wait()
	finished.emit(cause)
