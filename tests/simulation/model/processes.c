// What time does to players, chests and mailboxes: see "Catching up" in docs/time.md. The server
// chooses when a party catches up, and how far in one transaction. The model says whether that was
// due, and takes the steps one by one, each at its own time.
#include "turn.h"

typedef struct {
    int cause;
    int64_t (*due_ms)(Model *model, int party); // or NEVER_MS
    void (*step)(Model *model, int party);      // does the one thing that is due first
    void (*finish)(Model *model, int party);    // ends a transaction; may be NULL
} ProcessRule;

static int64_t crafting_due_ms(Model *model, int party) {
    if (party >= FIRST_PILE) {
        return NEVER_MS;
    }
    return party < PLAYERS ? queue_work_due_ms(model, party) : furnace_work_due_ms(model, party);
}

static void craft_what_is_due(Model *model, int party) {
    (party < PLAYERS ? work_on_queue : work_on_furnace)(model, party);
}

void tend_crafts(Model *model, int holder) {
    if (holder < FIRST_PILE) {
        (holder < PLAYERS ? tend_queue : tend_furnace)(model, holder);
    }
}

// Of two that are due together, the first listed goes first.
static const ProcessRule PROCESSES[] = {
    {BY_LETTER_EXPIRY, letters_due_ms, destroy_due_letters},
    {BY_CRAFTING, crafting_due_ms, craft_what_is_due},
    {BY_SPOILING, spoiling_due_ms, spoil_what_is_due, number_products},
    {BY_AGEING, ageing_due_ms, age_anew},
};

#define EACH_PROCESS(process)                                                                      \
    for (const ProcessRule *process = PROCESSES; process < PROCESSES + COUNT_OF(PROCESSES);        \
         process++)

int process_named(Slice cause) {
    EACH_PROCESS(process) {
        if (slice_is(cause, cause_name(process->cause))) {
            return process->cause;
        }
    }
    return 0;
}

int64_t first_due_ms(Model *model, int party) {
    int64_t first_ms = NEVER_MS;
    EACH_PROCESS(process) {
        int64_t due_ms = process->due_ms(model, party);
        first_ms = MIN_OF(first_ms, due_ms);
    }
    return first_ms;
}

// Whether another process has something to do before this one's next step.
static bool must_give_way(Model *model, const ProcessRule *process, const CatchUp *catch_up) {
    EACH_PROCESS(other) {
        int64_t due_ms = other->due_ms(model, catch_up->party);
        due_ms = MAX_OF(due_ms, catch_up->from_ms);
        bool is_earlier = other < process ? due_ms <= model->now_ms : due_ms < model->now_ms;
        if (other != process && is_earlier) {
            return true;
        }
    }
    return false;
}

// Whether the docs leave the server a choice of when the party's next step happens.
static bool has_leeway(const Model *model, const CatchUp *catch_up) {
    const Agenda *agenda = &model->agendas[catch_up->party];
    return agenda->has_new_catalog || catch_up->from_ms <= agenda->excused_until_ms;
}

static const char *check_start(Model *model, const ProcessRule *process, const CatchUp *catch_up) {
    int64_t due_ms = process->due_ms(model, catch_up->party);
    bool meets_catalog =
        process->cause == BY_CRAFTING && model->agendas[catch_up->party].has_new_catalog;
    if (catch_up->until_ms > model->clock_ms || (due_ms > catch_up->from_ms && !meets_catalog)) {
        return "before that is due";
    }
    bool is_late = catch_up->from_ms > MAX_OF(due_ms, changed_ms(model, catch_up->party));
    return is_late && !has_leeway(model, catch_up) ? "as of a later time than was due" : NULL;
}

