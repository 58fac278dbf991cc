// Making and reading tickets, as coffer.h offers it.
#include "core/client.h"
#include "proto/issuing.h"

const char *coffer_dev_secret(void) {
    return DEV_SECRET;
}

CofferReason coffer_check_ticket(const char *ticket, char *cause, size_t room) {
    Problem problem = {0};
    bool is_sound = ticket_check(slice_of(ticket), &problem);
    snprintf(cause, room, "%s", problem.text);
    return is_sound ? COFFER_OK : COFFER_BAD_TICKET;
}

CofferReason coffer_read_ticket(const char *ticket, char *name, size_t room, CofferRole *role) {
    Slice signed_part;
    Claims claims;
    if (!ticket_split(slice_of(ticket), &signed_part, &(Digest){0}) ||
        !ticket_read(signed_part, NULL, &claims, &(Problem){0})) {
        return COFFER_BAD_TICKET;
    }
    snprintf(name, room, "%s", claims.name);
    *role = (CofferRole)claims_public_role(&claims);
    return COFFER_OK;
}

CofferReason coffer_make_account_ticket(char ticket[COFFER_TICKET_BYTES], const char *secret,
                                        const char *name, const char *account, CofferRole role,
                                        int64_t expires_at) {
    TicketOrder order = {name, account, (size_t)role, expires_at};
    return (CofferReason)ticket_issue(ticket, COFFER_TICKET_BYTES, slice_of(secret), order);
}

CofferReason coffer_make_ticket(char ticket[COFFER_TICKET_BYTES], const char *secret,
                                const char *name, CofferRole role, int64_t expires_at) {
    return coffer_make_account_ticket(ticket, secret, name, NULL, role, expires_at);
}
