// Sorting a container.
#include "turn.h"

#include <string.h>

// As lists by name: name, then value, shorter first.
static int64_t compare_tags(const Lot *a, const Lot *b) {
    int in_a = 0;
    int in_b = 0;
    for (;; in_a++, in_b++) {
        while (in_a < TAG_NAMES && !a->tags.of[in_a]) {
            in_a++;
        }
        while (in_b < TAG_NAMES && !b->tags.of[in_b]) {
            in_b++;
        }
        if (in_a == TAG_NAMES || in_b == TAG_NAMES) {
            return in_b - in_a;
        }
        if (in_a != in_b || a->tags.of[in_a] != b->tags.of[in_b]) {
            return in_a != in_b ? in_a - in_b : a->tags.of[in_a] - b->tags.of[in_b];
        }
    }
}

int64_t compare_traits(const Lot *a, const Lot *b, bool compares_values) {
    int64_t by_tags = compare_tags(a, b);
    int by_data = compares_values ? value_of_data(a->data) - value_of_data(b->data)
                                  : (a->data != NO_DATA) - (b->data != NO_DATA);
    if (by_tags || by_data) {
        return by_tags ? by_tags : by_data;
    }
    return strcmp(own_name_text(a->bound_to), own_name_text(b->bound_to));
}

static int64_t category_of(const BoxRule *rule, const ItemRule *item) {
    size_t category = 0;
    while (category < COUNT_OF(rule->categories) && !(rule->categories[category] & item->kinds)) {
        category++;
    }
    return (int64_t)category;
}

static int64_t rank_of(const Model *model, const Lot *lot) {
    return rule_of(model, lot)->exists ? rule_of(model, lot)->id : (int64_t)ITEM_ID_MAX + lot->item;
}

static bool sorts_before(const Model *model, const BoxRule *rule, const Lot *a, const Lot *b) {
    const ItemRule *one = rule_of(model, a);
    const ItemRule *other = rule_of(model, b);
    int64_t differences[] = {
        rule->width ? other->width * other->height - one->width * one->height : 0,
        category_of(rule, one) - category_of(rule, other),
        rank_of(model, a) - rank_of(model, b),
        compare_traits(a, b, one->max_stack > 1 && one->merges_tags),
        b->count - a->count,
    };
    for (size_t i = 0; i < COUNT_OF(differences); i++) {
        if (differences[i]) {
            return differences[i] < 0;
        }
    }
    return false;
}

void sort_box(Model *model, const Box *box) {
    size_t before = model->edits.count;
    Lots lifted = {0};
    for (Slot slot = {*box, box->hotbar}; slot.index < box_span(box); slot.index++) {
        Lot lot = as_leaving(&slot);
        if (lot.count && takes(model, &slot, &lot) && lot.count <= cap_of(model, &slot, &lot)) {
            size_t at = lifted.count;
            LIST_ADD(lifted, lift(model, &slot, lot.count));
            for (; at > 0 && sorts_before(model, box->rule, &lot, &lifted.at[at - 1]); at--) {
                lifted.at[at] = lifted.at[at - 1];
            }
            lifted.at[at] = lot;
        }
    }
    Box beside_hotbar = *box;
    beside_hotbar.first_to_fill = box->hotbar;
    LIST_EACH (i, lifted) {
        add_to_box(model, &lifted.at[i], &beside_hotbar);
        if (lifted.at[i].count) {
            undo_to(model, before);
            break;
        }
    }
    free(lifted.at);
}

Reason run_sort(Turn *turn) {
    const WireSort *sort = &turn->ask->operation.sort;
    int holder = holder_reached(turn, sort->inventory);
    Box box;
    if (holder == NOBODY) {
        return REASON_NOT_OPEN;
    }
    if (is_out_of_sight(turn, holder, sort->container)) {
        return REASON_NOT_ALLOWED;
    }
    if (!find_box(turn->model, holder, sort->container, &box)) {
        return names_held_units(sort->container) ? REASON_NOT_ALLOWED : REASON_NO_SUCH_SLOT;
    }
    Leave leave = model_leave(turn->model, turn->asker->player, holder, rack_of(turn->model, &box));
    if (box_is_locked(turn->model, &box) || !(leave.verbs & MAY_ARRANGE)) {
        return REASON_NOT_ALLOWED;
    }
    if (box.duty & (FOR_STORAGE | FOR_BANK)) {
        sort_box(turn->model, &box);
    }
    return REASON_OK;
}
