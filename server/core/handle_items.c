// The game's requests that make and destroy items.
#include "handlers.h"
#include "state.h"

static bool may_add_to(const Connection *connection, OwnerName owner) {
    const Claims *claims = &connection->session->claims;
    return claims->role == ROLE_GAME ||
           (claims->creative && owner.kind == OWNER_PLAYER && slice_is(owner.name, claims->name));
}

static Reason add_units(Request *request, Stack units) {
    const WireAdd *add = &request->operation.add;
    Txn *txn = &request->core->txn;
    Owner *holder = NULL;
    Reason reason = request_holder(request, add->owner, &holder);
    if (reason) {
        return reason;
    }
    Spot last = insert(txn, holder->inventory, &units);
    request->answer.leftover = units.count;
    if (last.container) {
        request->answer.container = slice_of(last.container->key);
        request->answer.slot = last.index;
        request->answer.value = txn_read(txn, last).serial;
    }
    return add->exact && units.count ? REASON_NO_ROOM : REASON_OK;
}

Reason handle_add(Request *request) {
    const WireAdd *add = &request->operation.add;
    if (!may_add_to(request->connection, add->owner)) {
        return REASON_NOT_ALLOWED;
    }
    return request_with_units(request, add->item, add->count, add->has_tags ? &add->tags : NULL,
                              add_units);
}

Reason handle_remove(Request *request) {
    const WireRemove *removal = &request->operation.remove;
    Amount amount = {catalog_item_by_id(request->core->catalog, removal->item), removal->count};
    Owner *holder = NULL;
    Reason reason =
        amount.item ? request_holder(request, removal->owner, &holder) : REASON_UNKNOWN_ITEM;
    if (reason) {
        return reason;
    }
    return withdraw(&request->core->txn, holder->inventory, amount, PURPOSES_CARRIED)
               ? REASON_NOT_ENOUGH
               : REASON_OK;
}

static Reason set_slot(Request *request, Stack stack) {
    const WireSetSlot *set = &request->operation.set_slot;
    Txn *txn = &request->core->txn;
    Owner *holder = NULL;
    Spot spot;
    Reason reason = request_holder(request, set->owner, &holder);
    reason =
        reason ? reason : inventory_spot(txn, holder->inventory, set->container, set->slot, &spot);
    if (reason) {
        return reason;
    }
    take(txn, spot, txn_read(txn, spot).count);
    return stack.count ? put_whole(txn, spot, stack) : REASON_OK;
}

Reason handle_set_slot(Request *request) {
    const WireSetSlot *set = &request->operation.set_slot;
    return set->count ? request_with_units(request, set->item, set->count,
                                           set->has_tags ? &set->tags : NULL, set_slot)
                      : set_slot(request, (Stack){0});
}
