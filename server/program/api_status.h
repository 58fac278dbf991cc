// GET /v1/status: whose the ticket is, what the node has counted, and what needs an operator.
#ifndef COFFER_API_STATUS_H
#define COFFER_API_STATUS_H

#include "node/node.h"
#include "proto/ticket.h"

// It needs no engine, so it also answers while the store is away.
void status_write(Buffer *out, const Node *node, const Claims *claims);

#endif
