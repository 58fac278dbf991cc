#include "expiry.h"

#include "cleaning.h"
#include "deliveries.h"
#include "dispatch/timer_requests.h"
#include "documents/owner.h"
#include "drawing.h"
#include "wiring/features.h"

// On the engine, while expiry_run looks on.
typedef struct {
    Buffer *names;
} Onlooker;

static const AttachmentType ONLOOKER = {sizeof(Onlooker)};

static void note_pile(Engine *engine, Owner *owner, Reason reason) {
    (void)reason;
    const Onlooker *onlooker = attachment_get(&engine->attachments, &ONLOOKER);
    if (onlooker->names) {
        buffer_put_sized(onlooker->names, cached_name(&owner->cached), 1);
    }
}

Features expiry_features(void) {
    static const Feature ONLOOKING = {.owner_leaving = note_pile};
    static LIST(const Feature *) features;
    if (features.count == 0) {
        FEATURES_EACH (feature, ALL_FEATURES) {
            LIST_ADD(features, *feature);
        }
        LIST_ADD(features, &ONLOOKING);
        LIST_ADD(features, &CLEANING_ONLOOKER);
        LIST_ADD(features, &DELIVERIES_ONLOOKER);
        LIST_ADD(features, &DRAWING_ONLOOKER);
        LIST_ADD(features, NULL);
    }
    return features.at;
}

void expiry_run(Engine *engine, void (*expired)(void *context, Slice pile), void *context) {
    Buffer names = {0};
    Onlooker *onlooker = attachment_get(&engine->attachments, &ONLOOKER);
    onlooker->names = &names;
    if (engine_state(engine) == ENGINE_SERVING) {
        timer_requests_run_due(engine);
    }
    onlooker->names = NULL;
    for (Reader reader = reader_of(buffer_slice(&names)); reader.rest.size;) {
        expired(context, reader_sized(&reader, 1));
    }
    buffer_free(&names);
}
