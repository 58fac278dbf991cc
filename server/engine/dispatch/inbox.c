#include "dispatch/inbox.h"

#include "dispatch/session_requests.h"
#include "dispatch/turns.h"
#include "proto/codec.h"
#include "replication/events.h"
#include "replication/joining.h"
#include "replication/news.h"
#include "replication/publish.h"
#include "replication/watching.h"
#include "sessions/login.h"
#include "sessions/players.h"

#include <string.h>
#include <utlist.h>

typedef struct Inbound {
    struct Inbound *prev, *next; // in the inbox
    int64_t arrived_us;
    size_t size;
    uint8_t bytes[];
} Inbound;

typedef struct {
    Stats *stats;
    Inbound *messages;
    size_t count;
    size_t bytes;
    bool is_held_up; // listed in HeldUp
    Buffer upload;   // for the next request
} Inbox;

// The connections that wait for their budget or share, or because they are behind in reading.
typedef LIST(LinkId) HeldUp;

static void drop_message(Inbox *inbox, Inbound *inbound) {
    REQUIRE(inbox->messages != NULL);
    DL_DELETE(inbox->messages, inbound);
    inbox->count--;
    inbox->bytes -= inbound->size;
    inbox->stats->waiting_messages--;
    free(inbound);
}

static void release_inbox(void *state) {
    Inbox *inbox = state;
    while (inbox->count) {
        drop_message(inbox, inbox->messages);
    }
    buffer_free(&inbox->upload);
}

static void release_held_up(void *held_up) {
    free(((HeldUp *)held_up)->at);
}

static const AttachmentType INBOX = {sizeof(Inbox), release_inbox};
static const AttachmentType HELD_UP = {sizeof(HeldUp), release_held_up};

static Inbox *inbox_of(const Connection *connection) {
    Inbox *inbox = attachment_find(&connection->attachments, &INBOX);
    REQUIRE(inbox != NULL);
    return inbox;
}

static void wake(void *connection) {
    inbox_advance(connection);
}

void inbox_open(Connection *connection) {
    Inbox *inbox = attachment_get(&connection->attachments, &INBOX);
    inbox->stats = connection->engine->settings.stats;
    connection->actor.waiter = (Waiter){connection, wake, login_want_player};
}

OwnerUse inbox_use_of_player(const Owner *owner) {
    const Connection *connection = player_connection(owner);
    if (connection == NULL) {
        return OWNER_UNUSED;
    }
    return inbox_of(connection)->count ? OWNER_HAS_WORK_WAITING : OWNER_IN_USE;
}

static void take_upload(Connection *connection, const WireUpload *part) {
    Buffer *upload = &inbox_of(connection)->upload;
    if (connection->actor.role != ACTOR_GAME) {
        return; // a request that takes an upload is refused to all others anyway
    }
    if (part->offset == 0) {
        upload->size = 0;
    }
    if ((size_t)part->offset != upload->size ||
        upload->size + part->bytes.size > UPLOAD_BYTES_MAX) {
        connection_end(connection, REASON_BAD_MESSAGE, false);
        return;
    }
    buffer_append(upload, part->bytes);
}

static bool handle_request(Connection *connection, IncomingRequest incoming) {
    Buffer *upload = &inbox_of(connection)->upload;
    incoming.upload = buffer_slice(upload);
    if (!session_request_handle(connection, &incoming)) {
        return false;
    }
    buffer_free(upload);
    waiter_drop_scan(&connection->actor.waiter);
    return true;
}

// Returns false if the message must be tried again.
static bool handle(Connection *connection, const Inbound *inbound) {
    Reader message = reader_of((Slice){inbound->bytes, inbound->size});
    Section first;
    if (wire_get(&message, &first)) {
        connection_end(connection, REASON_BAD_MESSAGE, false);
    } else if (first.type == SECTION_REQUEST) {
        return handle_request(connection,
                              (IncomingRequest){first.request, message.rest, inbound->arrived_us});
    } else if (first.type == SECTION_UPLOAD) {
        take_upload(connection, &first.upload);
    } else if (first.type == SECTION_FETCH) {
        joining_fetch(connection, &first.fetch);
    } else if (first.type == SECTION_JOIN) {
        joining_join(connection, &first.join);
    } else if (first.type == SECTION_GOODBYE) {
        login_goodbye(connection, first.goodbye.final);
        publish_to_others(connection->engine);
    }
    return true;
}

// What a client is due comes before its next message, so that a sync is a barrier for that too.
static bool catch_up(Connection *connection) {
    if (watches_attach(connection)) {
        publish_to_others(connection->engine);
    }
    news_announce(connection->engine);
    events_deliver(connection);
    return connection_is_served(connection);
}

static int type_of(const Inbound *inbound) {
    return wire_skip(&(Reader){.rest = {inbound->bytes, inbound->size}});
}

