extends "../support/suite.gd"
## Compares the prediction with the server's own rules, on the random cases that godot-cases prints.
## CASES_SEED chooses other cases, and CASES_TIMES multiplies their number.

const Budget = preload("res://addons/coffer/core/budget.gd")
const CatalogReader = preload("res://addons/coffer/core/catalog_reader.gd")
const Message = preload("res://addons/coffer/wire/message.gd")
const Needs = preload("res://addons/coffer/core/prediction/needs.gd")
const Prediction = preload("res://addons/coffer/core/prediction.gd")
const StateHash = preload("res://addons/coffer/core/state_hash.gd")
const Update = preload("res://addons/coffer/core/update.gd")

const TRAPS = "tests/godot/prediction/traps.json"
const FAULTS_MAX = 3

var _catalog
var _last_serial
var _steps
var _sure
var _changes
var _sure_changes
var _craftable


func test_the_sample_catalog():
	_try("server/sample/catalog.json", "sound", 60, 0.95)


func test_the_sample_layouts():
	_try("server/sample/layouts.json", "sound", 250, 0.95)


func test_a_catalog_of_traps():
	_try(TRAPS, "sound", 700, 0.9)
	equal(_craftable.size(), _catalog.recipes.size(), "recipes that some case could craft")


func test_bags_that_share_a_limit_on_weight():
	_try("tests/godot/prediction/laden.json", "sound", 300, 0.9)


func test_what_a_changed_catalog_leaves():
	_try(TRAPS, "changed", 500, 0.9)


func test_a_chest_at_its_limit_of_stacks():
	_try(TRAPS, "crowded", 6, 0.8)


# The floor is for the share of sure ones among the requests that change something, since it is easy
# to be sure of a refusal.
func _try(catalog_path, kind, cases, floor_share):
	var seed_text = _setting("CASES_SEED", "1")
	var count = cases * int(_setting("CASES_TIMES", "1"))
	var output = []
	var arguments = [project_root.path_join(catalog_path), kind, seed_text, str(count)]
	if not equal(OS.execute("godot-cases", arguments, output), 0, "godot-cases failed"):
		return
	var parts = output[0].split("\nstart ")
	_read_catalog(parts[0].get_slice(" ", 1).hex_decode())
	_steps = 0
	_sure = 0
	_changes = 0
	_sure_changes = 0
	_craftable = {}
	equal(parts.size() - 1, count, "cases")
	for number in range(1, parts.size()):
		_try_case(parts[number].split("\n", false), "seed %s, case %d" % [seed_text, number])
		if _failures >= FAULTS_MAX:
			return
	var share = float(_sure_changes) / _changes
	print(
		(
			"%s, %s: sure of %.1f%% of %d requests, and of %.1f%% of the %d that change something"
			% [catalog_path.get_file(), kind, 100.0 * _sure / _steps, _steps, 100 * share, _changes]
		)
	)
	check(_changes > _steps / 4.0, "too few requests change anything")
	check(share >= floor_share, "it is sure too seldom")


# Each request is predicted from the last prediction, as when no answer has come. After one that is
# not sure, the chain starts again from the truth.
func _try_case(lines, title):
	_last_serial = int(lines[0].get_slice(" ", 0))
	var truth = _read_inventories(lines[0].get_slice(" ", 2))
	_try_recipes(truth[0], JSON.parse_string(lines[0].get_slice(" ", 1)), title)
	var shown = truth.duplicate()
	var first = truth.duplicate()
	var first_hash = StateHash.of(first)
	var closed: Array[int] = []
	for step in range(1, lines.size()):
		var operation = _read_operation(lines[step].get_slice(" ", 1))
		var now_ms = int(lines[step].get_slice(" ", 2))
		var changed = _read_inventories(lines[step].get_slice(" ", 3))
		var before = shown.duplicate()
		truth.merge(changed, true)
		# Each message from the server has a request predicted again, from the same models.
		Prediction.apply(operation, shown.duplicate(), closed, now_ms)
		var is_sure = Prediction.apply(operation, shown, closed, now_ms)
		_count(is_sure, not changed.is_empty())
		if not is_sure:
			check(shown == before, title + ": it was not sure, yet changed something")
			shown = truth.duplicate()
			continue
		for handle in truth:
			if shown[handle] == before[handle] and not changed.has(handle):
				continue
			var fault = _difference(shown[handle], truth[handle])
			if fault:
				var what = "%s, step %d, %s" % [title, step, _spell(operation)]
				check(false, "%s: %s\nbefore:\n%s" % [what, fault, _spell_all(before)])
				return
	equal(StateHash.of(first), first_hash, title + ": a model has changed")


