#include "text/drawing_moves.h"

#include "text/drawing.h"

#include <inttypes.h>

static bool is_same_text(const char *a, const char *b) {
    return slice_equal(slice_of(a), slice_of(b));
}

static bool have_same_tags(CofferStack a, CofferStack b) {
    CofferTag tag;
    size_t count = 0;
    for (; (tag = coffer_tag_at(a, count)).name; count++) {
        if (coffer_tag(b, tag.name) != tag.value) {
            return false;
        }
    }
    return coffer_tag_at(b, count).name == NULL;
}

MoveChanges move_changes(const CofferMove *move) {
    return (MoveChanges){
        .tags = !have_same_tags(move->units, move->was),
        .data = !is_same_data(coffer_stack_data(move->units), coffer_stack_data(move->was)),
        .binding =
            !is_same_text(coffer_stack_bound_to(move->units), coffer_stack_bound_to(move->was)),
    };
}

bool is_same_party(CofferOwner a, CofferOwner b) {
    return a.name && b.name && a.kind == b.kind && strcmp(a.name, b.name) == 0;
}

void draw_move_units(Buffer *out, const CofferMove *move) {
    buffer_printf(out, "%" PRId64 " %s", move->count, move->item);
    if (move->serial) {
        buffer_printf(out, " #%" PRId64, move->serial);
    }
}

// Writes those that are chosen, even if the units have none. Returns whether any was.
static bool draw_chosen(Buffer *out, CofferStack units, MoveChanges chosen, const char *lead) {
    size_t start = out->size;
    if (chosen.tags) {
        buffer_printf(out, "%s%s", lead, coffer_tag_at(units, 0).name ? "" : "{}");
        draw_tags(out, units);
    }
    if (chosen.binding) {
        const char *name = coffer_stack_bound_to(units);
        buffer_printf(out, "%s%s%s", out->size > start ? ", " : lead, name ? "bound to " : "free",
                      name ? name : "");
    }
    if (chosen.data) {
        buffer_printf(out, "%s", out->size > start ? ", " : lead);
        draw_short_data(out, units);
    }
    return out->size > start;
}

void draw_move_traits(Buffer *out, CofferStack units) {
    MoveChanges present = {.tags = coffer_tag_at(units, 0).name != NULL,
                           .data = coffer_stack_data(units) != NULL,
                           .binding = coffer_stack_bound_to(units) != NULL};
    if (draw_chosen(out, units, present, " (")) {
        buffer_printf(out, ")");
    }
}

void draw_party(Buffer *out, const char *lead, CofferOwner owner) {
    if (owner.name && owner.kind == COFFER_OWNER_ERASED) {
        buffer_printf(out, "%s(erased %s)", lead, owner.name);
    } else if (owner.name) {
        buffer_printf(out, "%s%s%s%s", lead, owner.kind == COFFER_OWNER_CHEST ? "@" : "",
                      owner.name, owner.kind == COFFER_OWNER_MAILBOX ? "'s mailbox" : "");
    }
}

void draw_move(Buffer *out, const CofferMove *move) {
    draw_move_units(out, move);
    if (is_same_party(move->from, move->to)) {
        draw_party(out, " changed at ", move->to);
    } else {
        draw_party(out, move->to.name ? " from " : " destroyed from ", move->from);
        draw_party(out, move->from.name ? " to " : " made for ", move->to);
    }
    draw_move_traits(out, move->units);
    bool had_other_serial = move->was.serial && move->was.serial != move->serial;
    if (had_other_serial) {
        buffer_printf(out, "; was: #%" PRId64, move->was.serial);
    }
    draw_chosen(out, move->was, move_changes(move), had_other_serial ? ", " : "; was: ");
}
