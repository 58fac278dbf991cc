# Made from proto/schema.def by `./dev generate`. Do not edit.
@abstract
class_name CofferReason
## Why a request was refused, or a connection ended.

## done
const OK := &"ok"
## the request cannot be decoded
const MALFORMED := &"malformed"
## a number is outside its range
const OUT_OF_RANGE := &"out_of_range"
## a name is empty, too long, not UTF-8, or has control characters
const BAD_NAME := &"bad_name"
## the server does not know this kind of request
const UNKNOWN_REQUEST := &"unknown_request"
## this connection has no right to do that
const NOT_ALLOWED := &"not_allowed"
## the catalog has no such item
const UNKNOWN_ITEM := &"unknown_item"
## the catalog has no such recipe
const UNKNOWN_RECIPE := &"unknown_recipe"
## there is no such slot
const NO_SUCH_SLOT := &"no_such_slot"
## that chest or trade is not open
const NOT_OPEN := &"not_open"
## there is no such chest
const NO_SUCH_CHEST := &"no_such_chest"
## there is no such player
const NO_SUCH_PLAYER := &"no_such_player"
## a chest of that name exists
const ALREADY_EXISTS := &"already_exists"
## the chest or bag still holds items
const NOT_EMPTY := &"not_empty"
## there are not enough items
const NOT_ENOUGH := &"not_enough"
## there is not enough room
const NO_ROOM := &"no_room"
## that slot does not take that item
const NOT_ACCEPTED := &"not_accepted"
## the stack is more than that slot may hold
const OVER_CAP := &"over_cap"
## only a whole stack can swap with another item
const OCCUPIED := &"occupied"
## that item cannot be discarded
const CANNOT_DISCARD := &"cannot_discard"
## the inventory has changed since that revision
const STALE_REVISION := &"stale_revision"
## the catalog changed what the request would mean
const STALE_CATALOG := &"stale_catalog"
## that request id was used for a different request
const ID_REUSED := &"id_reused"
## that request id is too old to look up
const ID_TOO_OLD := &"id_too_old"
## a stated limit has been reached
const LIMIT_REACHED := &"limit_reached"
## the server could not read the saved data
const LOAD_FAILED := &"load_failed"
## the new catalog has faults, so the old one stays
const BAD_CATALOG := &"bad_catalog"
## that item cannot be used
const CANNOT_USE := &"cannot_use"
## that slot is not carried, or not in reach
const OUT_OF_REACH := &"out_of_reach"
## those two items do not combine
const CANNOT_COMBINE := &"cannot_combine"
## there is no such stack
const NO_SUCH_STACK := &"no_such_stack"
## the catalog has no such layout
const UNKNOWN_LAYOUT := &"unknown_layout"
## the text is not an inventory that can be imported
const BAD_IMPORT := &"bad_import"
## there is no such consumer of events
const NO_SUCH_CONSUMER := &"no_such_consumer"
## the game has not granted a flag that the recipe requires
const MISSING_FLAG := &"missing_flag"
## a tool that the recipe needs is missing
const MISSING_TOOL := &"missing_tool"
## that key was used for a different request
const KEY_REUSED := &"key_reused"
## the events after that number are not kept
const EVENTS_GONE := &"events_gone"
## the catalog has no such shop
const UNKNOWN_SHOP := &"unknown_shop"
## the shop has no such offer
const NOT_OFFERED := &"not_offered"
## that is not the price now
const PRICE_CHANGED := &"price_changed"
## the shop's stock is too low
const SOLD_OUT := &"sold_out"
## one of the two is in a trade already
const BUSY := &"busy"
## the trade was cancelled
const CANCELLED := &"cancelled"
## there is no such letter
const NO_SUCH_LETTER := &"no_such_letter"
## the ledger keeps no such record
const NO_SUCH_RECORD := &"no_such_record"
## that transaction has been undone already
const ALREADY_UNDONE := &"already_undone"
## undoing that would make units that were destroyed
const CANNOT_UNDO := &"cannot_undo"
## that player is in another world
const HELD_ELSEWHERE := &"held_elsewhere"
## a player exists whose name differs only by case or Unicode form
const SIMILAR_NAME := &"similar_name"
## the data is not one valid JSON value
const BAD_DATA := &"bad_data"
## support must say why
const WHY_MISSING := &"why_missing"
## the catalog has no such loot table
const UNKNOWN_TABLE := &"unknown_table"
## only the last step of a batch may roll loot
const ROLL_NOT_LAST := &"roll_not_last"
## the queue has no such order
const NO_SUCH_ORDER := &"no_such_order"
## that is more than is left of this player's quota
const OVER_QUOTA := &"over_quota"
## no item in the catalog has that type or slot tag
const UNKNOWN_KIND := &"unknown_kind"
## client and server share no protocol version
const WRONG_VERSION := &"wrong_version"
## the ticket was not signed with the server's secret
const BAD_PROOF := &"bad_proof"
## the ticket is not an HS256 JWT with valid sub, role and exp
const BAD_TICKET := &"bad_ticket"
## the ticket has expired, or is not valid yet
const TICKET_EXPIRED := &"ticket_expired"
## the server is full
const SERVER_FULL := &"server_full"
## a newer login under this name took over
const REPLACED := &"replaced"
## the game kicked this player
const KICKED := &"kicked"
## this player no longer exists
const ERASED := &"erased"
## the session is over; a new ticket is needed
const SESSION_EXPIRED := &"session_expired"
## the client logged out
const LOGGED_OUT := &"logged_out"
## another connection resumed this session
const RESUMED_ELSEWHERE := &"resumed_elsewhere"
## the server is shutting down
const SHUTTING_DOWN := &"shutting_down"
## the server cannot save just now
const STORE_FAILED := &"store_failed"
## the login did not arrive in time
const TOO_SLOW := &"too_slow"
## too many messages were waiting, or too many logins came
const FLOODING := &"flooding"
## the client fell too far behind in reading
const NOT_READING := &"not_reading"
## a message was altered, repeated or out of place
const BAD_MESSAGE := &"bad_message"
## a login in another world wants this player
const WANTED_ELSEWHERE := &"wanted_elsewhere"
## no server answered
const UNREACHABLE := &"unreachable"
## the connection was lost
const CONNECTION_LOST := &"connection_lost"
## the session ended before the answer came
const OUTCOME_UNKNOWN := &"outcome_unknown"
## the client is not logged in
const NOT_CONNECTED := &"not_connected"
## the address is not HOST:PORT with a known IPv4 host
const BAD_ADDRESS := &"bad_address"
## a reason from a newer server
const UNKNOWN := &"unknown"

