extends RefCounted
## A message is a run of sections.

const Reader := preload("reader.gd")
const Section := preload("section.gd")
const Writer := preload("writer.gd")


## Appends the sections that this version knows, and skips the rest. False if any is cut short.
static func decode(bytes: PackedByteArray, sections: Array[Section]) -> bool:
	var reader := Reader.new(bytes)
	while not reader.is_done():
		var section := CofferWire.create(reader.u16())
		var fields := Reader.new(reader.bytes())
		if section != null:
			section.read(fields)
			sections.append(section)
		if reader.has_failed() or fields.has_failed():
			return false
	return true


## For a section whose fields are known to be in range.
static func encode(section: Section) -> PackedByteArray:
	var writer := Writer.new()
	section.append_to(writer)
	assert(not writer.fault, writer.detail)
	return writer.written()


## The hash that names a catalog, an import or a state, from a finished SHA-256.
static func short_hash(digest: PackedByteArray) -> int:
	return digest.decode_s64(0) & 0x7FFFFFFFFFFFFFFF


static func hash_of(bytes: PackedByteArray) -> int:
	var hashing := HashingContext.new()
	hashing.start(HashingContext.HASH_SHA256)
	if not bytes.is_empty():  # which Godot takes for an error
		hashing.update(bytes)
	return short_hash(hashing.finish())
