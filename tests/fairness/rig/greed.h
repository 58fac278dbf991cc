// What one player can do without end, by legal requests alone.
#ifndef COFFER_GREED_H
#define COFFER_GREED_H

#include "world.h"

#define GREEDY "mallory"
// The public chest that the swords go into, and the player who is sent letters and prompts.
#define ARMOURY "armoury"
#define VICTIM "victim"

enum { HAULED_SWORDS = 1500 };

typedef struct {
    // Has the game give the player what it takes, and logs them in.
    User (*join)(World *world);
    // Makes the next request. Turns count from 0.
    void (*ask)(CofferClient *client, int64_t turn);
} Greed;

extern const Greed HAULING;   // deposits all and takes all, over HAULED_SWORDS
extern const Greed SHUFFLING; // the same over the 49 swords that a default player has room for
extern const Greed BELTING;   // sets the belt among 700 swords, while the game follows them
extern const Greed LITTERING; // drops single coins
extern const Greed WAVING;    // uses a wand, which is kept on use
extern const Greed WRITING;   // mails single coins to VICTIM, who must exist
extern const Greed PESTERING; // asks VICTIM to trade, and cancels

// Makes so many requests, and sends them. It does not wait.
void greed_send(const Greed *greed, User *player, int64_t requests);
// Goes on until one is refused, or `most` have succeeded, and returns how many have.
int64_t greed_until_refused(const Greed *greed, User *player, int64_t most);

#endif
