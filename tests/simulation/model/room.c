// What a slot takes, and how much of it.
#include "turn.h"

static bool suits(const Slot *slot, const ItemRule *item) {
    const Box *box = &slot->box;
    if (box->names) {
        int name = box->names[slot->index];
        return item->worn_on == name || (name == FINGER && (item->kinds & FITS_FINGER));
    }
    return box->duty != FOR_EQUIPMENT || item->opens.slots;
}

static bool is_all_of_kinds(const Model *model, const Lot *lot, int kinds) {
    bool is = lot->count == 0 || (rule_of(model, lot)->kinds & kinds);
    for (int i = 0; lot->contents && i < lot->contents->used; i++) {
        is &= is_all_of_kinds(model, &lot->contents->lots[i], kinds);
    }
    return is;
}

static bool passes_filter(Model *model, const Box *box, const Lot *lot) {
    int kinds = box->rule->accepts;
    if (kinds == 0 || !(rule_of(model, lot)->kinds & kinds)) {
        return kinds == 0;
    }
    bool passes = box->rule->rack == BAGS || is_all_of_kinds(model, lot, kinds);
    note_rule(model, RULE_BAG_FILTERED, !passes);
    return passes;
}

// A bag that an import is still filling has no key, and is judged whole when it is put down.
bool takes(Model *model, const Slot *slot, const Lot *lot) {
    const Box *box = &slot->box;
    return slot->index < box->capacity && suits(slot, rule_of(model, lot)) &&
           (box->duty != FOR_TAKING || box->is_named_by_game) && passes_filter(model, box, lot) &&
           (!box->key || may_hold(model, box->holder, lot)) &&
           (!box->outer || (lot->contents != box->rack && depth_of(lot) < BAG_DEPTH_MAX));
}

int64_t cap_of(const Model *model, const Slot *slot, const Lot *lot) {
    return slot->box.duty == FOR_EQUIPMENT ? 1 : rule_of(model, lot)->max_stack;
}

typedef struct {
    int left;
    int top;
    int right; // these two lie just outside
    int bottom;
} Area;

static Area area_of(const Model *model, const Box *grid, int corner, const Lot *lot) {
    const ItemRule *item = rule_of(model, lot);
    int left = corner % grid->rule->width;
    int top = corner / grid->rule->width;
    return (Area){left, top, left + (lot->is_turned ? item->height : item->width),
                  top + (lot->is_turned ? item->width : item->height)};
}

// The lowest slot whose stack covers any of the area, or NOBODY.
static int first_to_cover(const Model *model, const Box *grid, Area area) {
    for (int i = 0; i < grid->capacity; i++) {
        const Lot *lot = box_lot(grid, i);
        Area other = lot->count ? area_of(model, grid, i, lot) : (Area){0};
        if (other.left < area.right && area.left < other.right && other.top < area.bottom &&
            area.top < other.bottom) {
            return i;
        }
    }
    return NOBODY;
}

int covering_slot(const Model *model, const Slot *cell) {
    if (!cell->box.rule->width || lot_in(cell)->count) {
        return cell->index;
    }
    Area area = area_of(model, &cell->box, cell->index, lot_in(cell));
    int corner = first_to_cover(model, &cell->box, area);
    return corner == NOBODY ? cell->index : corner;
}

bool fits_on_cells(const Model *model, const Slot *slot, const Lot *lot) {
    const Box *box = &slot->box;
    if (!box->rule->width) {
        return true;
    }
    Area area = area_of(model, box, slot->index, lot);
    return area.right <= box->rule->width && area.bottom <= box->capacity / box->rule->width &&
           first_to_cover(model, box, area) == NOBODY;
}

static bool would_merge(const Model *model, const Slot *slot, const Lot *lot) {
    if (lot_in(slot)->item != lot->item || !rule_of(model, lot)->exists) {
        return false;
    }
    Lot arriving = as_arriving(model, slot, *lot);
    return lots_are_alike(model, lot_in(slot), &arriving);
}

int64_t room_for(Model *model, const Slot *slot, const Lot *lot) {
    const Lot *there = lot_in(slot);
    if (lot->count == 0 || (there->count && !would_merge(model, slot, lot)) ||
        !takes(model, slot, lot) || (!there->count && !fits_on_cells(model, slot, lot))) {
        return 0;
    }
    int64_t by_limits = room_by_limits(model, &slot->box, lot);
    int64_t room = MIN_OF(cap_of(model, slot, lot) - there->count, by_limits);
    return MAX_OF(room, 0);
}

Reason check_whole(Model *model, const Slot *slot, const Lot *lot) {
    if (!takes(model, slot, lot)) {
        return REASON_NOT_ACCEPTED;
    }
    if (lot->count > cap_of(model, slot, lot)) {
        return REASON_OVER_CAP;
    }
    return lot->count > room_for(model, slot, lot) ? REASON_NO_ROOM : REASON_OK;
}
