// Real clients who keep a shared chest busy, and books of what they were told. The game adds gold
// to the chest; each player takes gold from it and puts stone in, one unit a request. So each count
// in the world must equal a count of answers: a lost request leaves it short, a doubled one over.
#ifndef COFFER_TRAFFIC_H
#define COFFER_TRAFFIC_H

#include "coffer.h"
#include "test_server.h"

enum { TRAFFIC_PLAYERS = 4, TRAFFIC_DEPTH = 8, TRAFFIC_IDS = 64 };

typedef enum { KIND_OTHER, KIND_ADD, KIND_TAKE, KIND_PUT, REQUEST_KINDS } RequestKind;

typedef struct {
    CofferClient *client;
    RequestKind kinds[TRAFFIC_IDS]; // by request id
    int64_t done[REQUEST_KINDS];
    int64_t last_value;
    CofferReason lost_for; // the last COFFER_EVENT_DISCONNECTED
} Trader;

typedef struct {
    TestServer *server;
    Trader game;
    Trader players[TRAFFIC_PLAYERS];
    int64_t answers; // of kinds
} Traffic;

// Makes the server, but does not start it.
Traffic *traffic_create(void);
// Starts the server, logs everyone in and sets the world up.
void traffic_start(Traffic *traffic);
void traffic_destroy(Traffic *traffic);

// Polls every client and, if `is_busy`, keeps its pipeline full.
void traffic_turn(Traffic *traffic, bool is_busy);
void traffic_run(Traffic *traffic, int64_t more_answers);
// Spares the clients their timeout, after a restart.
void traffic_reconnect(Traffic *traffic);
// Waits for every answer, then holds the world against the books.
void traffic_audit(Traffic *traffic);

#endif
