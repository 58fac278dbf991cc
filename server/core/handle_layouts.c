// The game's requests about a whole inventory: its layout, an import, and its banks.
#include "change.h"
#include "digest.h"
#include "handlers.h"
#include "portable.h"
#include "relayout.h"
#include "rights.h"
#include "state.h"

#include <inttypes.h>

static Reason change_layout(Request *request, Owner *player, const Layout *layout) {
    Core *core = request->core;
    Inventory *next = inventory_create_like(player->inventory, layout);
    int64_t past_end = 0;
    Reason reason = relayout(&core->txn, player->inventory, next, &past_end);
    if (reason) {
        txn_rewind(&core->txn, 0);
        inventory_destroy(next);
        return reason;
    }
    if (past_end) {
        core_log(core, LOG_WARNING,
                 "%s has no room in the layout %s for %" PRId64
                 " stacks, which are kept past the end",
                 next->name, layout->key, past_end);
    }
    change_replace(core, player, next, false);
    request->answer.value = past_end;
    return REASON_OK;
}

Reason handle_set_layout(Request *request) {
    const WireSetLayout *asked = &request->operation.set_layout;
    const Layout *layout = catalog_layout(request->core->catalog, asked->layout);
    Owner *player = NULL;
    Reason reason = layout ? request_owner(request, OWNER_PLAYER, asked->player, &player)
                           : REASON_UNKNOWN_LAYOUT;
    if (reason || player->inventory) {
        return reason ? reason : change_layout(request, player, layout);
    }
    change_give_birth(request->core, player, layout);
    return REASON_OK;
}

Reason handle_import(Request *request) {
    const WireImport *asked = &request->operation.import;
    Core *core = request->core;
    Slice text = buffer_slice(&request->connection->upload);
    Owner *holder = NULL;
    Reason reason = request_holder(request, asked->owner, &holder);
    if (reason) {
        return reason;
    }
    txn_rewind(&core->txn, 0); // a new player's starting items are replaced too
    Inventory *next = NULL;
    Problem problem = {"the text that was uploaded does not have the request's hash"};
    reason =
        digest_short(text) == asked->hash
            ? inventory_import(&core->txn, core->catalog, holder->inventory, text, &next, &problem)
            : REASON_BAD_IMPORT;
    if (reason) {
        fail(&problem, "%s\n", problem.text);
        WIRE_PUT(&request->attached, DETAIL, detail, .text = slice_of(problem.text));
    } else {
        // The default layout may only stand in for one that the catalog lacks for now.
        bool has_stand_in =
            next->layout && !catalog_layout(core->catalog, slice_of(holder->layout));
        change_replace(core, holder, next, has_stand_in && !import_names_layout(text));
    }
    return reason;
}

Reason handle_allow_bank(Request *request) {
    const WireAllowBank *allow = &request->operation.allow_bank;
    Owner *player = NULL;
    Reason reason = request_existing(request, OWNER_PLAYER, allow->player, &player);
    if (reason) {
        return reason;
    }
    const Container *bank = inventory_container(player->inventory, allow->container);
    reason = bank && bank->purpose == PURPOSE_BANK
                 ? right_grant(request->core, player, allow->container, allow->seconds)
                 : REASON_NO_SUCH_SLOT;
    banks_recheck(request->core, player);
    return reason;
}

Reason handle_revoke_bank(Request *request) {
    const WireRevokeBank *revoke = &request->operation.revoke_bank;
    Owner *player = NULL;
    Reason reason = request_existing(request, OWNER_PLAYER, revoke->player, &player);
    if (!reason) {
        right_revoke(request->core, player, revoke->container);
        banks_recheck(request->core, player);
    }
    return reason;
}
