#include "mail/addressee.h"

#include "dispatch/handling.h"

Reason addressee_check(Request *request, Slice player) {
    if (request->guard_count) { // only a guard needs the player, who may be in another world
        Reason reason =
            request_owner(request, player_named(player), VERB_SEND_TO, &(Owner *){NULL});
        if (reason) {
            return reason;
        }
    }
    return request_check_spelling(request, player);
}