const _NUMBERED: Dictionary[int, StringName] = {
	0: &"ok",
	1: &"malformed",
	2: &"out_of_range",
	3: &"bad_name",
	4: &"unknown_request",
	5: &"not_allowed",
	6: &"unknown_item",
	7: &"unknown_recipe",
	8: &"no_such_slot",
	9: &"not_open",
	10: &"no_such_chest",
	11: &"no_such_player",
	12: &"already_exists",
	13: &"not_empty",
	14: &"not_enough",
	15: &"no_room",
	16: &"not_accepted",
	17: &"over_cap",
	18: &"occupied",
	19: &"cannot_discard",
	20: &"stale_revision",
	21: &"stale_catalog",
	22: &"id_reused",
	23: &"id_too_old",
	24: &"limit_reached",
	25: &"load_failed",
	26: &"bad_catalog",
	27: &"cannot_use",
	28: &"out_of_reach",
	29: &"cannot_combine",
	30: &"no_such_stack",
	31: &"unknown_layout",
	32: &"bad_import",
	33: &"no_such_consumer",
	34: &"missing_flag",
	35: &"missing_tool",
	36: &"key_reused",
	37: &"events_gone",
	38: &"unknown_shop",
	39: &"not_offered",
	40: &"price_changed",
	41: &"sold_out",
	42: &"busy",
	43: &"cancelled",
	44: &"no_such_letter",
	45: &"no_such_record",
	46: &"already_undone",
	47: &"cannot_undo",
	48: &"held_elsewhere",
	49: &"similar_name",
	50: &"bad_data",
	51: &"why_missing",
	52: &"unknown_table",
	53: &"roll_not_last",
	54: &"no_such_order",
	56: &"over_quota",
	60: &"unknown_kind",
	64: &"wrong_version",
	65: &"bad_proof",
	66: &"bad_ticket",
	67: &"ticket_expired",
	68: &"server_full",
	69: &"replaced",
	70: &"kicked",
	71: &"erased",
	72: &"session_expired",
	73: &"logged_out",
	74: &"resumed_elsewhere",
	75: &"shutting_down",
	76: &"store_failed",
	77: &"too_slow",
	78: &"flooding",
	79: &"not_reading",
	80: &"bad_message",
	81: &"wanted_elsewhere",
	128: &"unreachable",
	129: &"connection_lost",
	130: &"outcome_unknown",
	131: &"not_connected",
	132: &"bad_address",
}
const _TEXTS: Dictionary[StringName, String] = {
	&"ok": "done",
	&"malformed": "the request cannot be decoded",
	&"out_of_range": "a number is outside its range",
	&"bad_name": "a name is empty, too long, not UTF-8, or has control characters",
	&"unknown_request": "the server does not know this kind of request",
	&"not_allowed": "this connection has no right to do that",
	&"unknown_item": "the catalog has no such item",
	&"unknown_recipe": "the catalog has no such recipe",
	&"no_such_slot": "there is no such slot",
	&"not_open": "that chest or trade is not open",
	&"no_such_chest": "there is no such chest",
	&"no_such_player": "there is no such player",
	&"already_exists": "a chest of that name exists",
	&"not_empty": "the chest or bag still holds items",
	&"not_enough": "there are not enough items",
	&"no_room": "there is not enough room",
	&"not_accepted": "that slot does not take that item",
	&"over_cap": "the stack is more than that slot may hold",
	&"occupied": "only a whole stack can swap with another item",
	&"cannot_discard": "that item cannot be discarded",
	&"stale_revision": "the inventory has changed since that revision",
	&"stale_catalog": "the catalog changed what the request would mean",
	&"id_reused": "that request id was used for a different request",
	&"id_too_old": "that request id is too old to look up",
	&"limit_reached": "a stated limit has been reached",
	&"load_failed": "the server could not read the saved data",
	&"bad_catalog": "the new catalog has faults, so the old one stays",
	&"cannot_use": "that item cannot be used",
	&"out_of_reach": "that slot is not carried, or not in reach",
	&"cannot_combine": "those two items do not combine",
	&"no_such_stack": "there is no such stack",
	&"unknown_layout": "the catalog has no such layout",
	&"bad_import": "the text is not an inventory that can be imported",
	&"no_such_consumer": "there is no such consumer of events",
	&"missing_flag": "the game has not granted a flag that the recipe requires",
	&"missing_tool": "a tool that the recipe needs is missing",
	&"key_reused": "that key was used for a different request",
	&"events_gone": "the events after that number are not kept",
	&"unknown_shop": "the catalog has no such shop",
	&"not_offered": "the shop has no such offer",
	&"price_changed": "that is not the price now",
	&"sold_out": "the shop's stock is too low",
	&"busy": "one of the two is in a trade already",
	&"cancelled": "the trade was cancelled",
	&"no_such_letter": "there is no such letter",
	&"no_such_record": "the ledger keeps no such record",
	&"already_undone": "that transaction has been undone already",
	&"cannot_undo": "undoing that would make units that were destroyed",
	&"held_elsewhere": "that player is in another world",
	&"similar_name": "a player exists whose name differs only by case or Unicode form",
	&"bad_data": "the data is not one valid JSON value",
	&"why_missing": "support must say why",
	&"unknown_table": "the catalog has no such loot table",
	&"roll_not_last": "only the last step of a batch may roll loot",
	&"no_such_order": "the queue has no such order",
	&"over_quota": "that is more than is left of this player's quota",
	&"unknown_kind": "no item in the catalog has that type or slot tag",
	&"wrong_version": "client and server share no protocol version",
	&"bad_proof": "the ticket was not signed with the server's secret",
	&"bad_ticket": "the ticket is not an HS256 JWT with valid sub, role and exp",
	&"ticket_expired": "the ticket has expired, or is not valid yet",
	&"server_full": "the server is full",
	&"replaced": "a newer login under this name took over",
	&"kicked": "the game kicked this player",
	&"erased": "this player no longer exists",
	&"session_expired": "the session is over; a new ticket is needed",
	&"logged_out": "the client logged out",
	&"resumed_elsewhere": "another connection resumed this session",
	&"shutting_down": "the server is shutting down",
	&"store_failed": "the server cannot save just now",
	&"too_slow": "the login did not arrive in time",
	&"flooding": "too many messages were waiting, or too many logins came",
	&"not_reading": "the client fell too far behind in reading",
	&"bad_message": "a message was altered, repeated or out of place",
	&"wanted_elsewhere": "a login in another world wants this player",
	&"unreachable": "no server answered",
	&"connection_lost": "the connection was lost",
	&"outcome_unknown": "the session ended before the answer came",
	&"not_connected": "the client is not logged in",
	&"bad_address": "the address is not HOST:PORT with a known IPv4 host",
}


## The reason that has this number on the wire.
static func from_number(number: int) -> StringName:
	return _NUMBERED.get(number, UNKNOWN)


## Its number on the wire.
static func to_number(reason: StringName) -> int:
	return _NUMBERED.find_key(reason)


## An English phrase for it.
static func text_of(reason: StringName) -> String:
	return _TEXTS.get(reason, "the server has refused")
