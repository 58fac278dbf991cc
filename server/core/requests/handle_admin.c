// The requests that end sessions, and the one that reads the catalog again.
#include "change.h"
#include "game_sessions.h"
#include "handlers.h"
#include "login.h"
#include "mail.h"
#include "names.h"
#include "state.h"

static void kick(Request *request, const Effect *effect) {
    login_end_session(request->core, effect->owner, REASON_KICKED);
}

Reason handle_kick(Request *request) {
    Owner *player = NULL;
    Reason reason =
        request_existing(request, OWNER_PLAYER, request->operation.kick.player, &player);
    return reason ? reason : request_later(request, (Effect){kick, player});
}

static void erase(Request *request, const Effect *effect) {
    core_log(request->core, LOG_INFO, "%s erased %s", request->connection->claims.name,
             effect->owner->inventory->name);
    login_end_session(request->core, effect->owner, REASON_ERASED);
    change_doom(request->core, effect->owner);
    if (effect->other->inventory) {
        change_doom(request->core, effect->other);
    }
}

Reason handle_erase(Request *request) {
    Slice name = request->operation.erase.player;
    Owner *player = NULL;
    Owner *mailbox = NULL;
    Reason reason = request_existing(request, OWNER_PLAYER, name, &player);
    reason = reason ? reason : request_owner(request, OWNER_MAILBOX, name, &mailbox);
    reason = reason ? reason
                    : names_get(request->core, request->connection, name, &(NameRecord *){NULL});
    reason = reason ? reason : mail_return_all(request, mailbox);
    return reason ? reason : request_later(request, (Effect){erase, player, mailbox});
}

static void take_over(Request *request, const Effect *effect) {
    (void)effect;
    game_sessions_besides(request->core, request->connection->session, true);
}

Reason handle_take_over(Request *request) {
    request->answer.value =
        game_sessions_besides(request->core, request->connection->session, false);
    return request_later(request, (Effect){take_over});
}

static bool check_catalog(const Core *core, Faults *faults) {
    Catalog *catalog = core->host.read_catalog(core->host.context, faults);
    bool is_sound = catalog != NULL;
    catalog_destroy(catalog);
    return is_sound;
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
    bool is_loaded = request->is_dry_run ? check_catalog(request->core, &faults)
                                         : core_reload(request->core, &faults);
    WIRE_PUT(&request->attached, DETAIL, detail,
             .text = first_lines(buffer_slice(&faults.lines), DETAIL_BYTES_MAX));
    buffer_free(&faults.lines);
    return is_loaded ? REASON_OK : REASON_BAD_CATALOG;
}
