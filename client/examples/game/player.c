#include "player.h"

#include <stdio.h>
#include <string.h>

static bool has_got_wood(const CofferEvent *event) {
    return event->type == COFFER_EVENT_TOTAL_CHANGED && event->count > event->value &&
           strcmp(coffer_item_key(event->item), "wood") == 0;
}

static void end_day(Player *player) {
    const CofferClient *client = player->client;
    const CofferInventory *own = coffer_inventory(client, COFFER_OWN);
    const CofferInventory *chest = coffer_inventory(client, coffer_find_chest(client, "camp"));
    printf("%s is done, and the camp has %lld planks\n", coffer_inventory_name(own),
           (long long)coffer_count(chest, coffer_find_item(client, "plank")));
    fflush(stdout);
    player->is_done = true;
}

void player_update(Player *player) {
    CofferClient *client = player->client;
    for (const CofferEvent *event; (event = coffer_poll(client));) {
        bool is_ending = event->type == COFFER_EVENT_ANSWER || event->type == COFFER_EVENT_ENDED;
        if (is_ending && event->reason != COFFER_OK) {
            player->failure = event->reason;
        } else if (has_got_wood(event)) {
            coffer_craft_max(client, "planks");
            coffer_open(client, "camp");
        } else if (event->type == COFFER_EVENT_CHEST_OPENED) {
            player->stacking = coffer_deposit_all(client, event->slot.inventory);
        } else if (event->type == COFFER_EVENT_ANSWER && event->request == player->stacking) {
            end_day(player);
        }
    }
    coffer_frame(client); // a game draws here
}
