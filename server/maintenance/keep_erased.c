// A repair must give nothing of an erased player's to a later one of that name, and must not bring
// the name back from a backup for good.
#include "documents/names.h"
#include "maintenance/repairing.h"

#include <inttypes.h>

typedef struct {
    Repairing *repairing;
    Map moved; // by world u16 and an erased party's balance, and then by item
} Moving;

static Map *units_of(Moving *moving, int64_t world, const Erasure *erasure) {
    Buffer id = {0};
    buffer_put(&id, (uint64_t)world, 2);
    balance_key(&id, erasure_party(erasure));
    Map *units = map_get(&moving->moved, buffer_slice(&id));
    if (units == NULL) {
        units = NEW(Map);
        map_put(&moving->moved, buffer_slice(&id), units);
    }
    buffer_free(&id);
    return units;
}

static void take_named_balance(void *context, const Document *balance) {
    Moving *moving = context;
    OwnerName owner;
    if (!balance_owner_of_key(balance->key, &owner) || !is_a_players(owner)) {
        return;
    }
    const Erasure *erasure = erasures_find(erased_in(&moving->repairing->erased, balance->world),
                                           owner.name, IN_A_BALANCE);
    if (erasure) {
        balance_add_all_saved(units_of(moving, balance->world, erasure), balance->cells);
        patches_erase(edit_patches(&moving->repairing->edit, balance->world), balance->key);
    }
}

// As a node would, so that a balance which the repair gives a name is its present player's.
static void move_balances(Repairing *repairing) {
    Edit *edit = &repairing->edit;
    Moving moving = {repairing};
    edit_scan(edit, BALANCE_PREFIX, take_named_balance, &moving);
    add_to_balances(edit, &moving.moved);
    map_clear(&moving.moved, balance_destroy);
    MAP_EACH (world, repairing->erased.by_world) {
        MAP_EACH (entry, ((const Erasures *)map_value(world))->by_key) {
            Erasure *erasure = map_value(entry);
            erasure->last[BY_BALANCE] = 0;
            erasure_put(edit_patches(edit, 0), erasure);
        }
    }
}

typedef struct {
    Repairing *repairing;
    Map counters;    // the backup's, by world
    Map generations; // of the backup's players, by name
    Map accounts;    // the names of those whose account is the same
    Map records;     // the store's own records of names, by key
    Map present;     // the hashes of its players' names
} BackedUp;

static void note_counters(void *context, const Document *document) {
    if (document->is_damaged || !slice_is(document->key, WORLD_KEY)) {
        return;
    }
    World world = {0};
    world_read(&world, document->cells); // of format 1, it gives the counters and then fails
    Counters *counters = NEW(Counters);
    *counters = world.counters;
    map_put(&((BackedUp *)context)->counters, MAP_KEY(document->world), counters);
    world_free(&world);
}

static void note_player(void *context, const Document *player) {
    OwnerName owner;
    if (!player->is_damaged && owner_of_key(player->key, &owner)) {
        *map_counter(&((BackedUp *)context)->generations, owner.name) =
            (uint64_t)owner_saved_generation(player->cells);
        if (slice_equal(owner.name, owner_saved_own_name(player->cells))) {
            map_put(&((BackedUp *)context)->accounts, owner.name, context);
        }
    }
}

// By now the balances are their present owners', and what is bound to the name may be too.
static void add_note(const BackedUp *backed_up, Erasure erasure) {
    erasure.last[BY_BALANCE] = 0;
    erasure.keeps_bindings |= map_get(&backed_up->present, MAP_KEY(erasure.name_hash)) != NULL;
    erased_add(&backed_up->repairing->erased, &erasure);
    erasure_put(edit_patches(&backed_up->repairing->edit, 0), &erasure);
}

// All that the backup has under the name is that player's. The first erasure's number is not known
// any more.
static void erase_again(const BackedUp *backed_up, Slice name, int64_t generation) {
    Repairing *repairing = backed_up->repairing;
    Erasure erasure = {.last[BY_GENERATION] = generation};
    erasure_set_name(&erasure, name);
    erasure.keeps_bindings = map_get(&backed_up->accounts, name) != NULL;
    snprintf(erasure.number, sizeof erasure.number, "%" PRId64,
             ++repairing_world(repairing, 0)->counters.transactions);
    MAP_EACH (entry, backed_up->counters) {
        memcpy(&erasure.world, map_key(entry).data, sizeof erasure.world);
        erasure_set_counters(&erasure, map_value(entry));
        if (map_get(&repairing->worlds, map_key(entry)) &&
            !erasures_find(erased_in(&repairing->erased, erasure.world), name,
                           (Written){BY_GENERATION, generation})) {
            add_note(backed_up, erasure);
        }
    }
}

static void keep_name_record(void *context, const Document *record) {
    BackedUp *backed_up = context;
    Buffer *cells = NEW(Buffer);
    buffer_append(cells, record->cells);
    map_put(&backed_up->records, record->key, cells);
    Reader players = reader_of(record->cells);
    for (Slice name; names_next_saved(&players, &name);) {
        uint64_t hash = erasure_hash_of(name);
        map_counter(&backed_up->present, MAP_KEY(hash));
    }
}

// A record of a name that is itself lost tells nothing.
static void erase_again_if_erased_since(const BackedUp *backed_up) {
    Repairing *repairing = backed_up->repairing;
    MAP_EACH (entry, backed_up->generations) {
        int64_t generation = *(const int64_t *)map_value(entry);
        Buffer key = {0};
        names_key(&key, map_key(entry));
        const Buffer *record = map_get(&backed_up->records, buffer_slice(&key));
        if (record && !loss_find(repairing, 0, buffer_slice(&key)) &&
            names_saved_generation(buffer_slice(record), map_key(entry)) > generation) {
            erase_again(backed_up, map_key(entry), generation);
        }
        buffer_free(&key);
    }
}

// It was made while that world was cleaning up.
static void take_backups_note(void *context, const Document *note) {
    const BackedUp *backed_up = context;
    Erasure erasure;
    if (!note->is_damaged && erasure_read(note->key, note->cells, &erasure) &&
        !map_get(&erased_in(&backed_up->repairing->erased, erasure.world)->by_key, note->key)) {
        add_note(backed_up, erasure);
    }
}

static void note_erased_since_backup(Repairing *repairing) {
    Edit *edit = &repairing->edit;
    Edit reading = {repairing->repair->backup, edit->reporter, edit->problem};
    BackedUp backed_up = {repairing};
    edit_scan(edit, NAMES_PREFIX, keep_name_record, &backed_up);
    // All of it, since a backup of several worlds has each one's keys under a prefix.
    edit_scan(&reading, "", note_counters, &backed_up);
    edit_scan(&reading, PLAYER_PREFIX, note_player, &backed_up);
    edit_scan(&reading, ERASURE_PREFIX, take_backups_note, &backed_up);
    edit->has_failed |= !edit_finish(&reading);
    erase_again_if_erased_since(&backed_up);
    map_clear(&backed_up.records, buffer_destroy);
    map_clear(&backed_up.present, free);
    map_clear(&backed_up.counters, free);
    map_clear(&backed_up.accounts, NULL);
    map_clear(&backed_up.generations, free);
}

void keep_erased(Repairing *repairing) {
    Edit *edit = &repairing->edit;
    if (edit->has_failed || !erased_read(&repairing->erased, edit->store, edit->problem)) {
        edit->has_failed = true;
        return;
    }
    move_balances(repairing);
    if (repairing->repair->backup && map_count(&repairing->worlds)) {
        note_erased_since_backup(repairing);
    }
    edit_save(edit);
}
