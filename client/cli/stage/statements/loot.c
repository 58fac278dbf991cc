// The game's statements about loot tables.
#include "statements/perform.h"

static int64_t times_of(const Call *call) {
    return captures_have(call->given, "times") ? call_number(call, 0) : 1;
}

CofferRequest send_roll(Call *call) {
    return coffer_roll(call->client, call_name(call, 0), call_owner(call, 1), times_of(call));
}

CofferRequest send_roll_pile(Call *call) {
    return coffer_roll_pile(call->client, call_name(call, 0), times_of(call), call_seconds(call),
                            captures_have(call->given, "public"));
}

CofferRequest send_roll_letter(Call *call) {
    return coffer_roll_letter(call->client, call_name(call, 0), call_name(call, 1),
                              call_name(call, 2), times_of(call));
}

bool expect_rolled(Call *call) {
    Buffer found = {0};
    buffer_append(&found, buffer_slice(&call->actor->rolled));
    return compare_words(call, call->given->names.count, &found);
}
