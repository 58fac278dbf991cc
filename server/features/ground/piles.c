#include "ground/piles.h"

#include "access/rights.h"
#include "dispatch/handling.h"
#include "documents/timers.h"
#include "replication/events.h"

#include <inttypes.h>
#include <string.h>

// On a pile: the transaction that made it, unless it has been loaded since.
static const AttachmentType MADE_IN = {sizeof(int64_t)};

static void release_owners(void *owners) {
    free(((Owners *)owners)->at);
}

// On the engine: the piles that the commit under way has left empty.
static const AttachmentType EMPTIED = {sizeof(Owners), release_owners};

// On the engine: who has dropped each pile.
static const AttachmentType DROPPED = {sizeof(Shares), shares_release};

static Shares *dropped_piles(Engine *engine) {
    return attachment_get(&engine->attachments, &DROPPED);
}

// -1 for an owner that is no pile.
static int64_t expiry_of(const Engine *engine, const Owner *owner) {
    if (owner_kind(owner) != OWNER_CHEST) {
        return -1;
    }
    return timer_due_ms(engine, &PILE_EXPIRY, cached_name(&owner->cached));
}

bool owner_is_pile(const Engine *engine, const Owner *owner) {
    return expiry_of(engine, owner) >= 0;
}

int64_t pile_expires_at_ms(const Engine *engine, const Owner *owner) {
    int64_t expiry_ms = expiry_of(engine, owner);
    return expiry_ms < 0 ? DUE_NEVER : expiry_ms;
}

bool pile_has_expired(const Engine *engine, const Owner *owner) {
    return engine->clock.now_ms >= pile_expires_at_ms(engine, owner);
}

static int64_t count_new_piles(const Engine *engine) {
    const Owners *owners = transaction_staged_owners(engine);
    int64_t count = 0;
    LIST_EACH (i, *owners) {
        const Owner *owner = owners->at[i];
        count += owner->staged.is_new && owner_kind(owner) == OWNER_CHEST &&
                 slice_starts_with(cached_name(&owner->cached), PILE_PREFIX);
    }
    return count;
}

Reason piles_check_room(Request *request) {
    int64_t count = count_new_piles(request->engine);
    if (count == 0) {
        return REASON_OK;
    }
    Quota quota = {PILES_MAX, timers_count(request->engine, &PILE_EXPIRY)};
    return request_check_share(request, "piles", dropped_piles(request->engine), quota, count);
}

Reason pile_create(Request *request, uint32_t slots, Owner **pile) {
    Engine *engine = request->engine;
    request->answer.value = engine->world->counters.numbered_chests + count_new_piles(engine) + 1;
    char name[32];
    snprintf(name, sizeof name, PILE_PREFIX "%" PRId64, request->answer.value);
    Reason reason =
        owner_get_unused(engine, request_waiter(request), chest_named(slice_of(name)), pile);
    if (reason) {
        return reason;
    }
    transaction_create_owner(engine, *pile, inventory_create_chest(slice_of(name), NULL, slots));
    return REASON_OK;
}

Reason pile_create_of(Request *request, Stack units, Owner **pile) {
    if (stack_is_bound(units)) {
        return REASON_NOT_ACCEPTED;
    }
    Reason reason = pile_create(request, PILE_SLOTS, pile);
    if (reason) {
        return reason;
    }
    inventory_insert(request->txn, (*pile)->inventory, &units);
    return units.count ? REASON_NO_ROOM : REASON_OK;
}

static int64_t longest_seconds_in(Stack stack) {
    int64_t seconds = stack.count ? stack.item->pile_seconds : 0;
    for (uint32_t i = 0; i < stack_length(stack); i++) {
        int64_t inside = longest_seconds_in(stack_inside(stack, i));
        seconds = MAX_OF(seconds, inside);
    }
    return seconds;
}

static int64_t longest_seconds(const Txn *txn, const Inventory *pile) {
    int64_t seconds = 0;
    for (Walk walk = walk_over(txn, pile, PURPOSES_ALL); walk_next(&walk);) {
        int64_t own = longest_seconds_in(walk.stack);
        seconds = MAX_OF(seconds, own);
    }
    return seconds;
}

// The effect's number is the seconds, and its other owner any player who may pick it up.
static void start_timer(Request *request, const Effect *effect) {
    Engine *engine = request->engine;
    Owner *pile = effect->owner;
    int64_t seconds =
        effect->number ? effect->number : longest_seconds(request->txn, pile->inventory);
    timer_set(engine, &PILE_EXPIRY, cached_name(&pile->cached),
              engine->clock.now_ms + seconds * 1000);
    engine->world->counters.numbered_chests++;
    if (request->charged_to.size) {
        shares_take(dropped_piles(engine), cached_name(&pile->cached), request->charged_to);
    }
    int64_t *made_in = attachment_get(&pile->attachments, &MADE_IN);
    *made_in = engine->world->counters.transactions;
    if (effect->other) {
        right_grant(engine, pile, cached_name(&effect->other->cached),
                    (Grant){.generation = effect->other->generation});
    }
}

void pile_finish(Request *request, Owner *pile, int64_t seconds) {
    request->event_count++; // for when it is emptied, which is never refused
    request_later(request, (Effect){start_timer, pile, .number = seconds});
}

