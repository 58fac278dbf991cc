// The statements that say something about an actor's next request, or gather a batch.
#include "statements/perform.h"

#include <string.h>

static bool begin(const Call *call) {
    call->actor->is_composing = true;
    return true;
}

bool act_dry(Call *call) {
    coffer_dry_run(call->client);
    call->actor->is_dry_run = true;
    return begin(call);
}

bool act_key(Call *call) {
    coffer_with_key(call->client, call_name(call, 0));
    return begin(call);
}

bool act_note(Call *call) {
    coffer_with_note(call->client, call_name(call, 0), strlen(call_name(call, 0)));
    return begin(call);
}

bool act_why(Call *call) {
    coffer_with_why(call->client, call_name(call, 0));
    return begin(call);
}

bool act_similar(Call *call) {
    coffer_allow_similar_name(call->client);
    return begin(call);
}

bool act_batch(Call *call) {
    if (call->actor->is_batching) {
        return stage_fail(call->stage, "a batch has begun already; commit it first");
    }
    coffer_begin_batch(call->client);
    call->actor->is_batching = true;
    return begin(call);
}

// The library refuses a request without a name, and forgets with it all that was said about it.
void compose_give_up(Actor *actor) {
    if (actor->client) {
        coffer_open(actor->client, "");
    }
    if (actor->client && actor->is_batching) {
        coffer_send_batch(actor->client);
    }
    actor_stop_composing(actor);
}

bool compose_check_unspoiled(Call *call) {
    if (!call->actor->is_spoiled) {
        return true;
    }
    const char *what = call->actor->is_batching
                           ? "the batch was not sent, since a line of it was bad"
                           : "not sent, since the bad line before it was meant to go with it";
    compose_give_up(call->actor);
    return stage_fail(call->stage, "%s", what);
}

CofferRequest send_commit(Call *call) {
    call->is_failed = !call->actor->is_batching && !stage_fail(call->stage, "no batch has begun");
    return call->is_failed ? 0 : coffer_send_batch(call->client);
}
