// All that is known of an item or a stack: in words, or as JSON.
#include "text/drawing.h"

#include <inttypes.h>

static void describe_text(Buffer *out, const char *label, const char *text) {
    if (text) {
        buffer_printf(out, "  %s%s\n", label, text);
    }
}

void describe_item(Buffer *out, const CofferItem *item) {
    buffer_printf(out, "%s (%s)\n", coffer_item_name(item), coffer_item_key(item));
    describe_text(out, "", coffer_item_description(item));
    describe_text(out, "type: ", coffer_item_type(item));
    for (size_t i = 0; coffer_item_slot_tag(item, i); i++) {
        describe_text(out, "slot tag: ", coffer_item_slot_tag(item, i));
    }
    describe_text(out, "equip: ", coffer_item_equip(item));
    buffer_printf(out,
                  "  stacks to %" PRId64 ", weighs %.15g, covers %" PRId64 " by %" PRId64 "%s%s\n",
                  coffer_item_max_stack(item), coffer_item_weight(item), coffer_item_width(item),
                  coffer_item_height(item), coffer_item_is_bound(item) ? ", bound" : "",
                  coffer_item_can_discard(item) ? "" : ", cannot be discarded");
    if (coffer_item_binds(item) != COFFER_BINDS_NEVER) {
        describe_text(out, "binds when it is ",
                      coffer_item_binds(item) == COFFER_BINDS_ON_PICKUP ? "picked up" : "equipped");
    }
    if (coffer_item_bag_slots(item)) {
        buffer_printf(out, "  a bag of %" PRId64 " slots\n", coffer_item_bag_slots(item));
    }
    CofferTag tag;
    for (size_t i = 0; (tag = coffer_item_starting_tag(item, i)).name; i++) {
        int64_t most = coffer_item_max_tag(item, tag.name);
        buffer_printf(out, "  starts with %s=%" PRId64, tag.name, tag.value);
        buffer_printf(out, most ? ", of at most %" PRId64 "\n" : "\n", most);
    }
    if (coffer_item_can_use(item)) {
        describe_text(out,
                      "use: ", coffer_item_use_text(item) ? coffer_item_use_text(item) : "yes");
    }
    describe_text(out, "data: ", coffer_item_data(item));
}

void draw_spoiling(Buffer *out, CofferStack stack, int64_t clock_ms) {
    int64_t at_ms = coffer_spoils_at_ms(stack);
    if (at_ms < 0) {
        buffer_printf(out, "spoils never");
    } else {
        buffer_printf(out, "spoils in %" PRId64 " s",
                      at_ms > clock_ms ? (at_ms - clock_ms + 999) / 1000 : 0);
    }
    buffer_printf(out, ", %.0f%% fresh", 100 * coffer_freshness(stack, clock_ms));
}

static void describe_age(Buffer *out, CofferStack stack, int64_t clock_ms) {
    if (coffer_spoils_at_ms(stack) >= 0 || coffer_freshness(stack, clock_ms) < 1) {
        buffer_printf(out, ", ");
        draw_spoiling(out, stack, clock_ms);
    }
}

static void describe_contents(Buffer *out, CofferStack bag, int indent, int64_t clock_ms) {
    for (int64_t i = 0; i < coffer_bag_length(bag); i++) {
        CofferStack inside = coffer_bag_stack(bag, i);
        if (inside.item) {
            buffer_printf(out, "%*s%" PRId64 " ", indent, "", i);
            draw_stack_briefly(out, inside);
            describe_age(out, inside, clock_ms);
            buffer_printf(out, "\n");
            describe_contents(out, inside, indent + 2, clock_ms);
        }
    }
}

void describe_stack(Buffer *out, CofferStack stack, int64_t clock_ms) {
    draw_stack(out, stack);
    buffer_printf(out, "%s", stack.is_turned ? ", turned" : "");
    if (stack.serial) {
        buffer_printf(out, ", serial $%" PRId64, stack.serial);
    }
    if (coffer_stack_bound_to(stack)) {
        buffer_printf(out, ", bound to %s", coffer_stack_bound_to(stack));
    }
    describe_age(out, stack, clock_ms);
    draw_weight(out, coffer_stack_weight(stack), 0, NULL);
    buffer_printf(out, "\n");
    if (coffer_stack_data(stack)) {
        buffer_printf(out, "  data ");
        draw_json(out, coffer_stack_data(stack));
        buffer_printf(out, "\n");
    }
    describe_contents(out, stack, 2, clock_ms);
    if (stack.item) {
        describe_item(out, stack.item);
    }
}

static void stacks_to_json(cJSON *list, const CofferContainer *container) {
    for (int64_t i = 0; i < coffer_container_length(container); i++) {
        CofferStack stack = coffer_container_stack(container, i);
        if (stack.item == NULL) {
            continue;
        }
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddItemToArray(list, entry);
        cJSON_AddNumberToObject(entry, "slot", (double)i);
        if (coffer_slot_name(container, i)) {
            cJSON_AddStringToObject(entry, "name", coffer_slot_name(container, i));
        }
        cJSON_AddStringToObject(entry, "item", coffer_item_key(stack.item));
        cJSON_AddNumberToObject(entry, "count", (double)stack.count);
        if (stack.serial) {
            cJSON_AddNumberToObject(entry, "serial", (double)stack.serial);
        }
        if (coffer_spoils_at_ms(stack) >= 0) {
            cJSON_AddNumberToObject(entry, "spoils_at_ms", (double)coffer_spoils_at_ms(stack));
        }
        traits_to_json(entry, stack);
    }
}

void inventory_to_json(cJSON *object, const CofferInventory *inventory) {
    cJSON_AddStringToObject(object, "name", coffer_inventory_name(inventory));
    cJSON_AddNumberToObject(object, "revision", (double)coffer_inventory_revision(inventory));
    if (coffer_inventory_own_name(inventory)) {
        cJSON_AddStringToObject(object, "own_name", coffer_inventory_own_name(inventory));
    }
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
