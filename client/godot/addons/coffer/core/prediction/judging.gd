extends RefCounted
## Judges what a request has done to each container by the player's permits, whichever request it
## was. It follows the writes one by one, so a swap is a withdrawal and a deposit.

const Box := preload("box.gd")
const Draft := preload("draft.gd")


## Whether the server will allow the draft's writes. If so, the draft notes what is left of the
## quotas. Call it before a layout adds writes of its own.
static func judge(draft: Draft) -> bool:
	var taken: Dictionary[Box, int] = {}
	var is_confined := draft.writes.all(
		func(write: Draft.Write) -> bool: return write.box == draft.writes[0].box
	)
	for write in draft.writes:
		var box := write.box
		if box.inventory.permits.is_empty():
			continue
		# Each write only fills, empties, grows or shrinks a stack.
		var gain := _units_of(write.after) - _units_of(write.before)
		var verb := CofferPermit.Verb.DEPOSIT if gain > 0 else CofferPermit.Verb.WITHDRAW
		var permit := box.inventory.permit(box.key)
		if not permit.allows(CofferPermit.Verb.ARRANGE if is_confined else verb):
			return false
		if gain < 0 and not is_confined:
			taken[box] = taken.get(box, 0) - gain
	for box in taken:
		if not _charge(draft, box, taken[box]):
			return false
	return true


static func _units_of(stack: CofferStack) -> int:
	return stack.units_with_contents() if stack != null else 0


static func _charge(draft: Draft, box: Box, units: int) -> bool:
	if box.inventory.permit(box.key).quota == 0:
		return true
	var permits: Dictionary[String, CofferPermit] = draft.permits.get_or_add(
		box.inventory.handle, box.inventory.permits.duplicate()
	)
	var charged := _payer_of(permits, box.key)
	var left := permits[charged].left - units
	for key in permits:
		if _payer_of(permits, key) == charged:
			permits[key] = permits[key].with_left(left)
	return left >= 0


# The key of the permit whose quota a withdrawal from that container counts against.
static func _payer_of(permits: Dictionary[String, CofferPermit], key: String) -> String:
	return key if permits.has(key) and not permits[key].is_shared else ""
