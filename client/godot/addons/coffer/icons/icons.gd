@abstract
class_name CofferIcons
## Finds the picture of an item.


## The item's texture, or [code]null[/code] if the project has none for it.
static func of(item: CofferItem) -> Texture2D:
	return load(item.icon) if item.icon and ResourceLoader.exists(item.icon) else null