// NULL if none can be handled now.
static Inbound *next_message(const Inbox *inbox, Stage stage) {
    Inbound *first = inbox->messages;
    if (first == NULL || stage == STAGE_JOINED || type_of(first) != SECTION_REQUEST) {
        return first;
    }
    for (Inbound *later = first; later; later = later->next) {
        int type = type_of(later);
        if (type == SECTION_FETCH || type == SECTION_JOIN || type == SECTION_GOODBYE) {
            return later;
        }
    }
    return NULL;
}

static void continue_login(Connection *connection) {
    enum { TRY_NS = 40000 }; // for what is not counted: hashes, a load with its hold, the log
    const Work *work = &connection->engine->work;
    int64_t began_at_ns = work_ns(work);
    bool is_in = login_continue(connection);
    turn_charge(connection, TRY_NS + work_ns(work) - began_at_ns);
    if (is_in) {
        joining_welcome(connection);
        publish_to_others(connection->engine); // followers, if the ticket has changed the account
    }
}

void inbox_advance(Connection *connection) {
    Inbox *inbox = inbox_of(connection);
    const Waiter *waiter = &connection->actor.waiter;
    if (connection->stage == STAGE_PROVEN && !waiter->ticket && turn_take(connection)) {
        continue_login(connection);
    }
    while (catch_up(connection)) {
        Inbound *inbound = next_message(inbox, connection->stage);
        if (inbound == NULL || !handle(connection, inbound)) {
            break;
        }
        drop_message(inbox, inbound);
    }
    bool may_have_work = inbox->count || events_are_consumed_by(connection);
    if (may_have_work && !waiter->ticket && !inbox->is_held_up) {
        HeldUp *held_up = attachment_get(&connection->engine->attachments, &HELD_UP);
        inbox->is_held_up = true;
        LIST_ADD(*held_up, connection->link);
    }
}

void inboxes_retry(Engine *engine) {
    HeldUp *held_up = attachment_get(&engine->attachments, &HELD_UP);
    HeldUp retried = *held_up;
    *held_up = (HeldUp){0}; // for those that are held up again
    LIST_EACH (i, retried) {
        Connection *connection = connection_find(engine, retried.at[i]);
        if (connection) {
            inbox_of(connection)->is_held_up = false;
            inbox_advance(connection);
        }
    }
    free(retried.at);
}

static void enqueue(Connection *connection, Slice message) {
    Inbox *inbox = inbox_of(connection);
    ActorRole role = connection->actor.role;
    size_t bytes_max =
        role == ACTOR_GAME || role == ACTOR_SUPPORT ? GAME_INBOX_BYTES_MAX : INBOX_BYTES_MAX;
    if (inbox->count >= INBOX_MESSAGES_MAX || inbox->bytes + message.size > bytes_max) {
        connection_end(connection, REASON_FLOODING, false);
        return;
    }
    Inbound *inbound = malloc(sizeof *inbound + message.size);
    REQUIRE(inbound != NULL);
    inbound->arrived_us = connection->engine->now.steady_us;
    inbound->size = message.size;
    if (message.size) {
        memcpy(inbound->bytes, message.data, message.size);
    }
    DL_APPEND(inbox->messages, inbound);
    inbox->count++;
    inbox->bytes += message.size;
    inbox->stats->waiting_messages++;
}

// A message may hold several requests. This gives the size of the first, up to the next request
// section. Any other message is one piece.
static size_t size_of_first_piece(Slice message) {
    Reader reader = reader_of(message);
    if (wire_skip(&reader) != SECTION_REQUEST) {
        return message.size;
    }
    while (reader.rest.size) {
        size_t size = message.size - reader.rest.size;
        if (wire_skip(&reader) == SECTION_REQUEST) {
            return size;
        }
    }
    return message.size;
}

static void take_pieces(Connection *connection, Slice message) {
    do {
        size_t size = size_of_first_piece(message);
        enqueue(connection, (Slice){message.data, size});
        message = slice_from(message, size);
        inbox_advance(connection);
    } while (message.size && connection->stage != STAGE_ENDED);
}

static void open_and_take(Connection *connection, Slice message) {
    uint8_t room[CLIENT_MESSAGE_BYTES_MAX];
    Buffer sections = BUFFER_OVER(room);
    if (seal_open(&connection->seal, message, &sections)) {
        take_pieces(connection, buffer_slice(&sections));
    } else {
        connection_end(connection, REASON_BAD_MESSAGE, false);
    }
    buffer_free(&sections);
}

void inbox_receive(Connection *connection, Slice message) {
    if (message.size > CLIENT_MESSAGE_BYTES_MAX) {
        connection_end(connection, REASON_BAD_MESSAGE, false);
    } else if (connection->stage == STAGE_ANONYMOUS) {
        login_prove(connection, message);
        inbox_advance(connection);
    } else {
        open_and_take(connection, message);
    }
}
