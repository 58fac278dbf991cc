#include "drawing.h"

#include "dispatch/request.h"
#include "documents/world.h"
#include "loot/rolling.h"
#include "model.h"
#include "report.h"
#include "sessions/connection.h"

static struct {
    const Engine *engine;
    RollDrawn *tell;
    void *context;
    int64_t transaction; // in which that roll was drawn
    DrawnRoll roll;
} onlooker;

void drawing_watch(const Engine *engine, RollDrawn *tell, void *context) {
    onlooker.engine = engine;
    onlooker.tell = tell;
    onlooker.context = context;
    onlooker.transaction = 0;
}

static Lot lot_of_stack(Stack stack) {
    Tags tags = stack_tags(stack);
    TagList list = {tags.count};
    for (size_t i = 0; i < tags.count; i++) {
        list.at[i] = (WireTag){slice_of(tags.at[i].name), tags.at[i].value};
    }
    return (Lot){stack.count, .item = item_keyed(slice_of(stack.item->key)),
                 .tags = tags_gather(&list)};
}

// The linker puts the second in place of the product's function, which becomes the first.
// NOLINTBEGIN(bugprone-reserved-identifier)
void __real_roll_table(const LootTable *table, Draws *draws, Drops *drops);
void __wrap_roll_table(const LootTable *table, Draws *draws, Drops *drops);

void __wrap_roll_table(const LootTable *table, Draws *draws, Drops *drops) {
    __real_roll_table(table, draws, drops);
    DrawnRoll *roll = &onlooker.roll;
    int64_t transaction = onlooker.engine->world->counters.transactions;
    roll->times = onlooker.transaction == transaction ? roll->times + 1 : 1;
    onlooker.transaction = transaction;
    roll->table = key_index(LOOT_TABLE_KEYS, LOOT_TABLES, slice_of(table->key));
    roll->haul.count = 0;
    MAP_EACH (entry, drops->lots) {
        CHECK("loot", roll->haul.count < DROPPED_LOTS_MAX, "%s gives too many lots", table->key);
        roll->haul.lots[roll->haul.count++] = lot_of_stack(*(const Stack *)map_value(entry));
    }
}
// NOLINTEND(bugprone-reserved-identifier)

static void tell_judge(Request *request, const Effect *effect) {
    (void)effect;
    const Actor *actor = request->actor;
    DrawnRoll *roll = &onlooker.roll;
    roll->catalog = request->engine->catalog->hash;
    roll->player = actor->player ? holder_named(OWNER_PLAYER, slice_of(actor->name)) : NOBODY;
    roll->key = bytes_digest(request->key);
    roll->session = bytes_digest(cached_name(&actor->connection->session->cached));
    roll->sequence = request->sequence;
    onlooker.tell(onlooker.context, roll);
}

static Reason note_request(Request *request) {
    if (onlooker.transaction != request->engine->world->counters.transactions ||
        is_query_type(request->operation.type)) { // which has no number of its own
        return REASON_OK;
    }
    CHECK("loot", !request->is_dry_run, "a dry run rolls");
    return request_later(request, (Effect){tell_judge});
}

const Feature DRAWING_ONLOOKER = {.check_request = note_request};
