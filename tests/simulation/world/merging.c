#include "merging.h"

#include "codec.h"
#include "report.h"
#include "state.h"

// How much of a connection's waiting answers has been noted, since its last message.
typedef struct {
    uint64_t bytes_emitted;
    size_t size;
} Noted;

static Noted *noted_for(Merging *merging, const Connection *connection) {
    Noted *noted = map_get(&merging->noted, MAP_KEY(connection->link));
    if (noted == NULL) {
        noted = NEW(Noted);
        map_put(&merging->noted, MAP_KEY(connection->link), noted);
    }
    if (noted->bytes_emitted != connection->bytes_emitted) {
        *noted = (Noted){connection->bytes_emitted};
    }
    return noted;
}

static void note_new_answers(Merging *merging, const Connection *connection) {
    const Groups *groups = &connection->core->groups;
    size_t held = groups->saving.outputs.count + groups->open.outputs.count;
    Noted *noted = noted_for(merging, connection);
    Reader reader = reader_of(slice_from(buffer_slice(&connection->merged), noted->size));
    while (reader.rest.size) {
        Section section;
        CHECK("protocol",
              wire_get(&reader, &section) == REASON_OK && section.type == SECTION_ANSWER,
              "what is put aside is no answer");
        merging->put_aside(merging->context, connection->link, &section.answer, (int64_t)held);
    }
    noted->size = connection->merged.size;
}

void merging_look(Merging *merging, Core *core) {
    LIST_EACH (i, core->merging) {
        const Connection *connection = connection_find(core, core->merging.at[i]);
        if (connection && connection->merged.size) {
            note_new_answers(merging, connection);
        }
    }
}
