#include "expiry.h"

#include "piles.h"
#include "state.h"

void expiry_run(Core *core, void (*expired)(void *context, Slice pile), void *context) {
    Buffer names = {0};
    MAP_EACH (entry, core->world.lists[WORLD_PILES]) {
        buffer_put_sized(&names, map_key(entry), 1);
    }
    if (core_state(core) == CORE_SERVING) {
        piles_expire(core);
    }
    for (Reader reader = reader_of(buffer_slice(&names)); reader.rest.size;) {
        Slice name = reader_sized(&reader, 1);
        if (!map_get(&core->world.lists[WORLD_PILES], name)) {
            expired(context, name);
        }
    }
    buffer_free(&names);
}
