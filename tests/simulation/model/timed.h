// The model's state for docs/time.md, docs/crafting.md and docs/spoiling.md.
#ifndef COFFER_SIM_TIMED_H
#define COFFER_SIM_TIMED_H

#include "economy.h"

#define NEVER_MS INT64_MAX

// Held units come from a layout's containers, its bag slots, the cursor, or a lost container.
enum { QUEUE_LENGTH_MAX = 32, ORIGINS = CURSOR + BAG_PLACES + 2 };

// Timed crafts of one recipe. A furnace has at most one, of one craft, which holds nothing.
typedef struct {
    int64_t number;
    const char *recipe; // its key
    int64_t times;      // that are left; 0 once it is cancelled
    int64_t span_ms;    // of each
    int64_t ends_ms;    // of the next
    bool is_waiting;    // that has been found to have no room
    int lane;
    Rack *held[ORIGINS]; // NULL where it holds nothing
} CraftOrder;

typedef struct {
    int count;
    CraftOrder orders[QUEUE_LENGTH_MAX];
} CraftQueue;

#define EACH_ORDER(order, queue)                                                                   \
    for (CraftOrder *order = (queue)->orders; order < (queue)->orders + (queue)->count; order++)

// A stack with an age, and the slot that holds it or the bag around it.
typedef struct {
    const Lot *slot;
    uint64_t digest; // of all that is in that slot
    int item;
    LotAge age;
} AgedStack;

typedef LIST(AgedStack) AgedStacks;

// What time has in store for a party, as of the last transaction that changed it.
typedef struct {
    bool has_plans;
    int64_t due_ms;     // of the first
    int64_t noticed_ms; // when that was worked out; a new catalog can make the past due
    int64_t changed_ms; // by that transaction
    // The server chooses when a party that is not in memory meets a new catalog.
    bool has_new_catalog;
    int64_t excused_until_ms; // a step that was refused is tried again by then
    AgedStacks aged;
} Agenda;

enum { LEARNT_AGES_MAX = 64 };

// One transaction in which the server has let a party catch up.
typedef struct {
    int cause; // 0 for no such transaction
    int party;
    int64_t from_ms;
    int64_t until_ms;
    int64_t crafts; // of a player's order, since many may be due at one moment
    // The times of its first stacks with ages afterwards, for where the docs allow several.
    int age_count;
    int64_t ages_ms[LEARNT_AGES_MAX];
    int64_t letter; // its number, if it is no catching up but the return of a letter
} CatchUp;

#endif
