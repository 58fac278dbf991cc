#include "change.h"

#include "damage.h"
#include "following.h"
#include "mail.h"
#include "names.h"
#include "piles.h"
#include "publish.h"
#include "recent.h"
#include "settle.h"
#include "state.h"
#include "trade.h"
#include "views.h"
#include "watching.h"

#include <inttypes.h>

void change_include(Core *core, Owner *owner) {
    if (!owner->is_changed) {
        owner->is_changed = true;
        LIST_ADD(core->changed, owner);
    }
}

void change_create(Core *core, Owner *owner, Inventory *inventory) {
    slice_copy_text(slice_of(inventory->layout ? inventory->layout->key : NULL), owner->layout,
                    sizeof owner->layout);
    owner_set_inventory(core, owner, inventory);
    owner->is_new = true;
    change_include(core, owner);
}

void change_doom(Core *core, Owner *owner) {
    owner->is_doomed = true;
    change_include(core, owner);
}

Reason change_prepare_birth(Connection *asker, Owner *player) {
    Slice name = cached_name(&player->cached);
    NameRecord *record = NULL;
    Reason reason = names_get(asker->core, asker, name, &record);
    if (reason) {
        return reason;
    }
    if (names_has_player(record, name)) {
        damage_note(asker->core, cached_key(&player->cached));
        return REASON_LOAD_FAILED;
    }
    player->generation = names_generation(record, name);
    player->name_record = record;
    return REASON_OK;
}

void change_ensure_born(Core *core, Owner *player) {
    if (player->inventory == NULL) {
        change_give_birth(core, player, catalog_layout(core->catalog, slice_of(DEFAULT_LAYOUT)));
    }
}

static void count_all(Lines *lines, const Txn *txn, const Owner *owner, int64_t sign) {
    for (Walk walk = walk_over(txn, owner->inventory, PURPOSES_ALL); walk_next(&walk);) {
        if (!container_is_window(walk.spot.container)) {
            lines_add_stack(lines, owner_name(owner), walk.stack, sign);
        }
    }
}

void change_give_birth(Core *core, Owner *player, const Layout *layout) {
    change_create(core, player, inventory_create_player(cached_name(&player->cached), layout));
    LIST_EACH (i, layout->starting_items) {
        Amount gift = layout->starting_items.at[i];
        int64_t leftover = insert_new(&core->txn, player->inventory, gift);
        if (leftover) {
            core_log(core, LOG_WARNING,
                     "%s has no room for the starting item %s: %" PRId64 " skipped",
                     player->inventory->name, gift.item->key, leftover);
        }
    }
    count_all(&core->ledger.births, &core->txn, player, 1);
}

void change_replace(Core *core, Owner *owner, Inventory *next, bool keeps_layout) {
    count_all(&core->ledger.lines, &CONFIRMED, owner, -1);
    for (Walk walk = walk_over(&CONFIRMED, owner->inventory, PURPOSES_ALL); walk_next(&walk);) {
        if (!container_is_window(walk.spot.container)) {
            owner_save_slot(core, owner, walk.spot, (Stack){0});
        }
    }
    if (next->layout && !keeps_layout) {
        slice_copy_text(slice_of(next->layout->key), owner->layout, sizeof owner->layout);
    }
    inventory_destroy(owner->inventory);
    owner->inventory = next;
    recent_forget(owner);
    change_include(core, owner);
}

static void save_changed_slot(void *context, Spot spot, Stack before) {
    Core *core = context;
    Owner *owner = spot.container->inventory->keeper;
    Stack after = txn_read(&CONFIRMED, spot);
    change_include(core, owner);
    owner_save_slot(core, owner, spot, after);
    recent_note(owner, spot);
    lines_add_stack(&core->ledger.lines, owner_name(owner), before, -1);
    lines_add_stack(&core->ledger.lines, owner_name(owner), after, 1);
}

static void revise(Core *core, Owner *owner) {
    owner->inventory->revision++;
    owner_save_header(core, owner);
    publish_mark_owner(owner);
    if (owner->connection) {
        trade_recheck(owner->connection);
    } else if (owner_kind(owner) == OWNER_MAILBOX) {
        mail_drop_empty_letters(core, owner);
    }
}

void owner_destroy(Core *core, Owner *owner) {
    Reason reason = owner_kind(owner) == OWNER_CHEST ? REASON_NO_SUCH_CHEST : REASON_NO_SUCH_PLAYER;
    while (owner->viewers.count) {
        Connection *viewer = owner->viewers.at[0];
        view_close(viewer, (size_t)(view_of(viewer, owner) - viewer->views), reason);
    }
    watchers_dismiss(owner, reason);
    followers_dismiss(owner, reason);
    pile_forget(core, owner);
    if (owner_kind(owner) == OWNER_PLAYER) {
        names_remove_player(core, cached_name(&owner->cached));
    }
    owner_erase(core, owner);
}

void change_commit(Core *core, Deed deed) {
    settle(&core->txn, true);
    txn_commit(&core->txn, save_changed_slot, core);
    Owners emptied = {0};
    LIST_EACH (i, core->changed) {
        Owner *owner = core->changed.at[i];
        if (owner->is_new && owner_kind(owner) == OWNER_PLAYER) {
            names_add_player(core, cached_name(&owner->cached));
            owner_save_generation(core, owner);
        }
        owner->is_changed = owner->is_new = false;
        if (owner->is_doomed) {
            count_all(&core->ledger.lines, &CONFIRMED, owner, -1);
            owner_destroy(core, owner);
        } else if (owner_is_pile(core, owner) && !inventory_stacks(&CONFIRMED, owner->inventory)) {
            LIST_ADD(emptied, owner);
        } else {
            revise(core, owner);
        }
    }
    core->changed.count = 0;
    ledger_record(core, deed);
    piles_prolong(core, &core->ledger.moves);
    piles_vanish(core, &emptied, deed.by_game ? NULL : deed.by);
    free(emptied.at);
}

void change_abort(Core *core) {
    txn_rewind(&core->txn, 0);
    core->ledger.births.count = 0;
    LIST_EACH (i, core->changed) {
        Owner *owner = core->changed.at[i];
        if (owner->is_new) {
            owner_set_inventory(core, owner, NULL);
        }
        owner->is_changed = owner->is_new = owner->is_doomed = false;
    }
    core->changed.count = 0;
}
