// A TCP relay on loopback, in a thread of its own, between nodes and their database. A test can
// make it slow, hold it up, or cut it.
#ifndef COFFER_RELAY_H
#define COFFER_RELAY_H

#include <stdbool.h>
#include <stdint.h>

typedef struct Relay Relay;

Relay *relay_start(uint16_t target_port);
uint16_t relay_port(const Relay *relay);
void relay_stop(Relay *relay);

// Each way takes half of it. Bytes that follow each other are under way together, as on a network.
void relay_set_round_trip(Relay *relay, int milliseconds);
// While it is on, replies pass only on connections that have carried a commit.
void relay_hold_readers(Relay *relay, bool is_on);
// All that the database has sent so far.
int64_t relay_reply_bytes(const Relay *relay);

// Passes the next commit on, and then closes the connection instead of passing its reply back.
void relay_cut_in_a_commit(Relay *relay);
int relay_cuts(const Relay *relay);

#endif
