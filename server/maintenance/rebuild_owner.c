// The ledger knows just how many units of each item an owner has, and the serials and details of
// those that came or changed lately. Only a backup knows the rest, and their places. So the
// backup's stacks are kept as far as they are still due, and what is missing then is made anew.
#include "clock/clock.h"
#include "documents/commits.h"
#include "documents/names.h"
#include "mail/mailbox.h"
#include "maintenance/repairing.h"
#include "rules/auto_arrange.h"
#include "rules/placing.h"
#include "sessions/players.h"
#include "transaction/transaction.h"

#include <inttypes.h>

#define LETTER_TEXT "Restored after damage"

enum { LETTERS_SKIPPED = 1000000 }; // past the numbers that its lost letters had

typedef struct {
    Repairing *repairing;
    Loss *loss;
    Owner *owner;
    Txn *txn;
    LIST(Stack) loose; // due, but without a place
    int64_t units_kept;
    int64_t units_made;
} Rebuild;

static int64_t *units_due(const Rebuild *rebuild, const Item *item) {
    return (int64_t *)map_counter(&rebuild->loss->units, slice_of(item->key));
}

static bool is_serial_free(const Repairing *repairing, int64_t serial) {
    return !serial_is_in_use(repairing, serial) &&
           !map_get(&repairing->given_serials, MAP_KEY(serial));
}

static void give_serial(Repairing *repairing, int64_t serial) {
    map_put(&repairing->given_serials, MAP_KEY(serial), repairing);
}

// Sets a unit aside for each serial that is due, so that an older stack does not take its place.
static void reserve_serials(Rebuild *rebuild) {
    MAP_EACH (entry, rebuild->loss->recorded) {
        Recorded *recorded = map_value(entry);
        int64_t *net = &recorded->net;
        Stack stack = recorded->units;
        if (*net <= 0 || stack.serial == 0) {
            continue;
        }
        int64_t *due = units_due(rebuild, stack.item);
        if (*due > 0 && is_serial_free(rebuild->repairing, stack.serial)) {
            give_serial(rebuild->repairing, stack.serial);
            --*due;
        } else {
            *net = -1;
        }
    }
}

// Counts off what is due of the stack, without its contents, and returns that.
static Stack claim(Rebuild *rebuild, Stack stack) {
    int64_t *net = stack.serial ? &loss_recorded(rebuild->loss, stack, true)->net : &(int64_t){0};
    if (*net > 0) {
        *net = 0;
        stack.count = 1;
        return stack;
    }
    if (stack.serial && (*net < 0 || !is_serial_free(rebuild->repairing, stack.serial))) {
        // Units that stack may have been split off one that has gone, and get a serial anew.
        stack.count = stack.item->max_stack == 1 ? 0 : stack.count;
        stack.serial = 0;
    }
    int64_t *due = units_due(rebuild, stack.item);
    stack.count = MIN_OF(stack.count, *due);
    *due -= stack.count;
    loss_recorded(rebuild->loss, stack, false)->net -= stack.count;
    if (stack.count && stack.serial) {
        give_serial(rebuild->repairing, stack.serial);
    }
    return stack;
}

// The records have every change of a single item but its wear, which the backup may know better.
static Details latest_details(const Rebuild *rebuild, Stack old) {
    Details copied = stack_details(old);
    const Recorded *recorded = old.serial ? loss_recorded(rebuild->loss, old, true) : NULL;
    if (recorded == NULL || !recorded->is_detailed ||
        details_show_only_wear(old.item, stack_details(recorded->units), copied)) {
        return copied;
    }
    return stack_details(recorded->units);
}

// What is due of one of the backup's stacks, which the caller releases. If a bag is not due,
// whatever is due of its contents comes loose.
static Stack keep(Rebuild *rebuild, Stack old) {
    if (old.count == 0) {
        return old;
    }
    Stack kept = claim(rebuild, old);
    rebuild->units_kept += kept.count;
    Stack contents[BAG_SLOTS_MAX];
    uint32_t length = stack_length(old);
    for (uint32_t i = 0; i < length; i++) {
        contents[i] = keep(rebuild, stack_inside(old, i));
    }
    kept =
        kept.count ? stack_with(kept, latest_details(rebuild, old), contents, length) : (Stack){0};
    for (uint32_t i = 0; i < length; i++) {
        if (kept.count == 0 && contents[i].count) {
            contents[i].came_from = FROM_EQUIPMENT; // so that it stays as it was
            LIST_ADD(rebuild->loose, contents[i]);
        } else {
            stack_release(contents[i]);
        }
    }
    return kept;
}

