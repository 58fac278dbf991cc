#include "transaction/lines.h"

int owners_compare(OwnerName a, OwnerName b) {
    if (a.kind != b.kind) {
        return a.kind < b.kind ? -1 : 1;
    }
    return slice_compare(a.name, b.name);
}

static void join(Line *kept, const Line *other) {
    kept->change += other->change;
    kept->is_single &= other->is_single;
    kept->stacks += other->stacks;
}

// Most transactions only rearrange one inventory. Their lines cancel here, without a sort.
void lines_add(Lines *lines, Line line) {
    enum { LOOKED_BACK = 4 };
    if (line.owner.name.size == 0) {
        return;
    }
    for (size_t i = lines->count; i-- > 0 && i + LOOKED_BACK >= lines->count;) {
        Line *earlier = &lines->at[i];
        if (earlier->owner.name.data == line.owner.name.data &&
            earlier->units.item == line.units.item && earlier->units.serial == line.units.serial &&
            earlier->units.traits == line.units.traits) {
            join(earlier, &line);
            if (earlier->change == 0) {
                stack_release(earlier->units);
                *earlier = lines->at[--lines->count];
            }
            return;
        }
    }
    stack_retain(line.units);
    LIST_ADD(*lines, line);
}

void lines_add_stack(Lines *lines, OwnerName owner, Stack stack, int64_t sign) {
    if (stack.count) {
        bool may_not_stack = stack.item->max_stack == 1 || stack.item->is_placeholder;
        bool is_single = stack.serial && stack.count == 1 && may_not_stack;
        lines_add(lines, (Line){owner, stack, sign * stack.count, is_single, (int)sign});
    }
    for (uint32_t i = 0; i < stack_length(stack); i++) {
        lines_add_stack(lines, owner, stack_inside(stack, i), sign);
    }
}

void lines_clear(Lines *lines) {
    LIST_EACH (i, *lines) {
        stack_release(lines->at[i].units);
    }
    lines->count = 0;
}

static int compare_items(const Item *a, const Item *b) {
    return a == b ? 0 : strcmp(a->key, b->key);
}

static int compare_serials(Stack a, Stack b) {
    return (a.serial > b.serial) - (a.serial < b.serial);
}

static int compare_details(Stack a, Stack b) {
    return a.traits == b.traits ? 0 : details_compare(stack_details(a), stack_details(b));
}

static int compare_by_serial(const void *left, const void *right) {
    const Line *a = left;
    const Line *b = right;
    int order = compare_items(a->units.item, b->units.item);
    order = order ? order : compare_serials(a->units, b->units);
    order = order ? order : owners_compare(a->owner, b->owner);
    return order ? order : compare_details(a->units, b->units);
}

static int compare_by_owner(const void *left, const void *right) {
    const Line *a = left;
    const Line *b = right;
    int order = owners_compare(a->owner, b->owner);
    order = order ? order : compare_details(a->units, b->units);
    return order ? order : compare_serials(a->units, b->units);
}

static int compare_by_details(const void *left, const void *right) {
    int order = compare_details(((const Line *)left)->units, ((const Line *)right)->units);
    return order ? order : compare_by_owner(left, right);
}

// Sorts by serial, and makes one line of those that are about the same units.
static void merge(Lines *lines) {
    size_t kept = 0;
    qsort(lines->at, lines->count, sizeof(Line), compare_by_serial);
    LIST_EACH (i, *lines) {
        if (kept && compare_by_serial(&lines->at[kept - 1], &lines->at[i]) == 0) {
            join(&lines->at[kept - 1], &lines->at[i]);
            stack_release(lines->at[i].units);
        } else {
            lines->at[kept++] = lines->at[i];
        }
    }
    lines->count = kept;
}

// The lines of one item, while they are matched.
typedef struct {
    Line *first;
    Line *end;
    bool keeps_wear;
    Moves *moves;
} Pairing;

static Stack units_of(const Line *line, int64_t count) {
    return stack_retain((Stack){line->units.item, count, line->units.serial, line->units.traits});
}

static bool is_worth_recording(const Pairing *pairing, const Line *loss, const Line *gain) {
    if (owners_compare(loss->owner, gain->owner) != 0) {
        return true;
    }
    return compare_details(loss->units, gain->units) != 0 &&
           (pairing->keeps_wear ||
            !details_show_only_wear(gain->units.item, stack_details(loss->units),
                                    stack_details(gain->units)));
}

static void add_move(const Pairing *pairing, const Line *loss, const Line *gain, int64_t count) {
    if (is_worth_recording(pairing, loss, gain)) {
        bool is_single =
            loss->is_single && gain->is_single && loss->units.serial == gain->units.serial;
        LIST_ADD(*pairing->moves,
                 (Move){loss->owner, gain->owner, units_of(loss, count), units_of(gain, count),
                        is_single ? SERIAL_OF_UNIT : SERIAL_OF_STACK});
    }
}

// Sets losses against gains, until one of the two runs out.
static void pair_off(const Pairing *pairing, Line *first, const Line *end) {
    Line *loss = first;
    for (Line *gain = first; gain < end && loss < end;) {
        if (gain->change <= 0) {
            gain++;
        } else if (loss->change >= 0) {
            loss++;
        } else {
            int64_t count = MIN_OF(gain->change, -loss->change);
            gain->change -= count;
            loss->change += count;
            loss->stacks = gain->units.serial == loss->units.serial ? 0 : loss->stacks;
            add_move(pairing, loss, gain, count);
        }
    }
}

