// Tickets as the two libraries' users ask for them, with every argument checked.
#ifndef COFFER_ISSUING_H
#define COFFER_ISSUING_H

#include "proto/ticket.h"

typedef struct {
    const char *name;
    const char *account; // may be NULL
    size_t public_role;  // a CofferRole, which tells creative players from others
    int64_t expires_at;
} TicketOrder;

// Writes the ticket in up to `room` bytes, or an empty text if it gives a reason.
Reason ticket_issue(char *ticket, size_t room, Slice secret, TicketOrder order);

size_t claims_public_role(const Claims *claims);

#endif
