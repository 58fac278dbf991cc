@tool
extends VBoxContainer
## What the dock holds: the catalog's path, a verdict, the tabs, and the button for constants.

const EntryList := preload("entry_list.gd")
const Findings := preload("findings.gd")
const Monitor := preload("monitor.gd")
const Settings := preload("settings.gd")

const _ICONS: Dictionary[Findings.Level, StringName] = {
	Findings.Level.NONE: &"NodeInfo",
	Findings.Level.BUSY: &"Progress1",
	Findings.Level.GOOD: &"StatusSuccess",
	Findings.Level.WARNING: &"StatusWarning",
	Findings.Level.FAULT: &"StatusError",
}

var _monitor: Monitor

var _path := LineEdit.new()
var _browse := Button.new()
var _reload := Button.new()
var _dialog := EditorFileDialog.new()
var _verdict_icon := TextureRect.new()
var _verdict := Label.new()
var _tabs := TabContainer.new()
var _items := EntryList.new("items")
var _recipes := EntryList.new("recipes")
var _faults := RichTextLabel.new()
var _constants := Button.new()
var _constants_problem := Label.new()


func _init(monitor: Monitor) -> void:
	_monitor = monitor
	name = "CofferCatalogPanel"
	# A key such as "Node" is not for the editor to translate.
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	_build_path_bar()
	_build_verdict()
	_build_tabs()
	_constants.name = "Constants"
	_constants.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_constants.pressed.connect(_on_constants_pressed)
	add_child(_constants)
	_constants_problem.name = "ConstantsProblem"
	_constants_problem.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	add_child(_constants_problem)
	_monitor.entries_changed.connect(_show_entries)
	_monitor.changed.connect(_show_state)


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED:
		_browse.icon = _icon(&"Folder")
		_reload.icon = _icon(&"Reload")
		_constants_problem.add_theme_color_override(&"font_color", _color(&"warning_color"))
		_show_state()


func _build_path_bar() -> void:
	var bar := HBoxContainer.new()
	add_child(bar)
	_path.name = "Path"
	_path.placeholder_text = "Catalog file or folder"
	_path.size_flags_horizontal = SIZE_EXPAND_FILL
	_path.editing_toggled.connect(_on_path_editing_toggled)
	bar.add_child(_path)
	_browse.name = "Browse"
	_browse.tooltip_text = "Choose the catalog: a JSON file, or a folder of them."
	_browse.pressed.connect(_on_browse_pressed)
	_reload.name = "Reload"
	_reload.tooltip_text = "Check the catalog again."
	_reload.pressed.connect(_monitor.refresh)
	for button: Button in [_browse, _reload]:
		button.theme_type_variation = &"FlatButton"
		button.accessibility_name = button.tooltip_text
		bar.add_child(button)
	_dialog.name = "Dialog"
	_dialog.access = FileDialog.ACCESS_FILESYSTEM
	_dialog.file_mode = FileDialog.FILE_MODE_OPEN_ANY
	_dialog.title = "Choose the Catalog"
	_dialog.add_filter("*.json", "Catalog")
	_dialog.file_selected.connect(_choose)
	_dialog.dir_selected.connect(_choose)
	add_child(_dialog)


func _build_verdict() -> void:
	var bar := HBoxContainer.new()
	add_child(bar)
	_verdict_icon.stretch_mode = TextureRect.STRETCH_KEEP_CENTERED
	_verdict_icon.custom_minimum_size.x = 24 * EditorInterface.get_editor_scale()
	bar.add_child(_verdict_icon)
	_verdict.name = "Verdict"
	_verdict.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_verdict.size_flags_horizontal = SIZE_EXPAND_FILL
	bar.add_child(_verdict)


func _build_tabs() -> void:
	_tabs.name = "Tabs"
	_tabs.theme_type_variation = &"TabContainerInner"
	_tabs.size_flags_vertical = SIZE_EXPAND_FILL
	add_child(_tabs)
	_tabs.add_child(_items)
	_tabs.add_child(_recipes)
	_faults.name = "Faults"
	_faults.selection_enabled = true
	_faults.context_menu_enabled = true
	_faults.focus_mode = FOCUS_ALL
	var spacing := roundi(8 * EditorInterface.get_editor_scale())
	_faults.add_theme_constant_override(&"paragraph_separation", spacing)
	_tabs.add_child(_faults)


func _icon(icon_name: StringName) -> Texture2D:
	return get_theme_icon(icon_name, &"EditorIcons")


func _color(color_name: StringName) -> Color:
	return get_theme_color(color_name, &"Editor")


func _show_entries() -> void:
	_items.show_entries(_monitor.survey.outline, _monitor.survey.icons)
	_recipes.show_entries(_monitor.survey.outline, _monitor.survey.icons)


func _show_state() -> void:
	var findings := Findings.new(_monitor.survey, _monitor.check)
	if not _path.is_editing():
		_path.text = Settings.catalog()
	_verdict_icon.texture = _icon(_ICONS[findings.level])
	_verdict.text = findings.headline
	_tabs.visible = _monitor.survey.outline.has_files
	_show_faults(findings)
	_show_constants()


func _show_faults(findings: Findings) -> void:
	_faults.clear()
	for fault in findings.faults:
		_faults.add_image(_icon(&"StatusError"))
		_faults.add_text(" %s\n" % fault)
	for warning in findings.warnings:
		_faults.add_image(_icon(&"StatusWarning"))
		_faults.add_text(" %s\n" % warning)
	_faults.add_text(findings.advice)
	var count := findings.faults.size() + findings.warnings.size()
	if _tabs.get_tab_count() > _faults.get_index(false):
		_tabs.set_tab_title(_faults.get_index(false), "Faults (%d)" % count if count else "Faults")


func _show_constants() -> void:
	var constants := _monitor.survey.constants
	_constants.visible = _tabs.visible
	_constants.text = "Open Constants" if constants.exists else "Write Constants"
	_constants.icon = _icon(&"Script" if constants.exists else &"ScriptCreate")
	_constants.tooltip_text = (
		"%s has a constant for each key, and is kept current.\n" % constants.path
		+ "Its path is in Project Settings > Coffer > Catalog."
	)
	_constants_problem.text = constants.problem
	_constants_problem.visible = not constants.problem.is_empty()


func _choose(path: String) -> void:
	# Windows puts quotes around a path that is copied.
	var typed := path.strip_edges().trim_prefix('"').trim_suffix('"')
	var chosen := Settings.portable(Settings.absolute(typed))
	_path.text = chosen
	if chosen != Settings.catalog():
		Settings.save(Settings.CATALOG, chosen)


func _on_path_editing_toggled(is_editing: bool) -> void:
	if not is_editing and _path.text != Settings.catalog():
		_choose(_path.text)


func _on_browse_pressed() -> void:
	var folder := Settings.absolute("res://")
	if _monitor.survey.outline.has_files:
		folder = _monitor.survey.catalog_path.get_base_dir()
	_dialog.current_dir = folder
	_dialog.popup_file_dialog()


func _on_constants_pressed() -> void:
	if _monitor.survey.constants.exists:
		var script: Script = load(_monitor.survey.constants.path)
		EditorInterface.edit_script(script)
		EditorInterface.set_main_screen_editor("Script")
	else:
		_monitor.create_constants()
