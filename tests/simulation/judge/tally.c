// Counts what the judged requests have reached.
#include "proto/codec.h"
#include "records.h"

enum { KEY_LIFE_MS_MAX = 15 * 24 * 60 * 60 * 1000 };

static void tally_key(Judge *judge, const Caller *caller, const Envelope *envelope,
                      const Verdict *verdict) {
    int64_t *seen = judge->coverage->seen;
    KeyOrigin *origin = map_get(&judge->key_origins, envelope->key);
    if (verdict->is_repeated) {
        seen[SEEN_KEY_REPEATED]++;
        seen[SEEN_ROLL_REPEATED] += verdict->rolled.end > verdict->rolled.first;
        seen[SEEN_KEY_OF_ANOTHER] += origin->session != caller->session;
        seen[SEEN_KEY_AFTER_RESTART] += origin->restarts != judge->restarts;
        seen[SEEN_KEY_PAST_ITS_DATE] += judge->model.unix_ms - origin->unix_ms > KEY_LIFE_MS_MAX;
    } else if (!envelope->is_dry_run) {
        seen[SEEN_KEY_LAPSED] += origin != NULL;
        if (origin == NULL) {
            origin = NEW(KeyOrigin);
            map_put(&judge->key_origins, envelope->key, origin);
        }
        *origin = (KeyOrigin){caller->session, judge->restarts, judge->model.unix_ms};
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
    seen[SEEN_DRY_ROLL] += envelope->is_dry_run && judge->model.roll.event;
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
    seen[SEEN_UNDO_LACKS] += type == SECTION_UNDO && reason == REASON_NOT_ENOUGH;
    seen[SEEN_DEAL_WITHOUT_EVENT] +=
        (type == SECTION_BUY || type == SECTION_SELL || type == SECTION_TRADE_ACCEPT) &&
        reason == REASON_LIMIT_REACHED;
}

static bool undoes_a_later_date(const Model *model, Packed ids) {
    bool does = false;
    for (RecordId id; wire_unpack(&ids, FIELD_RECORDS, &id);) {
        does |= id.unix_ms > model->unix_ms;
    }
    return does;
}

void tally_rarities(Judge *judge, const Envelope *envelope, const Verdict *verdict) {
    int64_t *seen = judge->coverage->seen;
    const Rarities *met = &judge->model.rarities;
    const Section *operation = &envelope->ask.operation;
    if (met->drift) {
        seen[SEEN_STALE_ITEM + met->drift - DRIFT_ITEM]++;
    }
    seen[SEEN_KEYED_LEFTOVER] += met->refuses_leftover;
    seen[SEEN_SIMILAR_TO_SEVERAL] += met->has_several_namesakes;
    seen[SEEN_SIMILAR_TO_NEWBORN] += met->has_newborn_namesake;
    seen[SEEN_RETURN_REFUSED] += operation->type == SECTION_ERASE && verdict->at_fault;
    seen[SEEN_FULL_MAILBOX] += operation->type == SECTION_MAIL && met->letters == SHARE_OVER_QUOTA;
    seen[SEEN_EVENTS_USED_UP] += met->events == SHARE_USED_UP;
    seen[SEEN_EVENTS_RESERVED] += met->events == SHARE_RESERVED;
    seen[SEEN_LETTERS_USED_UP] += met->letters == SHARE_USED_UP;
    seen[SEEN_PROMPTS_USED_UP] += met->prompts == SHARE_USED_UP;
    bool is_done = !verdict->reason && !verdict->is_repeated && !envelope->is_dry_run;
    for (int rule = 0; rule < RULES; rule++) {
        judge->coverage->rules[rule] +=
            met->rules[rule] && (is_done || rule >= FIRST_REFUSING_RULE);
    }
    if (!is_done) {
        return;
    }
    seen[SEEN_EVENTS_OF_RESERVE] += met->events == SHARE_OF_RESERVE;
    seen[SEEN_EVENTS_BESIDE_GREED] += met->events == SHARE_BESIDE_GREED;
    seen[SEEN_LETTER_BESIDE_GREED] += met->letters == SHARE_BESIDE_GREED;
    seen[SEEN_PROMPT_BESIDE_GREED] += met->prompts == SHARE_BESIDE_GREED;
    seen[SEEN_LOSSY_MISS] += met->outruns_lossy_consumer;
    seen[SEEN_TRADE_FORBIDDEN] += met->forbids_open_trade;
    seen[SEEN_RENUMBERED] += met->is_renumbered;
    seen[SEEN_BORN] += verdict->born != NULL;
    seen[SEEN_SIMILAR_ALLOWED] += met->uses_leave;
    seen[SEEN_PILE_OUTLASTS_FIRST] += met->outlasts_first_stack;
    seen[SEEN_PILE_PROLONGED] += met->prolongs_pile;
    seen[SEEN_RIGHT_ERASED] += met->ends_right;
    seen[SEEN_LETTER_RETURNED] += met->returns_letter;
    seen[SEEN_LETTER_ORPHANED] += met->destroys_orphaned_letter;
    seen[SEEN_UNDONE_AFTER_STEP] += operation->type == SECTION_UNDO && verdict->outcome.value &&
                                    undoes_a_later_date(&judge->model, operation->undo.records);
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
        seen[SEEN_TOO_MANY_TAGS] +=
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
