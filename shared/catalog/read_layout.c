// Reads layouts: the containers that a player has, and what a new player starts with.
#include "entry.h"

#include "text.h"
#include "wire_limits.h"

#include <string.h>

#define STANDARD_CONTAINERS                                                                        \
    "[{\"key\":\"main\",\"slots\":50},"                                                            \
    "{\"key\":\"equipment\",\"slots\":[\"weapon\",\"head\",\"chest\",\"accessory\"]}]"

// A slot is addressed as "container:name" or "container:number".
static bool is_slot_word(const char *word) {
    Slice text = slice_of(word);
    int64_t number = 0;
    return text.size > 0 && text.size <= SLOT_KEY_BYTES_MAX && text_is_printable(text) &&
           !strchr(word, ':') && word[0] != '@' && !text_to_int(text, &number);
}

static void read_slot_names(Entry *entry, const cJSON *names, ContainerPlan *plan) {
    if (names->child == NULL || cJSON_GetArraySize(names) > NAMED_SLOTS_MAX) {
        entry_fault(entry, "\"slots\" must list 1 to %d names", NAMED_SLOTS_MAX);
        return;
    }
    for (const cJSON *json = names->child; json; json = json->next) {
        const char *name = cJSON_GetStringValue(json);
        if (!is_slot_word(name)) {
            entry_fault(entry, "a slot's name must be 1 to %d bytes, no number, without ':' or '@'",
                        SLOT_KEY_BYTES_MAX);
            continue;
        }
        LIST_EACH (i, plan->slot_names) {
            if (strcmp(plan->slot_names.at[i], name) == 0) {
                entry_fault(entry, "\"slots\" lists \"%s\" twice", name);
            }
        }
        LIST_ADD(plan->slot_names, alloc_text(name));
        if (!map_get(&entry->parse->worn_slots, slice_of(name))) {
            map_put(&entry->parse->worn_slots, slice_of(name), entry->parse);
        }
    }
    plan->slots = (uint32_t)plan->slot_names.count;
}

static void read_shape(Entry *entry, ContainerPlan *plan) {
    const cJSON *slots = json_member(entry->json, "slots");
    const cJSON *grid = json_member(entry->json, "grid");
    if (cJSON_IsArray(slots)) {
        plan->shape = SHAPE_NAMED;
        read_slot_names(entry, entry_get(entry, "slots"), plan);
    } else {
        plan->shape = slots ? SHAPE_NUMBERED : grid ? SHAPE_GRID : SHAPE_LIST;
        plan->slots = (uint32_t)entry_int(entry, "slots", 1, SLOTS_MAX, 0);
    }
    entry_size(entry, "grid", plan->grid);
    plan->max_weight = entry_weight(entry, "max_weight");
    if (slots && grid) {
        entry_fault(entry, "give \"slots\" or \"grid\", not both");
    }
}

static void check_container(const Entry *entry, const Layout *layout, const ContainerPlan *plan) {
    if (plan->key && (!is_slot_word(plan->key) || strcmp(plan->key, CURSOR_CONTAINER) == 0)) {
        entry_fault(entry,
                    "a container's key cannot be a number or \"cursor\", or have ':' or '@'");
    }
    LIST_EACH (i, layout->containers) {
        if (plan->key && slice_is(slice_of(layout->containers.at[i].key), plan->key)) {
            entry_fault(entry, "the container key \"%s\" is used twice", plan->key);
        }
    }
    bool is_played = slice_is(slice_of(layout->key), DEFAULT_LAYOUT) && !entry->parse->is_published;
    if (is_played && (plan->shape == SHAPE_GRID || plan->shape == SHAPE_LIST || plan->max_weight)) {
        entry_fault(entry,
                    "this version plays only containers with \"slots\" and no \"max_weight\"");
    }
}

static void read_containers(Entry *entry, Layout *layout) {
    if (!json_member(entry->json, "containers")) {
        cJSON_AddItemToObject(entry->json, "containers", cJSON_Parse(STANDARD_CONTAINERS));
    }
    const cJSON *list = entry_array(entry, "containers");
    if (list && (list->child == NULL || cJSON_GetArraySize(list) > CONTAINERS_MAX)) {
        entry_fault(entry, "\"containers\" must list 1 to %d containers", CONTAINERS_MAX);
        return;
    }
    size_t index = 0;
    for (cJSON *json = list ? list->child : NULL; json; json = json->next, index++) {
        Entry container;
        if (entry_open(&container, entry->parse, entry->path, json, "%s containers[%zu]",
                       entry->place, index)) {
            ContainerPlan plan = {.key = entry_key(&container, SLOT_KEY_BYTES_MAX)};
            read_shape(&container, &plan);
            check_container(&container, layout, &plan);
            entry_close(&container);
            LIST_ADD(layout->containers, plan);
        }
    }
}

void read_layout(Entry *entry) {
    Layout *layout = NEW(Layout);
    layout->key = entry_key(entry, NAME_BYTES_MAX);
    read_containers(entry, layout);
    entry_amounts(entry, "starting_items", false, &layout->starting_items);
    if (layout->key == NULL || !entry_claim(entry, "layout key", layout->key)) {
        layout_destroy(layout);
        return;
    }
    map_put(&entry->parse->catalog->layouts, slice_of(layout->key), layout);
}
