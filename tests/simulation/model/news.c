// Who hears what: the game's events with their consumers, and what the game shows a player.
#include "proto/digest.h"
#include "turn.h"

// INT64_MAX if there is no consumer.
static int64_t confirmed_by_all(const Model *model) {
    int64_t least = INT64_MAX;
    for (const Consumer *each = model->consumers; each < model->consumers + CONSUMERS; each++) {
        least = each->exists ? MIN_OF(least, each->confirmed) : least;
    }
    return least;
}

int64_t room_for_events(const Model *model) {
    int64_t kept = (int64_t)model->events.count - model->deleted_events;
    return confirmed_by_all(model) == INT64_MAX ? INT64_MAX : MAX_OF(model->max_events - kept, 0);
}

int64_t bytes_digest(Slice bytes) {
    return bytes.size ? digest_short(bytes) : 0;
}

void record_event(Model *model, Happening happening) {
    REMEMBER(model, model->events.count);
    LIST_ADD(model->events, happening);
}

void let_old_events_give_way(Model *model) {
    if (confirmed_by_all(model) == INT64_MAX) {
        model->deleted_events =
            MAX_OF(model->deleted_events, (int64_t)model->events.count - model->max_events);
    }
}

static void delete_confirmed(Model *model) {
    int64_t confirmed = confirmed_by_all(model);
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
        *consumer = (Consumer){true, turn->model->deleted_events};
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
