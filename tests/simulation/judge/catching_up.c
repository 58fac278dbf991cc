// Judges when owners catch up with the world clock, and what clients are told of that clock.
#include "dispatch/engine.h"
#include "records.h"

enum { MINUTE_MS = 60000, DRIFT_MS_MAX = 100 };

void catching_up_follow(Judge *judge, const CatchUp *catch_up) {
    Model *model = &judge->model;
    happenings_expire_piles(judge);
    HolderName name = party_name(catch_up->party);
    const char *cause = cause_name(catch_up->cause);
    trace("%s%s catches up on %s, from %" PRId64 " to %" PRId64, name.text,
          catch_up->party >= FIRST_MAILBOX ? "'s mailbox" : "", cause, catch_up->from_ms,
          catch_up->until_ms);
    logins_note_joined(judge);
    const char *fault = model_catch_up(model, catch_up);
    CHECK("time", !fault, "%s catches up on %s %s", name.text, cause, fault);
    for (int rule = 0; rule < RULES; rule++) {
        judge->coverage->rules[rule] += model->rarities.rules[rule];
    }
    erasures_check_changed(judge);
    int64_t delay_ms = model->clock_ms - catch_up->from_ms;
    judge->coverage->seen[SEEN_CAUGHT_UP_IN_USE] += delay_ms <= ENGINE_TICK_MS;
    judge->coverage->seen[SEEN_CAUGHT_UP_LATE] += delay_ms > MINUTE_MS;
    views_note_changes(judge);
    dealings_note(judge);
    histories_note(judge);
}

void catching_up_demand(const Judge *judge, int party) {
    CHECK("time", model_due_ms(&judge->model, party) > judge->model.clock_ms,
          "%s is read, though something has been due there since %" PRId64, party_name(party).text,
          model_due_ms(&judge->model, party));
}

void catching_up_check_met(const Judge *judge) {
    CHECK("time", judge->model.met_behind == NOBODY, "a request meets %s, where something is due",
          party_name(judge->model.met_behind).text);
}

void catching_up_check_in_use(const Judge *judge) {
    LIST_EACH (i, judge->present) {
        Caller *caller = judge->present.at[i];
        EACH_SIGHT(sight, caller) {
            int64_t due_ms = model_due_ms(&judge->model, sight->holder);
            CHECK("time", !caller->session || due_ms >= judge->moment.ticked_ms,
                  "%s is in use, but a tick has passed over what was due at %" PRId64,
                  holder_name(sight->holder).text, due_ms);
        }
    }
}

void catching_up_note_advance(Judge *judge, int64_t seconds) {
    LIST_EACH (i, judge->present) {
        judge->present.at[i]->must_hear |= seconds && judge->present.at[i]->has_joined;
    }
}

void catching_up_check_clock(Judge *judge, Caller *caller, const Update *update,
                             Expectation *expectation) {
    int64_t clock_ms = judge->model.clock_ms;
    int64_t since_ms = judge->moment.steady_ms - caller->told_steady_ms;
    bool is_right =
        caller->knows_clock && llabs(caller->told_clock_ms + since_ms - clock_ms) < DRIFT_MS_MAX;
    if (!update->has_clock) {
        CHECK("clock", is_right || !caller->has_joined, "%s is not told it", caller->claims.name);
        return;
    }
    CHECK("clock", update->clock.now_ms == clock_ms && !update->clock.paused,
          "%s is told %" PRId64 ", not %" PRId64, caller->claims.name, update->clock.now_ms,
          clock_ms);
    CHECK("clock", !is_right || since_ms >= MINUTE_MS, "%s is told it without cause",
          caller->claims.name);
    judge->coverage->seen[SEEN_CLOCK_JUMP_TOLD] += caller->knows_clock && !is_right;
    caller->knows_clock = expectation->has_clock = true;
    caller->told_clock_ms = expectation->clock_ms = clock_ms;
    caller->told_steady_ms = judge->moment.steady_ms;
}
