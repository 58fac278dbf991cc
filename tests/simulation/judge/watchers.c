// Judges what the game shows to players. After a join, each owner appears once it is loaded.
#include "records.h"

void watchers_note_show(Judge *judge, int player) {
    Caller *caller = caller_playing(judge, player);
    if (caller && caller->has_joined) {
        caller->must_hear = true;
    }
}

// A showing whose first snapshot waits with merged answers is closed under a handle not yet seen.
static void note_unseen_closing(Caller *caller) {
    if (caller && caller->answers_aside.count) {
        caller->unseen_closings++;
    }
}

void watchers_note_hide(Judge *judge, int player, int holder) {
    Caller *caller = caller_playing(judge, player);
    Sight *sight = caller ? sight_of(caller, holder, true) : NULL;
    if (sight) {
        views_close(judge, caller, sight, REASON_OK);
    } else {
        note_unseen_closing(caller);
    }
}

void watchers_note_gone(Judge *judge, int holder) {
    for (int player = 0; player < PLAYERS; player++) {
        Caller *caller = caller_playing(judge, player);
        Sight *sight = caller ? sight_of(caller, holder, true) : NULL;
        Showing *showing = model_showing(&judge->model, player, holder);
        if (sight) {
            views_close(judge, caller, sight,
                        holder < PLAYERS ? REASON_NO_SUCH_PLAYER : REASON_NO_SUCH_CHEST);
            model_hide(&judge->model, player, holder);
        } else if (showing && holder < PLAYERS) {
            judge->coverage->seen[SEEN_SHOWING_ERASED] += caller == NULL;
            model_hide(&judge->model, player, holder);
            note_unseen_closing(caller);
        } else if (showing) {
            showing->is_in_doubt = true;
            note_unseen_closing(caller);
        }
    }
}

void watchers_note_failed_read(Judge *judge) {
    for (int player = 0; player < PLAYERS; player++) {
        Caller *caller = caller_playing(judge, player);
        Holder *watcher = &judge->model.holders[player];
        for (int i = 0; caller && i < watcher->showing_count; i++) {
            watcher->showings[i].is_in_doubt |=
                !sight_of(caller, watcher->showings[i].holder, true);
        }
    }
}

static void admit(Judge *judge, Caller *caller, const Update *update, const Shown *shown) {
    int player = caller->asker.player;
    Showing *showing =
        player == NOBODY ? NULL : model_showing(&judge->model, player, shown->holder);
    CHECK("rights", showing && judge->model.holders[shown->holder].exists, "%s may not watch %s",
          caller->claims.name, holder_name(shown->holder).text);
    if (update->answers->count == 0) { // or it may have waited with them
        catching_up_demand(judge, shown->holder);
    }
    showing->is_in_doubt = false;
    views_open(judge, caller, (Sight){shown->holder, shown->picture.handle, .is_watched = true});
}

void watchers_note_all_shown(Judge *judge, Caller *caller, const Update *update) {
    for (const Shown *shown = update->shown; shown < update->shown + update->shown_count; shown++) {
        if (shown->is_watched && !sight_of(caller, shown->holder, true)) {
            admit(judge, caller, update, shown);
        }
    }
}

void watchers_check_caught_up(Judge *judge, Caller *caller) {
    if (caller->answers_aside.count) {
        return;
    }
    int player = caller->asker.player;
    for (int i = player == NOBODY ? 0 : judge->model.holders[player].showing_count; i-- > 0;) {
        Showing showing = judge->model.holders[player].showings[i];
        if (!sight_of(caller, showing.holder, true)) {
            CHECK("told", showing.is_in_doubt, "%s is not shown %s", caller->claims.name,
                  holder_name(showing.holder).text);
            model_hide(&judge->model, player, showing.holder);
        }
    }
}
