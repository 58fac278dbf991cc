// A TCP relay on loopback, in a thread of its own, whose connections a test can cut.
#ifndef COFFER_RELAY_H
#define COFFER_RELAY_H

#include <stdint.h>

typedef struct Relay Relay;

// It carries one connection at a time.
Relay *relay_start(uint16_t target_port);
uint16_t relay_port(const Relay *relay);
// Passes the next commit on, and then closes the connection instead of passing its reply back.
void relay_cut_in_a_commit(Relay *relay);
int relay_cuts(const Relay *relay);
void relay_stop(Relay *relay);

#endif
