#include "text/drawing.h"

#include <inttypes.h>
#include <string.h>

void draw_tags(Buffer *out, CofferStack stack) {
    CofferTag tag;
    for (size_t i = 0; (tag = coffer_tag_at(stack, i)).name; i++) {
        buffer_printf(out, "%s%s=%" PRId64 "%s", i ? "," : "{", tag.name, tag.value,
                      coffer_tag_at(stack, i + 1).name ? "" : "}");
    }
}

void draw_stack(Buffer *out, CofferStack stack) {
    if (stack.item) {
        buffer_printf(out, "%s %" PRId64 "%s", coffer_item_key(stack.item), stack.count,
                      coffer_tag_at(stack, 0).name ? " " : "");
        draw_tags(out, stack);
    } else {
        buffer_printf(out, "empty");
    }
}

void draw_stack_word(Buffer *out, CofferStack stack) {
    buffer_printf(out, "%s:%" PRId64, coffer_item_key(stack.item), stack.count);
    draw_tags(out, stack);
}

void draw_rolled(Buffer *out, const CofferEvent *event, const char *between) {
    const CofferAmount *amount = NULL;
    for (size_t i = 0; (amount = coffer_rolled(event, i)); i++) {
        buffer_printf(out, "%s%s:%" PRId64, i ? between : "", amount->item, amount->count);
    }
}

void draw_owner(Buffer *out, const CofferInventory *inventory) {
    buffer_printf(out, "%s%s", inventory && !coffer_inventory_is_chest(inventory) ? "" : "@",
                  inventory ? coffer_inventory_name(inventory) : "");
}

void draw_slot(Buffer *out, const CofferInventory *inventory, CofferSlot slot) {
    const char *name =
        coffer_slot_name(coffer_find_container(inventory, slot.container), slot.index);
    if (slot.index < 0 || strcmp(slot.container, "cursor") == 0) {
        buffer_printf(out, "%s", slot.index < 0 ? "none" : "cursor");
    } else if (name) {
        buffer_printf(out, "%s:%s", slot.container, name);
    } else {
        bool is_main = strcmp(slot.container, "main") == 0;
        buffer_printf(out, "%s%s%" PRId64, is_main ? "" : slot.container, is_main ? "" : ":",
                      slot.index);
    }
}

static void draw_belt(Buffer *out, const CofferInventory *inventory) {
    CofferSlot hand = coffer_hand(inventory);
    for (int64_t i = 0; i < coffer_belt_length(inventory); i++) {
        CofferSlot slot = coffer_belt(inventory, i);
        CofferStack stack =
            coffer_container_stack(coffer_find_container(inventory, slot.container), slot.index);
        buffer_printf(out, "%s%" PRId64 " ", i ? " | " : "  belt: ", i);
        if (stack.item) {
            buffer_printf(out, "%s %" PRId64, coffer_item_key(stack.item), stack.count);
        } else {
            buffer_printf(out, ".");
        }
    }
    buffer_printf(out, "%s", coffer_belt_length(inventory) ? "\n" : "");
    if (hand.index >= 0 && strcmp(hand.container, "hand") != 0) {
        if (coffer_hotbar_length(inventory)) {
            buffer_printf(out, "  hotbar: the first %" PRId64 " of %s, with %" PRId64 " selected\n",
                          coffer_hotbar_length(inventory), hand.container, hand.index);
        }
        buffer_printf(out, "  in hand: ");
        draw_stack(out, coffer_container_stack(coffer_find_container(inventory, hand.container),
                                               hand.index));
        buffer_printf(out, "\n");
    }
}

static void draw_containers(Buffer *out, const CofferInventory *inventory) {
    const CofferContainer *container = NULL;
    for (size_t i = 0; (container = coffer_container(inventory, i)); i++) {
        draw_container(out, container, i == 0);
    }
}

