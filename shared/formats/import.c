// An import fills a new inventory by the rules. Only what it lists as overflow is laid past the
// end.
#include "belt.h"
#include "portable.h"

#include <string.h>

#define STACK_FIELDS " item count turned tags belt in_hand contents "

typedef struct {
    Txn *txn;
    const Catalog *catalog;
    Problem *problem;
    Reason reason;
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
static bool check_fields(Import *import, const cJSON *object, const char *known) {
    if (object == NULL || !cJSON_IsObject(object)) {
        return refuse(import, REASON_BAD_IMPORT, "must be an object, {...}");
    }
    for (const cJSON *member = object->child; member; member = member->next) {
        char word[64];
        snprintf(word, sizeof word, " %s ", member->string);
        if (strchr(member->string, ' ') || !strstr(known, word)) {
            return refuse(import, REASON_BAD_IMPORT, "unknown field \"%s\"",
                          is_name(slice_of(member->string)) ? member->string : "?");
        }
    }
    return true;
}

static bool read_flag(Import *import, const cJSON *entry, const char *field, bool *flag) {
    const cJSON *value = json_member(entry, field);
    *flag = cJSON_IsTrue(value);
    return !value || cJSON_IsBool(value) ||
           refuse(import, REASON_BAD_IMPORT, "\"%s\" must be true or false", field);
}

static bool read_marks(Import *import, const cJSON *entry, Stack *stack) {
    const cJSON *belt = json_member(entry, "belt");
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
    stack->is_turned &= can_turn(stack->item);
    return is_sound;
}

static bool read_amount(Import *import, const cJSON *entry, const char *field, Stack *stack) {
    Slice key = slice_of(cJSON_GetStringValue(json_member(entry, field)));
    const cJSON *count = json_member(entry, "count");
    *stack = (Stack){.item = catalog_item(import->catalog, key), .count = 1};
    if (!is_name(key)) {
        return refuse(import, REASON_BAD_IMPORT, "\"%s\" must be an item's key", field);
    }
    if (count && !json_int(count, 1, COUNT_MAX, &stack->count)) {
        return refuse(import, REASON_BAD_IMPORT, "\"count\" must be a whole number from 1 to %d",
                      COUNT_MAX);
    }
    return stack->item ||
           refuse(import, REASON_UNKNOWN_ITEM, "the catalog has no item \"%.*s\"", SLICE_ARGS(key));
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
    for (Spot spot = {scratch->containers.at[0], 0}; spot.index < bag->item->opens->slots;
         spot.index++) {
        contents[spot.index] = txn_read(import->txn, spot);
    }
    Stack empty = *bag;
    *bag = stack_with(empty, stack_tags(empty), contents, bag->item->opens->slots);
    stack_release(empty);
    txn_rewind(import->txn, mark);
    inventory_destroy(scratch);
    return is_filled;
}

// The caller releases the stack either way.
static bool read_stack(Import *import, const cJSON *entry, const char *item_field, int depth,
                       Stack *stack) {
    const cJSON *written = json_member(entry, "tags");
    const cJSON *contents = json_member(entry, "contents");
    Tags tags;
    if (!read_amount(import, entry, item_field, stack)) {
        return false;
    }
    if (written && !tags_from_json(written, &tags, import->problem)) {
        import->reason = REASON_BAD_IMPORT;
        return false;
    }
    *stack = stack_create(stack->item, stack->count, written ? &tags : NULL);
    return read_marks(import, entry, stack) &&
           (!contents || fill_bag(import, contents, depth, stack));
}

static bool find_slot(Import *import, const cJSON *entry, const Inventory *inventory, Spot *spot) {
    const cJSON *key = json_member(entry, "container");
    const cJSON *slot = json_member(entry, "slot");
    int64_t index = -1;
    if ((key && !cJSON_IsString(key)) ||
        !(cJSON_IsString(slot) || json_int(slot, 0, INT32_MAX, &index))) {
        return refuse(import, REASON_BAD_IMPORT,
                      "\"container\" must be a key, and \"slot\" a number or a name");
    }
    *spot = (Spot){inventory_container(inventory, slice_of(cJSON_GetStringValue(key))),
                   index < 0 ? 0 : (uint32_t)index};
    while (index < 0 && spot_slot_name(*spot) &&
           strcmp(spot_slot_name(*spot), slot->valuestring) != 0) {
        spot->index++;
    }
    spot->index = index < 0 && !spot_slot_name(*spot) ? UINT32_MAX : spot->index;
    return true;
}

static bool put_in_slot(Import *import, Spot spot, Stack stack) {
    if (spot.container == NULL || spot.index >= spot.container->capacity) {
        return refuse(import, REASON_NO_SUCH_SLOT, "there is no such slot for %s", stack.item->key);
    }
    if (txn_read(import->txn, spot).count) {
        return refuse(import, REASON_BAD_IMPORT, "its slot is given twice");
    }
    Reason reason = put_whole(import->txn, spot, stack);
    return !reason || refuse(import, reason, "%s: %s", stack.item->key, reason_text(reason));
}

static bool put_past_end(Import *import, const Inventory *inventory, Stack stack) {
    if (inventory->kind == OWNER_CHEST) {
        return refuse(import, REASON_NO_SUCH_SLOT, "a chest has nothing past its end");
    }
    if (inventory_stacks(import->txn, inventory) + stack_bulk(stack) > PLAYER_STACKS_MAX) {
        return refuse(import, REASON_NO_ROOM, "a player holds at most %d stacks",
                      PLAYER_STACKS_MAX);
    }
    keep_past_end(import->txn, inventory, stack);
    return true;
}

// Unity writes an empty slot with an empty id, and may leave an id behind with a count of 0.
static bool is_plain_gap(const cJSON *entry) {
    const cJSON *id = json_member(entry, "id");
    const cJSON *count = json_member(entry, "count");
    bool has_no_id = cJSON_IsNull(id) || (cJSON_IsString(id) && id->valuestring[0] == '\0');
    return count ? cJSON_IsNumber(count) && count->valuedouble == 0 : has_no_id;
}

static bool place(Import *import, const cJSON *entry, const char *field, uint32_t position,
                  const Inventory *inventory, int depth) {
    Stack stack = {0};
    Spot spot = {inventory_container(inventory, (Slice){0}), position};
    bool is_placed = false;
    if (strcmp(field, "overflow") == 0) {
        is_placed = check_fields(import, entry, STACK_FIELDS) &&
                    read_stack(import, entry, "item", depth, &stack) &&
                    put_past_end(import, inventory, stack);
    } else if (depth == 0 && (cJSON_IsNull(entry) || json_member(entry, "id"))) {
        is_placed = cJSON_IsNull(entry) ||
                    (check_fields(import, entry, " id count ") &&
                     (is_plain_gap(entry) || (read_stack(import, entry, "id", depth, &stack) &&
                                              put_in_slot(import, spot, stack))));
    } else {
        is_placed = check_fields(import, entry,
                                 depth ? " slot" STACK_FIELDS : " container slot" STACK_FIELDS) &&
                    find_slot(import, entry, inventory, &spot) &&
                    read_stack(import, entry, "item", depth, &stack) &&
                    put_in_slot(import, spot, stack);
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
    const cJSON *named = json_member(top, "layout");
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

static bool import_document(Import *import, const cJSON *top, const Inventory *present,
                            Inventory **next) {
    const Layout *layout = present->layout;
    if (json_repeated_member(top, true)) {
        return refuse(import, REASON_BAD_IMPORT, "an object gives a field twice");
    }
    if (!check_fields(import, top, " layout slots overflow ") ||
        !choose_layout(import, top, present->kind == OWNER_CHEST, &layout)) {
        return false;
    }
    *next = inventory_create_like(present, layout);
    const cJSON *overflow = json_member(top, "overflow");
    return place_all(import, json_member(top, "slots"), "slots", *next, 0) &&
           (!overflow || place_all(import, overflow, "overflow", *next, 0));
}

Reason inventory_import(Txn *txn, const Catalog *catalog, const Inventory *present, Slice text,
                        Inventory **next, Problem *problem) {
    Import import = {txn, catalog, problem, REASON_OK};
    size_t mark = txn_mark(txn);
    cJSON *top = json_parse(text, problem);
    *next = NULL;
    if (top == NULL) {
        fail(problem, "line %s", problem->text);
        return REASON_BAD_IMPORT;
    }
    if (import_document(&import, top, present, next)) {
        belt_tidy(txn, *next);
    } else {
        txn_rewind(txn, mark);
        inventory_destroy(*next);
        *next = NULL;
    }
    cJSON_Delete(top);
    return import.reason;
}

bool import_names_layout(Slice text) {
    cJSON *top = json_parse(text, &(Problem){0});
    bool is_named = json_member(top, "layout") != NULL;
    cJSON_Delete(top);
    return is_named;
}
