// Reads layouts: a player's containers and belt, and what a new player starts with.
#include "entry.h"

#define STANDARD_CONTAINERS                                                                        \
    "[{\"key\":\"main\",\"slots\":50},"                                                            \
    "{\"key\":\"equipment\",\"slots\":[\"weapon\",\"head\",\"chest\",\"accessory\"]}]"

static const ContainerPlan *find_plan(const Layout *layout, const char *key) {
    LIST_EACH (i, layout->containers) {
        if (key && slice_is(slice_of(layout->containers.at[i].key), key)) {
            return &layout->containers.at[i];
        }
    }
    return NULL;
}

static void add_container(Entry *entry, void *context) {
    Layout *layout = context;
    ContainerPlan plan = {0};
    read_container(entry, &plan);
    if (find_plan(layout, plan.key)) {
        entry_fault(entry, "the container key \"%s\" is used twice", plan.key);
    }
    LIST_ADD(layout->containers, plan);
}

static void check_containers(const Entry *entry, const Layout *layout) {
    size_t worn = 0;
    size_t bags = 0;
    bool has_storage = false;
    LIST_EACH (i, layout->containers) {
        const ContainerPlan *plan = &layout->containers.at[i];
        bool is_worn = plan->holds_bags || plan->shape == SHAPE_NAMED;
        worn += is_worn ? plan->slots : 0;
        bags += plan->holds_bags ? plan->slots : 0;
        has_storage |= !is_worn && !plan->is_bank;
    }
    if (!has_storage) {
        entry_fault(entry, "\"containers\" must list one that is carried, and is not worn");
    }
    if (worn > EQUIPMENT_SLOTS_MAX || bags > OPEN_BAGS_MAX) {
        entry_fault(entry, "a layout has at most %d worn slots, %d of them for bags",
                    EQUIPMENT_SLOTS_MAX, OPEN_BAGS_MAX);
    }
}

static void read_fill_order(Entry *entry, Layout *layout) {
    entry_names(entry, "fill_order", CONTAINERS_MAX, SLOT_KEY_BYTES_MAX, &layout->fill_order);
    const cJSON *list = json_member(entry->json, "fill_order");
    if (cJSON_IsArray(list) && list->child == NULL) {
        entry_fault(entry, "\"fill_order\" lists nothing, so nothing could be added");
    }
    LIST_EACH (i, layout->fill_order) {
        const ContainerPlan *plan = find_plan(layout, layout->fill_order.at[i]);
        if (plan == NULL || plan->is_bank) {
            entry_fault(entry, "\"fill_order\" names \"%s\", which is no carried container",
                        layout->fill_order.at[i]);
        }
    }
}

static void add_belt_slot(Entry *entry, void *belt) {
    Names accepts = {0};
    entry_kinds(entry, "accepts", &accepts);
    LIST_ADD(((Belt *)belt)->slots, accepts);
}

static void read_belt(Entry *entry, Belt *belt) {
    const cJSON *slots = json_member(entry->json, "slots");
    if (cJSON_IsArray(slots)) {
        entry_each(entry, "slots", BELT_SLOTS_MAX, add_belt_slot, belt);
    } else {
        for (int64_t count = entry_int(entry, "slots", 1, BELT_SLOTS_MAX, 0); count > 0; count--) {
            LIST_ADD(belt->slots, (Names){0});
        }
    }
    if (slots == NULL || (cJSON_IsArray(slots) && slots->child == NULL)) {
        entry_fault(entry, "a belt needs \"slots\"");
    }
    belt->fills_itself = entry_bool(entry, "auto_fill", false);
    entry_kinds(entry, "refills", &belt->refills);
    if (!json_member(entry->json, "refills")) {
        LIST_ADD(belt->refills, alloc_text("consumable"));
    }
}

static void read_parts(Entry *entry, Layout *layout) {
    if (!json_member(entry->json, "containers")) {
        cJSON_AddItemToObject(entry->json, "containers", cJSON_Parse(STANDARD_CONTAINERS));
    }
    size_t errors = entry->parse->faults->errors;
    entry_each(entry, "containers", CONTAINERS_MAX, add_container, layout);
    if (errors == entry->parse->faults->errors) {
        check_containers(entry, layout);
    }
    read_fill_order(entry, layout);
    read_tiers(entry, &layout->tiers);
    Entry belt;
    if (entry_open_field(entry, "belt", &belt)) {
        read_belt(&belt, &layout->belt);
        entry_close(&belt);
    }
    entry_amounts(entry, "starting_items", false, &layout->starting_items);
}

void read_layout(Entry *entry) {
    Layout *layout = NEW(Layout);
    layout->key = entry_key(entry, NAME_BYTES_MAX);
    read_parts(entry, layout);
    if (layout->key == NULL || !entry_claim(entry, "layout key", layout->key)) {
        layout_destroy(layout);
        return;
    }
    map_put(&entry->parse->catalog->layouts, slice_of(layout->key), layout);
}