func _try_recipes(own, times, title):
	for recipe in _catalog.recipes.values():
		equal(Needs.times(recipe, own), int(times[recipe.index]), title + ", " + recipe.key)
		if times[recipe.index] > 0:
			_craftable[recipe.key] = true


func _count(is_sure, is_change):
	_steps += 1
	_sure += int(is_sure)
	_changes += int(is_change)
	_sure_changes += int(is_sure and is_change)


func _difference(shown, real):
	if shown.selected != real.selected:
		return "the selection differs"
	if _spell_permits(shown) != _spell_permits(real):
		return "permits\n     got %s\n  wanted %s" % [_spell_permits(shown), _spell_permits(real)]
	# The server leaves out a container that the layout has lost, once it is empty.
	for key in shown.listed.merged(real.listed):
		var predicted = shown.listed[key].stacks
		var wanted = real.listed[key].stacks if real.listed.has(key) else {}
		if not _are_alike(predicted, wanted):
			var both = [_spell_stacks(predicted), _spell_stacks(wanted)]
			return "%s of %s\n     got %s\n  wanted %s" % ([key, real.name] + both)
	return ""


func _are_alike(predicted, real):
	if predicted.keys() != real.keys():
		return false
	for index in real:
		var one = predicted[index]
		var other = real[index]
		var awaits_serial = one.serial == 0 and other.serial > _last_serial
		if one.serial != other.serial and not awaits_serial:
			return false
		if _fields_of(one) != _fields_of(other) or not _are_alike(one.contents, other.contents):
			return false
	return true


func _fields_of(stack):
	var marks = [stack.is_turned, stack.is_in_hand, stack.belt_bits, stack.slowing, stack.age_time_ms]
	return [stack.item.key, stack.count, stack.tags, stack.data_text, stack.bound_to] + marks


func _spell_stacks(stacks):
	var words = []
	for index in stacks:
		var stack = stacks[index]
		var inside = " (%s)" % _spell_stacks(stack.contents) if stack.contents else ""
		words.append("%d: #%d %s%s" % [index, stack.serial, _fields_of(stack), inside])
	return ", ".join(words)


func _spell_permits(inventory):
	return "%s %s" % [inventory.permits.keys(), _spell(inventory.permits.values())]


func _spell_all(inventories):
	var lines = []
	for each in inventories.values():
		lines.append("%s, layout '%s', own name '%s'" % [each.name, each.layout.key, each.own_name])
		lines.append("  permits: " + _spell_permits(each))
		for key in each.listed:
			lines.append("  %s: %s" % [key, _spell_stacks(each.listed[key].stacks).left(2000)])
	return "\n".join(lines)


func _spell(value):
	if value is Array:
		return str(value.map(_spell))
	if value is not Object:
		return str(value)
	var fields = []
	for property in value.get_property_list():
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE:
			fields.append("%s=%s" % [property.name, _spell(value.get(property.name))])
	return "(%s)" % " ".join(fields)


func _setting(name, otherwise):
	return OS.get_environment(name) if OS.has_environment(name) else otherwise


func _read_catalog(text):
	var reader = CatalogReader.new()
	reader.feed(text)
	check(reader.read(Budget.new(0)) and not reader.has_failed)
	_catalog = reader.catalog


func _read_operation(hex):
	var sections: Array[Message.Section] = []
	check(Message.decode(hex.hex_decode(), sections))
	return sections[0]


func _read_inventories(hex):
	var inventories: Dictionary[int, CofferInventory] = {}
	if hex != "-":
		var snapshot = Message.encode(CofferWire.SnapshotSection.new())
		var update = Update.new(snapshot + hex.hex_decode(), _catalog, inventories)
		update.read()
		check(update.is_sound)
		for each in update.inventories:
			inventories[each.handle] = each
	return inventories
