// The game's remove by kind. Recipes by kind are in shared/rules/needs.c, since clients predict
// them.
#include "kinds/requests.h"

#include "dispatch/handling.h"
#include "rules/spending.h"

Reason handle_remove_any(Request *request) {
    const WireRemoveAny *removal = &request->operation.remove_any;
    const char *kind = map_get(&request->engine->catalog->kinds, removal->kind);
    if (kind == NULL) {
        return REASON_UNKNOWN_KIND;
    }
    Scope from;
    Reason reason = request_scope(request, &removal->from, VERB_CHANGE, &from);
    if (reason) {
        return reason;
    }
    Walk slots = scope_walk(request->txn, &from);
    slots.mark = txn_mark(request->txn); // a bag that this empties is still passed over
    int64_t missing = removal->count;
    for (Spending order = spending_over(slots, NULL); missing && spending_next(&order);) {
        Stack stack = order.walk.stack;
        if (item_is_of(stack.item, kind)) {
            missing -= slot_take(request->txn, order.walk.ref, MIN_OF(missing, stack.count)).count;
        }
    }
    return missing ? REASON_NOT_ENOUGH : REASON_OK;
}

const Feature KINDS_FEATURE = {.requests = KINDS_REQUESTS};
