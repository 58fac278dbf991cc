// The game's rolls: into a player or a chest, a new pile, or a letter.
#include "base/text.h"
#include "dispatch/handling.h"
#include "ground/piles.h"
#include "loot/requests.h"
#include "loot/room.h"
#include "mail/addressee.h"
#include "mail/letters.h"

static Reason find_table(Request *request, Slice key, LootRoll *roll) {
    roll->table = catalog_loot_table(request->engine->catalog, key);
    return roll->table ? REASON_OK : REASON_UNKNOWN_TABLE;
}

Reason handle_roll(Request *request) {
    const WireRoll *asked = &request->operation.roll;
    LootRoll roll = {.times = asked->times};
    Reason reason = find_table(request, asked->table, &roll);
    if (reason) {
        return reason;
    }
    reason = request_holder(request, asked->owner, VERB_CREATE, &roll.owner);
    if (reason) {
        return reason;
    }
    reason = loot_check(request, &roll);
    if (reason) {
        return reason;
    }
    Drops drops = {0};
    loot_draw(request, &roll, &drops);
    request->answer.value = loot_place(request, &roll, &drops);
    loot_tell(request, &roll, &drops);
    drops_free(&drops);
    return REASON_OK;
}

static void set_publicity(Request *request, const Effect *effect) {
    (void)request;
    effect->owner->is_public = effect->operation.roll_pile.is_public;
}

// An empty pile is made too, and destroyed at once, so that it meets the same limits as a full one.
static void fill_pile(Request *request, const LootRoll *roll) {
    Drops drops = {0};
    loot_draw(request, roll, &drops);
    int64_t waiting = loot_place(request, roll, &drops);
    REQUIRE(waiting == 0); // it has a slot for each stack that a chest may hold
    loot_tell(request, roll, &drops);
    drops_free(&drops);

    Container *slots = roll->owner->inventory->containers.at[0];
    uint32_t needed = container_extent(request->txn, slots);
    slots->capacity = MAX_OF(needed, PILE_SLOTS);
    pile_finish(request, roll->owner, request->operation.roll_pile.seconds);
    request_later(request, (Effect){set_publicity, roll->owner});
    if (needed == 0) {
        transaction_destroy_owner(request->engine, roll->owner);
        request->answer.value = 0;
    }
}

Reason handle_roll_pile(Request *request) {
    const WireRollPile *asked = &request->operation.roll_pile;
    LootRoll roll = {.times = asked->times};
    Reason reason = find_table(request, asked->table, &roll);
    if (reason) {
        return reason;
    }
    reason = pile_create(request, CHEST_STACKS_MAX, &roll.owner);
    if (reason) {
        return reason;
    }
    reason = loot_check(request, &roll);
    if (reason) {
        return reason;
    }
    fill_pile(request, &roll);
    return REASON_OK;
}

static void post_drops(Request *request, const WireRollLetter *asked, const LootRoll *roll) {
    Drops drops = {0};
    FullStacks stacks = {0};
    loot_draw(request, roll, &drops);
    drops_cut_into_stacks(&drops, &stacks);
    if (stacks.count) {
        Reason reason =
            letters_post(request, (Envelope){asked->player, asked->text}, stacks.at, stacks.count);
        REQUIRE(reason == REASON_OK); // there was room for the worst case
    }
    loot_tell(request, roll, &drops);
    free(stacks.at);
    drops_free(&drops);
}

Reason handle_roll_letter(Request *request) {
    const WireRollLetter *asked = &request->operation.roll_letter;
    LootRoll roll = {.times = asked->times};
    Reason reason = find_table(request, asked->table, &roll);
    if (reason) {
        return reason;
    }
    if (!text_is_printable(asked->text)) {
        return REASON_BAD_NAME;
    }
    reason = addressee_check(request, asked->player);
    if (reason) {
        return reason;
    }
    reason = loot_check(request, &roll);
    if (reason) {
        return reason;
    }
    int64_t stacks = (int64_t)loot_table_most_stacks(roll.table, roll.times);
    reason = letters_check_room(request, asked->player, stacks, stacks * roll.table->tag_bytes);
    if (reason) {
        return reason;
    }
    post_drops(request, asked, &roll);
    return REASON_OK;
}
