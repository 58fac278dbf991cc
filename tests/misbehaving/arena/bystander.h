// A player on libcoffer and a thread of its own, who clicks without end and notes the server's
// memory after each answer.
#ifndef COFFER_BYSTANDER_H
#define COFFER_BYSTANDER_H

#include "test_client.h"

typedef struct Bystander Bystander;

typedef struct {
    CofferReason mishap; // the first refusal or lost link
    // At their peaks. A length that a stranger declares shows in the second even if no byte of it
    // is ever written.
    int64_t resident_growth_kib;
    int64_t allocated_growth_kib;
} BystanderReport;

Bystander *bystander_start(const TestServer *server);
// Returns once a click made after this call is answered, or there was a mishap.
void bystander_await_answer(Bystander *bystander);
BystanderReport bystander_stop(Bystander *bystander);

#endif
