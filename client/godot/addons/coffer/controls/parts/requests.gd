extends RefCounted
## Makes the controls' requests, and hands each answer to a method.
##
## The controls never await a request. When an object is freed while a coroutine of its own waits,
## Godot leaks that coroutine's variables.

const _UNASKED := &"_coffer_unasked"


## Calls [param request], and then [param on_answer] with what awaiting it would give, unless that
## method's object is gone. Returns the signal that brings the answer, so a function that returns
## this can serve as a request too.
static func make(request: Callable, on_answer := Callable()) -> Signal:
	var outcome: Variant = request.callv([])  # Unlike call, it may return a waiting coroutine.
	var answered := Signal()
	if outcome is Signal:
		answered = outcome
	elif outcome is Object and outcome is not CofferAnswer:
		var coroutine: Object = outcome
		answered = Signal(coroutine, &"completed")
	if on_answer.is_valid() and answered.is_null():
		on_answer.call(outcome)
	elif on_answer.is_valid():
		answered.connect(on_answer, CONNECT_ONE_SHOT)
	return answered


## The same, for a request that a control makes by itself, which the player did not ask for.
static func make_unasked(request: Callable, on_answer: Callable) -> void:
	make(request, _mark_unasked).connect(on_answer, CONNECT_ONE_SHOT)


## That is known only just after [signal CofferClient.refused].
static func is_unasked(answer: CofferAnswer) -> bool:
	return answer.has_meta(_UNASKED)


static func _mark_unasked(answer: CofferAnswer) -> void:
	answer.set_meta(_UNASKED, true)
