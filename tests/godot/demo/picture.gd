extends SceneTree
## Usage: picture.gd -- LEFT RIGHT OUT. Puts two screenshots side by side.

const GAP := 8


func _initialize() -> void:
	var paths := OS.get_cmdline_user_args()
	var left := Image.load_from_file(paths[0])
	var right := Image.load_from_file(paths[1])
	var whole := Rect2i(Vector2i.ZERO, left.get_size())
	var both := Image.create_empty(2 * whole.size.x + GAP, whole.size.y, false, left.get_format())
	both.fill(Color("3b2a33"))
	both.blit_rect(left, whole, Vector2i.ZERO)
	both.blit_rect(right, whole, Vector2i(whole.size.x + GAP, 0))
	both.convert(Image.FORMAT_RGB8)
	quit(both.save_png(paths[2]))
