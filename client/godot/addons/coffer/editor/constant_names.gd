@tool
extends RefCounted
## Gives the keys of one list names that GDScript takes for constants, no two alike.

# Those in lower case matter too: GDScript refuses a name that merely looks like one.
const _KEYWORDS: PackedStringArray = [
	"PI", "TAU", "INF", "NAN", "AABB", "RID", "and", "as", "assert", "await", "break",
	"breakpoint", "class", "class_name", "const", "continue", "elif", "else", "enum", "extends",
	"for", "func", "if", "in", "is", "match", "namespace", "not", "or", "pass", "preload",
	"return", "self", "signal", "static", "super", "trait", "var", "void", "when", "while", "yield",
]
const _SUFFIX_LENGTH := 4

var _prefix: String
var _names: Dictionary[String, String] = {}
var _taken: Dictionary[String, bool] = {}
var _plain := RegEx.create_from_string("^[a-z0-9]+(_[a-z0-9]+)*$")
var _hump := RegEx.create_from_string(r"(\p{Ll})(\p{Lu})")


## `prefix`, such as "ITEM", goes before a name that cannot stand alone.
func _init(prefix: String) -> void:
	_prefix = prefix


## Returns the name of each key. One that has a name in `earlier` keeps it, so a new key never takes
## the constant that a game already uses for another.
func assign(keys: PackedStringArray, earlier: Dictionary[String, String]) -> Dictionary:
	assert(_names.is_empty(), "an instance names one list")
	var sorted := keys.duplicate()
	sorted.sort()
	var wanted: Dictionary[String, String] = {}
	for key in sorted:
		if earlier.has(key) and _is_allowed(earlier[key]):
			_offer(key, earlier[key])
		if not _names.has(key):
			wanted[key] = _natural_name(key)
	# IRON_SWORD is what one expects of "iron_sword", more than of "Iron Sword".
	for key in wanted:
		if wanted[key].to_lower() == key:
			_offer(key, wanted[key])
	for key in wanted:
		_offer(key, wanted[key])
	# Unlike a count, a digest gives a key the same suffix whichever keys it collides with.
	for key in wanted:
		var name := wanted[key]
		while not _names.has(key):
			name += "_" + _digest(key)
			_offer(key, name)
	return _names


static func _digest(key: String) -> String:
	return key.md5_text().left(_SUFFIX_LENGTH).to_upper()


static func _is_allowed(name: String) -> bool:
	return (
		name.is_valid_unicode_identifier()
		and name not in _KEYWORDS
		and not ClassDB.class_exists(name)
		and not ClassDB.class_has_integer_constant("RefCounted", name)
		and (name.is_valid_ascii_identifier() or not _looks_like_keyword(name))
	)


static func _looks_like_keyword(name: String) -> bool:
	return TextServerManager.get_primary_interface().is_confusable(name, _KEYWORDS) >= 0


func _offer(key: String, name: String) -> void:
	if not _names.has(key) and not _taken.has(name):
		_names[key] = name
		_taken[name] = true


func _natural_name(key: String) -> String:
	var name := key.to_upper() if _plain.search(key) else _words_of(key)
	if name.is_empty():
		name = _prefix + "_" + _digest(key)
	return name if _is_allowed(name) else _prefix + "_" + name


func _words_of(key: String) -> String:
	var spaced := ""
	for character in _hump.sub(key, "$1_$2", true).to_upper():
		spaced += character if ("A" + character).is_valid_unicode_identifier() else "_"
	return "_".join(spaced.split("_", false))
