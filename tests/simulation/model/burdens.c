// The room that weights and caps leave, in a container and on the cursor.
#include "turn.h"

// What counts towards one container's limits.
typedef struct {
    int64_t weight;
    int64_t of_item;
    int64_t of_kind;
} Burden;

static void add_caps(Model *model, const BoxRule *rule, const Lot *lot, Burden *burden) {
    burden->of_item += lot->item == rule->item_cap.item ? lot->count : 0;
    burden->of_kind += rule->capped_kind & rule_of(model, lot)->kinds ? lot->count : 0;
    Burden before = *burden;
    for (int i = 0; rule->rack != BAGS && lot->contents && i < lot->contents->used; i++) {
        add_caps(model, rule, &lot->contents->lots[i], burden);
    }
    note_rule(model, RULE_BAG_CAPPED,
              burden->of_item + burden->of_kind > before.of_item + before.of_kind);
}

static void add_burden(Model *model, const BoxRule *rule, const Lot *lot, Burden *burden) {
    burden->weight += lot_weight(model, lot);
    add_caps(model, rule, lot, burden);
}

static void add_rack(Model *model, const BoxRule *rule, const Rack *rack, Burden *burden) {
    for (int i = 0; rack && i < rack->used; i++) {
        add_burden(model, rule, &rack->lots[i], burden);
    }
}

// What orders hold counts where it came from.
static void add_held(Model *model, const Box *box, Burden *burden) {
    if (box->holder >= PLAYERS || !box->key) {
        return;
    }
    EACH_ORDER(order, &model->queues[box->holder]) {
        int origin = origin_of(model, box);
        add_rack(model, box->rule, order->held[origin], burden);
        for (int bag = 1; box->rule->rack == BAGS && bag <= box->capacity; bag++) {
            add_rack(model, &(BoxRule){BAGS}, order->held[origin + bag], burden);
        }
    }
}

static int64_t room_under(int64_t limit, int64_t used, int64_t unit) {
    return limit && unit ? MAX_OF(limit - used, 0) / unit : COUNT_MAX;
}

// `kept_for` is units that are not there, but count as if they were.
static int64_t room_in(Model *model, const Box *box, const Lot *lot, const Lot *kept_for) {
    const BoxRule *rule = box->rule;
    if (!rule->max_weight && !rule->item_cap.count && !rule->capped_kind) {
        return COUNT_MAX;
    }
    Burden used = {0};
    for (int i = 0; i < box_span(box); i++) {
        add_burden(model, rule, box_lot(box, i), &used);
    }
    add_held(model, box, &used);
    if (kept_for && kept_for->count > 0) {
        add_burden(model, rule, kept_for, &used);
    }
    Lot one = *lot;
    one.count = 1;
    Burden unit = {0};
    add_burden(model, rule, &one, &unit);
    int64_t by_weight = room_under(rule->max_weight, used.weight, unit.weight);
    int64_t by_item = room_under(rule->item_cap.count, used.of_item, unit.of_item);
    int64_t by_kind = room_under(rule->kind_cap, used.of_kind, unit.of_kind);
    return MIN_OF(by_weight, MIN_OF(by_item, by_kind));
}

// The container of an open bag's slot limits it by its weight alone.
static int64_t room_around(Model *model, int player, const Lot *lot, const Lot *kept_for) {
    const BoxRule *rule = box_rule_in(layout_in_force(model, player), BAGS);
    BoxRule weight = {BAGS, .max_weight = rule->max_weight};
    Box outer = {player, RACK_KEYS[BAGS], &weight, .capacity = rule->slots,
                 .rack = model->holders[player].racks[BAGS]};
    return room_in(model, &outer, lot, kept_for);
}

bool caps_refuse_bag(Model *model, const Box *box, const Lot *lot) {
    BoxRule caps = *box->rule;
    caps.max_weight = 0;
    Box weightless = *box;
    weightless.rule = &caps;
    return has_contents(lot) && room_in(model, &weightless, lot, NULL) == 0;
}

static bool is_around_or_in_bags(const Box *box) {
    return box->outer || box->rule->rack == BAGS;
}

// How many of the units a container could carry but for weight and caps, even if it is full.
static int64_t places_in(Model *model, const Box *box, const Lot *lot) {
    if (box->duty != FOR_EQUIPMENT) {
        return box->duty == FOR_STORAGE && takes(model, &(Slot){*box}, lot) ? COUNT_MAX : 0;
    }
    int64_t places = 0;
    for (Slot slot = {*box}; slot.index < box->capacity; slot.index++) {
        places += lot_in(&slot)->count == 0 && takes(model, &slot, lot);
    }
    return places;
}

