@tool
class_name CofferChestPanel
extends CofferPanel
## A chest, which is open while the panel is visible.
##
## [codeblock]
## panel.chest_name = "stash"
## panel.closed.connect(panel.hide.unbind(1))
## panel.show()
## [/codeblock]
## It opens the chest again after a lost link. Shift-clicks in the player's own slots go to it.
## A furnace has a [CofferOrderBar], and what the player's rights forbid is greyed out.

## The server has refused to open the chest, or has closed it. The panel stays and says why. Hide
## and show it to try again.
signal closed(reason: StringName)

const _Lease := preload("parts/chest_lease.gd")
const _Sections := preload("parts/sections.gd")

const _RECIPES_MAX := 3

## The chest's name.
@export var chest_name := "":
	set(value):
		chest_name = value
		queue_refresh()
## The most slots in a row. A grid has its own width.
@export_range(1, 64) var columns := 10:
	set(value):
		columns = maxi(value, 1)
		queue_refresh()

var _sections := _Sections.new()
var _bar := CofferOrderBar.new()
var _recipes: Label
var _status: Label
var _buttons: Array[Button] = []
var _lease: _Lease


func _init() -> void:
	super()
	_body.add_child(_sections)
	_body.add_child(_bar)
	_recipes = _Widgets.label(_body, true)
	_status = _Widgets.label(_body, true)
	var row := _Widgets.row(_body)
	_buttons.append(_Widgets.button(row, "Take all", _take_all))
	_buttons.append(_Widgets.button(row, "Deposit", _deposit))
	_buttons.append(_Widgets.button(row, "Sort", _sort))


func _notification(what: int) -> void:
	if what == NOTIFICATION_EXIT_TREE:
		_release()
	elif what == NOTIFICATION_VISIBILITY_CHANGED and _lease != null and _lease.refusal:
		_release()  # Even if it is shown again within the frame, that tries again.


func _theme_type() -> StringName:
	return &"CofferChestPanel"


func _default_title() -> String:
	return tr("Chest")


func _before_refresh() -> void:
	var is_wanted := is_visible_in_tree() and _binding.live != null and not chest_name.is_empty()
	if _lease != null and not (is_wanted and _lease.is_for(player, chest_name)):
		_release()
	if _lease == null and is_wanted:
		var leases := _Lease.all_of(player)
		if not leases.has(chest_name):
			leases[chest_name] = _Lease.new(player, chest_name)
		_lease = leases[chest_name]
		_lease.lost.connect(_on_lost)
		_lease.hold()


func _refresh() -> void:
	var chest := player.chest(chest_name) if _binding.live != null else null
	_sections.show_inventory(player, chest, columns, _look)
	_show_furnace(chest)
	_buttons[0].disabled = _containers_with(chest, CofferPermit.Verb.WITHDRAW).is_empty()
	_buttons[1].disabled = _containers_with(chest, CofferPermit.Verb.DEPOSIT).is_empty()
	_buttons[2].disabled = _containers_with(chest, CofferPermit.Verb.ARRANGE).is_empty()
	_status.visible = chest == null and _lease != null
	if _lease == null or not _lease.refusal:
		var is_joined := _lease != null and player.status == CofferClient.Status.JOINED
		_write(_status, tr("Opening…" if is_joined else "Not connected"), _look.heading_color)
	elif _lease.refusal == CofferReason.OK:
		_write(_status, tr("Closed"), _look.heading_color)
	else:
		_write(_status, _Words.of_reason(_lease.refusal), _look.bad_color)


func _show_furnace(chest: CofferInventory) -> void:
	var keys := chest.layout.auto_craft if chest != null else PackedStringArray()
	_bar.visible = not keys.is_empty()
	_recipes.visible = _bar.visible
	_bar.chest_name = chest_name
	if _bar.player != player:
		_bar.player = player
	var lines := PackedStringArray()
	for key in keys.slice(0, _RECIPES_MAX):
		lines.append(_Words.of_craft(player.catalog.recipes[key], player.catalog))
	if keys.size() > _RECIPES_MAX:
		lines.append(tr("and %d more") % (keys.size() - _RECIPES_MAX))
	_recipes.add_theme_font_size_override(&"font_size", roundi(_look.font_size * 0.85))
	_write(_recipes, "\n".join(lines), _look.heading_color)


# Those in which that verb is of any use. The chest may be null.
func _containers_with(chest: CofferInventory, verb: CofferPermit.Verb) -> Array[CofferContainer]:
	var found: Array[CofferContainer] = []
	for container: CofferContainer in chest.containers if chest != null else []:
		var permit := chest.permit(container.key)
		var is_of_use := not container.rules.is_take_only
		if verb == CofferPermit.Verb.WITHDRAW:
			is_of_use = permit.quota == 0 or permit.left > 0
		if is_of_use and permit.allows(verb):
			found.append(container)
	return found


func _release() -> void:
	if _lease != null:
		_lease.lost.disconnect(_on_lost)
		_lease.release()
		_lease = null


func _take_all() -> void:
	_send(player.take_all.bind(chest_name), _buttons[0])


func _deposit() -> void:
	_send(player.deposit_all.bind(chest_name), _buttons[1])


func _sort() -> void:
	for container in _containers_with(player.chest(chest_name), CofferPermit.Verb.ARRANGE):
		_send(player.sort.bind(container), _buttons[2])


func _on_lost(reason: StringName) -> void:
	queue_refresh()
	closed.emit(reason)
