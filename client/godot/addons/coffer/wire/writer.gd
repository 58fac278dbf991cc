extends RefCounted
## Puts the wire's types into a run of bytes. A value that is outside its field's range sets
## [member fault], since cutting it to size would make the request mean something else.

const _LONG_REASON := 255

## The reason for which the first bad value is refused, or empty.
var fault := &""
## Says which value that was.
var detail := ""

var _buffer := StreamPeerBuffer.new()


func written() -> PackedByteArray:
	return _buffer.data_array


func refuse(why: StringName, explanation := "") -> void:
	if not fault:
		fault = why
		detail = explanation


## [param width] is in bytes.
func put(value: int, width: int) -> void:
	match width:
		1:
			_buffer.put_u8(value)
		2:
			_buffer.put_u16(value)
		4:
			_buffer.put_u32(value)
		_:
			_buffer.put_64(value)


func put_raw(value: PackedByteArray) -> void:
	_buffer.put_data(value)


func number(field: String, value: int, width: int, least: int, most: int) -> void:
	if value < least or value > most:
		refuse(CofferReason.OUT_OF_RANGE, "%s: %d to %d" % [field, least, most])
	put(value, width)


func flag(value: bool) -> void:
	put(int(value), 1)


func reason(value: int) -> void:
	put(mini(value, _LONG_REASON), 1)
	if value >= _LONG_REASON:
		put(value, 2)


func bytes(field: String, value: PackedByteArray, least: int, most: int) -> void:
	number("bytes of " + field, value.size(), 4, least, most)
	put_raw(value)


func name(field: String, value: String, least: int, most: int) -> void:
	var encoded := value.to_utf8_buffer()
	if encoded.size() < least or encoded.size() > most:
		refuse(CofferReason.BAD_NAME, "bytes of %s: %d to %d" % [field, least, most])
	put(encoded.size(), 1)
	put_raw(encoded)


## Returns what [method end_section] needs.
func begin_section(type: int) -> int:
	put(type, 2)
	put(0, 4)
	return _buffer.get_position()


func end_section(start: int) -> void:
	var end := _buffer.get_position()
	_buffer.seek(start - 4)
	put(end - start, 4)
	_buffer.seek(end)
