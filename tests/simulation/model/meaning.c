// Requests that a new catalog has overtaken.
#include "proto/codec.h"
#include "proto/shapes.h"
#include "turn.h"

#include <string.h>

int64_t *item_named_by(Section *operation) {
    switch (operation->type) {
    case SECTION_ADD:
        return &operation->add.item;
    case SECTION_REMOVE:
        return &operation->remove.item;
    case SECTION_SET_SLOT:
        return operation->set_slot.count ? &operation->set_slot.item : NULL;
    case SECTION_MAKE_PILE:
        return &operation->make_pile.item;
    case SECTION_MAIL_NEW:
        return &operation->mail_new.item;
    case SECTION_MAIL_ALL:
        return &operation->mail_all.item;
    default:
        return NULL;
    }
}

static Reason refuse(const Turn *turn, Drift drift) {
    turn->model->rarities.drift = drift;
    return REASON_STALE_CATALOG;
}

static void renumber(const Turn *turn, int64_t *number, int64_t present) {
    turn->model->rarities.is_renumbered |= *number != present;
    *number = present;
}

static Reason reread_item(const Turn *turn, int64_t *id) {
    int item = item_numbered(turn->envelope->edition, *id);
    if (item == NO_ITEM) {
        return REASON_UNKNOWN_ITEM;
    }
    const ItemRule *rule = &turn->model->edition->items[item];
    if (!rule->exists) {
        return refuse(turn, DRIFT_ITEM);
    }
    renumber(turn, id, rule->id);
    return REASON_OK;
}

static bool is_renamed(const Turn *turn, int item) {
    return turn->envelope->edition->items[item].is_renamed !=
           turn->model->edition->items[item].is_renamed;
}

static bool doses_are_equal(const Turn *turn, const Dose a[DOSES], const Dose b[DOSES]) {
    bool in_order = true;
    bool reversed = true;
    for (int i = 0; i < DOSES; i++) {
        in_order &=
            a[i].item == b[i].item && a[i].count == b[i].count && !is_renamed(turn, a[i].item);
        reversed &= a[i].item == b[DOSES - 1 - i].item && a[i].count == b[DOSES - 1 - i].count &&
                    !is_renamed(turn, a[i].item);
    }
    return in_order || reversed;
}

static bool kind_doses_are_equal(const KindDose a[DOSES], const KindDose b[DOSES]) {
    int64_t surplus[1 << KINDS] = {0};
    for (int i = 0; i < DOSES; i++) {
        surplus[a[i].kind] += a[i].count;
        surplus[b[i].kind] -= b[i].count;
    }
    return memcmp(surplus, (int64_t[1 << KINDS]){0}, sizeof surplus) == 0;
}

static Reason reread_recipe(const Turn *turn, int64_t *index) {
    if (*index >= turn->envelope->edition->recipe_count) {
        return REASON_UNKNOWN_RECIPE;
    }
    const RecipeRule *meant = &turn->envelope->edition->recipes[*index];
    for (int i = 0; i < turn->model->edition->recipe_count; i++) {
        const RecipeRule *recipe = &turn->model->edition->recipes[i];
        if (strcmp(recipe->key, meant->key) == 0 &&
            doses_are_equal(turn, recipe->inputs, meant->inputs) &&
            kind_doses_are_equal(recipe->any, meant->any) &&
            doses_are_equal(turn, recipe->outputs, meant->outputs)) {
            renumber(turn, index, i);
            return REASON_OK;
        }
    }
    return refuse(turn, DRIFT_RECIPE);
}

// No simulated catalog has a combine for both orders of two items. NULL if it has none.
static const CombineRule *combine_for(const Edition *edition, int one, int other) {
    for (int i = 0; i < edition->combine_count; i++) {
        const CombineRule *rule = &edition->combines[i];
        if ((rule->applied == one && rule->to == other) ||
            (rule->applied == other && rule->to == one)) {
            return rule;
        }
    }
    return NULL;
}

static bool combines_are_equal(const Turn *turn, const CombineRule *a, const CombineRule *b) {
    if (a == NULL || b == NULL) {
        return a == b;
    }
    return a->applied == b->applied && doses_are_equal(turn, a->makes, b->makes) &&
           a->keeps == b->keeps && a->is_fresh == b->is_fresh && a->up_to == b->up_to;
}

static Reason check_combine(const Turn *turn, const WireCombine *combine) {
    Slot ends[2];
    if (find_places(turn, (Place[]){combine->applied, combine->to}, 2, ends)) {
        return REASON_OK; // its own checks refuse it
    }
    int one = lot_in(&ends[0])->item;
    int other = lot_in(&ends[1])->item;
    bool were_known = !is_renamed(turn, one) && !is_renamed(turn, other);
    const CombineRule *meant = were_known ? combine_for(turn->envelope->edition, one, other) : NULL;
    bool is_same = combines_are_equal(turn, meant, combine_for(turn->model->edition, one, other));
    return is_same ? REASON_OK : refuse(turn, DRIFT_COMBINE);
}

