// Reading confirmed stacks and inventories, as coffer.h offers it.
#include "core/client.h"
#include "formats/export.h"
#include "rules/belt.h"

int64_t coffer_tag(CofferStack stack, const char *name) {
    return tags_get(stack_tags(private_stack(stack)), slice_of(name));
}

CofferTag coffer_tag_at(CofferStack stack, size_t index) {
    Tags tags = stack_tags(private_stack(stack));
    return index < tags.count ? (CofferTag){tags.at[index].name, tags.at[index].value}
                              : (CofferTag){0};
}

const char *coffer_stack_data(CofferStack stack) {
    return (const char *)data_text(stack_details(private_stack(stack)).data).data;
}

const char *coffer_stack_bound_to(CofferStack stack) {
    Slice name = stack_details(private_stack(stack)).bound_to;
    return name.size ? (const char *)name.data : NULL;
}

int64_t coffer_spoils_at_ms(CofferStack stack) {
    Age age = stack_age(private_stack(stack));
    return age_is_running(age) && stack.item->spoils_after_ms ? age.time_ms : -1;
}

int64_t coffer_shelf_life_ms(CofferStack stack) {
    Age age = stack_age(private_stack(stack));
    return age.slowing ? stack.item->spoils_after_ms * (age_is_running(age) ? age.slowing : 1) : 0;
}

double coffer_freshness(CofferStack stack, int64_t clock_ms) {
    Age age = stack_age(private_stack(stack));
    if (age.slowing == 0 || stack.item->spoils_after_ms == 0) {
        return 1;
    }
    int64_t left_ms = age_left_ms(age, MAX_OF(clock_ms, 0), 1);
    return MIN_OF((double)left_ms / (double)stack.item->spoils_after_ms, 1);
}

int64_t coffer_bag_length(CofferStack bag) {
    return stack_length(private_stack(bag));
}

CofferStack coffer_bag_stack(CofferStack bag, int64_t index) {
    bool is_inside = index >= 0 && index < coffer_bag_length(bag);
    return public_stack(is_inside ? stack_inside(private_stack(bag), (uint32_t)index) : (Stack){0});
}

double coffer_stack_weight(CofferStack stack) {
    return public_weight(stack_weight(private_stack(stack)));
}

const CofferInventory *coffer_inventory(const CofferClient *client, int64_t inventory) {
    const Reach *reach = &client->mirror.reach;
    for (size_t i = 0; i < reach->watched_count; i++) {
        if (reach->watched[i].handle == inventory) {
            return reach->watched[i].inventory;
        }
    }
    // A follow has its handle before its answer. A player's is refused, and hides no open chest.
    Inventory **followed = following_place(&client->following, inventory);
    return followed && *followed ? *followed : reach_inventory(reach, inventory);
}

CofferStack coffer_confirmed(const CofferClient *client, CofferSlot slot) {
    const Inventory *inventory = coffer_inventory(client, slot.inventory);
    return coffer_container_stack(coffer_find_container(inventory, slot.container), slot.index);
}

int64_t coffer_opened(const CofferClient *client, size_t index) {
    const Reach *reach = &client->mirror.reach;
    return index < reach->chest_count ? reach->chests[index].handle : -1;
}

int64_t coffer_shown(const CofferClient *client, size_t index) {
    const Reach *reach = &client->mirror.reach;
    return index < reach->watched_count ? reach->watched[index].handle : -1;
}

int64_t coffer_find_chest(const CofferClient *client, const char *name) {
    const Reach *reach = &client->mirror.reach;
    for (size_t i = 0; i < reach->chest_count; i++) {
        if (slice_is(slice_of(name), reach->chests[i].inventory->name)) {
            return reach->chests[i].handle;
        }
    }
    return -1;
}

const char *coffer_inventory_name(const CofferInventory *inventory) {
    return inventory ? inventory->name : NULL;
}

bool coffer_inventory_is_chest(const CofferInventory *inventory) {
    return inventory && inventory->kind == OWNER_CHEST;
}

const char *coffer_inventory_layout(const CofferInventory *inventory) {
    return inventory && inventory->layout ? inventory->layout->key : NULL;
}

const char *coffer_inventory_own_name(const CofferInventory *inventory) {
    return inventory && *inventory->own_name ? inventory->own_name : NULL;
}

int64_t coffer_inventory_revision(const CofferInventory *inventory) {
    return inventory ? inventory->revision : 0;
}

int64_t coffer_count(const CofferInventory *inventory, const CofferItem *item) {
    return inventory && item ? inventory_total(&CONFIRMED, inventory, item, PURPOSES_CARRIED) : 0;
}

static int compare_ids(const void *left, const void *right) {
    const TallyLine *a = left;
    const TallyLine *b = right;
    return (a->item->id > b->item->id) - (a->item->id < b->item->id);
}

size_t coffer_totals(const CofferInventory *inventory, CofferStack *totals, size_t room) {
    Tally tally = {0};
    size_t count = 0;
    if (inventory) {
        inventory_tally(inventory, &tally);
    }
    for (uint32_t i = 0; i < tally.room; i++) {
        tally.lines[count] = tally.lines[i];
        count += tally.lines[i].total != 0;
    }
    if (count) {
        qsort(tally.lines, count, sizeof *tally.lines, compare_ids);
    }
    for (size_t i = 0; i < count && i < room; i++) {
        totals[i] = (CofferStack){tally.lines[i].item, tally.lines[i].total};
    }
    tally_free(&tally);
    return count;
}

double coffer_weight(const CofferInventory *inventory) {
    return inventory ? public_weight(inventory_weight(&CONFIRMED, inventory)) : 0;
}

const char *coffer_weight_tier(const CofferInventory *inventory) {
    bool has_tiers = inventory && inventory->layout && !inventory->is_watched;
    return has_tiers ? tier_at(&inventory->layout->tiers, inventory_weight(&CONFIRMED, inventory))
                     : NULL;
}

int64_t coffer_belt_length(const CofferInventory *inventory) {
    return inventory ? (int64_t)belt_length(inventory) : 0;
}

CofferSlot coffer_belt(const CofferInventory *inventory, int64_t belt_slot) {
    return public_slot(inventory ? belt_find(&CONFIRMED, inventory, belt_mark(inventory, belt_slot))
                                 : (SlotRef){0});
}

CofferSlot coffer_hand(const CofferInventory *inventory) {
    return public_slot(inventory ? inventory_hand(&CONFIRMED, inventory) : (SlotRef){0});
}

int64_t coffer_hotbar_length(const CofferInventory *inventory) {
    return inventory ? inventory_hotbar_length(inventory) : 0;
}

bool coffer_has_flag(const CofferClient *client, const char *flag) {
    return map_get(&client->mirror.flags, slice_of(flag)) != NULL;
}

CofferPermit coffer_permit(const CofferClient *client, int64_t chest, const char *container) {
    const Reach *reach = &client->mirror.reach;
    const Inventory *open = chest == OWN_INVENTORY ? NULL : reach_inventory(reach, chest);
    if (open == NULL) {
        return (CofferPermit){0};
    }
    const Container *found = inventory_container(open, slice_of(container));
    const Permit *permit =
        permits_find(reach_permits(reach, chest), found ? found->key : container);
    return (CofferPermit){permit->verbs, permit->quota, permit->period, permit->left,
                          permit->until_ms};
}

const char *coffer_export(CofferClient *client, const CofferInventory *inventory) {
    client->exported.size = 0;
    if (inventory) {
        inventory_export(&client->exported, inventory, coffer_clock_ms(client));
    }
    return inventory ? buffer_text(&client->exported) : NULL;
}