void pile_finish_dropped(Request *request, Owner *pile, const Inventory *source, int64_t count,
                         int64_t seconds) {
    Stack first = txn_read(request->txn, (SlotRef){pile->inventory->containers.at[0], 0});
    if (count) {
        first.count = count;
    }
    Owner *player = source->kind == OWNER_PLAYER ? source->keeper : NULL;
    request_event(request,
                  (WireEvent){.kind = EVENT_DROPPED,
                              .player = slice_of(player ? source->name : NULL),
                              .chest = cached_name(&pile->cached)},
                  first);
    request_later(request, (Effect){start_timer, pile, player, seconds});
}

static bool is_new(const Engine *engine, const Owner *pile) {
    const int64_t *made_in = attachment_find(&pile->attachments, &MADE_IN);
    return made_in && *made_in == engine->world->counters.transactions;
}

// Gives whatever has been put into an older pile its own time there.
static void prolong(Engine *engine, const Move *move) {
    if (move->to.name.size == 0 || move->to.kind != OWNER_CHEST ||
        owners_compare(move->from, move->to) == 0) {
        return;
    }
    int64_t expires_at_ms = timer_due_ms(engine, &PILE_EXPIRY, move->to.name);
    if (expires_at_ms < 0 || is_new(engine, owner_find(engine, move->to))) {
        return;
    }
    int64_t due_ms = engine->clock.now_ms + move->after.item->pile_seconds * 1000;
    if (due_ms > expires_at_ms) {
        timer_set(engine, &PILE_EXPIRY, move->to.name, due_ms);
    }
}

void piles_note_if_emptied(Engine *engine, Owner *owner) {
    if (owner_is_pile(engine, owner) && inventory_stacks(&CONFIRMED, owner->inventory) == 0) {
        Owners *emptied = attachment_get(&engine->attachments, &EMPTIED);
        LIST_ADD(*emptied, owner);
    }
}

static int compare_pile_numbers(const void *left, const void *right) {
    const char *a = (*(Owner *const *)left)->inventory->name;
    const char *b = (*(Owner *const *)right)->inventory->name;
    if (strlen(a) != strlen(b)) {
        return strlen(a) < strlen(b) ? -1 : 1;
    }
    return strcmp(a, b);
}

static void remove_emptied(Engine *engine, Origin origin) {
    Owners *emptied = attachment_find(&engine->attachments, &EMPTIED);
    if (emptied == NULL || emptied->count == 0) {
        return;
    }
    qsort(emptied->at, emptied->count, sizeof(Owner *), compare_pile_numbers);
    LIST_EACH (i, *emptied) {
        Owner *pile = emptied->at[i];
        Slice player = slice_of(origin.by_game ? NULL : origin.by);
        event_record(engine,
                     (WireEvent){.kind = EVENT_EMPTIED,
                                 .player = player,
                                 .chest = cached_name(&pile->cached)},
                     player);
        transaction_remove_empty_chest(engine, pile);
    }
    emptied->count = 0;
}

void piles_follow_commit(Engine *engine, const Committed *committed) {
    // What time itself makes in a pile was put there by nobody.
    for (size_t i = 0; committed->origin.by && i < committed->moves->count; i++) {
        prolong(engine, &committed->moves->at[i]);
    }
    remove_emptied(engine, committed->origin);
}

void piles_forget(Engine *engine, Owner *owner, Reason reason) {
    (void)reason;
    if (owner_kind(owner) == OWNER_CHEST) {
        timer_cancel(engine, &PILE_EXPIRY, cached_name(&owner->cached));
        shares_give_back(dropped_piles(engine), cached_name(&owner->cached));
    }
}

static Reason expire(Request *request, Slice name) {
    // It waits for a repair, and loading it again and again would not help.
    if (owner_is_damaged(request->engine, chest_named(name))) {
        return REASON_LOAD_FAILED;
    }
    // A player could otherwise fill piles, and use up the game's reserve of events with them.
    request->charged_to = shares_holder(dropped_piles(request->engine), name);
    // Thousands may be waiting for room, and loading them all in vain would empty the cache.
    Reason reason = request_check_room_for_events(request, 1);
    if (reason) {
        return reason;
    }
    Owner *pile = NULL;
    reason = request_existing(request, chest_named(name), VERB_MANAGE, &pile);
    if (reason) {
        return reason;
    }
    for (Walk walk = walk_over(&CONFIRMED, pile->inventory, PURPOSE_STORAGE); walk_next(&walk);) {
        request_event(request, (WireEvent){.kind = EVENT_EXPIRED, .chest = name}, walk.stack);
    }
    // One with more stacks than there is ever room for waits only until no event is unconfirmed.
    int64_t quota = request->engine->settings.max_events;
    int64_t most = request->charged_to.size ? share_of_all(quota) : quota;
    request->event_count = MIN_OF(request->event_count, most);
    transaction_destroy_owner(request->engine, pile);
    return REASON_OK;
}

const TimerType PILE_EXPIRY = {{'p', is_name}, "expiry", DESTROYS_UNITS, expire};

int64_t piles_count(const Engine *engine) {
    return timers_count(engine, &PILE_EXPIRY);
}
