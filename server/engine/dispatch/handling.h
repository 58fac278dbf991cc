// How handlers reach owners. Each of these may refuse, or give STILL_WAITING, and the handler then
// returns that. All that take a verb ask access_check first.
#ifndef COFFER_HANDLING_H
#define COFFER_HANDLING_H

#include "access/access.h"
#include "dispatch/request.h"
#include "rules/action.h"
#include "rules/scope.h"

// The owner, which need not exist.
Reason request_load(Request *request, OwnerName name, Verb verb, Owner **owner);
// The same, and the rest too, for an owner that the operation names. The first such one is the one
// that the game's guard is about.
Reason request_owner(Request *request, OwnerName name, Verb verb, Owner **owner);
// One that exists.
Reason request_existing(Request *request, OwnerName name, Verb verb, Owner **owner);
// One whose slots are to change: a chest that exists, or a player, who is made if need be.
Reason request_holder(Request *request, OwnerName name, Verb verb, Owner **owner);
// A part of such a one.
Reason request_scope(Request *request, const Target *target, Verb verb, Scope *scope);
// The same for a part that is to be emptied, but for what `keep` names.
Reason request_source(Request *request, const Target *target, const Keep *keep, Scope *scope);

// For a name that is to get something, which no player has: REASON_SIMILAR_NAME if it looks like a
// slip for one that a player does have.
Reason request_check_spelling(Request *request, Slice name);
// Call before transaction_create_player.
Reason request_prepare_player(Request *request, Owner *player);
// See names.h. With a set, it adds any load to that, and does not wait.
Reason request_generation(Request *request, Slice name, LoadSet *set, int64_t *generation);

// For a player: what they can touch, and the flags that they hold.
Reach request_reach(const Request *request);
const Map *request_flags(const Request *request);
// The rules' view of a player's request. It points at `reach`, which this fills in.
PlayerAction request_action(const Request *request, Reach *reach);
Reason request_check_guards(Request *request, const Reach *reach);

// As data_accept, with the cause for the answer.
Reason request_accept_data(Request *request, Slice given, Data **data);
Reason request_refuse_excess_tag(Request *request, const Item *item, Slice tag);

typedef struct {
    int64_t item;
    int64_t count;
    const Packed *tags; // NULL for the item's own
    Slice data;
} NewUnits;

// Those that an operation with the usual fields asks for.
#define NEW_UNITS_OF(asked)                                                                        \
    ((NewUnits){(asked)->item, (asked)->count, (asked)->has_tags ? &(asked)->tags : NULL,          \
                (asked)->data})

// Passes them to `then`. The step may make those, and no others.
Reason request_with_units(Request *request, NewUnits asked, Reason (*then)(Request *, Stack units));

// The scan that an earlier try has started with request_scan; NULL on the first.
const StoreJob *request_finished_scan(const Request *request);
// Takes the scan or task, drops any that has finished, and returns STILL_WAITING.
Reason request_scan(Request *request, StoreJob *job);
// REASON_LOAD_FAILED if that scan failed, or passed over a damaged document that the answer needs.
Reason request_check_scan(Request *request, bool (*is_needed)(const Request *request, Slice key));
// The same for the scan of world_scan_counters.
Reason request_check_counters(Request *request);

#endif
