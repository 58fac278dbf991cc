extends RefCounted
## The age that units have once they lie in a slot. All rounding is towards older.

const _TIME_MS_MAX := (1 << 53) - 1

@warning_ignore_start("integer_division")


## Gives a stack that nobody else has yet, and copies of all inside it, their ages under the slowing
## of its new slot.
static func arrive(stack: CofferStack, slowing: int, now_ms: int) -> void:
	var is_running := stack.slowing != 0 and stack.slowing != CofferStack.STOPPED
	# A placeholder's item may well spoil, so it keeps what age it has.
	if stack.item.spoils_after == 0 and not (stack.item.is_placeholder and stack.slowing != 0):
		_forget_age(stack)
	elif not is_running or stack.age_time_ms > now_ms:
		_set_left(stack, _left_ms(stack, slowing, now_ms), slowing, now_ms)
	if stack.contents.is_empty():
		return
	var opens: Dictionary = stack.item.entry.get("opens", {})
	var inner_slowing := maxi(slowing, CofferRules.new(opens).slowing)
	var contents: Dictionary[int, CofferStack] = {}
	for slot in stack.contents:
		contents[slot] = stack.contents[slot].with_count(stack.contents[slot].count)
		arrive(contents[slot], inner_slowing, now_ms)
	stack.contents = contents


## The stack that [param there] is once [param count] of the units have joined it, with their mean
## age.
static func merged(
	there: CofferStack, units: CofferStack, count: int, slowing: int, now_ms: int
) -> CofferStack:
	var stack := there.with_count(there.count + count)
	if stack.item.spoils_after == 0:
		_forget_age(stack)
		return stack
	var of_there := _left_ms(there, slowing, now_ms)
	var of_units := _left_ms(units, slowing, now_ms)
	var gap := absi(of_there - of_units)
	var fresher := there.count if of_there > of_units else count
	# This is gap * fresher / stack.count, in parts that cannot overflow.
	var gain := gap / stack.count * fresher + gap % stack.count * fresher / stack.count
	_set_left(stack, mini(of_there, of_units) + gain, slowing, now_ms)
	return stack


# How long the units would last under that slowing. Those without an age count as new.
static func _left_ms(units: CofferStack, slowing: int, now_ms: int) -> int:
	if units.slowing == 0:
		return units.item.spoils_after * 1000 * _factor_of(slowing)
	var is_stopped := units.slowing == CofferStack.STOPPED
	var left_ms := units.age_time_ms if is_stopped else maxi(units.age_time_ms - now_ms, 0)
	return left_ms * _factor_of(slowing) / _factor_of(units.slowing)


static func _set_left(stack: CofferStack, left_ms: int, slowing: int, now_ms: int) -> void:
	var stops := slowing == CofferStack.STOPPED and left_ms > 0
	stack.slowing = slowing if stops else _factor_of(slowing)
	stack.age_time_ms = mini(mini(left_ms, _TIME_MS_MAX) + (0 if stops else now_ms), _TIME_MS_MAX)


static func _forget_age(stack: CofferStack) -> void:
	stack.slowing = 0
	stack.age_time_ms = 0


static func _factor_of(slowing: int) -> int:
	return 1 if slowing == CofferStack.STOPPED else slowing
