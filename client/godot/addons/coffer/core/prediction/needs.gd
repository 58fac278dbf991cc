extends RefCounted
## How often an inventory fills a recipe's needs, where an item may fit several and each unit fills
## only one. As in shared/rules/needs.c, units move between bins along shortest paths: there is a
## bin for each need, and a spare one.

const Self := preload("needs.gd")


## Units that fit the same needs.
class Lot:
	var bins: Array[int]
	var total := 0
	## How many lie in each bin.
	var units: Dictionary[int, int]


# By bin: the inputs come first, then the tools.
var _counts: Array[int] = []
var _inputs := 0
var _spare := 0
# The bins of each item's key, and of each kind.
var _by_item: Dictionary[String, Array] = {}
var _by_kind: Dictionary[String, Array] = {}
var _lots: Dictionary[Array, Lot] = {}

# These are for the latest try.
var _lacking: Array[int] = []
# For each bin and each other: lots that have lain in the one, and fit the other.
var _movers: Array[Dictionary] = []
# For each bin that the latest search has reached, the one that it came from.
var _reached: Dictionary[int, int] = {}


## 0 without the tools. Flags and room are not looked at.
static func times(recipe: CofferRecipe, inventory: CofferInventory) -> int:
	var needs := Self.new()
	needs._add_needs(recipe.inputs, needs._by_item)
	needs._add_needs(recipe.any, needs._by_kind)
	needs._inputs = needs._counts.size()
	needs._add_needs(recipe.tools, needs._by_item)
	needs._add_needs(recipe.any_tools, needs._by_kind)
	needs._spare = needs._counts.size()
	for container in inventory.carried():
		var is_storage := container.key != inventory.CURSOR and not container.rules.is_equipment()
		for stack: CofferStack in container.stacks.values():
			needs._add_stack(stack, is_storage and stack.contents.is_empty())
	return needs._most()


func _add_needs(counts: Dictionary[String, int], index: Dictionary[String, Array]) -> void:
	for name in counts:
		var bins: Array = index.get_or_add(name, [])
		bins.append(_counts.size())
		_counts.append(counts[name])


func _add_stack(stack: CofferStack, can_spend: bool) -> void:
	var fitting: Array = _by_item.get(stack.item.key, []) + _by_kind.get(stack.item.type, [])
	for kind in stack.item.slot_tags:
		fitting += _by_kind.get(kind, [])
	var bins: Array[int] = []
	for bin: int in fitting:
		if (can_spend or bin >= _inputs) and bin not in bins:
			bins.append(bin)
	if not _lots.has(bins):
		_lots[bins] = Lot.new()
		_lots[bins].bins = bins
	_lots[bins].total += stack.count


# After a failure, the bins that are out of reach hold all that fits them. So at least as many
# crafts must go as it takes for them to lack nothing.
@warning_ignore_start("integer_division")
func _most() -> int:
	var fitting: Dictionary[int, int] = {}
	for lot: Lot in _lots.values():
		for bin in lot.bins:
			fitting[bin] = fitting.get(bin, 0) + lot.total
	var most := Coffer.ALL
	for bin in _inputs:
		var units: int = fitting.get(bin, 0)
		most = mini(most, units / _counts[bin])
	while most > 0 and not _fill(most):
		var lacking := 0
		var relief := 0
		for bin in _spare:
			lacking += _lacking[bin]
			relief += _counts[bin] if bin < _inputs and not _reached.has(bin) else 0
		most -= (lacking + relief - 1) / relief if relief > 0 else most
	return maxi(most, 0)
@warning_ignore_restore("integer_division")


func _fill(crafts: int) -> bool:
	_lacking.clear()
	_movers = [{}]
	for bin in _spare:
		_lacking.append(_counts[bin] * (crafts if bin < _inputs else 1))
		_movers.append({})
	for lot: Lot in _lots.values():
		lot.units.clear()
		_put(lot, _spare, lot.total)
	while _lacking.max() > 0:
		var goal := _find_goal()
		if goal < 0:
			return false
		_shift_to(goal)
	return true


func _put(lot: Lot, bin: int, units: int) -> void:
	if lot.units.get(bin, 0) == 0:
		for other in lot.bins:
			var lots: Array = _movers[bin].get_or_add(other, [])
			lots.append(lot)
	lot.units[bin] = lot.units.get(bin, 0) + units


# A lot with units that can go from the one bin to the other, or null.
func _mover(from: int, to: int) -> Lot:
	var lots: Array = _movers[from][to]
	while not lots.is_empty() and lots.back().units[from] == 0:
		lots.pop_back()
	return null if lots.is_empty() else lots.back()


# The nearest bin that lacks units and can get spare ones, or -1.
func _find_goal() -> int:
	_reached = {_spare: _spare}
	var queue: Array[int] = [_spare]
	for from in queue:
		for to: int in _movers[from]:
			if not _reached.has(to) and _mover(from, to) != null:
				_reached[to] = from
				if _lacking[to] > 0:
					return to
				queue.append(to)
	return -1


func _shift_to(goal: int) -> void:
	var path: Dictionary[int, Lot] = {}  # the lot that enters each bin
	var units := _lacking[goal]
	var bin := goal
	while bin != _spare:
		path[bin] = _mover(_reached[bin], bin)
		units = mini(units, path[bin].units[_reached[bin]])
		bin = _reached[bin]
	for to in path:
		path[to].units[_reached[to]] -= units
		_put(path[to], to, units)
	_lacking[goal] -= units
