extends "../support/suite.gd"
## Reading a catalog's files, and running the checker on them.

const Check = preload("res://addons/coffer/editor/check.gd")
const Files = preload("files.gd")
const Outline = preload("res://addons/coffer/editor/outline.gd")

const CLEAN = '{\n  "items": [\n    {"key": "wood"},\n    {"key": "меч 剣 🗡"}\n  ]\n}\n'


func keys_in(content):
	var outline = Outline.new(Files.write("user://catalog.json", content))
	return outline.problems[0].get_file() if outline.problems else outline.entries("items").keys()


func verdict(path, program = "cofferd", patience_ms = PATIENCE_MS):
	var run = Check.new(program, path, patience_ms)
	while run.state == Check.State.RUNNING:
		await process_frame
		run.poll()
	return run


func test_a_file_reads_alike_however_it_was_saved():
	var escaped = CLEAN.replace("🗡", "\\ud83d\\udde1").replace("剣", "\\u5263")
	var forms = [CLEAN, CLEAN.replace("\n", "\r\n"), CLEAN.replace("\n", "\r"), escaped]
	for form in forms + [CLEAN.replace("  ", "\t"), "\n\n" + CLEAN.strip_edges()]:
		for mark in [[], [0xEF, 0xBB, 0xBF]]:
			equal(keys_in(PackedByteArray(mark) + form.to_utf8_buffer()), ["wood", "меч 剣 🗡"], form)


func test_a_file_that_cannot_be_read_is_named_with_the_cause():
	var not_utf8 = "catalog.json is not UTF-8; save it as UTF-8"
	equal(keys_in(PackedByteArray([0xFF, 0xFE]) + CLEAN.to_utf16_buffer()), not_utf8)
	var latin = CLEAN.to_utf8_buffer()
	latin[CLEAN.find("wood")] = 0xE9
	equal(keys_in(latin), not_utf8)
	check(keys_in(CLEAN.replace("},", "}")).begins_with("catalog.json:4: not valid JSON"))
	check(keys_in("").begins_with("catalog.json:1: not valid JSON"))
	check(keys_in("[]").begins_with("catalog.json must hold an object"))
	equal(Outline.new("/absent.json").problems, ["/absent.json does not exist"])


func test_entries_of_the_wrong_shape_are_skipped():
	var items = [1, null, {}, {"key": 2}, {"key": ""}, {"key": "a"}, {"key": "a"}]
	equal(keys_in({"items": items, "recipes": 3, "shops": null}), ["a"])


func test_a_folder_holds_what_the_server_finds_in_it():
	var folder = Files.write("user://folder/a.JSON", Files.catalog_of(["a"])).get_base_dir()
	Files.write("user://folder/b/12_iron_sword.json", {"name": "Sword"})
	Files.write("user://folder/b/7_list.json", Files.catalog_of(["listed"]))
	Files.write("user://folder/c.json", Files.catalog_of(["c"]))
	for skipped in [".hidden.json", ".git/d.json", "e.schema.json", "f.jsonc", "g.txt"]:
		Files.write("user://folder/" + skipped, Files.catalog_of([skipped]))
	equal(Outline.new(folder).entries("items").keys(), ["a", "iron_sword", "listed", "c"])
	var run = await verdict(folder)
	equal(run.summary, "4 items, 0 recipes, 0 combines, 1 layout, 0 shops")
	check(run.warnings.size() == 1 and "f.jsonc is skipped" in run.warnings[0])


func test_the_checker_tells_faults_from_warnings():
	var items = [{"key": "меч", "max_stak": 2}]
	Files.write("user://mixed $x/b.jsonc", "")
	var run = await verdict(Files.write("user://mixed $x/a.json", {"items": items}).get_base_dir())
	equal([run.state, run.summary, run.warnings.size()], [Check.State.REFUSED, "1 fault", 1])
	check(run.faults.size() == 1 and '"меч": unknown field "max_stak"' in run.faults[0])


func test_more_faults_than_a_pipe_holds_all_arrive():
	var script = "seq -f 'fault %g of a long list' 20000 >&2; echo '20000 faults' >&2; exit 1"
	var run = await verdict("any", Files.program("user://wordy", script))
	equal([run.faults.size(), run.faults[-1]], [20000, "fault 20000 of a long list"])


func test_a_program_that_is_no_checker_gives_no_verdict():
	for program in ["no-such-program", "/no/such/program"]:
		equal((await verdict("any", program)).state, Check.State.NO_PROGRAM)
	for script in ["exit 0", "echo hello", "exit 1", "kill -9 $$", "echo no >&2; exit 127"]:
		equal((await verdict("any", Files.program("user://odd", script))).state, Check.State.BROKEN)
	var stuck = await verdict("any", Files.program("user://stuck", "exec sleep 100"), 0)
	check("did not finish" in stuck.summary)
	check(not DirAccess.dir_exists_absolute("/proc/%d" % stuck._process_id), "it still runs")
