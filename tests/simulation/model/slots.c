// Which slots exist, what they take, and the ways that units get in and out of them.
#include "alloc.h"
#include "turn.h"

static void list_numbered(Holder *holder, int rack, int capacity, Slots *slots) {
    for (int i = 0; i < RACK_SLOTS; i++) {
        Pile *pile = &holder->piles[rack][i];
        if (i < capacity || pile->count) {
            SlotKind kind = rack == CURSOR ? CURSOR_SLOT : STORAGE_SLOT;
            slots->at[slots->count++] = (Slot){pile, kind, rack, RACK_KEYS[rack], capacity, i};
        }
    }
}

static void list_player(const Edition *edition, Holder *player, Slots *slots) {
    bool is_laid_out[RACKS + 1] = {false};
    for (int p = 0; p < edition->part_count; p++) {
        LayoutPart part = edition->parts[p];
        is_laid_out[part.rack] = true;
        if (part.rack != EQUIPMENT) {
            list_numbered(player, part.rack, part.slots, slots);
            continue;
        }
        for (int i = 0; i < part.slots; i++) {
            int rack = edition->worn[i];
            is_laid_out[rack] = true;
            slots->at[slots->count++] = (Slot){player->piles[rack],  EQUIPMENT_SLOT, rack,
                                               RACK_KEYS[EQUIPMENT], part.slots,     i};
        }
    }
    list_numbered(player, CURSOR, 1, slots);
    for (int rack = 0; rack < CURSOR; rack++) {
        if (!is_laid_out[rack]) {
            list_numbered(player, rack, 0, slots);
        }
    }
}

void model_list_slots(Model *model, int holder, Slots *slots) {
    slots->count = 0;
    if (holder < PLAYERS) {
        list_player(model->edition, &model->holders[holder], slots);
    } else {
        list_numbered(&model->holders[holder], MAIN, model->holders[holder].slots, slots);
    }
}

int holder_reached(const Turn *turn, int64_t handle) {
    if (handle == OWN_INVENTORY) {
        return turn->asker->player;
    }
    for (int chest = PLAYERS; chest < HOLDERS; chest++) {
        if (turn->asker->handles[chest] == handle) {
            return chest;
        }
    }
    return NOBODY;
}

Slice container_meant(const Model *model, int holder, Slice name) {
    const Edition *edition = model->edition;
    bool has_main = holder >= PLAYERS;
    for (int p = 0; p < edition->part_count; p++) {
        has_main |= edition->parts[p].rack == MAIN;
    }
    return name.size ? name : slice_of(RACK_KEYS[has_main ? MAIN : edition->parts[0].rack]);
}

Reason find_slot(Model *model, int holder, Slice container, int64_t index, Slot *slot) {
    Slice key = container_meant(model, holder, container);
    Slots slots;
    model_list_slots(model, holder, &slots);
    for (int i = 0; i < slots.count; i++) {
        if (slots.at[i].index == index && slice_is(key, slots.at[i].container)) {
            *slot = slots.at[i];
            return REASON_OK;
        }
    }
    return REASON_NO_SUCH_SLOT;
}

Slot cursor_of(const Turn *turn) {
    Pile *held = turn->model->holders[turn->asker->player].piles[CURSOR];
    return (Slot){held, CURSOR_SLOT, CURSOR, RACK_KEYS[CURSOR], .capacity = 1};
}

bool is_lost(const Slot *slot) {
    return slot->index >= slot->capacity;
}

bool takes(const Model *model, const Slot *slot, int64_t item) {
    const ItemRule *rule = &model->edition->items[item];
    bool suits = slot->kind != EQUIPMENT_SLOT || (rule->exists && rule->worn_on == slot->rack);
    return suits && !is_lost(slot);
}

int64_t cap_of(const Model *model, const Slot *slot, int64_t item) {
    const ItemRule *rule = &model->edition->items[item];
    if (slot->kind == EQUIPMENT_SLOT) {
        return 1;
    }
    return rule->exists ? rule->max_stack : COUNT_MAX;
}

int64_t room_for(const Model *model, const Slot *slot, int64_t item) {
    const Pile *pile = slot->pile;
    bool merges = pile->item == item && model->edition->items[item].exists;
    if (!takes(model, slot, item) || (pile->count && !merges)) {
        return 0;
    }
    return MAX_OF(cap_of(model, slot, item) - pile->count, 0);
}

void pile_take(Pile *pile, int64_t count) {
    pile->count -= count;
    if (pile->count == 0) {
        pile->item = NO_ITEM;
    }
}

int64_t pile_pour(const Model *model, Pile *from, const Slot *to, int64_t most) {
    int64_t room = room_for(model, to, from->item);
    int64_t count = MIN_OF(MIN_OF(most, from->count), room);
    if (count) {
        *to->pile = (Pile){from->item, to->pile->count + count};
        pile_take(from, count);
    }
    return count;
}

Slot pour_into_storage(Model *model, Pile *from, int holder) {
    Slots slots;
    model_list_slots(model, holder, &slots);
    Slot last = {0};
    for (int opens_slots = 0; opens_slots <= 1; opens_slots++) {
        for (const Slot *slot = slots.at; slot < slots.at + slots.count; slot++) {
            if (slot->kind == STORAGE_SLOT && (slot->pile->count == 0) == opens_slots &&
                pile_pour(model, from, slot, INT64_MAX)) {
                last = *slot;
            }
        }
    }
    return last;
}

Slot create(Model *model, Pile *wanted, int holder) {
    Pile before = *wanted;
    Slot last = pour_into_storage(model, wanted, holder);
    model->supply[before.item] += before.count - wanted->count;
    return last;
}

void destroy(Model *model, Pile *pile, int64_t count) {
    model->supply[pile->item] -= count;
    pile_take(pile, count);
}

void consume(Model *model, Pile *wanted, int holder, SlotKind kind) {
    Slots slots;
    model_list_slots(model, holder, &slots);
    for (const Slot *slot = slots.at; slot < slots.at + slots.count; slot++) {
        if (slot->kind == kind && slot->pile->item == wanted->item) {
            int64_t count = MIN_OF(slot->pile->count, wanted->count);
            destroy(model, slot->pile, count);
            pile_take(wanted, count);
        }
    }
}
