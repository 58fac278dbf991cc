// What was asked for, what was answered, and what was saved. No two errands move the same number of
// units, so the number in a saved record tells which of them took effect.
#ifndef COFFER_HANDOVER_BOOKS_H
#define COFFER_HANDOVER_BOOKS_H

#include "coffer.h"
#include "network.h"

typedef enum {
    ERRAND_ADD,
    ERRAND_MAIL,
    ERRAND_GIFT,       // the game moves units to the player from the next one
    ERRAND_CONFISCATE, // the game moves a player's units to its chest
    ERRAND_DEPOSIT,
    ERRAND_WITHDRAW,
    ERRAND_CLAIM, // with the units of its ERRAND_MAIL
} ErrandKind;

// Something that may happen once. Requests under one key, or for one letter, share an errand.
typedef struct Errand Errand;

struct Errand {
    ErrandKind kind;
    int player;
    int64_t units;
    bool has_key;
    Errand *claim;

    int open_requests[WORLDS];
    int unknown_outcomes[WORLDS];
    int successes; // not counting repeated answers
    bool is_saved;
    int saved_in;
    int64_t wall_error_ms; // of the node that saved it
};

Errand *errand_create(ErrandKind kind, int player);
// The player whom it takes from, if it takes from one.
int errand_giver(const Errand *errand);
// The claim of the letter that has these units.
Errand *errand_claim_of(int player, int64_t units);
void errand_answered(Errand *errand, int world, const CofferEvent *answer);

void books_saving(int world, Slice patches);
// The client whose login was saved last, or NULL.
const Actor *books_latest_login(int player);
int64_t books_supply(void);
// Compares the books with the answers and with the saved slots, and runs the audit.
void books_balance(void);
void books_free(void);

#endif
