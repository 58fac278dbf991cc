#include "drawing.h"

#include "text.h"

#include <inttypes.h>
#include <string.h>

enum { LINE_COLUMNS = 78, ROW_SLOTS_MAX = 5, CELL_COLUMNS_MIN = 10 };

void draw_stack(Buffer *out, CofferStack stack) {
    if (stack.item) {
        buffer_printf(out, "%s %" PRId64, coffer_item_key(stack.item), stack.count);
    } else {
        buffer_printf(out, "empty");
    }
}

// A placeholder has a "?" after it, and a slot past the capacity a "!". Returns the width.
static size_t draw_cell(Buffer *out, const CofferContainer *container, int64_t index) {
    size_t start = out->size;
    CofferStack stack = coffer_container_stack(container, index);
    if (stack.item) {
        draw_stack(out, stack);
        buffer_printf(out, "%s%s", coffer_item_is_placeholder(stack.item) ? "?" : "",
                      index >= coffer_container_capacity(container) ? "!" : "");
    } else {
        buffer_printf(out, ".");
    }
    return text_width(slice_from(buffer_slice(out), start));
}

static size_t widest_cell(const CofferContainer *container) {
    size_t widest = CELL_COLUMNS_MIN;
    Buffer scratch = {0};
    for (int64_t i = 0; i < coffer_container_length(container); i++, scratch.size = 0) {
        size_t width = draw_cell(&scratch, container, i);
        widest = width > widest ? width : widest;
    }
    buffer_free(&scratch);
    return widest;
}

// Where the next stack is, from `index` on; the length if there is none.
static int64_t next_filled(const CofferContainer *container, int64_t index) {
    while (index < coffer_container_length(container) &&
           !coffer_container_stack(container, index).item) {
        index++;
    }
    return index;
}

static void draw_row(Buffer *out, const CofferContainer *container, int64_t first, int64_t end,
                     int digits, size_t width) {
    for (int64_t i = first; i < end; i++) {
        buffer_printf(out, "%s%*" PRId64 " ", i == first ? "  |" : "|", digits, i);
        size_t used = draw_cell(out, container, i);
        buffer_printf(out, "%*s", (int)(width - used) + 1, "");
    }
    buffer_printf(out, "|\n");
}

// Runs of empty rows, after the first row, shrink to one line.
static void draw_grid(Buffer *out, const CofferContainer *container) {
    int64_t length = coffer_container_length(container);
    int digits = length > 100 ? 4 : 2;
    size_t width = widest_cell(container);
    int64_t across = LINE_COLUMNS / ((int64_t)width + digits + 3);
    across = across < 1 ? 1 : across > ROW_SLOTS_MAX ? ROW_SLOTS_MAX : across;
    for (int64_t first = 0, end = 0; first < length; first = end) {
        int64_t filled = next_filled(container, first);
        end = filled == length ? length : filled - filled % across;
        if (first > 0 && end - first > across) {
            buffer_printf(out, "   %" PRId64 "-%" PRId64 " empty\n", first, end - 1);
        } else {
            end = first + across < length ? first + across : length;
            draw_row(out, container, first, end, digits, width);
        }
    }
}

static void draw_line(Buffer *out, const CofferContainer *container) {
    for (int64_t i = 0; i < coffer_container_length(container); i++) {
        const char *name = coffer_slot_name(container, i);
        buffer_printf(out, "%s%s%s", i ? " | " : " ", name ? name : "", name ? " " : "");
        draw_cell(out, container, i);
    }
    buffer_printf(out, "\n");
}

void draw_inventory(Buffer *out, const CofferInventory *inventory, bool is_chest) {
    buffer_printf(out, "%s%s\n", is_chest ? "@" : "", coffer_inventory_name(inventory));
    const CofferContainer *container = NULL;
    for (size_t i = 0; (container = coffer_container(inventory, i)); i++) {
        const char *key = coffer_container_key(container);
        if (coffer_slot_name(container, 0) || strcmp(key, "cursor") == 0) {
            buffer_printf(out, "  %s:", key);
            draw_line(out, container);
        } else {
            if (strcmp(key, "main") != 0) {
                buffer_printf(out, "  %s:\n", key);
            }
            draw_grid(out, container);
        }
    }
}

void draw_client(Buffer *out, const CofferClient *client) {
    if (coffer_inventory(client, COFFER_OWN)) {
        draw_inventory(out, coffer_inventory(client, COFFER_OWN), false);
    }
    for (size_t i = 0; coffer_open_chest(client, i) >= 0; i++) {
        draw_inventory(out, coffer_inventory(client, coffer_open_chest(client, i)), true);
    }
}

static void stacks_to_json(cJSON *list, const CofferContainer *container) {
    for (int64_t i = 0; (i = next_filled(container, i)) < coffer_container_length(container); i++) {
        CofferStack stack = coffer_container_stack(container, i);
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddItemToArray(list, entry);
        cJSON_AddNumberToObject(entry, "slot", (double)i);
        if (coffer_slot_name(container, i)) {
            cJSON_AddStringToObject(entry, "name", coffer_slot_name(container, i));
        }
        cJSON_AddStringToObject(entry, "item", coffer_item_key(stack.item));
        cJSON_AddNumberToObject(entry, "count", (double)stack.count);
    }
}

void inventory_to_json(cJSON *object, const CofferInventory *inventory) {
    cJSON_AddStringToObject(object, "name", coffer_inventory_name(inventory));
    cJSON_AddNumberToObject(object, "revision", (double)coffer_inventory_revision(inventory));
    cJSON *containers = cJSON_AddArrayToObject(object, "containers");
    const CofferContainer *container = NULL;
    for (size_t i = 0; (container = coffer_container(inventory, i)); i++) {
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddItemToArray(containers, entry);
        cJSON_AddStringToObject(entry, "key", coffer_container_key(container));
        cJSON_AddNumberToObject(entry, "capacity", (double)coffer_container_capacity(container));
        stacks_to_json(cJSON_AddArrayToObject(entry, "stacks"), container);
    }
}
