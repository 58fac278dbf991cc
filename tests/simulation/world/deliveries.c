#include "deliveries.h"

#include "base/text.h"
#include "documents/commits.h"
#include "mailings/mailing.h"
#include "transaction/transaction.h"

typedef struct {
    Delivered *tell;
    void *context;
    Map counts; // of each mailing's letters, at the last look
} Onlooker;

static void release_onlooker(void *onlooker) {
    map_clear(&((Onlooker *)onlooker)->counts, free);
}

static const AttachmentType ONLOOKER = {sizeof(Onlooker), release_onlooker};

void deliveries_watch(Engine *engine, Delivered *tell, void *context) {
    *(Onlooker *)attachment_get(&engine->attachments, &ONLOOKER) = (Onlooker){tell, context};
}

// Returns the number of a mailing whose count has changed, or 0.
static int64_t look(Engine *engine) {
    Onlooker *onlooker = attachment_get(&engine->attachments, &ONLOOKER);
    int64_t number = 0;
    MAP_EACH (entry, *world_list(engine->world, &MAILINGS_LIST)) {
        uint64_t *count = map_counter(&onlooker->counts, map_key(entry));
        if (*count != *(const uint64_t *)map_value(entry)) {
            *count = *(const uint64_t *)map_value(entry);
            text_to_int(map_key(entry), &number);
        }
    }
    return number;
}

// The first tick after a start delivers nothing, and shows the counts that were saved.
static void look_at_tick(Engine *engine) {
    look(engine);
}

static void note_delivery(Engine *engine, const Committed *committed) {
    if (!slice_is(slice_of(committed->origin.cause), "mail_all") || committed->moves->count == 0) {
        return;
    }
    Delivery delivery = {look(engine)};
    int listed = 0;
    LIST_EACH (i, *committed->moves) { // which are in the order of their serials
        int player = holder_named(OWNER_PLAYER, committed->moves->at[i].to.name);
        if (!(listed & 1 << player)) {
            listed |= 1 << player;
            delivery.players[delivery.count++] = player;
        }
    }
    const Onlooker *onlooker = attachment_get(&engine->attachments, &ONLOOKER);
    onlooker->tell(onlooker->context, delivery, (int64_t)commits_count_outputs(engine));
}

const Feature DELIVERIES_ONLOOKER = {.tick = look_at_tick, .committed = note_delivery};
