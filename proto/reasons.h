// Every named outcome: of a request, of a connection, and those that a client concludes by itself.
// Numbers and names never change.
#ifndef COFFER_REASONS_H
#define COFFER_REASONS_H

#include <stdint.h>

// clang-format off
#define REASON_TABLE(X) \
    X(0, OK, ok, "done") \
    X(1, MALFORMED, malformed, "the request cannot be decoded") \
    X(2, OUT_OF_RANGE, out_of_range, "a number is outside its range") \
    X(3, BAD_NAME, bad_name, "a name is empty, too long, not UTF-8, or has control characters") \
    X(4, UNKNOWN_REQUEST, unknown_request, "the server does not know this kind of request") \
    X(5, NOT_ALLOWED, not_allowed, "this connection has no right to do that") \
    X(6, UNKNOWN_ITEM, unknown_item, "the catalog has no such item") \
    X(7, UNKNOWN_RECIPE, unknown_recipe, "the catalog has no such recipe") \
    X(8, NO_SUCH_SLOT, no_such_slot, "there is no such slot") \
    X(9, NOT_OPEN, not_open, "that chest or trade is not open") \
    X(10, NO_SUCH_CHEST, no_such_chest, "there is no such chest") \
    X(11, NO_SUCH_PLAYER, no_such_player, "there is no such player") \
    X(12, ALREADY_EXISTS, already_exists, "a chest of that name exists") \
    X(13, NOT_EMPTY, not_empty, "the chest or bag still holds items") \
    X(14, NOT_ENOUGH, not_enough, "there are not enough items") \
    X(15, NO_ROOM, no_room, "there is not enough room") \
    X(16, NOT_ACCEPTED, not_accepted, "that slot does not take that item") \
    X(17, OVER_CAP, over_cap, "the stack is more than that slot may hold") \
    X(18, OCCUPIED, occupied, "only a whole stack can swap with another item") \
    X(19, CANNOT_DISCARD, cannot_discard, "that item cannot be discarded") \
    X(20, STALE_REVISION, stale_revision, "the inventory has changed since that revision") \
    X(21, STALE_CATALOG, stale_catalog, "the catalog changed what the request would mean") \
    X(22, ID_REUSED, id_reused, "that request id was used for a different request") \
    X(23, ID_TOO_OLD, id_too_old, "that request id is too old to look up") \
    X(24, LIMIT_REACHED, limit_reached, "a stated limit has been reached") \
    X(25, LOAD_FAILED, load_failed, "the server could not read the saved data") \
    X(26, BAD_CATALOG, bad_catalog, "the new catalog has faults, so the old one stays") \
    X(27, CANNOT_USE, cannot_use, "that item cannot be used") \
    X(28, OUT_OF_REACH, out_of_reach, "that slot is not carried, or not in reach") \
    X(29, CANNOT_COMBINE, cannot_combine, "those two items do not combine") \
    X(30, NO_SUCH_STACK, no_such_stack, "there is no such stack") \
    X(31, UNKNOWN_LAYOUT, unknown_layout, "the catalog has no such layout") \
    X(32, BAD_IMPORT, bad_import, "the text is not an inventory that can be imported") \
    X(33, NO_SUCH_CONSUMER, no_such_consumer, "there is no such consumer of events") \
    X(34, MISSING_FLAG, missing_flag, "the game has not granted a flag that the recipe requires") \
    X(35, MISSING_TOOL, missing_tool, "a tool that the recipe needs is missing") \
    X(36, KEY_REUSED, key_reused, "that key was used for a different request") \
    X(37, EVENTS_GONE, events_gone, "the events after that number are not kept") \
    X(38, UNKNOWN_SHOP, unknown_shop, "the catalog has no such shop") \
    X(39, NOT_OFFERED, not_offered, "the shop has no such offer") \
    X(40, PRICE_CHANGED, price_changed, "that is not the price now") \
    X(41, SOLD_OUT, sold_out, "the shop's stock is too low") \
    X(42, BUSY, busy, "one of the two is in a trade already") \
    X(43, CANCELLED, cancelled, "the trade was cancelled") \
    X(44, NO_SUCH_LETTER, no_such_letter, "there is no such letter") \
    X(45, NO_SUCH_RECORD, no_such_record, "the ledger keeps no such record") \
    X(46, ALREADY_UNDONE, already_undone, "that transaction has been undone already") \
    X(47, CANNOT_UNDO, cannot_undo, "undoing that would make units that were destroyed") \
    X(48, HELD_ELSEWHERE, held_elsewhere, "that player is in another world") \
    X(49, SIMILAR_NAME, similar_name, "a player exists whose name differs only by case or Unicode form") \
    X(64, WRONG_VERSION, wrong_version, "client and server share no protocol version") \
    X(65, BAD_PROOF, bad_proof, "the ticket was not signed with the server's secret") \
    X(66, BAD_TICKET, bad_ticket, "the ticket is not an HS256 JWT with valid sub, role and exp") \
    X(67, TICKET_EXPIRED, ticket_expired, "the ticket has expired, or is not valid yet") \
    X(68, SERVER_FULL, server_full, "the server is full") \
    X(69, REPLACED, replaced, "a newer login under this name took over") \
    X(70, KICKED, kicked, "the game kicked this player") \
    X(71, ERASED, erased, "this player no longer exists") \
    X(72, SESSION_EXPIRED, session_expired, "the session is over; a new ticket is needed") \
    X(73, LOGGED_OUT, logged_out, "the client logged out") \
    X(74, RESUMED_ELSEWHERE, resumed_elsewhere, "another connection resumed this session") \
    X(75, SHUTTING_DOWN, shutting_down, "the server is shutting down") \
    X(76, STORE_FAILED, store_failed, "the server cannot save just now") \
    X(77, TOO_SLOW, too_slow, "the login did not arrive in time") \
    X(78, FLOODING, flooding, "too many messages were waiting for their turn") \
    X(79, NOT_READING, not_reading, "the client fell too far behind in reading") \
    X(80, BAD_MESSAGE, bad_message, "a message was altered, repeated or out of place") \
    X(81, WANTED_ELSEWHERE, wanted_elsewhere, "a login in another world wants this player") \
    X(128, UNREACHABLE, unreachable, "no server answered") \
    X(129, CONNECTION_LOST, connection_lost, "the connection was lost") \
    X(130, OUTCOME_UNKNOWN, outcome_unknown, "the session ended before the answer came") \
    X(131, NOT_CONNECTED, not_connected, "the client is not logged in") \
    X(132, BAD_ADDRESS, bad_address, "the address is not HOST:PORT with a known IPv4 host")
// clang-format on

typedef enum {
#define X(number, NAME, name, text) REASON_##NAME = (number),
    REASON_TABLE(X)
#undef X
} Reason;

enum { REASON_MAX = 255 };

// Both accept any number, since a newer server may know more reasons.
const char *reason_name(int64_t reason);
const char *reason_text(int64_t reason);

#endif
