// One client's link, from its accept to its end, and the way out for what it is sent. A client that
// does not read is paused, and then dropped. An ended connection stays valid until the next flush,
// and swallows whatever is sent to it.
#ifndef COFFER_CONNECTION_H
#define COFFER_CONNECTION_H

#include "access/actor.h"
#include "base/sorted_names.h"
#include "proto/seal.h"
#include "sessions/session.h"

typedef enum {
    STAGE_ANONYMOUS, // challenged
    STAGE_PROVEN,    // its ticket is good; its session is being loaded
    STAGE_WELCOMED,  // it has yet to say that it holds the present catalog
    STAGE_JOINED,
    STAGE_ENDED,
} Stage;

// What a connection has shown in order to log in.
typedef struct {
    int64_t accepted_us;
    uint8_t nonce[NONCE_BYTES];
    Claims claims;
    int64_t ticket_digest;
    uint8_t wanted_session[SESSION_ID_BYTES];
} Credentials;

struct Connection {
    Engine *engine;
    LinkId link;
    Stage stage;
    Seal seal;
    uint64_t bytes_sent;
    uint64_t bytes_sent_in_pause;
    Session *session; // from STAGE_WELCOMED on
    Actor actor;      // from STAGE_PROVEN on
    Attachments attachments;
    struct Connection *prev_anonymous, *next_anonymous;
    struct Connection *prev_in_turn, *next_in_turn;
    Credentials credentials;
};

typedef struct Connections Connections;

Connections *connections_create(void);
void connections_destroy(Connections *connections);
// By link, with those that have ended since the last flush.
const Map *connections_all(const Engine *engine);
// The names of the players who are logged in.
const SortedNames *connections_players(const Engine *engine);
// The one that has waited longest for its turn, which then goes to the back.
Connection *connections_next_in_turn(Engine *engine);
// Call outside any request.
void connections_free_ended(Engine *engine);

// Gives one that has ended already if the engine is not serving.
Connection *connection_accept(Engine *engine, LinkId link);
// NULL for one that has ended.
Connection *connection_find(const Engine *engine, LinkId link);
void connection_set_stage(Connection *connection, Stage stage);
// For a player who has no connection.
void connection_set_player(Connection *connection, Owner *player);
// Whether it is logged in, and waits neither for the store nor for its client to read.
bool connection_is_served(const Connection *connection);
// Whether its client has so much to read that it should be sent only what it asks for.
bool connection_is_behind(const Connection *connection);

// Seals the message, and queues it behind the open group. Whatever waits to be sent goes first.
void connection_send(Connection *connection, Slice message);
// The same for that which waited. Past `part_bytes`, it goes in parts of that size. `arrived_us` is
// that of the request which it answers, or -1.
void connection_send_update(Connection *connection, Slice message, size_t part_bytes,
                            int64_t arrived_us);

// Tells the client why, with proof if it has a key. `final` means that its session is over.
void connection_end(Connection *connection, Reason reason, bool final);
// The same for good, with a cause for the log and for the client.
void connection_refuse(Connection *connection, Reason reason, const char *cause);
// For a link that is gone.
void connection_lose(Connection *connection);

#endif
