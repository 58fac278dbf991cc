#include "play.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HOTBAR_SLOTS = 4 };

static int spot_named(const char *text) {
    char *end = NULL;
    long spot = strtol(text, &end, 10);
    return end > text && *end == '\0' && spot >= 0 && spot <= LAVA ? (int)spot : -1;
}

// The note changes the world once the request is saved. Under the key, only one request can make
// this change of this block, be the other a second player's or that of a process that has died.
static void with_change_of_block(CofferClient *coffer, const World *world, int spot) {
    char text[64];
    snprintf(text, sizeof text, "block %d, change %lld", spot, world->changes[spot]);
    coffer_with_key(coffer, text);
    coffer_with_note(coffer, text, (size_t)snprintf(text, sizeof text, "%d", spot));
}

static void mine(CofferClient *coffer, const World *world, const CofferEvent *use, int spot) {
    CofferOwner player = coffer_player(use->player);
    with_change_of_block(coffer, world, spot);
    coffer_begin_batch(coffer);
    coffer_change_tag(coffer, coffer_by_serial(player, use->stack.serial), "wear", -1);
    coffer_add_to(coffer, coffer_all_of(player), "ore", 1, COFFER_EXCESS_SPILLED);
    coffer_send_batch(coffer);
}

static void place(CofferClient *coffer, const World *world, const CofferEvent *use, int spot) {
    CofferOwner player = coffer_player(use->player);
    with_change_of_block(coffer, world, spot);
    coffer_remove_from(coffer, coffer_by_slot(player, use->slot.container, use->slot.index), "ore",
                       1);
}

// Where a player stands is not saved, so what it allows ends with this process's session.
static void walk(CofferClient *coffer, const char *player, int spot) {
    coffer_begin_batch(coffer);
    if (spot == ANVIL) {
        coffer_with_session(coffer);
        coffer_allow_flag(coffer, "anvil", player, 0);
    } else {
        coffer_revoke_flag(coffer, "anvil", player);
    }
    if (spot == FURNACE) {
        coffer_with_session(coffer);
        coffer_allow_chest(coffer, "furnace", player, 0);
    } else {
        coffer_revoke_chest(coffer, "furnace", player);
    }
    if (spot == LAVA) {
        coffer_keep_bound(coffer);
        coffer_spill(coffer, coffer_all_of(coffer_player(player)), 0);
    }
    coffer_send_batch(coffer);
}

void play_use(CofferClient *coffer, const World *world, const CofferEvent *use) {
    const char *item = coffer_item_key(use->item);
    int spot = spot_named(use->bytes);
    bool is_block = spot >= 0 && spot < BLOCKS && use->slot.index < HOTBAR_SLOTS;
    if (strcmp(item, "compass") == 0 && spot >= 0) {
        walk(coffer, use->player, spot);
    } else if (strcmp(item, "pickaxe") == 0 && is_block && world_has_ore(world, spot)) {
        mine(coffer, world, use, spot);
    } else if (strcmp(item, "ore") == 0 && is_block && !world_has_ore(world, spot)) {
        place(coffer, world, use, spot);
    } else {
        printf("%s cannot use the %s there\n", use->player, item);
    }
}

void play_begin(CofferClient *coffer) {
    coffer_ensure_chest(coffer, "furnace", "furnace", 0, false);
    coffer_follow(coffer, coffer_chest("furnace"));
    coffer_craft_max_in(coffer, coffer_chest("furnace"), "smelt");
}

void play_hear(CofferClient *coffer, World *world, const CofferEvent *event) {
    int spot = spot_named(event->bytes);
    if (event->type == COFFER_EVENT_NOTED && spot >= 0 && spot < BLOCKS) {
        world->changes[spot]++;
        printf("spot %d is %s\n", spot, world_has_ore(world, spot) ? "ore" : "air");
    } else if (event->type == COFFER_EVENT_DROPPED) {
        coffer_set_public(coffer, event->chest, true);
    } else if (event->type == COFFER_EVENT_CONTAINER_CHANGED) { // only the furnace is followed
        coffer_craft_max_in(coffer, coffer_chest("furnace"), "smelt");
    }
    if (coffer_event_is_saved(event)) {
        world->last_event = event->value;
    }
}
