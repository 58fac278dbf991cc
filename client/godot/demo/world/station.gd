class_name Station
extends StaticBody2D
## Something that gives rights to the players who stand near it.

## The flag that they get. Recipes can require it, and a window learns from it that it may go ahead.
@export var flag := ""
## The chest that they may open, if any.
@export var chest := ""
## The group that they are in meanwhile, if any. Its rights to a chest are then theirs.
@export var group := ""
## The loot table that acting here rolls, if any.
@export var loot := ""
## What a window offers to do here.
@export var verb := ""
