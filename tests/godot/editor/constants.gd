extends "../support/suite.gd"
## The script of constants. Each one is compiled, with warnings as errors, and its values compared.

const ConstantsFile = preload("res://addons/coffer/editor/constants_file.gd")
const Files = preload("files.gd")
const Outline = preload("res://addons/coffer/editor/outline.gd")

const PATH = "res://made/keys.gd"


func update(catalog, may_create = true, path = PATH, class_path = ""):
	var file = ConstantsFile.new(path)
	file.update(Outline.new(Files.write("user://keys.json", catalog)), may_create, class_path)
	return file


func compiled(list = "Items"):
	# Godot remembers a script by its path.
	var source = FileAccess.get_file_as_string(PATH)
	var script = load(Files.write("user://%s.gd" % source.md5_text(), source))
	check(script.can_instantiate(), "it compiles")
	return script.get_script_constant_map()[list].get_script_constant_map()


## Returns the constants' names, in the order of the keys.
func names(keys):
	equal(update(Files.catalog_of(keys)).problem, "")
	var constants = compiled()
	equal(constants.size(), keys.size())
	var found = keys.map(func(key): return constants.find_key(key))
	check(null not in found, "a key has no constant")
	return found.map(str)


func test_each_list_has_its_class():
	var lists = {"items": "a", "recipes": "b", "layouts": "c", "chest_layouts": "d", "shops": "e"}
	lists.loot_tables = "f"
	var catalog = {}
	for list in lists:
		catalog[list] = [{"key": lists[list]}]
	update(catalog)
	for list in lists:
		equal(compiled(list.to_pascal_case())[lists[list].to_upper()], lists[list])
	equal(compiled("Layouts").DEFAULT, "default")
	update({})
	equal(compiled("Shops"), {})


func test_names_are_what_one_would_guess():
	var wanted = {
		"iron_sword": "IRON_SWORD",
		"Gold Bar": "GOLD_BAR",
		"mod:ironOre": "MOD_IRON_ORE",
		"ak47": "AK47",
		"épée": "ÉPÉE",
		"меч": "МЕЧ",
		"剣": "剣",
		"12_gauge": "ITEM_12_GAUGE",
		"pi": "ITEM_PI",
		"json": "ITEM_JSON",
		"class": "CLASS",
		"ok": "OK",
	}
	equal(names(wanted.keys()), wanted.values())


func test_any_key_compiles_and_keeps_its_value():
	var keys = ['"', "\\", 'a\\"b', "\\u0041", "'", "%s {0}", "#", " ", "_", "__", "🍎", "🍏", "٣"]
	keys += ["a\u202eb", "a\u2028b", "a\u00a0b", "\ufeffa", "e\u0301", "\u0301", "é", "\U0e0001"]
	keys += ["tau", "inf", "nan", "рi", "таu", "aabb", "rid", "os", "null", "self", "hp_зелье"]
	keys += ["notification_predelete", "connect_deferred", "key_a", "item_pi", "pi", "PI", "Items"]
	keys += ["class _Recipes:", 'const A: String = "b"']
	for code in range(0x20, 0x3100, 7):
		keys.append("%c" % code + "." + "%c" % code)
	var first = names(keys)
	equal(names(keys), first)
	check(not update(Files.catalog_of(keys)).was_written, "it is written only if it changes")


func test_a_new_key_takes_no_name_that_is_in_use():
	equal(names(['iron"sword\u202e']), ["IRON_SWORD"])
	Files.write(PATH, FileAccess.get_file_as_string(PATH).replace("\n", "\r\n"))
	var three = names(['iron"sword\u202e', "iron_sword", "Iron Sword"])
	equal(three[0], "IRON_SWORD")
	equal(names(["iron_sword", "Iron Sword"]), three.slice(1), "nor does a removal rename any")
	DirAccess.remove_absolute(PATH)
	equal(names(["Iron Sword", "iron_sword"]), [three[2], "IRON_SWORD"])


func test_it_is_kept_current_only_once_asked_for():
	check(not update({}, false).exists and not FileAccess.file_exists(PATH))
	update({})
	check(update(Files.catalog_of(["new"]), false).was_written)
	check("left as they are" in update('{"items": [', false).problem)
	equal(compiled().NEW, "new")


func test_no_other_file_is_overwritten():
	Files.write(PATH, "extends Node\n")
	check("not made by Coffer" in update({}).problem)
	equal(FileAccess.get_file_as_string(PATH), "extends Node\n")
	check("already defines CofferKeys" in update({}, true, "res://made/other.gd", PATH).problem)
	for path in ["res://made/keys.txt", "res://../keys.gd", "user://keys.gd"]:
		check("not a .gd file in the project" in update({}, true, path).problem, path)
	equal(DirAccess.get_files_at("res://made"), ["keys.gd"])
	DirAccess.make_dir_absolute("res://made/folder.gd")
	check("cannot be written" in update({}, true, "res://made/folder.gd").problem)


func _tidy():
	DirAccess.remove_absolute(PATH)
	await super()
