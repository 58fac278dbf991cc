extends SceneTree
## The extension's own class, called as the addon never would.


func _initialize():
	var native = ClassDB.instantiate("CofferNativeServer")
	var text = "ann".to_utf8_buffer()
	print("before a start: ", [native.dial(), native.is_ready(), native.copy(text), native.listen(text)])
	for arguments in [[], [text, text], ["ann"], [PackedByteArray([97, 0, 98])]]:
		native.callv("listen", arguments)
	quit()
