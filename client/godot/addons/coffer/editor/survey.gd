@tool
extends RefCounted
## One look at the catalog's files, made on a worker thread. It does again only what is out of date.

const ConstantsFile := preload("constants_file.gd")
const IconIndex := preload("../icons/icon_index.gd")
const Outline := preload("outline.gd")
const Survey := preload("survey.gd")

# A file's time is in whole seconds, and on FAT in twos, so one this new can change unseen.
const _SETTLING_SECONDS := 3

## What to look at. The monitor sets these before `run`.
var catalog_path := ""
var constants := ConstantsFile.new("")
var constants_class_path := ""
var may_create_constants := false
var has_project_changed := false

var outline := Outline.new()
## The path of each item's image, by key. It is empty for an item that has none.
var icons: Dictionary[String, String] = {}
## The keys of the items whose `icon` names no image.
var broken_icons: PackedStringArray = []
## How long it took to tell whether the files have changed.
var poll_ms := 0

var _stamp := []
var _is_settled := false
var _digest := ""


func run(last: Survey) -> void:
	var start := Time.get_ticks_msec()
	var have_changed := _have_files_changed(last)
	poll_ms = Time.get_ticks_msec() - start
	outline = Outline.new(catalog_path) if have_changed else last.outline
	if outline != last.outline or has_project_changed:
		_find_icons()
		constants.update(outline, may_create_constants, constants_class_path)
	else:
		icons = last.icons
		broken_icons = last.broken_icons
		constants = last.constants


func _have_files_changed(last: Survey) -> bool:
	var files := Outline.files_at(catalog_path) if catalog_path else PackedStringArray()
	var newest := 0
	_stamp = [catalog_path, files]
	for file in files:
		var time := FileAccess.get_modified_time(file)
		_stamp.append_array([time, FileAccess.get_size(file)])
		newest = maxi(newest, time)
	_is_settled = newest + _SETTLING_SECONDS < Time.get_unix_time_from_system()
	if _stamp == last._stamp and last._is_settled:
		_digest = last._digest
		return false
	var parts := PackedStringArray([catalog_path]) + files
	for file in files:
		parts.append(FileAccess.get_md5(file))
	_digest = "\n".join(parts).md5_text()
	return _stamp != last._stamp or _digest != last._digest


func _find_icons() -> void:
	var index := IconIndex.new()
	var items := outline.entries("items")
	for key: String in items:
		var entry: Dictionary = items[key]
		var icon := Outline.text(entry, "icon")
		var was: Array = entry["was"] if entry.get("was") is Array else []
		icons[key] = index.find_icon(icon)
		if icons[key].is_empty():
			icons[key] = index.find(key, "", PackedStringArray(was.map(str)))
			if icon:
				broken_icons.append(key)
