// A player's requests: the shared rules on what is in reach, and opening and closing chests.
#include "change.h"
#include "handlers.h"
#include "rights.h"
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
    Core *core = request->core;
    Reach reach = views_reach(request->connection);
    Play game = {&core->txn, core->catalog, &reach, &request->connection->flags};
    Reason reason = play(&game, &request->operation);
    request->answer.value = game.value;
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

static void open_chest(Request *request, const Effect *effect) {
    View *view = view_of(request->connection, effect->owner);
    view = view ? view : view_open(request->connection, effect->owner);
    view->is_due = true;
    view->known = 0;
    request->answer.value = view->handle;
}

Reason handle_open(Request *request) {
    Connection *connection = request->connection;
    Owner *chest = NULL;
    Reason reason = request_owner(request, OWNER_CHEST, request->operation.open.chest, &chest);
    // A chest that does not exist has no rights, so the refusal does not tell the two apart.
    if (reason || !right_is_held(request->core, chest, slice_of(connection->claims.name))) {
        return reason ? reason : REASON_NOT_ALLOWED;
    }
    return view_of(connection, chest) || connection->view_count < OPEN_CHESTS_MAX
               ? request_later(request, (Effect){open_chest, chest})
               : REASON_LIMIT_REACHED;
}

static void close_chest(Request *request, const Effect *effect) {
    view_close(request->connection, (size_t)effect->number, REASON_OK);
}

Reason handle_close(Request *request) {
    const Connection *connection = request->connection;
    for (size_t i = 0; i < connection->view_count; i++) {
        if (connection->views[i].handle == request->operation.close.chest) {
            return request_later(request, (Effect){close_chest, .number = (int64_t)i});
        }
    }
    return REASON_NOT_OPEN;
}