static void keep_what_is_due(Rebuild *rebuild) {
    for (Walk walk = walk_over(&CONFIRMED, rebuild->owner->inventory, PURPOSES_ALL);
         walk_next(&walk);) {
        if (!container_is_window(walk.ref.container)) {
            Stack kept = keep(rebuild, walk.stack);
            txn_write(rebuild->txn, walk.ref, kept);
            stack_release(kept);
        }
    }
}

static void make_as_recorded(Rebuild *rebuild, const Recorded *recorded) {
    Stack units = recorded->units;
    if (units.serial == 0) { // a single item has had its unit set aside
        int64_t *due = units_due(rebuild, units.item);
        units.count = MIN_OF(MIN_OF(recorded->net, *due), COUNT_MAX);
        *due -= units.count;
    }
    if (units.count == 0) {
        return;
    }
    units.came_from = recorded->is_detailed ? FROM_EQUIPMENT : FROM_OUTSIDE;
    Details details = recorded->is_detailed ? stack_details(units) : (Details){units.item->tags};
    LIST_ADD(rebuild->loose, stack_with(units, details, NULL, 0));
    rebuild->units_made += units.count;
}

static void make_what_is_missing(Rebuild *rebuild) {
    MAP_EACH (entry, rebuild->loss->recorded) {
        const Recorded *recorded = map_value(entry);
        if (recorded->net > 0) {
            make_as_recorded(rebuild, recorded);
        }
    }
    MAP_EACH (entry, rebuild->loss->units) {
        const Item *item =
            catalog_item_or_placeholder(rebuild->repairing->engine->catalog, map_key(entry));
        // Only damage that no checksum has caught could ask for more than an inventory can hold.
        int64_t most = inventory_stacks_max(rebuild->owner->inventory) * COUNT_MAX;
        int64_t due = MIN_OF(*(const int64_t *)map_value(entry), most);
        rebuild->units_made += due;
        for (; due > 0; due -= COUNT_MAX) {
            LIST_ADD(rebuild->loose, stack_create(item, MIN_OF(due, COUNT_MAX)));
        }
    }
}

// An inventory that has as many stacks as it may gets the rest as one, as after a lowered cap.
static void lay_all_past_end(Txn *txn, Container *container, Stack units) {
    for (int64_t left = units.count; left > 0; left -= units.count) {
        const Inventory *inventory = container->inventory;
        bool has_room = inventory_stacks(txn, inventory) < inventory_stacks_max(inventory);
        units.count = has_room ? MIN_OF(left, units.item->max_stack) : left;
        container_put_past_end(txn, container, units);
        units.serial = 0;
    }
}

static Container *add_letter(Engine *engine, Owner *mailbox) {
    WireLetter letter = {mailbox->last_container + 1, wall_ms(), .text = slice_of(LETTER_TEXT)};
    Container *stacks = mailbox_make_stacks(mailbox, letter.number);
    mailbox_add(engine, mailbox, &letter, 0, 0);
    return stacks;
}

static void place_loose(Rebuild *rebuild) {
    Owner *owner = rebuild->owner;
    bool is_mailbox = owner_kind(owner) == OWNER_MAILBOX;
    if (rebuild->loose.count == 0) {
        return;
    }
    Container *overflow = is_mailbox ? add_letter(rebuild->repairing->engine, owner)
                                     : inventory_first_storage(owner->inventory);
    LIST_EACH (i, rebuild->loose) {
        Stack units = rebuild->loose.at[i];
        if (!is_mailbox) {
            inventory_insert(rebuild->txn, owner->inventory, &units);
        }
        lay_all_past_end(rebuild->txn, overflow, units);
        stack_release(rebuild->loose.at[i]);
    }
    free(rebuild->loose.at);
}

static uint32_t slots_needed(Catalog *catalog, const Loss *loss) {
    int64_t slots = 0;
    MAP_EACH (entry, loss->units) {
        int64_t max_stack = catalog_item_or_placeholder(catalog, map_key(entry))->max_stack;
        slots += MIN_OF(*(const int64_t *)map_value(entry) / max_stack, SLOTS_MAX) + 1;
    }
    return (uint32_t)MIN_OF(MAX_OF(slots, PILE_SLOTS), SLOTS_MAX);
}

static Owner *create_empty(Engine *engine, const Loss *loss, OwnerName name) {
    Owner *owner = owner_from_cells(engine, name, (Slice){0});
    if (name.kind == OWNER_PLAYER) {
        slice_copy_text(slice_of(DEFAULT_LAYOUT), owner->layout, sizeof owner->layout);
        owner_set_inventory(
            engine, owner,
            inventory_create_player(name.name, owner_layout(owner, engine->catalog)));
    } else {
        uint32_t slots = name.kind == OWNER_CHEST ? slots_needed(engine->catalog, loss) : 0;
        owner_set_inventory(engine, owner, inventory_create_chest(name.name, NULL, slots));
    }
    return owner;
}

