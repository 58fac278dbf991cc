#include "statements/perform.h"

#define SLOT_send .send
#define SLOT_act .other
#define SLOT_expect .other
#define SLOT_rig .other

static const struct {
    CofferRequest (*send)(Call *call);
    bool (*other)(Call *call);
} FUNCTIONS[FORM_COUNT] = {
#define FORM(kind, name, pattern, help) {SLOT_##kind = kind##_##name},
#include "language/forms.def"
#undef FORM
};

const char *call_name(const Call *call, size_t index) {
    return index < call->given->names.count ? call->given->names.at[index] : NULL;
}

int64_t call_number(const Call *call, size_t index) {
    REQUIRE(index < call->given->numbers.count);
    return call->given->numbers.at[index];
}

CofferOwner call_owner(const Call *call, size_t index) {
    const char *name = call_name(call, index);
    return name[0] == '@' ? coffer_chest(name + 1) : coffer_player(name);
}

const char *call_text(Call *call, Slice slice) {
    LIST_ADD(call->texts, slice_alloc_text(slice));
    return call->texts.at[call->texts.count - 1];
}

const char *call_pinned(Call *call, const char *name) {
    const char *text = map_get(&call->stage->pinned, slice_of(name));
    call->is_failed |= !text && !stage_fail(call->stage, "nothing has been kept as %s", name);
    return text;
}

cJSON *answer_to_json(CofferReason reason) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddBoolToObject(object, "ok", reason == COFFER_OK);
    cJSON_AddStringToObject(object, "reason", coffer_reason_name(reason));
    return object;
}

void print_json(Stage *stage, cJSON *object) {
    json_print(&stage->output, object);
    buffer_printf(&stage->output, "\n");
    cJSON_Delete(object);
}

bool fail_refused(Stage *stage, CofferReason reason) {
    if (stage->is_json) {
        print_json(stage, answer_to_json(reason));
    }
    return stage_fail(stage, "refused: %s (%s)", coffer_reason_text(reason),
                      coffer_reason_name(reason));
}

Actor *call_asker(Call *call, Actor *actor) {
    if (actor->is_composing && actor->role != COFFER_GAME) {
        fail_refused(call->stage, COFFER_NOT_ALLOWED);
        return NULL;
    }
    return actor->is_composing ? stage_onlooker(call->stage) : actor;
}

bool call_await(Call *call, Actor *asker, Awaited awaited) {
    asker->awaited = awaited;
    return stage_wait_for_answer(asker) &&
           (asker->awaited.reason == COFFER_OK || fail_refused(call->stage, asker->awaited.reason));
}

bool call_inspect(Call *call, Actor *asker, CofferOwner owner,
                  void (*look)(void *, const CofferEvent *), void *context) {
    asker = call_asker(call, asker);
    return asker &&
           call_await(call, asker, (Awaited){coffer_inspect(asker->client, owner), look, context});
}

static bool prepare_actor(Actor *actor, const Statement *statement) {
    if (actor->role == COFFER_GAME && !actor_is_online(actor) &&
        statement->form != FORM_act_connect && !stage_log_in(actor, COFFER_GAME)) {
        return false;
    }
    // One that never logs in still refuses requests as the library does.
    actor->client = actor->client ? actor->client : coffer_create();
    actor->is_due = true;
    return statement->is_unawaited || statement->form == FORM_act_crash ||
           captures_have(&statement->given, "predicts") || stage_barrier(actor);
}

static bool perform_once(Stage *stage, const Statement *statement) {
    Call call = {.stage = stage, .statement = statement, .given = &statement->given};
    stage->failure.size = 0;
    if (statement->given.actor) {
        call.actor = stage_actor(stage, statement->given.actor);
        if (FORMS[statement->form].kind != KIND_rig && !prepare_actor(call.actor, statement)) {
            return false;
        }
        call.client = call.actor->client;
    }
    bool is_done = FUNCTIONS[statement->form].send
                       ? perform_request(&call, FUNCTIONS[statement->form].send)
                       : FUNCTIONS[statement->form].other(&call);
    LIST_EACH (i, call.texts) {
        free(call.texts.at[i]);
    }
    free(call.texts.at);
    return is_done;
}

bool perform(Stage *stage, const Statement *statement) {
    int64_t deadline_ms = steady_ms() + PATIENCE_MS;
    while (!perform_once(stage, statement)) {
        if (!statement->is_repeated || steady_ms() > deadline_ms || is_interrupted()) {
            return false;
        }
        stage_sleep(stage, -1);
        stage_turn(stage);
    }
    return !is_interrupted() || stage_fail(stage, "interrupted");
}
