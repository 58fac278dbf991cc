extends "../support/suite.gd"
## CofferIcons, with the images of make_icons.gd. It runs in the project, and from an exported pack.


func width(key, icon = "", was = []):
	var texture = CofferIcons.of(CofferItem.new({"key": key, "id": 99, "icon": icon, "was": was}))
	return texture.get_width() if texture else 0


func test_a_file_is_found_by_the_key_whatever_its_number_type_or_subfolder():
	var keys = ["wood", "iron_sword", "pick", "Herb", "меч 剣", "potion.v2", "gem", "sword", "12"]
	equal(keys.map(width), [1, 2, 3, 4, 8, 9, 13, 0, 0])
	equal([width("12_gauge"), width("gauge")], [5, 6], "a whole name comes before a numbered one")
	equal(width("steel_sword", "", ["old", "iron_sword"]), 2, "an earlier key")
	equal(CofferIcons.of(CofferItem.placeholder("wood")).get_width(), 1)
	equal(CofferIcons.of(null), null)


func test_the_icon_comes_before_the_key():
	for icon in ["res://art/map.png", "../art/map.png", "res://icons/../art/./map.png"]:
		equal(width("wood", icon), 10, icon)
	for icon in ["a/wood.png", "a/wood", "a\\wood.png", "./a/wood.png"]:
		equal(width("wood", icon), 7, icon)
	for icon in ["007_pick.webp", "007_pick", "pick"]:
		equal(width("wood", icon), 3, icon)
	equal(width("wood", "res://art/inside.dds"), 4)
	equal(width("wood", "absent.png"), 1, "the key is next")


func test_nothing_but_an_image_in_the_project_is_loaded():
	var outside = OS.get_environment("HOME").path_join("outside.dds")
	check(load(outside) is Texture2D and load("user://saved.dds") is Texture2D, "the bait is good")
	var icons = [outside, "res://" + outside, "user://saved.dds", "user://saved.png", "res://"]
	for start in ["res://../", "res://icons/../../", "../../", "..\\..\\", "res://a//../../"]:
		icons.append_array([start + "outside.dds", start + "outside.png"])
	for file in ["trap", "trap.gd", "trap.tres", "trap.tscn", "trap.tscn::a.png"]:
		icons.append_array([file, "res://icons/" + file])
	for icon in icons:
		equal([width("nothing", icon), width(icon)], [0, 0], icon)
	check(not Engine.has_meta("sprung"), "a script was loaded")
	load("res://icons/trap.tres")
	check(Engine.has_meta("sprung"), "the trap works")


func test_a_game_sets_its_own_texture():
	var own = PlaceholderTexture2D.new()
	own.size = Vector2(40, 40)
	equal(width("wood"), 1)
	CofferIcons.set_texture("wood", own)
	CofferIcons.refresh()
	equal(width("wood", "res://art/map.png"), 40)
	CofferIcons.set_texture("wood", null)
	equal(width("wood"), 1)


func test_the_folder_is_listed_once_until_a_refresh():
	equal(width("wood"), 1)
	ProjectSettings.set_setting("coffer/icons/folder", "res://art/")
	equal([width("map"), width("a/wood")], [0, 7])
	CofferIcons.refresh()
	equal([width("map"), width("wood")], [10, 0])
	ProjectSettings.set_setting("coffer/icons/folder", "res://absent")
	CofferIcons.refresh()
	equal([width("map"), width("map", "res://art/map.png")], [0, 10])
	ProjectSettings.set_setting("coffer/icons/folder", null)
	CofferIcons.refresh()
