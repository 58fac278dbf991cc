#include "rules/spending.h"

enum { WORTH_PLAIN, WORTH_ORDINARY, WORTH_SPECIAL, WORTHS };

static int worth_of(Stack stack) {
    if (details_are_plain(stack_details(stack))) {
        return WORTH_PLAIN;
    }
    return details_are_ordinary(stack.item, stack_details(stack)) ? WORTH_ORDINARY : WORTH_SPECIAL;
}

static void begin_pass(Spending *spending, int worth, Purpose purpose) {
    spending->worth = worth;
    spending->purpose = purpose;
    spending->walk = spending->slots;
    spending->walk.purposes &= purpose;
}

Spending spending_over(Walk slots, const Item *only) {
    Spending spending = {slots, only};
    begin_pass(&spending, WORTH_PLAIN, PURPOSE_STORAGE);
    return spending;
}

bool spending_next(Spending *spending) {
    while (spending->worth < WORTHS) {
        while (spending->walk.purposes && walk_next(&spending->walk)) {
            Stack stack = spending->walk.stack;
            bool is_wanted = spending->only == NULL || spending->only == stack.item;
            if (is_wanted && stack_length(stack) == 0 && worth_of(stack) == spending->worth) {
                return true;
            }
        }
        if (spending->purpose == PURPOSE_BANK) {
            begin_pass(spending, spending->worth + 1, PURPOSE_STORAGE);
        } else {
            begin_pass(spending, spending->worth, spending->purpose * 2);
        }
    }
    return false;
}

int64_t slots_withdraw(Txn *txn, Walk slots, Amount amount) {
    REQUIRE(amount.item != NULL && amount.count >= 0);
    for (Spending order = spending_over(slots, amount.item);
         amount.count && spending_next(&order);) {
        int64_t count = MIN_OF(amount.count, order.walk.stack.count);
        amount.count -= slot_take(txn, order.walk.ref, count).count;
    }
    return amount.count;
}

int64_t inventory_withdraw(Txn *txn, const Inventory *inventory, Amount amount, Purpose purposes) {
    return slots_withdraw(txn, walk_over(txn, inventory, purposes), amount);
}
