-- Why a request was refused or a link ended.

---@class coffer.Reasons
local reasons = {}

---@type table<integer, [string, string]>
local ROWS = {
  [0] = { "ok", "done" },
  [1] = { "malformed", "the request cannot be decoded" },
  [2] = { "out_of_range", "a number is outside its range" },
  [3] = { "bad_name", "a name is empty, too long, not UTF-8, or has control characters" },
  [4] = { "unknown_request", "the server does not know this kind of request" },
  [5] = { "not_allowed", "this connection has no right to do that" },
  [6] = { "unknown_item", "the catalog has no such item" },
  [7] = { "unknown_recipe", "the catalog has no such recipe" },
  [8] = { "no_such_slot", "there is no such slot" },
  [9] = { "not_open", "that chest or trade is not open" },
  [10] = { "no_such_chest", "there is no such chest" },
  [11] = { "no_such_player", "there is no such player" },
  [12] = { "already_exists", "a chest of that name exists" },
  [13] = { "not_empty", "the chest or bag still holds items" },
  [14] = { "not_enough", "there are not enough items" },
  [15] = { "no_room", "there is not enough room" },
  [16] = { "not_accepted", "that slot does not take that item" },
  [17] = { "over_cap", "the stack is more than that slot may hold" },
  [18] = { "occupied", "only a whole stack can swap with another item" },
  [19] = { "cannot_discard", "that item cannot be discarded" },
  [20] = { "stale_revision", "the inventory has changed since that revision" },
  [21] = { "stale_catalog", "the catalog changed what the request would mean" },
  [22] = { "id_reused", "that request id was used for a different request" },
  [23] = { "id_too_old", "that request id is too old to look up" },
  [24] = { "limit_reached", "a stated limit has been reached" },
  [25] = { "load_failed", "the server could not read the saved data" },
  [26] = { "bad_catalog", "the new catalog has faults, so the old one stays" },
  [27] = { "cannot_use", "that item cannot be used" },
  [28] = { "out_of_reach", "that slot is not carried, or not in reach" },
  [29] = { "cannot_combine", "those two items do not combine" },
  [30] = { "no_such_stack", "there is no such stack" },
  [31] = { "unknown_layout", "the catalog has no such layout" },
  [32] = { "bad_import", "the text is not an inventory that can be imported" },
  [33] = { "no_such_consumer", "there is no such consumer of events" },
  [34] = { "missing_flag", "the game has not granted a flag that the recipe requires" },
  [35] = { "missing_tool", "a tool that the recipe needs is missing" },
  [36] = { "key_reused", "that key was used for a different request" },
  [37] = { "events_gone", "the events after that number are not kept" },
  [38] = { "unknown_shop", "the catalog has no such shop" },
  [39] = { "not_offered", "the shop has no such offer" },
  [40] = { "price_changed", "that is not the price now" },
  [41] = { "sold_out", "the shop's stock is too low" },
  [42] = { "busy", "one of the two is in a trade already" },
  [43] = { "cancelled", "the trade was cancelled" },
  [44] = { "no_such_letter", "there is no such letter" },
  [45] = { "no_such_record", "the ledger keeps no such record" },
  [46] = { "already_undone", "that transaction has been undone already" },
  [47] = { "cannot_undo", "undoing that would make units that were destroyed" },
  [48] = { "held_elsewhere", "that player is in another world" },
  [49] = { "similar_name", "a player exists whose name differs only by case or Unicode form" },
  [64] = { "wrong_version", "client and server share no protocol version" },
  [65] = { "bad_proof", "the ticket was not signed with the server's secret" },
  [66] = { "bad_ticket", "the ticket is not an HS256 JWT with valid sub, role and exp" },
  [67] = { "ticket_expired", "the ticket has expired, or is not valid yet" },
  [68] = { "server_full", "the server is full" },
  [69] = { "replaced", "a newer login under this name took over" },
  [70] = { "kicked", "the game kicked this player" },
  [71] = { "erased", "this player no longer exists" },
  [72] = { "session_expired", "the session is over; a new ticket is needed" },
  [73] = { "logged_out", "the client logged out" },
  [74] = { "resumed_elsewhere", "another connection resumed this session" },
  [75] = { "shutting_down", "the server is shutting down" },
  [76] = { "store_failed", "the server cannot save just now" },
  [77] = { "too_slow", "the login did not arrive in time" },
  [78] = { "flooding", "too many messages were waiting for their turn" },
  [79] = { "not_reading", "the client fell too far behind in reading" },
  [80] = { "bad_message", "a message was altered, repeated or out of place" },
  [81] = { "wanted_elsewhere", "a login in another world wants this player" },
  [128] = { "unreachable", "no server answered" },
  [129] = { "connection_lost", "the connection was lost" },
  [130] = { "outcome_unknown", "the session ended before the answer came" },
  [131] = { "not_connected", "the client is not logged in" },
  [132] = { "bad_address", "the address is not HOST:PORT with a known IPv4 host" },
}

local texts, numbers = {}, {} ---@type table<string, string>, table<string, integer>
for number, row in pairs(ROWS) do
  numbers[row[1]], texts[row[1]] = number, row[2]
end

---@param number integer
---@return string name "unknown" for a reason of a later version
function reasons.name(number)
  return ROWS[number] and ROWS[number][1] or "unknown"
end

---@param name string
---@return integer
function reasons.number(name)
  return numbers[name]
end

---@param name string
---@return string sentence in English, to show a player
function reasons.text(name)
  return texts[name] or "the server gave a reason that this client does not know"
end

return reasons
