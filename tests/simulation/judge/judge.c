// Keeps track of links, and hands each message to the part that judges it.
#include "dispatch/engine.h"
#include "proto/codec.h"
#include "records.h"
#include "world.h"

#include <string.h>

Judge *judge_create(Coverage *coverage, Terms terms) {
    Judge *judge = NEW(Judge);
    judge->coverage = coverage;
    judge->terms = terms;
    judge->model.max_events = terms.max_events;
    judge->model.max_keys = terms.max_keys;
    judge->model.books.kept_ms = terms.ledger_ms;
    judge->model.books.kept_bytes = terms.ledger_bytes;
    LIST_ADD(judge->supply_history, (Supply){{0}});
    return judge;
}

static void destroy_caller(void *entry) {
    Caller *caller = entry;
    for (Question *next; caller->first; caller->first = next) {
        next = caller->first->next;
        free(caller->first);
    }
    wiretap_reset(&caller->tap);
    buffer_free(&caller->parts);
    free(caller->owed_news.at);
    free(caller->answers_aside.at);
    map_clear(&caller->bases, free);
    free(caller);
}

static void destroy_session(void *entry) {
    SessionRecord *session = entry;
    free(session->answers.at);
    free(session);
}

void judge_destroy(Judge *judge) {
    map_clear(&judge->callers, destroy_caller);
    map_clear(&judge->sessions, destroy_session);
    map_clear(&judge->handles, NULL);
    map_clear(&judge->serials, NULL);
    map_clear(&judge->manifests, free);
    map_clear(&judge->first_draws, free);
    free(judge->rolls.at);
    map_clear(&judge->key_origins, free);
    map_clear(&judge->served, free);
    free(judge->former_listings.at);
    free(judge->ousted.at);
    free(judge->answers.at);
    free(judge->listed.at);
    model_free(&judge->model);
    free(judge->erased_numbers.at);
    free(judge->expiries.at);
    free(judge->present.at);
    free(judge->supply_history.at);
    free(judge);
}

static void tell_of_leaving(Judge *judge, Caller *caller, Reason reason) {
    EACH_SIGHT(sight, caller) {
        if (sight->handle != OWN_INVENTORY && !sight->is_watched) {
            presence_note(judge,
                          (PresenceNews){NEWS_CLOSED, caller->asker.player, sight->holder, reason});
        }
    }
    presence_note(judge, (PresenceNews){NEWS_LEFT, caller->asker.player, NOBODY, reason});
}

void caller_leave(Judge *judge, Caller *caller, Reason reason) {
    if (caller->is_gone) {
        return;
    }
    caller->is_gone = true;
    judge->logins_present -= caller->has_logged_in && caller->asker.player != NOBODY;
    if (caller->session) {
        caller->session->caller = NULL;
    }
    if (caller->session && caller->asker.player != NOBODY) {
        tell_of_leaving(judge, caller, reason);
        dealings_interrupt(judge, caller->asker.player, REASON_CONNECTION_LOST);
    }
    LIST_EACH (i, judge->present) {
        if (judge->present.at[i] == caller) {
            judge->present.at[i] = judge->present.at[--judge->present.count];
        }
    }
}

Caller *caller_playing(const Judge *judge, int player) {
    return judge->latest_sessions[player] ? judge->latest_sessions[player]->caller : NULL;
}

static Caller *caller_of(const Judge *judge, uint64_t link) {
    Caller *caller = map_get(&judge->callers, MAP_KEY(link));
    CHECK("protocol", caller, "link %" PRIu64 " was never accepted", link);
    return caller;
}

// Answers that were put aside leave first, under the old catalog.
static void follow_hosts_reload(Judge *judge) {
    bool is_due = judge->is_host_reloading;
    for (size_t i = 0; is_due && i < judge->present.count; i++) {
        is_due = judge->present.at[i]->answers_aside.count == 0;
    }
    if (is_due) {
        judge->is_host_reloading = false;
        catalogs_adopt(judge, judge->moment.on_file);
    }
}

