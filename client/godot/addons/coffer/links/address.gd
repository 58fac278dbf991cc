extends RefCounted
## Where a server is: [code]HOST:PORT[/code] for ENet, or a WebSocket's URL.

const EnetLink := preload("enet_link.gd")
const WebSocketLink := preload("websocket_link.gd")

const _ENET := "^(?<host>[\\w.-]+):(?<port>\\d{1,5})$"
const _WEBSOCKET := (
	"^wss?://(?<host>[\\w.-]+|\\[[\\da-fA-F:.]+\\])(:(?<port>\\d{1,5}))?(?<path>/[!-~]*)?$"
)
const _SOCKET_PATH := "/v1/socket"
const _PORT_MAX := 65535

var is_valid := false

var _host: String
var _port: int
var _url := ""


func _init(text: String) -> void:
	var trimmed := text.strip_edges()
	var is_url := "://" in trimmed
	var parts := RegEx.create_from_string(_WEBSOCKET if is_url else _ENET).search(trimmed)
	if parts == null:
		return
	_host = parts.get_string("host")
	_port = parts.get_string("port").to_int()
	is_valid = parts.get_string("port").is_empty() or (_port >= 1 and _port <= _PORT_MAX)
	if is_url:
		var has_path := parts.get_string("path").length() > 1
		_url = trimmed if has_path else trimmed.trim_suffix("/") + _SOCKET_PATH
	elif OS.has_feature("web"):
		is_valid = false  # A browser has no UDP.


func dial(timeout_ms: int, tls_options: TLSOptions) -> CofferLink:
	assert(is_valid)
	if _url.is_empty():
		return EnetLink.new(_host, _port, timeout_ms)
	return WebSocketLink.new(_url, _host, tls_options)
