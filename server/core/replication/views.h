// The chests that a connection has open. A view lasts only as long as its right: that is checked
// before every request, and before the chest is sent.
#ifndef COFFER_VIEWS_H
#define COFFER_VIEWS_H

#include "connection.h"

// NULL unless the connection has the chest open.
View *view_of(Connection *connection, const Owner *chest);
View *view_open(Connection *connection, Owner *chest);
void view_close(Connection *connection, size_t index, Reason reason);
Reach views_reach(const Connection *connection);

#endif