static void read_generation(void *player, const Document *record) {
    Owner *owner = player;
    owner->generation = names_saved_generation(record->cells, cached_name(&owner->cached));
}

// Of all that the backup knows, only the stacks can be checked against the ledger.
static void start_afresh(Repairing *repairing, Owner *owner) {
    FEATURES_EACH (feature, repairing->engine->features) {
        for (const OwnerCells *cells = (*feature)->owner_cells; cells && cells->prefix; cells++) {
            if (cells->start_afresh) {
                cells->start_afresh(repairing->engine, owner);
            }
        }
    }
    owner->is_public = false;
    if (owner_kind(owner) == OWNER_MAILBOX) {
        owner->last_container += LETTERS_SKIPPED;
    }
    if (owner_kind(owner) == OWNER_PLAYER) {
        *player_session(owner) = (PlayerSession){.end = REASON_SESSION_EXPIRED};
        Buffer record = {0};
        names_key(&record, cached_name(&owner->cached));
        edit_scan(&repairing->edit, buffer_text(&record), read_generation, owner);
        buffer_free(&record);
    }
}

// A repair's engine runs no job, so what it would save is moved into the edit.
static void take_patches(Engine *engine, Patches *out) {
    cache_gather_unsaved(engine);
    Patches *open = commits_patches(engine);
    Patch patch;
    for (Reader reader = reader_of(buffer_slice(&open->bytes)); patch_next(&reader, &patch);) {
        patches_add(out, &patch);
    }
    buffer_free(&open->bytes);
    *open = (Patches){0};
}

static void save(Rebuild *rebuild) {
    Repairing *repairing = rebuild->repairing;
    Owner *owner = rebuild->owner;
    mailbox_drop_empty_letters(repairing->engine, owner);
    Slice name = cached_name(&owner->cached);
    bool is_pile = owner_kind(owner) == OWNER_CHEST && slice_starts_with(name, PILE_PREFIX);
    if (!is_pile || inventory_stacks(&CONFIRMED, owner->inventory)) {
        owner_save_whole(repairing->engine, owner);
        note_present(repairing, rebuild->loss->world, cached_key(&owner->cached));
    }
    take_patches(repairing->engine, edit_patches(&repairing->edit, rebuild->loss->world));
}

static void take_own_cells(void *context, const Document *document) {
    Loss *loss = context;
    if (document->world == loss->world && slice_equal(document->key, buffer_slice(&loss->key))) {
        loss->copy.size = 0;
        buffer_append(&loss->copy, document->cells);
    }
}

static void report(const Rebuild *rebuild) {
    const Loss *loss = rebuild->loss;
    Slice key = buffer_slice(&loss->key);
    if (loss->is_partial) {
        repair_report(rebuild->repairing, key, "given the %" PRId64 " units that it lacked",
                      rebuild->units_made);
        return;
    }
    repair_report(rebuild->repairing, key,
                  "%s, with %" PRId64 " units as the backup has them and %" PRId64 " made anew",
                  loss->is_uncertain ? "guessed" : "rebuilt", rebuild->units_kept,
                  rebuild->units_made);
}

void rebuild_owner(Repairing *repairing, Loss *loss, OwnerName name) {
    Engine *engine = repairing->engine;
    Counters *counters = &repairing_world(repairing, loss->world)->counters;
    engine->world->counters = *counters;
    if (loss->is_partial) {
        edit_scan(&repairing->edit, buffer_text(&loss->key), take_own_cells, loss);
    }
    Owner *copy =
        loss->copy.size ? owner_from_cells(engine, name, buffer_slice(&loss->copy)) : NULL;
    Rebuild rebuild = {repairing, loss, copy ? copy : create_empty(engine, loss, name),
                       transaction_slots(engine)};
    int64_t *revision = &rebuild.owner->inventory->revision;
    *revision = MAX_OF(*revision + 1, counters->transactions);

    rebuild.txn->may_fill_take_only = true;
    rebuild.txn->now_ms = MAX_OF(repairing->clock_ms, counters->clock_ms);
    reserve_serials(&rebuild);
    if (!loss->is_partial) {
        start_afresh(repairing, rebuild.owner);
        keep_what_is_due(&rebuild);
    }
    make_what_is_missing(&rebuild);
    place_loose(&rebuild);
    auto_arrange(rebuild.txn, false);
    txn_commit(rebuild.txn, NULL, NULL);
    save(&rebuild);
    cache_drop(engine, &rebuild.owner->cached);
    *counters = engine->world->counters;

    report(&rebuild);
}
