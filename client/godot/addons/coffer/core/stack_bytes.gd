extends RefCounted
## A stack as the state hash and a trade's offers spell it: by its item's key, with all inside it.

const Reader := preload("../wire/reader.gd")
const Writer := preload("../wire/writer.gd")

enum Form { PLAIN, TRAITS, IDENTITY }

const BAG_DEPTH_MAX := 4


static func read(reader: Reader, catalog: CofferCatalog, depth := 0) -> CofferStack:
	var item := catalog.item(reader.name())
	var stack := CofferStack.new(item, reader.u32())
	var form := reader.u8()
	if form > Form.IDENTITY or depth > BAG_DEPTH_MAX:
		reader.fail()
	if form == Form.PLAIN or reader.has_failed():
		return stack
	stack.serial = reader.u64()
	stack.is_turned = reader.flag()
	stack.is_in_hand = reader.flag()
	stack.belt_bits = reader.u16()
	stack.tags = {}
	for _i in reader.u16():
		var tag := reader.name()
		stack.tags[tag] = reader.u32()
	if form == Form.IDENTITY:
		stack.data_text = reader.fixed(reader.u16()).get_string_from_utf8()
		stack.bound_to = reader.name()
	stack.contents = {}
	for _i in reader.u16():
		var slot := reader.u16()
		stack.contents[slot] = read(reader, catalog, depth + 1)
	return stack


## The ages count the stack and all inside it, in the order of their bytes. False for a stray one.
static func give_ages(stack: CofferStack, ages: Array[CofferWire.AgeRecord]) -> bool:
	var in_order: Array[CofferStack] = []
	_list(stack, in_order)
	for age in ages:
		if age.slot >= in_order.size():
			return false
		in_order[age.slot].slowing = age.slowing
		in_order[age.slot].age_time_ms = age.time_ms
	return true


static func write(writer: Writer, stack: CofferStack) -> void:
	var form := _form_of(stack)
	put_text(writer, stack.item.key)
	writer.put(stack.count, 4)
	writer.put(form, 1)
	if form == Form.PLAIN:
		return
	writer.put(stack.serial, 8)
	writer.flag(stack.is_turned)
	writer.flag(stack.is_in_hand)
	writer.put(stack.belt_bits, 2)
	writer.put(stack.tags.size(), 2)
	for tag in stack.tags:
		put_text(writer, tag)
		writer.put(stack.tags[tag], 4)
	if form == Form.IDENTITY:
		put_text(writer, stack.data_text, 2)
		put_text(writer, stack.bound_to)
	writer.put(stack.contents.size(), 2)
	for slot in stack.contents:
		writer.put(slot, 2)
		write(writer, stack.contents[slot])


static func put_text(writer: Writer, text: String, length_width := 1) -> void:
	var encoded := text.to_utf8_buffer()
	writer.put(encoded.size(), length_width)
	writer.put_raw(encoded)


static func _list(stack: CofferStack, in_order: Array[CofferStack]) -> void:
	in_order.append(stack)
	for slot in stack.contents:
		_list(stack.contents[slot], in_order)


static func _form_of(stack: CofferStack) -> Form:
	if stack.data_text or stack.bound_to:
		return Form.IDENTITY
	if stack.serial or stack.is_turned or stack.is_in_hand or stack.belt_bits:
		return Form.TRAITS
	return Form.TRAITS if stack.tags or stack.contents else Form.PLAIN
