// A world-wide quota, divided so that no player can use up what others need.
//
//   up to a quarter in use     anyone may take more
//   up to three quarters       so may a player who has less than their share: 1/128, and at least
//   16 the last quarter           is kept for the game
//
// Who has what is known only in memory. What was taken before a restart is nobody's.
#ifndef COFFER_SHARES_H
#define COFFER_SHARES_H

#include "base/bytes.h"
#include "base/map.h"

// All zeros is none.
typedef struct {
    Map holders; // by thing, in the order of taking
    Map counts;  // by player
} Shares;

void shares_take(Shares *shares, Slice thing, Slice player);
// These two accept a thing that is nobody's. The second then gives an empty name.
void shares_give_back(Shares *shares, Slice thing);
Slice shares_holder(const Shares *shares, Slice thing);
// For an AttachmentType.
void shares_release(void *shares);

typedef struct {
    int64_t size;
    int64_t used;
} Quota;

typedef enum {
    SHARE_HAS_ROOM,
    SHARE_QUOTA_IS_FULL,
    SHARE_REST_IS_RESERVED,
    SHARE_IS_USED_UP
} ShareVerdict;

// Whether the player, or for an empty name the game, may take `wanted` more.
ShareVerdict shares_check(const Shares *shares, Quota quota, Slice player, int64_t wanted);
// Of a quota of that size: what one player is sure to get, and what all of them may use.
int64_t share_of_one(int64_t size);
int64_t share_of_all(int64_t size);

#endif
