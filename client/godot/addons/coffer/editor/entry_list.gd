@tool
extends VBoxContainer
## The items or the recipes of a catalog, with a filter.
##
## A Tree of thousands of rows is slow to fill, and would load every icon. So rows are added a page
## at a time, as the view nears the last of them.

const IconIndex := preload("../icons/icon_index.gd")
const Outline := preload("outline.gd")

const _PAGE := 100
const _ICON_SIZE := 24

var _list: String
var _entries := {}
var _icons: Dictionary[String, String] = {}
var _textures: Dictionary[String, Texture2D] = {}
var _matches: PackedStringArray = []
# What the filter looks through, for each entry. It is made when it is first needed.
var _words: Dictionary[String, String] = {}

var _filter := LineEdit.new()
var _without_icon := Button.new()
var _tree := Tree.new()
var _count := Label.new()


## `list` is "items" or "recipes".
func _init(list := "items") -> void:
	_list = list
	name = list.capitalize()
	var bar := HBoxContainer.new()
	add_child(bar)
	_filter.name = "Filter"
	_filter.placeholder_text = "Filter " + name
	_filter.clear_button_enabled = true
	_filter.size_flags_horizontal = SIZE_EXPAND_FILL
	_filter.text_changed.connect(_on_filter_changed.unbind(1))
	bar.add_child(_filter)
	_without_icon.name = "WithoutIcon"
	_without_icon.tooltip_text = "Show only the items that have no icon."
	_without_icon.toggle_mode = true
	_without_icon.theme_type_variation = &"FlatButton"
	_without_icon.toggled.connect(_on_filter_changed.unbind(1))
	bar.add_child(_without_icon)
	_tree.name = "Rows"
	_tree.columns = 2
	_tree.hide_root = true
	_tree.hide_folding = true
	_tree.add_theme_constant_override(&"item_margin", 0)
	_tree.set_column_expand_ratio(1, 1 if list == "items" else 2)
	_tree.select_mode = Tree.SELECT_ROW
	_tree.scroll_horizontal_enabled = false
	_tree.size_flags_vertical = SIZE_EXPAND_FILL
	# Most icons of items are small pixel art, which smoothing would blur.
	_tree.texture_filter = TEXTURE_FILTER_NEAREST_WITH_MIPMAPS
	_tree.draw.connect(_on_tree_drawn, CONNECT_DEFERRED)
	add_child(_tree)
	_count.name = "Count"
	_count.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	add_child(_count)


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED:
		_filter.right_icon = get_theme_icon(&"Search", &"EditorIcons")
		_without_icon.icon = get_theme_icon(&"NodeWarning", &"EditorIcons")
		_fill()


## `icons` has the path of each item's image, by key.
func show_entries(outline: Outline, icons: Dictionary[String, String]) -> void:
	_entries = outline.entries(_list)
	_icons = icons
	_textures.clear()
	_words.clear()
	_fill()


static func _counts(recipe: Dictionary, field: String) -> Dictionary:
	return recipe[field] if recipe.get(field) is Dictionary else {}


static func _spell_counts(counts: Dictionary) -> String:
	var parts := PackedStringArray()
	for key: String in counts:
		parts.append("%s %s" % [str(counts[key]).trim_suffix(".0"), key])
	return ", ".join(parts)


# It keeps as many rows as there were, so that a saved file leaves the view where it was.
func _fill() -> void:
	var shown := _tree.get_root().get_child_count() if _tree.get_root() else 0
	var lacking := _icons.values().count("") if _list == "items" else 0
	_without_icon.text = str(lacking)
	_without_icon.visible = lacking > 0
	_matches = _matching_keys(_without_icon.button_pressed and lacking > 0)
	var total := "%d %s" % [_entries.size(), _list.trim_suffix("s" if _entries.size() == 1 else "")]
	var is_filtered := _matches.size() < _entries.size()
	_count.text = "%d of %s" % [_matches.size(), total] if is_filtered else total
	_tree.clear()
	_tree.create_item()
	_add_rows(maxi(shown, _PAGE))


func _matching_keys(must_lack_icon: bool) -> PackedStringArray:
	var keys := PackedStringArray(_entries.keys())
	for word in _filter.text.to_lower().split(" ", false):
		var kept := PackedStringArray()
		for key in keys:
			if not _words.has(key):
				_words[key] = (key + " " + _detail(key)).to_lower()
			if word in _words[key]:
				kept.append(key)
		keys = kept
	if must_lack_icon:
		return Array(keys).filter(func(key: String) -> bool: return _icons[key].is_empty())
	return keys


func _detail(key: String) -> String:
	var entry: Dictionary = _entries[key]
	if _list == "items":
		return Outline.text(entry, "name")
	var inputs := _counts(entry, "inputs").duplicate()
	for kind: String in _counts(entry, "any"):
		inputs["of any " + kind] = entry["any"][kind]
	var outputs := _counts(entry, "outputs").duplicate()
	if Outline.text(entry, "loot"):
		outputs["roll of " + Outline.text(entry, "loot")] = 1
	var detail := _spell_counts(inputs) + " → " + _spell_counts(outputs)
	if entry.get("seconds") is float and entry["seconds"] > 0:
		detail += " in %d s" % entry["seconds"]
	return detail


# A recipe has the icon of the first thing that it makes.
func _icon_path(key: String) -> String:
	if _list == "items":
		return _icons[key]
	var entry: Dictionary = _entries[key]
	var outputs := _counts(entry, "outputs").keys()
	return _icons.get(outputs[0], "") if outputs else ""


func _add_rows(count: int) -> void:
	var root := _tree.get_root()
	var first := root.get_child_count()
	var side := roundi(_ICON_SIZE * EditorInterface.get_editor_scale())
	for key in _matches.slice(first, first + count):
		var path := _icon_path(key)
		var row := root.create_child()
		row.custom_minimum_height = side
		row.set_text(0, key)
		row.set_icon(0, _texture(path, side))
		row.set_icon_max_width(0, side)
		row.set_text(1, _detail(key))
		row.set_custom_color(1, get_theme_color(&"readonly_color", &"Editor"))
		if _list == "items":
			row.set_tooltip_text(0, key + "\n" + (path if path else "It has no icon."))


# Each takes up the same square, whatever its size and shape, so that the keys line up.
func _texture(path: String, side: int) -> Texture2D:
	if not _textures.has(path):
		var texture := IconIndex.texture_at(path) if ResourceLoader.exists(path) else null
		if texture == null:
			var stand_in := &"NodeWarning" if _list == "items" else &"Tools"
			texture = get_theme_icon(stand_in, &"EditorIcons")
		var square := AtlasTexture.new()
		var size_of_image := texture.get_size()
		var longest := maxf(side, maxf(size_of_image.x, size_of_image.y))
		var spare := Vector2(longest, longest) - size_of_image
		square.atlas = texture
		square.region = Rect2(Vector2.ZERO, size_of_image)
		square.margin = Rect2(spare / 2, spare)
		_textures[path] = square
	return _textures[path]


func _on_filter_changed() -> void:
	_tree.clear()
	_fill()
	if _matches:
		_tree.scroll_to_item(_tree.get_root().get_first_child())


func _on_tree_drawn() -> void:
	var middle := _tree.get_item_at_position(_tree.size / 2)
	if middle and middle.get_index() > _tree.get_root().get_child_count() - _PAGE / 2.0:
		_add_rows(_PAGE)
