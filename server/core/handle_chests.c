// The game's requests that make and destroy chests, and say who may reach them.
#include "change.h"
#include "handlers.h"
#include "piles.h"
#include "rights.h"
#include "state.h"

Reason handle_create_chest(Request *request) {
    const WireCreateChest *create = &request->operation.create_chest;
    Owner *chest = NULL;
    Slice name = create->chest;
    Reason reason = slice_strip(&name, PILE_PREFIX)
                        ? REASON_BAD_NAME
                        : request_owner(request, OWNER_CHEST, create->chest, &chest);
    if (reason || chest->inventory) {
        return reason ? reason : REASON_ALREADY_EXISTS;
    }
    owner_set_inventory(request->core, chest,
                        inventory_create_chest(create->chest, (uint32_t)create->slots));
    chest->is_public = create->is_public;
    change_include(request->core, chest);
    return REASON_OK;
}

static bool is_empty(const Txn *txn, const Inventory *inventory) {
    return inventory_stacks(txn, inventory) == 0;
}

static Reason commit_and_destroy(Core *core, Owner *chest) {
    change_commit(core);
    if (chest->inventory) { // an emptied pile is gone already
        chest_destroy(core, chest);
    }
    return REASON_OK;
}

Reason handle_destroy_chest(Request *request) {
    const WireDestroyChest *asked = &request->operation.destroy_chest;
    Owner *chest = NULL;
    Reason reason = request_existing(request, OWNER_CHEST, asked->chest, &chest);
    if (reason) {
        return reason;
    }
    bool may_go = asked->discard || is_empty(&request->core->txn, chest->inventory);
    return may_go ? commit_and_destroy(request->core, chest) : REASON_NOT_EMPTY;
}

Reason handle_destroy_chest_into(Request *request) {
    const WireDestroyChestInto *asked = &request->operation.destroy_chest_into;
    Txn *txn = &request->core->txn;
    Owner *chest = NULL;
    Owner *heir = NULL;
    Reason reason = request_existing(request, OWNER_CHEST, asked->chest, &chest);
    reason = reason ? reason : request_holder(request, asked->heir, &heir);
    if (reason) {
        return reason;
    }
    if (heir == chest) {
        return is_empty(txn, chest->inventory) ? commit_and_destroy(request->core, chest)
                                               : REASON_NOT_EMPTY;
    }
    bool all_fit = send_all_across(txn, chest->inventory, heir->inventory) == 0;
    return all_fit ? commit_and_destroy(request->core, chest) : REASON_NO_ROOM;
}

Reason handle_allow(Request *request) {
    const WireAllow *allow = &request->operation.allow;
    Owner *chest = NULL;
    Reason reason = request_existing(request, OWNER_CHEST, allow->chest, &chest);
    return reason ? reason : right_grant(request->core, chest, allow->player, allow->seconds);
}

Reason handle_revoke(Request *request) {
    const WireRevoke *revoke = &request->operation.revoke;
    Owner *chest = NULL;
    Reason reason = request_existing(request, OWNER_CHEST, revoke->chest, &chest);
    if (!reason) {
        right_revoke(request->core, chest, revoke->player);
        viewers_recheck(chest);
    }
    return reason;
}

Reason handle_set_public(Request *request) {
    const WireSetPublic *set = &request->operation.set_public;
    Owner *chest = NULL;
    Reason reason = request_existing(request, OWNER_CHEST, set->chest, &chest);
    if (!reason) {
        chest->is_public = set->is_public;
        owner_save_header(request->core, chest);
        viewers_recheck(chest);
    }
    return reason;
}
