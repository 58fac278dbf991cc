#include "holds.h"

#include "following.h"
#include "login.h"
#include "mail.h"
#include "names.h"
#include "state.h"
#include "watching.h"

enum {
    POLL_US = 100000,
    TENURE_US = 200000, // so that a request which needs two documents gets to have both
    DRAIN_US = 400000,
    ASKING_US = 1000000, // after which a node that says nothing has declined
};

typedef struct {
    Note want;
    int64_t since_us;
} Wanted;

void holds_note(Core *core, Slice key, Note note, Slice text) {
    if (core->settings.world && key_is_shared(key)) {
        Buffer value = {0};
        buffer_put(&value, note, 1);
        buffer_append(&value, text);
        cell_put(&core->holds.notes, (Cell){key, buffer_slice(&value)});
        buffer_free(&value);
    }
}

// Only a login that would succeed demands a player. Any other is turned away here.
static Note want_of(Core *core, Cached *cached, Slice glimpse) {
    const Owner *owner = owner_of(cached);
    bool is_player = owner && owner_kind(owner) == OWNER_PLAYER;
    Note want = NOTE_NONE;
    LIST_EACH (i, cached->waiters) {
        Connection *waiter = connection_find(core, cached->waiters.at[i]);
        bool is_login = is_player && waiter && waiter->stage == STAGE_PROVEN;
        if (waiter && (!is_login || login_stands(waiter, glimpse))) {
            want = is_login || !is_player || want == NOTE_DEMANDED ? NOTE_DEMANDED : NOTE_ASKED;
        }
    }
    return want;
}

void holds_contest(Core *core, Cached *cached, const StoreJob *job) {
    Note want = want_of(core, cached, buffer_slice(&job->cells));
    bool is_declined = job->is_declined || core->now.steady_us - cached->state_since_us > ASKING_US;
    if (want == NOTE_NONE || (want == NOTE_ASKED && is_declined && job->want == NOTE_ASKED)) {
        core->holds.refusing_world = buffer_slice(&job->held_by);
        cache_settle(core, cached, CACHED_ELSEWHERE);
        core->holds.refusing_world = (Slice){0};
    } else if (want != job->want) {
        cache_load(core, cached, want);
    } else {
        LIST_ADD(core->holds.contested, (Contest){cached, want});
    }
}

void holds_tick(Core *core) {
    Holds *holds = &core->holds;
    LIST_EACH (i, holds->contested) {
        cache_load(core, holds->contested.at[i].cached, holds->contested.at[i].want);
    }
    holds->contested.count = 0;
    if (core->settings.world && !holds->is_polling && core->now.steady_us >= holds->poll_at_us) {
        StoreJob *job = NEW(StoreJob);
        job->kind = JOB_POLL;
        group_read(core, job);
        holds->is_polling = true;
        holds->poll_at_us = core->now.steady_us + POLL_US;
    }
}

void holds_polled(Core *core, Slice notes) {
    Holds *holds = &core->holds;
    Map before = holds->wanted;
    holds->wanted = (Map){0};
    holds->is_polling = false;
    Cell note;
    OwnerName player;
    for (Reader reader = reader_of(notes); cell_next(&reader, &note) && note.value.size;) {
        Slice sender = slice_from(note.value, 1);
        if (note.value.data[0] != NOTE_MAILED) {
            const Wanted *known = map_get(&before, note.name);
            Wanted *wanted = NEW(Wanted);
            *wanted = (Wanted){note.value.data[0], known ? known->since_us : core->now.steady_us};
            map_put(&holds->wanted, note.name, wanted);
        } else if (owner_of_key(note.name, &player) && (sender.size == 0 || is_name(sender))) {
            mail_announce(core, player.name, sender);
        }
    }
    map_clear(&before, free);
}

static bool is_settled_in(const Core *core, const Cached *cached) {
    return cached->state == CACHED_READY &&
           core->now.steady_us - cached->state_since_us >= TENURE_US;
}

// Returns false if the ask is declined.
static bool send_away(Core *core, Owner *player, const Wanted *wanted) {
    Connection *connection = player->connection;
    if (connection && wanted->want == NOTE_ASKED) {
        holds_note(core, cached_key(&player->cached), NOTE_DECLINED, (Slice){0});
        return false;
    }
    if (!is_settled_in(core, &player->cached) ||
        (connection && connection->inbox_count &&
         core->now.steady_us - wanted->since_us < DRAIN_US)) {
        return true;
    }
    if (connection) {
        connection_end(connection, REASON_WANTED_ELSEWHERE, false);
    }
    watchers_dismiss(player, REASON_HELD_ELSEWHERE);
    followers_dismiss(player, REASON_HELD_ELSEWHERE);
    return true;
}

void holds_give_way(Core *core) {
    MAP_EACH (entry, core->holds.wanted) {
        Cached *cached = map_get(&core->cache.by_key, map_key(entry));
        Owner *owner = cached ? owner_of(cached) : NULL;
        if (owner && !send_away(core, owner, map_value(entry))) {
            free(map_remove(&core->holds.wanted, map_key(entry)));
        }
    }
}

// Two nodes that each need an owner and the record of its name could swap the two for ever. So the
// one with the owner keeps it until the record comes. Nobody keeps a record in this way.
static bool awaits_name_record(const Core *core, Cached *cached) {
    const Owner *owner = owner_of(cached);
    return owner && names_are_loading(core, cached_name(cached));
}

void holds_let_go(Core *core) {
    MAP_EACH (entry, core->holds.wanted) {
        Cached *cached = map_get(&core->cache.by_key, map_key(entry));
        if (cached == NULL) {
            holds_note(core, map_key(entry), NOTE_LET_GO, (Slice){0});
        } else if (cached->pins == 0 && is_settled_in(core, cached) &&
                   !awaits_name_record(core, cached)) {
            cache_drop(core, cached);
        } else {
            continue;
        }
        free(map_remove(&core->holds.wanted, map_key(entry)));
    }
}

void holds_free(Holds *holds) {
    buffer_free(&holds->notes);
    map_clear(&holds->wanted, free);
    free(holds->contested.at);
}
