// An import fills a new inventory by the rules. Only what it lists as overflow is laid past the
// end.
#include "rules/import.h"
#include "rules/belt.h"
#include "rules/binding.h"
#include "rules/import_serials.h"
#include "rules/import_spoiling.h"

#include <string.h>

#define STACK_FIELDS                                                                               \
    " item count turned tags data bound_to belt in_hand contents spoils_at_ms slowing "            \
    "fresh_for_ms "

typedef struct {
    Txn *txn;
    const Catalog *catalog;
    const Inventory *present;
    Problem *problem;
    Reason reason;
    ImportClocks clocks;
    Map passed_over; // the names of a plain save's further members
} Import;

PRINTF_LIKE(3) static bool refuse(Import *import, Reason reason, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(import->problem->text, sizeof import->problem->text, format, arguments);
    va_end(arguments);
    import->reason = reason;
    return false;
}

// `known` has a space before and after each name.
static bool is_known(const char *name, const char *known) {
    char word[64];
    snprintf(word, sizeof word, " %s ", name);
    return !strchr(name, ' ') && strstr(known, word);
}

// The name if it is fit to show.
static const char *shown(const char *name) {
    return is_name(slice_of(name)) ? name : "?";
}

static bool check_fields(Import *import, const cJSON *object, const char *known) {
    if (object == NULL || !cJSON_IsObject(object)) {
        return refuse(import, REASON_BAD_IMPORT, "must be an object, {...}");
    }
    for (const cJSON *member = object->child; member; member = member->next) {
        if (!is_known(member->string, known)) {
            return refuse(import, REASON_BAD_IMPORT, "unknown field \"%s\"", shown(member->string));
        }
    }
    return true;
}

// A game's own save has members of the game's own. Returns the first, or NULL.
static const char *pass_over_fields(Import *import, const cJSON *object, const char *known) {
    enum { NAMED_MAX = 10 };
    const char *first = NULL;
    for (cJSON *member = object->child; member; member = member->next) {
        if (is_known(member->string, known)) {
            continue;
        }
        Slice name = slice_of(shown(member->string));
        if (map_count(&import->passed_over) < NAMED_MAX && !map_get(&import->passed_over, name)) {
            map_put(&import->passed_over, name, member);
        }
        first = first ? first : shown(member->string);
    }
    return first;
}

// NULL if it is absent or unset.
static const cJSON *optional(const cJSON *object, const char *field) {
    const cJSON *value = json_member(object, field);
    return json_is_unset(value) ? NULL : value;
}

static bool read_flag(Import *import, const cJSON *entry, const char *field, bool *flag) {
    const cJSON *value = optional(entry, field);
    *flag = cJSON_IsTrue(value);
    return !value || cJSON_IsBool(value) ||
           refuse(import, REASON_BAD_IMPORT, "\"%s\" must be true or false", field);
}

static bool read_marks(Import *import, const cJSON *entry, Stack *stack) {
    const cJSON *belt = optional(entry, "belt");
    bool is_sound = !belt || cJSON_IsArray(belt);
    for (const cJSON *json = belt ? belt->child : NULL; json && is_sound; json = json->next) {
        int64_t slot = 0;
        is_sound = json_int(json, 0, BELT_SLOTS_MAX - 1, &slot);
        stack->marks |= is_sound ? 1U << slot : 0;
    }
    bool is_in_hand = false;
    is_sound = (is_sound || refuse(import, REASON_BAD_IMPORT,
                                   "\"belt\" must list slots from 0 to %d", BELT_SLOTS_MAX - 1)) &&
               read_flag(import, entry, "in_hand", &is_in_hand) &&
               read_flag(import, entry, "turned", &stack->is_turned);
    stack->marks |= is_in_hand ? HAND_MARK : 0;
    stack->is_turned &= item_can_turn(stack->item);
    return is_sound;
}

