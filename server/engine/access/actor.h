// Whoever asks for something. Requests run in the same way for each: a connection, a timer, or
// whatever else a host serves. An actor that has to wait is woken through its waiter.
#ifndef COFFER_ACTOR_H
#define COFFER_ACTOR_H

#include "documents/owner.h"
#include "proto/ticket.h"

typedef enum {
    ACTOR_PLAYER,
    ACTOR_GAME,
    ACTOR_SUPPORT,
    ACTOR_VIEWER,
    ACTOR_SERVER, // the engine itself, for a timer
} ActorRole;

typedef struct {
    const char *name; // NULL for the server
    ActorRole role;
    bool is_creative;       // a player who may make items for themselves
    Owner *player;          // NULL for any other role
    Connection *connection; // NULL for one that is not sent updates. Every player has one.
    Waiter waiter;
    int64_t rests_until_ms; // on the steady clock, after a request that must wait for its share
} Actor;

ActorRole actor_role_of(Role role);

static inline bool actor_is_staff(const Actor *actor) {
    return actor->role == ACTOR_SUPPORT || actor->role == ACTOR_VIEWER;
}

#endif
