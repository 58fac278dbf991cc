#include "cleaning.h"

#include "documents/commits.h"
#include "documents/owner.h"
#include "report.h"
#include "transaction/transaction.h"

typedef struct {
    ChestCleaned *tell;
    void *context;
    bool is_cleaning;
} Onlooker;

static const AttachmentType ONLOOKER = {sizeof(Onlooker)};

void cleaning_watch(Engine *engine, ChestCleaned *tell, void *context) {
    *(Onlooker *)attachment_get(&engine->attachments, &ONLOOKER) = (Onlooker){tell, context};
}

// The clean-up changes one owner, as an erasure that nobody has asked for.
static void note_cause(Engine *engine, const Committed *committed) {
    Onlooker *onlooker = attachment_get(&engine->attachments, &ONLOOKER);
    onlooker->is_cleaning =
        !committed->origin.by && slice_is(slice_of(committed->origin.cause), "erase");
}

static void note_owner(Engine *engine, Owner *owner) {
    Onlooker *onlooker = attachment_get(&engine->attachments, &ONLOOKER);
    if (onlooker->is_cleaning) {
        onlooker->is_cleaning = false;
        Slice name = cached_name(&owner->cached);
        CHECK("erasure", owner_kind(owner) == OWNER_CHEST, "the clean-up changes what %.*s has",
              SLICE_ARGS(name));
        onlooker->tell(onlooker->context, name, (int64_t)commits_count_outputs(engine));
    }
}

const Feature CLEANING_ONLOOKER = {.slots_changed = note_cause, .owner_changed = note_owner};
