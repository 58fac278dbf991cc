#include "transaction/lines.h"

int owners_compare(OwnerName a, OwnerName b) {
    if (a.kind != b.kind) {
        return a.kind < b.kind ? -1 : 1;
    }
    return slice_compare(a.name, b.name);
}

// Most transactions only rearrange one inventory. Their lines cancel here, without a sort.
static void add_line(Lines *lines, Line line) {
    enum { LOOKED_BACK = 4 };
    for (size_t i = lines->count; i-- > 0 && i + LOOKED_BACK >= lines->count;) {
        Line *earlier = &lines->at[i];
        if (earlier->owner.name.data == line.owner.name.data &&
            earlier->item.data == line.item.data && earlier->serial == line.serial) {
            earlier->change += line.change;
            if (earlier->change == 0) {
                *earlier = lines->at[--lines->count];
            }
            return;
        }
    }
    LIST_ADD(*lines, line);
}

void lines_add_stack(Lines *lines, OwnerName owner, Stack stack, int64_t sign) {
    if (stack.count) {
        // The serial of a stack that can be split does not name its units.
        int64_t serial = stack.item->max_stack == 1 ? stack.serial : 0;
        add_line(lines, (Line){owner, slice_of(stack.item->key), serial, sign * stack.count});
    }
    for (uint32_t i = 0; i < stack_length(stack); i++) {
        lines_add_stack(lines, owner, stack_inside(stack, i), sign);
    }
}

void lines_add_move(Lines *lines, const WireMoved *move, int64_t sign) {
    if (move->from.name.size) {
        LIST_ADD(*lines, (Line){move->from, move->item, move->serial, -sign * move->count});
    }
    if (move->to.name.size) {
        LIST_ADD(*lines, (Line){move->to, move->item, move->serial, sign * move->count});
    }
}

static int compare_numbers(int64_t a, int64_t b) {
    return (a > b) - (a < b);
}

static int compare_lines(const void *left, const void *right) {
    const Line *a = left;
    const Line *b = right;
    int order = slice_compare(a->item, b->item);
    if (order == 0) {
        order = compare_numbers(a->serial, b->serial);
    }
    if (order) {
        return order;
    }
    return owners_compare(a->owner, b->owner);
}

static int compare_by_owner(const void *left, const void *right) {
    int order = owners_compare(((const Line *)left)->owner, ((const Line *)right)->owner);
    if (order) {
        return order;
    }
    return compare_lines(left, right);
}

static void merge(Lines *lines) {
    size_t kept = 0;
    qsort(lines->at, lines->count, sizeof(Line), compare_lines);
    LIST_EACH (i, *lines) {
        if (kept && compare_lines(&lines->at[kept - 1], &lines->at[i]) == 0) {
            lines->at[kept - 1].change += lines->at[i].change;
        } else {
            lines->at[kept++] = lines->at[i];
        }
        kept -= lines->at[kept - 1].change == 0;
    }
    lines->count = kept;
}

// Sets losses against gains, until one of the two runs out.
static void pair_off(Line *first, const Line *end, Moves *moves) {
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
            if (owners_compare(loss->owner, gain->owner) != 0) {
                LIST_ADD(*moves,
                         (WireMoved){loss->owner, gain->owner, gain->item, gain->serial, count});
            }
        }
    }
}

static bool have_same_serial(const Line *a, const Line *b) {
    return a->serial == b->serial;
}

static bool have_same_owner(const Line *a, const Line *b) {
    return owners_compare(a->owner, b->owner) == 0;
}

static void pair_runs(Line *first, const Line *end, bool (*are_alike)(const Line *, const Line *),
                      Moves *moves) {
    for (Line *next = first; first < end; first = next) {
        while (next < end && are_alike(first, next)) {
            next++;
        }
        pair_off(first, next, moves);
    }
}

// Units that only got another serial were neither made nor destroyed.
static void pair_item(Line *first, const Line *end, Moves *moves) {
    pair_runs(first, end, have_same_serial, moves);
    qsort(first, (size_t)(end - first), sizeof(Line), compare_by_owner);
    pair_runs(first, end, have_same_owner, moves);
    pair_off(first, end, moves);
    for (const Line *line = first; line < end; line++) {
        WireMoved rest = {.item = line->item, .serial = line->serial, .count = llabs(line->change)};
        if (line->change > 0) {
            rest.to = line->owner;
        } else {
            rest.from = line->owner;
        }
        if (rest.count) {
            LIST_ADD(*moves, rest);
        }
    }
}

static int compare_moves(const void *left, const void *right) {
    const WireMoved *a = left;
    const WireMoved *b = right;
    int order =
        compare_lines(&(Line){a->from, a->item, a->serial}, &(Line){b->from, b->item, b->serial});
    if (order) {
        return order;
    }
    return owners_compare(a->to, b->to);
}

void lines_pair(Lines *lines, Moves *moves) {
    if (lines->count) {
        merge(lines);
    }
    for (size_t first = 0, next = 0; first < lines->count; first = next) {
        while (next < lines->count && slice_equal(lines->at[first].item, lines->at[next].item)) {
            next++;
        }
        pair_item(lines->at + first, lines->at + next, moves);
    }
    if (moves->count > 1) {
        qsort(moves->at, moves->count, sizeof(WireMoved), compare_moves);
    }
    lines->count = 0;
}

void moves_put(Buffer *out, const Moves *moves) {
    LIST_EACH (i, *moves) {
        wire_put(out, &(Section){.type = SECTION_MOVED, .moved = moves->at[i]});
    }
}
