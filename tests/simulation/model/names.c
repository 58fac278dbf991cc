// Players' names: those that look alike, and those that an erasure frees.
#include "turn.h"

#include <string.h>

Reason check_spelling(const Turn *turn, int player) {
    Model *model = turn->model;
    int first = NOBODY;
    int namesakes = 0;
    for (int other = 0; other < PLAYERS; other++) {
        if (model->holders[other].exists &&
            strcmp(FOLDED_NAMES[other], FOLDED_NAMES[player]) == 0) {
            namesakes++;
            bool is_first = first == NOBODY || strcmp(HOLDER_NAMES[other], HOLDER_NAMES[first]) < 0;
            first = is_first ? other : first;
        }
    }
    if (namesakes == 0 || model->holders[player].exists) {
        return REASON_OK;
    }
    if (turn->envelope->allows_similar) {
        model->rarities.uses_leave = true;
        return REASON_OK;
    }
    model->rarities.has_several_namesakes = namesakes > 1;
    model->rarities.has_newborn_namesake = upheaval_of(model, first) != NULL;
    model->at_fault = first;
    return REASON_SIMILAR_NAME;
}

// The judge ends the showings, since it must first tell their watchers.
void disinherit(Model *model, int player) {
    for (int chest = PLAYERS; chest < FIRST_PILE + model->pile_count; chest++) {
        forget_grantee(model, chest, player);
    }
    for (Mailbox *mailbox = model->mailboxes; mailbox < model->mailboxes + PLAYERS; mailbox++) {
        for (int i = 0; i < mailbox->count; i++) {
            if (mailbox->letters[i].sender == player) {
                REMEMBER(model, mailbox->letters[i].is_sender_erased);
                mailbox->letters[i].is_sender_erased = true;
            }
        }
    }
}
