// The one place that says who may do what. Each check gives REASON_OK or REASON_NOT_ALLOWED, and no
// more, so a refusal does not tell whether an owner exists.
#ifndef COFFER_ACCESS_H
#define COFFER_ACCESS_H

#include "access/actor.h"
#include "rules/permits.h"

typedef enum {
    VERB_VIEW,    // see its slots, or some of a chest's
    VERB_CHANGE,  // move, take and destroy whatever it holds
    VERB_CREATE,  // make new units in it
    VERB_SEND_TO, // learn that a player exists, and put things into their mailbox
    VERB_MANAGE,  // make or destroy it, or change who may reach it
} Verb;

// What a player's rights to a chest come to.
struct Admission {
    bool is_admitted;
    Permits permits; // the caller frees them; none if the player may do anything
    int64_t due_ms;  // time alone changes none of it before
};

// Whether the actor's role may ask for that type of request at all, by the schema.
Reason access_check_request(const Actor *actor, int type);
// A chest must be in memory, since its rights decide. No other owner need be.
Reason access_check(const Engine *engine, const Actor *actor, OwnerName owner, Verb verb);
// This goes by rights alone, whether or not the chest is closed.
Admission access_admission(const Engine *engine, const Owner *player, const Owner *chest);
// Whether a feature keeps all players out of the chest for now.
bool access_is_closed(const Engine *engine, const Owner *chest);

#endif
