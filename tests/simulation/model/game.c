// The game's operations on whole players and chests.
#include "turn.h"

// A player's list is always bounded by its weight, but stacks can pile up past a container's end.
enum { PLAYER_RACK_ROOM = 256, CHEST_ROOM = 64 };

Reason check_guards(const Turn *turn, int own) {
    turn->model->has_checked_guards = true;
    for (int i = 0; i < turn->ask->guard_count; i++) {
        WireGuard guard = turn->ask->guards[i];
        int holder = guard.inventory == OWN_INVENTORY ? own : holder_reached(turn, guard.inventory);
        if (holder == NOBODY) {
            return REASON_NOT_OPEN;
        }
        const Upheaval *upheaval = upheaval_of(turn->model, holder);
        int64_t revision =
            upheaval ? upheaval->old_revision : turn->model->holders[holder].revision;
        for (int s = 0; s < turn->asker->sight_count; s++) {
            const Sight *sight = &turn->asker->sights[s];
            if (sight->handle == guard.inventory && sight->own_revision) {
                revision = sight->own_revision;
            }
        }
        if (guard.revision != revision) {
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
    note_met(turn->model, holder);
    if (turn->model->holders[holder].exists) {
        return REASON_OK;
    }
    return holder < PLAYERS ? REASON_NO_SUCH_PLAYER : REASON_NO_SUCH_CHEST;
}

Reason find_existing(const Turn *turn, int64_t kind, Slice name, int *holder) {
    Reason reason = find_guarded(turn, kind, name, holder);
    if (reason) {
        return reason;
    }
    return check_exists(turn, *holder);
}

void bring_about(Model *model, int holder, int slots) {
    upheave(model, holder)->is_made = true;
    Holder *made = &model->holders[holder];
    REMEMBER(model, *made);
    *made = (Holder){.exists = true, .revision = REVISION_UNSEEN, .slots = slots};
    for (int rack = 0; rack < RACKS; rack++) {
        if (holder < PLAYERS) {
            made->racks[rack] = new_rack(model, PLAYER_RACK_ROOM);
        } else if (holder < FIRST_PILE || rack == MAIN) {
            made->racks[rack] = new_rack(model, (rack == MAIN ? slots : 0) + CHEST_ROOM);
        }
    }
}

void give_birth(Model *model, int player, int layout, int account) {
    bring_about(model, player, 0);
    model->holders[player].own_name = account;
    model->holders[player].layout = layout;
    for (int i = 0; i < DOSES; i++) {
        Lot gift = new_units(model, layout_in_force(model, player)->starting_items[i]);
        create(model, &gift, player);
    }
    note_birth(model, player);
    if (model->first_born == NOBODY) {
        model->first_born = player;
    }
}

Reason ready_to_receive(const Turn *turn, int holder) {
    if (holder >= PLAYERS || turn->model->holders[holder].exists) {
        return check_exists(turn, holder);
    }
    Reason reason = check_spelling(turn, holder);
    if (!reason) {
        give_birth(turn->model, holder, 0, NO_NAME);
    }
    return reason;
}

Reason find_receiver(const Turn *turn, OwnerName owner, int *holder) {
    Reason reason = find_guarded(turn, owner.kind, owner.name, holder);
    if (reason) {
        return reason;
    }
    return ready_to_receive(turn, *holder);
}

Reason find_units(const Turn *turn, int64_t id, int64_t count, const Packed *tags, Slice data,
                  Lot *units) {
    Model *model = turn->model;
    *units = new_units(model, (Dose){count ? item_numbered(model->edition, id) : NO_ITEM, count});
    units->tags = tags ? tag_values_of(*tags) : units->tags;
    Reason reason = count ? data_given(data, &units->data) : REASON_OK;
    if (reason || count == 0) {
        return reason;
    }
    if (units->item == NO_ITEM) {
        return REASON_UNKNOWN_ITEM;
    }
    note_rule(model, RULE_TAG_ABOVE_CAP, exceeds_max_tags(model, units));
    return exceeds_max_tags(model, units) ? REASON_OUT_OF_RANGE : REASON_OK;
}

Reason run_set_slot(Turn *turn) {
    const WireSetSlot *set = &turn->ask->operation.set_slot;
    Lot wanted;
    int holder = NOBODY;
    Slot slot;
    Reason reason = find_units(turn, set->item, set->count, set->has_tags ? &set->tags : NULL,
                               set->data, &wanted);
    if (!reason) {
        reason = find_receiver(turn, set->owner, &holder);
    }
    if (!reason) {
        reason = find_slot(turn->model, holder, set->container, set->slot, &slot);
    }
    if (reason) {
        return reason;
    }
    slot.box.is_named_by_game = true;
    destroy(turn->model, &slot, COUNT_MAX);
    reason = wanted.count ? check_whole(turn->model, &slot, &wanted) : REASON_OK;
    account_for(turn->model, &wanted, 1);
    pour_into(turn->model, &wanted, &slot);
    return reason;
}

Reason run_create_chest(Turn *turn) {
    const WireCreateChest *asked = &turn->ask->operation.create_chest;
    Model *model = turn->model;
    int chest = holder_named(OWNER_CHEST, asked->chest);
    int layout = asked->layout.size ? key_index(LAYOUT_KEYS, ALL_LAYOUTS, asked->layout) : 0;
    if (chest >= FIRST_PILE) {
        return REASON_BAD_NAME;
    }
    if (asked->layout.size && (layout < LAYOUTS || !model->edition->layouts[layout].exists)) {
        return REASON_UNKNOWN_LAYOUT;
    }
    Reason reason = check_guards(turn, chest);
    bool exists = model->holders[chest].exists;
    if (reason || (exists && asked->if_absent)) {
        return reason;
    }
    if (exists || upheaval_of(model, chest)) {
        return REASON_ALREADY_EXISTS;
    }
    bring_about(model, chest, layout ? 0 : (int)asked->slots);
    model->holders[chest].layout = layout;
    model->holders[chest].is_public = asked->is_public;
    turn->outcome.value = 1;
    return REASON_OK;
}

// Returns whether it held anything.
bool wipe(Model *model, int holder) {
    bool held_items = clear_out(model, holder);
    clear_queue(model, holder);
    upheave(model, holder);
    REMEMBER(model, model->holders[holder]);
    model->holders[holder] = (Holder){0};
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
    if (!reason) {
        reason = ready_to_receive(turn, heir);
    }
    if (reason) {
        return reason;
    }
    if (heir == chest) {
        return wipe(turn->model, chest) ? REASON_NOT_EMPTY : REASON_OK;
    }
    send_all(turn->model, chest, heir);
    return wipe(turn->model, chest) ? REASON_NO_ROOM : REASON_OK;
}

Reason run_kick(Turn *turn) {
    int player = NOBODY;
    return find_existing(turn, OWNER_PLAYER, turn->ask->operation.kick.player, &player);
}

Reason run_erase(Turn *turn) {
    int player = NOBODY;
    Reason reason = find_existing(turn, OWNER_PLAYER, turn->ask->operation.erase.player, &player);
    if (!reason) {
        reason = erase_mailbox(turn, player);
    }
    if (!reason) {
        note_erasure(turn->model, player);
        wipe(turn->model, player);
        disinherit(turn->model, player);
        strike_from_mailings(turn->model, player);
    }
    return reason;
}

static Reason check_owner(const Turn *turn, OwnerName owner) {
    int holder = NOBODY;
    return find_existing(turn, owner.kind, owner.name, &holder);
}

Reason run_inspect(Turn *turn) {
    return check_owner(turn, turn->ask->operation.inspect.owner);
}

Reason run_rights(Turn *turn) {
    return check_owner(turn, turn->ask->operation.rights.owner);
}

Reason run_follow(Turn *turn) {
    turn->outcome.value = turn->ask->operation.follow.handle;
    return check_owner(turn, turn->ask->operation.follow.owner);
}
