#include "replication/event_readers.h"

typedef LIST(const EventReader *) Readers;

static void release_readers(void *readers) {
    free((void *)((Readers *)readers)->at);
}

static const AttachmentType READERS = {sizeof(Readers), release_readers};

void event_readers_add(Engine *engine, const EventReader *reader) {
    Readers *readers = attachment_get(&engine->attachments, &READERS);
    LIST_ADD(*readers, reader);
}

void event_readers_remove(Engine *engine, const EventReader *reader) {
    Readers *readers = attachment_get(&engine->attachments, &READERS);
    LIST_REMOVE_VALUE(*readers, reader);
}

size_t event_readers_count(Engine *engine) {
    const Readers *readers = attachment_get(&engine->attachments, &READERS);
    return readers->count;
}

int64_t event_readers_want_after(Engine *engine) {
    const Readers *readers = attachment_get(&engine->attachments, &READERS);
    int64_t least = INT64_MAX;
    LIST_EACH (i, *readers) {
        least = MIN_OF(least, readers->at[i]->after);
    }
    return least;
}
