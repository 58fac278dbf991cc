extends "rig.gd"
## Prints the script time of a frame in which a list scrolls. Run it with bench.sh.
##
## It times the scrolling, the cursor's work, and the drawing code of the slots that changed. It
## leaves out the renderer.

const FRAMES = 400


func test_scrolling():
	await begin({}, "list")
	var list = await view_of("", Vector2(20, 20), {"max_rows": 4})
	await move_mouse(middle(list))
	cursor.set_process(false)
	for stacks in [50, 4000]:
		await game.add(CofferTarget.player("ann"), "pebble", stacks - ann.count("pebble"))
		await settle()
		var end = list.slot_rect(list.slot_count() - 1).end.y + list.scroll - list.size.y
		var row = await _measure(list, func(frame): list.scroll = pingpong(frame * 56, end))
		var all = await _measure(list, func(_frame): list.queue_refresh())
		var nodes = list.find_children("*", "", true, false).size()
		print("%d stacks, %d nodes: a new row %s; all anew %s" % [stacks, nodes, row, all])


func _measure(list, work):
	var times = []
	for frame in FRAMES:
		await process_frame
		var start = Time.get_ticks_usec()
		work.call(frame)
		cursor._process(0.016)
		# The second round of deferred calls comes after the drawing that the first asks for.
		var stop = func(): times.append(Time.get_ticks_usec() - start)
		(func(): stop.call_deferred()).call_deferred()
	await frames(1)
	check(list.is_visible_in_tree())
	times.sort()
	return "%.2f ms (p99 %.2f)" % [times[FRAMES >> 1] / 1e3, times[int(FRAMES * 0.99)] / 1e3]
