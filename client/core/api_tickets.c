// Making tickets, as coffer.h offers it.
#include "core/client.h"
#include "proto/ticket.h"

const char *coffer_dev_secret(void) {
    return DEV_SECRET;
}

CofferReason coffer_check_ticket(const char *ticket, char *cause, size_t room) {
    Problem problem = {0};
    bool is_sound = ticket_check(slice_of(ticket), &problem);
    snprintf(cause, room, "%s", problem.text);
    return is_sound ? COFFER_OK : COFFER_BAD_TICKET;
}

CofferReason coffer_make_account_ticket(char ticket[COFFER_TICKET_BYTES], const char *secret,
                                        const char *name, const char *account, CofferRole role,
                                        int64_t expires_at) {
    ticket[0] = '\0';
    if (!is_name(slice_of(name)) || (account && !is_name(slice_of(account)))) {
        return COFFER_BAD_NAME;
    }
    if (slice_of(secret).size == 0 || expires_at < 0 || expires_at > TICKET_TIME_MAX) {
        return COFFER_OUT_OF_RANGE;
    }
    Claims claims = {.role = role == COFFER_GAME ? ROLE_GAME : ROLE_PLAYER,
                     .creative = role == COFFER_CREATIVE_PLAYER,
                     .expires_at = expires_at};
    slice_copy_text(slice_of(name), claims.name, sizeof claims.name);
    slice_copy_text(slice_of(account), claims.account, sizeof claims.account);
    Buffer made = {0};
    ticket_make(&made, slice_of(secret), &claims);
    bool fits = made.size < COFFER_TICKET_BYTES;
    if (fits) {
        slice_copy_text(buffer_slice(&made), ticket, COFFER_TICKET_BYTES);
    }
    buffer_free(&made);
    return fits ? COFFER_OK : COFFER_OUT_OF_RANGE;
}

CofferReason coffer_make_ticket(char ticket[COFFER_TICKET_BYTES], const char *secret,
                                const char *name, CofferRole role, int64_t expires_at) {
    return coffer_make_account_ticket(ticket, secret, name, NULL, role, expires_at);
}
