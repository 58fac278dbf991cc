extends RefCounted
## A ticket, which is a JSON Web Token signed with HS256.

const Seal := preload("seal.gd")

const _HEADER := '{"alg":"HS256","typ":"JWT"}'
const _SHAPE := "^([\\w-]+\\.[\\w-]+)\\.([\\w-]{43})$"
const _CLAIMS_BYTES_MAX := 4096

## The text before the last dot. It is empty if the ticket is not shaped like one.
var claims := PackedByteArray()
## It is never sent. Both ends derive their keys from it.
var signature := PackedByteArray()
## The role that it claims, or empty if that cannot be read. The server judges it.
var role := ""


func _init(text: String) -> void:
	var parts := RegEx.create_from_string(_SHAPE).search(text.strip_edges())
	if parts == null or parts.get_string(1).length() > _CLAIMS_BYTES_MAX:
		return
	claims = parts.get_string(1).to_ascii_buffer()
	signature = _from_base64url(parts.get_string(2))
	var payload := JSON.new()
	var json := _from_base64url(parts.get_string(1).get_slice(".", 1)).get_string_from_utf8()
	if payload.parse(json) == OK and payload.data is Dictionary:
		var members: Dictionary = payload.data
		role = str(members.get("role", ""))


static func signed(payload: Dictionary, secret: String) -> String:
	var header := _to_base64url(_HEADER.to_ascii_buffer())
	var text := header + "." + _to_base64url(JSON.stringify(payload, "", false).to_utf8_buffer())
	var proof := Seal.sign_with(secret.strip_edges().to_utf8_buffer(), text.to_ascii_buffer())
	return text + "." + _to_base64url(proof)


static func _from_base64url(text: String) -> PackedByteArray:
	var padding := "=".repeat(posmod(-text.length(), 4))
	return Marshalls.base64_to_raw(text.replace("-", "+").replace("_", "/") + padding)


static func _to_base64url(bytes: PackedByteArray) -> String:
	return Marshalls.raw_to_base64(bytes).replace("+", "-").replace("/", "_").rstrip("=")
