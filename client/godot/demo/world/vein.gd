class_name Vein
extends StaticBody2D
## A rock or a tree, from which each swing of the right tool knocks one unit.

## The key of the item that it holds.
@export var item := "iron_ore"
## The kind of item that mines it.
@export var tool_kind := "pickaxe"
## How many units are left. At 0 it is gone.
@export var units := 5:
	set(value):
		units = value
		visible = units > 0
		collision_layer = 1 if visible else 0

@onready var _sprite: Sprite2D = $Sprite
@onready var _chips: CPUParticles2D = $Chips
@onready var _knock: AudioStreamPlayer = $Knock


func yields_to(tool: CofferStack) -> bool:
	return tool != null and tool.item.is_of_kind(tool_kind)


## The sound goes with the swing, and not with [member units], so catching up is silent.
@rpc("authority", "call_local")
func shake() -> void:
	_knock.play()
	_chips.restart()
	_sprite.scale = Vector2(0.58, 0.42)
	create_tween().tween_property(_sprite, "scale", Vector2(0.5, 0.5), 0.2)
