// Letters to all players. The server chooses when each is delivered, and the model says to whom.
#include "turn.h"

#include <string.h>

enum { STACKS_TO_ALL_MAX = 512, DATA_BYTES_TO_ALL_MAX = 512 * 1024 };

Reason run_mail_all(Turn *turn) {
    const WireMailAll *asked = &turn->ask->operation.mail_all;
    Model *model = turn->model;
    KeptMailing mailing = {turn->ask->answered, .text = bytes_digest(asked->text),
                           .seconds = asked->seconds, .by = turn->asker->name,
                           .key = bytes_digest(turn->envelope->key)};
    Reason reason = check_text(asked->text);
    if (!reason) {
        reason = find_units(turn, asked->item, asked->count, asked->has_tags ? &asked->tags : NULL,
                            asked->data, &mailing.units);
    }
    if (reason) {
        return reason;
    }
    mailing.stack_size = rule_of(model, &mailing.units)->max_stack;
    int64_t stacks = (mailing.units.count + mailing.stack_size - 1) / mailing.stack_size;
    if (stacks > STACKS_TO_ALL_MAX ||
        stacks * (int64_t)strlen(text_of_data(mailing.units.data)) > DATA_BYTES_TO_ALL_MAX) {
        return REASON_NO_ROOM;
    }
    for (int player = 0; player < PLAYERS; player++) {
        mailing.due |= model->holders[player].exists << player;
    }
    REMEMBER(model, model->mailings.count);
    LIST_ADD(model->mailings, mailing);
    turn->outcome.value = turn->envelope->is_dry_run ? 0 : mailing.number;
    return REASON_OK;
}

void strike_from_mailings(Model *model, int player) {
    LIST_EACH (i, model->mailings) {
        KeptMailing *mailing = &model->mailings.at[i];
        if (mailing->due & 1 << player) {
            REMEMBER(model, mailing->due);
            mailing->due &= ~(1 << player);
            note_rule(model, RULE_ERASED_BEFORE_LETTER, true);
        }
    }
}

KeptMailing *model_mailing(const Model *model, int64_t number) {
    LIST_EACH (i, model->mailings) {
        if (model->mailings.at[i].number == number) {
            return &model->mailings.at[i];
        }
    }
    return NULL;
}

void serve_mailing(Model *model, KeptMailing *mailing, int player) {
    Lots lots = {0};
    for (int64_t left = mailing->units.count; left > 0; left -= mailing->stack_size) {
        LIST_ADD(lots, mailing->units);
        lots.at[lots.count - 1].count = MIN_OF(left, mailing->stack_size);
    }
    account_for(model, &mailing->units, 1);
    add_letter(model, player, NOBODY, mailing->text, mailing->seconds, lots.at, lots.count);
    free(lots.at);
    mailing->due &= ~(1 << player);
    mailing->delivered++;
}
