// The statements that say something about an actor's next request, or gather a batch.
#include "perform.h"

#include <string.h>

static bool begin(const Call *call) {
    call->actor->is_composing = true;
    return true;
}

bool act_dry(Call *call) {
    coffer_dry_run(call->client);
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

bool act_batch(Call *call) {
    if (call->actor->is_batching) {
        return stage_fail(call->stage, "a batch has begun already; commit it first");
    }
    coffer_begin_batch(call->client);
    call->actor->is_batching = true;
    return begin(call);
}

CofferRequest send_commit(Call *call) {
    call->is_failed = !call->actor->is_batching && !stage_fail(call->stage, "no batch has begun");
    return call->is_failed ? 0 : coffer_send_batch(call->client);
}
