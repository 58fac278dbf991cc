class_name Hud
extends CanvasLayer
## Shows and hides the addon's controls. They do all the rest, and get their looks from theme.tres.

@export var player: CofferPlayer

## The station that the player has opened, or null.
var station: Station

var _wants_inventory := false

@onready var trade: CofferTradePanel = %Trade
@onready var _inventory: CofferInventoryPanel = %Inventory
@onready var _hotbar: CofferHotbar = %Hotbar
@onready var _chest: CofferChestPanel = %Chest
@onready var _furnace: CofferChestPanel = %Furnace
@onready var _guild: CofferChestPanel = %Guild
@onready var _bench: CofferCraftingPanel = %Bench
@onready var _prompt: Label = %Prompt
@onready var _message: Label = %Message
@onready var _message_timer: Timer = $MessageTimer
@onready var _veil: Control = %Veil
@onready var _trouble: Label = %Trouble


func _ready() -> void:
	player.trade_changed.connect(close)
	_bench.filter = func(recipe: CofferRecipe) -> bool: return "bench" in recipe.requires


# A station's flag comes with its other rights. So a panel waits for those, and after a restart of
# either server it opens again by itself. While the link is down, the flags may be outdated.
func _process(_delta: float) -> void:
	var flag := ""
	if station != null and player.status == CofferClient.Status.JOINED:
		flag = station.flag if station.flag in player.flags else ""
	_chest.visible = flag == "chest"
	_furnace.visible = flag == "furnace"
	_guild.visible = flag == "guild"
	_bench.visible = flag == "bench"
	_inventory.visible = _is_open()
	_hotbar.visible = not _inventory.visible and not trade.visible


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("inventory") and not _is_open():
		_wants_inventory = true
	elif event.is_action_pressed("inventory") or event.is_action_pressed("ui_cancel"):
		close()


## Closes the inventory, and the station.
func close() -> void:
	station = null
	_wants_inventory = false


## Shows a line for a few seconds.
func say(text: String) -> void:
	_message.text = text
	_message.show()
	_message_timer.start()


## Floats the text by that thing in the world. An empty text shows nothing.
func show_prompt(thing: Node2D, text: String) -> void:
	_prompt.visible = not text.is_empty()
	if text:
		_prompt.text = text
		_prompt.reset_size()
		var height := 72.0 if thing is Station else -30.0
		var corner := thing.position - Vector2(_prompt.size.x / 2.0, height)
		_prompt.position = corner.clamp(Vector2.ZERO, _veil.size - _prompt.size)


## Dims the window behind the text, unless that is empty.
func show_trouble(text: String) -> void:
	_veil.visible = not text.is_empty()
	_trouble.text = text


func _is_open() -> bool:
	return _wants_inventory or station != null
