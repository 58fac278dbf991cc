#include "mailings/rounds.h"

#include "documents/commits.h"
#include "documents/world.h"
#include "mailings/recipients.h"
#include "mailings/walk.h"
#include "sessions/connection.h"

#include <inttypes.h>
#include <utlist.h>

enum {
    ROUNDS_IN_A_TICK = 4,
    FIRST_ROUND_SIZE = 8,
    ROUND_SIZE_MAX = 64,
    ROUND_STACKS = 1024, // that its mailboxes should have, with their new letters
    LOADING_MAX = 256,   // as when they wait for a world that does not answer
    RETRY_MS = 1000,
    RETRY_MS_FOR_EACH = 100, // so that many who rest leave room for the others
};

typedef struct {
    Map mailings; // by number, the next to have a turn first; each is pinned
    int64_t load_at_ms;
    Mailing *scanning;

    int64_t round;
    int64_t rounds_left;     // in this tick
    int64_t awaited;         // of the round's own recipients, those that are loading
    int64_t loading;         // of all rounds'
    LIST(Recipient *) ready; // or so they were, when they were woken
} Rounds;

static void release_rounds(void *state) {
    Rounds *rounds = state;
    map_clear(&rounds->mailings, NULL);
    free(rounds->ready.at);
}

static const AttachmentType ROUNDS = {sizeof(Rounds), release_rounds};

static Rounds *rounds_of(Engine *engine) {
    return attachment_get(&engine->attachments, &ROUNDS);
}

static void go_on(Engine *engine);

static void rest(Recipient *recipient) {
    Mailing *mailing = recipient->mailing;
    if (mailing->resting == NULL) {
        mailing->retry_at_ms = engine_steady_ms(mailing->engine) + RETRY_MS;
    }
    mailing->retry_at_ms += RETRY_MS_FOR_EACH;
    DL_APPEND(mailing->resting, recipient);
}

// Returns whether the recipient is ready. Any other is seen to.
static bool prepare(Rounds *rounds, Recipient *recipient, Owner **mailbox) {
    RecipientState state = recipient_prepare(recipient, mailbox);
    if (state == RECIPIENT_IS_LOADING) {
        rounds->loading++;
        rounds->awaited += recipient->round == rounds->round;
    } else if (state == RECIPIENT_MUST_REST) {
        rest(recipient);
    }
    return state == RECIPIENT_IS_READY;
}

static void try_recipient(Rounds *rounds, Recipient *recipient) {
    if (prepare(rounds, recipient, &(Owner *){NULL})) {
        LIST_ADD(rounds->ready, recipient);
    }
}

static void wake_recipient(void *context) {
    Recipient *recipient = context;
    Engine *engine = recipient->mailing->engine;
    Rounds *rounds = rounds_of(engine);
    bool was_awaited = recipient->round == rounds->round;
    rounds->loading--;
    rounds->awaited -= was_awaited;
    try_recipient(rounds, recipient);
    if (was_awaited && rounds->awaited == 0) {
        go_on(engine);
    }
}

// What a round costs grows with the letters, and with what the mailboxes have already.
static void size_next_round(Mailing *mailing, const Addressed *served, size_t count) {
    int64_t stacks = 0;
    for (size_t i = 0; i < count; i++) {
        stacks += inventory_stacks(&CONFIRMED, served[i].mailbox->inventory);
    }
    int64_t size = ROUND_STACKS * (int64_t)count / stacks;
    mailing->round_size = MAX_OF(MIN_OF(size, ROUND_SIZE_MAX), 1);
}

