@abstract
extends "section.gd"
## A section that asks for something.
##
## A game names items and recipes by key, and the wire by numbers from the catalog. A request can be
## made before there is a catalog, so the keys wait here until it is encoded.

const _TYPES_IN_A_PAGE := 256
const _FIRST_QUERY := 192

## The key that each field of an item's id stands for.
var item_keys: Dictionary[StringName, String] = {}
## The key that each field of a recipe's index stands for.
var recipe_keys: Dictionary[StringName, String] = {}


## A query changes nothing that is saved, and is safe to repeat.
func is_query() -> bool:
	return section_type % _TYPES_IN_A_PAGE >= _FIRST_QUERY
