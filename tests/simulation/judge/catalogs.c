// Judges which catalog the server announces, and which earlier ones it must still know.
#include "records.h"

static void note_renamings(Judge *judge, const Edition *edition) {
    int64_t *seen = judge->coverage->seen;
    for (int item = 1; judge->model.edition && item < ITEMS; item++) {
        const ItemRule *rule = &edition->items[item];
        if (rule->is_renamed != judge->model.edition->items[item].is_renamed) {
            judge->renamings++;
            bool is_held = judge->model.supply[item] > 0;
            seen[rule->is_renamed ? SEEN_RENAMED : SEEN_RENAMED_BACK] += is_held;
            seen[SEEN_RENAMED_FROM_MEMORY] += is_held && rule->is_renamed && !rule->lists_other_key;
            seen[SEEN_RENAMED_BY_RESTART] += is_held && judge->present.count == 0;
        }
    }
}

void catalogs_adopt(Judge *judge, const Edition *edition) {
    note_renamings(judge, edition);
    judge->coverage->seen[SEEN_NEW_CATALOG] +=
        judge->model.edition && judge->model.edition != edition;
    bool is_new = judge->model.edition != edition;
    judge->model.edition = edition;
    model_review_agendas(&judge->model, is_new);
    // A crash may yet undo the change. Only an announcement shows that it is saved.
    judge->announced = NULL;
    for (int player = 0; player < PLAYERS; player++) {
        dealings_interrupt(judge, player, REASON_STALE_CATALOG);
    }
}

void catalogs_note_time(Judge *judge) {
    if (judge->announced) {
        judge->announced->in_use_ms = judge->model.clock_ms;
        judge->announced->restarts = judge->restarts;
    }
}

void catalogs_note_restart(Judge *judge, int64_t clock_ms) {
    MAP_EACH (entry, judge->served) {
        Served *served = map_value(entry);
        served->in_use_ms = MIN_OF(served->in_use_ms, clock_ms);
    }
}

static void note_served(Judge *judge, const Edition *edition) {
    judge->announced = map_get(&judge->served, MAP_KEY(edition->hash));
    if (judge->announced == NULL) {
        judge->announced = NEW(Served);
        map_put(&judge->served, MAP_KEY(edition->hash), judge->announced);
    }
    judge->announced->edition = edition;
    catalogs_note_time(judge);
}

void catalogs_check_announced(Judge *judge, Caller *caller, const WireCatalog *announced) {
    const Edition *on_file = judge->moment.on_file;
    if (on_file && announced->hash != judge->model.edition->hash) {
        judge->is_reloading = true;
        catalogs_adopt(judge, on_file);
    }
    CHECK("catalog", announced->hash == judge->model.edition->hash, "an unknown one is announced");
    note_served(judge, judge->model.edition);
    caller->had_joined = caller->has_joined;
    caller->has_joined = false;
    caller->shown_flags = 0;
    map_clear(&caller->bases, free);
}

const Edition *catalogs_recall(Judge *judge, int64_t hash, const WireAnswer *answer) {
    if (hash == judge->model.edition->hash) {
        return judge->model.edition;
    }
    int64_t *seen = judge->coverage->seen;
    const Served *served = map_get(&judge->served, MAP_KEY(hash));
    if (served == NULL) {
        seen[SEEN_UNSERVED_CATALOG]++;
        return NULL;
    }
    // The store drops it when it likes, once a session's life has passed. A batch that is stale
    // for any other cause names a step.
    bool may_be_forgotten = judge->model.clock_ms - served->in_use_ms >= judge->terms.session_ms;
    if (may_be_forgotten && answer->reason == REASON_STALE_CATALOG && answer->value == 0) {
        seen[SEEN_FORGOTTEN_CATALOG]++;
        return NULL;
    }
    seen[SEEN_OLD_CATALOG_AFTER_RESTART] += !answer->reason && served->restarts != judge->restarts;
    return served->edition;
}

bool judge_knows_renamed(const Judge *judge, int item) {
    MAP_EACH (entry, judge->served) {
        if (((const Served *)map_value(entry))->edition->items[item].is_renamed) {
            return true;
        }
    }
    return false;
}

int catalogs_item_keyed(const Judge *judge, Bookmark turn, Slice key) {
    return turn.renamings == judge->renamings ? item_keyed_in(judge->model.edition, key)
                                              : item_keyed(key);
}
