#include "sessions/tickets.h"

// Backends' clocks run a little ahead at times, and JWT libraries set `nbf` to their own now.
enum { CLOCK_SKEW_SECONDS = 60 };

static void release_secrets(void *state) {
    TicketSecrets *secrets = state;
    buffer_free(&secrets->current);
    buffer_free(&secrets->previous);
}

static const AttachmentType SECRETS = {sizeof(TicketSecrets), release_secrets};

void tickets_set_secrets(Engine *engine, Slice current, Slice previous) {
    TicketSecrets *secrets = attachment_get(&engine->attachments, &SECRETS);
    secrets->current.size = 0;
    secrets->previous.size = 0;
    buffer_append(&secrets->current, current);
    buffer_append(&secrets->previous, previous);
}

const TicketSecrets *tickets_secrets(Engine *engine) {
    return attachment_get(&engine->attachments, &SECRETS);
}

Reason tickets_check_time(const Claims *claims, int64_t unix_ms) {
    int64_t now = unix_ms / 1000;
    if (now >= claims->expires_at || now + CLOCK_SKEW_SECONDS < claims->not_before) {
        return REASON_TICKET_EXPIRED;
    }
    return REASON_OK;
}
