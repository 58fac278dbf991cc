// The clients: one for each world's game, and one for each login of a player.
#ifndef COFFER_HANDOVER_ACTORS_H
#define COFFER_HANDOVER_ACTORS_H

#include "base/map.h"
#include "books.h"

enum {
    THE_GAME = -1,
    NOTICE_MS_MAX = 2000, // that an end takes to notice a cut link
};

typedef enum { ASKED_ERRAND, ASKED_LETTERS, ASKED_VERIFY, ASKED_SUPPLY, ASKED_OTHER } Asking;

typedef struct {
    Asking asking;
    Errand *errand;
    int64_t at_ms;
} Asked;

struct Actor {
    int player; // or THE_GAME
    int world;
    CofferClient *client;
    Link *link;
    Map asked; // by request, until the answer

    int64_t started_ms;
    bool has_connected;
    bool has_ended;
    bool is_logging_out;
    bool was_cut;
    bool is_racing;      // with another login of the same player
    bool was_taken_over; // since it last connected
    int64_t mailed_ms;   // of the oldest letter that it has yet to be told of
};

void actor_start(int player, int world);
void actor_asked(Actor *actor, CofferRequest request, Asking asking, Errand *errand);
void actor_cut_link(Actor *actor);
bool actor_is_ready(const Actor *actor);

// Those that have not ended, oldest first. NULL past the last.
Actor *actor_at(size_t index);
void actors_step(void);
// When the player last had a client for that world.
int64_t actors_last_seen_ms(int player, int world);
// A letter for the player has been saved in that world.
void actors_expect_mail(int player, int world);
void actors_free(void);

#endif
