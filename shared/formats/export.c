#include "formats/export.h"

#include <inttypes.h>

static void add_marks(cJSON *entry, uint32_t marks) {
    cJSON *belt = marks & BELT_MARKS ? cJSON_AddArrayToObject(entry, "belt") : NULL;
    for (int slot = 0; slot < BELT_SLOTS_MAX; slot++) {
        if (marks >> slot & 1) {
            cJSON_AddItemToArray(belt, cJSON_CreateNumber(slot));
        }
    }
    if (marks & HAND_MARK) {
        cJSON_AddTrueToObject(entry, "in_hand");
    }
}

static void add_details(cJSON *entry, const Item *item, Details details) {
    // Left out, they would be the item's starting tags.
    cJSON *tags =
        details.tags.count || item->tags.count ? cJSON_AddObjectToObject(entry, "tags") : NULL;
    for (size_t i = 0; i < details.tags.count; i++) {
        cJSON_AddNumberToObject(tags, details.tags.at[i].name, (double)details.tags.at[i].value);
    }
    if (details.data) {
        cJSON_AddRawToObject(entry, "data", (const char *)data_text(details.data).data);
    }
    if (details.bound_to.size) {
        cJSON_AddStringToObject(entry, "bound_to", (const char *)details.bound_to.data);
    } else if (item->binds != BINDS_NEVER) {
        cJSON_AddFalseToObject(entry, "bound_to");
    }
}

// cJSON would print large numbers inexactly.
static void add_integer(cJSON *entry, const char *name, int64_t number) {
    char text[24];
    snprintf(text, sizeof text, "%" PRId64, number);
    cJSON_AddRawToObject(entry, name, text);
}

static void add_age(cJSON *entry, Age age) {
    if (age.slowing) {
        add_integer(entry, age_is_running(age) ? "spoils_at_ms" : "fresh_for_ms", age.time_ms);
    }
    if (age_is_running(age) && age.slowing > 1) {
        add_integer(entry, "slowing", age.slowing);
    }
}

static void add_stack(cJSON *entry, Stack stack) {
    cJSON_AddStringToObject(entry, "item", stack.item->key);
    cJSON_AddNumberToObject(entry, "count", (double)stack.count);
    if (stack.is_turned) {
        cJSON_AddTrueToObject(entry, "turned");
    }
    add_details(entry, stack.item, stack_details(stack));
    add_age(entry, stack_age(stack));
    add_marks(entry, stack.marks);
    cJSON *contents = stack_length(stack) ? cJSON_AddArrayToObject(entry, "contents") : NULL;
    for (uint32_t i = 0; i < stack_length(stack); i++) {
        if (stack_inside(stack, i).count) {
            cJSON *inside = cJSON_CreateObject();
            cJSON_AddItemToArray(contents, inside);
            cJSON_AddNumberToObject(inside, "slot", i);
            add_stack(inside, stack_inside(stack, i));
        }
    }
}

static void add_place(cJSON *entry, SlotRef ref) {
    cJSON_AddStringToObject(entry, "container", ref.container->key);
    if (slot_name(ref)) {
        cJSON_AddStringToObject(entry, "slot", slot_name(ref));
    } else {
        cJSON_AddNumberToObject(entry, "slot", ref.index);
    }
}

static void print_list(Buffer *out, const Inventory *inventory, bool past_end) {
    const char *separator = "";
    buffer_printf(out, "  \"%s\": [", past_end ? "overflow" : "slots");
    for (Walk walk = walk_over(&CONFIRMED, inventory, PURPOSES_ALL); walk_next(&walk);) {
        const Container *container = walk.ref.container;
        if (container_is_window(container) || (walk.ref.index >= container->capacity) != past_end) {
            continue;
        }
        cJSON *entry = cJSON_CreateObject();
        if (!past_end) {
            add_place(entry, walk.ref);
        } else if (inventory->kind == OWNER_CHEST) {
            cJSON_AddStringToObject(entry, "container", container->key);
        }
        add_stack(entry, walk.stack);
        buffer_printf(out, "%s\n    ", separator);
        json_print(out, entry);
        cJSON_Delete(entry);
        separator = ",";
    }
    buffer_printf(out, "%s]%s\n", *separator ? "\n  " : "", past_end ? "" : ",");
}

static bool stack_is_ageing(Stack stack) {
    for (uint32_t i = 0; i < stack_length(stack); i++) {
        if (stack_is_ageing(stack_inside(stack, i))) {
            return true;
        }
    }
    return age_is_running(stack_age(stack));
}

static bool anything_is_ageing(const Inventory *inventory) {
    for (Walk walk = walk_over(&CONFIRMED, inventory, PURPOSES_ALL); walk_next(&walk);) {
        if (stack_is_ageing(walk.stack)) {
            return true;
        }
    }
    return false;
}

void inventory_export(Buffer *out, const Inventory *inventory, int64_t clock_ms) {
    buffer_printf(out, "{\n");
    if (clock_ms != EXPORT_WITHOUT_CLOCK && anything_is_ageing(inventory)) {
        buffer_printf(out, "  \"clock_ms\": %" PRId64 ",\n", clock_ms);
    }
    if (inventory->kind == OWNER_PLAYER) {
        cJSON *layout = cJSON_CreateString(inventory->layout->key);
        buffer_printf(out, "  \"layout\": ");
        json_print(out, layout);
        buffer_printf(out, ",\n");
        cJSON_Delete(layout);
    }
    print_list(out, inventory, false);
    print_list(out, inventory, true);
    buffer_printf(out, "}\n");
}
