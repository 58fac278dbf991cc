#include "proto/issuing.h"

#include "base/alloc.h"
#include "proto/codec.h"

// In the order of CofferRole.
static const struct {
    Role role;
    bool is_creative;
} PUBLIC_ROLES[] = {{ROLE_PLAYER}, {ROLE_PLAYER, true}, {ROLE_GAME}, {ROLE_SUPPORT}, {ROLE_VIEWER}};

Reason ticket_issue(char *ticket, size_t room, Slice secret, TicketOrder order) {
    ticket[0] = '\0';
    if (!is_name(slice_of(order.name)) || (order.account && !is_name(slice_of(order.account)))) {
        return REASON_BAD_NAME;
    }
    if (secret.size == 0 || order.expires_at < 0 || order.expires_at > TICKET_TIME_MAX ||
        order.public_role >= COUNT_OF(PUBLIC_ROLES)) {
        return REASON_OUT_OF_RANGE;
    }
    Claims claims = {.role = PUBLIC_ROLES[order.public_role].role,
                     .creative = PUBLIC_ROLES[order.public_role].is_creative,
                     .expires_at = order.expires_at};
    slice_copy_text(slice_of(order.name), claims.name, sizeof claims.name);
    slice_copy_text(slice_of(order.account), claims.account, sizeof claims.account);
    Buffer made = {0};
    ticket_make(&made, secret, &claims);
    bool fits = made.size < room;
    if (fits) {
        slice_copy_text(buffer_slice(&made), ticket, room);
    }
    buffer_free(&made);
    return fits ? REASON_OK : REASON_OUT_OF_RANGE;
}

size_t claims_public_role(const Claims *claims) {
    bool is_creative = claims->role == ROLE_PLAYER && claims->creative;
    size_t role = 0;
    while (PUBLIC_ROLES[role].role != claims->role ||
           PUBLIC_ROLES[role].is_creative != is_creative) {
        role++;
        REQUIRE(role < COUNT_OF(PUBLIC_ROLES));
    }
    return role;
}
