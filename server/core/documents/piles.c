#include "piles.h"

#include "change.h"
#include "damage.h"
#include "events.h"
#include "publish.h"
#include "state.h"

#include <inttypes.h>
#include <string.h>

// Each look is at every pile.
enum { LOOK_INTERVAL_MS = 200, EXPIRED_AT_ONCE = 1024 };

Reason pile_begin(Connection *asker, int64_t number, uint32_t slots, Owner **pile) {
    char name[32];
    snprintf(name, sizeof name, PILE_PREFIX "%" PRId64, number);
    Reason reason = owner_get_unused(asker, OWNER_CHEST, slice_of(name), pile);
    if (!reason) {
        change_create(asker->core, *pile, inventory_create_chest(slice_of(name), NULL, slots));
    }
    return reason;
}

static int64_t longest_seconds_in(Stack stack) {
    int64_t seconds = stack.count ? stack.item->pile_seconds : 0;
    for (uint32_t i = 0; i < stack_length(stack); i++) {
        int64_t inside = longest_seconds_in(stack_inside(stack, i));
        seconds = MAX_OF(seconds, inside);
    }
    return seconds;
}

int64_t pile_longest_seconds(const Txn *txn, const Inventory *pile) {
    int64_t seconds = 0;
    for (Walk walk = walk_over(txn, pile, PURPOSES_ALL); walk_next(&walk);) {
        int64_t own = longest_seconds_in(walk.stack);
        seconds = MAX_OF(seconds, own);
    }
    return seconds;
}

void pile_finish(Core *core, Owner *pile, int64_t seconds) {
    if (seconds == 0) {
        seconds = pile_longest_seconds(&core->txn, pile->inventory);
    }
    pile->made_in = core->world.counters.transactions;
    int64_t expires_at_ms = core->clock.now_ms + seconds * 1000;
    world_set(core, WORLD_PILES, cached_name(&pile->cached), expires_at_ms);
    core->piles_due_ms = MIN_OF(core->piles_due_ms, expires_at_ms);
    core->world.counters.piles++;
}

// -1 for an owner that is no pile.
static int64_t expiry_of(const Core *core, const Owner *owner) {
    bool is_chest = owner_kind(owner) == OWNER_CHEST;
    return is_chest ? world_get(core, WORLD_PILES, cached_name(&owner->cached)) : -1;
}

bool owner_is_pile(const Core *core, const Owner *owner) {
    return expiry_of(core, owner) >= 0;
}

bool pile_has_expired(const Core *core, const Owner *owner) {
    return owner_is_pile(core, owner) && core->clock.now_ms >= expiry_of(core, owner);
}

void piles_prolong(Core *core, const Moves *moves) {
    LIST_EACH (i, *moves) {
        const WireMoved *move = &moves->at[i];
        bool is_to_chest = move->to.name.size && move->to.kind == OWNER_CHEST;
        int64_t expires_at_ms = is_to_chest ? world_get(core, WORLD_PILES, move->to.name) : -1;
        if (expires_at_ms < 0 ||
            owner_find(core, move->to)->made_in == core->world.counters.transactions) {
            continue;
        }
        const Item *item = catalog_item_or_placeholder(core->catalog, move->item);
        int64_t due_ms = core->clock.now_ms + item->pile_seconds * 1000;
        if (due_ms > expires_at_ms) {
            world_set(core, WORLD_PILES, move->to.name, due_ms);
        }
    }
}

static int compare_numbers(const void *left, const void *right) {
    const char *a = (*(Owner *const *)left)->inventory->name;
    const char *b = (*(Owner *const *)right)->inventory->name;
    return strlen(a) == strlen(b) ? strcmp(a, b) : strlen(a) < strlen(b) ? -1 : 1;
}

void piles_vanish(Core *core, Owners *emptied, const char *player) {
    if (emptied->count > 1) {
        qsort(emptied->at, emptied->count, sizeof(Owner *), compare_numbers);
    }
    LIST_EACH (i, *emptied) {
        Owner *pile = emptied->at[i];
        event_record(core,
                     (WireEvent){.kind = EVENT_EMPTIED,
                                 .player = slice_of(player),
                                 .chest = cached_name(&pile->cached)},
                     (Stack){0});
        owner_destroy(core, pile);
    }
}

void pile_forget(Core *core, const Owner *owner) {
    if (owner_is_pile(core, owner)) {
        world_set(core, WORLD_PILES, cached_name(&owner->cached), -1);
    }
}

// One that has yet to be loaded, or has no room for its events, waits for a later look.
static void expire(Core *core, Slice name) {
    Owner *pile = NULL;
    Buffer key = {0};
    owner_key(&key, (OwnerName){OWNER_CHEST, name});
    bool is_damaged = damage_is_known(core, buffer_slice(&key));
    buffer_free(&key);
    if (is_damaged || owner_get(core, NULL, OWNER_CHEST, name, &pile) || pile->inventory == NULL) {
        return;
    }
    int64_t stacks = 0;
    for (Walk walk = walk_over(&CONFIRMED, pile->inventory, PURPOSE_STORAGE); walk_next(&walk);) {
        stacks++;
    }
    // One with more stacks than events are ever kept waits only until none is.
    if (!events_have_room(core, MIN_OF(stacks, core->settings.max_events))) {
        return;
    }
    core->world.counters.transactions++;
    for (Walk walk = walk_over(&CONFIRMED, pile->inventory, PURPOSE_STORAGE); walk_next(&walk);) {
        event_record(core, (WireEvent){.kind = EVENT_EXPIRED, .chest = name}, walk.stack);
    }
    change_doom(core, pile);
    change_commit(core, (Deed){"expiry"});
    publish_to_others(core);
}

void piles_expire(Core *core) {
    int64_t now_ms = core->clock.now_ms;
    if (now_ms < core->piles_due_ms) {
        return;
    }
    int64_t next_ms = INT64_MAX;
    size_t tried = 0;
    MAP_EACH (entry, core->world.lists[WORLD_PILES]) {
        int64_t expires_at_ms = *(const int64_t *)map_value(entry);
        next_ms = MIN_OF(next_ms, expires_at_ms);
        if (expires_at_ms <= now_ms && tried++ < EXPIRED_AT_ONCE) {
            expire(core, map_key(entry));
        }
    }
    core->piles_due_ms = MAX_OF(next_ms, now_ms + LOOK_INTERVAL_MS);
}
