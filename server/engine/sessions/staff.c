#include "sessions/staff.h"

#include <string.h>

typedef LIST(Connection *) Places;

static void release_places(void *places) {
    free(((Places *)places)->at);
}

static const AttachmentType PLACES = {sizeof(Places), release_places};

bool staff_take_place(Connection *connection) {
    const Actor *actor = &connection->actor;
    REQUIRE(actor_is_staff(actor));
    Places *places = attachment_get(&connection->engine->attachments, &PLACES);
    size_t own = 0;
    LIST_EACH (i, *places) {
        const Actor *other = &places->at[i]->actor;
        own += other->role == actor->role && strcmp(other->name, actor->name) == 0;
    }
    if (places->count >= STAFF_CONNECTIONS_MAX || own >= STAFF_CONNECTIONS_OF_A_NAME_MAX) {
        return false;
    }
    LIST_ADD(*places, connection);
    return true;
}

void staff_leave_place(Connection *connection, Reason reason) {
    (void)reason;
    if (!actor_is_staff(&connection->actor)) {
        return;
    }
    Places *places = attachment_get(&connection->engine->attachments, &PLACES);
    LIST_REMOVE_VALUE(*places, connection);
}

bool staff_is_using_session(Engine *engine, Slice id) {
    const Places *places = attachment_get(&engine->attachments, &PLACES);
    LIST_EACH (i, *places) {
        const Session *session = places->at[i]->session;
        if (session && slice_equal(cached_name(&session->cached), id)) {
            return true;
        }
    }
    return false;
}
