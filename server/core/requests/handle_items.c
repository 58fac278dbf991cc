// The game's requests that make and destroy items.
#include "craft.h"
#include "handlers.h"
#include "mail.h"
#include "state.h"

static bool may_add(const Connection *connection, const WireAdd *add) {
    const Claims *claims = &connection->session->claims;
    if (add->excess == EXCESS_MAILED && add->to.owner.kind != OWNER_PLAYER) {
        return false;
    }
    return claims->role == ROLE_GAME ||
           (claims->creative && add->to.owner.kind == OWNER_PLAYER &&
            slice_is(add->to.owner.name, claims->name) && add->to.extent == EXTENT_ALL &&
            add->excess <= EXCESS_REFUSED);
}

static Reason spill_leftover(Request *request, const Inventory *source, Stack units) {
    Owner *pile = NULL;
    Reason reason = request_pile_of(request, units, &pile);
    if (!reason) {
        request_dropped(request, pile, source, request->answer.leftover, 0);
    }
    return reason;
}

static Reason add_units(Request *request, Stack units) {
    const WireAdd *add = &request->operation.add;
    Txn *txn = &request->core->txn;
    Scope to;
    Reason reason = request_scope(request, &add->to, &to);
    if (reason) {
        return reason;
    }
    Intake intake = scope_intake(&to);
    Spot last = scope_insert(txn, &to, &intake, &units);
    request->answer.leftover = units.count;
    if (last.container) {
        slice_copy_text(slice_of(last.container->key), request->container,
                        sizeof request->container);
        request->answer.container = slice_of(request->container);
        request->answer.slot = last.index;
        request->answer.value = txn_read(txn, last).serial;
    }
    // A key is spent by success, so nothing could deliver the leftover later.
    if (units.count == 0 || (add->excess == EXCESS_LEFT && request->key.size == 0)) {
        return REASON_OK;
    }
    if (add->excess == EXCESS_MAILED) {
        return mail_post_units(request, add->to.owner.name, (Slice){0}, units);
    }
    return add->excess == EXCESS_SPILLED ? spill_leftover(request, to.inventory, units)
                                         : REASON_NO_ROOM;
}

Reason handle_add(Request *request) {
    const WireAdd *add = &request->operation.add;
    if (!may_add(request->connection, add)) {
        return REASON_NOT_ALLOWED;
    }
    return request_with_units(request, add->item, add->count, add->has_tags ? &add->tags : NULL,
                              add_units);
}

Reason handle_remove(Request *request) {
    const WireRemove *removal = &request->operation.remove;
    Amount amount = {catalog_item_by_id(request->core->catalog, removal->item), removal->count};
    Scope from;
    Reason reason =
        amount.item ? request_scope(request, &removal->from, &from) : REASON_UNKNOWN_ITEM;
    return reason || !scope_withdraw(&request->core->txn, &from, amount) ? reason
                                                                         : REASON_NOT_ENOUGH;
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

Reason handle_craft_in(Request *request) {
    const WireCraftIn *asked = &request->operation.craft_in;
    const Recipe *recipe = catalog_recipe_at(request->core->catalog, asked->recipe);
    Owner *holder = NULL;
    Reason reason = recipe ? request_holder(request, asked->owner, &holder) : REASON_UNKNOWN_RECIPE;
    request->answer.value = asked->times;
    return reason ? reason
                  : craft(&request->core->txn, holder->inventory, recipe, &request->answer.value,
                          asked->up_to);
}
