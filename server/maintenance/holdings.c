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
    Slice item = catalog_present_key(repairing->engine->catalog, difference->item);
    if (difference->surplus > 0 || difference->owner.kind == OWNER_ERASED) {
        return;
    }
    if (difference->owner.name.size == 0) {
        *map_counter(&holdings->shortfall, item) = missing;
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
        *map_counter(&loss->units, item) = missing;
    }
    buffer_free(&key);
}

static Loss *loss_of(const Repairing *repairing, int64_t world, int64_t record, OwnerName owner) {
    const Erasures *erasures = erased_in(&repairing->erased, world);
    if (erasures_rename_party(erasures, owner, (Written){BY_RECORD, record}).kind == OWNER_ERASED) {
        return NULL;
    }
    Buffer key = {0};
    owner_key(&key, owner);
    Loss *loss = loss_find(repairing, world, buffer_slice(&key));
    buffer_free(&key);
    return loss;
}

// Each world numbers its records in a range of its own, so the later one is told by its date.
static void note_move(const Repairing *repairing, int64_t world, const WireRecord *record,
                      const WireMoved *moved) {
    Loss *giver = loss_of(repairing, world, record->number, moved->from);
    Loss *taker = loss_of(repairing, world, record->number, moved->to);
    if (giver == NULL && taker == NULL) {
        return;
    }
    Move move = move_read(repairing->engine->catalog, moved);
    bool is_single = move.after.serial && move.naming == SERIAL_OF_UNIT;
    if (giver && (is_single || move.before.traits)) {
        loss_recorded(giver, move.before, is_single)->net -= moved->count;
    }
    if (taker && (is_single || move.after.traits)) {
        Recorded *recorded = loss_recorded(taker, move.after, is_single);
        recorded->net += moved->count;
        bool is_later = world == recorded->world ? record->number > recorded->last.number
                                                 : record->unix_ms >= recorded->last.unix_ms;
        if (is_later) {
            stack_release(recorded->units);
            *recorded = (Recorded){recorded->net,
                                   {record->number, record->unix_ms},
                                   world,
                                   stack_retain(move.after),
                                   record->is_detailed};
            recorded->units.serial = is_single ? move.after.serial : 0;
        }
    }
    move_release(move);
}

static void note_moves(void *repairing, const Document *page) {
    Reader records = reader_of(page->cells);
    for (SavedRecord record; page_next(&records, &record);) {
        Reader moves = reader_of(record.moves);
        for (WireMoved move; record_next_move(&moves, &move);) {
            note_move(repairing, page->world, &record.head, &move);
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

typedef struct {
    const Catalog *catalog;
    Map units; // by item
} Copied;

static void count_copied_units(void *context, Slice item, int64_t count) {
    Copied *copied = context;
    *map_counter(&copied->units, catalog_present_key(copied->catalog, item)) += (uint64_t)count;
}

// Of each item, the more of what the backup and what is left of the ledger say.
static void guess(Holdings *holdings, Loss *loss) {
    Copied copied = {holdings->repairing->engine->catalog};
    owner_visit_saved(buffer_slice(&loss->copy), count_copied_units, &copied);
    MAP_EACH (entry, copied.units) {
        uint64_t *units = map_counter(&loss->units, map_key(entry));
        *units = MAX_OF(*units, *(const uint64_t *)map_value(entry));
    }
    map_clear(&copied.units, free);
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
    edit_scan(&repairing->edit, PAGE_PREFIX, note_moves, repairing);
    resolve_uncertain_owners(&holdings);
    map_clear(&holdings.shortfall, free);
}
