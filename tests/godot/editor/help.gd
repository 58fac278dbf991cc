extends "../support/suite.gd"
## The help that Godot makes of the addon's doc comments. test.sh has put it in ~/help, with the
## outlines of the engine's classes and the help of careless.txt.

const KINDS = ["method", "member", "signal", "constant"]
const TAGS = ["b", "i", "u", "br", "kbd", "lb", "rb"]

var _folder = OS.get_environment("HOME").path_join("help")
var _pages = {}
var _code = RegEx.create_from_string(r"(?s)\[(code|codeblock)\b[^\]]*\].*?\[/\1\]")
var _link = RegEx.create_from_string(r"\[(?:(\w+) )?([\w@.]+)\]")


## The class's base, and its entries by kind and name, such as "method add". Null if there is none.
func page(title):
	var path = _folder.path_join(title + ".xml")
	if not _pages.has(title) and FileAccess.file_exists(path):
		_pages[title] = read_page(path)
	return _pages.get(title)


func read_page(path):
	var entry = {"text": "", "params": [], "is_private": false}
	var read = {"base": "", "entries": {"class": entry}}
	var xml = XMLParser.new()
	xml.open(path)
	while xml.read() == OK:
		if xml.get_node_type() == XMLParser.NODE_TEXT:
			entry.text += xml.get_node_data()
		elif xml.get_node_type() == XMLParser.NODE_ELEMENT:
			var named = xml.get_named_attribute_value_safe("name")
			if xml.get_node_name() == "class":
				read.base = xml.get_named_attribute_value_safe("inherits")
			elif xml.get_node_name() == "param":
				entry.params.append(named)
			elif xml.get_node_name() in KINDS:
				entry = {"text": "", "params": []}
				var enum_name = xml.get_named_attribute_value_safe("enum")
				entry.is_private = named.begins_with("_")
				if xml.get_node_name() == "constant":
					entry.is_private = entry.is_private or enum_name.begins_with("_")
					read["enum " + enum_name] = true
				read.entries[xml.get_node_name() + " " + named] = entry
	return read


func has_entry(title, wanted):
	var found = page(title.replace('"', "").replace("/", "--"))
	return found and (wanted in found.entries or wanted in found or has_entry(found.base, wanted))


func is_live(title, entry, kind, target):
	if kind == "":
		return target in TAGS or page(target) != null
	if kind == "param":
		return target in entry.params
	if "." in target:
		return has_entry(target.get_basename(), kind + " " + target.get_extension())
	var scopes = [title, "@GlobalScope", "@GDScript"]
	return scopes.any(func(scope): return has_entry(scope, kind + " " + target))


func faults_of(title):
	var faults = []
	for heading in page(title).entries:
		var entry = page(title).entries[heading]
		# An override is described where the method is first declared.
		var is_override = heading != "class" and has_entry(page(title).base, heading)
		if entry.text.strip_edges().is_empty() and not entry.is_private and not is_override:
			faults.append(heading + " has no description")
		for link in _link.search_all(_code.sub(entry.text, "", true)):
			if not is_live(title, entry, link.get_string(1), link.get_string(2)):
				faults.append("%s has the dead link %s" % [heading, link.get_string()])
	return faults


func test_every_public_member_is_described_and_every_link_leads_somewhere():
	var classes = ProjectSettings.get_global_class_list()
	classes = classes.filter(func(entry): return entry.path.begins_with("res://addons/coffer/"))
	check(classes.any(func(entry): return entry["class"] == "CofferPlayer"))
	for entry in classes:
		if check(page(entry["class"]), entry["class"] + " has no help"):
			equal(faults_of(entry["class"]), [], entry["class"])


func test_each_kind_of_fault_is_found():
	var wanted = [
		"class has the dead link [method gone]",
		"class has the dead link [member CofferItem.gone]",
		"class has the dead link [signal CofferGone.gone]",
		"class has the dead link [constant GONE]",
		"class has the dead link [CofferGone]",
		"method described has the dead link [param gone]",
		"method bare_method has no description",
		"member bare_member has no description",
		"signal bare_signal has no description",
	]
	equal(faults_of("CofferCareless"), wanted)
