// One name in a scenario or at the prompt, with its client and what that client has reported.
// The record outlasts its connections.
#ifndef COFFER_ACTOR_H
#define COFFER_ACTOR_H

#include "base/bytes.h"
#include "rig/proxy.h"
#include "websocket/client.h"

typedef struct Stage Stage;

typedef struct {
    int64_t inventory;
    int64_t revision;
} Mark;

// A new stack that a `crafted` event names.
typedef struct {
    char *item;
    int64_t serial;
} Crafted;

// The answer that the stage is waiting for.
typedef struct {
    CofferRequest request;
    // Sees the whole event, while that is valid. May be NULL.
    void (*look)(void *context, const CofferEvent *answer);
    void *context;
    bool has_come;
    CofferReason reason;
    int64_t value;
    bool is_repeated;
} Awaited;

typedef struct {
    Stage *stage;
    char *name;
    CofferRole role;
    char *account;                // that its tickets name; may be NULL
    CofferClient *client;         // NULL before the first login
    LIST(CofferClient *) older;   // earlier logins that the server has yet to end
    LIST(CofferClient *) crashed; // never polled again
    DialTrouble trouble;
    Proxy *proxy;
    bool is_first_login;     // of this client, which has yet to connect
    bool has_missed_restart; // while it was cut off
    bool is_due;             // to be polled
    Awaited awaited;

    int64_t frames;
    bool is_muted;
    unsigned update_choices;
    LIST(Mark) marks;
    // Once its next request is begun, any other would take its key or join its batch.
    bool is_composing;
    bool is_batching;
    bool is_dry_run;
    bool is_spoiled; // a line that was meant for that request was bad, so it must not be sent

    // Since each was last asked for. The buffers hold words.
    int64_t snapshots;
    Buffer cues;
    Buffer handling;
    Buffer changes;
    Buffer events;
    Buffer news;
    Buffer rolled;         // by its last request
    int64_t last_event;    // of the game's
    LIST(Crafted) crafted; // by the last such event
    char *ended_cause;     // may be NULL
    CofferReason ended;
    bool is_changed; // since it was last drawn
} Actor;

// Starts a new login, and leaves an earlier one for the server to end.
CofferReason actor_connect(Actor *actor, CofferRole role);
// Makes it the stage's ticket holder, with the ticket's role unless that is a player's. The ticket
// may be NULL, and must outlast the stage.
void actor_give_ticket(Actor *actor, const char *ticket);
// The name that the server knows it by, which is its ticket's.
const char *actor_login_name(const Actor *actor);
// For its logins from now on. NULL for none.
void actor_set_account(Actor *actor, const char *account);
void actor_forget_crafted(Actor *actor);
void actor_poll(Actor *actor);
// Call once its next request has been sent, or cannot be.
void actor_stop_composing(Actor *actor);
void actor_destroy(void *actor);

// event_words.c: notes the event for the expectations that ask what has happened.
void record_event(Actor *actor, const CofferEvent *event);

// The game, support and viewers are not: they have no inventory, and log in when they need to.
bool actor_is_player(const Actor *actor);
bool actor_is_online(const Actor *actor);
// Whether nothing can reach it: its net is cut, or the private server is down.
bool actor_is_cut_off(const Actor *actor);

#endif
