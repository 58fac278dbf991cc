// One container, in the form that suits its shape.
#include "base/alloc.h"
#include "base/text.h"
#include "text/drawing.h"

#include <inttypes.h>
#include <string.h>

enum { LINE_COLUMNS = 78, ROW_SLOTS_MAX = 5, CELL_COLUMNS_MIN = 10 };

// A bag with contents has "[..]" after it, a placeholder "?", and a slot past the capacity "!".
// Returns the width.
static size_t draw_cell(Buffer *out, const CofferContainer *container, int64_t index) {
    size_t start = out->size;
    CofferStack stack = coffer_container_stack(container, index);
    if (stack.item) {
        draw_stack(out, stack);
        draw_marks(out, stack);
        buffer_printf(out, "%s", coffer_bag_length(stack) ? " [..]" : "");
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
static void draw_numbered(Buffer *out, const CofferContainer *container) {
    int64_t length = coffer_container_length(container);
    int digits = length > 100 ? 4 : 2;
    size_t width = widest_cell(container);
    int64_t across = LINE_COLUMNS / ((int64_t)width + digits + 3);
    across = MIN_OF(MAX_OF(across, 1), ROW_SLOTS_MAX);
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

// One line for each stack, under its category.
static void draw_list(Buffer *out, const CofferContainer *container) {
    const char *heading = NULL;
    for (int64_t i = 0; (i = next_filled(container, i)) < coffer_container_length(container); i++) {
        CofferStack stack = coffer_container_stack(container, i);
        const char *category = coffer_category(container, stack.item);
        if (category != heading) {
            buffer_printf(out, "   %s\n", category ? category : "other");
        }
        heading = category;
        buffer_printf(out, "  %4" PRId64 " ", i);
        draw_cell(out, container, i);
        buffer_printf(out, "%s\n",
                      stack.is_turned && coffer_grid_width(container) ? ", turned" : "");
    }
    buffer_printf(out, "%s", coffer_container_length(container) ? "" : "   empty\n");
}

// Each cell has the slot of the stack that covers it.
static void draw_grid(Buffer *out, const CofferContainer *container) {
    int64_t width = coffer_grid_width(container);
    int64_t cells = coffer_container_capacity(container);
    int digits = cells > 100 ? 4 : 2;
    for (int64_t cell = 0; cell < cells; cell++) {
        int64_t corner = coffer_grid_corner(container, cell);
        buffer_printf(out, "%s", cell % width ? "" : "  |");
        if (coffer_container_stack(container, corner).item) {
            buffer_printf(out, " %*" PRId64, digits, corner);
        } else {
            buffer_printf(out, " %*s", digits, ".");
        }
        buffer_printf(out, "%s", cell % width == width - 1 ? " |\n" : "");
    }
    draw_list(out, container);
}

void draw_weight(Buffer *out, double weight, double most, const char *tier) {
    if (weight > 0 || most > 0 || tier) {
        buffer_printf(out, " (weight %.15g", weight);
        if (most > 0) {
            buffer_printf(out, " of %.15g", most);
        }
        buffer_printf(out, "%s%s)", tier ? ", " : "", tier ? tier : "");
    }
}

// Only a plain "main" that comes first goes without a heading.
// Their container's key and slots mean nothing to a reader, since no request can name them.
static void draw_held(Buffer *out, const CofferContainer *container) {
    const char *lead = "  held for a craft: ";
    for (int64_t i = 0; i < coffer_container_length(container); i++) {
        CofferStack stack = coffer_container_stack(container, i);
        if (stack.item) {
            buffer_printf(out, "%s", lead);
            draw_stack_briefly(out, stack);
            lead = ", ";
        }
    }
    buffer_printf(out, "\n");
}

void draw_container(Buffer *out, const CofferContainer *container, bool is_first) {
    const char *key = coffer_container_key(container);
    if (key[0] == '@') {
        draw_held(out, container);
        return;
    }
    CofferShape shape = coffer_container_shape(container);
    double most = coffer_container_max_weight(container);
    const char *tier = coffer_container_tier(container);
    bool is_one_line =
        shape == COFFER_NAMED || strcmp(key, "cursor") == 0 || strcmp(key, "hand") == 0;
    if (!is_first || strcmp(key, "main") != 0 || is_one_line || most > 0 || tier ||
        coffer_container_is_bank(container) || coffer_container_is_take_only(container)) {
        buffer_printf(out, "  %s%s%s", key,
                      coffer_container_is_locked(container) ? " (locked)" : "",
                      coffer_container_is_take_only(container) ? " (take only)" : "");
        draw_weight(out, most > 0 || tier ? coffer_container_weight(container) : 0, most, tier);
        buffer_printf(out, ":%s", is_one_line ? "" : "\n");
    }
    if (is_one_line) {
        draw_line(out, container);
    } else {
        if (shape == COFFER_GRID) {
            draw_grid(out, container);
        } else if (shape == COFFER_LIST) {
            draw_list(out, container);
        } else {
            draw_numbered(out, container);
        }
    }
}