void judge_restart(Judge *judge, const Edition *edition, int64_t clock_ms) {
    for (int player = 0; player < PLAYERS; player++) {
        judge->coverage->seen[SEEN_TRADE_CRASHED] += judge->model.trades[player].offer_count > 0;
        model_stop_trading(&judge->model, player, REASON_CONNECTION_LOST);
    }
    while (judge->present.count) {
        caller_leave(judge, judge->present.at[0], REASON_CONNECTION_LOST);
    }
    judge->restarts++;
    rolls_note_restart(judge);
    model_restart(&judge->model);
    memset(judge->logins_lapse_ms, 0, sizeof judge->logins_lapse_ms);
    judge->model.clock_ms = clock_ms;
    catalogs_note_restart(judge, clock_ms);
    catalogs_adopt(judge, edition);
}

// A query whose scan fails gets its answer only once its client has joined again, and has heard
// the events that are due.
static void note_failed_read(Judge *judge) {
    watchers_note_failed_read(judge);
    LIST_EACH (i, judge->present) {
        const Caller *caller = judge->present.at[i];
        if (caller->first && (!caller->has_joined || caller->next_event)) {
            caller->first->may_have_failed = true;
        }
    }
}

static void note_lag(Judge *judge, uint64_t link) {
    if (judge->moment.lagging && judge->moment.lagging != link) {
        Caller *caller = caller_of(judge, judge->moment.lagging);
        caller->lags = false;
        caller->must_hear |= followers_are_owed(caller);
    }
    if (link) {
        caller_of(judge, link)->lags = true;
    }
}

void judge_enter(Judge *judge, Moment moment) {
    if (moment.expired) {
        LIST_ADD(judge->expiries, moment.expired);
        return;
    }
    if (moment.cleaned) {
        erasures_clean_chest(judge, moment.cleaned);
        return;
    }
    if (moment.catch_up.cause == BY_LETTER_RETURN) {
        returns_follow(judge, moment.catch_up.party - FIRST_MAILBOX, moment.catch_up.letter);
        return;
    }
    if (moment.catch_up.cause) {
        catching_up_follow(judge, &moment.catch_up);
        return;
    }
    if (moment.delivery.count) {
        mailings_deliver(judge, &moment.delivery);
        return;
    }
    happenings_expire_piles(judge);
    LIST_EACH (i, judge->present) {
        Caller *caller = judge->present.at[i];
        caller->must_hear_at_once |= caller->closed_count > 0; // of a trade that was interrupted
        caller->must_hear |= caller->must_hear_soon;
    }
    views_check_all_told(judge);
    logins_check_ousting(judge);
    CHECK("catalog", !judge->is_reloading, "it changes though nobody asked");
    note_lag(judge, moment.lagging);
    judge->moment = moment;
    judge->model.unix_ms = moment.unix_ms;
    judge->model.clock_ms = moment.clock_ms;
    catalogs_note_time(judge);
    model_note_hold_ups(&judge->model);
    catching_up_check_in_use(judge);
    judge->is_host_reloading =
        moment.reloads && moment.on_file && moment.on_file->hash != judge->model.edition->hash;
    follow_hosts_reload(judge);
    if (moment.dropped) {
        caller_leave(judge, caller_of(judge, moment.dropped), REASON_CONNECTION_LOST);
    }
    if (moment.fails_mail_read) {
        judge->mail_unread_ms = MAX_OF(judge->mail_unread_ms, moment.clock_ms);
    }
    if (moment.fails_read) {
        note_failed_read(judge);
    }
}

void judge_accept(Judge *judge, uint64_t link, int64_t steady_ms) {
    Caller *caller = NEW(Caller);
    caller->tap.secret = SECRET;
    caller->accepted_ms = steady_ms;
    caller->asker.player = NOBODY;
    map_put(&judge->callers, MAP_KEY(link), caller);
    LIST_ADD(judge->present, caller);
}

static void add_question(const Judge *judge, Caller *caller, Slice message) {
    Question *question = alloc_zeroed(1, sizeof *question + message.size);
    question->turn = histories_bookmark(judge);
    question->size = message.size;
    memcpy(question->bytes, message.data, message.size);
    if (caller->first) {
        caller->last->next = question;
    } else {
        caller->first = question;
    }
    caller->last = question;
    caller->questions++;
}

