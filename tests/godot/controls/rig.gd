extends "../support/suite.gd"
## A server, a game and the player ann behind a gate, with the means to give input as devices do and
## to ask the server what came of it.

const Gate = preload("../support/gate.gd")

const CATALOG = "tests/godot/controls/catalog.json"

var server
var game: CofferGame
var ann: CofferPlayer
var gate
var screen: Control
var cursor: CofferCursor

var _mouse = Vector2.ZERO
var _buttons = 0


## [param slots] is like {0: "wood 10"}, for the container main.
func begin(slots = {}, layout = "default", catalog = CATALOG):
	server = await serve(catalog)
	game = await join_game(server)
	await game.set_layout("ann", layout)
	for index in slots:
		put("main", index, slots[index])
	await game.sync()
	ann = CofferPlayer.new()
	gate = Gate.new(ann, server.address)
	await join(ann, server.address, "ann")
	screen = Control.new()
	screen.mouse_filter = Control.MOUSE_FILTER_IGNORE
	root.add_child(screen)
	screen.set_anchors_and_offsets_preset(Control.PRESET_FULL_RECT)
	cursor = CofferCursor.of(ann)
	await move_mouse(Vector2(root.size) - Vector2(5, 5))


func put(container, index, what, who = CofferTarget.player("ann")):
	var words = what.split(" ")
	return await game.set_slot(who.at_slot(container, index), words[0], int(words[1]))


func place(control, at = Vector2(20, 60), properties = {}):
	for property in properties:
		control.set(property, properties[property])
	control.position = at
	screen.add_child(control)
	await frames(3)
	return control


func view_of(container, at = Vector2(20, 60), properties = {}):
	return await place(CofferContainerView.new(), at, properties.merged({"container_key": container}))


func views_in(panel):
	var views = panel.find_children("*", "CofferSlots", true, false)
	return views.filter(func(view): return view.is_visible_in_tree())


func button_in(node, text):
	for button in node.find_children("*", "Button", true, false):
		if button.text == text and button.is_visible_in_tree():
			return button
	check(false, "there is no button " + text)


## The text of all labels in sight below that node.
func text_in(node):
	var labels = node.find_children("*", "Label", true, false)
	labels = labels.filter(func(label): return label.is_visible_in_tree())
	return "|".join(labels.map(func(label): return label.text))


func reads(node, text):
	return await until(func(): return text in text_in(node), "the text " + text)


## The nodes that draw slots, from the top left.
func faces_in(node):
	var faces = node.find_children("*", "Control", true, false)
	faces = faces.filter(func(face): return "is_note_bad" in face and face.is_visible_in_tree())
	var order = func(face): return [face.position.y, face.position.x]
	faces.sort_custom(func(a, b): return order.call(a) < order.call(b))
	return faces


## Waits until every gesture so far has been sent and answered, and is drawn.
func settle():
	await frames(2)
	while ann.pending() > 0:
		await until(func(): return ann.pending() == 0, "answers")
		await frames(1)
	await ann.sync()
	await frames(2)


## Checks what the server has, such as "main:0 wood x10, cursor:0 gold x1".
func server_has(wanted, who = CofferTarget.player("ann")):
	await settle()
	var inventory = (await game.inspect(who)).inventory
	var found = []
	for container in inventory.listed.values():
		for index in container.stacks:
			var stack = container.stacks[index]
			var turned = " turned" if stack.is_turned else ""
			found.append("%s %s%s" % [container.slot(index), stack, turned])
	return equal(", ".join(found), wanted)


## The middle of a control, or of one cell of a view.
func middle(control, index = -1):
	if index < 0:
		return control.get_global_rect().get_center()
	return control.get_global_transform() * control.slot_rect(index).get_center()


func give(event):
	Input.parse_input_event(event)
	Input.flush_buffered_events()
	await frames(1)


func move_mouse(to):
	var event = InputEventMouseMotion.new()
	event.position = to
	event.global_position = to
	event.relative = to - _mouse
	event.button_mask = _buttons
	_mouse = to
	await give(event)
	await frames(1)


func mouse_button(is_down, button = MOUSE_BUTTON_LEFT, properties = {}):
	var event = InputEventMouseButton.new()
	_buttons = 1 << (button - 1) if is_down else 0
	event.position = _mouse
	event.global_position = _mouse
	event.button_index = button
	event.button_mask = _buttons
	event.pressed = is_down
	for property in properties:
		event.set(property, properties[property])
	await give(event)


func click(at, button = MOUSE_BUTTON_LEFT, properties = {}):
	await move_mouse(at)
	await mouse_button(true, button, properties)
	await mouse_button(false, button)


func shift_click(at):
	await click(at, MOUSE_BUTTON_LEFT, {"shift_pressed": true})


func double_click(at):
	await click(at)
	await click(at, MOUSE_BUTTON_LEFT, {"double_click": true})


func press_button(node, text):
	await frames(2)
	await click(middle(button_in(node, text)))


func drag(from, to, button = MOUSE_BUTTON_LEFT):
	await move_mouse(from)
	await mouse_button(true, button)
	await move_mouse(to)
	await mouse_button(false, button)


func key(code, has_shift = false):
	for is_down in [true, false]:
		var event = InputEventKey.new()
		event.keycode = code
		event.physical_keycode = code
		event.shift_pressed = has_shift
		event.pressed = is_down
		await give(event)


## Both halves come within one frame, so that a slow machine does not make it repeat.
func joy(button):
	for is_down in [true, false]:
		var event = InputEventJoypadButton.new()
		event.button_index = button
		event.pressed = is_down
		Input.parse_input_event(event)
		Input.flush_buffered_events()
	await frames(2)


## It lets no frame pass, so that a slow machine does not make a long press of it.
func finger(at, is_down, index = 0):
	var event = InputEventScreenTouch.new()
	event.position = at
	event.pressed = is_down
	event.index = index
	Input.parse_input_event(event)
	Input.flush_buffered_events()


func slide(from, to):
	var event = InputEventScreenDrag.new()
	event.position = to
	event.relative = to - from
	Input.parse_input_event(event)
	Input.flush_buffered_events()


func tap(at):
	finger(at, true)
	finger(at, false)
	await frames(2)


func swipe(from, to):
	finger(from, true)
	slide(from, to)
	finger(to, false)
	await frames(2)


func picture():
	await frames(1)
	RenderingServer.force_draw()
	return root.get_texture().get_image()


# What each test leaves on the screen goes through the renderer, which may complain of it.
func _tidy():
	RenderingServer.force_draw()
	await super()


## Saves a screenshot, if SHOTS names a folder for them.
func shot(name):
	if OS.has_environment("SHOTS"):
		await frames(3)
		(await picture()).save_png(OS.get_environment("SHOTS").path_join(name + ".png"))
