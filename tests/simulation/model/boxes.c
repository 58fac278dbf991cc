// Which containers and slots exist, and how a request names them.
#include "turn.h"

static const BoxRule NO_RULES = {RACKS};
static const int EVERY_NAME[WORN_PLACES] = {FINGER, HEAD, WEAPON};
static const char *const LOST_NAME_KEYS[WORN_PLACES] = {"equipment:finger", "equipment:head",
                                                        "equipment:weapon"};

const LayoutRule *layout_under(const Edition *edition, const Model *model, int holder) {
    static const LayoutRule NO_LAYOUT;
    int layout = model->holders[holder].layout;
    const LayoutRule *own = &edition->layouts[layout];
    if (holder >= PLAYERS) {
        return layout && own->exists ? own : &NO_LAYOUT;
    }
    return own->exists ? own : edition->layouts;
}

const LayoutRule *layout_in_force(const Model *model, int holder) {
    return layout_under(model->edition, model, holder);
}

Box bag_box(const Model *model, int holder, const Lot *bag) {
    const BoxRule *rule = &rule_of(model, bag)->opens;
    return (Box){holder, NULL, rule, FOR_STORAGE, rule->slots, bag->contents};
}

static void list_open_bags(const Model *model, const Box *outer, Boxes *boxes) {
    for (int i = 0; i < outer->capacity; i++) {
        const Lot *bag = box_lot(outer, i);
        if (bag->contents && (rule_of(model, bag)->opens.slots || has_contents(bag))) {
            Box *box = &boxes->at[boxes->count++];
            *box = bag_box(model, outer->holder, bag);
            box->key = OPEN_BAG_KEYS[i];
            box->outer = outer->rule;
        }
    }
}

static void list_lost(const Model *model, int holder, Boxes *boxes) {
    for (int key = 0; key < CURSOR; key++) {
        const BoxRule *rule = box_rule_in(layout_in_force(model, holder), key);
        Box box = {
            holder, RACK_KEYS[key], &NO_RULES, FOR_STORAGE, 0, model->holders[holder].racks[key]};
        for (int name = 0; box.rack && key == EQUIPMENT && name < WORN_PLACES; name++) {
            if (box.rack->lots[name].count && !rule_has_name(rule, name)) {
                box.key = LOST_NAME_KEYS[name];
                box.names = &EVERY_NAME[name];
                boxes->at[boxes->count++] = box;
            }
        }
        bool is_listed = rule || (key == MAIN && !layout_in_force(model, holder)->exists);
        if (key != EQUIPMENT && !is_listed && rack_units(box.rack)) {
            boxes->at[boxes->count++] = box;
        }
    }
}

static Box cursor_box(const Model *model, int player) {
    return (Box){
        player, RACK_KEYS[CURSOR], &NO_RULES, FOR_CURSOR, 1, model->holders[player].racks[CURSOR]};
}

Box plain_box(const Model *model, int chest) {
    const Holder *holder = &model->holders[chest];
    return (Box){chest,       RACK_KEYS[MAIN], &NO_RULES,
                 FOR_STORAGE, holder->slots,   holder->racks[MAIN]};
}

static Duty duty_of(const BoxRule *rule) {
    if (rule->is_bank || rule->is_take_only) {
        return rule->is_bank ? FOR_BANK : FOR_TAKING;
    }
    return rule->rack == BAGS || rule->rack == EQUIPMENT ? FOR_EQUIPMENT : FOR_STORAGE;
}

void list_boxes(Model *model, int holder, Boxes *boxes) {
    note_met(model, holder);
    Rack **racks = model->holders[holder].racks;
    boxes->count = 0;
    if (holder >= PLAYERS && !layout_in_force(model, holder)->exists &&
        (model->holders[holder].slots || rack_units(racks[MAIN]))) {
        boxes->at[boxes->count++] = plain_box(model, holder);
    }
    const LayoutRule *layout = layout_in_force(model, holder);
    for (const BoxRule *rule = layout->boxes; rule < layout->boxes + layout->box_count; rule++) {
        Box *box = &boxes->at[boxes->count++];
        *box = (Box){holder,
                     RACK_KEYS[rule->rack],
                     rule,
                     duty_of(rule),
                     rule->slots,
                     racks[rule->rack],
                     rule->rack == EQUIPMENT ? rule->names : NULL,
                     .hotbar = rule->rack == layout->hotbar_rack ? layout->hotbar_slots : 0};
        if (rule->rack == BAGS) {
            list_open_bags(model, box, boxes);
        }
    }
    if (holder < PLAYERS) {
        boxes->at[boxes->count++] = cursor_box(model, holder);
    }
    list_lost(model, holder, boxes);
}