static bool find_item(Import *import, const cJSON *entry, const char *field, const Item **item) {
    const cJSON *named = json_member(entry, field);
    int64_t id = 0;
    if (strcmp(field, "id") == 0 && json_int(named, 0, ITEM_ID_MAX, &id)) {
        *item = catalog_item_by_id(import->catalog, id);
        return *item || refuse(import, REASON_UNKNOWN_ITEM,
                               "the catalog has no item with the id %d", (int)id);
    }
    Slice key = slice_of(cJSON_GetStringValue(named));
    if (!is_name(key)) {
        return refuse(import, REASON_BAD_IMPORT, "\"%s\" must be an item's key", field);
    }
    *item = catalog_item(import->catalog, catalog_present_key(import->catalog, key));
    return *item ||
           refuse(import, REASON_UNKNOWN_ITEM, "the catalog has no item \"%.*s\"", SLICE_ARGS(key));
}

static bool read_amount(Import *import, const cJSON *entry, const char *field, Stack *stack) {
    const cJSON *count = optional(entry, "count");
    *stack = (Stack){.count = 1};
    if (count && !json_int(count, 1, COUNT_MAX, &stack->count)) {
        return refuse(import, REASON_BAD_IMPORT, "\"count\" must be a whole number from 1 to %d",
                      COUNT_MAX);
    }
    return find_item(import, entry, field, &stack->item);
}

static bool place_all(Import *import, const cJSON *list, const char *field,
                      const Inventory *inventory, int depth);

// The contents are placed in a container of the bag's plan, which then becomes the bag.
static bool fill_bag(Import *import, const cJSON *list, int depth, Stack *bag) {
    if (bag->item->opens == NULL || bag->count > 1 || depth == BAG_DEPTH_MAX) {
        return refuse(import, REASON_NOT_ACCEPTED,
                      bag->item->opens && bag->count == 1
                          ? "%s lies too deep in bags to have contents"
                          : "%s is no single bag",
                      bag->item->key);
    }
    Inventory *scratch = inventory_create_scratch(bag->item->opens);
    size_t mark = txn_mark(import->txn);
    bool is_filled = place_all(import, list, "contents", scratch, depth + 1);
    Stack contents[BAG_SLOTS_MAX];
    for (SlotRef ref = {scratch->containers.at[0], 0}; ref.index < bag->item->opens->slots;
         ref.index++) {
        contents[ref.index] = txn_read(import->txn, ref);
    }
    Stack empty = *bag;
    *bag = stack_with(empty, stack_details(empty), contents, bag->item->opens->slots);
    stack_release(empty);
    txn_rewind(import->txn, mark);
    inventory_destroy(scratch);
    return is_filled;
}

static bool read_tags(Import *import, const cJSON *entry, const Item *item, TagSet *tags) {
    const cJSON *written = optional(entry, "tags");
    tags_copy(item->tags, tags);
    if (written && !tags_from_json(written, "tags", tags, import->problem)) {
        import->reason = REASON_BAD_IMPORT;
        return false;
    }
    const Tag *excess = item_find_excess_tag(item, tags_of(tags));
    return !excess || refuse(import, REASON_OVER_CAP, "the tag \"%s\" is above its \"max_tags\"",
                             excess->name);
}

static bool read_binding(Import *import, const cJSON *entry, Slice *name) {
    const cJSON *written = optional(entry, "bound_to");
    *name = slice_of(cJSON_GetStringValue(written));
    return !written || cJSON_IsFalse(written) || is_name(*name) ||
           refuse(import, REASON_BAD_IMPORT, "\"bound_to\" must be a name, or false");
}

