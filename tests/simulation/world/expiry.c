#include "expiry.h"

#include "catch_ups.h"
#include "cleaning.h"
#include "deliveries.h"
#include "documents/commits.h"
#include "drawing.h"
#include "transaction/transaction.h"
#include "wiring/features.h"

typedef struct {
    PileExpired *tell;
    void *context;
} Onlooker;

static const AttachmentType ONLOOKER = {sizeof(Onlooker)};

void expiry_watch(Engine *engine, PileExpired *tell, void *context) {
    *(Onlooker *)attachment_get(&engine->attachments, &ONLOOKER) = (Onlooker){tell, context};
}

static void note_pile(Engine *engine, const Committed *committed) {
    const Owners *owners = transaction_staged_owners(engine);
    if (slice_is(slice_of(committed->origin.cause), "expiry") && owners->count) {
        const Onlooker *onlooker = attachment_get(&engine->attachments, &ONLOOKER);
        onlooker->tell(onlooker->context, cached_name(&owners->at[0]->cached),
                       (int64_t)commits_count_outputs(engine));
    }
}

Features expiry_features(void) {
    static const Feature ONLOOKING = {.slots_changed = note_pile};
    static LIST(const Feature *) features;
    if (features.count == 0) {
        FEATURES_EACH (feature, ALL_FEATURES) {
            LIST_ADD(features, *feature);
        }
        LIST_ADD(features, &ONLOOKING);
        LIST_ADD(features, &CLEANING_ONLOOKER);
        LIST_ADD(features, &DELIVERIES_ONLOOKER);
        LIST_ADD(features, &DRAWING_ONLOOKER);
        LIST_ADD(features, &CATCH_UPS_ONLOOKER);
        LIST_ADD(features, NULL);
    }
    return features.at;
}
