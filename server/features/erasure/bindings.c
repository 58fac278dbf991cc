// The cell "n/HASH" of a chest says that it has the name with that hash only from a generation u64
// on.
#include "erasure/bindings.h"

#include "erasure/pending.h"
#include "slots/traits.h"

#include <inttypes.h>

#define LATER_PREFIX "n/"

typedef struct {
    Map generations;    // by the hash of a name
    int64_t cleaned_at; // pending_count_heard, by then
} Later;

static void release_later(void *later) {
    map_clear(&((Later *)later)->generations, free);
}

static const AttachmentType LATER = {sizeof(Later), release_later};

typedef struct {
    char text[24];
} CellName;

static Slice cell_name(CellName *room, Slice name) {
    snprintf(room->text, sizeof room->text, LATER_PREFIX "%016" PRIx64, erasure_hash_of(name));
    return slice_of(room->text);
}

static Slice hash_of(CellName *room, Slice name) {
    return slice_from(cell_name(room, name), strlen(LATER_PREFIX));
}

static const Erasure *find(const Erasures *erasures, Slice name, int64_t generation) {
    return erasures_find(erasures, name, (Written){BY_GENERATION, generation, .is_binding = true});
}

// A player who has the name, or their mailbox, can only be a later one.
static bool may_be_erased(const Erasures *erasures, OwnerName holder, Slice name) {
    return !slice_is(name, ERASED_NAME) && find(erasures, name, 0) &&
           !(is_a_players(holder) && slice_equal(holder.name, name));
}

typedef struct {
    const Erasures *erasures;
    OwnerName owner;
    Slice cells;
    bool has_any;
} SavedOwner;

static void look_at_saved(void *context, Slice name) {
    SavedOwner *saved = context;
    if (!saved->has_any && may_be_erased(saved->erasures, saved->owner, name)) {
        CellName cell;
        cell_name(&cell, name);
        int64_t generation = cell_number(cells_find(saved->cells, cell.text));
        saved->has_any = find(saved->erasures, name, generation) != NULL;
    }
}

bool bindings_are_saved(const Erasures *erasures, OwnerName owner, Slice cells) {
    SavedOwner saved = {erasures, owner, cells};
    if (owner.kind == OWNER_CHEST) {
        look_at_saved(&saved, owner_saved_own_name(cells));
    }
    Slice stack;
    for (Reader reader = reader_of(cells); owner_next_saved_stack(&reader, &stack);) {
        stack_visit_encoded_bindings(stack, look_at_saved, &saved);
    }
    return saved.has_any;
}

static int64_t generation_in(const Owner *owner, Slice name) {
    const Later *later = attachment_find(&owner->attachments, &LATER);
    const int64_t *generation =
        later ? map_get(&later->generations, hash_of(&(CellName){0}, name)) : NULL;
    return generation ? *generation : 0;
}

static bool is_erased(const Erasures *erasures, const Owner *owner, Slice name) {
    return may_be_erased(erasures, owner_name(owner), name) &&
           find(erasures, name, generation_in(owner, name));
}

static bool holds_erased(const Erasures *erasures, const Owner *owner, Stack stack) {
    bool holds_any = is_erased(erasures, owner, stack_details(stack).bound_to);
    for (uint32_t i = 0; !holds_any && i < stack_length(stack); i++) {
        holds_any = holds_erased(erasures, owner, stack_inside(stack, i));
    }
    return holds_any;
}

// The caller releases the result.
static Stack without_erased(const Erasures *erasures, const Owner *owner, Stack stack) {
    if (!holds_erased(erasures, owner, stack)) {
        return stack_retain(stack);
    }
    Details details = stack_details(stack);
    if (is_erased(erasures, owner, details.bound_to)) {
        details.bound_to = slice_of(ERASED_NAME);
    }
    Stack contents[BAG_SLOTS_MAX];
    uint32_t length = stack_length(stack);
    for (uint32_t i = 0; i < length; i++) {
        contents[i] = without_erased(erasures, owner, stack_inside(stack, i));
    }
    stack = stack_with(stack, details, contents, length);
    for (uint32_t i = 0; i < length; i++) {
        stack_release(contents[i]);
    }
    return stack;
}

typedef LIST(SlotRef) Slots;

static void list_slot(void *slots, SlotRef ref, Stack before) {
    (void)before;
    LIST_ADD(*(Slots *)slots, ref);
}