// The caller releases the stack either way.
static bool read_stack(Import *import, const cJSON *entry, int depth, Stack *stack) {
    const cJSON *contents = optional(entry, "contents");
    TagSet tags;
    Slice bound_to;
    Data *data = NULL;
    if (!read_amount(import, entry, "item", stack) ||
        !read_tags(import, entry, stack->item, &tags) || !read_binding(import, entry, &bound_to)) {
        return false;
    }
    if (!import_read_data(json_member(entry, "data"), &data, import->problem)) {
        import->reason = REASON_BAD_IMPORT;
        return false;
    }
    *stack = stack_with_details(*stack, (Details){tags_of(&tags), data, bound_to});
    data_release(data);
    if (!import_read_age(entry, import->clocks, stack, import->problem)) {
        import->reason = REASON_BAD_IMPORT;
        return false;
    }
    return read_marks(import, entry, stack) &&
           (!contents || fill_bag(import, contents, depth, stack));
}

// Binds the stack, but not its contents, as an add to that container would. NULL is any storage.
static void bind_by_default(const Import *import, const cJSON *entry, const Container *container,
                            Stack *stack) {
    if (import->reason || optional(entry, "bound_to") || import->present->kind != OWNER_PLAYER) {
        return;
    }
    Slice name = binding_on_arrival(container ? container : import->present->cursor, *stack);
    if (name.size) {
        Stack unbound = *stack;
        *stack = stack_with_binding(unbound, name);
        stack_release(unbound);
    }
}

static bool check_slot_fields(Import *import, const cJSON *entry) {
    const cJSON *key = optional(entry, "container");
    const cJSON *slot = json_member(entry, "slot");
    if ((key && !cJSON_IsString(key)) ||
        !(cJSON_IsString(slot) || json_int(slot, 0, INT32_MAX, &(int64_t){0}))) {
        return refuse(import, REASON_BAD_IMPORT,
                      "\"container\" must be a key, and \"slot\" a number or a name");
    }
    return true;
}

static bool find_slot(Import *import, const cJSON *entry, const Inventory *inventory,
                      SlotRef *ref) {
    const cJSON *key = optional(entry, "container");
    const cJSON *slot = json_member(entry, "slot");
    int64_t index = cJSON_IsString(slot) ? -1 : (int64_t)slot->valuedouble;
    *ref = (SlotRef){inventory_container(inventory, slice_of(cJSON_GetStringValue(key))),
                     index < 0 ? 0 : (uint32_t)index};
    if (ref->container == NULL && key) {
        return refuse(import, REASON_NO_SUCH_SLOT, "there is no container \"%s\"",
                      shown(key->valuestring));
    }
    while (index < 0 && slot_name(*ref) && strcmp(slot_name(*ref), slot->valuestring) != 0) {
        ref->index++;
    }
    if (index < 0 && !slot_name(*ref)) {
        return refuse(import, REASON_NO_SUCH_SLOT, "there is no slot \"%s\"",
                      shown(slot->valuestring));
    }
    return true;
}

static bool put_in_slot(Import *import, SlotRef ref, Stack stack) {
    if (ref.container == NULL || ref.index >= ref.container->capacity) {
        return refuse(import, REASON_NO_SUCH_SLOT, "there is no such slot for %s", stack.item->key);
    }
    if (txn_read(import->txn, ref).count) {
        return refuse(import, REASON_BAD_IMPORT, "its slot is given twice");
    }
    stack.came_from = FROM_EQUIPMENT; // its binding is settled
    Reason reason = slot_put_whole(import->txn, ref, stack);
    if (reason && import_could_have_spoilt_in(import->txn, ref, stack)) {
        slot_put_regardless(import->txn, ref, stack);
        return true;
    }
    if (reason && !binding_allows(ref.container->inventory, stack)) {
        return refuse(import, reason, "%s is bound, and may not lie here", stack.item->key);
    }
    return !reason || refuse(import, reason, "%s: %s", stack.item->key, reason_text(reason));
}

