#include "rules/action.h"

#include "rules/auto_arrange.h"

static Reason run_rule(PlayerAction *action, const Section *operation) {
    switch (operation->type) {
#define RUN_RULE(CONSTANT, Struct, name)                                                           \
    case SECTION_##CONSTANT:                                                                       \
        return action_##name(action, &operation->name);
        PREDICTED_REQUESTS(RUN_RULE)
#undef RUN_RULE
    default:
        return REASON_UNKNOWN_REQUEST;
    }
}

// What lies in a pile expires, so putting it there is as good as discarding it.
static Reason check_piles(const PlayerAction *action, size_t mark) {
    for (size_t i = 0; i < action->reach->chest_count; i++) {
        const Inventory *chest = action->reach->chests[i].inventory;
        Slice name = slice_of(chest->name);
        bool is_pile = slice_strip(&name, PILE_PREFIX);
        for (Walk walk = walk_over(action->txn, chest, PURPOSE_STORAGE);
             is_pile && walk_next(&walk);) {
            Stack was = txn_read_at(action->txn, mark, walk.ref);
            bool has_come = was.item != walk.stack.item || was.serial != walk.stack.serial ||
                            was.count < walk.stack.count;
            if (has_come && !stack_can_be_dropped(walk.stack)) {
                return REASON_CANNOT_DISCARD;
            }
        }
    }
    return REASON_OK;
}

Reason action_run(PlayerAction *action, const Section *operation) {
    REQUIRE(action->reach->own != NULL);
    size_t mark = txn_mark(action->txn);
    Reason reason = run_rule(action, operation);
    if (!reason && operation->type != SECTION_SORT) {
        reason = check_piles(action, mark);
    }
    if (reason) {
        txn_rewind(action->txn, mark);
    } else if (!action->is_arranged_later) {
        // A belt slot that the player empties has not lost its stack.
        auto_arrange(action->txn,
                     operation->type != SECTION_BELT && operation->type != SECTION_UNBELT);
    }
    return reason;
}
