// What a game does with a client, so that whatever a server made it believe is also used.
#ifndef COFFER_FUZZ_GAME_LOOP_H
#define COFFER_FUZZ_GAME_LOOP_H

#include "core/client_core.h"

enum { GAME_REQUEST_KINDS = 22 };

// The first byte picks the kind of request, and the next ones its slots and count.
void game_request(CofferClient *client, Slice choices);
// Reads every event, and every slot.
void game_draw(CofferClient *client);

#endif