// A player's overflow always lies in the same container, but a chest's may lie in any. NULL if the
// entry names none of those.
static Container *find_overflowing(const cJSON *entry, const Inventory *inventory) {
    if (inventory->kind == OWNER_PLAYER) {
        return inventory_first_storage(inventory);
    }
    Slice key = slice_of(cJSON_GetStringValue(json_member(entry, "container")));
    return key.size ? inventory_container(inventory, key) : NULL;
}

static bool put_past_end(Import *import, Container *container, Stack stack) {
    if (container == NULL) {
        return refuse(import, REASON_NO_SUCH_SLOT,
                      "\"container\" must name one of the chest's containers");
    }
    const Inventory *inventory = container->inventory;
    if (!binding_allows(inventory, stack)) {
        return refuse(import, REASON_NOT_ACCEPTED, "%s is bound, and may not lie here",
                      stack.item->key);
    }
    if (!inventory_has_room_for_stack(import->txn, inventory, stack)) {
        return refuse(import, REASON_NO_ROOM, "it holds at most %lld stacks and %lld bytes of data",
                      (long long)inventory_stacks_max(inventory),
                      (long long)inventory_data_bytes_max(inventory));
    }
    container_put_past_end(import->txn, container, stack);
    return true;
}

static bool is_plain_entry(const cJSON *entry) {
    return cJSON_IsNull(entry) || json_member(entry, "id");
}

// Unity writes an empty slot with an empty or negative id, and may leave an id behind with a count
// of 0.
static bool is_plain_gap(const cJSON *entry) {
    const cJSON *id = optional(entry, "id");
    const cJSON *count = optional(entry, "count");
    bool has_no_id = id == NULL || (cJSON_IsNumber(id) && id->valuedouble < 0);
    return count ? cJSON_IsNumber(count) && count->valuedouble == 0 : has_no_id;
}

static bool place_plain(Import *import, const cJSON *entry, SlotRef ref) {
    if (is_plain_gap(entry)) {
        return true;
    }
    const char *further = pass_over_fields(import, entry, " id count ");
    // The count may be under another name, and to take 1 for it would lose the rest.
    if (further && !optional(entry, "count")) {
        return refuse(import, REASON_BAD_IMPORT,
                      "there is an unknown field \"%s\" but no \"count\"", further);
    }
    Stack stack;
    if (!read_amount(import, entry, "id", &stack)) {
        return false;
    }
    stack = stack_create(stack.item, stack.count);
    bind_by_default(import, entry, ref.container, &stack);
    bool is_placed = put_in_slot(import, ref, stack);
    stack_release(stack);
    return is_placed;
}

static bool place(Import *import, const cJSON *entry, const char *field, uint32_t position,
                  const Inventory *inventory, int depth) {
    Stack stack = {0};
    SlotRef ref = {inventory_container(inventory, (Slice){0}), position};
    bool is_placed = false;
    if (strcmp(field, "overflow") == 0) {
        const char *known =
            inventory->kind == OWNER_CHEST ? " container" STACK_FIELDS : STACK_FIELDS;
        is_placed = check_fields(import, entry, known) && read_stack(import, entry, depth, &stack);
        bind_by_default(import, entry, NULL, &stack);
        is_placed = is_placed && put_past_end(import, find_overflowing(entry, inventory), stack);
    } else if (depth == 0 && is_plain_entry(entry) && !json_member(entry, "item")) {
        is_placed = place_plain(import, entry, ref);
    } else {
        is_placed = check_fields(import, entry,
                                 depth ? " slot" STACK_FIELDS : " container slot" STACK_FIELDS) &&
                    check_slot_fields(import, entry) && read_stack(import, entry, depth, &stack) &&
                    find_slot(import, entry, inventory, &ref);
        bind_by_default(import, entry, depth ? NULL : ref.container, &stack);
        is_placed = is_placed && put_in_slot(import, ref, stack);
    }
    stack_release(stack);
    return is_placed;
}

