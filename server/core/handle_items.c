// The game's requests that make and destroy items.
#include "handlers.h"
#include "state.h"

static Reason find_item_and_holder(Request *request, int64_t id, OwnerName name, const Item **item,
                                   Owner **holder) {
    *item = catalog_item_by_id(request->core->catalog, id);
    return *item ? request_holder(request, name, holder) : REASON_UNKNOWN_ITEM;
}

static bool may_add_to(const Connection *connection, OwnerName owner) {
    const Claims *claims = &connection->session->claims;
    return claims->role == ROLE_GAME ||
           (claims->creative && owner.kind == OWNER_PLAYER && slice_is(owner.name, claims->name));
}

Reason handle_add(Request *request) {
    const WireAdd *add = &request->operation.add;
    if (!may_add_to(request->connection, add->owner)) {
        return REASON_NOT_ALLOWED;
    }
    const Item *item = NULL;
    Owner *holder = NULL;
    Reason reason = find_item_and_holder(request, add->item, add->owner, &item, &holder);
    if (reason) {
        return reason;
    }
    Inserted inserted = insert(&request->core->txn, holder->inventory, item, add->count);
    request->answer.leftover = inserted.leftover;
    if (inserted.last.container) {
        request->answer.container = slice_of(inserted.last.container->key);
        request->answer.slot = inserted.last.index;
    }
    return add->exact && inserted.leftover ? REASON_NO_ROOM : REASON_OK;
}

Reason handle_remove(Request *request) {
    const WireRemove *removal = &request->operation.remove;
    const Item *item = NULL;
    Owner *holder = NULL;
    Reason reason = find_item_and_holder(request, removal->item, removal->owner, &item, &holder);
    if (reason) {
        return reason;
    }
    int64_t missing =
        withdraw(&request->core->txn, holder->inventory, item, removal->count, PURPOSE_CURSOR);
    return missing ? REASON_NOT_ENOUGH : REASON_OK;
}

Reason handle_set_slot(Request *request) {
    const WireSetSlot *set = &request->operation.set_slot;
    Txn *txn = &request->core->txn;
    const Item *item = catalog_item_by_id(request->core->catalog, set->item);
    Owner *holder = NULL;
    Spot spot;
    Reason reason =
        item || !set->count ? request_holder(request, set->owner, &holder) : REASON_UNKNOWN_ITEM;
    if (!reason) {
        Place place = {OWN_INVENTORY, set->container, set->slot};
        reason = reach_spot(&(Reach){.own = holder->inventory}, txn, place, &spot);
    }
    if (reason) {
        return reason;
    }
    take(txn, spot, txn_read(txn, spot).count);
    if (set->count && put(txn, spot, item, set->count) < set->count) {
        return slot_cap(spot, item) ? REASON_OVER_CAP : REASON_NOT_ACCEPTED;
    }
    return REASON_OK;
}
