// Which sound a snapshot calls for. Cues come from confirmed state alone, so a change that was
// predicted first, or sent twice, sounds once.
#include "client.h"

static int64_t carried_total(const Inventory *inventory) {
    int64_t total = 0;
    LIST_EACH (i, inventory->containers) {
        const Tally *tally = &inventory->containers.at[i]->tally;
        for (uint32_t line = 0; line < tally->room; line++) {
            total += tally->lines[line].total;
        }
    }
    return total;
}

static bool has_equipment_changed(const Inventory *before, const Inventory *after) {
    for (Walk walk = walk_over(after, PURPOSE_EQUIPMENT); walk_next(&walk);) {
        const Container *now = walk.spot.container;
        const Container *was = coffer_find_container(before, now->key);
        if (coffer_container_stack(was, walk.spot.index).item !=
            coffer_container_stack(now, walk.spot.index).item) {
            return true;
        }
    }
    return false;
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