// Each `request` section begins another.
static void add_questions(const Judge *judge, Caller *caller, Slice message) {
    const uint8_t *start = message.data;
    for (Reader reader = reader_of(message); reader.rest.size && !reader.failed;) {
        const uint8_t *section = reader.rest.data;
        if (reader_int(&reader, 2) == SECTION_REQUEST && section != start) {
            add_question(judge, caller, (Slice){start, (size_t)(section - start)});
            judge->coverage->seen[SEEN_SHARED_MESSAGE]++;
            start = section;
        }
        reader_sized(&reader, 4);
    }
    add_question(judge, caller, slice_from(message, (size_t)(start - message.data)));
}

void judge_input(Judge *judge, uint64_t link, Slice sealed, Reason earns) {
    Caller *caller = caller_of(judge, link);
    Slice message = wiretap_from_client(&caller->tap, sealed);
    Reader reader = reader_of(message);
    trace_message("from", link, reader.rest);
    caller->earned = caller->earned ? caller->earned : earns;
    if (caller->earned || caller->is_gone) {
        return;
    }
    Section first;
    CHECK("protocol", wire_get(&reader, &first) == REASON_OK, "a client's message is malformed");
    if (first.type == SECTION_LOGIN) {
        logins_hear(judge, caller, &first.login);
    } else if (first.type == SECTION_REQUEST) {
        add_questions(judge, caller, message);
    } else if (first.type == SECTION_JOIN) {
        caller->merges = first.join.merges;
        caller->takes_changes = first.join.changes_only;
    } else if (first.type == SECTION_GOODBYE) {
        caller->has_said_goodbye = true;
    }
}

void judge_learn_import(Judge *judge, int64_t hash, const Manifest *manifest) {
    if (!map_get(&judge->manifests, MAP_KEY(hash))) {
        Manifest *kept = NEW(Manifest);
        *kept = *manifest;
        map_put(&judge->manifests, MAP_KEY(hash), kept);
    }
}

static Expectation check_update(Judge *judge, Caller *caller, Slice message) {
    CHECK("rights", caller->session, "an update goes to a link that was not welcomed");
    Update update;
    update_read(&update, judge, caller, message);
    happenings_expire_for(judge, caller, &update);
    for (size_t i = update.attached; i < update.shown_count; i++) {
        logins_note_early_account(judge, &update.shown[i]);
    }
    Expectation expectation = {.has_answer = update.has_answer,
                               .rolled = fingerprint_amounts(0, update.rolled),
                               .reason = (Reason)update.answer.reason,
                               .attachments = update.attachments,
                               .is_repeated = update.is_repeated,
                               .detail = bytes_digest(update.detail)};
    expectation.born = own_name_text(own_name_of(update.born));
    bool is_refusal = merges_check_answers(judge, caller, &update, &expectation);
    views_check_update(judge, caller, &update, is_refusal, &expectation);
    expectation.interferes |= caller->has_met_surprise;
    caller->has_met_surprise = false;
    catching_up_check_clock(judge, caller, &update, &expectation);
    const Shown *first = &update.shown[update.attached];
    expectation.patches_own = update.attached < update.shown_count && first->is_patched &&
                              first->picture.handle == OWN_INVENTORY;
    expectation.listens = caller->listens;
    expectation.has_consumer = caller->next_event != 0;
    query_check_hash(judge, caller, &update);
    follow_hosts_reload(judge);
    return expectation;
}

bool judge_knows_synced(const Judge *judge, uint64_t link, int64_t sequence) {
    const SessionRecord *session = caller_of(judge, link)->session;
    return session && session->synced >= sequence;
}

void judge_put_aside(Judge *judge, uint64_t link, const WireAnswer *answer) {
    trace("for link %" PRIu64 ", the answer to request %" PRId64 " is put aside", link,
          answer->sequence);
    merges_put_aside(judge, caller_of(judge, link), answer);
}

static Expectation check_goodbye(Judge *judge, Caller *caller, const WireGoodbye *goodbye) {
    happenings_expire_piles(judge);
    return (Expectation){.ends_for_good = logins_check_goodbye(judge, caller, goodbye)};
}

static Expectation check_part(Judge *judge, Caller *caller, const WireUpdatePart *part) {
    buffer_append(&caller->parts, part->bytes);
    if (!part->last) {
        return (Expectation){0};
    }
    Expectation expectation = check_update(judge, caller, buffer_slice(&caller->parts));
    caller->parts.size = 0;
    return expectation;
}

