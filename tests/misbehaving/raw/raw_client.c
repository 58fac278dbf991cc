#include "raw_client.h"

#include <openssl/rand.h>
#include <string.h>

static Reader find(const RawClient *client, RawSection type) {
    return raw_section_find(buffer_slice(&client->link.received), type);
}

static void read_fixed(Reader *fields, uint8_t *out, size_t size) {
    Slice bytes = reader_bytes(fields, size);
    REQUIRE(!fields->failed);
    memcpy(out, bytes.data, size);
}

RawClient raw_connect(RawDoor door) {
    RawClient client = {.link = raw_link_open(door)};
    REQUIRE(raw_link_receive(&client.link));
    REQUIRE(client.link.received.size == RAW_CHALLENGE_BYTES);
    memcpy(client.challenge, client.link.received.data, RAW_CHALLENGE_BYTES);
    Reader challenge = find(&client, RAW_CHALLENGE);
    uint64_t oldest_version = reader_int(&challenge, 2);
    uint64_t newest_version = reader_int(&challenge, 2);
    REQUIRE(oldest_version <= RAW_VERSION && RAW_VERSION <= newest_version);
    read_fixed(&challenge, client.challenge_nonce, RAW_NONCE_BYTES);
    return client;
}

RawClient raw_enter(RawDoor door, const char *secret, const char *name, const char *role) {
    RawClient client = raw_connect(door);
    RawTicket ticket = raw_ticket_for(secret, name, role);
    REQUIRE(raw_log_in(&client, &ticket));
    buffer_free(&ticket.claims);
    raw_join(&client);
    return client;
}

void raw_free(RawClient *client) {
    raw_link_free(&client->link);
    buffer_free(&client->draft);
}

static Buffer *begin_draft(RawClient *client, RawSection type) {
    client->draft.size = 0;
    raw_section_begin(&client->draft, type);
    return &client->draft;
}

void raw_draft_login(RawClient *client, const RawTicket *ticket, unsigned version) {
    Buffer *login = begin_draft(client, RAW_LOGIN);
    buffer_put(login, version, 2);
    REQUIRE(RAND_bytes(buffer_extend(login, RAW_NONCE_BYTES), RAW_NONCE_BYTES) == 1);
    buffer_append(login, SLICE_OF_ARRAY(client->session));
    buffer_put_sized(login, buffer_slice(&ticket->claims), 4);
    raw_section_end(login, 0);
    client->key = raw_connection_key(&ticket->signature, SLICE_OF_ARRAY(client->challenge),
                                     buffer_slice(login));
}

void raw_draft_fetch(RawClient *client, uint64_t offset) {
    Buffer *fetch = begin_draft(client, RAW_FETCH);
    buffer_put(fetch, client->catalog_hash, 8);
    buffer_put(fetch, offset, 4);
    raw_section_end(fetch, 0);
}

void raw_draft_header(RawClient *client, uint64_t sequence) {
    Buffer *request = begin_draft(client, RAW_REQUEST);
    buffer_put(request, sequence, 8);
    buffer_put(request, client->floor, 8);
    buffer_put(request, client->catalog_hash, 8);
    raw_section_end(request, 0);
}

void raw_draft_request(RawClient *client, RawOperation operation) {
    raw_draft_header(client, ++client->sequence);
    raw_operation_put(&client->draft, &operation);
}

void raw_pad_draft(RawClient *client, size_t size) {
    size_t start = raw_section_begin(&client->draft, RAW_FROM_THE_FUTURE);
    size_t padding = size - RAW_TAG_BYTES - client->draft.size;
    memset(buffer_extend(&client->draft, padding), 0, padding);
    raw_section_end(&client->draft, start);
}

void raw_seal(RawClient *client) {
    if (client->sent_count > 0) {
        raw_cipher(&client->key, RAW_BY_CLIENT, client->sent_count, &client->draft);
    }
    RawKey tag =
        raw_tag(&client->key, RAW_BY_CLIENT, client->sent_count++, buffer_slice(&client->draft));
    buffer_append(&client->draft, (Slice){tag.bytes, RAW_TAG_BYTES});
}

void raw_send_draft(RawClient *client) {
    raw_link_send(&client->link, buffer_slice(&client->draft));
}

