// The containers in which a player's orders hold their inputs: see "Held units" in
// docs/crafting.md.
#include "turn.h"

#include <string.h>

static const BoxRule NO_RULES = {RACKS};

Rack *next_held_rack(const Model *model, int holder, int *position) {
    while (holder < PLAYERS && *position < model->queues[holder].count * ORIGINS) {
        int at = (*position)++;
        Rack *rack = model->queues[holder].orders[at / ORIGINS].held[at % ORIGINS];
        if (rack) {
            return rack;
        }
    }
    return NULL;
}

static Box held_box(int player, const CraftOrder *order, int origin) {
    static char keys[QUEUE_LENGTH_MAX][ORIGINS][24];
    char *key = keys[order->lane][origin];
    if (!*key) {
        snprintf(key, sizeof keys[0][0], "@%d.%d", order->lane, origin);
    }
    return (Box){player, key, &NO_RULES, FOR_HOLDING, 0, order->held[origin]};
}

void list_held(Model *model, int player, const CraftOrder *order, Boxes *boxes) {
    note_met(model, player);
    boxes->count = 0;
    for (int origin = 0; origin < ORIGINS; origin++) {
        if (rack_units(order->held[origin])) {
            boxes->at[boxes->count++] = held_box(player, order, origin);
        }
    }
}

// They come among the containers that the layout lacks, which follow the cursor by key.
static void insert_by_key(Boxes *boxes, Box box) {
    REQUIRE(boxes->count < BOXES_MAX);
    Box *at = &boxes->at[boxes->count++];
    for (; at[-1].duty != FOR_CURSOR && strcmp(at[-1].key, box.key) > 0; at--) {
        at[0] = at[-1];
    }
    *at = box;
}

void list_boxes_and_held(Model *model, int holder, Boxes *boxes) {
    list_boxes(model, holder, boxes);
    for (int i = 0; holder < PLAYERS && i < model->queues[holder].count; i++) {
        Boxes held;
        list_held(model, holder, &model->queues[holder].orders[i], &held);
        EACH_BOX(box, held) {
            insert_by_key(boxes, *box);
        }
    }
}

bool names_held_units(Slice container) {
    return slice_strip(&container, "@");
}

int origin_of(const Model *model, const Box *box) {
    const LayoutRule *layout = layout_in_force(model, box->holder);
    int origin = 0;
    for (const BoxRule *rule = layout->boxes; rule < layout->boxes + layout->box_count; rule++) {
        if (box->outer == rule) {
            return origin + 1 + key_index(OPEN_BAG_KEYS, BAG_PLACES, slice_of(box->key));
        }
        if (!box->outer && box->capacity && box->rule->rack == rule->rack) {
            return origin;
        }
        origin += 1 + (rule->rack == BAGS ? rule->slots : 0);
    }
    return origin + (box->duty != FOR_CURSOR);
}

static int64_t portion_in(const Portions *portions, const Slot *slot) {
    LIST_EACH (i, *portions) {
        if (lot_in(&portions->at[i].slot) == lot_in(slot)) {
            return portions->at[i].count;
        }
    }
    return 0;
}

static bool is_limited(const BoxRule *rule) {
    return rule && (rule->max_weight || rule->item_cap.count || rule->capped_kind);
}

void hold_portions(Model *model, int player, CraftOrder *order, const Portions *portions) {
    Boxes boxes;
    list_boxes(model, player, &boxes);
    int next = 0;
    EACH_BOX(box, boxes) {
        for (Slot from = {*box}; from.index < box_span(box); from.index++) {
            if (portion_in(portions, &from) == 0) {
                continue;
            }
            int origin = origin_of(model, box);
            if (order->held[origin] == NULL) {
                order->held[origin] = new_rack(model, (int)portions->count + 1);
            }
            Lot lot = lift(model, &from, portion_in(portions, &from));
            lot.marks = 0;
            model->rarities.holds_limited_units |= is_limited(box->rule) || is_limited(box->outer);
            put_down(model, &lot, &(Slot){held_box(player, order, origin), next++}, lot.count);
        }
    }
}

// Room is judged with the units that move taken out, and those that stay left in.
static void send_to_box(Model *model, const Slot *from, const Box *box, int64_t most) {
    size_t before = model->edits.count;
    Lot lot = lift(model, from, most);
    int64_t lifted = lot.count;
    add_to_box(model, &lot, box);
    if (lot.count) {
        undo_to(model, before);
        send_to_box(model, from, box, lifted - lot.count);
    }
}

static void send_home(Model *model, const Slot *from, int origin) {
    Boxes boxes;
    list_boxes(model, from->box.holder, &boxes);
    EACH_BOX(box, boxes) {
        if (box->duty == FOR_STORAGE && origin_of(model, box) == origin) {
            send_to_box(model, from, box, COUNT_MAX);
        }
    }
    send_to_holder(model, from, COUNT_MAX, from->box.holder, FOR_STORAGE);
}

bool return_held(Model *model, int player, const CraftOrder *order) {
    int64_t returned = 0;
    for (int origin = 0; origin < ORIGINS; origin++) {
        for (int i = 0; order->held[origin] && i < order->held[origin]->used; i++) {
            Slot from = {held_box(player, order, origin), i};
            int64_t held = lot_in(&from)->count;
            if (held) {
                send_home(model, &from, origin);
            }
            returned += held - lot_in(&from)->count;
        }
    }
    return returned > 0;
}
