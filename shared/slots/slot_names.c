// The names by which saves, and other layouts, know a slot.
#include "base/text.h"
#include "slots/inventory.h"

#include <string.h>

static uint32_t named_slots(const Container *container) {
    return container && container->plan ? (uint32_t)container->plan->slot_names.count : 0;
}

const char *slot_name(SlotRef ref) {
    bool is_named = ref.index < named_slots(ref.container);
    return is_named ? ref.container->plan->slot_names.at[ref.index] : NULL;
}

void slot_saved_name(SlotRef ref, char name[SLOT_NAME_BYTES]) {
    Slice key = slice_of(ref.container->key);
    slice_copy_text(key, name, SLOT_NAME_BYTES);
    if (strchr(name, ':')) {
        return;
    }
    // Every click names two slots, and printf would be a twentieth of its cost.
    uint8_t digits[5];
    size_t first = sizeof digits;
    for (unsigned number = (uint16_t)(ref.index - named_slots(ref.container));
         number || first == sizeof digits; number /= 10) {
        digits[--first] = (uint8_t)('0' + number % 10);
    }
    name[key.size] = ':';
    Slice slot =
        slot_name(ref) ? slice_of(slot_name(ref)) : slice_from(SLICE_OF_ARRAY(digits), first);
    slice_copy_text(slot, name + key.size + 1, SLOT_NAME_BYTES - key.size - 1);
}

typedef struct {
    Slice key;
    Slice slot;
    int64_t number; // -1 if the slot has a name
} SlotName;

static bool split(Slice saved_name, SlotName *name) {
    const uint8_t *colon = saved_name.size ? memchr(saved_name.data, ':', saved_name.size) : NULL;
    if (colon == NULL || colon == saved_name.data || !is_name(saved_name) ||
        memchr(saved_name.data, '/', saved_name.size)) {
        return false;
    }
    name->key = (Slice){saved_name.data, (size_t)(colon - saved_name.data)};
    name->slot = slice_from(saved_name, name->key.size + 1);
    if (text_to_int(name->slot, &name->number)) {
        return name->number >= 0 && name->number <= SLOT_NUMBER_MAX;
    }
    name->number = -1;
    return true;
}

bool inventory_locate(const Inventory *inventory, Slice saved_name, SlotRef *ref) {
    SlotName name;
    if (!split(saved_name, &name) || !(ref->container = inventory_container(inventory, name.key))) {
        return false;
    }
    uint32_t named = named_slots(ref->container);
    if (name.number >= 0) {
        ref->index = named + (uint32_t)name.number;
        return ref->index < ref->container->capacity;
    }
    for (ref->index = 0; ref->index < named; ref->index++) {
        if (slice_is(name.slot, slot_name(*ref))) {
            return true;
        }
    }
    return false;
}

bool inventory_restore(Inventory *inventory, Slice saved_name, Stack stack) {
    SlotName name;
    SlotRef ref;
    if (!split(saved_name, &name)) {
        return false;
    }
    if (!inventory_locate(inventory, saved_name, &ref)) {
        ref.container =
            inventory_keep_container(inventory, name.number < 0 ? saved_name : name.key);
        ref.index = name.number < 0 ? 0 : named_slots(ref.container) + (uint32_t)name.number;
    }
    slot_set(ref, stack);
    return true;
}
