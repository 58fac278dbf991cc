extends "res://support/suite.gd"
## Checks the cryptography and the codec against the specification's vectors.

const Message = preload("res://addons/coffer/wire/message.gd")
const Seal = preload("res://addons/coffer/wire/seal.gd")
const Section = preload("res://addons/coffer/wire/section.gd")
const Ticket = preload("res://addons/coffer/wire/ticket.gd")


func test_the_connection():
	var lines = _lines_of("proto/vectors.txt")
	var first = {}
	for line in lines:
		first.get_or_add(line[0], line[1])
	equal(Coffer.sign_ticket(first.secret, "alice", "player", {"exp": 1900000000}), first.ticket)
	var signature = Ticket.new(first.ticket).signature
	equal(signature.hex_encode(), first.signature)
	var key = Seal.key_of(signature, first.challenge.hex_decode(), first.sections.hex_decode())
	equal(key.hex_encode(), first.key)

	var sending = Seal.new(key, "client")
	var receiving = Seal.new(key, "server")
	var sections
	var messages = 0
	for line in lines:
		if line[0] == "sections":
			sections = line[1].hex_decode()
		elif line[0] == "client" and " " not in line[1]:
			var sealed = sending.close(sections) if messages else sending.close_login(sections)
			equal(sealed.hex_encode(), line[1])
			messages += 1
		elif line[0] == "server" and " " not in line[1]:
			equal(receiving.open(line[1].hex_decode()), sections)
			messages += 1
	check(messages > 10)


## Past block 255 the counter takes a second byte, which no vector is long enough to show.
func test_a_long_message_is_as_openssl_has_it():
	var key = "a key".to_ascii_buffer()
	var text = Crypto.new().generate_random_bytes(1000)
	while text.size() < 200000:
		text += text
	var seal = Seal.new(key, "client")
	seal.close(text)
	var paths = ["plain", "encrypted"].map(OS.get_environment("HOME").path_join)
	FileAccess.open(paths[0], FileAccess.WRITE).store_buffer(text)
	var cipher_key = Seal.sign_with(key, "client cipher".to_ascii_buffer()).slice(0, 16)
	var options = ["-K", cipher_key.hex_encode(), "-iv", "01" + "00".repeat(15)]
	OS.execute("openssl", ["enc", "-aes-128-ctr", "-in", paths[0], "-out", paths[1]] + options)
	check(seal.close(text).slice(0, -Seal.TAG_BYTES) == FileAccess.get_file_as_bytes(paths[1]))


func test_each_section_reads_as_it_means_and_writes_back():
	var means
	var checked = 0
	for line in _lines_of("proto/section_vectors.txt"):
		if line[0] == "means":
			means = line[1]
		elif line[0] == "bytes":
			var sections: Array[Section] = []
			check(Message.decode(line[1].hex_decode(), sections), means)
			# The vectors leave out later fields that are empty at the end.
			var spelt = "%s(%s" % [sections[0].section_name, _spell_fields(sections[0])]
			check(spelt.begins_with(means.trim_suffix(")")), spelt + " is not " + means)
			equal(Message.encode(sections[0]).hex_encode(), line[1], means)
			checked += 1
	check(checked > 100)


func _lines_of(path):
	var text = FileAccess.get_file_as_string(project_root.path_join(path))
	return Array(text.split("\n", false)).map(func(line): return line.split(" ", true, 1))


func _spell_fields(holder):
	var words = []
	for property in holder.get_property_list():
		var is_field = property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE
		if is_field and not property.name.begins_with("section_") and "_keys" not in property.name:
			words.append(property.name.trim_suffix("_") + "=" + _spell(holder.get(property.name)))
	return " ".join(words)


func _spell(value):
	match typeof(value):
		TYPE_OBJECT:
			return "(%s)" % _spell_fields(value)
		TYPE_ARRAY:
			return "[%s]" % "".join(value.map(_spell))
		TYPE_PACKED_STRING_ARRAY:
			return "[%s]" % "".join(Array(value).map(func(name): return '(name="%s")' % name))
		TYPE_PACKED_INT64_ARRAY:
			return "[%s]" % "".join(Array(value).map(func(slot): return "(slot=%d)" % slot))
		TYPE_PACKED_BYTE_ARRAY:
			return "<%d bytes>" % value.size()
		TYPE_STRING:
			return '"%s"' % value
	return str(int(value))
