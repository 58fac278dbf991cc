#include "transaction/transaction.h"

#include "documents/damage.h"
#include "documents/names.h"
#include "documents/schedule.h"
#include "documents/world.h"
#include "proto/shapes.h"
#include "rules/auto_arrange.h"
#include "rules/placing.h"
#include "transaction/conservation.h"

#include <inttypes.h>

struct Transaction {
    Txn slots;
    Owners owners;  // that it changes. Those with changed slots join only at the commit.
    Owners leaving; // to be destroyed, whose contents the check has yet to count
    Conservation conservation;
    Ledger ledger;
    LIST(SlotRef) changed_slots;
};

Transaction *transaction_create(Engine *engine) {
    Transaction *transaction = NEW(Transaction);
    transaction->slots.last_serial = &engine->world->counters.serials;
    transaction->slots.effort = &engine->work.slots;
    return transaction;
}

void transaction_destroy(Transaction *transaction) {
    txn_free(&transaction->slots);
    conservation_free(&transaction->conservation);
    ledger_free(&transaction->ledger);
    free(transaction->owners.at);
    free(transaction->leaving.at);
    free(transaction->changed_slots.at);
    free(transaction);
}

bool transaction_is_empty(const Engine *engine) {
    return txn_mark(&engine->transaction->slots) == 0 && engine->transaction->owners.count == 0;
}

void transaction_begin(Engine *engine) {
    REQUIRE(transaction_is_empty(engine));
    engine->world->counters.transactions++;
    engine->transaction->slots.now_ms = engine->clock.now_ms;
}

Txn *transaction_slots(const Engine *engine) {
    return &engine->transaction->slots;
}

const Owners *transaction_staged_owners(const Engine *engine) {
    return &engine->transaction->owners;
}

bool transaction_writes_to_others(const Engine *engine, const Owner *owner) {
    const Txn *slots = &engine->transaction->slots;
    LIST_EACH (i, slots->writes) {
        if (slots->writes.at[i].ref.container->inventory->keeper != owner) {
            return true;
        }
    }
    return false;
}

int64_t transaction_count_changed_stacks(const Engine *engine) {
    return engine->transaction->conservation.changed_stacks;
}

void transaction_touch(Engine *engine, Owner *owner) {
    REQUIRE(owner->inventory != NULL);
    if (!owner->staged.is_listed) {
        owner->staged.is_listed = true;
        LIST_ADD(engine->transaction->owners, owner);
    }
}

void transaction_create_owner(Engine *engine, Owner *owner, Inventory *inventory) {
    REQUIRE(owner->inventory == NULL && inventory_stacks(&CONFIRMED, inventory) == 0);
    slice_copy_text(slice_of(inventory->layout ? inventory->layout->key : NULL), owner->layout,
                    sizeof owner->layout);
    owner_set_inventory(engine, owner, inventory);
    owner->staged.is_new = true;
    transaction_touch(engine, owner);
}

static void write_own_name(Owner *owner, Slice name) {
    slice_copy_text(name, owner->inventory->own_name, sizeof owner->inventory->own_name);
}

void transaction_set_own_name(Engine *engine, Owner *owner, Slice name) {
    REQUIRE(owner->staged.replacement == NULL);
    if (slice_is(name, owner->inventory->own_name)) {
        return;
    }
    if (owner->staged.old_own_name == NULL) {
        owner->staged.old_own_name = alloc_text(owner->inventory->own_name);
    }
    write_own_name(owner, name);
    transaction_touch(engine, owner);
}

void transaction_require_record(Engine *engine) {
    engine->transaction->ledger.is_record_required = true;
}

void transaction_destroy_owner(Engine *engine, Owner *owner) {
    REQUIRE(!owner->staged.is_destroyed && owner->staged.replacement == NULL);
    owner->staged.is_destroyed = true;
    LIST_ADD(engine->transaction->leaving, owner);
    transaction_touch(engine, owner);
}

Reason transaction_prepare_player(Engine *engine, Waiter *waiter, Owner *player) {
    Slice name = cached_name(&player->cached);
    if (slice_is(name, ERASED_NAME)) {
        return REASON_BAD_NAME;
    }
    NameRecord *record = NULL;
    Reason reason = names_get(engine, waiter, name, &record);
    if (reason) {
        return reason;
    }
    if (names_has_player(record, name)) {
        damage_note(engine, cached_key(&player->cached));
        return REASON_LOAD_FAILED;
    }
    player->generation = names_generation(record, name);
    player->staged.name_record = record;
    return REASON_OK;
}

static void add_lines_for_all(Lines *lines, const Txn *txn, const Owner *owner) {
    for (Walk walk = walk_over(txn, owner->inventory, PURPOSES_ALL); walk_next(&walk);) {
        if (!container_is_window(walk.ref.container)) {
            lines_add_stack(lines, owner_name(owner), walk.stack, 1);
        }
    }
}

