// Keeps track of when each party next has something due, so that the judge can tell who is behind.
#include "turn.h"

enum { RETRY_MS = 1000 };

int64_t changed_ms(const Model *model, int party) {
    return model->agendas[party].changed_ms;
}

int64_t model_due_ms(const Model *model, int party) {
    const Agenda *agenda = &model->agendas[party];
    int64_t known_ms = MAX_OF(agenda->noticed_ms, agenda->excused_until_ms);
    return agenda->has_plans ? MAX_OF(agenda->due_ms, known_ms) : NEVER_MS;
}

void note_met(Model *model, int party) {
    if (model_due_ms(model, party) <= model->now_ms) {
        model->met_behind = party;
    }
}

void model_note_hold_ups(Model *model) {
    for (int player = 0; player < PLAYERS; player++) {
        if (model->queues[player].count &&
            share_of_events(model, events_in_use(model), player, 1) >= SHARE_USED_UP) {
            model->agendas[player].excused_until_ms = model->clock_ms + RETRY_MS;
        }
    }
}

void update_agenda(Model *model, int party) {
    Agenda *agenda = &model->agendas[party];
    int met_behind = model->met_behind;
    agenda->due_ms = first_due_ms(model, party);
    model->met_behind = met_behind;
    agenda->has_plans = agenda->due_ms != NEVER_MS;
    free(agenda->aged.at);
    agenda->aged = list_aged(model, party);
}

static void note_change(Model *model, int party) {
    Agenda *agenda = &model->agendas[party];
    note_met(model, party);
    agenda->changed_ms = agenda->noticed_ms = model->now_ms;
    agenda->has_new_catalog &= model->now_ms < model->clock_ms;
    update_agenda(model, party);
}

void update_agendas(Model *model) {
    LIST_EACH (i, model->changed) {
        note_change(model, model->changed.at[i]);
    }
    for (int player = 0; player < PLAYERS; player++) {
        if (model->books.is_mailbox_changed[player]) {
            note_change(model, FIRST_MAILBOX + player);
        }
    }
    model_note_hold_ups(model);
}

static void review_agenda(Model *model, int party, bool is_new_catalog) {
    model->agendas[party].has_new_catalog |= is_new_catalog;
    model->agendas[party].noticed_ms = model->clock_ms;
    update_agenda(model, party);
}

void model_review_agendas(Model *model, bool is_new_catalog) {
    model->now_ms = model->clock_ms;
    for (int holder = 0; holder < FIRST_PILE + model->pile_count; holder++) {
        review_agenda(model, holder, is_new_catalog);
    }
    for (int mailbox = FIRST_MAILBOX; mailbox < PARTIES; mailbox++) {
        review_agenda(model, mailbox, is_new_catalog);
    }
}
