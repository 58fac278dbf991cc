#include "api/read_fields.h"

#include "base/text.h"

static OwnerName read_one_of(Object *object, bool is_filter) {
    static const char *const KINDS[] = {"player", "chest", "mailbox"};
    OwnerKind last = is_filter ? OWNER_MAILBOX : OWNER_CHEST;
    OwnerName owner = {0};
    for (OwnerKind kind = OWNER_PLAYER; kind <= last; kind++) {
        Value value =
            is_filter ? object_take_limit(object, KINDS[kind]) : object_take(object, KINDS[kind]);
        if (!value_is_given(value)) {
            continue;
        }
        if (owner.name.size) {
            input_fail(object->input, REASON_MALFORMED, "give %s or %s, and not both",
                       KINDS[owner.kind], KINDS[kind]);
        }
        owner = (OwnerName){kind, value_text(object->input, value)};
        if (!is_name(owner.name)) {
            input_fail(object->input, REASON_BAD_NAME, "%s is no valid name", KINDS[kind]);
        }
    }
    return owner;
}

OwnerName read_owner(Object *object) {
    OwnerName owner = read_one_of(object, false);
    if (owner.name.size == 0) {
        input_fail(object->input, REASON_MALFORMED, "player or chest is missing");
    }
    return owner;
}

OwnerName read_party(Object *object) {
    return read_one_of(object, true);
}

static Target read_target(Object *object) {
    Input *input = object->input;
    Target target = {read_owner(object), .extent = EXTENT_ALL};
    Value container = object_take_limit(object, "container");
    Value slot = object_take_limit(object, "slot");
    Value serial = object_take_limit(object, "serial");
    target.container = value_text(input, container);
    target.slot = value_integer(input, slot, 0, SLOT_INDEX_MAX);
    target.serial = value_integer(input, serial, 1, INT64_MAX);
    if (value_is_given(serial) && (value_is_given(slot) || value_is_given(container))) {
        input_fail(input, REASON_MALFORMED, "give a serial or a place, and not both");
    }
    if (value_is_given(slot) || value_is_given(serial)) {
        target.extent = EXTENT_STACK;
    } else if (value_is_given(container)) {
        target.extent = EXTENT_CONTAINER;
    }
    return target;
}

static void pack(Input *input, Packer *list, const Member *member, FieldKind kind,
                 const void *entry) {
    Reason reason = input->fault ? REASON_OK : wire_try_pack(list, kind, entry);
    if (reason) {
        input_fail(input, reason, "%s has a name that is not valid", member->name);
    }
}

static Packed keep_packed(Input *input, Packer *list) {
    return (Packed){list->count, input_keep(input, &list->bytes)};
}

static Keep read_keep(Object *object, const Member *member) {
    Input *input = object->input;
    Packer list = {0};
    Values names = value_entries(input, object_take_limit(object, "names"), KEPT_NAMES_MAX);
    LIST_EACH (i, names) {
        pack(input, &list, member, FIELD_NAMES, &(WireName){value_text(input, names.at[i])});
    }
    free(names.at);
    return (Keep){value_flag(input, object_take_limit(object, "bound")), keep_packed(input, &list)};
}

static int compare_names(const void *a, const void *b) {
    return slice_compare(((const Value *)a)->name, ((const Value *)b)->name);
}

// In order, since a retry may spell the same object in another.
static Packed read_tags(Object *object, const Member *member) {
    Input *input = object->input;
    Packer list = {0};
    qsort(object->members, object->count, sizeof *object->members, compare_names);
    for (size_t i = 0; i < object->count; i++) {
        object->is_taken[i] = true;
        WireTag tag = {object->members[i].name,
                       value_integer(input, object->members[i], 1, COUNT_MAX)};
        pack(input, &list, member, FIELD_TAGS, &tag);
    }
    return keep_packed(input, &list);
}

// A record may be sent back whole, as `history` gave it, so its other members are passed over.
static Packed read_records(Input *input, Value value, const Member *member) {
    Packer list = {0};
    Values entries = value_entries(input, value, (size_t)member->field->most);
    LIST_EACH (i, entries) {
        Object record;
        object_of_value(&record, input, entries.at[i]);
        RecordId id = {0};
        id.number = value_integer(input, value_require(input, object_take(&record, "number")), 1,
                                  INT64_MAX);
        id.unix_ms = value_integer(input, value_require(input, object_take(&record, "unix_ms")), 0,
                                   INT64_MAX);
        pack(input, &list, member, FIELD_RECORDS, &id);
    }
    free(entries.at);
    return keep_packed(input, &list);
}

static Slice read_json(Object *object, const Member *member) {
    char text_name[32];
    snprintf(text_name, sizeof text_name, "%s_text", member->name);
    Value value = object_take_even_null(object, member->name);
    Value text = object_take_limit(object, text_name);
    // An answer has both, and the text is the exact one.
    if (value_is_given(text)) {
        return value_text(object->input, text);
    }
    if (member->is_required) {
        value_require(object->input, value);
    }
    return slice_is(value.text, "null") ? (Slice){0} : value.text;
}

static int64_t read_word(Input *input, Value value, const Member *member) {
    Slice given = value_text(input, value);
    const char *const *words = member_words(member->kind);
    for (int64_t i = 0; words[i]; i++) {
        if (slice_is(given, words[i])) {
            return i;
        }
    }
    Buffer list = {0};
    for (size_t i = 0; words[i]; i++) {
        buffer_printf(&list, "%s%s", i ? ", " : "", words[i]);
    }
    input_fail(input, REASON_MALFORMED, "%s must be one of %s", member->name, buffer_text(&list));
    buffer_free(&list);
    return 0;
}

