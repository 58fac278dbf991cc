@tool
@abstract
class_name CofferIcons
## Finds the picture of an item.
##
## [codeblock]
## $Picture.texture = CofferIcons.of(stack.item)
## [/codeblock]
## The first of these that exists is the item's picture:[br]
## 1. The texture that the game gave to [method set_texture].[br]
## 2. The image that its [member CofferItem.icon] names: a [code]res://[/code] path, or a name in
## the icon folder.[br]
## 3. An image in or below the icon folder that is named for its key, such as
## [code]iron_sword.png[/code] or [code]12_iron_sword.png[/code]. The number is ignored.[br]
## 4. An image that is named for one of its earlier keys.[br]
## The project setting [code]coffer/icons/folder[/code] names the icon folder, which is
## [code]res://icons[/code] by default.

const _IconIndex := preload("icon_index.gd")

static var _index: _IconIndex
static var _given: Dictionary[String, Texture2D] = {}
# By all that a search depends on, so that a new catalog needs no refresh. A miss is kept as null.
static var _found: Dictionary[Array, Texture2D] = {}


## The item's texture, or [code]null[/code] if the project has none for it. The icon folder is
## listed once, and each image is loaded when it is first asked for.
static func of(item: CofferItem) -> Texture2D:
	if item == null:
		return null
	if _given.has(item.key):
		return _given[item.key]
	var search := [item.key, item.icon, item.was]
	if not _found.has(search):
		if _index == null:
			_index = _IconIndex.new()
		_found[search] = _IconIndex.texture_at(_index.find(item.key, item.icon, item.was))
	return _found[search]


## Gives the item with that key a texture of the game's own, such as an [AtlasTexture] from a sprite
## sheet. [code]null[/code] takes it back. Call this before the item is shown.
static func set_texture(key: String, texture: Texture2D) -> void:
	if texture == null:
		_given.erase(key)
	else:
		_given[key] = texture


## Forgets which images there are. Call this after loading a resource pack that has icons, or after
## changing the icon folder. What was given to [method set_texture] stays.
static func refresh() -> void:
	_index = null
	_found.clear()
