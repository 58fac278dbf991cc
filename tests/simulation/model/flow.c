// The ways in which units get into slots and out of them.
#include "turn.h"

// The units that leave last keep the serial, the belt and the hand.
static Lot split_off(Lot *lot, int64_t count) {
    Lot part = *lot;
    part.count = count;
    lot->count -= count;
    if (lot->count) {
        part.identity = part.marks = 0;
    }
    return part;
}

Lot as_leaving(const Slot *from) {
    Lot lot = *lot_in(from);
    lot.journey = (Journey){(int16_t)from->box.holder, (uint8_t)from->box.duty};
    return lot;
}

Lot lift(Model *model, const Slot *from, int64_t most) {
    Lot rest = as_leaving(from);
    Lot part = split_off(&rest, MIN_OF(most, rest.count));
    write_slot(model, from, rest);
    part.marks = from->box.duty == FOR_BANK ? 0 : part.marks;
    return part;
}

static void close_bag(Model *model, int holder, Rack *contents) {
    for (int i = 0; contents && i < contents->used; i++) {
        Lot unmarked = contents->lots[i];
        if (unmarked.marks) {
            unmarked.marks = 0;
            write_lot(model, holder, contents, &contents->lots[i], unmarked);
        }
    }
}

void unmark(Model *model, int holder, Lot *lot) {
    lot->marks = 0;
    close_bag(model, holder, lot->contents);
}

void lay_in(Model *model, const Slot *slot, Lot lot) {
    if (slot->box.holder >= PLAYERS || slot->box.duty == FOR_BANK) {
        lot.marks = 0;
    }
    if (slot->box.duty != FOR_EQUIPMENT || slot->box.names) {
        close_bag(model, slot->box.holder, lot.contents);
    }
    if (!lot.contents && (lot.item == CASE || lot.item == SACK)) {
        lot.contents = new_rack(model, BAG_ROOM);
    }
    give_identity(model, &lot);
    write_slot(model, slot, lot);
}

void put_down(Model *model, Lot *lot, const Slot *to, int64_t count) {
    Lot part = bind_on_arrival(model, to, split_off(lot, count));
    Lot merged = *lot_in(to);
    note_rule(model, RULE_SPELLINGS_MERGE, merged.count && merged.data != part.data);
    if (to->box.key) { // or it is a bag that an import is still filling
        merged.age = part.age = age_on_arrival(model, &part, &merged, slowing_in(&to->box));
        age_contents(model, to->box.holder, &part, slowing_in(&to->box));
    }
    merged.count += part.count;
    merged.marks |= part.marks;
    lay_in(model, to, lot_in(to)->count ? merged : part);
}

int64_t pour_into(Model *model, Lot *lot, const Slot *to) {
    int64_t room = room_for(model, to, lot);
    int64_t count = MIN_OF(room, lot->count);
    if (count) {
        put_down(model, lot, to, count);
    }
    return count;
}

// Room is judged with the units that move taken out, and those that stay left in.
int64_t pour_between(Model *model, const Slot *from, const Slot *to, int64_t most, bool turns) {
    size_t before = model->edits.count;
    Lot lot = lift(model, from, most);
    lot = turns ? turned_over(model, lot) : lot;
    int64_t count = pour_into(model, &lot, to);
    if (lot.count == 0) {
        return count;
    }
    undo_to(model, before);
    return pour_between(model, from, to, count, turns);
}

static int end_of_filling(const Box *box) {
    return box->last_to_fill ? box->last_to_fill : MAX_OF(box_span(box), box->first_to_fill + 1);
}

static void pour_over(Model *model, Lot *lot, const Box *box, bool opens_slots, Slot *last) {
    for (Slot slot = {*box, box->first_to_fill}; lot->count && slot.index < end_of_filling(box);
         slot.index++) {
        if ((lot_in(&slot)->count == 0) == opens_slots && pour_into(model, lot, &slot)) {
            *last = slot;
        }
    }
}

static void open_slots(Model *model, Lot *lot, const Box *box, Slot *last) {
    bool was_turned = lot->is_turned;
    bool is_grid = box->rule->width > 0;
    lot->is_turned &= !is_grid;
    pour_over(model, lot, box, true, last);
    if (is_grid) {
        *lot = turned_over(model, *lot);
        pour_over(model, lot, box, true, last);
    }
    lot->is_turned = was_turned;
}

Slot add_to_boxes(Model *model, Lot *lot, const Box *boxes, int count) {
    Slot last = {0};
    for (int i = 0; i < count; i++) {
        pour_over(model, lot, &boxes[i], false, &last);
    }
    for (int i = 0; i < count; i++) {
        open_slots(model, lot, &boxes[i], &last);
    }
    return last;
}

Slot add_to_box(Model *model, Lot *lot, const Box *box) {
    return add_to_boxes(model, lot, box, 1);
}