void transaction_create_player(Engine *engine, Owner *player, const Layout *layout, Slice account) {
    Transaction *transaction = engine->transaction;
    REQUIRE(player->staged.name_record != NULL);
    if (layout == NULL) {
        layout = catalog_layout(engine->catalog, slice_of(DEFAULT_LAYOUT));
    }
    transaction_create_owner(engine, player,
                             inventory_create_player(cached_name(&player->cached), layout));
    transaction_set_own_name(engine, player, account);
    LIST_EACH (i, layout->starting_items) {
        Amount gift = layout->starting_items.at[i];
        int64_t leftover = inventory_insert_new(&transaction->slots, player->inventory, gift);
        conservation_excuse(&transaction->conservation, (Amount){gift.item, gift.count - leftover});
        if (leftover) {
            engine_log(engine, LOG_WARNING,
                       "%s has no room for the starting item %s: %" PRId64 " skipped",
                       player->inventory->name, gift.item->key, leftover);
        }
    }
    add_lines_for_all(&transaction->ledger.starting_items, &transaction->slots, player);
}

static void count_as_gone(Transaction *transaction, const Txn *txn, const Inventory *inventory) {
    for (Walk walk = walk_over(txn, inventory, PURPOSES_ALL); walk_next(&walk);) {
        if (!container_is_window(walk.ref.container)) {
            conservation_count_stack(&transaction->conservation, walk.stack, -1);
            transaction->conservation.changed_stacks += conservation_size_of(walk.stack);
        }
    }
}

void transaction_replace_inventory(Engine *engine, Owner *owner, Inventory *next,
                                   bool keeps_layout) {
    REQUIRE(!owner->staged.is_destroyed && !owner->staged.replacement && next->keeper == owner);
    count_as_gone(engine->transaction, &engine->transaction->slots, owner->inventory);
    owner->staged.replacement = next;
    owner->staged.keeps_layout = keeps_layout;
    transaction_touch(engine, owner);
}

void transaction_allow_making(Engine *engine, Amount most) {
    REQUIRE(most.item != NULL && most.count >= 0);
    tally_add(&engine->transaction->conservation.may_make, most.item, most.count);
}

void transaction_allow_making_each(Engine *engine, const Amounts *amounts, int64_t times) {
    LIST_EACH (i, *amounts) {
        transaction_allow_making(engine,
                                 (Amount){amounts->at[i].item, amounts->at[i].count * times});
    }
}

void transaction_allow_making_all(Engine *engine, const Tally *most) {
    for (uint32_t i = 0; i < most->room; i++) {
        if (most->lines[i].total) {
            transaction_allow_making(engine, (Amount){most->lines[i].item, most->lines[i].total});
        }
    }
}

void transaction_allow_making_anything(Engine *engine) {
    engine->transaction->conservation.may_make_any = true;
}

Reason transaction_check_step(Engine *engine, const char *step, unsigned traits, Buffer *detail) {
    Transaction *transaction = engine->transaction;
    LIST_EACH (i, transaction->leaving) {
        count_as_gone(transaction, &transaction->slots, transaction->leaving.at[i]->inventory);
    }
    Amount fault;
    bool is_conserved =
        conservation_end_step(&transaction->conservation, &transaction->slots, traits, &fault);
    LIST_EACH (i, transaction->leaving) {
        transaction->leaving.at[i]->staged.is_counted_as_gone = true;
    }
    transaction->leaving.count = 0;
    if (is_conserved) {
        return REASON_OK;
    }
    detail->size = 0;
    buffer_printf(detail, "%s would have %s %lld %s without a cause, so nothing was saved", step,
                  fault.count > 0 ? "made" : "lost", llabs(fault.count), fault.item->key);
    engine_log(engine, LOG_ERROR, "%s. This is a bug in Coffer; please report it",
               buffer_text(detail));
    engine->settings.stats->conservation_failures++;
    return REASON_STORE_FAILED;
}

Reason transaction_prepare(Engine *engine, const char *cause, Buffer *detail) {
    auto_arrange(&engine->transaction->slots, true);
    return transaction_check_step(engine, cause, 0, detail);
}

// For what was in a slot before the commit.
static void record_as_gone(Transaction *transaction, const Owner *owner, Stack stack) {
    lines_add_stack(&transaction->ledger.lines, owner_name(owner), stack, -1);
    if (stack.traits) {
        worst_ages_note_stack(&transaction->ledger.ages, stack, transaction->slots.now_ms);
    }
}

static void record_all_as_gone(Transaction *transaction, const Owner *owner) {
    for (Walk walk = walk_over(&CONFIRMED, owner->inventory, PURPOSES_ALL); walk_next(&walk);) {
        if (!container_is_window(walk.ref.container)) {
            record_as_gone(transaction, owner, walk.stack);
        }
    }
}

