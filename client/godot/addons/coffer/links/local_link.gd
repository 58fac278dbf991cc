extends CofferLink
## A link to a [CofferServer] in this process. It uses no socket.

# The extension's CofferNativeLink, which hangs up when it is freed.
var _native: RefCounted


func _init(native: RefCounted) -> void:
	_native = native


func receive() -> PackedByteArray:
	var event: Variant = _native.call(&"receive")
	if event is PackedByteArray:
		return event
	if event is int:
		var number: int = event
		end_reason = CofferReason.from_number(number)
	return PackedByteArray()


func send(message: PackedByteArray) -> void:
	_native.call(&"send", message)


func close() -> void:
	_native = null
