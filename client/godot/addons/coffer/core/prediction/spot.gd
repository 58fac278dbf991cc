extends RefCounted
## One slot of a box.

const Box := preload("box.gd")
const Self := preload("spot.gd")

var box: Box
var index: int


func _init(its_box: Box, its_index: int) -> void:
	box = its_box
	index = its_index


func stack() -> CofferStack:
	return box.stack(index)


func equals(other: Self) -> bool:
	return box == other.box and index == other.index


## Whether it is in the bag that lies in [param other].
func is_inside(other: Self) -> bool:
	return box.holder == other.box and box.holder_index == other.index


## The slot of the stack that covers this cell, or else this one.
func corner() -> Self:
	return Self.new(box, box.corner_of(index))
