extends RefCounted
## Takes the wire's types off a run of bytes. Past the end it gives zeros, so a caller reads a whole
## section and then asks [method has_failed] once.

const _LONG_REASON := 255
const _BYTE_ORDER_MARK := 0xFEFF

var _bytes: PackedByteArray
var _at := 0
var _end: int


func _init(source: PackedByteArray) -> void:
	_bytes = source
	_end = source.size()


func is_done() -> bool:
	return _at >= _end


func has_failed() -> bool:
	return _at > _end


func fail() -> void:
	_at = _end + 1


func u8() -> int:
	_at += 1
	return _bytes[_at - 1] if _at <= _end else 0


func u16() -> int:
	_at += 2
	return _bytes.decode_u16(_at - 2) if _at <= _end else 0


func u32() -> int:
	_at += 4
	return _bytes.decode_u32(_at - 4) if _at <= _end else 0


func u64() -> int:
	_at += 8
	return _bytes.decode_s64(_at - 8) if _at <= _end else 0


func flag() -> bool:
	return u8() != 0


func reason() -> int:
	var first := u8()
	return u16() if first == _LONG_REASON else first


func fixed(size: int) -> PackedByteArray:
	_at += size
	return _bytes.slice(_at - size, _at) if size > 0 and _at <= _end else PackedByteArray()


func bytes() -> PackedByteArray:
	return fixed(u32())


func name() -> String:
	var encoded := fixed(u8())
	var text := encoded.get_string_from_utf8()
	# Godot drops a leading byte order mark, which would turn one player's name into another's.
	if encoded.size() >= 3 and encoded[0] == 0xEF and encoded[1] == 0xBB and encoded[2] == 0xBF:
		return String.chr(_BYTE_ORDER_MARK) + text
	return text
