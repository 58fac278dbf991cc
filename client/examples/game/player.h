// A player's day: wait for wood, saw it, and stack the planks in the camp's chest.
#ifndef PLAYER_H
#define PLAYER_H

#include <coffer.h>

typedef struct {
    CofferClient *client;
    CofferRequest stacking;
    bool is_done;
    CofferReason failure;
} Player;

void player_update(Player *player);

#endif
