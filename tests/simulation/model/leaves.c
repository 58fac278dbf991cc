// How a player's rights to a chest combine, and what they then see of it.
#include "turn.h"

typedef struct {
    int verbs;
    const ChestRight *governing; // or NULL
    int scope;                   // of that
} Sum;

// Of two that are equal, the later governs.
static bool governs_over(const ChestRight *later, const ChestRight *earlier) {
    if (!earlier || !earlier->quota || !later->quota) {
        return !earlier || !later->quota;
    }
    return later->quota != earlier->quota ? later->quota > earlier->quota
                                          : later->period <= earlier->period;
}

static void add_right(const Model *model, const ChestRight rights[SCOPES], int scope, Sum *sum) {
    const ChestRight *right = &rights[scope];
    if (right->verbs && grant_is_in_force(model, right->grant)) {
        sum->verbs |= right->verbs;
        if ((right->verbs & MAY_WITHDRAW) && governs_over(right, sum->governing)) {
            *sum = (Sum){sum->verbs, right, scope};
        }
    }
}

static void add_rights(const Model *model, int player, const Holder *chest, int scope, Sum *sum) {
    add_right(model, chest->rights[player], scope, sum);
    for (int group = 0; group < GROUPS; group++) {
        if (chest->rights[PLAYERS + group][scope].verbs &&
            grant_is_in_force(model, model->holders[player].groups[group])) {
            add_right(model, chest->rights[PLAYERS + group], scope, sum);
        }
    }
}

Leave model_leave(const Model *model, int player, int chest, int scope) {
    const Holder *holder = &model->holders[chest];
    if (chest < PLAYERS || holder->is_public) {
        return (Leave){MAY_ALL};
    }
    Sum sum = {0};
    add_rights(model, player, holder, WHOLE_CHEST, &sum);
    if (scope != WHOLE_CHEST) {
        add_rights(model, player, holder, scope, &sum);
    }
    if (!sum.governing || !sum.governing->quota) {
        return (Leave){sum.verbs};
    }
    Withdrawals count = holder->counts[player][sum.scope];
    count = model->clock_ms < count.until_ms ? count : (Withdrawals){0};
    return (Leave){sum.verbs,
                   sum.governing->quota,
                   sum.governing->period,
                   MAX_OF(sum.governing->quota - count.units, 0),
                   count.until_ms,
                   sum.scope == WHOLE_CHEST};
}

bool model_is_unlimited(const Model *model, int player, int chest) {
    Leave leave = model_leave(model, player, chest, WHOLE_CHEST);
    return leave.verbs == MAY_ALL && !leave.quota;
}

bool model_has_right(const Model *model, int player, int chest) {
    int scope = WHOLE_CHEST;
    while (scope >= 0 && !model_leave(model, player, chest, scope).verbs) {
        scope--;
    }
    return scope >= 0 && (chest < FIRST_PILE || model->clock_ms < model->holders[chest].expires_ms);
}

int rack_of(const Model *model, const Box *box) {
    int rack = 0;
    while (rack < RACKS && model->holders[box->holder].racks[rack] != box->rack) {
        rack++;
    }
    return rack;
}

int racks_without(const Model *model, int player, int chest, int verb) {
    int racks = 0;
    for (int rack = 0; rack < RACKS; rack++) {
        racks |= !(model_leave(model, player, chest, rack).verbs & verb) << rack;
    }
    return racks;
}

bool is_out_of_sight(const Turn *turn, int holder, Slice container) {
    if (holder < PLAYERS) {
        return false;
    }
    int scope = container.size ? WHOLE_CHEST : usual_rack(layout_in_force(turn->model, holder));
    for (int rack = 0; rack < RACKS; rack++) {
        scope = slice_is(container, RACK_KEYS[rack]) ? rack : scope;
    }
    bool is_hidden = !model_leave(turn->model, turn->asker->player, holder, scope).verbs;
    note_rule(turn->model, RULE_HIDDEN_NAMED, is_hidden);
    return is_hidden;
}
