// The ground. A pile is a chest that the server names, and that has a timer. It goes when it is
// emptied, or else when the timer fires, and the game is told of either. A request that would make
// more piles than the world or a player's share has room for is refused.
#ifndef COFFER_PILES_H
#define COFFER_PILES_H

#include "dispatch/request.h"

enum { PILES_MAX = 65536 };

extern const TimerType PILE_EXPIRY;

// Makes the next pile in the transaction, and gives its number as the answer's value. One of the
// two calls after it must follow.
Reason pile_create(Request *request, uint32_t slots, Owner **pile);
// The same, of the units, which must all fit.
Reason pile_create_of(Request *request, Stack units, Owner **pile);
// With `seconds` of 0, the pile lasts as long as the longest-lived thing in it.
void pile_finish(Request *request, Owner *pile, int64_t seconds);
// The same for what `source` dropped, which tells the game, and lets a player pick it up again.
// `count` is the event's, or 0 for that of the pile's first stack.
void pile_finish_dropped(Request *request, Owner *pile, const Inventory *source, int64_t count,
                         int64_t seconds);

// These take any owner.
bool owner_is_pile(const Engine *engine, const Owner *owner);
int64_t pile_expires_at_ms(const Engine *engine, const Owner *owner); // DUE_NEVER for no pile
bool pile_has_expired(const Engine *engine, const Owner *owner);

// For the feature's table.
Reason piles_check_room(Request *request);
void piles_note_if_emptied(Engine *engine, Owner *owner);
void piles_follow_commit(Engine *engine, const Committed *committed);
void piles_forget(Engine *engine, Owner *owner, Reason reason);
int64_t piles_count(const Engine *engine);

#endif
