// Works out what the queries must answer.
#include "records.h"

static int64_t state_hash(Judge *judge, const Caller *caller) {
    Buffer state = {0};
    for (int i = 0; i < caller->asker.sight_count; i++) {
        Picture picture;
        picture_of_model(&picture, &judge->model, &caller->asker.sights[i]);
        picture_put_for_hash(&picture, judge->model.edition, &state);
    }
    int64_t hash = digest_short(buffer_slice(&state));
    buffer_free(&state);
    return hash;
}

static int64_t supply_near(const Judge *judge, const Caller *caller, Slice key, int64_t answered) {
    int item = item_keyed(key);
    for (size_t i = caller->first->turn.supply; i < judge->supply_history.count; i++) {
        if (judge->supply_history.at[i].of[item] == answered) {
            return answered;
        }
    }
    return judge->model.supply[item];
}

static Reason check_reload(const Judge *judge, bool is_dry_run, const Update *update) {
    const Edition *on_file = judge->moment.on_file;
    if (on_file == NULL) {
        CHECK("catalog", update->detail.size, "a faulty catalog is refused without its faults");
        return REASON_BAD_CATALOG;
    }
    CHECK("catalog", !is_dry_run || !judge->is_reloading, "a dry run changes it");
    CHECK("catalog", is_dry_run || on_file->hash == judge->model.edition->hash,
          "a reload was not announced");
    return REASON_OK;
}

void query_check(Judge *judge, Caller *caller, const Envelope *query, const Update *update,
                 Verdict *verdict) {
    const Section *asked = &query->ask.operation;
    int64_t *value = &verdict->outcome.value;
    if (asked->type == SECTION_SYNC) {
        followers_note_sync(judge, caller);
    }
    if (asked->type == SECTION_SYNC && asked->sync.with_hash) {
        judge->is_hash_due = true;
        *value = update->answer.value;
    } else if (asked->type == SECTION_INSPECT && update->attached) {
        OwnerName owner = asked->inspect.owner;
        shown_check(judge, NULL, update->shown, &(Sight){holder_named(owner.kind, owner.name)});
    } else if (asked->type == SECTION_SUPPLY) {
        *value = supply_near(judge, caller, asked->supply.item, update->answer.value);
    } else if (asked->type == SECTION_RECOUNT) {
        *value = supply_near(judge, caller, asked->recount.item, update->answer.value);
    } else if (asked->type == SECTION_ONLINE) {
        *value = lists_check_online(judge, asked->online.after, update);
    } else if (asked->type == SECTION_PLAYERS) {
        *value = lists_check_players(judge, caller->first->turn, &asked->players, update);
    } else if (asked->type == SECTION_MAILINGS) {
        mailings_check_list(judge, update);
    } else if (asked->type == SECTION_CHESTS) {
        *value = lists_check_chests(judge, caller->first->turn, &asked->chests, update);
    } else if (asked->type == SECTION_RIGHTS) {
        *value = lists_check_rights(judge, &asked->rights, update);
    } else if (asked->type == SECTION_GROUP_RIGHTS) {
        lists_check_group_rights(judge, &asked->group_rights, update);
    } else if (asked->type == SECTION_STOCKS) {
        *value = lists_check_stocks(judge, &asked->stocks, update);
    } else if (asked->type == SECTION_LETTERS) {
        *value = dealings_check_letters(judge, holder_named(OWNER_PLAYER, asked->letters.player),
                                        update);
    } else if (asked->type == SECTION_HISTORY) {
        const WireHistory *all = &asked->history;
        WireTrace search = {all->since_ms, all->until_ms, all->after,
                            all->by,       all->owner,    all->item};
        ledger_check_history(judge, caller->first->turn, &search, update);
    } else if (asked->type == SECTION_TRACE) {
        ledger_check_history(judge, caller->first->turn, &asked->trace, update);
    } else if (asked->type == SECTION_FLOWS) {
        ledger_check_flows(judge, caller->first->turn, &asked->flows, update);
    } else if (asked->type == SECTION_RELOAD) {
        verdict->reason = check_reload(judge, query->is_dry_run, update);
    }
}

void query_check_hash(Judge *judge, Caller *caller, const Update *update) {
    CHECK("answer", !judge->is_hash_due || update->answer.value == state_hash(judge, caller),
          "request %" PRId64 " is answered with the wrong hash", update->answer.sequence);
    judge->is_hash_due = false;
}