static bool stands_for(const Box *box, int rack) {
    return rack == BAGS ? box->outer != NULL : !box->outer && box->rule->rack == rack;
}

Slot add_to_holder(Model *model, Lot *lot, int holder, int duties) {
    Boxes all;
    list_boxes(model, holder, &all);
    const LayoutRule *layout = layout_in_force(model, holder);
    bool has_order = layout->fill_count && !(duties & ONLY_HOTBAR);
    Boxes filled;
    filled.count = 0;
    for (int i = 0; i < (has_order ? layout->fill_count : 1); i++) {
        EACH_BOX(box, all) {
            if (duties >= BUT_FOR_RACK && (duties & BUT_FOR_RACK << rack_of(model, box))) {
                continue;
            }
            if (has_order ? stands_for(box, layout->fill_order[i]) && ((int)box->duty & duties)
                          : box->duty == FOR_STORAGE) {
                Box *part = &filled.at[filled.count];
                *part = *box;
                part->first_to_fill = duties & BESIDE_HOTBAR ? box->hotbar : 0;
                part->last_to_fill = duties & ONLY_HOTBAR ? box->hotbar : 0;
                filled.count += box->hotbar || !(duties & ONLY_HOTBAR);
            }
        }
    }
    return add_to_boxes(model, lot, filled.at, filled.count);
}

void send_to_holder(Model *model, const Slot *from, int64_t most, int holder, int duties) {
    size_t before = model->edits.count;
    Lot lot = lift(model, from, most);
    int64_t lifted = lot.count;
    add_to_holder(model, &lot, holder, duties);
    if (lot.count) {
        undo_to(model, before);
        send_to_holder(model, from, lifted - lot.count, holder, duties);
    }
}

void send_all(Model *model, int chest, int heir) {
    Boxes boxes;
    list_boxes(model, chest, &boxes);
    EACH_BOX(box, boxes) {
        for (Slot slot = {*box}; slot.index < box->rack->used; slot.index++) {
            send_to_holder(model, &slot, COUNT_MAX, heir, CARRIED);
        }
    }
}

void account_for(Model *model, const Lot *lot, int64_t sign) {
    REMEMBER(model, model->supply);
    lot_tally(lot, sign, model->supply);
}

Slot create(Model *model, Lot *wanted, int holder) {
    account_for(model, wanted, 1);
    Slot last = add_to_holder(model, wanted, holder, CARRIED);
    account_for(model, wanted, -1);
    return last;
}

void destroy(Model *model, const Slot *slot, int64_t most) {
    Lot lot = lift(model, slot, most);
    account_for(model, &lot, -1);
}

Grade grade_of(const Model *model, const Lot *lot) {
    const ItemRule *rule = rule_of(model, lot);
    bool is_ordinary = lot->data == NO_DATA;
    for (int tag = 0; tag < TAG_NAMES; tag++) {
        int32_t start = rule->tags.of[tag];
        is_ordinary &= lot->tags.of[tag] <= start || (start == 0 && (rule->breaks & 1 << tag));
    }
    if (!is_ordinary) {
        return GRADE_SPECIAL;
    }
    return is_plain(lot) ? GRADE_PLAIN : GRADE_ORDINARY;
}

void consume_from(Model *model, Dose *wanted, const Slot *slot, Grade grade, bool *has_spared) {
    const Lot *lot = lot_in(slot);
    if (wanted->count == 0 || lot->item != wanted->item || has_contents(lot)) {
        return;
    }
    if (grade_of(model, lot) != grade) {
        *has_spared = true;
        return;
    }
    note_rule(model, RULE_SPECIAL_SPARED, *has_spared && grade == GRADE_ORDINARY);
    int64_t count = MIN_OF(lot->count, wanted->count);
    destroy(model, slot, count);
    wanted->count -= count;
}

bool consume(Model *model, Dose wanted, int holder, int duties) {
    Boxes boxes;
    list_boxes(model, holder, &boxes);
    for (Grade grade = GRADE_PLAIN; wanted.count && grade < GRADES; grade++) {
        bool has_spared = false;
        for (int duty = FOR_STORAGE; duty <= FOR_TAKING; duty *= 2) {
            EACH_BOX(box, boxes) {
                for (Slot slot = {*box};
                     (int)box->duty == (duty & duties) && slot.index < box_span(box);
                     slot.index++) {
                    consume_from(model, &wanted, &slot, grade, &has_spared);
                }
            }
        }
    }
    return wanted.count == 0;
}

bool clear_out(Model *model, int holder) {
    bool held_items = false;
    Boxes boxes;
    list_boxes_and_held(model, holder, &boxes);
    EACH_BOX(box, boxes) {
        for (Slot slot = {*box}; !box->outer && slot.index < box_span(box); slot.index++) {
            held_items |= lot_in(&slot)->count > 0;
            destroy(model, &slot, COUNT_MAX);
        }
    }
    return held_items;
}
