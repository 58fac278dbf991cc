// Counts what the judged requests have reached.
#include "records.h"

static void tally_key(Judge *judge, const Caller *caller, const Envelope *envelope,
                      const Verdict *verdict) {
    int64_t *seen = judge->coverage->seen;
    KeyOrigin *origin = map_get(&judge->key_origins, envelope->key);
    if (verdict->is_repeated) {
        seen[SEEN_KEY_REPEATED]++;
        seen[SEEN_KEY_OF_ANOTHER] += origin->session != caller->session;
        seen[SEEN_KEY_AFTER_RESTART] += origin->restarts != judge->restarts;
    } else if (!envelope->is_dry_run) {
        seen[SEEN_KEY_LAPSED] += origin != NULL;
        if (origin == NULL) {
            origin = NEW(KeyOrigin);
            map_put(&judge->key_origins, envelope->key, origin);
        }
        *origin = (KeyOrigin){caller->session, judge->restarts};
    }
}

static void tally_success(Judge *judge, const Caller *caller, const Envelope *envelope,
                          const Verdict *verdict) {
    int64_t *seen = judge->coverage->seen;
    const Section *operation = &envelope->ask.operation;
    if (envelope->key.size) {
        tally_key(judge, caller, envelope, verdict);
    }
    seen[SEEN_DRY_RUN] += envelope->is_dry_run;
    if (envelope->is_dry_run || verdict->is_repeated) {
        return;
    }
    judge->coverage->successes[operation->type]++;
    seen[SEEN_TAKEN_OVER] += operation->type == SECTION_TAKE_OVER && verdict->outcome.value;
    seen[SEEN_EXACT_REPLAY] += operation->type == SECTION_LISTEN && operation->listen.exact &&
                               operation->listen.after < (int64_t)judge->model.events.count;
    for (int i = 1; i < envelope->step_count; i++) {
        seen[SEEN_LATER_STEP_GUARDED] +=
            envelope->steps[i].guard_count && envelope->steps[i].guards[0].revision;
    }
}

static void tally_economy(Judge *judge, int type, const Verdict *verdict) {
    int64_t *seen = judge->coverage->seen;
    Reason reason = verdict->reason;
    if (type == SECTION_TRADE_ACCEPT) {
        seen[SEEN_ACCEPTED_TOO_LATE] += reason == REASON_STALE_REVISION;
        seen[SEEN_TRADE_WITHOUT_ROOM] += reason == REASON_NO_ROOM;
        seen[SEEN_EXCHANGED] += !reason && verdict->outcome.value && judge->model.changed.count;
    } else if (!reason && type != SECTION_TRADE_ASK && type != SECTION_TRADE_OFFER) {
        LIST_EACH (i, judge->model.notices) {
            seen[SEEN_OFFER_DISTURBED] += judge->model.notices.at[i].kind == NOTICE_TRADE;
        }
    }
    seen[SEEN_DEAL_WITHOUT_ROOM] +=
        (type == SECTION_BUY || type == SECTION_SELL) && reason == REASON_NO_ROOM;
    seen[SEEN_PARTLY_CLAIMED] +=
        type == SECTION_CLAIM && verdict->outcome.value && judge->model.changed.count;
    seen[SEEN_FULL_MAILBOX] += type == SECTION_MAIL && reason == REASON_LIMIT_REACHED;
    seen[SEEN_UNDO_LACKS] += type == SECTION_UNDO && reason == REASON_NOT_ENOUGH;
}

void tally_request(Judge *judge, const Caller *caller, const Envelope *envelope,
                   const Verdict *verdict) {
    int64_t *seen = judge->coverage->seen;
    int type = envelope->ask.operation.type;
    judge->coverage->requests++;
    tally_economy(judge, type, verdict);
    if (verdict->reason == REASON_OK) {
        tally_success(judge, caller, envelope, verdict);
        return;
    }
    judge->coverage->reasons[verdict->reason]++;
    if (verdict->reason == REASON_LIMIT_REACHED) {
        seen[SEEN_NINTH_CHEST] += type == SECTION_OPEN;
        seen[SEEN_NINTH_TAG] +=
            type == SECTION_RETAG && !envelope->key.size && !envelope->note.size;
        seen[SEEN_EVENTS_FULL] += type == SECTION_USE;
    } else if (verdict->reason == REASON_NOT_ALLOWED) {
        seen[SEEN_BAD_STEP] += verdict->outcome.value > 0;
        seen[SEEN_PLAYER_AS_GAME] +=
            caller->asker.player != NOBODY && type > SECTION_ADD && type < SECTION_SYNC;
    } else {
        seen[SEEN_LATER_STEP_REFUSED] += verdict->outcome.value > 1;
    }
}