// On the wire no verbs is all of them, so an empty list must not get there.
static int64_t read_verbs(Input *input, Value value, const Member *member) {
    Values words = value_entries(input, value, VERB_BITS);
    int64_t verbs = 0;
    LIST_EACH (i, words) {
        verbs |= INT64_C(1) << read_word(input, words.at[i], member);
    }
    free(words.at);
    if (verbs == 0) {
        input_fail(input, REASON_MALFORMED, "%s must list at least one verb", member->name);
    }
    return verbs;
}

static int64_t item_id(const Catalog *catalog, Slice key) {
    const Item *item = catalog_item(catalog, catalog_present_key(catalog, key));
    if (item) {
        return item->id;
    }
    int64_t unused = ITEM_ID_MAX;
    while (catalog_item_by_id(catalog, unused)) {
        unused--;
    }
    return unused;
}

static int64_t recipe_index(const Catalog *catalog, Slice key) {
    const Recipe *recipe = catalog_recipe(catalog, key);
    return recipe ? recipe->index : INT32_MAX;
}

static int64_t *number_in(Section *section, const char *field) {
    return (int64_t *)((char *)&section->challenge + section_field(section->type, field)->offset);
}

// "SINCE_MS-NUMBER", as write_answer.c has it.
static void read_cursor(Input *input, Value value, Section *section) {
    Slice text = value_text(input, value);
    const uint8_t *dash = text.size ? memchr(text.data, '-', text.size) : NULL;
    size_t length = dash ? (size_t)(dash - text.data) : 0;
    if (dash == NULL || !text_to_int((Slice){text.data, length}, number_in(section, "since_ms")) ||
        !text_to_int(slice_from(text, length + 1), number_in(section, "after"))) {
        input_fail(input, REASON_MALFORMED, "after must be the next of an earlier answer");
    }
}

static int64_t read_number(Input *input, Value value, const Member *member,
                           const Catalog *catalog) {
    if (member->kind == MEMBER_ITEM) {
        return item_id(catalog, value_text(input, value));
    }
    if (!value_is_given(value)) {
        return member->usual;
    }
    switch (member->kind) {
    case MEMBER_RECIPE:
        return recipe_index(catalog, value_text(input, value));
    case MEMBER_FLAG:
        return value_flag(input, value);
    case MEMBER_EXCESS:
    case MEMBER_RETAGGING:
        return read_word(input, value, member);
    case MEMBER_VERBS:
        return read_verbs(input, value, member);
    case MEMBER_COUNT_OR_ALL:
        return value_integer(input, value, 1, member->field->most);
    default:
        return value_integer(input, value, member->field->least, member->field->most);
    }
}

// For the kinds whose value is an object.
static void read_parts(Object *parts, const Member *member, void *field) {
    switch (member->kind) {
    case MEMBER_OWNER:
        *(OwnerName *)field = read_owner(parts);
        break;
    case MEMBER_PARTY:
        *(OwnerName *)field = read_party(parts);
        break;
    case MEMBER_TARGET:
        *(Target *)field = read_target(parts);
        break;
    case MEMBER_KEEP:
        *(Keep *)field = read_keep(parts, member);
        break;
    default:
        REQUIRE(member->kind == MEMBER_TAGS);
        *(Packed *)field = read_tags(parts, member);
    }
}

static void read_value(Input *input, Value value, const Member *member, const Catalog *catalog,
                       Section *section) {
    void *field = (char *)&section->challenge + member->field->offset;
    Encoding encoding = field_encoding(member->field->kind);
    if (member->kind == MEMBER_CURSOR) {
        if (value_is_given(value)) {
            read_cursor(input, value, section);
        }
    } else if (member->kind == MEMBER_RECORDS) {
        *(Packed *)field = read_records(input, value, member);
    } else if (encoding == ENCODED_AS_NUMBER) {
        *(int64_t *)field = read_number(input, value, member, catalog);
    } else if (encoding == ENCODED_AS_BYTES) {
        *(Slice *)field = value_text(input, value);
    } else {
        Object parts;
        object_of_value(&parts, input, value);
        read_parts(&parts, member, field);
        object_finish(&parts);
    }
    if (member->kind == MEMBER_TAGS) {
        *number_in(section, "has_tags") = value_is_given(value);
    }
}

static void read_member(Object *object, const Member *member, const Catalog *catalog,
                        Section *section) {
    Input *input = object->input;
    void *field = (char *)&section->challenge + member->field->offset;
    if (member->is_flat) {
        read_parts(object, member, field);
    } else if (member->kind == MEMBER_JSON) {
        *(Slice *)field = read_json(object, member);
    } else if (member->kind == MEMBER_FIXED || member->kind == MEMBER_STEPS ||
               member->kind == MEMBER_DOCUMENT) {
        *(int64_t *)field = member->usual;
    } else {
        Value value = member_is_limit(member) ? object_take_limit(object, member->name)
                                              : object_take(object, member->name);
        bool stands_in_for_layout = member->kind == MEMBER_SLOTS_UNLESS_LAYOUT &&
                                    value_text(input, object_take(object, "layout")).size == 0;
        if (member->is_required || stands_in_for_layout) {
            value_require(input, value);
        }
        read_value(input, value, member, catalog, section);
    }
}

Section read_fields(Object *object, const Operation *operation, const Catalog *catalog) {
    Section section = {.type = operation->type};
    for (size_t i = 0; i < operation->member_count; i++) {
        read_member(object, &operation->members[i], catalog, &section);
    }
    // An item that means nothing must not tell one try of a request from the next.
    if (section.type == SECTION_SET_SLOT && section.set_slot.count == 0) {
        section.set_slot.item = 0;
    }
    return section;
}
