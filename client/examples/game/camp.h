// The game's side. One process runs it for all players.
#ifndef CAMP_H
#define CAMP_H

#include <coffer.h>

typedef struct {
    CofferClient *client;
    CofferRequest listening;
    bool is_open; // so players may come
    int departures;
    CofferReason failure;
} Camp;

void camp_update(Camp *camp);

#endif
