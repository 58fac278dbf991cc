#include "erasure/sections.h"

#include "formats/stack_bytes.h"

static bool forget_name(const Erasures *erasures, Written written, Slice *name) {
    if (slice_is(*name, ERASED_NAME) || !erasures_find(erasures, *name, written)) {
        return false;
    }
    *name = slice_of(ERASED_NAME);
    return true;
}

static bool forget_party(const Erasures *erasures, Written written, OwnerName *party) {
    int64_t kind = party->kind;
    *party = erasures_rename_party(erasures, *party, written);
    return party->kind != kind;
}

bool move_forget_parties(const Erasures *erasures, Written written, WireMoved *move) {
    bool has_changed = forget_party(erasures, written, &move->from);
    has_changed |= forget_party(erasures, written, &move->to);
    return has_changed;
}

static Written as_binding(Written written) {
    return (Written){written.measure == BY_RECORD ? BY_RECORD_HEARD : written.measure,
                     written.value, true};
}

typedef struct {
    const Erasures *erasures;
    Written written;
    const WireMoved *move;
    Slice uncopied; // the rest of its bag
    Buffer *bag;
} Rebinding;

static bool is_named(OwnerName party, Slice name) {
    return is_a_players(party) && slice_equal(party.name, name);
}

// A party that still has the name is a later player, and what is bound to it is theirs.
static bool forget_binding(const Rebinding *rebinding, Slice *name) {
    return !is_named(rebinding->move->from, *name) && !is_named(rebinding->move->to, *name) &&
           forget_name(rebinding->erasures, rebinding->written, name);
}

static void forget_binding_in_bag(void *context, Slice name) {
    Rebinding *rebinding = context;
    Slice replacement = name;
    if (forget_binding(rebinding, &replacement)) {
        size_t before = (size_t)(name.data - rebinding->uncopied.data) - 1;
        buffer_append(rebinding->bag, (Slice){rebinding->uncopied.data, before});
        buffer_put_sized(rebinding->bag, replacement, 1);
        rebinding->uncopied = slice_from(rebinding->uncopied, before + 1 + name.size);
    }
}

bool move_forget_bindings(const Erasures *erasures, Written written, WireMoved *move,
                          Buffer *room) {
    Rebinding rebinding = {erasures, as_binding(written), move, move->bag, room};
    bool has_changed = forget_binding(&rebinding, &move->bound_to);
    has_changed |= forget_binding(&rebinding, &move->was_bound_to);
    room->size = 0;
    if (move->bag.size) {
        stack_visit_encoded_bindings(move->bag, forget_binding_in_bag, &rebinding);
    }
    if (room->size) {
        buffer_append(room, rebinding.uncopied);
        move->bag = buffer_slice(room);
    }
    return has_changed || room->size;
}

bool head_forget_asker(const Erasures *erasures, Written written, WireRecord *head) {
    return !head->by_game && forget_name(erasures, written, &head->by);
}

// What stands next to a name in a detail's sentence, or in a document's key.
static bool is_separator(uint8_t byte) {
    return byte == ' ' || byte == ',' || byte == '/';
}

// A name may itself have separators, so each run of words is tried.
static bool mentions_erased(const Erasures *erasures, Written written, Slice text) {
    for (size_t start = 0; start < text.size; start++) {
        if (start > 0 && !is_separator(text.data[start - 1])) {
            continue;
        }
        for (size_t end = start + 1; end <= MIN_OF(text.size, start + NAME_BYTES_MAX); end++) {
            if ((end == text.size || is_separator(text.data[end])) &&
                erasures_find(erasures, (Slice){text.data + start, end - start}, written)) {
                return true;
            }
        }
    }
    return false;
}

static bool forget_detail(const Erasures *erasures, Written written, Slice *text) {
    if (slice_is(*text, ERASED_NAME) || !mentions_erased(erasures, written, *text)) {
        return false;
    }
    *text = slice_of(ERASED_NAME);
    return true;
}

static bool forget_in_section(const Erasures *erasures, Written written, Section *section,
                              Buffer *room) {
    bool has_changed = false;
    switch (section->type) {
    case SECTION_MOVED:
        has_changed = move_forget_parties(erasures, written, &section->moved);
        return move_forget_bindings(erasures, written, &section->moved, room) || has_changed;
    case SECTION_EVENT:
        has_changed = forget_name(erasures, written, &section->event.player);
        has_changed |= forget_name(erasures, written, &section->event.partner);
        return forget_name(erasures, as_binding(written), &section->event.bound_to) || has_changed;
    case SECTION_BORN:
        return forget_name(erasures, written, &section->born.player);
    case SECTION_DETAIL:
        return forget_detail(erasures, written, &section->detail.text);
    default:
        return false;
    }
}

bool sections_forget_erased(const Erasures *erasures, Written written, Slice sections,
                            Buffer *out) {
    Buffer room = {0};
    bool has_any = false;
    for (Reader reader = reader_of(sections); reader.rest.size;) {
        Slice saved = reader.rest;
        Section section;
        bool has_changed =
            !wire_get(&reader, &section) && forget_in_section(erasures, written, &section, &room);
        saved.size -= reader.rest.size;
        has_any |= has_changed;
        if (out && has_changed) {
            wire_put(out, &section);
        } else if (out) {
            buffer_append(out, saved);
        }
    }
    buffer_free(&room);
    return has_any;
}
