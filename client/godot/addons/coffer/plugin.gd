@tool
extends EditorPlugin
## Adds Coffer's settings and its dock to the editor. Nothing in a running game depends on it.

const CatalogPanel := preload("editor/catalog_panel.gd")
const Monitor := preload("editor/monitor.gd")
const Settings := preload("editor/settings.gd")

var _dock: EditorDock
var _monitor: Monitor


func _enter_tree() -> void:
	Settings.register()
	_monitor = Monitor.new()
	add_child(_monitor)
	_dock = EditorDock.new()
	_dock.name = "Coffer"
	_dock.title = "Coffer"
	_dock.default_slot = EditorDock.DOCK_SLOT_RIGHT_UL
	_dock.add_child(CatalogPanel.new(_monitor))
	add_dock(_dock)


func _exit_tree() -> void:
	remove_dock(_dock)
	_dock.free()
	_monitor.queue_free()


# A narrow dock has no room for another tab, so it would go unseen.
func _enable_plugin() -> void:
	_dock.make_visible.call_deferred()
