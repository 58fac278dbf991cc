// Explains gains and losses as moves. Identities rise as serials do, so they sort alike.
#include "turn.h"

#include <string.h>

static int order_of_parties(int a, int b) {
    if (a == b || party_kind(a) != party_kind(b)) {
        return (int)party_kind(a) - (int)party_kind(b);
    }
    return a >= PARTIES ? a - b : strcmp(party_name(a).text, party_name(b).text);
}

static int sign_of_first(const int64_t *differences, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (differences[i]) {
            return differences[i] < 0 ? -1 : 1;
        }
    }
    return 0;
}

static int in_matching_order(const void *left, const void *right) {
    const Holding *a = left;
    const Holding *b = right;
    int64_t differences[] = {a->units.item - b->units.item, order_of_parties(a->party, b->party),
                             compare_traits(&a->units, &b->units, true),
                             a->units.identity - b->units.identity};
    return sign_of_first(differences, COUNT_OF(differences));
}

static int in_listed_order(const void *left, const void *right) {
    const LedgerMove *a = left;
    const LedgerMove *b = right;
    int64_t differences[] = {a->units.item - b->units.item,
                             a->units.identity - b->units.identity,
                             order_of_parties(a->from, b->from),
                             order_of_parties(a->to, b->to),
                             compare_traits(&a->units, &b->units, true),
                             a->was.identity - b->was.identity,
                             compare_traits(&a->was, &b->was, true)};
    return sign_of_first(differences, COUNT_OF(differences));
}

void sort_moves(LedgerMove *moves, size_t count) {
    if (count) {
        qsort(moves, count, sizeof *moves, in_listed_order);
    }
}

static bool are_the_same_units(const Holding *a, const Holding *b) {
    return a->units.item == b->units.item && a->units.identity == b->units.identity &&
           a->party == b->party && have_equal_traits(&a->units, &b->units);
}

// Leaves one entry for all the same units whose count has changed.
static void sum_up(Holdings *changes) {
    size_t kept = 0;
    LIST_EACH (i, *changes) {
        Holding change = changes->at[i];
        size_t at = 0;
        while (at < kept && !are_the_same_units(&changes->at[at], &change)) {
            at++;
        }
        if (at == kept) {
            changes->at[kept++] = change;
            continue;
        }
        Holding *sum = &changes->at[at];
        int64_t count = sum->units.count += change.units.count;
        sum->naming = MAX_OF(sum->naming, change.naming);
        if (count == 0) {
            changes->at[at] = changes->at[--kept];
        }
    }
    changes->count = kept;
}

typedef enum { SAME_SERIAL = 1, SAME_PARTY = 2, SAME_TRAITS = 4 } Bond;

static bool have_bond(const Holding *loss, const Holding *gain, int bond) {
    return (!(bond & SAME_SERIAL) ||
            (loss->units.identity && loss->units.identity == gain->units.identity)) &&
           (!(bond & SAME_PARTY) || loss->party == gain->party) &&
           (!(bond & SAME_TRAITS) || have_equal_traits(&loss->units, &gain->units));
}

static void add_move(LedgerMoves *moves, LedgerMove move, int64_t count) {
    move.units.count = move.was.count = count;
    LIST_ADD(*moves, move);
}

// The changes from `first` to `end` are of one item.
static void set_off(Holding *first, const Holding *end, int bond, LedgerMoves *moves) {
    for (Holding *gain = first; gain < end; gain++) {
        for (Holding *loss = first; gain->units.count > 0 && loss < end; loss++) {
            if (loss->units.count >= 0 || !have_bond(loss, gain, bond)) {
                continue;
            }
            int64_t count = MIN_OF(gain->units.count, -loss->units.count);
            gain->units.count -= count;
            loss->units.count += count;
            if (bond != (SAME_PARTY | SAME_TRAITS)) {
                bool is_single = (bond & SAME_SERIAL) && gain->naming == SERIAL_OF_UNIT &&
                                 loss->naming == SERIAL_OF_UNIT;
                SerialNaming naming = is_single ? SERIAL_OF_UNIT : SERIAL_OF_STACK;
                add_move(moves,
                         (LedgerMove){loss->party, gain->party, gain->units, loss->units, naming},
                         count);
            }
        }
    }
}

static void pair_item(Holding *first, const Holding *end, LedgerMoves *moves) {
    static const int LATER_ROUNDS[] = {SAME_PARTY | SAME_TRAITS, SAME_TRAITS, SAME_PARTY, 0};
    set_off(first, end, SAME_SERIAL | SAME_PARTY, moves);
    set_off(first, end, SAME_SERIAL, moves);
    bool are_all_single = true;
    for (const Holding *rest = first; rest < end; rest++) {
        are_all_single &= rest->units.count == 0 || rest->naming == SERIAL_OF_UNIT;
    }
    for (size_t i = 0; !are_all_single && i < COUNT_OF(LATER_ROUNDS); i++) {
        set_off(first, end, LATER_ROUNDS[i], moves);
    }
    for (const Holding *rest = first; rest < end; rest++) {
        int64_t count = rest->units.count;
        if (count) {
            add_move(moves,
                     (LedgerMove){count < 0 ? rest->party : NOBODY,
                                  count > 0 ? rest->party : NOBODY, rest->units, rest->units,
                                  rest->naming},
                     llabs(count));
        }
    }
}

static void sum_up_and_sort(Holdings *changes) {
    sum_up(changes);
    if (changes->count) {
        qsort(changes->at, changes->count, sizeof(Holding), in_matching_order);
    }
}

static size_t end_of_item(const Holdings *changes, size_t first) {
    size_t end = first;
    while (end < changes->count && changes->at[end].units.item == changes->at[first].units.item) {
        end++;
    }
    return end;
}

void cancel_alike(Holdings *changes) {
    sum_up_and_sort(changes);
    for (size_t first = 0, end = 0; first < changes->count; first = end) {
        end = end_of_item(changes, first);
        set_off(changes->at + first, changes->at + end, SAME_PARTY | SAME_TRAITS, NULL);
    }
}

void pair_up(Holdings *changes, LedgerMoves *moves) {
    sum_up_and_sort(changes);
    size_t first_move = moves->count;
    for (size_t first = 0, end = 0; first < changes->count; first = end) {
        end = end_of_item(changes, first);
        pair_item(changes->at + first, changes->at + end, moves);
    }
    if (moves->count > first_move) {
        sort_moves(moves->at + first_move, moves->count - first_move);
    }
    changes->count = 0;
}
