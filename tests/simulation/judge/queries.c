// Works out what the queries must answer.
#include "records.h"

static int64_t state_hash(Judge *judge, const Caller *caller) {
    Buffer state = {0};
    for (int i = 0; i < caller->asker.sight_count; i++) {
        Picture picture;
        picture_of_model(&picture, &judge->model, &caller->asker.sights[i]);
        picture_put_for_hash(&picture, &state);
    }
    int64_t hash = digest_short(buffer_slice(&state));
    buffer_free(&state);
    return hash;
}

// Other requests run while the store counts, so any total since the query's turn came is right.
static int64_t supply_near(const Judge *judge, const Caller *caller, Slice key, int64_t answered) {
    int item = item_keyed(key);
    for (size_t i = caller->first->supply_from; i < judge->supply_history.count; i++) {
        if (judge->supply_history.at[i].of[item] == answered) {
            return answered;
        }
    }
    return judge->model.supply[item];
}

static int64_t check_online(const Judge *judge, Slice after, const Update *update) {
    size_t count = 0;
    for (int player = 0; player < PLAYERS; player++) {
        const SessionRecord *session = judge->latest_sessions[player];
        Slice name = slice_of(HOLDER_NAMES[player]);
        if (session && session->caller && slice_compare(name, after) > 0) {
            CHECK("answer",
                  count < update->online_count && slice_equal(update->online[count], name),
                  "%s is not listed as online", HOLDER_NAMES[player]);
            count++;
        }
    }
    CHECK("answer", count == update->online_count, "someone offline is listed as online");
    return (int64_t)count;
}

static Reason check_reload(const Judge *judge, const Update *update) {
    const Edition *on_file = judge->moment.on_file;
    if (on_file == NULL) {
        CHECK("catalog", update->detail.size, "a faulty catalog is refused without its faults");
        return REASON_BAD_CATALOG;
    }
    CHECK("catalog", on_file->hash == judge->model.edition->hash, "a reload was not announced");
    return REASON_OK;
}

void query_check(Judge *judge, Caller *caller, const Section *query, const Update *update,
                 Verdict *verdict) {
    if (query->type == SECTION_SYNC && query->sync.with_hash) {
        verdict->value = state_hash(judge, caller);
    } else if (query->type == SECTION_INSPECT && update->attached) {
        OwnerName owner = query->inspect.owner;
        shown_check(judge, update->shown, &(Sight){holder_named(owner.kind, owner.name)});
    } else if (query->type == SECTION_SUPPLY) {
        verdict->value = supply_near(judge, caller, query->supply.item, update->answer.value);
    } else if (query->type == SECTION_ONLINE) {
        verdict->value = check_online(judge, query->online.after, update);
    } else if (query->type == SECTION_RELOAD) {
        verdict->reason = check_reload(judge, update);
    }
}
