@abstract
class_name CofferLink
extends RefCounted
## One connection that carries whole messages, reliably and in order.
##
## The addon has links for ENet and WebSocket. Extend this class to go through something else, such
## as a platform's relay, and set [member CofferClient.link_factory]. No method may block.

## Set this once the link has ended, and all that it brought has been received. It is a
## [CofferReason], such as [constant CofferReason.CONNECTION_LOST].
var end_reason := &""
## Whether the link ends by itself when the server falls silent. If not, the client asks the server
## for a sign of life now and then.
var notices_silence := true


## Returns the next message, or an empty array if none has come.
@abstract func receive() -> PackedByteArray


## Sends a message. It is first called after one has been received.
@abstract func send(message: PackedByteArray) -> void


## Hangs up, after sending what it can. Nothing is called afterwards.
@abstract func close() -> void