// How a player's containers could share a stack.
typedef struct {
    Boxes boxes;
    int64_t places[BOXES_MAX];
    int64_t rooms[BOXES_MAX];
    int64_t room_around_bags;
} Stowage;

static void plan_stowage(Model *model, int player, const Lot *lot, Stowage *stowage) {
    list_boxes(model, player, &stowage->boxes);
    bool does_any_accept = false;
    for (int i = 0; i < stowage->boxes.count; i++) {
        stowage->places[i] = places_in(model, &stowage->boxes.at[i], lot);
        does_any_accept |= stowage->places[i] > 0;
    }
    stowage->room_around_bags = 0;
    for (int i = 0; i < stowage->boxes.count; i++) {
        const Box *box = &stowage->boxes.at[i];
        bool is_stand_in = !does_any_accept && box->duty == FOR_STORAGE && box->capacity;
        int64_t places = is_stand_in ? COUNT_MAX : stowage->places[i];
        int64_t room = places ? room_in(model, box, lot, NULL) : 0;
        stowage->rooms[i] = MIN_OF(places, room);
        if (box->outer) {
            stowage->room_around_bags = room_around(model, box->holder, lot, NULL);
        }
    }
}

// `left_out` may be NULL.
static int64_t total_room(const Stowage *stowage, const Rack *left_out, bool counts_bags) {
    int64_t in_bags = 0;
    int64_t elsewhere = 0;
    for (int i = 0; i < stowage->boxes.count; i++) {
        const Box *box = &stowage->boxes.at[i];
        *(box->outer ? &in_bags : &elsewhere) += box->rack == left_out ? 0 : stowage->rooms[i];
    }
    return elsewhere + (counts_bags ? MIN_OF(in_bags, stowage->room_around_bags) : 0);
}

static const Lot *held_by(const Model *model, int player) {
    return model->holders[player].racks[CURSOR]->lots;
}

static int64_t room_on_cursor(Model *model, int player, const Lot *lot) {
    Stowage stowage;
    plan_stowage(model, player, lot, &stowage);
    int64_t room = total_room(&stowage, NULL, true) - held_by(model, player)->count;
    note_rule(model, RULE_CURSOR_LIMITED, room < lot->count);
    return room;
}

static int64_t room_beside_cursor(Model *model, const Box *box, const Lot *lot) {
    const Lot *held = held_by(model, box->holder);
    Stowage stowage;
    plan_stowage(model, box->holder, held, &stowage);
    Lot kept_here = {0};
    Lot kept_around = {0};
    for (int i = 0; i < stowage.boxes.count; i++) {
        if (stowage.boxes.at[i].rack == box->rack && stowage.places[i]) {
            int64_t unstowed = held->count - total_room(&stowage, box->rack, true);
            kept_here = *held;
            kept_here.count = MIN_OF(unstowed, stowage.places[i]);
        }
        if (stowage.boxes.at[i].outer && stowage.places[i]) {
            kept_around = *held;
            kept_around.count -=
                total_room(&stowage, model->holders[box->holder].racks[BAGS], false);
        }
    }
    int64_t here = room_in(model, box, lot, &kept_here);
    int64_t around =
        is_around_or_in_bags(box) ? room_around(model, box->holder, lot, &kept_around) : COUNT_MAX;
    return MIN_OF(here, around);
}

int64_t room_by_limits(Model *model, const Box *box, const Lot *lot) {
    bool was_carried =
        lot->journey.holder == box->holder && (lot->journey.duty & (CARRIED | FOR_HOLDING));
    bool is_from_outside = is_carried(box) && !was_carried && !lot->journey.ignores_cursor;
    if (box->duty == FOR_CURSOR) {
        return is_from_outside ? room_on_cursor(model, box->holder, lot) : COUNT_MAX;
    }
    int64_t here = room_in(model, box, lot, NULL);
    int64_t around = box->outer ? room_around(model, box->holder, lot, NULL) : COUNT_MAX;
    int64_t room = MIN_OF(here, around);
    if (room == COUNT_MAX || !is_from_outside || !held_by(model, box->holder)->count) {
        return room;
    }
    int64_t left = room_beside_cursor(model, box, lot);
    note_rule(model, RULE_CURSOR_RESERVED, left < MIN_OF(room, lot->count));
    return left;
}
