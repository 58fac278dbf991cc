// A stack's data and binding. Players may have a hand in data, so it is never written as it is.
#include "base/json_value.h"
#include "text/drawing.h"

enum { SHORT_DATA_CHARACTERS = 40 };

bool is_same_data(const char *a, const char *b) {
    Buffer first = {0};
    Buffer second = {0};
    Problem ignored;
    bool are_equal = json_put_canonical(&first, slice_of(a ? a : "null"), &ignored) &&
                     json_put_canonical(&second, slice_of(b ? b : "null"), &ignored) &&
                     slice_equal(buffer_slice(&first), buffer_slice(&second));
    buffer_free(&first);
    buffer_free(&second);
    return are_equal;
}

// JSON allows tabs and line ends only between its tokens, and the other control characters, DEL and
// U+0080 to U+009F, only in its strings.
void draw_json(Buffer *out, const char *json) {
    for (const uint8_t *at = (const uint8_t *)json; *at; at++) {
        if (at[0] == 0xc2 && at[1] >= 0x80 && at[1] <= 0x9f) {
            at++;
            buffer_printf(out, "\\u%04x", *at);
        } else if (*at == 0x7f) {
            buffer_printf(out, "\\u007f");
        } else {
            buffer_put(out, *at < ' ' ? ' ' : *at, 1);
        }
    }
}

void draw_short_data(Buffer *out, CofferStack stack) {
    const char *data = coffer_stack_data(stack);
    if (data == NULL) {
        buffer_printf(out, "no data");
        return;
    }
    buffer_printf(out, "data ");
    size_t start = out->size;
    draw_json(out, data);
    size_t characters = 0;
    for (size_t i = start; i < out->size; i++) {
        bool starts_character = (out->data[i] & 0xc0) != 0x80;
        if (starts_character && ++characters > SHORT_DATA_CHARACTERS) {
            out->size = i;
            buffer_printf(out, "...");
            return;
        }
    }
}

void draw_marks(Buffer *out, CofferStack stack) {
    if (coffer_stack_data(stack)) {
        buffer_printf(out, coffer_stack_bound_to(stack) ? " (data, bound)" : " (data)");
    } else if (coffer_stack_bound_to(stack)) {
        buffer_printf(out, " (bound)");
    }
}

void draw_stack_briefly(Buffer *out, CofferStack stack) {
    const char *name = coffer_stack_bound_to(stack);
    draw_stack(out, stack);
    if (name) {
        buffer_printf(out, " (bound to %s", name);
    }
    if (coffer_stack_data(stack)) {
        buffer_printf(out, name ? ", " : " (");
        draw_short_data(out, stack);
    }
    buffer_printf(out, "%s", name || coffer_stack_data(stack) ? ")" : "");
}

void traits_to_json(cJSON *object, CofferStack stack) {
    cJSON *tags = coffer_tag_at(stack, 0).name ? cJSON_AddObjectToObject(object, "tags") : NULL;
    CofferTag tag;
    for (size_t i = 0; (tag = coffer_tag_at(stack, i)).name; i++) {
        cJSON_AddNumberToObject(tags, tag.name, (double)tag.value);
    }
    if (coffer_stack_data(stack)) {
        Buffer data = {0};
        draw_json(&data, coffer_stack_data(stack));
        cJSON_AddRawToObject(object, "data", buffer_text(&data));
        buffer_free(&data);
    }
    if (coffer_stack_bound_to(stack)) {
        cJSON_AddStringToObject(object, "bound_to", coffer_stack_bound_to(stack));
    }
}
