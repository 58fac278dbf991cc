#include "api/write_things.h"
#include "api/writing.h"
#include "base/text.h"
#include "formats/export.h"
#include "formats/snapshot.h"
#include "slots/queries.h"

#include <inttypes.h>

// The inventory lasts until the reader is freed. NULL if the sections have none.
static const Inventory *read_inventory(SnapshotReader *reader, Slice sections) {
    Section section;
    for (Reader rest = reader_of(sections); rest.rest.size && !wire_get(&rest, &section);) {
        if (section.type == SECTION_INVENTORY || section.type == SECTION_PLACEHOLDER ||
            section.type == SECTION_CONTAINER || section.type == SECTION_ORDER) {
            bool makes_sense = snapshot_read(reader, &section);
            REQUIRE(makes_sense);
        }
    }
    return reader->inventories.count ? reader->inventories.at[0].inventory : NULL;
}

static void write_age(Buffer *out, Age age) {
    if (age.slowing) {
        put_integer(out, age_is_running(age) ? "spoils_at_ms" : "fresh_for_ms", age.time_ms);
    }
    if (age_is_running(age) && age.slowing > 1) {
        put_integer(out, "slowing", age.slowing);
    }
}

static void write_stack(Buffer *out, uint32_t slot, Stack stack) {
    put_object(out, NULL);
    put_integer(out, "slot", slot);
    put_word(out, "item", stack.item->key);
    put_integer(out, "count", stack.count);
    put_integer_if_any(out, "serial", stack.serial);
    Details details = stack_details(stack);
    Packer tags = {0};
    tags_pack(&tags, details.tags);
    write_details(out, wire_packed(&tags), data_text(details.data), details.bound_to);
    buffer_free(&tags.bytes);
    write_age(out, stack_age(stack));
    if (stack.is_turned) {
        put_flag(out, "turned", true);
    }
    if (stack_length(stack)) {
        put_array(out, "contents");
        for (uint32_t i = 0; i < stack_length(stack); i++) {
            if (stack_inside(stack, i).count) {
                write_stack(out, i, stack_inside(stack, i));
            }
        }
        end_array(out);
    }
    end_object(out);
}

// Accepts NULL.
static void write_stacks(Buffer *out, Container *container) {
    put_array(out, "stacks");
    if (container) {
        for (Walk walk = walk_within(&CONFIRMED, (SlotRef){container}, UINT32_MAX);
             walk_next(&walk);) {
            write_stack(out, walk.ref.index, walk.stack);
        }
    }
    end_array(out);
}

static const char *purpose_name(Purpose purpose) {
    switch (purpose) {
    case PURPOSE_EQUIPMENT:
        return "equipment";
    case PURPOSE_CURSOR:
        return "cursor";
    case PURPOSE_OUTPUT:
        return "output";
    case PURPOSE_HELD:
        return "held";
    case PURPOSE_BANK:
        return "bank";
    default:
        return "storage";
    }
}

static void write_shape(Buffer *out, const ContainerPlan *plan) {
    static const char *const SHAPES[] = {[SHAPE_NUMBERED] = "numbered",
                                         [SHAPE_NAMED] = "named",
                                         [SHAPE_LIST] = "list",
                                         [SHAPE_GRID] = "grid"};
    put_word(out, "shape", SHAPES[plan->shape]);
    put_integer_if_any(out, "hotbar", plan->hotbar);
    if (plan->shape == SHAPE_GRID) {
        put_array(out, "grid");
        put_integer(out, NULL, plan->grid[0]);
        put_integer(out, NULL, plan->grid[1]);
        end_array(out);
    }
    if (plan->shape == SHAPE_NAMED) {
        put_array(out, "slot_names");
        LIST_EACH (i, plan->slot_names) {
            put_word(out, NULL, plan->slot_names.at[i]);
        }
        end_array(out);
    }
}

static void write_container(Buffer *out, Container *container) {
    static const ContainerPlan PLAIN = {.shape = SHAPE_NUMBERED};
    put_object(out, NULL);
    put_word(out, "key", container->key);
    put_integer(out, "capacity", container->capacity);
    put_word(out, "purpose", purpose_name(container->purpose));
    put_flag(out, "locked", container->is_locked);
    write_shape(out, container->plan ? container->plan : &PLAIN);
    write_stacks(out, container);
    end_object(out);
}

// A chest's export has no layout, since an import cannot change that.
static void write_export(Buffer *out, const Inventory *inventory) {
    if (inventory->kind != OWNER_PLAYER) {
        put_text_or_null(out, "layout",
                         slice_of(inventory->layout ? inventory->layout->key : NULL));
    }
    Buffer exported = {0};
    inventory_export(&exported, inventory, EXPORT_WITHOUT_CLOCK); // which the answer always has
    Slice object = text_trim(buffer_slice(&exported));
    put_json(out, NULL, text_trim((Slice){object.data + 1, object.size - 2}));
    buffer_free(&exported);
}

static void write_orders(Buffer *out, const Orders *orders) {
    put_array(out, "orders");
    LIST_EACH (i, *orders) {
        const Order *order = &orders->at[i];
        put_object(out, NULL);
        put_integer(out, "number", order->number);
        put_word(out, "recipe", order->recipe);
        put_integer(out, "times", order->times);
        put_integer(out, "begins_ms", order->begins_ms);
        put_integer(out, "ends_ms", order->ends_ms);
        put_flag(out, "waiting", order->is_waiting);
        end_object(out);
    }
    end_array(out);
}

static void write_clock(Buffer *out, Slice sections) {
    Section section;
    bool has_clock = sections_next(&(Reader){.rest = sections}, SECTION_CLOCK, &section);
    REQUIRE(has_clock);
    put_integer(out, "clock_ms", section.clock.now_ms);
}

void write_inventory(Buffer *out, Catalog *catalog, Slice sections) {
    SnapshotReader reader = {catalog};
    const Inventory *inventory = read_inventory(&reader, sections);
    REQUIRE(inventory != NULL);
    put_word(out, inventory->kind == OWNER_PLAYER ? "player" : "chest", inventory->name);
    put_integer(out, "revision", inventory->revision);
    put_word(out, "own_name", inventory->own_name);
    put_integer(out, "selected", inventory_selected(inventory));
    write_export(out, inventory);
    write_clock(out, sections);
    write_orders(out, &inventory->orders);
    put_array(out, "containers");
    LIST_EACH (i, inventory->containers) {
        if (!container_is_window(inventory->containers.at[i])) {
            write_container(out, inventory->containers.at[i]);
        }
    }
    end_array(out);
    snapshot_reader_free(&reader);
}

void write_letters(Buffer *out, Catalog *catalog, Slice sections) {
    SnapshotReader reader = {catalog};
    const Inventory *mailbox = read_inventory(&reader, sections);
    put_array(out, "letters");
    Section section;
    for (Reader rest = reader_of(sections); sections_next(&rest, SECTION_LETTER, &section);) {
        const WireLetter *letter = &section.letter;
        char key[24];
        snprintf(key, sizeof key, "%" PRId64, letter->number);
        put_object(out, NULL);
        put_integer(out, "number", letter->number);
        put_integer(out, "unix_ms", letter->unix_ms);
        put_text(out, "sender", letter->sender);
        put_text(out, "text", letter->text);
        put_integer(out, "seconds", letter->seconds);
        if (letter->is_returned) {
            put_flag(out, "is_returned", true);
        }
        write_stacks(out, inventory_container(mailbox, slice_of(key)));
        end_object(out);
    }
    end_array(out);
    snapshot_reader_free(&reader);
}
