// Which sound a snapshot calls for. Cues come from confirmed state alone, so a change that was
// predicted first, or sent twice, sounds once.
#include "core/client.h"

static int64_t carried_total(const Inventory *inventory) {
    int64_t total = 0;
    for (Walk walk = walk_over(&CONFIRMED, inventory, PURPOSES_CARRIED); walk_next(&walk);) {
        total += walk.stack.count;
    }
    return total;
}

static bool wears_what_other_lacks(const Inventory *inventory, const Inventory *other) {
    for (Walk walk = walk_over(&CONFIRMED, inventory, PURPOSE_EQUIPMENT); walk_next(&walk);) {
        char name[SLOT_NAME_BYTES];
        slot_saved_name(walk.ref, name);
        SlotRef ref;
        bool is_worn = walk.ref.index < walk.ref.container->capacity;
        if (is_worn && (!inventory_locate(other, slice_of(name), &ref) ||
                        txn_read(&CONFIRMED, ref).item != walk.stack.item)) {
            return true;
        }
    }
    return false;
}

static bool has_equipment_changed(const Inventory *before, const Inventory *after) {
    return wears_what_other_lacks(before, after) || wears_what_other_lacks(after, before);
}

CofferCue cue_for(const Cues *cues, const Inventory *before, const Inventory *after) {
    if (!cues->has_seen_snapshot || !before || cues->are_off || cues->frames < cues->quiet_frames) {
        return COFFER_CUE_NONE;
    }
    if (has_equipment_changed(before, after)) {
        return COFFER_CUE_EQUIP;
    }
    return carried_total(after) > carried_total(before) ? COFFER_CUE_PICKUP : COFFER_CUE_NONE;
}

void coffer_frame(CofferClient *client) {
    client->mirror.cues.frames++;
}

void coffer_set_quiet_frames(CofferClient *client, int64_t frames) {
    client->mirror.cues.quiet_frames = frames;
}

void coffer_set_sounds(CofferClient *client, bool on) {
    client->mirror.cues.are_off = !on;
}
