// The requests that end sessions, erase a player, and read the catalog again. A reload is no
// transaction, so it alone acts at once.
#include "admin/requests.h"
#include "dispatch/engine.h"
#include "dispatch/handling.h"
#include "documents/names.h"
#include "erasure/erasure.h"
#include "mail/letters.h"
#include "sessions/game_sessions.h"
#include "sessions/login.h"

static void kick(Request *request, const Effect *effect) {
    login_end_session(request->engine, effect->owner, REASON_KICKED);
}

Reason handle_kick(Request *request) {
    Owner *player = NULL;
    Reason reason = request_existing(request, player_named(request->operation.kick.player),
                                     VERB_MANAGE, &player);
    if (reason) {
        return reason;
    }
    return request_later(request, (Effect){kick, player});
}

static void end_erased_session(Request *request, const Effect *effect) {
    engine_log(request->engine, LOG_INFO, "%s erased %s", request->actor->name,
               effect->owner->inventory->name);
    login_end_session(request->engine, effect->owner, REASON_ERASED);
}

Reason handle_erase(Request *request) {
    Slice name = request->operation.erase.player;
    Owner *player = NULL;
    Reason reason = request_existing(request, player_named(name), VERB_MANAGE, &player);
    if (reason) {
        return reason;
    }
    Owner *mailbox = NULL;
    reason = request_load(request, mailbox_of(name), VERB_MANAGE, &mailbox);
    if (reason) {
        return reason;
    }
    reason = names_get(request->engine, request_waiter(request), name, &(NameRecord *){NULL});
    if (reason) {
        return reason;
    }
    reason = letters_return_all(request, mailbox);
    if (reason) {
        return reason;
    }
    reason = erasure_note_later(request, player, mailbox);
    if (reason) {
        return reason;
    }
    transaction_destroy_owner(request->engine, player);
    if (mailbox->inventory) {
        transaction_destroy_owner(request->engine, mailbox);
    }
    return request_later(request, (Effect){end_erased_session, player});
}

static void take_over(Request *request, const Effect *effect) {
    (void)effect;
    game_sessions_end_others(request->engine, request->actor);
}

Reason handle_take_over(Request *request) {
    request->answer.value = game_sessions_count_others(request->engine, request->actor);
    return request_later(request, (Effect){take_over});
}

static bool check_catalog(const Engine *engine, Faults *faults) {
    Catalog *catalog = engine->host.read_catalog(engine->host.context, faults);
    bool is_sound = catalog != NULL && engine_review_catalog(engine, catalog, faults);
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
    bool is_loaded = request->is_dry_run ? check_catalog(request->engine, &faults)
                                         : engine_reload(request->engine, &faults);
    WIRE_PUT(&request->attached, DETAIL, detail,
             .text = first_lines(buffer_slice(&faults.lines), DETAIL_BYTES_MAX));
    buffer_free(&faults.lines);
    return is_loaded ? REASON_OK : REASON_BAD_CATALOG;
}

const Feature ADMIN_FEATURE = {.requests = ADMIN_REQUESTS};
