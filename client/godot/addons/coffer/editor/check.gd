@tool
extends RefCounted
## One run of `cofferd check`. Nothing here waits: call `poll` until it is no longer RUNNING.

enum State {
	RUNNING,
	PASSED,  ## There may still be warnings.
	REFUSED,
	NO_PROGRAM,
	BROKEN,  ## The program gave no verdict.
}

const _WARNING := "warning: "
const _PIPE_BYTES := 65536

var state := State.RUNNING
var program: String
var faults: PackedStringArray = []
var warnings: PackedStringArray = []
## What the catalog holds if PASSED, the count of faults if REFUSED, or the cause if BROKEN.
var summary := ""

var _deadline: int
var _process_id := 0
var _out_pipe: FileAccess
var _error_pipe: FileAccess
var _out := PackedByteArray()
var _errors := PackedByteArray()


## `checker` is a path, or a name to look for in PATH.
func _init(checker: String, catalog_path: String, patience_ms := 60000) -> void:
	program = checker
	_deadline = Time.get_ticks_msec() + patience_ms
	var located := _locate(program)
	if located.is_empty():
		state = State.NO_PROGRAM
		return
	var child := OS.execute_with_pipe(located, ["check", catalog_path], false)
	if child.is_empty():
		_give_up("%s could not be started." % located)
		return
	_process_id = child["pid"]
	_out_pipe = child["stdio"]
	_error_pipe = child["stderr"]


func poll() -> void:
	if state != State.RUNNING:
		return
	# Asked first, so that what it prints just before it ends is read too.
	var has_ended := not OS.is_process_running(_process_id)
	_out.append_array(_out_pipe.get_buffer(_PIPE_BYTES))
	var more := _error_pipe.get_buffer(_PIPE_BYTES)
	_errors.append_array(more)
	if has_ended and more.is_empty():
		_read_verdict(OS.get_process_exit_code(_process_id))
	elif Time.get_ticks_msec() > _deadline:
		cancel()


func cancel() -> void:
	if state == State.RUNNING:
		if OS.is_process_running(_process_id):
			OS.kill(_process_id)
		_give_up("%s did not finish, and was stopped." % program)


# On Unix, starting a program that is not there seems to succeed.
static func _locate(checker: String) -> String:
	if checker.get_file() != checker:
		return checker if FileAccess.file_exists(checker) else ""
	var is_windows := OS.has_feature("windows")
	for folder in OS.get_environment("PATH").split(";" if is_windows else ":", false):
		for ending: String in [".exe", ".bat", ".cmd"] if is_windows else [""]:
			var path := folder.path_join(checker.trim_suffix(ending) + ending)
			if FileAccess.file_exists(path):
				return path
	return ""


static func _lines(bytes: PackedByteArray) -> PackedStringArray:
	return bytes.get_string_from_utf8().replace("\r", "").split("\n", false)


# The status alone would let any other program pass or refuse a catalog.
func _read_verdict(status: int) -> void:
	var said := _lines(_out)
	var complaints := _lines(_errors)
	if status == 0 and said and said[0].match("* item*, * recipe*"):
		state = State.PASSED
		summary = said[0]
	elif status == 1 and complaints and complaints[-1].trim_suffix("s").ends_with(" fault"):
		state = State.REFUSED
		summary = complaints[-1]
		complaints.remove_at(complaints.size() - 1)
	else:
		var first_words := "\n".join((complaints + said).slice(0, 5))
		_give_up("%s gave no verdict, and exited with %d. %s" % [program, status, first_words])
		return
	for line in complaints:
		if state == State.PASSED or line.begins_with(_WARNING):
			warnings.append(line.trim_prefix(_WARNING))
		else:
			faults.append(line)


func _give_up(why: String) -> void:
	state = State.BROKEN
	summary = why.strip_edges()
