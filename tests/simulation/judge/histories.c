// What totals, players and chests have been. Other requests run while the store is scanned for a
// query, so any state since that query's turn came is right.
#include "records.h"

#include <string.h>

static void note_supply(Judge *judge) {
    Supply now;
    memcpy(now.of, judge->model.supply, sizeof now.of);
    if (memcmp(&now, &judge->supply_history.at[judge->supply_history.count - 1], sizeof now) != 0) {
        LIST_ADD(judge->supply_history, now);
    }
}

void histories_note(Judge *judge) {
    note_supply(judge);
    bool is_first = true;
    for (int holder = 0; holder < FIRST_PILE + judge->model.pile_count; holder++) {
        const Holder *now = &judge->model.holders[holder];
        Listing *listing = &judge->listings[holder];
        if (listing->exists != now->exists || listing->is_public != now->is_public ||
            listing->expires_ms != now->expires_ms) {
            listing->holder = holder;
            listing->starts_change = is_first;
            LIST_ADD(judge->former_listings, *listing);
            *listing =
                (Listing){holder, now->exists, now->is_public, .expires_ms = now->expires_ms};
            is_first = false;
        }
    }
}

Bookmark histories_bookmark(const Judge *judge) {
    return (Bookmark){judge->supply_history.count - 1,
                      judge->former_listings.count,
                      judge->model.books.records.count,
                      judge->model.clock_ms,
                      judge->folded,
                      judge->renamings};
}
