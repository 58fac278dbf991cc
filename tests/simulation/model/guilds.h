// Rights to a chest with their terms, and what they come to for one player: see docs/guilds.md.
#ifndef COFFER_SIM_GUILDS_H
#define COFFER_SIM_GUILDS_H

#include "edition.h"
#include "lot.h"

// Grantees are the players, then the groups. A scope is a rack, or the whole chest.
enum { GROUPS = 2, GRANTEES = PLAYERS + GROUPS, WHOLE_CHEST = RACKS, SCOPES };

extern const char *const GROUP_NAMES[GROUPS];

// All zeros is no right.
typedef struct {
    int64_t ends_ms;
    int session; // the game session that it ends with, or 0
} Grant;

typedef struct {
    Grant grant;
    int verbs;
    int32_t quota; // 0 for none
    int32_t period;
} ChestRight;

typedef struct {
    int64_t units;
    int64_t until_ms;
} Withdrawals;

// What a player may do in one scope.
typedef struct {
    int64_t verbs;
    int64_t quota; // if it is 0, so is all that follows
    int64_t period;
    int64_t left;
    int64_t until_ms;
    bool is_shared; // it goes by the whole chest's count
} Leave;

// Two stacks that have changed places: where each lay, and what it counts for.
typedef struct {
    const Rack *racks[2];
    int64_t units[2];
} Swap;

// Stands for a player's leaves in all scopes of an open chest. All zeros lets them do anything.
typedef struct {
    uint64_t digest;
    int shared; // a bit for each scope
} Permits;

#endif
