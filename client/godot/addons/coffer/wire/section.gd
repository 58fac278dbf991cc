@abstract
extends RefCounted
## One part of a message. [CofferWire] has a subclass for each type.

const Reader := preload("reader.gd")
const Writer := preload("writer.gd")

var section_type: int
var section_name: StringName


## Reads the fields. Bytes after the last one are a newer server's, and are left.
@abstract func read(reader: Reader) -> void


## Writes the fields.
@abstract func write(writer: Writer) -> void


## Writes the type, the length and the fields.
func append_to(writer: Writer) -> void:
	var start := writer.begin_section(section_type)
	write(writer)
	writer.end_section(start)
