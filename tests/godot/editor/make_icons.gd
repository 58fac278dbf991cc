extends SceneTree
## Writes the images that icons.gd looks for. Each has a width of its own, by which it is known.

const WIDTHS = {
	"res://icons/wood.png": 1,
	"res://icons/12_iron_sword.png": 2,
	"res://icons/tools/deep/007_pick.webp": 3,
	"res://icons/Herb.JPG": 4,
	"res://icons/12_gauge.png": 5,
	"res://icons/gauge.png": 6,
	"res://icons/a/wood.png": 7,
	"res://icons/меч 剣.png": 8,
	"res://icons/potion.v2.png": 9,
	"res://art/map.png": 10,
	"res://../outside.png": 11,
	"user://saved.png": 12,
}
const TRAP = 'extends Resource\nstatic func _static_init():\n\tEngine.set_meta("sprung", true)\n'


func _initialize():
	for path in WIDTHS:
		var file = ProjectSettings.globalize_path(path)
		DirAccess.make_dir_recursive_absolute(file.get_base_dir())
		var image = Image.create_empty(WIDTHS[path], 4, false, Image.FORMAT_RGB8)
		image.fill(Color.ORANGE)
		image.call("save_" + path.get_extension().to_lower(), file)
	_write("res://icons/gem.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="13" height="4"/>')
	# Godot loads this type without importing it, so it would load one from anywhere.
	var loose = Image.create_empty(4, 4, false, Image.FORMAT_RGBA8)
	loose.save_dds(ProjectSettings.globalize_path("res://../outside.dds"))
	loose.save_dds("user://saved.dds")
	loose.save_dds("res://art/inside.dds")
	_write("res://icons/trap.gd", TRAP)
	var script = '[ext_resource type="Script" path="res://icons/trap.gd" id="1"]\n'
	var header = '[gd_resource type="Resource" format=3]\n'
	_write("res://icons/trap.tres", header + script + '[resource]\nscript = ExtResource("1")\n')
	var node = '[node name="Trap" type="Node"]\nmetadata/trap = ExtResource("1")\n'
	_write("res://icons/trap.tscn", "[gd_scene format=3]\n" + script + node)
	quit()


func _write(path, text):
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