Expectation judge_output(Judge *judge, uint64_t link, Slice sealed) {
    Caller *caller = caller_of(judge, link);
    Slice message = wiretap_from_server(&caller->tap, sealed);
    CHECK("protocol", !caller->is_gone, "a message follows the end of link %" PRIu64, link);
    Reader reader = reader_of(message);
    Section first;
    CHECK("protocol", wire_get(&reader, &first) == REASON_OK, "the server's message is malformed");
    if (first.type == SECTION_CHALLENGE || first.type == SECTION_CATALOG_PART) {
        judge->coverage->seen[SEEN_LATER_PART] +=
            first.type == SECTION_CATALOG_PART && first.catalog_part.offset > 0;
        return (Expectation){0};
    }
    trace_message("to", link, message);
    CHECK("once", first.type == SECTION_ANSWER || !caller->answers_aside.count,
          "a message overtakes an answer that was put aside");
    switch (first.type) {
    case SECTION_WELCOME:
        happenings_expire_piles(judge); // whose records come before that of a birth
        logins_check_welcome(judge, caller, &first.welcome);
        CHECK("protocol", wire_get(&reader, &first) == REASON_OK && first.type == SECTION_CATALOG,
              "a welcome comes without the catalog");
        catalogs_check_announced(judge, caller, &first.catalog);
        return (Expectation){0};
    case SECTION_CATALOG:
        catalogs_check_announced(judge, caller, &first.catalog);
        return (Expectation){0};
    case SECTION_UPDATE_PART:
        return check_part(judge, caller, &first.update_part);
    case SECTION_EVENT:
        return happenings_check_event(judge, caller, &first.event);
    case SECTION_NEWS:
        return presence_check(judge, caller, message);
    case SECTION_DETAIL:
        CHECK("protocol", wire_get(&reader, &first) == REASON_OK && first.type == SECTION_GOODBYE,
              "a detail belongs to no answer or goodbye");
        return check_goodbye(judge, caller, &first.goodbye);
    case SECTION_GOODBYE:
        CHECK("login", first.goodbye.reason != REASON_BAD_TICKET, "a bad ticket gets no cause");
        return check_goodbye(judge, caller, &first.goodbye);
    default:
        return check_update(judge, caller, message);
    }
}

static bool is_bare_close_due(const Judge *judge, const Caller *caller, Reason reason) {
    switch (reason) {
    case REASON_TOO_SLOW:
        return judge->moment.steady_ms - caller->accepted_ms >= LOGIN_MS_MAX;
    case REASON_SHUTTING_DOWN:
        return judge->moment.is_stopping;
    case REASON_STORE_FAILED:
        return judge->moment.is_starting;
    default:
        return reason != REASON_OK && reason == caller->earned;
    }
}

void judge_close(Judge *judge, uint64_t link, Reason reason) {
    Caller *caller = caller_of(judge, link);
    trace("link %" PRIu64 " is closed: %s", link, reason_name((int)reason));
    CHECK("login",
          caller->is_gone || (!caller->session && is_bare_close_due(judge, caller, reason)),
          "link %" PRIu64 " is closed with %s for no cause", link, reason_name((int)reason));
    judge->coverage->reasons[reason]++;
    caller_leave(judge, caller, reason);
}

Expectation judge_final_view(Judge *judge, uint64_t link) {
    Caller *caller = caller_of(judge, link);
    CHECK("convergence", !caller->is_gone && caller->has_joined && caller->questions == 0,
          "link %" PRIu64 " is ready only in its client's eyes", link);
    views_note_lapses(judge, caller);
    watchers_check_caught_up(judge, caller);
    happenings_check_caught_up(judge, caller);
    presence_check_caught_up(judge, caller);
    Expectation expectation = {.view = views_fingerprint(judge, caller)};
    followers_list(caller, &expectation.followed);
    expectation.trade = caller->shown_trade;
    permits_check_told(judge, caller, &expectation);
    expectation.flags =
        caller->asker.player == NOBODY ? 0 : flags_held(&judge->model, caller->asker.player);
    return expectation;
}
