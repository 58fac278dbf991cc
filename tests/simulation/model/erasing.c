// What becomes of an erased player's name. No simulated account has another player's name, so only
// chests can still hold what was bound to it.
#include "turn.h"

// NOBODY unless it is a player's name.
static int player_called(int name) {
    return name >= FIRST_PLAYERS_NAME && name < FIRST_ACCOUNT ? name - FIRST_PLAYERS_NAME : NOBODY;
}

static const PastErasure *find_erasure(const Model *model, int player, bool is_event,
                                       int64_t number, bool is_binding) {
    LIST_EACH (i, model->books.erasures) {
        const PastErasure *erasure = &model->books.erasures.at[i];
        if (erasure->player == player && !(is_binding && erasure->keeps_bindings) &&
            number <= (is_event ? erasure->last_event : erasure->last_record)) {
            return erasure;
        }
    }
    return NULL;
}

const PastErasure *erasure_in_record(const Model *model, int player, int64_t number) {
    return find_erasure(model, player, false, number, false);
}

const PastErasure *erasure_in_event(const Model *model, int player, int64_t number) {
    return find_erasure(model, player, true, number, false);
}

bool is_binding_erased_in_record(const Model *model, int name, int64_t number) {
    return name && find_erasure(model, player_called(name), false, number, true);
}

bool is_binding_erased_in_event(const Model *model, int name, int64_t number) {
    return name && find_erasure(model, player_called(name), true, number, true);
}

Lot as_cleaned_in_record(Model *model, Lot lot, int64_t number) {
    if (is_binding_erased_in_record(model, lot.bound_to, number)) {
        lot.bound_to = NAME_OF_THE_ERASED;
    }
    const Rack *contents = lot.contents;
    lot.contents = contents ? new_rack(model, contents->room) : NULL;
    for (; contents && lot.contents->used < contents->used; lot.contents->used++) {
        lot.contents->lots[lot.contents->used] =
            as_cleaned_in_record(model, contents->lots[lot.contents->used], number);
    }
    return lot;
}

static bool has_binding(const Rack *rack, int name) {
    for (int i = 0; rack && i < rack->used; i++) {
        if (rack->lots[i].bound_to == name || has_binding(rack->lots[i].contents, name)) {
            return true;
        }
    }
    return false;
}

static bool has_name(const Holder *chest, int name) {
    bool has = chest->own_name == name;
    for (int rack = 0; rack < RACKS; rack++) {
        has |= has_binding(chest->racks[rack], name);
    }
    return has;
}

void note_erasure(Model *model, int player) {
    int name = FIRST_PLAYERS_NAME + player;
    bool keeps_bindings = model->holders[player].own_name == name;
    REMEMBER(model, model->books.erasures.count);
    LIST_ADD(model->books.erasures, (PastErasure){player, keeps_bindings});
    for (int i = PLAYERS; !keeps_bindings && i < FIRST_PILE + model->pile_count; i++) {
        Holder *chest = &model->holders[i];
        if (has_name(chest, name)) {
            REMEMBER(model, chest->doomed_names);
            chest->doomed_names |= 1 << name;
        }
    }
}

void close_erasure(Model *model) {
    PastErasure *erasure = &model->books.erasures.at[model->books.erasures.count - 1];
    erasure->last_record = (int64_t)model->books.records.count;
    erasure->last_event = (int64_t)model->events.count;
}

static void clean_name(int *name, int doomed_names) {
    *name = doomed_names & 1 << *name ? NAME_OF_THE_ERASED : *name;
}

static void clean_rack(Rack *rack, int doomed_names) {
    for (int i = 0; rack && i < rack->used; i++) {
        clean_name(&rack->lots[i].bound_to, doomed_names);
        clean_rack(rack->lots[i].contents, doomed_names);
    }
}

void model_clean_chest(Model *model, int chest) {
    begin_transaction(model);
    Holder *holder = &model->holders[chest];
    clean_name(&holder->own_name, holder->doomed_names);
    for (int rack = 0; rack < RACKS; rack++) {
        clean_rack(holder->racks[rack], holder->doomed_names);
    }
    holder->doomed_names = 0;
    holder->revision += holder->revision != REVISION_UNSEEN;
    recount_in_silence(model, chest);
    LIST_ADD(model->changed, chest);
    update_agenda(model, chest);
}
