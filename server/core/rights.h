// Who may reach which chest, and who has it open. A view lasts only as long as its right: that is
// checked before every request and before anything of the chest is sent.
#ifndef COFFER_RIGHTS_H
#define COFFER_RIGHTS_H

#include "connection.h"

bool right_is_held(const Core *core, const Owner *chest, Slice player);
// `seconds` of 0 means for good.
Reason right_grant(Core *core, Owner *chest, Slice player, int64_t seconds);
void right_revoke(Core *core, Owner *chest, Slice player);

// NULL unless the connection has the chest open.
View *view_of(Connection *connection, const Owner *chest);
View *view_open(Connection *connection, Owner *chest);
void view_close(Connection *connection, size_t index, Reason reason);
void views_close_lapsed(Connection *connection);
// Closes the chest for those of its viewers who have no right to it, or for all.
void viewers_recheck(const Owner *chest);
void viewers_dismiss(const Owner *chest, Reason reason);

Reach views_reach(const Connection *connection);

#endif
