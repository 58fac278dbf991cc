#include "hearing.h"

#include "custody.h"

enum { LIVE_TAKEOVER_MS = 1000, DEAD_TAKEOVER_MS = 15000, MAIL_MS = 1000, ASKING_MS = 1000 };

#define EXPECT_OF(actor, condition, promise, format, ...)                                          \
    EXPECT(condition, promise, "%s in %s " format, name_of(actor), WORLD_NAMES[(actor)->world],    \
           __VA_ARGS__)

static const char *name_of(const Actor *actor) {
    return actor->player == THE_GAME ? "the game" : PLAYER_NAMES[actor->player];
}

// Only a login at a world that is itself sound has a deadline.
static bool is_timed(const Actor *actor) {
    return actor->player != THE_GAME && !actor->has_connected && !actor->has_ended &&
           !actor->was_cut && run.troubled_ms[actor->world] < actor->started_ms;
}

// Logins that race take the player in turns.
static bool is_unhindered(const Actor *actor) {
    return is_calm_since(actor->started_ms) && !actor->is_racing;
}

// A holder that comes back and fails again starts the wait anew.
static int64_t waited_ms(const Actor *actor) {
    return run.now_ms - MAX_OF(actor->started_ms, run.struck_ms);
}

void check_deadlines(Actor *actor) {
    if (is_timed(actor)) {
        int64_t limit_ms = is_unhindered(actor) ? LIVE_TAKEOVER_MS : DEAD_TAKEOVER_MS;
        EXPECT_OF(actor, waited_ms(actor) < limit_ms, "takeover", "has waited for %" PRId64 " ms",
                  limit_ms);
    }
    if (run.now_ms - actor->mailed_ms >= MAIL_MS) {
        EXPECT_OF(actor, run.troubled_ms[actor->world] >= actor->mailed_ms, "mail",
                  "is not told of the letter of %" PRId64 " ms", actor->mailed_ms);
        actor->mailed_ms = NEVER_MS;
    }
}

static void time_takeover(const Actor *actor) {
    Arrival arrival = custody_arrival(actor->world, actor->player);
    if (arrival.at_ms < actor->started_ms) {
        return;
    }
    if (!arrival.was_let_go) {
        reach(CASE_DEAD_TAKEOVER);
        totals.slowest_dead_takeover_ms = MAX_OF(totals.slowest_dead_takeover_ms, waited_ms(actor));
    } else if (is_unhindered(actor)) {
        reach(CASE_LIVE_TAKEOVER);
        totals.slowest_live_takeover_ms = MAX_OF(totals.slowest_live_takeover_ms, waited_ms(actor));
    }
}

static void list_letters(Actor *actor) {
    actor_asked(actor, coffer_list_letters(actor->client, NULL), ASKED_LETTERS, NULL);
}

static void connected(Actor *actor) {
    if (is_timed(actor)) {
        time_takeover(actor);
    }
    totals.reached[CASE_RESUMED] += actor->has_connected && map_count(&actor->asked);
    totals.reached[CASE_RESUMPTION_TOOK_BACK] += actor->was_taken_over;
    actor->has_connected = true;
    actor->was_taken_over = false;
    if (actor->player == THE_GAME) {
        actor_asked(actor, coffer_ensure_chest(actor->client, CHEST, NULL, 2, true), ASKED_OTHER,
                    NULL);
    } else {
        list_letters(actor);
    }
}

static void ended(Actor *actor, CofferReason reason) {
    trace("%s in %s ends: %s", name_of(actor), WORLD_NAMES[actor->world],
          coffer_reason_name(reason));
    actor->has_ended = true;
    actor->mailed_ms = NEVER_MS;
    if (reason == COFFER_REPLACED && actor->player != THE_GAME) {
        const Actor *latest = books_latest_login(actor->player);
        EXPECT_OF(actor, latest && latest != actor, "winner", "is %s, yet is the latest login",
                  coffer_reason_name(reason));
        totals.reached[CASE_REPLACED] += latest->world != actor->world;
        return;
    }
    bool could_not_log_in = !actor->has_connected &&
                            (actor->was_cut || run.troubled_ms[actor->world] >= actor->started_ms);
    EXPECT_OF(actor, actor->is_logging_out || could_not_log_in, "winner", "ends as %s",
              coffer_reason_name(reason));
}

static bool may_be_refused(const Errand *errand, CofferReason reason) {
    switch (errand->kind) {
    case ERRAND_ADD:
    case ERRAND_GIFT:
    case ERRAND_CONFISCATE:
        return reason == COFFER_HELD_ELSEWHERE;
    case ERRAND_DEPOSIT:
        return reason == COFFER_NOT_OPEN;
    case ERRAND_WITHDRAW:
        return reason == COFFER_NOT_OPEN || reason == COFFER_NOT_ENOUGH;
    case ERRAND_CLAIM:
        return reason == COFFER_NO_SUCH_LETTER && errand->is_saved;
    default:
        return false;
    }
}