int box_span(const Box *box) {
    if (box->names) {
        return MAX_OF(box->capacity, 1);
    }
    int used = box->rack->used;
    return box->rule->width ? MAX_OF(used, box->capacity) : used + (used < box->capacity);
}

Lot *box_lot(const Box *box, int index) {
    REQUIRE(index < box->rack->room);
    return &box->rack->lots[box->names ? box->names[index] : index];
}

Lot *lot_in(const Slot *slot) {
    return box_lot(&slot->box, slot->index);
}

bool box_is_locked(const Model *model, const Box *box) {
    return box->duty == FOR_HOLDING ||
           (box->duty == FOR_BANK &&
            !grant_is_in_force(model, model->holders[box->holder].banks[box->rule->rack]));
}

bool is_carried(const Box *box) {
    return box->holder < PLAYERS && (box->duty & CARRIED);
}

bool is_in_reach(const Box *box) {
    return is_carried(box) && !(box->outer ? box->outer : box->rule)->is_out_of_reach;
}

int usual_rack(const LayoutRule *layout) {
    return !layout->box_count || box_rule_in(layout, MAIN) ? MAIN : layout->boxes[0].rack;
}

bool find_box(Model *model, int holder, Slice name, Box *box) {
    Boxes boxes;
    list_boxes(model, holder, &boxes);
    if (name.size == 0) {
        name = slice_of(RACK_KEYS[usual_rack(layout_in_force(model, holder))]);
    }
    EACH_BOX(each, boxes) {
        if (slice_is(name, each->key)) {
            *box = *each;
            return true;
        }
    }
    return false;
}

Reason find_slot(Model *model, int holder, Slice container, int64_t index, Slot *slot) {
    slot->index = (int)index;
    bool exists =
        find_box(model, holder, container, &slot->box) &&
        (index < slot->box.capacity || (index < box_span(&slot->box) && lot_in(slot)->count));
    return exists ? REASON_OK : REASON_NO_SUCH_SLOT;
}

Slot cursor_of(const Turn *turn) {
    return (Slot){cursor_box(turn->model, turn->asker->player)};
}

int holder_reached(const Turn *turn, int64_t handle) {
    for (int i = 0; i < turn->asker->sight_count; i++) {
        const Sight *sight = &turn->asker->sights[i];
        if (sight->handle == handle && !sight->is_watched && !sight->is_followed) {
            return sight->holder;
        }
    }
    return NOBODY;
}

Reason find_cells(const Turn *turn, const Place *places, int count, Slot *slots) {
    for (int i = 0; i < count; i++) {
        if (holder_reached(turn, places[i].inventory) == NOBODY) {
            return REASON_NOT_OPEN;
        }
    }
    Reason reason = REASON_OK;
    for (int i = 0; i < count && reason != REASON_NOT_ALLOWED; i++) {
        slots[i].box.duty = FOR_STORAGE;
        int holder = holder_reached(turn, places[i].inventory);
        Reason own = find_slot(turn->model, holder, places[i].container, places[i].slot, &slots[i]);
        if (box_is_locked(turn->model, &slots[i].box) || names_held_units(places[i].container) ||
            is_out_of_sight(turn, holder, places[i].container)) {
            own = REASON_NOT_ALLOWED;
        }
        reason = own ? own : reason;
    }
    return reason;
}

Reason find_places(const Turn *turn, const Place *places, int count, Slot *slots) {
    Reason reason = find_cells(turn, places, count, slots);
    for (int i = 0; i < count && !reason; i++) {
        slots[i].index = covering_slot(turn->model, &slots[i]);
    }
    return reason;
}
