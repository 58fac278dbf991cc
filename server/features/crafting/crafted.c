#include "crafting/crafted.h"

#include "slots/queries.h"

static int compare_made(const void *a, const void *b) {
    int64_t left = ((const WireMade *)a)->serial;
    int64_t right = ((const WireMade *)b)->serial;
    return (left > right) - (left < right);
}

static bool is_among(const Amounts *amounts, const Item *item) {
    LIST_EACH (i, *amounts) {
        if (amounts->at[i].item == item) {
            return true;
        }
    }
    return false;
}

// The serials that the craft has given out are those from `first` up to the counter. Those of other
// worlds may lie above them.
static void pack_made(Packer *list, const Txn *txn, const Inventory *player, const Recipe *recipe,
                      int64_t first) {
    int64_t last = *txn->last_serial;
    LIST(WireMade) made = {0};
    Walk walk = walk_over(txn, player, PURPOSES_CARRIED);
    while (last >= first && walk_next(&walk)) {
        Stack stack = walk.stack;
        if (stack.serial >= first && stack.serial <= last &&
            is_among(&recipe->outputs, stack.item)) {
            LIST_ADD(made, (WireMade){slice_of(stack.item->key), stack.serial});
        }
    }
    if (made.count) {
        qsort(made.at, made.count, sizeof *made.at, compare_made);
    }
    LIST_EACH (i, made) {
        wire_pack(list, FIELD_MADE, &made.at[i]);
    }
    free(made.at);
}

void tell_game_of_crafts(Request *request, const Inventory *player, const Recipe *recipe,
                         int64_t times, int64_t first_serial) {
    WireEvent event = {.kind = EVENT_CRAFTED, .player = slice_of(player->name)};
    event.recipe = slice_of(recipe->key);
    event.count = times;
    Packer made = {0};
    pack_made(&made, request->txn, player, recipe, first_serial);
    event.made = wire_packed(&made);
    request_event(request, event, (Stack){0});
    buffer_free(&made.bytes);
}