static void check_holder(const Actor *game, const Asked *asked, const char *named) {
    int holder = world_named(slice_of(named));
    int players[] = {asked->errand->player, errand_giver(asked->errand)};
    // A node may take this long to notice that a player has gone.
    int64_t since_ms = asked->at_ms - NOTICE_MS_MAX - LIVE_TAKEOVER_MS;
    // Other worlds that ask may be served first, until this one's second is up.
    bool has_given_up = run.now_ms - asked->at_ms > ASKING_MS;
    bool was_held = false;
    bool was_there = false;
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        if (custody_was_found(game->world, players[i], holder, asked->at_ms)) {
            was_held = true;
            was_there |= actors_last_seen_ms(players[i], holder) >= since_ms;
        }
    }
    EXPECT_OF(game, was_held, "holder", "hears that '%s' holds %s", named,
              PLAYER_NAMES[players[0]]);
    EXPECT_OF(game, was_there || has_given_up || !is_calm_since(since_ms), "asking",
              "is refused %" PRId64 " for a player who is not connected in %s",
              asked->errand->units, named);
}

static void errand_ended(Actor *actor, const Asked *asked, const CofferEvent *answer) {
    Errand *errand = asked->errand;
    CofferReason reason = answer->reason;
    trace("%s in %s hears %s for %" PRId64, name_of(actor), WORLD_NAMES[actor->world],
          coffer_reason_name(reason), errand->units);
    EXPECT_OF(actor,
              !reason || may_be_refused(errand, reason) ||
                  (!actor_is_ready(actor) &&
                   (reason == COFFER_OUTCOME_UNKNOWN || reason == COFFER_NOT_CONNECTED)),
              "answer", "hears %s for %" PRId64, coffer_reason_name(reason), errand->units);
    if (reason == COFFER_HELD_ELSEWHERE) {
        check_holder(actor, asked, answer->text);
        reach(CASE_HELD_ELSEWHERE);
    }
    errand_answered(errand, actor->world, answer);
}

static void claim_letters(Actor *actor, const CofferEvent *answer) {
    const CofferLetter *letter = NULL;
    for (size_t i = 0; (letter = coffer_letter(answer, i)); i++) {
        Errand *claim =
            errand_claim_of(actor->player, coffer_container_stack(letter->stacks, 0).count);
        if (!claim->open_requests[actor->world] && !one_in(4)) {
            actor_asked(actor, coffer_claim(actor->client, letter->number), ASKED_ERRAND, claim);
        }
    }
}

static void answered(Actor *actor, const CofferEvent *answer) {
    Asked *asked = map_remove(&actor->asked, MAP_KEY(answer->request));
    EXPECT_OF(actor, asked, "once", "hears a second answer to %" PRId64, answer->request);
    totals.answers++;
    if (asked->asking == ASKED_ERRAND) {
        errand_ended(actor, asked, answer);
    } else if (asked->asking == ASKED_LETTERS) {
        EXPECT_OF(actor, answer->reason == COFFER_OK || !actor_is_ready(actor), "answer",
                  "cannot list letters: %s", coffer_reason_name(answer->reason));
        claim_letters(actor, answer);
    } else if (asked->asking == ASKED_VERIFY) {
        EXPECT_OF(actor, !answer->reason && answer->value == 1, "mirror",
                  "verifies as %" PRId64 ", %s", answer->value, coffer_reason_name(answer->reason));
        reach(CASE_VERIFIED);
    } else if (asked->asking == ASKED_SUPPLY) {
        EXPECT_OF(actor, !answer->reason && answer->value == books_supply(), "supply",
                  "counts %" PRId64 ", not %" PRId64, answer->value, books_supply());
    }
    free(asked);
}

static void disconnected(Actor *actor, CofferReason reason) {
    actor->mailed_ms = NEVER_MS;
    actor->was_taken_over = reason == COFFER_WANTED_ELSEWHERE;
    totals.reached[CASE_TAKEOVER_IN_FLIGHT] += actor->was_taken_over && map_count(&actor->asked);
}

void hear(Actor *actor, const CofferEvent *event) {
    switch (event->type) {
    case COFFER_EVENT_CONNECTED:
        connected(actor);
        break;
    case COFFER_EVENT_DISCONNECTED:
        disconnected(actor, event->reason);
        break;
    case COFFER_EVENT_ENDED:
    case COFFER_EVENT_NEEDS_TICKET:
        ended(actor, event->reason);
        break;
    case COFFER_EVENT_ANSWER:
        answered(actor, event);
        break;
    case COFFER_EVENT_MAIL:
        totals.reached[CASE_MAIL_TOLD] += actor->mailed_ms != NEVER_MS;
        actor->mailed_ms = NEVER_MS;
        list_letters(actor);
        break;
    case COFFER_EVENT_FOLLOW_ENDED:
        totals.reached[CASE_FOLLOW_ENDED] += event->reason == COFFER_HELD_ELSEWHERE;
        break;
    default:
        break;
    }
}