static bool have_same_serial(const Line *a, const Line *b) {
    return a->units.serial && a->units.serial == b->units.serial;
}

static bool have_same_owner(const Line *a, const Line *b) {
    return owners_compare(a->owner, b->owner) == 0;
}

static bool have_same_details(const Line *a, const Line *b) {
    return compare_details(a->units, b->units) == 0;
}

static bool have_same_serial_and_owner(const Line *a, const Line *b) {
    return have_same_serial(a, b) && have_same_owner(a, b);
}

static bool have_same_owner_and_details(const Line *a, const Line *b) {
    return have_same_owner(a, b) && have_same_details(a, b);
}

static void pair_runs(const Pairing *pairing, bool (*are_alike)(const Line *, const Line *)) {
    for (Line *first = pairing->first, *next = NULL; first < pairing->end; first = next) {
        for (next = first + 1; next < pairing->end && are_alike(first, next); next++) {
        }
        pair_off(pairing, first, next);
    }
}

// Moves the lines that are settled out of the pairing. Returns whether the rest can be matched.
static bool has_more_to_pair(Pairing *pairing) {
    bool has_loss = false;
    bool has_gain = false;
    bool are_all_single = true;
    for (Line *line = pairing->first; line < pairing->end; line++) {
        has_loss |= line->change < 0;
        has_gain |= line->change > 0;
        are_all_single &= line->is_single || line->change == 0;
        if (line->change == 0) {
            Line settled = *line;
            *line = *pairing->first;
            *pairing->first++ = settled;
        }
    }
    return has_loss && has_gain && !are_all_single;
}

static void sort_lines(const Pairing *pairing, int (*compare)(const void *, const void *)) {
    qsort(pairing->first, (size_t)(pairing->end - pairing->first), sizeof(Line), compare);
}

static void add_made_or_destroyed(Moves *moves, const Line *line) {
    int64_t count = llabs(line->change);
    Move move = {.before = units_of(line, count), .after = units_of(line, count)};
    if (line->change > 0) {
        move.to = line->owner;
    } else {
        move.from = line->owner;
    }
    if (line->is_single) {
        move.naming = SERIAL_OF_UNIT;
    } else {
        bool has_ended = line->change < 0 && line->stacks < 0;
        move.naming = has_ended ? SERIAL_OF_ENDED_STACK : SERIAL_OF_STACK;
    }
    LIST_ADD(*moves, move);
}

static void pair_item(Pairing pairing) {
    pair_runs(&pairing, have_same_serial_and_owner);
    pair_runs(&pairing, have_same_serial);
    if (has_more_to_pair(&pairing)) {
        sort_lines(&pairing, compare_by_owner);
        pair_runs(&pairing, have_same_owner_and_details);
        sort_lines(&pairing, compare_by_details);
        pair_runs(&pairing, have_same_details);
        sort_lines(&pairing, compare_by_owner);
        pair_runs(&pairing, have_same_owner);
        pair_off(&pairing, pairing.first, pairing.end);
    }
    for (const Line *line = pairing.first; line < pairing.end; line++) {
        if (line->change) {
            add_made_or_destroyed(pairing.moves, line);
        }
    }
}

// One past the last line that has the item of line `first`. The lines are merged.
static size_t end_of_item(const Lines *lines, size_t first) {
    size_t next = first;
    while (next < lines->count && lines->at[first].units.item == lines->at[next].units.item) {
        next++;
    }
    return next;
}

void lines_cancel_alike(Lines *lines) {
    if (lines->count == 0) {
        return;
    }
    merge(lines);
    for (size_t first = 0, next = 0; first < lines->count; first = next) {
        next = end_of_item(lines, first);
        Pairing pairing = {lines->at + first, lines->at + next}; // such pairs make no moves
        sort_lines(&pairing, compare_by_owner);
        pair_runs(&pairing, have_same_owner_and_details);
    }
}

void lines_pair(Lines *lines, bool keeps_wear, Moves *moves) {
    if (lines->count == 0) {
        return;
    }
    merge(lines);
    for (size_t first = 0, next = 0; first < lines->count; first = next) {
        next = end_of_item(lines, first);
        pair_item((Pairing){lines->at + first, lines->at + next, keeps_wear, moves});
    }
    lines_clear(lines);
    moves_sort(moves);
}

static int compare_moves(const void *left, const void *right) {
    const Move *a = left;
    const Move *b = right;
    int order = compare_items(a->after.item, b->after.item);
    order = order ? order : compare_serials(a->after, b->after);
    order = order ? order : owners_compare(a->from, b->from);
    order = order ? order : owners_compare(a->to, b->to);
    order = order ? order : compare_details(a->after, b->after);
    order = order ? order : compare_serials(a->before, b->before);
    return order ? order : compare_details(a->before, b->before);
}

void moves_sort(Moves *moves) {
    if (moves->count > 1) {
        qsort(moves->at, moves->count, sizeof(Move), compare_moves);
    }
}

void moves_clear(Moves *moves) {
    LIST_EACH (i, *moves) {
        move_release(moves->at[i]);
    }
    moves->count = 0;
}
