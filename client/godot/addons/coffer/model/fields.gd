extends RefCounted
## Gives types to the fields of a catalog's entry. Godot's JSON makes every number a float.


static func counts(entry: Dictionary, field: String) -> Dictionary[String, int]:
	var given: Dictionary = entry.get(field, {})
	var typed: Dictionary[String, int] = {}
	typed.assign(given)
	return typed


static func words(entry: Dictionary, field: String) -> PackedStringArray:
	return entry.get(field, [])


static func pair(entry: Dictionary, field: String, otherwise: Vector2i) -> Vector2i:
	if not entry.has(field):
		return otherwise
	var both: PackedInt32Array = entry[field]
	return Vector2i(both[0], both[1])


## Of a field that is either a number of slots or a list of them.
static func how_many(slots: Variant) -> int:
	return len(slots) if slots is Array else slots
