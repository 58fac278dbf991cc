// A full ledger folds its oldest records, so whoever could fill it could erase everybody's history.
// Each player may write 1/32 of its size at once, and then 1/8 of it in the time that records are
// kept. What they have written is saved with them. Each name of support has such a share too, but
// only in memory.
#ifndef COFFER_LEDGER_SHARE_H
#define COFFER_LEDGER_SHARE_H

#include "documents/owner.h"

extern const OwnerCells LEDGER_SHARE_CELLS[];

void ledger_share_charge(Engine *engine, Owner *player, int64_t record_bytes);
// The time on the world clock from which the player may make another record.
int64_t ledger_share_has_room_at_ms(const Engine *engine, const Owner *player);

static inline bool ledger_share_has_room(const Engine *engine, const Owner *player) {
    return ledger_share_has_room_at_ms(engine, player) <= engine->clock.now_ms;
}

// The first two, for support.
void ledger_share_charge_support(Engine *engine, const char *name, int64_t record_bytes);
int64_t ledger_share_of_support_has_room_at_ms(Engine *engine, const char *name);

#endif
