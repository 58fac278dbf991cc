extends RefCounted
## Encrypts and tags the messages that one end sends on one link: AES-128-CTR, then HMAC-SHA256.
## The sender closes them, and the receiver opens them with a seal of the same keys.

const TAG_BYTES := 16

const _BLOCK_BYTES := 16
const _CIPHER_KEY_BYTES := 16
const _MESSAGE_BYTES_MAX := 256 * 1024

var _crypto := Crypto.new()
var _cipher := AESContext.new()
var _tag_key: PackedByteArray
var _counter := 0


## [param sender] is "client" or "server".
func _init(connection_key: PackedByteArray, sender: String) -> void:
	var cipher_key := sign_with(connection_key, (sender + " cipher").to_ascii_buffer())
	_cipher.start(AESContext.MODE_ECB_ENCRYPT, cipher_key.slice(0, _CIPHER_KEY_BYTES))
	_tag_key = sign_with(connection_key, (sender + " tag").to_ascii_buffer())


static func sign_with(key: PackedByteArray, message: PackedByteArray) -> PackedByteArray:
	var hmac := HMACContext.new()
	hmac.start(HashingContext.HASH_SHA256, key)
	hmac.update(message)
	return hmac.finish()


static func key_of(
	signature: PackedByteArray, challenge: PackedByteArray, login: PackedByteArray
) -> PackedByteArray:
	return sign_with(signature, "coffer connection key".to_ascii_buffer() + challenge + login)


## The login is tagged but stays readable, since the server needs its claims to find the key.
func close_login(login: PackedByteArray) -> PackedByteArray:
	var message := login + _tag_of(login)
	_counter += 1
	return message


func close(sections: PackedByteArray) -> PackedByteArray:
	var body := _apply_cipher(sections)
	var message := body + _tag_of(body)
	_counter += 1
	return message


## Returns the sections, or nothing if the message is not the sender's next.
func open(message: PackedByteArray) -> PackedByteArray:
	if message.size() <= TAG_BYTES or message.size() > _MESSAGE_BYTES_MAX:
		return PackedByteArray()
	var body := message.slice(0, -TAG_BYTES)
	if not _crypto.constant_time_compare(_tag_of(body), message.slice(-TAG_BYTES)):
		return PackedByteArray()
	var sections := _apply_cipher(body)
	_counter += 1
	return sections


func _tag_of(body: PackedByteArray) -> PackedByteArray:
	var counter := PackedInt64Array([_counter]).to_byte_array()
	return sign_with(_tag_key, counter + body).slice(0, TAG_BYTES)


# Godot has no counter mode, so this encrypts all the counter blocks in one call. It works on words
# of 8 bytes, which are little-endian wherever Godot runs.
func _apply_cipher(text: PackedByteArray) -> PackedByteArray:
	var blocks := ceili(text.size() / float(_BLOCK_BYTES))
	assert(blocks <= 0x10000, "only two bytes of the block's number are written")
	var counters := PackedInt64Array()
	counters.resize(2 * blocks)
	counters.fill(_counter)
	for block in blocks:
		counters[2 * block + 1] = (block & 0xFF) << 56 | (block >> 8) << 48
	var stream := _cipher.update(counters.to_byte_array()).to_int64_array()

	var padded := text.duplicate()
	padded.resize(blocks * _BLOCK_BYTES)
	var words := padded.to_int64_array()
	for i in words.size():
		words[i] ^= stream[i]
	return words.to_byte_array().slice(0, text.size())
