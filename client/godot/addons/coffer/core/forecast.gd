extends RefCounted
## What a player is shown: the confirmed inventories, with the unanswered requests run over them.
## Any news from the server throws the result away, so a wrong guess needs no correcting.

const Prediction := preload("prediction.gd")
const Request := preload("request.gd")

## Each message replays them all, and no hand clicks this often in one round trip.
const _DEPTH_MAX := 64

## By handle.
var inventories: Dictionary[int, CofferInventory] = {}

var _catalog_hash := 0
var _included := 0
## How many more it may replay. After one whose outcome is not sure, no later one's is.
var _room := 0
## The handles of the chests that the replayed requests close.
var _closed: Array[int] = []


## [param included] is the last sequence whose effect [param confirmed] has.
func start_over(
	confirmed: Dictionary[int, CofferInventory],
	included: int,
	catalog: CofferCatalog,
	unanswered: Dictionary[int, Request],
	now_ms: int
) -> void:
	inventories = confirmed.duplicate()
	_included = included
	_closed.clear()
	_catalog_hash = catalog.content_hash if catalog != null else 0
	_room = _DEPTH_MAX if inventories.has(CofferInventory.OWN) else 0
	for sequence in unanswered:
		if _room == 0:
			break
		add(unanswered[sequence], now_ms)


func is_complete() -> bool:
	return _room > 0


func add(request: Request, now_ms: int) -> void:
	if _room == 0 or request.sequence <= _included:
		return
	_room -= 1
	if request.is_dry_run():
		return
	# The only other options of a player's are guards, which earlier requests may have outdated.
	var is_plain := request.options.is_empty() and request.catalog_hash == _catalog_hash
	if not is_plain or not Prediction.apply(request.operation, inventories, _closed, now_ms):
		_room = 0
