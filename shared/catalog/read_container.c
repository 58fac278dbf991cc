// Reads a container's shape and rules, for a layout or for a bag.
#include "catalog/entry.h"

#include "base/text.h"

#include <string.h>

// A slot is addressed as "container:name" or "container:number", and an open bag as
// "container/slot".
static bool is_slot_word(const char *word) {
    int64_t number = 0;
    return !strpbrk(word, ":/") && word[0] != '@' && !text_to_int(slice_of(word), &number);
}

static void read_slot_names(Entry *entry, ContainerPlan *plan) {
    if (json_member(entry->json, "slots")->child == NULL) {
        entry_fault(entry, "\"slots\" must list a name");
    }
    entry_names(entry, "slots", EQUIPMENT_SLOTS_MAX, SLOT_KEY_BYTES_MAX, &plan->slot_names);
    LIST_EACH (i, plan->slot_names) {
        const char *name = plan->slot_names.at[i];
        if (!is_slot_word(name)) {
            entry_fault(entry, "a slot's name cannot be a number, or have ':', '/' or '@'");
        }
        if (!map_get(&entry->parse->worn_slots, slice_of(name))) {
            map_put(&entry->parse->worn_slots, slice_of(name), entry->parse);
        }
    }
    plan->slots = (uint32_t)plan->slot_names.count;
}

static void read_shape(Entry *entry, ContainerPlan *plan) {
    const cJSON *slots = json_member(entry->json, "slots");
    const cJSON *grid = json_member(entry->json, "grid");
    entry_size(entry, "grid", plan->grid);
    if (cJSON_IsArray(slots)) {
        plan->shape = SHAPE_NAMED;
        read_slot_names(entry, plan);
    } else if (slots) {
        plan->shape = SHAPE_NUMBERED;
        plan->slots = (uint32_t)entry_int(entry, "slots", 1, SLOTS_MAX, 1);
    } else {
        plan->shape = grid ? SHAPE_GRID : SHAPE_LIST;
        plan->slots = grid ? plan->grid[0] * plan->grid[1] : SLOTS_MAX;
    }
    if (slots && grid) {
        entry_fault(entry, "give \"slots\" or \"grid\", not both");
    }
}

static void read_tier(Entry *entry, void *list) {
    Tiers *tiers = list;
    Tier tier = {.key = entry_key(entry, NAME_BYTES_MAX)};
    tier.from = entry_weight(entry, "from");
    if (!json_member(entry->json, "from") ||
        (tiers->count && tier.from <= tiers->at[tiers->count - 1].from)) {
        entry_fault(entry, "a tier needs a \"from\", above that of the one before");
    }
    LIST_ADD(*tiers, tier);
}

void read_tiers(Entry *entry, Tiers *tiers) {
    entry_each(entry, "weight_tiers", WORDS_MAX, read_tier, tiers);
}

static void read_rules(Entry *entry, ContainerPlan *plan) {
    read_shape(entry, plan);
    entry_kinds(entry, "accepts", &plan->accepts);
    entry_caps(entry, plan);
    plan->max_weight = entry_weight(entry, "max_weight");
    read_tiers(entry, &plan->tiers);
    read_slowing(entry, plan);
    entry_kinds(entry, "categories", &plan->categories);
    const cJSON *limit = json_member(entry->json, "max_weight");
    if (cJSON_IsNumber(limit) && limit->valuedouble >= 0 &&
        limit->valuedouble < 0.5 / WEIGHT_UNITS) {
        entry_fault(entry, "\"max_weight\" must be above 0; leave it out for no limit");
    }
    const cJSON *accepts = json_member(entry->json, "accepts");
    if (cJSON_IsArray(accepts) && accepts->child == NULL) {
        entry_fault(entry, "\"accepts\" lists nothing; leave it out to accept all");
    }
}

void read_bag(Entry *entry, ContainerPlan *plan) {
    read_rules(entry, plan);
    if (plan->shape == SHAPE_NAMED || plan->slots > BAG_SLOTS_MAX) {
        entry_fault(entry, "a bag has numbered \"slots\" or a \"grid\", of at most %d slots",
                    BAG_SLOTS_MAX);
    }
}

void read_container(Entry *entry, ContainerPlan *plan) {
    plan->key = entry_key(entry, SLOT_KEY_BYTES_MAX);
    read_rules(entry, plan);
    plan->is_sorted = entry_bool(entry, "sorted", false);
    plan->is_in_reach = entry_bool(entry, "in_reach", true);
    plan->holds_bags = entry_bool(entry, "holds_bags", false);
    plan->is_bank = entry_bool(entry, "bank", false);
    plan->is_take_only = entry_bool(entry, "take_only", false);
    if (plan->is_take_only && plan->is_sorted) {
        entry_fault(entry, "a take-only container cannot be sorted");
    }
    if (plan->key && (!is_slot_word(plan->key) || strcmp(plan->key, CURSOR_CONTAINER) == 0 ||
                      strcmp(plan->key, HAND_CONTAINER) == 0)) {
        entry_fault(entry, "a container's key cannot be a number, \"cursor\" or \"hand\", or have "
                           "':', '/' or '@'");
    }
    if (plan->holds_bags && (plan->shape == SHAPE_GRID || plan->shape == SHAPE_LIST)) {
        entry_fault(entry, "a container that holds bags needs \"slots\"");
    }
    if ((plan->is_bank || plan->is_sorted) && (plan->holds_bags || plan->shape == SHAPE_NAMED)) {
        entry_fault(entry,
                    "named slots and bag slots are worn, so they cannot be a bank or sorted");
    }
}
