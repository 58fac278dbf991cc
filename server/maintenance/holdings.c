// With a lost owner's slots gone, the audit finds them short by just what they had. That holds only
// while the ledger has all their records. Failing that, the totals of what was made and destroyed
// still tell what one such owner had: whatever nobody else has.
#include "maintenance/repairing.h"
#include "transaction/pages.h"

typedef struct {
    Repairing *repairing;
    Map shortfall; // by item: the units that should exist, and are in no sound owner
} Holdings;

static bool has_lost_balance(const Repairing *repairing, OwnerName owner, int64_t only_world) {
    Buffer key = {0};
    balance_key(&key, owner);
    bool is_lost = false;
    MAP_EACH (entry, repairing->worlds) {
        int64_t world = ((const FoundWorld *)map_value(entry))->number;
        bool is_theirs = owner.kind != OWNER_CHEST || world == MAX_OF(only_world, 1);
        is_lost |= is_theirs && loss_find(repairing, world, buffer_slice(&key));
    }
    buffer_free(&key);
    return is_lost;
}

static bool knows_all_of(const Repairing *repairing, OwnerName owner, int64_t world) {
    return !repairing->has_lost_records && !has_lost_balance(repairing, owner, world);
}

static void note_difference(void *context, const Difference *difference) {
    Holdings *holdings = context;
    Repairing *repairing = holdings->repairing;
    uint64_t missing = -(uint64_t)difference->surplus;
    if (difference->surplus > 0) {
        return;
    }
    if (difference->owner.name.size == 0) {
        *map_counter(&holdings->shortfall, difference->item) = missing;
        return;
    }
    Buffer key = {0};
    owner_key(&key, difference->owner);
    Loss *loss = loss_find(repairing, difference->world, buffer_slice(&key));
    // Without the totals, nothing would show it if the ledger were the one that is wrong.
    if (loss == NULL && !repairing->has_lost_world &&
        knows_all_of(repairing, difference->owner, difference->world)) {
        loss = loss_add(repairing, difference->world, buffer_slice(&key));
        loss->is_partial = is_present(repairing, difference->world, buffer_slice(&key));
    }
    if (loss) {
        *map_counter(&loss->units, difference->item) = missing;
    }
    buffer_free(&key);
}

static void note_serial(const Repairing *repairing, int64_t world, OwnerName owner,
                        const WireMoved *move, int64_t sign) {
    Buffer key = {0};
    owner_key(&key, owner);
    Loss *loss = loss_find(repairing, world, buffer_slice(&key));
    if (loss) {
        key.size = 0;
        buffer_put(&key, (uint64_t)move->serial, 8);
        buffer_append(&key, move->item);
        *map_counter(&loss->serials, buffer_slice(&key)) += (uint64_t)sign;
    }
    buffer_free(&key);
}

static void note_serials(void *repairing, const Document *page) {
    Reader records = reader_of(page->cells);
    for (SavedRecord record; page_next(&records, &record);) {
        Reader moves = reader_of(record.moves);
        for (WireMoved move; record_next_move(&moves, &move);) {
            if (move.serial) {
                note_serial(repairing, page->world, move.from, &move, -1);
                note_serial(repairing, page->world, move.to, &move, 1);
            }
        }
    }
}

// Counts the owner's units off the shortfall, and lowers them to what that has.
static void take_from_shortfall(Holdings *holdings, Loss *loss) {
    MAP_EACH (entry, loss->units) {
        uint64_t *units = map_value(entry);
        uint64_t *left = map_counter(&holdings->shortfall, map_key(entry));
        *units = MIN_OF(*units, *left);
        *left -= *units;
    }
}

static void give_whole_shortfall(Holdings *holdings, Loss *loss) {
    map_clear(&loss->units, free);
    loss->units = holdings->shortfall;
    holdings->shortfall = (Map){0};
    loss->is_uncertain = false;
}

static void count_copied_units(void *units, Slice item, int64_t count) {
    *map_counter(units, item) += (uint64_t)count;
}

// Of each item, the more of what the backup and what is left of the ledger say.
static void guess(Holdings *holdings, Loss *loss) {
    Map copied = {0};
    owner_visit_saved(buffer_slice(&loss->copy), count_copied_units, &copied);
    MAP_EACH (entry, copied) {
        uint64_t *units = map_counter(&loss->units, map_key(entry));
        *units = MAX_OF(*units, *(const uint64_t *)map_value(entry));
    }
    map_clear(&copied, free);
    if (!holdings->repairing->has_lost_world) {
        take_from_shortfall(holdings, loss);
    }
}

static void resolve_uncertain_owners(Holdings *holdings) {
    Repairing *repairing = holdings->repairing;
    LIST(Loss *) uncertain = {0};
    MAP_EACH (entry, repairing->losses) {
        Loss *loss = map_value(entry);
        OwnerName owner;
        if (!owner_of_key(buffer_slice(&loss->key), &owner)) {
            continue;
        }
        loss->is_uncertain = !knows_all_of(repairing, owner, loss->world);
        if (loss->is_uncertain) {
            LIST_ADD(uncertain, loss);
        } else if (!repairing->has_lost_world) {
            take_from_shortfall(holdings, loss);
        }
    }
    if (uncertain.count == 1 && !repairing->has_lost_world) {
        give_whole_shortfall(holdings, uncertain.at[0]);
    } else if (uncertain.count) {
        repair_refuse_loss(repairing,
                           "the ledger is damaged too, so nothing tells what %s had (of such "
                           "inventories there are %zu)",
                           buffer_text(&uncertain.at[0]->key), uncertain.count);
        LIST_EACH (i, uncertain) {
            guess(holdings, uncertain.at[i]);
        }
    }
    free((void *)uncertain.at);
}

void holdings_find(Repairing *repairing) {
    Holdings holdings = {repairing};
    size_t known_losses = map_count(&repairing->losses);
    repair_audit(repairing, note_difference, &holdings);
    if (map_count(&repairing->losses) > known_losses) {
        losses_find_copies(repairing);
    }
    edit_scan(&repairing->edit, PAGE_PREFIX, note_serials, repairing);
    resolve_uncertain_owners(&holdings);
    map_clear(&holdings.shortfall, free);
}
