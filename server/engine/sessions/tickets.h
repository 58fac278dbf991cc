// Which tickets the server accepts: those that one of its secrets has signed, for their time.
#ifndef COFFER_TICKETS_H
#define COFFER_TICKETS_H

#include "common/context.h"
#include "proto/ticket.h"

typedef struct {
    Buffer current;
    Buffer previous; // may be empty
} TicketSecrets;

// Both are copied.
void tickets_set_secrets(Engine *engine, Slice current, Slice previous);
const TicketSecrets *tickets_secrets(Engine *engine);

Reason tickets_check_time(const Claims *claims, int64_t unix_ms);

#endif
