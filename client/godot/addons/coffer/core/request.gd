extends RefCounted
## One request, from the game's call to its answer.

@warning_ignore("unused_signal")
signal answered(answer: CofferAnswer)

const Operation := preload("../wire/operation.gd")
const Section := preload("../wire/section.gd")
const Writer := preload("../wire/writer.gd")

## What a message holds, less the request's own section and the tag.
const _BODY_BYTES_MAX := 16384 - 30 - 16
const _UPLOAD_BYTES_MAX := 16 << 20

var sequence: int
var operation: Operation
## The sections that go before the operation, such as a key.
var options: Array[Section] = []
## The sections that go after it, which are a batch's steps.
var steps: Array[Section] = []
## The text that goes ahead of an import.
var upload := PackedByteArray()
## The client made it by itself, so the game hears nothing of its answer.
var is_own := false
## Once it was, it may have run.
var was_sent := false
## The catalog whose ids it uses. It keeps them, since the server knows a request by its bytes.
var catalog_hash: int
## Empty until it is encoded.
var body := PackedByteArray()


func _init(asked: Operation) -> void:
	operation = asked


func is_dry_run() -> bool:
	for option in options:
		if option is CofferWire.DryRunSection:
			return true
	return false


func refusal(reason: StringName, detail := "") -> CofferAnswer:
	var answer := CofferAnswer.new()
	answer.operation = operation.section_name
	answer.reason = reason
	answer.detail = detail
	return answer


## Returns null, or the refusal if it cannot be sent.
func encode(catalog: CofferCatalog) -> CofferAnswer:
	var writer := Writer.new()
	for option in options:
		option.append_to(writer)
	_append(writer, operation, catalog)
	var faulty_step := 0
	for section in steps:
		if writer.fault:
			break
		_append(writer, section, catalog)
		faulty_step += 1 if section is Operation or writer.fault else 0
	if writer.fault:
		var answer := refusal(writer.fault, writer.detail)
		answer.value = faulty_step
		return answer
	if writer.written().size() > _BODY_BYTES_MAX:
		var limit := "bytes of a request: at most %d" % _BODY_BYTES_MAX
		return refusal(CofferReason.LIMIT_REACHED, limit)
	if upload.size() > _UPLOAD_BYTES_MAX:
		var limit := "bytes of an import: at most %d" % _UPLOAD_BYTES_MAX
		return refusal(CofferReason.LIMIT_REACHED, limit)
	catalog_hash = catalog.content_hash
	body = writer.written()
	return null


static func _append(writer: Writer, section: Section, catalog: CofferCatalog) -> void:
	if section is Operation:
		_look_up_keys(writer, section as Operation, catalog)
	section.append_to(writer)


static func _look_up_keys(writer: Writer, asked: Operation, catalog: CofferCatalog) -> void:
	for field in asked.item_keys:
		var key := asked.item_keys[field]
		if catalog.items.has(key):
			asked.set(field, catalog.items[key].id)
		else:
			writer.refuse(CofferReason.UNKNOWN_ITEM, key)
	for field in asked.recipe_keys:
		var key := asked.recipe_keys[field]
		if catalog.recipes.has(key):
			asked.set(field, catalog.recipes[key].index)
		else:
			writer.refuse(CofferReason.UNKNOWN_RECIPE, key)