static int name_at(const BoxRule *rule, int64_t index) {
    return rule && rule->rack == EQUIPMENT && index < rule->slots ? rule->names[index] : NOT_WORN;
}

static int width_of(const BoxRule *rule) {
    return rule ? rule->width : 0;
}

static Reason check_rack(const Turn *turn, int holder, int rack, int64_t index) {
    const Model *model = turn->model;
    const BoxRule *old = box_rule_in(layout_under(turn->envelope->edition, model, holder), rack);
    const BoxRule *now = box_rule_in(layout_in_force(model, holder), rack);
    if (name_at(old, index) != name_at(now, index)) {
        return refuse(turn, DRIFT_NAMED_SLOT);
    }
    return width_of(old) == width_of(now) ? REASON_OK : refuse(turn, DRIFT_GRID);
}

static Reason check_open_bag(const Turn *turn, int holder, int place) {
    const Model *model = turn->model;
    const BoxRule *bags = box_rule_in(layout_in_force(model, holder), BAGS);
    if (!model->holders[holder].exists || bags == NULL || place >= bags->slots) {
        return REASON_OK; // there is no such slot
    }
    int bag = model->holders[holder].racks[BAGS]->lots[place].item;
    int width = is_renamed(turn, bag) ? 0 : turn->envelope->edition->items[bag].opens.width;
    bool is_same = width == model->edition->items[bag].opens.width;
    return is_same ? REASON_OK : refuse(turn, DRIFT_GRID);
}

static Reason check_slot(const Turn *turn, int holder, Slice container, int64_t index) {
    if (container.size == 0) {
        int rack = usual_rack(layout_in_force(turn->model, holder));
        int meant = usual_rack(layout_under(turn->envelope->edition, turn->model, holder));
        return rack == meant ? check_rack(turn, holder, rack, index)
                             : refuse(turn, DRIFT_USUAL_CONTAINER);
    }
    for (int rack = 0; rack < RACKS; rack++) {
        if (slice_is(container, RACK_KEYS[rack])) {
            return check_rack(turn, holder, rack, index);
        }
    }
    for (int place = 0; place < BAG_PLACES; place++) {
        if (slice_is(container, OPEN_BAG_KEYS[place])) {
            return check_open_bag(turn, holder, place);
        }
    }
    return REASON_OK;
}

static Reason check_place(const Turn *turn, Place place) {
    int holder = holder_reached(turn, place.inventory);
    return holder == NOBODY ? REASON_OK : check_slot(turn, holder, place.container, place.slot);
}

static Reason check_places(const Turn *turn, Packed places) {
    Reason reason = REASON_OK;
    for (Place place; !reason && wire_unpack(&places, FIELD_PLACES, &place);) {
        reason = check_place(turn, place);
    }
    return reason;
}

// Only the game can name a slot by a target.
static Reason check_target(const Turn *turn, Target target) {
    if (target.extent != EXTENT_STACK || target.serial || turn->asker->player != NOBODY) {
        return REASON_OK;
    }
    return check_slot(turn, holder_named(target.owner.kind, target.owner.name), target.container,
                      target.slot);
}

// It goes by the protocol's table of fields, so that a new operation's slots are covered too.
static Reason check_named_slots(const Turn *turn, const Section *operation) {
    Reason reason = REASON_OK;
    for (const Field *field = section_fields(operation->type); !reason && field->name; field++) {
        // Offsets count from the start of the union, where each of its members begins.
        const void *value = (const char *)&operation->add + field->offset;
        if (field->kind == FIELD_PLACE) {
            reason = check_place(turn, *(const Place *)value);
        } else if (field->kind == FIELD_PLACES) {
            reason = check_places(turn, *(const Packed *)value);
        } else if (field->kind == FIELD_TARGET) {
            reason = check_target(turn, *(const Target *)value);
        }
    }
    return reason;
}

Reason reread(const Turn *turn, Section *operation) {
    int64_t *item = item_named_by(operation);
    Reason reason = item ? reread_item(turn, item) : REASON_OK;
    if (!reason) {
        reason = check_named_slots(turn, operation);
    }
    if (reason) {
        return reason;
    }
    const WireSetSlot *set = &operation->set_slot;
    switch (operation->type) {
    case SECTION_CRAFT:
        return reread_recipe(turn, &operation->craft.recipe);
    case SECTION_CRAFT_IN:
        return reread_recipe(turn, &operation->craft_in.recipe);
    case SECTION_COMBINE:
        return check_combine(turn, &operation->combine);
    case SECTION_SET_SLOT:
        return check_slot(turn, holder_named(set->owner.kind, set->owner.name), set->container,
                          set->slot);
    default:
        return REASON_OK;
    }
}
