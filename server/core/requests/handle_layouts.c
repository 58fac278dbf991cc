// The game's requests about a whole inventory: its layout, and an import.
#include "change.h"
#include "digest.h"
#include "handlers.h"
#include "portable.h"
#include "relayout.h"
#include "state.h"

#include <inttypes.h>

// The effect's number says whether the owner keeps the name of its layout.
static void replace(Request *request, const Effect *effect) {
    change_replace(request->core, effect->owner, effect->next, effect->number);
}

static Reason change_layout(Request *request, Owner *player, const Layout *layout) {
    Core *core = request->core;
    Inventory *next = inventory_create_like(player->inventory, layout);
    int64_t past_end = 0;
    Reason reason = relayout(&core->txn, player->inventory, next, &past_end);
    if (reason) {
        txn_rewind(&core->txn, 0);
        inventory_destroy(next);
        return reason == REASON_LIMIT_REACHED
                   ? request_limit(request, "a player's stacks", PLAYER_STACKS_MAX)
                   : reason;
    }
    if (past_end && !request->is_dry_run) {
        core_log(core, LOG_WARNING,
                 "%s has no room in the layout %s for %" PRId64
                 " stacks, which are kept past the end",
                 next->name, layout->key, past_end);
    }
    request->answer.value = past_end;
    return request_later(request, (Effect){replace, player, .next = next});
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
    reason = request_prepare_birth(request, player);
    if (!reason) {
        change_give_birth(request->core, player, layout);
    }
    return reason;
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
    // After a success, the problem is a note on what was passed over, if anything was.
    if (*problem.text) {
        fail(&problem, "%s\n", problem.text);
        WIRE_PUT(&request->attached, DETAIL, detail, .text = slice_of(problem.text));
    }
    if (!reason) {
        // The default layout may only stand in for one that the catalog lacks for now.
        bool has_stand_in =
            next->kind == OWNER_PLAYER && !catalog_layout(core->catalog, slice_of(holder->layout));
        request_later(request,
                      (Effect){replace, holder,
                               .number = has_stand_in && !import_names_layout(text), .next = next});
    }
    return reason;
}
