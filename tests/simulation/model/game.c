// The game's operations on players, chests and rights.
#include "turn.h"

// A player's list is always bounded by its weight, but stacks can pile up past a container's end.
enum { PLAYER_RACK_ROOM = 256, CHEST_ROOM = 64 };

Reason check_guards(const Turn *turn, int own) {
    for (int i = 0; i < turn->ask->guard_count; i++) {
        WireGuard guard = turn->ask->guards[i];
        int holder = guard.inventory == OWN_INVENTORY ? own : holder_reached(turn, guard.inventory);
        if (holder == NOBODY) {
            return REASON_NOT_OPEN;
        }
        if (turn->model->holders[holder].revision != guard.revision) {
            return REASON_STALE_REVISION;
        }
    }
    return REASON_OK;
}

// Finds the holder that an operation names first, which is the one that its guards are about.
Reason find_guarded(const Turn *turn, int64_t kind, Slice name, int *holder) {
    *holder = holder_named(kind, name);
    return check_guards(turn, *holder);
}

Reason check_exists(const Turn *turn, int holder) {
    if (turn->model->holders[holder].exists) {
        return REASON_OK;
    }
    return holder < PLAYERS ? REASON_NO_SUCH_PLAYER : REASON_NO_SUCH_CHEST;
}

Reason find_existing(const Turn *turn, int64_t kind, Slice name, int *holder) {
    Reason reason = find_guarded(turn, kind, name, holder);
    return reason ? reason : check_exists(turn, *holder);
}

void bring_about(Model *model, int holder) {
    Holder *made = &model->holders[holder];
    REMEMBER(model, *made);
    *made = (Holder){.exists = true, .revision = REVISION_UNSEEN};
    for (int rack = 0; rack < RACKS; rack++) {
        if (holder < PLAYERS || rack == MAIN) {
            made->racks[rack] = new_rack(model, holder < PLAYERS ? PLAYER_RACK_ROOM : CHEST_ROOM);
        }
    }
}

void give_birth(Model *model, int player, int layout) {
    bring_about(model, player);
    model->holders[player].layout = layout;
    for (int i = 0; i < DOSES; i++) {
        Lot gift = new_units(model, layout_in_force(model, player)->starting_items[i]);
        create(model, &gift, player);
    }
}

static Reason ready_to_receive(const Turn *turn, int holder) {
    if (holder < PLAYERS && !turn->model->holders[holder].exists) {
        give_birth(turn->model, holder, 0);
    }
    return check_exists(turn, holder);
}

Reason find_receiver(const Turn *turn, OwnerName owner, int *holder) {
    Reason reason = find_guarded(turn, owner.kind, owner.name, holder);
    return reason ? reason : ready_to_receive(turn, *holder);
}

Reason find_units(const Turn *turn, int64_t id, int64_t count, const Packed *tags, Lot *units) {
    *units = new_units(turn->model,
                       (Dose){count ? item_numbered(turn->model->edition, id) : NO_ITEM, count});
    units->tags = tags ? tag_values_of(*tags) : units->tags;
    return count && units->item == NO_ITEM ? REASON_UNKNOWN_ITEM : REASON_OK;
}

Reason run_add(Turn *turn) {
    const WireAdd *add = &turn->ask->operation.add;
    int player = turn->asker->player;
    if (player != NOBODY &&
        (!turn->asker->is_creative || holder_named(add->owner.kind, add->owner.name) != player)) {
        return REASON_NOT_ALLOWED;
    }
    Lot wanted;
    int holder = NOBODY;
    Reason reason =
        find_units(turn, add->item, add->count, add->has_tags ? &add->tags : NULL, &wanted);
    reason = reason ? reason : find_receiver(turn, add->owner, &holder);
    if (reason) {
        return reason;
    }
    Slot last = create(turn->model, &wanted, holder);
    turn->verdict = (Verdict){.leftover = wanted.count,
                              .container = last.box.key,
                              .slot = last.index,
                              .identity = last.box.key ? lot_in(&last)->identity : 0};
    return add->exact && wanted.count ? REASON_NO_ROOM : REASON_OK;
}

Reason run_remove(Turn *turn) {
    const WireRemove *asked = &turn->ask->operation.remove;
    Lot wanted;
    int holder = NOBODY;
    Reason reason = find_units(turn, asked->item, asked->count, NULL, &wanted);
    reason = reason ? reason : find_receiver(turn, asked->owner, &holder);
    if (reason) {
        return reason;
    }
    return consume(turn->model, (Dose){wanted.item, wanted.count}, holder, CARRIED)
               ? REASON_OK
               : REASON_NOT_ENOUGH;
}

