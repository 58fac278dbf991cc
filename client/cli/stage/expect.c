// The expectations. One about an actor reads that client's own state, never the server's.
#include "drawing.h"
#include "perform.h"

#include <inttypes.h>
#include <string.h>

static bool compare_numbers(const Call *call, int64_t found) {
    int64_t expected = call_number(call, 0);
    return expected == found ||
           stage_fail(call->stage, "expected: %" PRId64 "\nfound:    %" PRId64, expected, found);
}

// `item` is NULL for an empty slot.
static bool compare_slot(Call *call, const CofferInventory *inventory, CofferSlot slot,
                         CofferStack stack, const char *item) {
    const CofferContainer *container = coffer_find_container(inventory, slot.container);
    Buffer expected = {0};
    Buffer found = {0};
    buffer_printf(&expected, item ? "%s %" PRId64 : "empty", item, item ? call_number(call, 0) : 0);
    draw_stack(&found, stack);
    // A slot that a new catalog took away is as good as empty. Any other that is missing is a typo.
    bool may_have_drained = call->stage->has_new_catalog && item == NULL;
    if (inventory == NULL || slot.index < 0 ||
        (slot.index >= coffer_container_length(container) && !may_have_drained)) {
        found.size = 0;
        buffer_printf(&found, inventory        ? "no such slot"
                              : slot.inventory ? "that chest is not open"
                                               : "no inventory, as it has not connected");
    }
    bool is_same = stage_compare(call->stage, buffer_text(&expected), buffer_text(&found));
    buffer_free(&expected);
    buffer_free(&found);
    return is_same;
}

static bool expect_in_slot(Call *call, const char *item) {
    CofferSlot slot = call_slot(call, call->given->slots.at[0], NULL);
    CofferStack stack = captures_have(call->given, "predicts")
                            ? coffer_predicted(call->client, slot)
                            : coffer_confirmed(call->client, slot);
    return compare_slot(call, coffer_inventory(call->client, slot.inventory), slot, stack, item);
}

bool expect_empty(Call *call) {
    return expect_in_slot(call, NULL);
}

bool expect_stack(Call *call) {
    return expect_in_slot(call, call_name(call, 0));
}

static bool has_inventory(const Call *call) {
    return coffer_inventory(call->client, COFFER_OWN) ||
           stage_fail(call->stage, "%s has not connected", call->actor->name);
}

static int64_t count_of(const CofferClient *client, const CofferInventory *inventory,
                        const char *item) {
    return coffer_count(inventory, coffer_find_item(client, item));
}

bool expect_count(Call *call) {
    const CofferInventory *own = coffer_inventory(call->client, COFFER_OWN);
    return has_inventory(call) &&
           compare_numbers(call, count_of(call->client, own, call_name(call, 0)));
}

bool expect_craftable(Call *call) {
    if (has_inventory(call) && !coffer_recipe_input(call->client, call_name(call, 0), 0).item) {
        return fail_refused(call->stage, COFFER_UNKNOWN_RECIPE);
    }
    return !call->stage->failure.size &&
           compare_numbers(call, coffer_craftable(call->client, call_name(call, 0)));
}

// The expected words are the statement's last `count`.
static bool compare_record(const Call *call, Buffer *record, size_t count) {
    const Words *words = &call->statement->words;
    Buffer expected = {0};
    for (size_t i = words->count - count; i < words->count; i++) {
        buffer_printf(&expected, "%s%s", expected.size ? " " : "", words->at[i]);
    }
    bool is_same =
        has_inventory(call) && (strcmp(buffer_text(&expected), "any") == 0 ||
                                stage_compare(call->stage, buffer_text(&expected),
                                              record->size ? buffer_text(record) : "none"));
    record->size = is_same || !call->statement->is_repeated ? 0 : record->size;
    buffer_free(&expected);
    return is_same;
}

bool expect_cues(Call *call) {
    return compare_record(call, &call->actor->cues, call->given->keywords.count - 2);
}

bool expect_events(Call *call) {
    Actor *actor = call->actor;
    return compare_record(
        call, captures_have(call->given, "handling") ? &actor->handling : &actor->changes,
        call->given->names.count);
}

bool expect_snapshots(Call *call) {
    bool is_same = compare_numbers(call, call->actor->snapshots);
    call->actor->snapshots = is_same || !call->statement->is_repeated ? 0 : call->actor->snapshots;
    return is_same;
}

bool expect_any_snapshots(Call *call) {
    call->actor->snapshots = 0;
    return true;
}

bool expect_chest(Call *call) {
    bool is_open = coffer_find_chest(call->client, call_name(call, 0)) >= 0;
    return has_inventory(call) &&
           stage_compare(call->stage, captures_have(call->given, "open") ? "open" : "closed",
                         is_open ? "open" : "closed");
}

static bool has_one_login(const void *actor) {
    return ((const Actor *)actor)->older.count == 0;
}

bool expect_ended(Call *call) {
    const Actor *actor = call->actor;
    return stage_wait(call->stage, has_one_login, actor, "the older login to end") &&
           stage_compare(call->stage, call_name(call, 0),
                         actor->ended ? coffer_reason_name(actor->ended) : "no end");
}

bool expect_supply(Call *call) {
    Actor *game = stage_game(call->stage);
    if (game == NULL) {
        return false;
    }
    game->awaited = (Awaited){.request = coffer_supply(game->client, call_name(call, 0))};
    return stage_wait_for_answer(game) &&
           (game->awaited.reason ? fail_refused(call->stage, game->awaited.reason)
                                 : compare_numbers(call, game->awaited.value));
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
        call->is_failed = !compare_numbers(call, count_of(call->client, inventory, item));
    }
    if (call->is_failed) {
        draw_inventory(&call->stage->failure, inventory, call_owner(call, 0).is_chest);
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
        draw_inventory(&((Stage *)stage)->failure, answer->inspected, false);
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
        if (!actor_is_cut_off(actor) && !is_synced(call, actor)) {
            return false;
        }
    }
    return true;
}
