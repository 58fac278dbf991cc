// Letters that expire: see docs/economy.md. The game's are destroyed when their mailbox catches up.
// The server chooses when a player's goes back, and the model says whether it may.
#include "turn.h"

enum { RETURNED_LETTERS_MAX = 32 };

#define EACH_LETTER(letter, mailbox)                                                               \
    for (const KeptLetter *letter = (mailbox)->letters;                                            \
         letter < (mailbox)->letters + (mailbox)->count; letter++)

bool letter_has_expired(const Model *model, const KeptLetter *letter) {
    return model->clock_ms >= letter->ends_ms;
}

int64_t letter_end_ms(const Model *model, int sender, int64_t seconds) {
    if (seconds == 0) {
        seconds = sender == NOBODY ? model->edition->games_letter_seconds
                                   : model->edition->players_letter_seconds;
    }
    return seconds > 0 ? model->clock_ms + seconds * 1000 : NEVER_MS;
}

// Of the letters that have not expired.
typedef struct {
    int letters;
    int returned;
    int64_t stacks;
} Load;

static Load load_of(const Model *model, int player) {
    Load load = {0};
    EACH_LETTER(letter, &model->mailboxes[player]) {
        if (!letter_has_expired(model, letter)) {
            load.letters++;
            load.returned += letter->is_returned;
            load.stacks += stacks_in_letter(letter);
        }
    }
    return load;
}

Reason check_own_mailbox(Model *model, int sender) {
    if (model->edition->players_letter_seconds == 0) {
        return REASON_OK;
    }
    note_met(model, FIRST_MAILBOX + sender);
    Load load = load_of(model, sender);
    note_rule(model, RULE_RETURNS_UNCLAIMED, load.returned >= RETURNED_LETTERS_MAX);
    bool is_crowded = load.returned >= RETURNED_LETTERS_MAX || load.letters >= LETTERS_MAX / 2 ||
                      load.stacks >= MAILED_STACKS_MAX / 2;
    return is_crowded ? REASON_LIMIT_REACHED : REASON_OK;
}

static void empty_letter(Model *model, int player, const KeptLetter *letter) {
    for (int i = 0; i < letter->stacks->used; i++) {
        write_in_letter(model, player, &letter->stacks->lots[i], (Lot){0});
    }
}

static void destroy_letter(Model *model, int player, const KeptLetter *letter) {
    account_for(model, &(Lot){.contents = letter->stacks}, -1);
    empty_letter(model, player, letter);
}

int64_t letters_due_ms(Model *model, int party) {
    int64_t due_ms = NEVER_MS;
    if (party < FIRST_MAILBOX) {
        return due_ms;
    }
    EACH_LETTER(letter, &model->mailboxes[party - FIRST_MAILBOX]) {
        if (letter->sender == NOBODY && rack_units(letter->stacks)) {
            due_ms = MIN_OF(due_ms, letter->ends_ms);
        }
    }
    return due_ms;
}

void destroy_due_letters(Model *model, int party) {
    int player = party - FIRST_MAILBOX;
    int64_t due_ms = letters_due_ms(model, party);
    EACH_LETTER(letter, &model->mailboxes[player]) {
        if (letter->sender == NOBODY && letter->ends_ms == due_ms) {
            destroy_letter(model, player, letter);
            note_rule(model, RULE_LETTER_DESTROYED, true);
        }
    }
}

static bool can_go_back(const Model *model, const KeptLetter *letter) {
    if (letter->is_sender_erased) {
        return true;
    }
    Load load = load_of(model, letter->sender);
    return load.letters < LETTERS_MAX / 2 &&
           load.stacks + stacks_in_letter(letter) <= MAILED_STACKS_MAX / 2;
}

bool model_may_return(const Model *model, const KeptLetter *letter) {
    return letter->sender != NOBODY && letter_has_expired(model, letter) &&
           can_go_back(model, letter);
}

void model_return_letter(Model *model, int player, const KeptLetter *letter) {
    begin_transaction(model);
    if (letter->is_sender_erased) {
        destroy_letter(model, player, letter);
    } else {
        return_to_sender(model, letter);
        empty_letter(model, player, letter);
    }
    commit_transaction(model, NOBODY, (LedgerRecord){.cause = BY_LETTER_RETURN});
}

void note_crowded_mailbox(Model *model, int player) {
    Load load = load_of(model, player);
    Mailbox *mailbox = &model->mailboxes[player];
    bool is_crowded = load.letters >= LETTERS_MAX / 2 || load.stacks >= MAILED_STACKS_MAX / 4;
    if (mailbox->is_crowded || is_crowded) {
        mailbox->crowded_ms = model->clock_ms;
    }
    mailbox->is_crowded = is_crowded;
}
