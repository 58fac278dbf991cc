// The player to whom the game or support sends new units. They need not exist yet.
#ifndef COFFER_MAIL_ADDRESSEE_H
#define COFFER_MAIL_ADDRESSEE_H

#include "dispatch/request.h"

// Checks the name's spelling, and lets the request's guard see that player.
Reason addressee_check(Request *request, Slice player);

#endif