Reason run_set_slot(Turn *turn) {
    const WireSetSlot *set = &turn->ask->operation.set_slot;
    Lot wanted;
    int holder = NOBODY;
    Slot slot;
    Reason reason =
        find_units(turn, set->item, set->count, set->has_tags ? &set->tags : NULL, &wanted);
    reason = reason ? reason : find_receiver(turn, set->owner, &holder);
    reason = reason ? reason : find_slot(turn->model, holder, set->container, set->slot, &slot);
    if (reason) {
        return reason;
    }
    destroy(turn->model, &slot, COUNT_MAX);
    reason = wanted.count ? check_whole(turn->model, &slot, &wanted) : REASON_OK;
    account_for(turn->model, &wanted, 1);
    pour_into(turn->model, &wanted, &slot);
    return reason;
}

Reason run_create_chest(Turn *turn) {
    const WireCreateChest *asked = &turn->ask->operation.create_chest;
    int chest = holder_named(OWNER_CHEST, asked->chest);
    Reason reason = chest >= FIRST_PILE ? REASON_BAD_NAME : check_guards(turn, chest);
    if (reason || turn->model->holders[chest].exists) {
        return reason ? reason : REASON_ALREADY_EXISTS;
    }
    bring_about(turn->model, chest);
    turn->model->holders[chest].slots = (int)asked->slots;
    turn->model->holders[chest].is_public = asked->is_public;
    return REASON_OK;
}

// Returns whether it held anything.
bool wipe(Model *model, int holder) {
    bool held_items = clear_out(model, holder);
    REMEMBER(model, model->holders[holder]);
    model->holders[holder] = (Holder){0};
    model->rewritten = holder;
    return held_items;
}

Reason run_destroy_chest(Turn *turn) {
    const WireDestroyChest *asked = &turn->ask->operation.destroy_chest;
    int chest = NOBODY;
    Reason reason = find_existing(turn, OWNER_CHEST, asked->chest, &chest);
    if (reason) {
        return reason;
    }
    return wipe(turn->model, chest) && !asked->discard ? REASON_NOT_EMPTY : REASON_OK;
}

Reason run_destroy_chest_into(Turn *turn) {
    const WireDestroyChestInto *asked = &turn->ask->operation.destroy_chest_into;
    int heir = holder_named(asked->heir.kind, asked->heir.name);
    int chest = NOBODY;
    Reason reason = find_existing(turn, OWNER_CHEST, asked->chest, &chest);
    reason = reason ? reason : ready_to_receive(turn, heir);
    if (reason) {
        return reason;
    }
    if (heir == chest) {
        return wipe(turn->model, chest) ? REASON_NOT_EMPTY : REASON_OK;
    }
    send_all(turn->model, chest, heir);
    return wipe(turn->model, chest) ? REASON_NO_ROOM : REASON_OK;
}

int64_t end_of_right(const Model *model, int64_t seconds) {
    return seconds ? model->unix_ms + seconds * 1000 : INT64_MAX;
}

bool model_has_right(const Model *model, int player, int chest) {
    const Holder *holder = &model->holders[chest];
    return (holder->is_public || model->unix_ms < holder->rights_end_ms[player]) &&
           (chest < FIRST_PILE || model->unix_ms < holder->expires_ms);
}

static Reason set_right(Turn *turn, Slice chest_name, Slice player, int64_t ends_ms) {
    int chest = NOBODY;
    Reason reason = find_existing(turn, OWNER_CHEST, chest_name, &chest);
    if (!reason) {
        turn->model->holders[chest].rights_end_ms[holder_named(OWNER_PLAYER, player)] = ends_ms;
    }
    return reason;
}

Reason run_allow(Turn *turn) {
    const WireAllow *allow = &turn->ask->operation.allow;
    return set_right(turn, allow->chest, allow->player, end_of_right(turn->model, allow->seconds));
}

Reason run_revoke(Turn *turn) {
    const WireRevoke *asked = &turn->ask->operation.revoke;
    return set_right(turn, asked->chest, asked->player, 0);
}

Reason run_set_public(Turn *turn) {
    const WireSetPublic *asked = &turn->ask->operation.set_public;
    int chest = NOBODY;
    Reason reason = find_existing(turn, OWNER_CHEST, asked->chest, &chest);
    if (!reason) {
        turn->model->holders[chest].is_public = asked->is_public;
    }
    return reason;
}

Reason run_kick(Turn *turn) {
    int player = NOBODY;
    return find_existing(turn, OWNER_PLAYER, turn->ask->operation.kick.player, &player);
}

Reason run_erase(Turn *turn) {
    int player = NOBODY;
    Reason reason = find_existing(turn, OWNER_PLAYER, turn->ask->operation.erase.player, &player);
    if (!reason) {
        wipe(turn->model, player);
    }
    return reason;
}

Reason run_inspect(Turn *turn) {
    OwnerName owner = turn->ask->operation.inspect.owner;
    int holder = NOBODY;
    return find_existing(turn, owner.kind, owner.name, &holder);
}
