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

// Of two that are due together, the first listed goes first.
static const ProcessRule PROCESSES[] = {
    {BY_LETTER_EXPIRY, letters_due_ms, destroy_due_letters},
    {BY_SPOILING, spoiling_due_ms, spoil_what_is_due, number_products},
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

int64_t model_due_ms(const Model *model, int party) {
    const Agenda *agenda = &model->agendas[party];
    return agenda->has_plans ? MAX_OF(agenda->due_ms, agenda->noticed_ms) : NEVER_MS;
}

void note_met(Model *model, int party) {
    const Agenda *agenda = &model->agendas[party];
    if (agenda->has_plans && agenda->due_ms <= model->now_ms) {
        model->met_behind = party;
    }
}

static void update_agenda(Model *model, int party) {
    Agenda *agenda = &model->agendas[party];
    int met_behind = model->met_behind;
    int64_t first_ms = NEVER_MS;
    EACH_PROCESS(process) {
        int64_t due_ms = process->due_ms(model, party);
        first_ms = MIN_OF(first_ms, due_ms);
    }
    model->met_behind = met_behind;
    free(agenda->aged.at);
    *agenda = (Agenda){first_ms != NEVER_MS, first_ms, model->now_ms, list_aged(model, party)};
}

void update_agendas(Model *model) {
    LIST_EACH (i, model->changed) {
        note_met(model, model->changed.at[i]);
        update_agenda(model, model->changed.at[i]);
    }
    for (int player = 0; player < PLAYERS; player++) {
        if (model->books.is_mailbox_changed[player]) {
            note_met(model, FIRST_MAILBOX + player);
            update_agenda(model, FIRST_MAILBOX + player);
        }
    }
}

void model_review_agendas(Model *model) {
    model->now_ms = model->clock_ms;
    for (int holder = 0; holder < FIRST_PILE + model->pile_count; holder++) {
        update_agenda(model, holder);
    }
    for (int mailbox = FIRST_MAILBOX; mailbox < PARTIES; mailbox++) {
        update_agenda(model, mailbox);
    }
}

// Whether another process has something to do before this one's next step.
static bool must_give_way(Model *model, const ProcessRule *process, const CatchUp *catch_up) {
    EACH_PROCESS(other) {
        int64_t due_ms = other->due_ms(model, catch_up->party);
        due_ms = MAX_OF(due_ms, catch_up->from_ms);
        if (other != process &&
            (other < process ? due_ms <= model->now_ms : due_ms < model->now_ms)) {
            return true;
        }
    }
    return false;
}

static const char *take_steps(Model *model, const ProcessRule *process, const CatchUp *catch_up) {
    int64_t due_ms = process->due_ms(model, catch_up->party);
    if (due_ms > catch_up->until_ms || catch_up->until_ms > model->clock_ms) {
        return "before that is due";
    }
    for (; due_ms <= catch_up->until_ms; due_ms = process->due_ms(model, catch_up->party)) {
        model->now_ms = MAX_OF(due_ms, catch_up->from_ms);
        if (must_give_way(model, process, catch_up)) {
            return "past something else that is due";
        }
        process->step(model, catch_up->party);
    }
    return NULL;
}

const char *model_catch_up(Model *model, const CatchUp *catch_up) {
    const ProcessRule *process = PROCESSES;
    while (process->cause != catch_up->cause) {
        process++;
    }
    begin_transaction(model);
    const char *fault = take_steps(model, process, catch_up);
    if (!fault && process->finish) {
        process->finish(model, catch_up->party);
    }
    if (!fault) {
        commit_transaction(model, NOBODY, (LedgerRecord){.cause = process->cause});
    }
    return fault;
}

Reason run_advance(Turn *turn) {
    REMEMBER(turn->model, turn->model->clock_ms);
    turn->model->clock_ms += turn->ask->operation.advance.seconds * 1000;
    return REASON_OK;
}
