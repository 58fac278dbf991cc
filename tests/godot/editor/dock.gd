@tool
extends "../support/suite.gd"
## The plugin in the real editor. With a screen, SCREENSHOTS may name a folder for pictures of it.

const Files = preload("files.gd")

const CATALOG = "res://data/catalog.json"
const CHECKER = "coffer/checker/program"
const KEYS = "res://coffer_keys.gd"


func part(path):
	var found = root.find_child("CofferCatalogPanel", true, false)
	for part_name in path.split("/", false):
		found = found.find_child(part_name, true, false) if found else null
	return found


func rows(list = "Items"):
	var top = part(list + "/Rows").get_root()
	return top.get_children() if top else []


func keys(list = "Items"):
	return rows(list).map(func(row): return row.get_text(0))


func says(words):
	await until(func(): return part("Verdict") and words in part("Verdict").text, words)


func lists(words):
	await until(func(): return words in part("Faults").get_parsed_text(), words)


func choose(path):
	await until(func(): return part("Dialog"), "the dock")
	part("Dialog").file_selected.emit(ProjectSettings.globalize_path(path))


func open(catalog, first_key):
	await choose(Files.write(CATALOG, catalog))
	await until(func(): return keys().slice(0, 1) == [first_key], "the item " + first_key)


func filter(text, list = "Items"):
	part(list + "/Filter").text = text
	part(list + "/Filter").text_changed.emit(text)


func picture(file):
	part("").get_parent().make_visible()
	await frames(3)
	var folder = OS.get_environment("SCREENSHOTS")
	if folder and DisplayServer.get_name() != "headless":
		RenderingServer.force_draw()
		root.get_texture().get_image().save_png(folder.path_join(file + ".png"))


func test_it_says_what_is_wrong_and_follows_the_file():
	await says("No catalog yet")
	EditorInterface.set_main_screen_editor("Script")
	await picture("empty")
	part("Browse").pressed.emit()
	check(part("Dialog").visible)
	await picture("dialog")
	part("Dialog").hide()
	await choose(CATALOG)
	await says("catalog.json does not exist")
	check('catalog/path="%s"' % CATALOG in FileAccess.get_file_as_string("res://project.godot"))
	Files.write(CATALOG, '{"items": [\n{"key": "a"} {}]}')
	await says("1 fault. The server will not")
	await lists("catalog.json:2: ")
	Files.write(CATALOG, Files.catalog_of(["a"]))
	await until(func(): return keys() == ["a"], "the key")
	await says("No faults.")
	# The size stays the same, and perhaps the second too.
	Files.write(CATALOG, Files.catalog_of(["b"]))
	await until(func(): return keys() == ["b"], "the new key")
	var item = {"key": "[b]sword", "max_stak": 1, "icon": "swrod.png"}
	Files.write(CATALOG, {"items": [item], "recipes": [{"key": "r", "inputs": {"wod": 1}}]})
	await says("faults. The server will not")
	await lists('"[b]sword": unknown field "max_stak"')
	await lists('the icon "swrod.png"')
	part("Tabs").current_tab = 2
	await picture("faults")
	part("Tabs").current_tab = 0


func test_it_shows_icons_and_which_items_lack_one():
	await open(FileAccess.get_file_as_string(project_root + "/server/sample/catalog.json"), "wood")
	await says("No faults.")
	equal(rows()[0].get_icon(0).atlas.resource_path, "res://icons/wood.png")
	await picture("items")
	part("WithoutIcon").button_pressed = true
	check("wood" not in keys() and "coal" in keys())
	DirAccess.copy_absolute("res://art/map.png", "res://icons/5_coal.png")
	EditorInterface.get_resource_filesystem().scan()
	await until(func(): return "coal" not in keys(), "the new icon")
	part("WithoutIcon").button_pressed = false
	filter("WOOD", "Recipes")
	equal([keys("Recipes")[0], rows("Recipes")[0].get_text(1)], ["planks", "1 wood → 4 plank"])
	filter("", "Recipes")
	part("Tabs").current_tab = 1
	await picture("recipes")
	part("Tabs").current_tab = 0


func test_a_folder_outside_the_project_is_kept_relative():
	var folder = OS.get_environment("HOME") + "/server/items"
	Files.write(folder + "/1_far.json", {})
	part("Path").edit()
	part("Path").text = '"%s/"' % folder
	part("Path").editing_toggled.emit(false)
	part("Path").unedit()
	await until(func(): return keys() == ["far"], "the folder")
	equal(ProjectSettings.get_setting("coffer/catalog/path"), "../server/items")
	Files.write(folder + "/more/2_near.json", {})
	await until(func(): return keys() == ["far", "near"], "the new file")


