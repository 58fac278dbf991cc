// Works out the sound that a snapshot of a player's own inventory calls for.
#include "records.h"

#include <string.h>

static Belongings belongings_of(const Model *model, int player) {
    const Holder *holder = &model->holders[player];
    Belongings now = {.layout = (int)(layout_in_force(model, player) - model->edition->layouts)};
    for (int rack = 0; rack < RACKS; rack++) {
        now.units[rack] = rack_units(holder->racks[rack]);
    }
    for (int name = 0; name < WORN_PLACES; name++) {
        now.worn[name] = holder->racks[EQUIPMENT]->lots[name].item;
    }
    for (int i = 0; i < BAG_PLACES; i++) {
        now.bags[i] = holder->racks[BAGS]->lots[i].item;
        now.bagged_units[i] = rack_units(holder->racks[BAGS]->lots[i].contents);
    }
    return now;
}

// Leaves what the edition counts as worn, and returns what it counts as carried.
static int64_t narrow(Belongings *had, const Edition *edition) {
    const LayoutRule *layout =
        &edition->layouts[edition->layouts[had->layout].exists ? had->layout : 0];
    const BoxRule *bags = box_rule_in(layout, BAGS);
    const BoxRule *equipment = box_rule_in(layout, EQUIPMENT);
    int64_t carried = 0;
    for (int rack = 0; rack < RACKS; rack++) {
        const BoxRule *rule = box_rule_in(layout, rack);
        carried += rule && rule->is_bank ? 0 : had->units[rack];
    }
    for (int i = 0; i < BAG_PLACES; i++) {
        bool exists = bags && i < bags->slots;
        had->bags[i] = exists ? had->bags[i] : NO_ITEM;
        carried += exists ? had->bagged_units[i] : 0;
    }
    for (int name = 0; name < WORN_PLACES; name++) {
        had->worn[name] = rule_has_name(equipment, name) ? had->worn[name] : NO_ITEM;
    }
    return carried;
}

void cues_expect(Judge *judge, Caller *caller, Expectation *expectation) {
    Belongings before = caller->belongings;
    caller->belongings = belongings_of(&judge->model, caller->asker.player);
    caller->belongings.renamings = judge->renamings;
    Belongings after = caller->belongings;
    expectation->carried = narrow(&after, judge->model.edition);
    bool has_gained = expectation->carried > narrow(&before, judge->model.edition);
    bool has_changed_gear = memcmp(before.worn, after.worn, sizeof after.worn) != 0 ||
                            memcmp(before.bags, after.bags, sizeof after.bags) != 0;
    if (caller->has_seen_own && (has_gained || has_changed_gear)) {
        expectation->cue = has_changed_gear ? COFFER_CUE_EQUIP : COFFER_CUE_PICKUP;
    }
    expectation->may_cue_equip = caller->has_seen_own && before.renamings != after.renamings;
    caller->has_seen_own = true;
}
