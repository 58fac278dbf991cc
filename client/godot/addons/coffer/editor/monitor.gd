@tool
extends Node
## Keeps what the editor knows of the catalog current, without blocking it.
##
## It polls the files, since they may be outside the project, where Godot reports no changes.

## The entries or their icons are different.
signal entries_changed
## Anything may be different: the check, the constants or the entries.
signal changed

const Check := preload("check.gd")
const ConstantsFile := preload("constants_file.gd")
const Settings := preload("settings.gd")
const Survey := preload("survey.gd")

const _POLL_MS := 1000
# A catalog of thousands of files is polled less often, so that it takes a tenth of a core at most.
const _REST_PER_WORK := 10

## The last survey that has finished.
var survey := Survey.new()
## The check of that survey's files, or null if there are none.
var check: Check

var _running: Survey
var _task := 0
var _due_at := 0
var _has_project_changed := true
var _wants_constants := false
var _wants_check := false


func _ready() -> void:
	ProjectSettings.settings_changed.connect(_on_project_changed)
	EditorInterface.get_editor_settings().settings_changed.connect(_on_editor_settings_changed)
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(_on_project_changed)
	EditorInterface.get_resource_filesystem().resources_reimported.connect(
		_on_project_changed.unbind(1)
	)
	EditorInterface.get_file_system_dock().files_moved.connect(_on_moved)
	EditorInterface.get_file_system_dock().folder_moved.connect(_on_moved)


func _process(_delta: float) -> void:
	if check and check.state == Check.State.RUNNING:
		check.poll()
		if check.state != Check.State.RUNNING:
			changed.emit()
	if _running:
		if WorkerThreadPool.is_task_completed(_task):
			_finish_survey()
	elif _has_project_changed or Time.get_ticks_msec() >= _due_at:
		if not EditorInterface.get_resource_filesystem().is_scanning():
			_start_survey()


func _exit_tree() -> void:
	if _running:
		WorkerThreadPool.wait_for_task_completion(_task)
		_running = null
	if check:
		check.cancel()


func _notification(what: int) -> void:
	if what == NOTIFICATION_APPLICATION_FOCUS_IN:
		_due_at = 0


## Looks at everything now, and runs the checker even if no file has changed.
func refresh() -> void:
	_wants_check = true
	_on_project_changed()


## Writes the constants. From then on they are kept current.
func create_constants() -> void:
	_wants_constants = true
	_on_project_changed()


static func _path_of_class(wanted: String) -> String:
	for global in ProjectSettings.get_global_class_list():
		if global["class"] == wanted:
			return global["path"]
	return ""


# Otherwise the editor would go by the old script until its window next gains the focus.
static func _reload_script(path: String) -> void:
	var script := ResourceLoader.get_cached_ref(path) as Script
	if script:
		var source := FileAccess.get_file_as_string(path)
		for tab in EditorInterface.get_script_editor().get_open_script_editors():
			var view := tab.get_base_editor() as TextEdit
			if view and view.text == script.source_code:
				view.text = source
				view.tag_saved_version()
		script.source_code = source
		script.reload(true)
	EditorInterface.get_resource_filesystem().update_file(path)


func _start_survey() -> void:
	_running = Survey.new()
	_running.catalog_path = Settings.absolute(Settings.catalog())
	_running.constants = ConstantsFile.new(Settings.constants_path())
	_running.constants_class_path = _path_of_class(ConstantsFile.CLASS_NAME)
	_running.may_create_constants = _wants_constants
	_running.has_project_changed = _has_project_changed
	_wants_constants = false
	_has_project_changed = false
	_task = WorkerThreadPool.add_task(_running.run.bind(survey))


func _finish_survey() -> void:
	WorkerThreadPool.wait_for_task_completion(_task)
	var last := survey
	survey = _running
	_running = null
	_due_at = Time.get_ticks_msec() + maxi(_POLL_MS, survey.poll_ms * _REST_PER_WORK)
	if survey.outline == last.outline and not survey.has_project_changed:
		return
	if survey.outline != last.outline or _wants_check:
		_start_check()
	if survey.outline != last.outline or survey.icons != last.icons:
		entries_changed.emit()
	changed.emit()
	if survey.constants.was_written:
		_reload_script(survey.constants.path)


func _start_check() -> void:
	_wants_check = false
	if check:
		check.cancel()
	check = null
	if survey.outline.has_files:
		check = Check.new(Settings.checker(), survey.catalog_path)


func _on_project_changed() -> void:
	_has_project_changed = true
	CofferIcons.refresh()


func _on_editor_settings_changed() -> void:
	if check and check.program != Settings.checker():
		refresh()


# The settings follow what is moved in the FileSystem dock.
func _on_moved(from: String, to: String) -> void:
	var old := from.trim_suffix("/")
	for setting: String in Settings.PATHS:
		var path: String = ProjectSettings.get_setting(setting, "")
		if path == old or path.begins_with(old + "/"):
			Settings.save(setting, to.trim_suffix("/") + path.trim_prefix(old))
