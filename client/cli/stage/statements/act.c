// The statements that work an actor's client without making a request of their own.
#include "statements/perform.h"

#include <inttypes.h>

enum { FRAMES_KEPT = 1000 }; // more than any client stays quiet for

// One who has been the game, support or a viewer stays so.
static CofferRole role_to_connect(const Call *call) {
    if (!actor_is_player(call->actor)) {
        return call->actor->role;
    }
    if (captures_have(call->given, "support")) {
        return COFFER_SUPPORT;
    }
    if (captures_have(call->given, "viewer")) {
        return COFFER_VIEWER;
    }
    return captures_have(call->given, "creative") ? COFFER_CREATIVE_PLAYER : COFFER_PLAYER;
}

bool act_connect(Call *call) {
    Actor *actor = call->actor;
    Stage *stage = call->stage;
    CofferRole role = role_to_connect(call);
    if ((captures_have(call->given, "support") && role != COFFER_SUPPORT) ||
        (captures_have(call->given, "viewer") && role != COFFER_VIEWER)) {
        return stage_fail(stage, "%s has another role already; take a new name", actor->name);
    }
    actor->update_choices = (captures_have(call->given, "merged") ? COFFER_MERGED : 0U) |
                            (captures_have(call->given, "changes") ? COFFER_CHANGES_ONLY : 0U);
    actor_set_account(actor, call_name(call, 0));
    if (call->statement->is_unawaited) {
        actor_connect(actor, role);
        stage_turn(stage);
        return true;
    }
    if (stage_log_in(actor, role)) {
        return !captures_have(&call->statement->outcome, "refused") ||
               stage_compare(stage, "refused", "success");
    }
    return !actor_is_online(actor) && is_refusal_expected(call->statement, actor->ended);
}

bool act_disconnect(Call *call) {
    coffer_disconnect(call->client);
    proxy_abandon(call->actor->proxy);
    actor_stop_composing(call->actor);
    call->actor->is_due = true;
    stage_turn(call->stage);
    return true;
}

bool act_crash(Call *call) {
    LIST_ADD(call->actor->crashed, call->client);
    call->actor->client = NULL;
    proxy_abandon(call->actor->proxy);
    actor_stop_composing(call->actor);
    return true;
}

bool act_frames(Call *call) {
    for (int64_t i = 0; i < call_number(call, 0); i++) {
        coffer_frame(call->client);
    }
    call->actor->frames = MIN_OF(call->actor->frames + call_number(call, 0), FRAMES_KEPT);
    return true;
}

bool act_sounds(Call *call) {
    call->actor->is_muted = captures_have(call->given, "off");
    coffer_set_sounds(call->client, !call->actor->is_muted);
    return true;
}

static void mark(Actor *actor, int64_t handle, const CofferInventory *inventory) {
    LIST_ADD(actor->marks, (Mark){handle, coffer_inventory_revision(inventory)});
}

static void mark_inspected(void *actor, const CofferEvent *answer) {
    mark(actor, COFFER_OWN, answer->inspected);
}

bool act_mark(Call *call) {
    Actor *actor = call->actor;
    actor->marks.count = 0;
    if (call_name(call, 0)) {
        return call_inspect(call, actor, call_owner(call, 0), mark_inspected, actor);
    }
    mark(actor, COFFER_OWN, coffer_inventory(call->client, COFFER_OWN));
    int64_t chest = 0;
    for (size_t i = 0; (chest = coffer_opened(call->client, i)) >= 0; i++) {
        mark(actor, chest, coffer_inventory(call->client, chest));
    }
    return true;
}

// Takes the text.
static void pin(Stage *stage, const char *name, char *text) {
    free(map_remove(&stage->pinned, slice_of(name)));
    map_put(&stage->pinned, slice_of(name), text);
}

static void pin_serial(void *context, const CofferEvent *answer) {
    Call *call = context;
    CofferSlot slot = call_slot(call, call->given->slots.at[0], answer->inspected);
    int64_t serial =
        coffer_container_stack(coffer_find_container(answer->inspected, slot.container), slot.index)
            .serial;
    call->is_failed = serial == 0;
    pin(call->stage, call_name(call, 1), alloc_printf("%" PRId64, serial));
}

bool act_pin(Call *call) {
    return call_inspect(call, call->actor, call_owner(call, 0), pin_serial, call) &&
           (!call->is_failed || stage_fail(call->stage, "no stack with a serial is there"));
}

bool act_pin_crafted(Call *call) {
    int64_t wanted = call->given->numbers.count ? call_number(call, 0) : 0;
    int64_t found = 0;
    LIST_EACH (i, call->actor->crafted) {
        Crafted made = call->actor->crafted.at[i];
        if (strcmp(made.item, call_name(call, 0)) == 0 && found++ == wanted) {
            pin(call->stage, call_name(call, 1), alloc_printf("%" PRId64, made.serial));
            return true;
        }
    }
    return stage_fail(call->stage,
                      "the last crafted event that was heard names %" PRId64 " serials of %s",
                      found, call_name(call, 0));
}

static void export_inspected(void *context, const CofferEvent *answer) {
    Call *call = context;
    const char *text = coffer_export(call->client, answer->inspected);
    if (text && call_name(call, 1)) {
        pin(call->stage, call_name(call, 1), alloc_text(text));
    } else {
        buffer_append(&call->stage->output, slice_of(text));
    }
}

bool act_export(Call *call) {
    return call_inspect(call, call->actor, call_owner(call, 0), export_inspected, call);
}

typedef struct {
    const Actor *actor;
    size_t pending; // when the wait began
} Progress;

static bool is_settled(const Actor *actor) {
    return !actor_is_online(actor) ||
           (coffer_pending(actor->client) == 0 &&
            (actor_is_cut_off(actor) || coffer_state(actor->client) == COFFER_READY));
}

static bool has_progressed(const void *context) {
    const Progress *progress = context;
    return is_settled(progress->actor) ||
           coffer_pending(progress->actor->client) < progress->pending;
}

// Patience counts from the last answer, so that a long queue on a slow network can drain.
bool act_wait(Call *call) {
    MAP_EACH (entry, call->stage->actors) {
        const Actor *actor = map_value(entry);
        while (!is_settled(actor)) {
            if (actor_is_cut_off(actor)) {
                return stage_fail(call->stage,
                                  "%s is cut off from the server, so its answers cannot come",
                                  actor->name);
            }
            Progress progress = {actor, coffer_pending(actor->client)};
            if (!stage_wait(call->stage, has_progressed, &progress, "an answer")) {
                return false;
            }
        }
    }
    return true;
}
