extends RefCounted
## The owners that the game follows, and the handle of each. The server forgets them with the link,
## so a new link follows them all again.

const Request := preload("request.gd")

var _by_key: Dictionary[String, Followed] = {}


## The handle under which it is followed, or has been asked for; else 0.
func handle_of(owner: CofferWire.OwnerRecord) -> int:
	var key := _key_of(owner)
	return _by_key[key].handle if _by_key.has(key) else 0


## Call it for each follow and unfollow, before it is made. An owner's handle is the sequence of the
## first of these, and stays while any has no answer.
func asking(owner: CofferWire.OwnerRecord, sequence: int) -> int:
	var key := _key_of(owner)
	if not _by_key.has(key):
		_by_key[key] = Followed.new()
		_by_key[key].owner = owner
		_by_key[key].handle = sequence
	_by_key[key].unanswered += 1
	return _by_key[key].handle


## Returns the handle of what is followed no longer because of this answer, or 0.
func answered(request: Request, answer: CofferAnswer) -> int:
	var is_follow := request.operation is CofferWire.FollowSection
	if not is_follow and request.operation is not CofferWire.UnfollowSection:
		return 0
	var owner: CofferWire.OwnerRecord = request.operation.get(&"owner")
	var followed: Followed = _by_key.get(_key_of(owner))
	if followed == null:
		return 0
	var was_on := followed.is_on
	if request.is_own:
		followed.is_on = was_on and answer.ok
	else:
		followed.unanswered -= 1
		if answer.ok and not request.is_dry_run():
			followed.is_on = is_follow
	_drop_if_idle(followed)
	return followed.handle if was_on and not followed.is_on else 0


## The server has ended it, since its owner is gone.
func closed(owner: CofferWire.OwnerRecord) -> void:
	var followed: Followed = _by_key.get(_key_of(owner))
	if followed != null:
		followed.is_on = false
		_drop_if_idle(followed)


func renewals() -> Array[Request]:
	var requests: Array[Request] = []
	for followed: Followed in _by_key.values():
		if followed.is_on:
			var follow := CofferWire.FollowSection.new()
			follow.owner = followed.owner
			follow.handle = followed.handle
			requests.append(Request.new(follow))
			requests[-1].sequence = followed.handle
	return requests


func _drop_if_idle(followed: Followed) -> void:
	if not followed.is_on and followed.unanswered == 0:
		_by_key.erase(_key_of(followed.owner))


static func _key_of(owner: CofferWire.OwnerRecord) -> String:
	return str(owner.kind) + owner.name


class Followed:
	var owner: CofferWire.OwnerRecord
	var handle: int
	var is_on := false
	var unanswered := 0