static bool place_all(Import *import, const cJSON *list, const char *field,
                      const Inventory *inventory, int depth) {
    if (list == NULL || !cJSON_IsArray(list)) {
        return refuse(import, REASON_BAD_IMPORT, "\"%s\" must be a list, [...]", field);
    }
    uint32_t position = 0;
    for (const cJSON *entry = list->child; entry; entry = entry->next, position++) {
        if (!place(import, entry, field, position, inventory, depth)) {
            return fail(import->problem, "%s[%u]: %s", field, (unsigned)position,
                        import->problem->text);
        }
    }
    return true;
}

static bool choose_layout(Import *import, const cJSON *top, bool is_chest, const Layout **layout) {
    const cJSON *named = optional(top, "layout");
    Slice key = slice_of(cJSON_GetStringValue(named));
    if (named == NULL) {
        return true;
    }
    if (!is_name(key) || is_chest) {
        return refuse(import, REASON_BAD_IMPORT,
                      is_chest ? "a chest has no layout to choose"
                               : "\"layout\" must be a layout's key");
    }
    *layout = catalog_layout(import->catalog, key);
    return *layout || refuse(import, REASON_UNKNOWN_LAYOUT, "the catalog has no layout \"%.*s\"",
                             SLICE_ARGS(key));
}

static bool is_plain_save(const cJSON *top) {
    const cJSON *slots = json_member(top, "slots");
    bool is_plain = cJSON_IsArray(slots) && slots->child;
    for (const cJSON *entry = is_plain ? slots->child : NULL; entry; entry = entry->next) {
        is_plain &= is_plain_entry(entry);
    }
    return is_plain;
}

// Only a plain save may have further members, and a clock there is the game's own. In an export,
// a further member would be a slip.
static bool read_top_fields(Import *import, const cJSON *top) {
    import->clocks = (ImportClocks){import->txn->now_ms, import->txn->now_ms};
    if (is_plain_save(top)) {
        pass_over_fields(import, top, " layout slots overflow ");
        return true;
    }
    if (!check_fields(import, top, " layout slots overflow clock_ms ")) {
        return false;
    }
    if (!import_read_clock(top, &import->clocks.file_ms, import->problem)) {
        import->reason = REASON_BAD_IMPORT;
        return false;
    }
    return true;
}

static void note_passed_over(const Import *import) {
    *import->problem = (Problem){0};
    MAP_EACH (entry, import->passed_over) {
        const char *so_far = import->problem->text;
        fail(import->problem, "%s \"%.*s\"%s",
             *so_far ? so_far : "passed over:", SLICE_ARGS(map_key(entry)),
             map_next(entry) ? "," : "");
    }
}

static bool import_document(Import *import, const cJSON *top, const Inventory *present,
                            Inventory **next) {
    const Layout *layout = present->layout;
    if (!read_top_fields(import, top) ||
        !choose_layout(import, top, present->kind == OWNER_CHEST, &layout)) {
        return false;
    }
    *next = inventory_create_like(present, layout);
    const cJSON *overflow = optional(top, "overflow");
    return place_all(import, json_member(top, "slots"), "slots", *next, 0) &&
           (!overflow || place_all(import, overflow, "overflow", *next, 0));
}

Reason inventory_import(Txn *txn, const Catalog *catalog, const Inventory *present,
                        const cJSON *top, Inventory **next, Problem *problem) {
    Import import = {txn, catalog, present, problem, REASON_OK};
    size_t mark = txn_mark(txn);
    *next = NULL;
    if (top == NULL) {
        return REASON_BAD_IMPORT;
    }
    if (import_document(&import, top, present, next)) {
        belt_tidy(txn, *next);
        import_keep_serials(txn, present, *next);
        note_passed_over(&import);
    } else {
        txn_rewind(txn, mark);
        inventory_destroy(*next);
        *next = NULL;
    }
    map_clear(&import.passed_over, NULL);
    return import.reason;
}

bool import_names_layout(const cJSON *top) {
    return optional(top, "layout") != NULL;
}
