// A world in memory, and the two ways to ask it for something: over a link, and without one.
#ifndef COFFER_ASKING_H
#define COFFER_ASKING_H

#include "documents/owner.h"
#include "memory_host.h"

// It has the player "ann" and the chest "box". The caller 0 is the game, as "game".
Host *open_world(void);
// Resumes the caller's session, if it has one.
void log_in(Host *host, Caller *caller, const char *name, Role role);

// The sections of one request, up to a NULL.
typedef const Section *const *Sections;
#define SECTIONS(...) ((const Section *const[]){__VA_ARGS__, NULL})
#define WHY(words) SECTION_OF(WHY, why, .text = slice_of(words))

#define ALL_OF_ANN                                                                                 \
    { player_named(slice_of("ann")), .extent = EXTENT_ALL }
#define GRANT SECTION_OF(ADD, add, ALL_OF_ANN, PLANK, .count = 1)
#define KICK SECTION_OF(KICK, kick, .player = slice_of("ann"))

Reason ask_over_link(Host *host, Caller *caller, Sections sections);
WireAnswer ask_without_link(Host *host, const char *name, Role role, Sections sections);

#endif
