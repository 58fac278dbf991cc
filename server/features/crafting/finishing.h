// Finishes timed crafts, for queues and furnaces alike. One craft is done by the rules, and what it
// did to each slot is noted. The crafts after it would do just the same until one of those slots
// runs out or fills up, so they are done in one go. The cost therefore follows the slots, and the
// result is that of single crafts however the time is cut into transactions.
#ifndef COFFER_FINISHING_H
#define COFFER_FINISHING_H

#include "loot/loot.h"

typedef struct {
    SlotRef ref;
    int64_t count;
} SlotUnits;

typedef LIST(SlotUnits) SlotsUnits;

// Adds the slots of those purposes that have lost units since the mark, in order.
void list_losses(const Txn *txn, size_t mark, const Inventory *inventory, Purpose purposes,
                 SlotsUnits *losses);

// Crafts of one recipe in one owner, and where their inputs come from.
typedef struct Job {
    Owner *owner;
    const Recipe *recipe;
    Order order; // a queue's
    // Takes the inputs of the next craft. It may have written to the transaction if it fails.
    bool (*take_one)(Txn *txn, const struct Job *job);
    // Whether what is left is in order, after the inputs of so many more crafts were taken.
    bool (*leaves_enough)(const Txn *txn, const struct Job *job, int64_t crafts);
} Job;

// One transaction's crafts. All zeros but for the first two is a fresh one.
typedef struct {
    Request *request;
    int64_t until_ms;  // lowered so that nothing that was made can spoil by then
    SlotsUnits taken;  // by the last single craft
    SlotsUnits filled; // likewise
    Drops drops;       // likewise
} Finishing;

// So many single crafts are enough for one transaction, since others are waiting.
enum { SINGLE_CRAFTS_MAX = 256 };

// Whether the next craft has its inputs and room. It changes nothing, so a commit's hook may ask.
bool job_can_finish(Engine *engine, const Job *job);
// Finishes it at the transaction's time. If it cannot, it returns false and has changed nothing.
bool finish_one(Finishing *finishing, const Job *job);
// Repeats that craft up to `most` times, `interval_ms` apart, and moves the transaction's time to
// the last. Returns how many it has done.
int64_t finish_more(Finishing *finishing, const Job *job, int64_t most, int64_t interval_ms);
// Tells the game what the last craft has rolled, if its recipe has loot.
void finishing_tell_of_loot(const Finishing *finishing, const Job *job);
void finishing_free(Finishing *finishing);

#endif
