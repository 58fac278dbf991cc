// Reads layouts: a player's containers, belt or hotbar and starting items, and a chest's
// containers.
#include "catalog/entry.h"

#define STANDARD_CONTAINERS                                                                        \
    "[{\"key\":\"main\",\"slots\":50},"                                                            \
    "{\"key\":\"equipment\",\"slots\":[\"weapon\",\"head\",\"chest\",\"accessory\"]}]"

static ContainerPlan *find_plan(const Layout *layout, const char *key) {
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
        if (plan->is_take_only) {
            entry_fault(entry, "only a chest's container can be take-only");
        }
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
        } else if (plan->is_take_only) {
            entry_fault(entry, "\"fill_order\" names \"%s\", which is take-only", plan->key);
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

static void read_hotbar(Entry *entry, const Layout *layout) {
    char *key = entry_name(entry, "container", SLOT_KEY_BYTES_MAX);
    ContainerPlan *plan = find_plan(layout, key ? key : MAIN_CONTAINER);
    int64_t slots = entry_int(entry, "slots", 1, HOTBAR_SLOTS_MAX, 1);
    if (plan == NULL || plan->shape != SHAPE_NUMBERED || plan->is_bank || plan->holds_bags) {
        entry_fault(entry, "\"%s\" is no numbered, carried storage", key ? key : MAIN_CONTAINER);
    } else if (!json_member(entry->json, "slots") || slots > plan->slots) {
        entry_fault(entry, "a hotbar needs \"slots\", at most as many as its container has");
    } else {
        plan->hotbar = (uint32_t)slots;
    }
    if (layout->belt.slots.count) {
        entry_fault(entry, "a layout has a belt or a hotbar, not both");
    }
    free(key);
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
    Entry hotbar;
    if (entry_open_field(entry, "hotbar", &hotbar)) {
        read_hotbar(&hotbar, layout);
        entry_close(&hotbar);
    }
    entry_amounts(entry, "starting_items", false, &layout->starting_items);
}

static void read_chest_parts(Entry *entry, Layout *layout) {
    entry_each(entry, "containers", CONTAINERS_MAX, add_container, layout);
    if (layout->containers.count == 0) {
        entry_fault(entry, "\"containers\" must list one");
    }
    LIST_EACH (i, layout->containers) {
        const ContainerPlan *plan = &layout->containers.at[i];
        if (plan->shape == SHAPE_NAMED || plan->holds_bags || plan->is_bank) {
            entry_fault(entry, "a chest has no named slots, bag slots or banks");
        }
    }
    read_fill_order(entry, layout);
    read_auto_craft(entry, layout);
}

static void read_into(Entry *entry, Map *layouts, const char *kind,
                      void (*read)(Entry *, Layout *)) {
    Layout *layout = NEW(Layout);
    layout->key = entry_key(entry, NAME_BYTES_MAX);
    read(entry, layout);
    if (layout->key == NULL || !entry_claim(entry, kind, layout->key)) {
        layout_destroy(layout);
        return;
    }
    map_put(layouts, slice_of(layout->key), layout);
}

void read_layout(Entry *entry) {
    read_into(entry, &entry->parse->catalog->layouts, "layout key", read_parts);
}

void read_chest_layout(Entry *entry) {
    read_into(entry, &entry->parse->catalog->chest_layouts, "chest layout key", read_chest_parts);
}
