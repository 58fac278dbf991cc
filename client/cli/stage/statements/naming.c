// Turns the slots and parts that a statement names into the library's terms.
#include "base/text.h"
#include "statements/perform.h"

#include <string.h>

// A chest's own name may have colons, so "furnace:fuel" is first tried whole.
static void find_in_open_chest(Call *call, Slice written, CofferSlot *slot) {
    const char *name = call_text(call, written);
    const char *colon = strrchr(name, ':');
    slot->inventory = coffer_find_chest(call->client, name);
    if (slot->inventory < 0 && colon) {
        Slice chest = {written.data, (size_t)(colon - name)};
        slot->inventory = coffer_find_chest(call->client, call_text(call, chest));
        slot->container = colon + 1;
    }
}

CofferSlot call_slot(Call *call, WrittenSlot slot, const CofferInventory *inventory) {
    CofferSlot found = {COFFER_OWN, call_text(call, slot.container), slot.index};
    if (slot.chest.size && inventory == NULL) {
        find_in_open_chest(call, slot.chest, &found);
    }
    if (slot.name.size) {
        inventory = inventory ? inventory : coffer_inventory(call->client, found.inventory);
        found.index = coffer_find_slot(coffer_find_container(inventory, found.container),
                                       call_text(call, slot.name));
        // A named slot that the catalog has lost is a container of its own.
        if (found.index < 0) {
            size_t chest_size = slot.chest.size ? slot.chest.size + 1 - strlen(found.container) : 0;
            found = coffer_slot(found.inventory, slot.text + chest_size, 0);
        }
    }
    return found;
}

typedef struct {
    Call *call;
    WrittenSlot written;
    CofferSlot slot;
} SlotSearch;

static void find_named_slot(void *context, const CofferEvent *answer) {
    SlotSearch *search = context;
    search->slot = call_slot(search->call, search->written, answer->inspected);
}

// Only the owner's own inventory says which number a named slot has.
CofferSlot call_owners_slot(Call *call, CofferOwner owner, WrittenSlot written) {
    SlotSearch search = {call, written, call_slot(call, written, NULL)};
    if (written.chest.size) {
        call->is_failed = !stage_fail(call->stage, "write the slot without its chest: @box 3");
    } else if (written.name.size) {
        call->is_failed |= !call_inspect(call, call->actor, owner, find_named_slot, &search);
    }
    return search.slot;
}

CofferTarget call_target(Call *call, CofferOwner owner, const WrittenSlot *part) {
    int64_t serial = 0;
    if (part == NULL) {
        return coffer_all_of(owner);
    }
    if (part->is_container) {
        return coffer_by_container(owner, part->text);
    }
    if (part->serial == NULL) {
        CofferSlot slot = call_owners_slot(call, owner, *part);
        return coffer_by_slot(owner, slot.container, slot.index);
    }
    if (!text_to_int(slice_of(part->serial), &serial)) {
        text_to_int(slice_of(call_pinned(call, part->text)), &serial);
    }
    return coffer_by_serial(owner, serial);
}

CofferTarget call_first_target(Call *call) {
    return call_target(call, call_owner(call, 0), call->given->slots.at);
}

const char *call_recipe(const Call *call) {
    const char *recipe = call_name(call, 0);
    int64_t index = 0;
    bool is_index =
        !coffer_recipe_name(call->client, recipe) && text_to_int(slice_of(recipe), &index);
    return is_index ? coffer_recipe(call->client, (size_t)index) : recipe;
}

// "for 0" must not mean for good.
int64_t call_seconds(const Call *call) {
    if (!captures_have(call->given, "for")) {
        return 0;
    }
    int64_t seconds = call_number(call, call->given->numbers.count - 1);
    return seconds ? seconds : -1;
}
