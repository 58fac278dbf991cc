extends RefCounted
## Work that could take longer than a frame, on one of Godot's worker threads. The work must touch
## nothing that the game's thread changes meanwhile.

const _NO_TASK := -1

## What the work returned, once it is done.
var result: Variant

var _task := _NO_TASK
var _work: Callable


func _init(work: Callable, is_in_background: bool) -> void:
	_work = work
	if is_in_background:
		# Tasks of low priority share a few threads, or one, which the game may keep busy for long.
		_task = WorkerThreadPool.add_task(_run, true, "Coffer")
	else:
		_run()


func is_done() -> bool:
	if _task != _NO_TASK and WorkerThreadPool.is_task_completed(_task):
		wait()
	return _task == _NO_TASK


## The owner must call this before letting go of a job that is not done.
func wait() -> void:
	if _task != _NO_TASK:
		WorkerThreadPool.wait_for_task_completion(_task)
		_task = _NO_TASK


func _run() -> void:
	result = _work.call()
