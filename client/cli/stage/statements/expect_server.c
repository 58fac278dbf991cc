// The expectations that ask the server.
#include "statements/perform.h"
#include "text/drawing.h"

bool expect_supply(Call *call) {
    Actor *game = stage_game(call->stage);
    if (game == NULL) {
        return false;
    }
    return call_await(call, game, (Awaited){coffer_recount(game->client, call_name(call, 0))}) &&
           compare_numbers(call, game->awaited.value);
}

static void compare_saved(void *context, const CofferEvent *answer) {
    Call *call = context;
    const CofferInventory *inventory = answer->inspected;
    const char *item = call_name(call, 1);
    if (inventory == NULL) {
        return;
    }
    if (call->given->slots.count) {
        CofferSlot slot = call_slot(call, call->given->slots.at[0], inventory);
        CofferStack stack =
            coffer_container_stack(coffer_find_container(inventory, slot.container), slot.index);
        call->is_failed = !compare_slot(call, inventory, slot, stack, item);
    } else {
        call->is_failed =
            !compare_numbers(call, coffer_count(inventory, coffer_find_item(call->client, item)));
    }
    if (call->is_failed) {
        draw_inventory(&call->stage->failure, inventory);
    }
}

bool expect_saved_count(Call *call) {
    Actor *game = stage_game(call->stage);
    call->client = game ? game->client : NULL;
    return game && call_inspect(call, game, call_owner(call, 0), compare_saved, call) &&
           !call->is_failed;
}

bool expect_saved_empty(Call *call) {
    return expect_saved_count(call);
}

bool expect_saved_stack(Call *call) {
    return expect_saved_count(call);
}

static void draw_servers_view(void *stage, const CofferEvent *answer) {
    if (answer->inspected) {
        buffer_printf(&((Stage *)stage)->failure, "the server holds:\n");
        draw_inventory(&((Stage *)stage)->failure, answer->inspected);
    }
}

static bool is_synced(Call *call, Actor *actor) {
    if (!stage_barrier(actor) || !actor_is_online(actor)) {
        return call->stage->failure.size == 0;
    }
    actor->awaited = (Awaited){.request = coffer_verify(actor->client)};
    if (!stage_wait_for_answer(actor) || actor->awaited.value == 1) {
        return actor->awaited.has_come;
    }
    stage_fail(call->stage,
               "expected: %s shows what the server holds\nfound:    another state hash",
               actor->name);
    draw_client(&call->stage->failure, actor->client);
    Actor *game = stage_game(call->stage);
    if (game) {
        call_inspect(call, game, coffer_player(actor->name), draw_servers_view, call->stage);
    }
    return false;
}

bool expect_synced(Call *call) {
    MAP_EACH (entry, call->stage->actors) {
        Actor *actor = map_value(entry);
        if (!actor_is_cut_off(actor) && !actor->is_composing && !is_synced(call, actor)) {
            return false;
        }
    }
    return true;
}