static void draw_orders(Buffer *out, const CofferInventory *inventory) {
    CofferOrder order;
    for (size_t i = 0; (order = coffer_order(inventory, i)).recipe; i++) {
        buffer_printf(out, "  order %zu: %s", i + 1, order.recipe);
        if (order.times) {
            buffer_printf(out, " %" PRId64 ", %" PRId64 " s each", order.times,
                          (order.ends_ms - order.begins_ms) / 1000);
        }
        buffer_printf(out, "%s%s\n", order.times ? "" : " cancelled",
                      order.is_waiting ? ", waiting for room" : "");
    }
}

void draw_inventory(Buffer *out, const CofferInventory *inventory) {
    draw_owner(out, inventory);
    if (coffer_inventory_own_name(inventory)) {
        buffer_printf(out, coffer_inventory_is_chest(inventory) ? ", %s's own" : ", of account %s",
                      coffer_inventory_own_name(inventory));
    }
    draw_weight(out, coffer_weight(inventory), 0, coffer_weight_tier(inventory));
    buffer_printf(out, "\n");
    draw_containers(out, inventory);
    draw_belt(out, inventory);
    draw_orders(out, inventory);
}

static void draw_offers(Buffer *out, const CofferClient *client, const char *who, bool has_accepted,
                        CofferStack (*offer)(const CofferClient *, size_t)) {
    buffer_printf(out, "  from %s%s:%s", who, has_accepted ? " (accepted)" : "",
                  offer(client, 0).item ? "" : " nothing");
    for (size_t i = 0; offer(client, i).item; i++) {
        buffer_printf(out, "%s ", i ? "," : "");
        draw_stack_briefly(out, offer(client, i));
    }
    buffer_printf(out, "\n");
}

void draw_trade(Buffer *out, const CofferClient *client) {
    const CofferTrade *trade = coffer_trade(client);
    if (trade) {
        buffer_printf(out, "trade with %s\n", trade->partner);
        draw_offers(out, client, "you", trade->has_accepted, coffer_own_offer);
        draw_offers(out, client, trade->partner, trade->partner_has_accepted, coffer_partner_offer);
    }
}

const char *const VERB_WORDS[] = {"view", "deposit", "withdraw", "arrange", "discard", NULL};

void draw_verbs(Buffer *out, int64_t verbs) {
    for (int bit = 0; VERB_WORDS[bit]; bit++) {
        if (verbs >> bit & 1) {
            buffer_printf(out, " %s", VERB_WORDS[bit]);
        }
    }
}

// A line for each container in which the player may not do everything.
static void draw_permits(Buffer *out, const CofferClient *client, int64_t chest) {
    const CofferContainer *container = NULL;
    for (size_t i = 0; (container = coffer_container(coffer_inventory(client, chest), i)); i++) {
        CofferPermit permit = coffer_permit(client, chest, coffer_container_key(container));
        if (permit.verbs == COFFER_MAY_ALL && permit.quota == 0) {
            continue;
        }
        buffer_printf(out, "  in %s: %s", coffer_container_key(container),
                      permit.verbs ? "may" : "may not look");
        draw_verbs(out, permit.verbs);
        if (permit.quota) {
            buffer_printf(out, ", with %" PRId64 " left of %" PRId64, permit.left, permit.quota);
        }
        buffer_printf(out, "\n");
    }
}

void draw_client(Buffer *out, const CofferClient *client) {
    if (coffer_inventory(client, COFFER_OWN)) {
        draw_inventory(out, coffer_inventory(client, COFFER_OWN));
    }
    for (size_t i = 0; coffer_opened(client, i) >= 0; i++) {
        draw_inventory(out, coffer_inventory(client, coffer_opened(client, i)));
        draw_permits(out, client, coffer_opened(client, i));
    }
    for (size_t i = 0; coffer_shown(client, i) >= 0; i++) {
        const CofferInventory *watched = coffer_inventory(client, coffer_shown(client, i));
        if (coffer_inventory_is_chest(watched) &&
            coffer_find_chest(client, coffer_inventory_name(watched)) >= 0) {
            continue; // it is open, and drawn above
        }
        draw_owner(out, watched);
        buffer_printf(out, ", in sight\n");
        draw_containers(out, watched);
    }
    draw_trade(out, client);
}