static void put_replacement_in_place(Engine *engine, Owner *owner) {
    Inventory *next = owner->staged.replacement;
    record_all_as_gone(engine->transaction, owner);
    for (Walk walk = walk_over(&CONFIRMED, owner->inventory, PURPOSES_ALL); walk_next(&walk);) {
        if (!container_is_window(walk.ref.container)) {
            owner_save_slot(engine, owner, walk.ref, (Stack){0});
        }
    }
    if (next->layout && !owner->staged.keeps_layout) {
        slice_copy_text(slice_of(next->layout->key), owner->layout, sizeof owner->layout);
    }
    inventory_destroy(owner->inventory);
    owner->inventory = next;
    FEATURES_CALL(engine, inventory_replaced, engine, owner);
}

static void save_changed_slot(void *context, SlotRef ref, Stack before) {
    Engine *engine = context;
    Transaction *transaction = engine->transaction;
    Owner *owner = ref.container->inventory->keeper;
    REQUIRE(owner->inventory == ref.container->inventory);
    Stack after = txn_read(&CONFIRMED, ref);
    transaction_touch(engine, owner);
    owner_save_slot(engine, owner, ref, after);
    LIST_ADD(transaction->changed_slots, ref);
    record_as_gone(transaction, owner, before);
    lines_add_stack(&transaction->ledger.lines, owner_name(owner), after, 1);
}

static void destroy_now(Engine *engine, Owner *owner) {
    bool is_chest = owner_kind(owner) == OWNER_CHEST;
    FEATURES_CALL(engine, owner_leaving, engine, owner,
                  is_chest ? REASON_NO_SUCH_CHEST : REASON_NO_SUCH_PLAYER);
    if (owner_kind(owner) == OWNER_PLAYER) {
        names_remove_player(engine, cached_name(&owner->cached));
    }
    owner_erase(engine, owner);
}

static void commit_owner(Engine *engine, Owner *owner) {
    Staged staged = owner->staged;
    owner->staged = (Staged){0};
    if (staged.is_new && owner_kind(owner) == OWNER_PLAYER) {
        names_add_player(engine, cached_name(&owner->cached));
        owner_save_generation(engine, owner);
    }
    if (staged.old_own_name) {
        owner_save_own_name(engine, owner);
        free(staged.old_own_name);
    }
    if (staged.is_destroyed) {
        record_all_as_gone(engine->transaction, owner);
        destroy_now(engine, owner);
        return;
    }
    owner->inventory->revision++;
    owner_save_header(engine, owner);
    FEATURES_CALL(engine, owner_changed, engine, owner);
}

void transaction_commit(Engine *engine, Origin origin) {
    Transaction *transaction = engine->transaction;
    REQUIRE(transaction->conservation.checked == txn_mark(&transaction->slots));
    REQUIRE(transaction->conservation.net.used == 0 && transaction->leaving.count == 0);
    conservation_reset(&transaction->conservation);

    LIST_EACH (i, transaction->owners) {
        if (transaction->owners.at[i]->staged.replacement) {
            put_replacement_in_place(engine, transaction->owners.at[i]);
        }
    }
    transaction->changed_slots.count = 0;
    txn_commit(&transaction->slots, save_changed_slot, engine);
    Committed committed = {origin, transaction->changed_slots.at, transaction->changed_slots.count};
    FEATURES_CALL(engine, slots_changed, engine, &committed);

    LIST_EACH (i, transaction->owners) {
        commit_owner(engine, transaction->owners.at[i]);
    }
    Owners changed = transaction->owners;
    transaction->owners.count = 0;
    ledger_record(engine, &transaction->ledger, origin);
    committed = (Committed){origin, .moves = &transaction->ledger.moves};
    FEATURES_CALL(engine, committed, engine, &committed);
    REQUIRE(transaction_is_empty(engine)); // so nothing has written over `changed`
    LIST_EACH (i, changed) {
        schedule_note_commit(engine, changed.at[i], transaction->slots.now_ms);
    }
}

void transaction_abort(Engine *engine) {
    Transaction *transaction = engine->transaction;
    txn_rewind(&transaction->slots, 0);
    conservation_reset(&transaction->conservation);
    ledger_abort(&transaction->ledger);
    LIST_EACH (i, transaction->owners) {
        Owner *owner = transaction->owners.at[i];
        inventory_destroy(owner->staged.replacement);
        if (owner->staged.old_own_name) {
            write_own_name(owner, slice_of(owner->staged.old_own_name));
            free(owner->staged.old_own_name);
        }
        if (owner->staged.is_new) {
            owner_set_inventory(engine, owner, NULL);
        }
        owner->staged = (Staged){0};
    }
    transaction->owners.count = 0;
    transaction->leaving.count = 0;
}

void transaction_remove_empty_chest(Engine *engine, Owner *chest) {
    REQUIRE(owner_kind(chest) == OWNER_CHEST && transaction_is_empty(engine));
    REQUIRE(inventory_stacks(&CONFIRMED, chest->inventory) == 0);
    destroy_now(engine, chest);
}
