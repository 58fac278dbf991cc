// The game's operations.
#include "turn.h"

// Finds the holder that an operation names first, which is the one that its guards are about.
static Reason find_guarded(const Turn *turn, int64_t kind, Slice name, int *holder) {
    *holder = holder_named(kind, name);
    return check_guards(turn, *holder);
}

static Reason check_exists(const Turn *turn, int holder) {
    if (turn->model->holders[holder].exists) {
        return REASON_OK;
    }
    return holder < PLAYERS ? REASON_NO_SUCH_PLAYER : REASON_NO_SUCH_CHEST;
}

static Reason find_existing(const Turn *turn, int64_t kind, Slice name, int *holder) {
    Reason reason = find_guarded(turn, kind, name, holder);
    return reason ? reason : check_exists(turn, *holder);
}

static Reason ready_to_receive(const Turn *turn, int holder) {
    if (holder < PLAYERS) {
        model_ensure_born(turn->model, holder);
    }
    return check_exists(turn, holder);
}

// For add, remove and set: the item first, unless there is to be none, and then the owner.
static Reason find_item_and_owner(const Turn *turn, OwnerName owner, int64_t id, Pile *pile,
                                  int *holder) {
    pile->item = pile->count ? item_numbered(turn->model->edition, id) : NO_ITEM;
    if (pile->count && pile->item == NO_ITEM) {
        return REASON_UNKNOWN_ITEM;
    }
    Reason reason = find_guarded(turn, owner.kind, owner.name, holder);
    return reason ? reason : ready_to_receive(turn, *holder);
}

Reason run_add(Turn *turn) {
    const WireAdd *add = &turn->ask->operation.add;
    int player = turn->asker->player;
    if (player != NOBODY &&
        (!turn->asker->is_creative || holder_named(add->owner.kind, add->owner.name) != player)) {
        return REASON_NOT_ALLOWED;
    }
    Pile wanted = {.count = add->count};
    int holder = NOBODY;
    Reason reason = find_item_and_owner(turn, add->owner, add->item, &wanted, &holder);
    if (reason) {
        return reason;
    }
    Slot last = create(turn->model, &wanted, holder);
    turn->verdict =
        (Verdict){.leftover = wanted.count, .container = last.container, .slot = last.index};
    return add->exact && wanted.count ? REASON_NO_ROOM : REASON_OK;
}

Reason run_remove(Turn *turn) {
    const WireRemove *asked = &turn->ask->operation.remove;
    Pile wanted = {.count = asked->count};
    int holder = NOBODY;
    Reason reason = find_item_and_owner(turn, asked->owner, asked->item, &wanted, &holder);
    if (reason) {
        return reason;
    }
    consume(turn->model, &wanted, holder, STORAGE_SLOT);
    consume(turn->model, &wanted, holder, EQUIPMENT_SLOT);
    consume(turn->model, &wanted, holder, CURSOR_SLOT);
    return wanted.count ? REASON_NOT_ENOUGH : REASON_OK;
}

Reason run_set_slot(Turn *turn) {
    const WireSetSlot *set = &turn->ask->operation.set_slot;
    Pile wanted = {.count = set->count};
    int holder = NOBODY;
    Slot slot;
    Reason reason = find_item_and_owner(turn, set->owner, set->item, &wanted, &holder);
    reason = reason ? reason : find_slot(turn->model, holder, set->container, set->slot, &slot);
    if (reason) {
        return reason;
    }
    if (wanted.count && !takes(turn->model, &slot, wanted.item)) {
        return REASON_NOT_ACCEPTED;
    }
    if (wanted.count > cap_of(turn->model, &slot, wanted.item)) {
        return REASON_OVER_CAP;
    }
    destroy(turn->model, slot.pile, slot.pile->count);
    *slot.pile = wanted;
    turn->model->supply[wanted.item] += wanted.count;
    return REASON_OK;
}

Reason run_create_chest(Turn *turn) {
    const WireCreateChest *asked = &turn->ask->operation.create_chest;
    int chest = NOBODY;
    Reason reason = find_guarded(turn, OWNER_CHEST, asked->chest, &chest);
    if (reason || turn->model->holders[chest].exists) {
        return reason ? reason : REASON_ALREADY_EXISTS;
    }
    REQUIRE(asked->slots <= RACK_SLOTS);
    turn->model->holders[chest] = (Holder){.exists = true,
                                           .revision = REVISION_UNSEEN,
                                           .slots = (int)asked->slots,
                                           .is_public = asked->is_public};
    return REASON_OK;
}

// Returns whether it held anything.
static bool wipe(Model *model, int holder) {
    bool held_items = false;
    Slots slots;
    model_list_slots(model, holder, &slots);
    for (int i = 0; i < slots.count; i++) {
        held_items |= slots.at[i].pile->count > 0;
        destroy(model, slots.at[i].pile, slots.at[i].pile->count);
    }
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
    reason = reason ? reason : ready_to_receive(turn, heir);
    if (reason) {
        return reason;
    }
    if (heir == chest) {
        return wipe(turn->model, chest) ? REASON_NOT_EMPTY : REASON_OK;
    }
    for (int i = 0; i < RACK_SLOTS; i++) {
        pour_into_storage(turn->model, &turn->model->holders[chest].piles[MAIN][i], heir);
    }
    return wipe(turn->model, chest) ? REASON_NO_ROOM : REASON_OK;
}

static Reason set_right(Turn *turn, Slice chest_name, Slice player, int64_t ends_ms) {
    int chest = NOBODY;
    Reason reason = find_existing(turn, OWNER_CHEST, chest_name, &chest);
    turn->model->holders[chest].rights_end_ms[holder_named(OWNER_PLAYER, player)] = ends_ms;
    return reason;
}

Reason run_allow(Turn *turn) {
    const WireAllow *allow = &turn->ask->operation.allow;
    int64_t ends_ms = allow->seconds ? turn->model->unix_ms + allow->seconds * 1000 : INT64_MAX;
    return set_right(turn, allow->chest, allow->player, ends_ms);
}

Reason run_revoke(Turn *turn) {
    const WireRevoke *asked = &turn->ask->operation.revoke;
    return set_right(turn, asked->chest, asked->player, 0);
}

Reason run_set_public(Turn *turn) {
    const WireSetPublic *asked = &turn->ask->operation.set_public;
    int chest = NOBODY;
    Reason reason = find_existing(turn, OWNER_CHEST, asked->chest, &chest);
    turn->model->holders[chest].is_public = asked->is_public;
    return reason;
}

Reason run_kick(Turn *turn) {
    int player = NOBODY;
    return find_existing(turn, OWNER_PLAYER, turn->ask->operation.kick.player, &player);
}

Reason run_erase(Turn *turn) {
    int player = NOBODY;
    Reason reason = find_existing(turn, OWNER_PLAYER, turn->ask->operation.erase.player, &player);
    wipe(turn->model, player);
    return reason;
}

Reason run_inspect(Turn *turn) {
    OwnerName owner = turn->ask->operation.inspect.owner;
    int holder = NOBODY;
    return find_existing(turn, owner.kind, owner.name, &holder);
}
