// A player's requests: the shared rules on what is in reach.
#include "change.h"
#include "handlers.h"
#include "state.h"

static void tell_game(Request *request, const Play *game) {
    const Section *operation = &request->operation;
    WireEvent event = {.player = slice_of(game->reach->own->name)};
    if (operation->type == SECTION_CRAFT) {
        event.kind = EVENT_CRAFTED;
        event.recipe = slice_of(catalog_recipe_at(game->catalog, operation->craft.recipe)->key);
        event.count = game->value;
        request_event(request, event, (Stack){0});
    } else if (game->event.count) {
        event.kind = EVENT_USED;
        event.container = slice_of(game->used.container->key);
        event.slot = game->used.index;
        event.bytes = operation->type == SECTION_USE ? operation->use.aim : operation->press.aim;
        request_event(request, event, game->event);
    }
}

Reason handle_play(Request *request) {
    Reach reach;
    Play game = request_play(request, &reach);
    Reason reason = play(&game, &request->operation);
    request->answer.value = game.value;
    if (reason == REASON_LIMIT_REACHED) { // the one limit that the rules name: a combine meets it
        return request_limit(request, "tags of a stack", TAGS_MAX);
    }
    if (!reason) {
        tell_game(request, &game);
    }
    return reason;
}

static void select_slot(Request *request, const Effect *effect) {
    effect->owner->inventory->selected = (uint32_t)effect->operation.select.slot;
    change_include(request->core, effect->owner);
}

Reason handle_select(Request *request) {
    Owner *player = request->connection->player;
    Reason reason = handle_play(request);
    bool is_another = request->operation.select.slot != inventory_selected(player->inventory);
    return reason || !is_another ? reason : request_later(request, (Effect){select_slot, player});
}
