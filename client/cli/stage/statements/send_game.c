// The game's other requests: about chests, rights, events and sessions.
#include "statements/perform.h"

CofferRequest send_chest(Call *call) {
    return coffer_create_chest(call->client, call_name(call, 0), NULL, call_number(call, 0),
                               captures_have(call->given, "public"));
}

CofferRequest send_ensure(Call *call) {
    return coffer_ensure_chest(call->client, call_name(call, 0), NULL, call_number(call, 0),
                               captures_have(call->given, "public"));
}

CofferRequest send_ensure_layout(Call *call) {
    return coffer_ensure_chest(call->client, call_name(call, 0), call_name(call, 1), 0,
                               captures_have(call->given, "public"));
}

CofferRequest send_destroy(Call *call) {
    return captures_have(call->given, "into")
               ? coffer_destroy_chest_into(call->client, call_name(call, 0), call_owner(call, 1))
               : coffer_destroy_chest(call->client, call_name(call, 0),
                                      captures_have(call->given, "discard"));
}

int64_t begin_right(const Call *call) {
    if (captures_have(call->given, "tied")) {
        coffer_with_session(call->client);
    }
    return call_seconds(call);
}

CofferRequest send_public(Call *call) {
    return coffer_set_public(call->client, call_name(call, 0), captures_have(call->given, "on"));
}

CofferRequest send_assign(Call *call) {
    return coffer_assign_chest(call->client, call_name(call, 0), call_name(call, 1));
}

CofferRequest send_unassign(Call *call) {
    return coffer_assign_chest(call->client, call_name(call, 0), NULL);
}

CofferRequest send_kick(Call *call) {
    return coffer_kick(call->client, call_name(call, 0));
}

CofferRequest send_erase(Call *call) {
    return coffer_erase(call->client, call_name(call, 0));
}

CofferRequest send_reload(Call *call) {
    call->stage->has_lost_slots = true;
    return coffer_reload(call->client);
}

CofferRequest send_allow_bank(Call *call) {
    return coffer_allow_bank(call->client, call_name(call, 0), call_name(call, 1),
                             begin_right(call));
}

CofferRequest send_revoke_bank(Call *call) {
    return coffer_revoke_bank(call->client, call_name(call, 0), call_name(call, 1));
}

CofferRequest send_allow_flag(Call *call) {
    return coffer_allow_flag(call->client, call_name(call, 0), call_name(call, 1),
                             begin_right(call));
}

CofferRequest send_revoke_flag(Call *call) {
    return coffer_revoke_flag(call->client, call_name(call, 0), call_name(call, 1));
}

CofferRequest send_allow_shop(Call *call) {
    return coffer_allow_shop(call->client, call_name(call, 0), call_name(call, 1),
                             begin_right(call));
}

CofferRequest send_revoke_shop(Call *call) {
    return coffer_revoke_shop(call->client, call_name(call, 0), call_name(call, 1));
}

CofferRequest send_show(Call *call) {
    return coffer_show(call->client, call_owner(call, 0), call_name(call, 1));
}

CofferRequest send_hide(Call *call) {
    return coffer_hide(call->client, call_owner(call, 0), call_name(call, 1));
}

CofferRequest send_listen(Call *call) {
    return coffer_listen(call->client, call_name(call, 0));
}

CofferRequest send_confirm(Call *call) {
    return coffer_confirm(call->client, call_name(call, 0),
                          call->given->numbers.count ? call_number(call, 0)
                                                     : call->actor->last_event);
}

CofferRequest send_forget(Call *call) {
    return coffer_forget_consumer(call->client, call_name(call, 0));
}

CofferRequest send_lossy(Call *call) {
    return coffer_set_lossy(call->client, call_name(call, 0), !captures_have(call->given, "off"));
}

CofferRequest send_replay(Call *call) {
    return coffer_replay(call->client, call_name(call, 0), call_number(call, 0));
}

CofferRequest send_follow(Call *call) {
    return coffer_follow(call->client, call_owner(call, 0));
}

CofferRequest send_unfollow(Call *call) {
    return coffer_unfollow(call->client, call_owner(call, 0));
}

CofferRequest send_take_over(Call *call) {
    return coffer_take_over(call->client);
}
