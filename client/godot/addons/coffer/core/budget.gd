extends RefCounted
## The time that one poll may take. Work that is left over waits for the next.

var _ends_usec: int
var _has_limit: bool


## 0 is no limit.
func _init(milliseconds: float) -> void:
	_has_limit = milliseconds > 0
	_ends_usec = Time.get_ticks_usec() + int(milliseconds * 1000)


func has_limit() -> bool:
	return _has_limit


func is_spent() -> bool:
	return _has_limit and Time.get_ticks_usec() >= _ends_usec