// It has an overlay of its own, since a request's may be open, and may yet be dropped.
static void rebind_stacks(const Erasures *erasures, const Owner *owner, Slots *changed) {
    Txn txn = {0};
    for (Walk walk = walk_over(&CONFIRMED, owner->inventory, PURPOSES_ALL); walk_next(&walk);) {
        if (!container_is_window(walk.ref.container) && holds_erased(erasures, owner, walk.stack)) {
            Stack stack = without_erased(erasures, owner, walk.stack);
            txn_write(&txn, walk.ref, stack);
            stack_release(stack);
        }
    }
    txn_commit(&txn, list_slot, changed);
    txn_free(&txn);
}

void bindings_forget_erased(Engine *engine, Owner *owner) {
    Inventory *inventory = owner->inventory;
    if (inventory == NULL) {
        return;
    }
    const Erasures *erasures = pending_heard_of(engine);
    Slots changed = {0};
    rebind_stacks(erasures, owner, &changed);
    LIST_EACH (i, changed) {
        owner_save_slot(engine, owner, changed.at[i], txn_read(&CONFIRMED, changed.at[i]));
    }
    bool loses_mark = owner_kind(owner) == OWNER_CHEST &&
                      is_erased(erasures, owner, slice_of(inventory->own_name));
    if (loses_mark) {
        slice_copy_text(slice_of(ERASED_NAME), inventory->own_name, sizeof inventory->own_name);
        owner_save_own_name(engine, owner);
    }
    if (changed.count || loses_mark) {
        FEATURES_CALL(engine, slots_changed, engine,
                      &(Committed){{"erase"}, changed.at, changed.count});
        inventory->revision++;
        owner_save_header(engine, owner);
        FEATURES_CALL(engine, owner_changed, engine, owner);
    }
    free(changed.at);
}

void bindings_prepare_chest(Engine *engine, Owner *chest) {
    if (map_count(&pending_heard_of(engine)->by_key) == 0) {
        return;
    }
    Later *later = attachment_get(&chest->attachments, &LATER);
    if (later->cleaned_at != pending_count_heard(engine) && !chest->staged.is_new) {
        bindings_forget_erased(engine, chest);
    }
    later->cleaned_at = pending_count_heard(engine);
}

static void save_generation(Engine *engine, Owner *chest, Slice hash, uint64_t generation) {
    uint8_t value[8];
    bytes_set(value, generation, sizeof value);
    owner_save_cell(engine, chest, LATER_PREFIX, (Cell){hash, SLICE_OF_ARRAY(value)});
}

// The chest was cleaned before this commit, so the name has come with it.
static void note_name(Engine *engine, Owner *chest, Slice name) {
    const Erasures *erasures = pending_heard_of(engine);
    while (is_erased(erasures, chest, name)) {
        const Erasure *erasure = find(erasures, name, generation_in(chest, name));
        Later *later = attachment_get(&chest->attachments, &LATER);
        CellName room;
        uint64_t *generation = map_counter(&later->generations, hash_of(&room, name));
        *generation = (uint64_t)erasure->last[BY_GENERATION] + 1;
        save_generation(engine, chest, hash_of(&room, name), *generation);
    }
}

static void note_stack(Engine *engine, Owner *chest, Stack stack) {
    note_name(engine, chest, stack_details(stack).bound_to);
    for (uint32_t i = 0; i < stack_length(stack); i++) {
        note_stack(engine, chest, stack_inside(stack, i));
    }
}

void bindings_note_slots(Engine *engine, const Committed *committed) {
    if (map_count(&pending_heard_of(engine)->by_key) == 0) {
        return;
    }
    for (size_t i = 0; i < committed->slot_count; i++) {
        SlotRef ref = committed->slots[i];
        Owner *owner = ref.container->inventory->keeper;
        if (owner_kind(owner) == OWNER_CHEST) {
            note_stack(engine, owner, txn_read(&CONFIRMED, ref));
        }
    }
}

void bindings_note_mark(Engine *engine, Owner *owner) {
    if (owner_kind(owner) == OWNER_CHEST && *owner->inventory->own_name) {
        note_name(engine, owner, slice_of(owner->inventory->own_name));
    }
}

static bool read_generation(Engine *engine, Owner *chest, Cell cell) {
    (void)engine;
    Later *later = attachment_get(&chest->attachments, &LATER);
    *map_counter(&later->generations, cell.name) = (uint64_t)cell_number(cell.value);
    return cell.value.size == 8 && cell.name.size <= NAME_BYTES_MAX;
}

static void save_all_generations(Engine *engine, Owner *chest) {
    const Later *later = attachment_find(&chest->attachments, &LATER);
    if (later == NULL) {
        return;
    }
    MAP_EACH (entry, later->generations) {
        save_generation(engine, chest, map_key(entry), *(const uint64_t *)map_value(entry));
    }
}

const OwnerCells LATER_BINDING_CELLS[] = {{LATER_PREFIX, read_generation, save_all_generations},
                                          {0}};
