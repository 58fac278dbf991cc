// Explains gains and losses as moves. Identities rise as serials do, so they sort alike.
#include "turn.h"

#include <string.h>

static int order_of_parties(int a, int b) {
    if (a == b || party_kind(a) != party_kind(b)) {
        return (int)party_kind(a) - (int)party_kind(b);
    }
    return strcmp(party_name(a).text, party_name(b).text);
}

static int by_serial(const void *left, const void *right) {
    const Holding *a = left;
    const Holding *b = right;
    if (a->item != b->item || a->identity != b->identity) {
        return a->item != b->item ? a->item - b->item : a->identity - b->identity;
    }
    return order_of_parties(a->party, b->party);
}

static int by_party(const void *left, const void *right) {
    int order = order_of_parties(((const Holding *)left)->party, ((const Holding *)right)->party);
    if (order) {
        return order;
    }
    return by_serial(left, right);
}

static int in_listed_order(const void *left, const void *right) {
    const LedgerMove *a = left;
    const LedgerMove *b = right;
    int order = by_serial(&(Holding){a->from, a->item, a->identity},
                          &(Holding){b->from, b->item, b->identity});
    if (order) {
        return order;
    }
    return order_of_parties(a->to, b->to);
}

// Leaves one entry for each party, item and serial whose count has changed.
static void sum_up(Holdings *changes) {
    size_t kept = 0;
    LIST_EACH (i, *changes) {
        Holding change = changes->at[i];
        size_t at = 0;
        while (at < kept && (changes->at[at].item != change.item ||
                             changes->at[at].identity != change.identity ||
                             changes->at[at].party != change.party)) {
            at++;
        }
        change.count += at < kept ? changes->at[at].count : 0;
        kept += at == kept;
        changes->at[at] = change.count ? change : changes->at[--kept];
    }
    changes->count = kept;
}

typedef enum { SAME_SERIAL, SAME_PARTY, SAME_ITEM } Bond;

static void set_off(Holdings *changes, Bond bond, LedgerMoves *moves) {
    Holding *end = changes->at + changes->count;
    for (Holding *gain = changes->at; gain < end; gain++) {
        for (Holding *loss = changes->at; gain->count > 0 && loss < end; loss++) {
            if (loss->count >= 0 || loss->item != gain->item ||
                (bond == SAME_SERIAL && loss->identity != gain->identity) ||
                (bond == SAME_PARTY && loss->party != gain->party)) {
                continue;
            }
            int64_t count = MIN_OF(gain->count, -loss->count);
            gain->count -= count;
            loss->count += count;
            if (bond != SAME_PARTY) {
                LIST_ADD(*moves,
                         (LedgerMove){loss->party, gain->party, gain->item, gain->identity, count});
            }
        }
    }
}

void pair_up(Holdings *changes, LedgerMoves *moves) {
    sum_up(changes);
    if (changes->count == 0) {
        return;
    }
    size_t first = moves->count;
    qsort(changes->at, changes->count, sizeof(Holding), by_party);
    for (int bond = SAME_SERIAL; bond <= SAME_ITEM; bond++) {
        set_off(changes, (Bond)bond, moves);
    }
    LIST_EACH (i, *changes) {
        Holding rest = changes->at[i];
        if (rest.count) {
            LIST_ADD(*moves, (LedgerMove){rest.count < 0 ? rest.party : NOBODY,
                                          rest.count > 0 ? rest.party : NOBODY, rest.item,
                                          rest.identity, llabs(rest.count)});
        }
    }
    if (moves->count > first) {
        qsort(moves->at + first, moves->count - first, sizeof(LedgerMove), in_listed_order);
    }
    changes->count = 0;
}