void raw_send(RawClient *client) {
    raw_seal(client);
    raw_send_draft(client);
}

static bool receive_message(RawClient *client) {
    if (!raw_link_receive(&client->link)) {
        return false;
    }
    Buffer *message = &client->link.received;
    REQUIRE(message->size >= RAW_TAG_BYTES);
    message->size -= RAW_TAG_BYTES;
    RawKey tag =
        raw_tag(&client->key, RAW_BY_SERVER, client->received_count, buffer_slice(message));
    REQUIRE(memcmp(tag.bytes, message->data + message->size, RAW_TAG_BYTES) == 0);
    raw_cipher(&client->key, RAW_BY_SERVER, client->received_count++, message);

    Reader goodbye = find(client, RAW_GOODBYE);
    if (!goodbye.failed) {
        client->goodbye = (unsigned)reader_int(&goodbye, 1);
        client->goodbye_is_final = reader_int(&goodbye, 1);
    }
    return true;
}

bool raw_receive(RawClient *client) {
    Buffer update = {0};
    while (receive_message(client)) {
        Reader part = find(client, RAW_UPDATE_PART);
        if (part.failed) {
            REQUIRE(update.size == 0);
            return true;
        }
        bool is_last = reader_int(&part, 1);
        buffer_append(&update, reader_sized(&part, 4));
        if (is_last) {
            buffer_free(&client->link.received);
            client->link.received = update;
            return true;
        }
    }
    buffer_free(&update);
    return false;
}

unsigned raw_await_close(RawClient *client) {
    while (raw_receive(client)) {
    }
    return client->link.close_reason;
}

static Reader await_section(RawClient *client, RawSection type) {
    while (raw_receive(client)) {
        Reader fields = find(client, type);
        if (!fields.failed) {
            return fields;
        }
    }
    return (Reader){.failed = true};
}

bool raw_await_welcome(RawClient *client) {
    Reader welcome = await_section(client, RAW_WELCOME);
    if (welcome.failed) {
        return false;
    }
    read_fixed(&welcome, client->session, RAW_SESSION_BYTES);
    Reader catalog = find(client, RAW_CATALOG);
    client->catalog_hash = reader_int(&catalog, 8);
    client->catalog_size = reader_int(&catalog, 4);
    REQUIRE(!catalog.failed);
    return true;
}

bool raw_log_in(RawClient *client, const RawTicket *ticket) {
    raw_draft_login(client, ticket, RAW_VERSION);
    raw_send(client);
    return raw_await_welcome(client);
}

static void fetch_catalog(RawClient *client) {
    Buffer text = {0};
    while (text.size < client->catalog_size) {
        raw_draft_fetch(client, text.size);
        raw_send(client);
        Reader part = await_section(client, RAW_CATALOG_PART);
        REQUIRE(reader_int(&part, 8) == client->catalog_hash);
        REQUIRE(reader_int(&part, 4) == text.size);
        raw_inflate(&text, reader_sized(&part, 4));
    }
    REQUIRE(raw_catalog_hash(buffer_slice(&text)) == client->catalog_hash);
    buffer_free(&text);
}

void raw_join(RawClient *client) {
    fetch_catalog(client);
    Buffer *join = begin_draft(client, RAW_JOIN);
    buffer_put(join, client->catalog_hash, 8);
    buffer_put(join, 0, 2); // no cheaper updates
    raw_section_end(join, 0);
    raw_send(client);
    REQUIRE(!await_section(client, RAW_SNAPSHOT).failed);
}

RawAnswer raw_await_answer(RawClient *client) {
    Reader fields = await_section(client, RAW_ANSWER);
    RawAnswer answer = {.has_snapshot = !find(client, RAW_SNAPSHOT).failed};
    answer.sequence = reader_int(&fields, 8);
    answer.reason = (unsigned)reader_int(&fields, 1);
    answer.value = reader_int(&fields, 8);
    REQUIRE(!fields.failed);
    return answer;
}

RawAnswer raw_ask_draft(RawClient *client) {
    raw_send(client);
    return raw_await_answer(client);
}

RawAnswer raw_ask(RawClient *client, RawOperation operation) {
    raw_draft_request(client, operation);
    RawAnswer answer = raw_ask_draft(client);
    REQUIRE(answer.sequence == client->sequence);
    return answer;
}
