@tool
extends RefCounted
## Puts a survey and its check into words: a headline, and the lines of the tab Faults.

enum Level { NONE, BUSY, GOOD, WARNING, FAULT }

const Check := preload("check.gd")
const Outline := preload("outline.gd")
const Survey := preload("survey.gd")

const _MAX_LINES := 100
const _HOW_TO_CHECK := (
	"Put cofferd on your PATH, or give its path in Editor Settings > Coffer > Checker > Program. "
	+ "Where it does not run, as on Windows, run `cofferd check` on the server's machine. "
	+ "Icons and constants work without it."
)

var level := Level.NONE
var headline := ""
var faults: PackedStringArray = []
var warnings: PackedStringArray = []
var advice := ""


func _init(survey: Survey, check: Check) -> void:
	if survey.catalog_path.is_empty():
		headline = "No catalog yet. Choose the JSON file, or the folder, that your server reads."
	elif check == null:
		_say(Level.FAULT, "No catalog there: %s." % survey.outline.problems[0])
	else:
		_read(survey, check)


static func _counted(count: int, noun: String) -> String:
	return "%d %s%s" % [count, noun, "" if count == 1 else "s"]


func _read(survey: Survey, check: Check) -> void:
	var is_refused := check.state == Check.State.REFUSED
	# The checker names what the outline could not read too, and in better words.
	var found := check.faults if is_refused else survey.outline.problems.slice(0, _MAX_LINES)
	var folder := survey.catalog_path.get_base_dir() + "/"
	for fault in found:
		faults.append(fault.trim_prefix(folder))
	for warning in check.warnings:
		warnings.append(warning.trim_prefix(folder))
	_warn_of_icons(survey)
	match check.state:
		Check.State.RUNNING:
			_say(Level.BUSY, "Checking…")
		Check.State.PASSED when warnings:
			_say(Level.WARNING, "No faults, %s." % _counted(warnings.size(), "warning"))
		Check.State.PASSED:
			_say(Level.GOOD, "No faults.")
			advice = "The catalog has %s." % check.summary
		Check.State.REFUSED:
			_say(Level.FAULT, "%s. The server will not use this catalog." % check.summary)
		Check.State.NO_PROGRAM:
			_say(Level.WARNING, "Not checked: %s was not found. See Faults." % check.program)
			advice = _HOW_TO_CHECK
		Check.State.BROKEN:
			_say(Level.WARNING, "Not checked: %s failed. See Faults." % check.program)
			advice = check.summary + "\n" + _HOW_TO_CHECK
	if faults and not is_refused:
		_say(Level.FAULT, "The catalog cannot be read: %s" % faults[0])


func _warn_of_icons(survey: Survey) -> void:
	for key in survey.broken_icons.slice(0, _MAX_LINES):
		var entry: Dictionary = survey.outline.entries("items")[key]
		var icon := Outline.text(entry, "icon")
		warnings.append('"%s" has the icon "%s", which is no image in the project' % [key, icon])
	if survey.broken_icons.size() > _MAX_LINES:
		warnings.append("and %d more such icons" % (survey.broken_icons.size() - _MAX_LINES))


func _say(how_bad: Level, text: String) -> void:
	level = how_bad
	headline = text
