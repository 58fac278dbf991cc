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

static bool prepare_actor(Actor *actor, const Statement *statement) {
    if (!actor_is_player(actor) && !actor_is_online(actor) && statement->form != FORM_act_connect &&
        !stage_log_in(actor, actor->role)) {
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