func test_a_long_list_grows_as_it_is_scrolled_and_all_of_it_is_searched():
	await open(Files.catalog_of(range(20000).map(func(n): return "thing_%d" % n)), "thing_0")
	equal(part("Items/Count").text, "20000 items")
	var shown = rows().size()
	check(shown < 1000)
	await picture("long")
	part("Items/Rows").scroll_to_item(rows()[-1])
	await until(func(): return rows().size() > shown, "more rows")
	filter("19999 thing")
	equal([keys(), part("Items/Count").text], [["thing_19999"], "1 of 20000 items"])
	filter("absent")
	equal(keys(), [])
	filter("")


func test_constants_are_kept_current_without_a_checker():
	EditorInterface.get_editor_settings().set_setting(CHECKER, "absent-cofferd")
	await open(Files.catalog_of(["wood", "hp_зелье"]), "wood")
	await says("absent-cofferd was not found")
	await lists("Editor Settings")
	check(not FileAccess.file_exists(KEYS))
	part("Constants").pressed.emit()
	await until(func(): return part("Constants").text == "Open Constants", "the constants")
	await until(func(): return is_global_class("CofferKeys"), "the editor to know the class")
	equal(evaluate("CofferKeys.Items.WOOD"), "wood")
	var loaded = load(KEYS)
	await open(Files.catalog_of(["herb"]), "herb")
	await until(func(): return "HERB" in loaded.source_code, "the loaded script to change")
	equal(evaluate("CofferKeys.Items.HERB"), "herb")
	part("Constants").pressed.emit()
	equal(EditorInterface.get_script_editor().get_current_script().resource_path, KEYS)
	await open(Files.catalog_of(["stone"]), "stone")
	equal(evaluate("CofferKeys.Items.STONE"), "stone")
	var shown = EditorInterface.get_script_editor().get_current_editor().get_base_editor()
	await until(func(): return "STONE" in shown.text, "the open script to change")
	await picture("constants")
	Files.write(CATALOG, "{")
	await says("cannot be read: catalog.json:1: not valid JSON")
	check(part("ConstantsProblem").visible and "STONE" in FileAccess.get_file_as_string(KEYS))
	await open(Files.catalog_of(["coal"]), "coal")
	EditorInterface.get_editor_settings().set_setting(CHECKER, "cofferd")
	await says("No faults.")


func test_the_setting_follows_a_move_and_the_plugin_can_be_turned_off():
	await open(Files.catalog_of(["moved"]), "moved")
	DirAccess.rename_absolute("res://data", "res://rules")
	EditorInterface.get_file_system_dock().folder_moved.emit("res://data/", "res://rules")
	equal(ProjectSettings.get_setting("coffer/catalog/path"), "res://rules/catalog.json")
	EditorInterface.set_plugin_enabled("coffer", false)
	await until(func(): return part("") == null, "the dock to go")
	EditorInterface.set_plugin_enabled("coffer", true)
	await says("No faults.")
	equal(keys(), ["moved"])


func test_the_nodes_have_icons_and_help():
	for entry in ProjectSettings.get_global_class_list():
		if entry["class"] in ["CofferPlayer", "CofferGame"]:
			equal(load(entry["icon"]).get_size(), Vector2(16, 16))
	# An editor without a screen makes no help.
	if DisplayServer.get_name() == "headless":
		return
	await until(shows_help.bind("CofferIcons", "Finds the picture of an item"), "the page of help")


# It asks each time, since the editor opens no page while it is still making the help.
func shows_help(title, words):
	var scripts = EditorInterface.get_script_editor()
	scripts.goto_help("class_name:" + title)
	var pages = scripts.find_children("*", "RichTextLabel", true, false)
	return pages.any(func(page): return words in page.get_parsed_text())


func is_global_class(wanted):
	return ProjectSettings.get_global_class_list().any(func(entry): return entry["class"] == wanted)


func evaluate(expression):
	var script = GDScript.new()
	script.source_code = "@tool\nstatic func value() -> String:\n\treturn " + expression
	return script.value() if script.reload() == OK else null


# The root's children are the editor itself.
func _tidy():
	await frames(1)
