// An operator's requests.
#include "codec.h"
#include "handlers.h"
#include "login.h"
#include "state.h"
#include "watching.h"

Reason handle_kick(Request *request) {
    Owner *player = NULL;
    Reason reason =
        request_existing(request, OWNER_PLAYER, request->operation.kick.player, &player);
    if (!reason) {
        login_end_session(request->core, player, REASON_KICKED);
    }
    return reason;
}

Reason handle_erase(Request *request) {
    Owner *player = NULL;
    Reason reason =
        request_existing(request, OWNER_PLAYER, request->operation.erase.player, &player);
    if (!reason) {
        core_log(request->core, LOG_INFO, "%s erased %s", request->connection->claims.name,
                 player->inventory->name);
        login_end_session(request->core, player, REASON_ERASED);
        watchers_dismiss(player);
        owner_erase(request->core, player);
    }
    return reason;
}

// Cuts at the end of a line, so that no character is split.
static Slice first_lines(Slice text, size_t bytes_max) {
    text.size = MIN_OF(text.size, bytes_max);
    while (text.size && text.data[text.size - 1] != '\n') {
        text.size--;
    }
    return text;
}

Reason handle_reload(Request *request) {
    Faults faults = {0};
    bool is_loaded = core_reload(request->core, &faults);
    WIRE_PUT(&request->attached, DETAIL, detail,
             .text = first_lines(buffer_slice(&faults.lines), DETAIL_BYTES_MAX));
    buffer_free(&faults.lines);
    return is_loaded ? REASON_OK : REASON_BAD_CATALOG;
}
