// Making and reading tickets, as coffer.h offers it.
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

static const Role ROLES[] = {[COFFER_PLAYER] = ROLE_PLAYER,
                             [COFFER_CREATIVE_PLAYER] = ROLE_PLAYER,
                             [COFFER_GAME] = ROLE_GAME,
                             [COFFER_SUPPORT] = ROLE_SUPPORT,
                             [COFFER_VIEWER] = ROLE_VIEWER};

static CofferRole public_role(const Claims *claims) {
    if (claims->role == ROLE_PLAYER && claims->creative) {
        return COFFER_CREATIVE_PLAYER;
    }
    size_t role = 0;
    while (ROLES[role] != claims->role) {
        role++;
    }
    return (CofferRole)role;
}

CofferReason coffer_read_ticket(const char *ticket, char *name, size_t room, CofferRole *role) {
    Slice signed_part;
    Claims claims;
    if (!ticket_split(slice_of(ticket), &signed_part, &(Digest){0}) ||
        !ticket_read(signed_part, NULL, &claims, &(Problem){0})) {
        return COFFER_BAD_TICKET;
    }
    snprintf(name, room, "%s", claims.name);
    *role = public_role(&claims);
    return COFFER_OK;
}

CofferReason coffer_make_account_ticket(char ticket[COFFER_TICKET_BYTES], const char *secret,
                                        const char *name, const char *account, CofferRole role,
                                        int64_t expires_at) {
    ticket[0] = '\0';
    if (!is_name(slice_of(name)) || (account && !is_name(slice_of(account)))) {
        return COFFER_BAD_NAME;
    }
    if (slice_of(secret).size == 0 || expires_at < 0 || expires_at > TICKET_TIME_MAX ||
        (size_t)role >= COUNT_OF(ROLES)) {
        return COFFER_OUT_OF_RANGE;
    }
    Claims claims = {
        .role = ROLES[role], .creative = role == COFFER_CREATIVE_PLAYER, .expires_at = expires_at};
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
