// What the functions of all forms share: reading their statement, and asking the server.
#include "statements/perform.h"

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

const char *call_json(const Call *call) {
    const char *json = call->given->json;
    return json && strcmp(json, "none") != 0 ? json : NULL;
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
    if (actor->is_composing && actor_is_player(actor)) {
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
