// Making again what an undo's records destroyed.
#include "turn.h"

// Takes that many units off a move from nowhere.
static Lot remake(Model *model, LedgerMove *move, int64_t count) {
    Lot lot = move->units;
    lot.count = count;
    lot.contents = NULL;
    lot.marks = 0;
    lot.is_turned = false;
    lot.age = move->age;
    move->units.count -= count;
    if (move->units.count) {
        lot.identity = 0;
    }
    note_rule(model, RULE_RESTORED_SERIAL, lot.identity);
    note_rule(model, RULE_RESTORED_AGE, lot.age.slowing);
    return lot;
}

// Whether the bag, when it was destroyed, held anything that it did not hold `earlier`.
static bool has_gained(const Rack *last, const Rack *earlier) {
    for (int i = 0; last && i < last->used; i++) {
        const Lot *lot = &last->lots[i];
        const Lot *former = earlier ? &earlier->lots[i] : &(Lot){0};
        if (lot->count &&
            (!lots_are_equal(lot, former) || has_gained(lot->contents, former->contents) ||
             has_gained(former->contents, lot->contents))) {
            return true;
        }
    }
    return false;
}

// Of what it held, the stacks that are owed to the same party.
static Rack *refill(Model *model, LedgerMoves *owed, const Rack *held, int to) {
    Rack *contents = new_rack(model, BAG_ROOM);
    for (int i = 0; held && i < held->used; i++) {
        const Lot *former = &held->lots[i];
        LedgerMove *move = former->count ? move_owed(model, owed, NOBODY, former, true) : NULL;
        if (move && move->to == to && move->units.count >= former->count &&
            !has_gained(move->was.contents, former->contents)) {
            Lot *lot = &contents->lots[i];
            *lot = remake(model, move, former->count);
            lot->is_turned = former->is_turned;
            if (lot->item == CASE || lot->item == SACK) {
                lot->contents = refill(model, owed, move->was.contents, to);
            }
            give_identity(model, lot);
            contents->used = i + 1;
            note_rule(model, RULE_RESTORED_BAG, true);
        }
    }
    return contents;
}

void list_restored(Model *model, LedgerMoves *owed, Returns *returns) {
    for (int depth = BAG_DEPTH_MAX; depth >= 0; depth--) {
        LIST_EACH (i, *owed) {
            LedgerMove *move = &owed->at[i];
            if (move->from != NOBODY || !move->units.count || depth_of(&move->was) < depth) {
                continue;
            }
            Lot lot = remake(model, move, move->units.count);
            lot.contents = depth ? refill(model, owed, move->was.contents, move->to) : NULL;
            account_for(model, &lot, 1);
            LIST_ADD(*returns, (Return){move->to, lot});
        }
    }
}