// Returns how many there were, or -1 if something else was due among them.
static int take_steps(Model *model, const ProcessRule *process, const CatchUp *catch_up) {
    int party = catch_up->party;
    bool is_queue = process->cause == BY_CRAFTING && party < PLAYERS;
    int64_t most = is_queue ? MAX_OF(catch_up->crafts, 1) : INT64_MAX;
    int steps = 0;
    bool is_new_change = true;
    for (int64_t due_ms = process->due_ms(model, party);
         steps < most && due_ms <= catch_up->until_ms; steps++) {
        model->now_ms = MAX_OF(due_ms, model->now_ms);
        if (is_new_change && !has_leeway(model, catch_up) &&
            must_give_way(model, process, catch_up)) {
            return -1;
        }
        process->step(model, party);
        model->agendas[party].changed_ms = model->now_ms;
        // All that spoils at one moment is one change.
        is_new_change =
            process->cause == BY_CRAFTING || process->due_ms(model, party) > model->now_ms;
        // A queue goes on with one order, and the others meet a new catalog only at the commit.
        if (is_new_change && !is_queue) {
            tend_crafts(model, party);
        }
        due_ms = is_queue ? next_craft_ms(model, party) : process->due_ms(model, party);
    }
    return steps;
}

static void learn_ages_in(Lot *lot, const CatchUp *catch_up, int slack_ms, int *next) {
    if (lot->age.slowing && *next < catch_up->age_count) {
        int64_t time_ms = catch_up->ages_ms[(*next)++];
        if (time_ms > lot->age.time_ms && time_ms - lot->age.time_ms <= slack_ms) {
            lot->age.time_ms = time_ms;
        }
    }
    for (int i = 0; lot->contents && i < lot->contents->used; i++) {
        learn_ages_in(&lot->contents->lots[i], catch_up, slack_ms, next);
    }
}

// Crafts that are worked out together may leave a stack fresher, by less than 1 ms for each.
static void learn_ages(Model *model, const CatchUp *catch_up, int crafts) {
    Boxes boxes;
    list_boxes_and_held(model, catch_up->party, &boxes);
    int next = 0;
    EACH_BOX(box, boxes) {
        for (int i = 0; !box->outer && i < box_span(box); i++) {
            learn_ages_in(box_lot(box, i), catch_up, crafts, &next);
        }
    }
    update_agenda(model, catch_up->party);
}

const char *model_catch_up(Model *model, const CatchUp *catch_up) {
    const ProcessRule *process = PROCESSES;
    while (process->cause != catch_up->cause) {
        process++;
    }
    int party = catch_up->party;
    begin_transaction(model);
    model->now_ms = catch_up->from_ms;
    const char *fault = check_start(model, process, catch_up);
    if (fault) {
        return fault;
    }
    int steps = take_steps(model, process, catch_up);
    if (steps < 0) {
        return "past something else that is due";
    }
    if (process->finish) {
        process->finish(model, party);
    }
    int player = process->cause == BY_CRAFTING && party < PLAYERS ? party : NOBODY;
    int64_t events = (int64_t)(model->events.count - model->old_event_count);
    if (share_of_events(model, model->old_events_in_use, player, events) >= SHARE_USED_UP) {
        return "without room for its events";
    }
    if (party < FIRST_MAILBOX) {
        upheave(model, party)->is_of_queue = true; // even if nothing has moved
    }
    commit_transaction(model, player, (LedgerRecord){.cause = process->cause});
    if (process->cause == BY_CRAFTING && steps > 1) {
        learn_ages(model, catch_up, steps);
    }
    return NULL;
}

Reason run_advance(Turn *turn) {
    // Prompts to trade lapse in real time, which this does not move.
    for (int player = 0; player < PLAYERS; player++) {
        int64_t *lapse_ms = &turn->model->holders[player].prompts_lapse_ms;
        REMEMBER(turn->model, *lapse_ms);
        *lapse_ms += turn->ask->operation.advance.seconds * 1000;
    }
    REMEMBER(turn->model, turn->model->clock_ms);
    turn->model->clock_ms += turn->ask->operation.advance.seconds * 1000;
    return REASON_OK;
}
