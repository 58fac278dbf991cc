// Who hears what: the game's events with their consumers, and what the game shows a player.
#include "proto/digest.h"
#include "turn.h"

enum { FAIR_PARTS = 128, FAIR_SHARE_MIN = 16 };

// INT64_MAX if there is no such consumer.
static int64_t least_confirmed(const Model *model, bool counts_lossy) {
    int64_t least = INT64_MAX;
    for (const Consumer *each = model->consumers; each < model->consumers + CONSUMERS; each++) {
        if (each->exists && (counts_lossy || !each->is_lossy)) {
            least = MIN_OF(least, each->confirmed);
        }
    }
    return least;
}

int64_t most_events_for(const Model *model, int player) {
    return model->max_events - (player == NOBODY ? 0 : model->max_events / 4);
}

static bool has_fair_share(const Model *model, int player) {
    return model->events_held[player] >= MAX_OF(model->max_events / FAIR_PARTS, FAIR_SHARE_MIN);
}

int64_t events_in_use(const Model *model) {
    int64_t confirmed = least_confirmed(model, false);
    return confirmed == INT64_MAX ? EVENTS_UNLIMITED : (int64_t)model->events.count - confirmed;
}

Share share_of_events(const Model *model, int64_t in_use, int player, int64_t wanted) {
    if (in_use == EVENTS_UNLIMITED || wanted == 0) {
        return SHARE_FREE;
    }
    int64_t used = in_use + wanted;
    if (used > model->max_events) {
        return SHARE_OVER_QUOTA;
    }
    if (used > model->max_events - model->max_events / 4) {
        return player == NOBODY ? SHARE_OF_RESERVE : SHARE_RESERVED;
    }
    if (player == NOBODY || used <= model->max_events / 4) {
        return SHARE_FREE;
    }
    if (has_fair_share(model, player)) {
        return SHARE_USED_UP;
    }
    for (int other = 0; other < PLAYERS; other++) {
        if (has_fair_share(model, other)) {
            return SHARE_BESIDE_GREED;
        }
    }
    return SHARE_FREE;
}

int64_t bytes_digest(Slice bytes) {
    return bytes.size ? digest_short(bytes) : 0;
}

void record_event(Model *model, Happening happening) {
    REMEMBER(model, model->events.count);
    LIST_ADD(model->events, happening);
}

void release_events(Model *model, int64_t up_to) {
    while (model->released_events < MIN_OF(up_to, (int64_t)model->events.count)) {
        int player = model->events.at[model->released_events++].charged_to;
        if (player != NOBODY) {
            model->events_held[player]--;
        }
    }
}

static void let_old_events_give_way(Model *model) {
    int64_t surplus = (int64_t)model->events.count - model->max_events;
    int64_t deletable = MIN_OF(surplus, least_confirmed(model, false));
    model->deleted_events = MAX_OF(model->deleted_events, deletable);
    for (Consumer *each = model->consumers; each < model->consumers + CONSUMERS; each++) {
        if (each->exists && each->confirmed < model->deleted_events) {
            each->confirmed = model->deleted_events;
            model->rarities.outruns_lossy_consumer = true;
        }
    }
}

void settle_events(Model *model, int player) {
    for (size_t i = model->old_event_count; i < model->events.count; i++) {
        model->events.at[i].charged_to = player;
        if (player != NOBODY) {
            model->events_held[player]++;
        }
    }
    if (model->events.count > model->old_event_count) {
        let_old_events_give_way(model);
    }
    release_events(model, least_confirmed(model, false));
}

static void delete_confirmed(Model *model) {
    int64_t confirmed = least_confirmed(model, true);
    if (confirmed != INT64_MAX) {
        REMEMBER(model, model->deleted_events);
        model->deleted_events = MAX_OF(model->deleted_events, confirmed);
    }
}

// The caller may write to it.
static Consumer *consumer_named(const Turn *turn, Slice name) {
    REMEMBER(turn->model, turn->model->consumers);
    return &turn->model->consumers[key_index(CONSUMER_NAMES, CONSUMERS, name)];
}

Reason run_listen(Turn *turn) {
    const WireListen *listen = &turn->ask->operation.listen;
    if (listen->consumer.size == 0) {
        return REASON_OK;
    }
    Consumer *consumer = consumer_named(turn, listen->consumer);
    if (!consumer->exists) {
        *consumer = (Consumer){true, .confirmed = turn->model->deleted_events};
    }
    turn->outcome.value = consumer->confirmed;
    bool is_kept =
        listen->after >= consumer->confirmed && listen->after <= (int64_t)turn->model->events.count;
    return listen->exact && !is_kept ? REASON_EVENTS_GONE : REASON_OK;
}

Reason run_confirm(Turn *turn) {
    const WireConfirm *confirm = &turn->ask->operation.confirm;
    Consumer *consumer = consumer_named(turn, confirm->consumer);
    if (!consumer->exists) {
        return REASON_NO_SUCH_CONSUMER;
    }
    if (confirm->number > (int64_t)turn->model->events.count) {
        return REASON_OUT_OF_RANGE;
    }
    consumer->confirmed = MAX_OF(consumer->confirmed, confirm->number);
    delete_confirmed(turn->model);
    return REASON_OK;
}

Reason run_forget(Turn *turn) {
    Consumer *consumer = consumer_named(turn, turn->ask->operation.forget.consumer);
    if (!consumer->exists) {
        return REASON_NO_SUCH_CONSUMER;
    }
    consumer->exists = false;
    delete_confirmed(turn->model);
    return REASON_OK;
}

Reason run_set_lossy(Turn *turn) {
    const WireSetLossy *asked = &turn->ask->operation.set_lossy;
    Consumer *consumer = consumer_named(turn, asked->consumer);
    if (!consumer->exists) {
        return REASON_NO_SUCH_CONSUMER;
    }
    consumer->is_lossy = asked->is_lossy;
    return REASON_OK;
}

Showing *model_showing(Model *model, int player, int holder) {
    Holder *watcher = &model->holders[player];
    for (int i = 0; i < watcher->showing_count; i++) {
        if (watcher->showings[i].holder == holder) {
            return &watcher->showings[i];
        }
    }
    return NULL;
}

void model_hide(Model *model, int player, int holder) {
    Holder *watcher = &model->holders[player];
    Showing *showing = model_showing(model, player, holder);
    if (showing) {
        *showing = watcher->showings[--watcher->showing_count];
    }
}

Reason run_show(Turn *turn) {
    const WireShow *show = &turn->ask->operation.show;
    int player = holder_named(OWNER_PLAYER, show->player);
    int shown = NOBODY;
    Reason reason = find_existing(turn, show->owner.kind, show->owner.name, &shown);
    if (!reason) {
        reason = check_exists(turn, player);
    }
    if (!reason && turn->model->holders[shown].slots > WATCHED_SLOTS_MAX) {
        return REASON_LIMIT_REACHED;
    }
    if (!reason) {
        Holder *watcher = &turn->model->holders[player];
        REMEMBER(turn->model, *watcher);
        model_hide(turn->model, player, shown);
        REQUIRE(watcher->showing_count < WATCHED_MAX);
        watcher->showings[watcher->showing_count++] = (Showing){shown};
    }
    return reason;
}

Reason run_hide(Turn *turn) {
    const WireHide *hide = &turn->ask->operation.hide;
    int player = NOBODY;
    Reason reason = find_existing(turn, OWNER_PLAYER, hide->player, &player);
    if (!reason) {
        REMEMBER(turn->model, turn->model->holders[player]);
        model_hide(turn->model, player, holder_named(hide->owner.kind, hide->owner.name));
    }
    return reason;
}
