extends "../support/suite.gd"
## Inventories that are too large for the generated cases.

const Prediction = preload("res://addons/coffer/core/prediction.gd")

var _note = CofferItem.new({"key": "note"})


func test_a_chest_takes_4_mib_of_data():
	for lying in [1023, 1024]:
		var inventories = _scene({"key": "main"}, lying, "x".repeat(4096))
		check(Prediction.apply(_click_in_chest(2000), inventories, [], 0))
		equal(inventories[0].cursor == null, lying == 1023)


func test_a_long_sorted_list_waits():
	for lying in [127, 128]:
		var inventories = _scene({"key": "main", "sorted": true}, lying, "")
		equal(Prediction.apply(_click_in_chest(2000), inventories, [], 0), lying == 127)
		equal(inventories[1].container().size(), 129)


func test_a_click_in_a_long_list_shares_the_other_stacks():
	var inventories = _scene({"key": "main"}, 4000, "")
	var before = inventories[1].container()
	check(Prediction.apply(_click_in_chest(4000), inventories, [], 0))
	equal([before.stacks.size(), inventories[1].container().stacks.size()], [4000, 4001])
	check(inventories[1].container().stacks.values().slice(0, 4000) == before.stacks.values())


func _click_in_chest(slot):
	var click = CofferWire.ClickSection.new()
	click.place.inventory = 1
	click.place.slot = slot
	return click


# A player who holds a note, and a chest of such notes.
func _scene(container_entry, lying, data_text):
	var player := CofferInventory.new()
	player.layout = CofferLayout.new()
	var chest := CofferInventory.new()
	chest.handle = 1
	chest.is_chest = true
	chest.layout = CofferLayout.new({"containers": [container_entry]})
	var cursor = CofferContainer.new(0, CofferInventory.CURSOR, 1, CofferRules.new())
	var main = CofferContainer.new(1, "main", 4096, chest.layout.containers["main"])
	for index in lying + 1:
		var stack = CofferStack.new(_note, 1)
		stack.serial = index + 1
		stack.data_text = data_text
		if index < lying:
			main.stacks[index] = stack
		else:
			cursor.stacks[0] = stack
	var inventories: Dictionary[int, CofferInventory] = {
		0: player.with_containers([cursor]),
		1: chest.with_containers([main]),
	}
	return inventories
