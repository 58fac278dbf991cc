#include "game_loop.h"

#include "base/alloc.h"
#include "base/text.h"

#include <string.h>

enum { DRAWN_SLOTS_MAX = 8 };

static CofferSlot choose_slot(const CofferClient *client, Reader *choices) {
    static const char *const CONTAINERS[] = {NULL, "worn", "bags", "bags/0"};
    size_t choice = reader_int(choices, 1);
    int64_t inventory = choice & 32 ? coffer_opened(client, choice >> 6) : COFFER_OWN;
    return coffer_slot(inventory, CONTAINERS[choice >> 3 & 3], (int64_t)(choice & 7));
}

static CofferRequest make_request(CofferClient *client, size_t kind, const CofferSlot slots[2],
                                  int64_t count) {
    switch (kind) {
    case 0:
        return coffer_click(client, slots[0]);
    case 1:
        return coffer_right_click(client, slots[0]);
    case 2:
        return coffer_shift_click(client, slots[0], slots[1].inventory);
    case 3:
        return coffer_double_click(client, slots[0], slots[1].inventory);
    case 4:
        return coffer_drag(client, slots, 2, count % 2);
    case 5:
        return coffer_move(client, slots[0], slots[1]);
    case 6:
        return coffer_move_some(client, slots[0], slots[1], count);
    case 7:
        return coffer_discard_some(client, slots[0], count);
    case 8:
        return coffer_sort(client, slots[0].inventory, slots[0].container);
    case 9:
        return coffer_take_all(client, slots[1].inventory);
    case 10:
        return coffer_craft(client, "planks", count);
    case 11:
        return coffer_craft_max(client, "planks");
    case 12:
        return coffer_close(client, slots[1].inventory);
    case 13:
        return coffer_inspect(client, coffer_chest("box"));
    case 14:
        return coffer_add(client, coffer_player("alice"), "wood", count);
    case 15:
        return coffer_turn(client, slots[0]);
    case 16:
        return coffer_combine(client, slots[0], slots[1]);
    case 17:
        return coffer_set_belt(client, count, slots[0]);
    case 18:
        return coffer_press(client, count);
    case 19:
        return coffer_drop(client, slots[0]);
    case 20:
        return coffer_listen(client, "world");
    default:
        return coffer_verify(client);
    }
}

void game_request(CofferClient *client, Slice choices) {
    Reader reader = reader_of(choices);
    size_t kind = reader_int(&reader, 1) % GAME_REQUEST_KINDS;
    CofferSlot slots[2];
    slots[0] = choose_slot(client, &reader);
    slots[1] = choose_slot(client, &reader);
    REQUIRE(make_request(client, kind, slots, (int64_t)reader_int(&reader, 1)) > 0);
}

static void draw_name(const char *name) {
    REQUIRE(name && *name && text_is_printable(slice_of(name)));
}

static void draw_stack(CofferStack stack) {
    REQUIRE(stack.item ? stack.count > 0 && stack.count <= COUNT_MAX : stack.count == 0);
    if (stack.item) {
        draw_name(coffer_item_key(stack.item));
    }
}

static void draw_inventory(CofferClient *client, int64_t handle, const CofferInventory *inventory) {
    const CofferContainer *container = NULL;
    for (size_t i = 0; (container = coffer_container(inventory, i)); i++) {
        const char *key = coffer_container_key(container);
        draw_name(key);
        int64_t length = coffer_container_length(container);
        for (int64_t slot = MAX_OF(length - DRAWN_SLOTS_MAX, 0); slot <= length; slot++) {
            CofferStack stack = coffer_container_stack(container, slot);
            draw_stack(stack);
            REQUIRE(coffer_count(inventory, stack.item) >= stack.count ||
                    coffer_container_is_bank(container));
            REQUIRE(coffer_grid_corner(container, slot) <= slot);
            draw_stack(coffer_predicted(client, coffer_slot(handle, key, slot)));
            if (coffer_slot_name(container, slot)) {
                draw_name(coffer_slot_name(container, slot));
            }
        }
    }
}

static void draw_event(CofferClient *client, const CofferEvent *event) {
    REQUIRE(strlen(event->text) <= UPDATE_BYTES_MAX);
    draw_name(coffer_reason_name(event->reason));
    if (event->item) {
        draw_name(coffer_item_key(event->item));
    }
    if (event->slot.container) {
        draw_name(event->slot.container);
    }
    draw_inventory(client, COFFER_OWN, event->inspected);
}

void game_draw(CofferClient *client) {
    for (const CofferEvent *event; (event = client_next_event(client));) {
        draw_event(client, event);
    }
    int64_t handle = COFFER_OWN;
    for (size_t i = 0; handle >= 0; handle = coffer_opened(client, i++)) {
        draw_inventory(client, handle, coffer_inventory(client, handle));
    }
    for (size_t i = 0; (handle = coffer_shown(client, i)) >= 0; i++) {
        draw_inventory(client, handle, coffer_inventory(client, handle));
    }
    coffer_export(client, coffer_inventory(client, COFFER_OWN));
    REQUIRE(coffer_craftable(client, "planks") >= 0);
    REQUIRE(coffer_predicted_count(client, COFFER_OWN, coffer_find_item(client, "wood")) >= 0);
    coffer_frame(client);
}
