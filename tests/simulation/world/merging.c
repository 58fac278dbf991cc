#include "merging.h"

#include "documents/commits.h"
#include "proto/codec.h"
#include "replication/replica.h"
#include "report.h"

// How much of a connection's waiting answers has been noted, since its last message.
typedef struct {
    uint64_t bytes_sent;
    size_t size;
} Noted;

static Noted *noted_for(Merging *merging, const Connection *connection) {
    Noted *noted = map_get(&merging->noted, MAP_KEY(connection->link));
    if (noted == NULL) {
        noted = NEW(Noted);
        map_put(&merging->noted, MAP_KEY(connection->link), noted);
    }
    if (noted->bytes_sent != connection->bytes_sent) {
        *noted = (Noted){connection->bytes_sent};
    }
    return noted;
}

static void note_new_answers(Merging *merging, Connection *connection) {
    size_t held = commits_count_outputs(connection->engine);
    Noted *noted = noted_for(merging, connection);
    Reader reader =
        reader_of(slice_from(buffer_slice(&replica_of(connection)->merged.answers), noted->size));
    while (reader.rest.size) {
        Section section;
        CHECK("protocol",
              wire_get(&reader, &section) == REASON_OK && section.type == SECTION_ANSWER,
              "what is put aside is no answer");
        merging->put_aside(merging->context, connection->link, &section.answer, (int64_t)held);
    }
    noted->size = replica_of(connection)->merged.answers.size;
}

void merging_look(Merging *merging, Engine *engine) {
    LIST_EACH (i, engine->publisher->merging) {
        Connection *connection = connection_find(engine, engine->publisher->merging.at[i]);
        if (connection && replica_of(connection)->merged.answers.size) {
            note_new_answers(merging, connection);
        }
    }
}
