// What a slot takes, and how much of it.
#include "turn.h"

// How many bags with contents lie one within the other.
static int depth_of(const Lot *lot) {
    int depth = 0;
    for (int i = 0; lot->contents && i < lot->contents->used; i++) {
        const Lot *inner = &lot->contents->lots[i];
        int through = inner->count ? 1 + depth_of(inner) : 0;
        depth = MAX_OF(depth, through);
    }
    return depth;
}

static bool suits(const Slot *slot, const ItemRule *item) {
    const Box *box = &slot->box;
    if (box->names) {
        int name = box->names[slot->index];
        return item->worn_on == name || (name == FINGER && (item->kinds & FITS_FINGER));
    }
    return box->duty != FOR_EQUIPMENT || item->opens.slots;
}

// A bag that an import is still filling has no key, and is judged whole when it is put down.
static bool is_in_chest(const Box *box) {
    return box->holder >= PLAYERS && box->key;
}

bool takes(const Model *model, const Slot *slot, const Lot *lot) {
    const Box *box = &slot->box;
    const ItemRule *item = rule_of(model, lot);
    return slot->index < box->capacity && suits(slot, item) &&
           (box->duty != FOR_TAKING || box->is_named_by_game) &&
           (!box->rule->accepts || (box->rule->accepts & item->kinds)) &&
           (!is_in_chest(box) || !has_within(model, lot, item_is_bound)) &&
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

static int64_t room_by_weight(const Model *model, const BoxRule *rule, const Rack *rack,
                              const Lot *lot) {
    int64_t unit = lot_weight(model, lot) / lot->count;
    if (rule->max_weight == 0 || unit == 0) {
        return COUNT_MAX;
    }
    int64_t left = rule->max_weight;
    for (int i = 0; i < rack->used; i++) {
        // A lost named slot is a container of its own.
        bool is_inside = rule->rack != EQUIPMENT || rule_has_name(rule, i);
        left -= is_inside ? lot_weight(model, &rack->lots[i]) : 0;
    }
    return left / unit;
}

static int64_t room_by_caps(const Model *model, const Box *box, const Lot *lot) {
    const BoxRule *rule = box->rule;
    int64_t for_item = rule->item_cap.count;
    int64_t for_kind = rule->kind_cap;
    bool is_item_capped = rule->item_cap.item == lot->item;
    bool is_kind_capped = rule->capped_kind & rule_of(model, lot)->kinds;
    for (int i = 0; (is_item_capped || is_kind_capped) && i < box_span(box); i++) {
        const Lot *there = box_lot(box, i);
        for_item -= there->item == lot->item ? there->count : 0;
        for_kind -= rule->capped_kind & rule_of(model, there)->kinds ? there->count : 0;
    }
    return MIN_OF(is_item_capped ? for_item : COUNT_MAX, is_kind_capped ? for_kind : COUNT_MAX);
}

int64_t room_for(const Model *model, const Slot *slot, const Lot *lot) {
    const Box *box = &slot->box;
    const Lot *there = lot_in(slot);
    if (lot->count == 0 ||
        (there->count && !(rule_of(model, lot)->exists && lots_are_alike(model, there, lot))) ||
        !takes(model, slot, lot) || (!there->count && !fits_on_cells(model, slot, lot))) {
        return 0;
    }
    const Rack *bags = model->holders[box->holder].racks[BAGS];
    int64_t limits[] = {room_by_caps(model, box, lot),
                        room_by_weight(model, box->rule, box->rack, lot),
                        box->outer ? room_by_weight(model, box->outer, bags, lot) : COUNT_MAX};
    int64_t room = cap_of(model, slot, lot) - there->count;
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        room = MIN_OF(room, limits[i]);
    }
    return MAX_OF(room, 0);
}

Reason check_whole(const Model *model, const Slot *slot, const Lot *lot) {
    if (!takes(model, slot, lot)) {
        return REASON_NOT_ACCEPTED;
    }
    if (lot->count > cap_of(model, slot, lot)) {
        return REASON_OVER_CAP;
    }
    return lot->count > room_for(model, slot, lot) ? REASON_NO_ROOM : REASON_OK;
}
