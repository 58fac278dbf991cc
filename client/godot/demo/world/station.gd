class_name Station
extends StaticBody2D
## Something that gives rights to the players who stand near it.

## The flag that they get. Recipes can require it, and a window learns from it that it may go ahead.
@export var flag := ""
## The chest that they may open, if any.
@export var chest := ""
## What a window offers to do here.
@export var verb := ""