// Serves those of the first one's mailing, as many as are in a round.
static void deliver_ready(Rounds *rounds) {
    Mailing *mailing = rounds->ready.at[0]->mailing;
    Addressed served[ROUND_SIZE_MAX];
    size_t count = 0;
    size_t kept = 0;
    LIST_EACH (i, rounds->ready) {
        Recipient *recipient = rounds->ready.at[i];
        Owner *mailbox = NULL;
        if (recipient->mailing != mailing || (int64_t)count == mailing->round_size) {
            rounds->ready.at[kept++] = recipient;
        } else if (prepare(rounds, recipient, &mailbox)) {
            served[count++] = (Addressed){recipient, mailbox};
        }
    }
    rounds->ready.count = kept;
    if (count && recipients_deliver(served, count)) {
        size_next_round(mailing, served, count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        rest(served[i].recipient);
    }
}

// NULL if none has a recipient queued.
static Mailing *take_turn(Rounds *rounds) {
    MAP_EACH (entry, rounds->mailings) {
        Mailing *mailing = map_value(entry);
        if (mailing->queued) {
            map_remove(&rounds->mailings, cached_name(&mailing->cached));
            map_put(&rounds->mailings, cached_name(&mailing->cached), mailing);
            return mailing;
        }
    }
    return NULL;
}

// It no longer waits for those of the last round that are still loading. They join a later one.
// Returns false if it is not the time for one.
static bool start_round(Rounds *rounds) {
    if (rounds->ready.count || rounds->rounds_left == 0 || rounds->loading >= LOADING_MAX) {
        return false;
    }
    Mailing *mailing = take_turn(rounds);
    if (mailing == NULL) {
        return false;
    }
    rounds->rounds_left--;
    rounds->round++;
    rounds->awaited = 0;
    for (int64_t left = mailing->round_size; left && mailing->queued; left--) {
        Recipient *recipient = mailing->queued;
        DL_DELETE(mailing->queued, recipient);
        recipient->waiter = (Waiter){recipient, wake_recipient};
        recipient->round = rounds->round;
        try_recipient(rounds, recipient);
    }
    return true;
}

static void finish_scan(void *context, StoreJob *scan) {
    Engine *engine = context;
    Rounds *rounds = rounds_of(engine);
    walk_note_recipients(rounds->scanning, scan);
    rounds->scanning = NULL;
    if (rounds->awaited == 0) {
        go_on(engine);
    }
}

static void walk_on(Engine *engine, Rounds *rounds) {
    MAP_EACH (entry, rounds->mailings) {
        StoreJob *scan = rounds->scanning ? NULL : walk_next_scan(map_value(entry));
        if (scan) {
            rounds->scanning = map_value(entry);
            commits_read(engine, scan, finish_scan);
        }
    }
}

static void end_finished(Engine *engine, Rounds *rounds) {
    MAP_EACH (entry, rounds->mailings) {
        Mailing *mailing = map_value(entry);
        if (mailing->is_walk_over && map_count(&mailing->recipients) == 0) {
            Slice number = cached_name(&mailing->cached);
            engine_log(engine, LOG_INFO, "mailing %.*s is over; letters delivered: %" PRId64,
                       SLICE_ARGS(number), world_get(engine, &MAILINGS_LIST, number));
            mailing_erase(mailing);
            map_remove(&rounds->mailings, number);
            cache_unpin(engine, &mailing->cached);
        }
    }
}

static void go_on(Engine *engine) {
    Rounds *rounds = rounds_of(engine);
    if (engine->state != ENGINE_SERVING) {
        return;
    }
    // There is nobody to leave time for, and the host of an empty world ticks seldom.
    if (map_count(connections_all(engine)) == 0) {
        rounds->rounds_left = ROUNDS_IN_A_TICK;
    }
    do {
        if (rounds->ready.count) {
            deliver_ready(rounds);
        }
    } while (start_round(rounds) && rounds->awaited == 0);
    end_finished(engine, rounds);
    walk_on(engine, rounds);
}

void rounds_take_on(Mailing *mailing) {
    Engine *engine = mailing->engine;
    Stack units = mailing_units(mailing);
    int64_t stacks = (units.count - 1) / mailing_order(mailing).stack_size + 1;
    stack_release(units);
    mailing->round_size = MIN_OF(ROUND_STACKS / stacks, FIRST_ROUND_SIZE);
    REQUIRE(mailing->round_size > 0);
    cache_pin(engine, &mailing->cached);
    map_put(&rounds_of(engine)->mailings, cached_name(&mailing->cached), mailing);
}

// One that cannot be loaded stays listed, and is tried again.
static void load_listed(Engine *engine, Rounds *rounds) {
    bool may_load = engine_steady_ms(engine) >= rounds->load_at_ms;
    MAP_EACH (entry, *world_list(engine->world, &MAILINGS_LIST)) {
        Mailing *mailing = mailing_find(engine, map_key(entry));
        if (mailing && !map_get(&rounds->mailings, map_key(entry))) {
            rounds_take_on(mailing);
        } else if (mailing == NULL && may_load) {
            mailing_load(engine, map_key(entry));
            rounds->load_at_ms = engine_steady_ms(engine) + RETRY_MS;
        }
    }
}

void rounds_tick(Engine *engine) {
    if (world_count(engine, &MAILINGS_LIST) == 0) {
        return;
    }
    Rounds *rounds = rounds_of(engine);
    load_listed(engine, rounds);
    MAP_EACH (entry, rounds->mailings) {
        Mailing *mailing = map_value(entry);
        if (engine_steady_ms(engine) >= mailing->retry_at_ms) {
            DL_CONCAT(mailing->queued, mailing->resting);
            mailing->resting = NULL;
        }
    }
    rounds->rounds_left = ROUNDS_IN_A_TICK;
    go_on(engine);
}
