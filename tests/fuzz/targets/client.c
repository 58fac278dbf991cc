// The wire from server to client. The server holds the secret and says what it likes, while a game
// makes requests and draws what the client believes.
#include "fuzz.h"
#include "game_loop.h"
#include "proto/gzip.h"
#include "proto/seal.h"
#include "samples.h"

enum { SEND_SEALED, SEND_RAW, CHALLENGE, SEND_CATALOG, REQUEST, PASS_TIME, DROP_LINK, ACTIONS };
enum { CHEST = 7 };

static const uint8_t NONCE[NONCE_BYTES] = {1};

typedef struct {
    CofferClient *client;
    Digest signature;
    Seal seal;
    Slice latest_raw; // which is the challenge, if the client answers it
    bool is_dialling;
    int64_t now_ms;
} Server;

static void on_dial(void *server) {
    ((Server *)server)->is_dialling = true;
}

static void on_message(void *context, Slice message) {
    Server *server = context;
    if (!seal_has_keys(&server->seal)) {
        Slice login = {message.data, message.size - SEAL_TAG_BYTES};
        Digest key = seal_key(&server->signature, server->latest_raw, login);
        seal_start(&server->seal, END_SERVER, &key);
    }
    Buffer sections = {0};
    REQUIRE(seal_open(&server->seal, message, &sections));
    require_well_formed(buffer_slice(&sections));
    buffer_free(&sections);
}

static void on_hang_up(void *context) {
    Server *server = context;
    server->is_dialling = false;
    seal_stop(&server->seal);
}

static void pass_time(Server *server, int64_t ms) {
    server->now_ms += ms;
    client_tick(server->client, server->now_ms);
    if (server->is_dialling) {
        server->is_dialling = false;
        client_link_up(server->client, NONCE);
    }
}

// Frees the message.
static void send_sealed(Server *server, Buffer *message) {
    if (seal_has_keys(&server->seal)) {
        seal_close(&server->seal, message, 0);
        client_receive(server->client, buffer_slice(message));
    }
    buffer_free(message);
}

static void send_raw(Server *server, Slice message) {
    server->latest_raw = message;
    client_receive(server->client, message);
}

static void challenge(Server *server) {
    Buffer message = {0};
    seal_put_challenge(&message, SLICE_OF_ARRAY(NONCE));
    send_raw(server, buffer_slice(&message));
    buffer_free(&message);
}

// No fuzzer would find the gzip of its own text.
static void send_catalog(Server *server, Slice text) {
    Buffer message = {0};
    Buffer packed = {0};
    int64_t hash = digest_short(text);
    if (text.size && text.size <= CATALOG_PART_BYTES) {
        WIRE_PUT(&message, CATALOG, catalog, hash, (int64_t)text.size);
        send_sealed(server, &message);
        gzip_compress(&packed, text);
        WIRE_PUT(&message, CATALOG_PART, catalog_part, hash, 0, buffer_slice(&packed));
        send_sealed(server, &message);
    }
    buffer_free(&packed);
}

static void take_step(Server *server, Step step) {
    Buffer message = {0};
    switch (step.action % ACTIONS) {
    case SEND_SEALED:
        buffer_append(&message, step.bytes);
        send_sealed(server, &message);
        break;
    case SEND_RAW:
        send_raw(server, step.bytes);
        break;
    case CHALLENGE:
        challenge(server);
        break;
    case SEND_CATALOG:
        send_catalog(server, step.bytes);
        break;
    case REQUEST:
        game_request(server->client, step.bytes);
        break;
    case PASS_TIME:
        pass_time(server, step_number(step));
        break;
    default:
        client_link_down(server->client, REASON_CONNECTION_LOST);
    }
}

static void start(Server *server) {
    Buffer ticket = {0};
    Slice claims;
    sample_ticket(&ticket, "alice", ROLE_PLAYER);
    REQUIRE(ticket_split(slice_of(buffer_text(&ticket)), &claims, &server->signature));
    server->client = client_create((ClientHost){server, on_dial, on_message, on_hang_up});
    coffer_set_quiet_frames(server->client, 0);
    REQUIRE(client_start(server->client, buffer_text(&ticket)) == REASON_OK);
    buffer_free(&ticket);
    pass_time(server, 1);
}

// Returns whether the client is ready in the end.
static bool converse(Slice input) {
    Server server = {0};
    start(&server);
    Reader steps = reader_of(input);
    for (Step step; step_next(&steps, &step);) {
        take_step(&server, step);
        game_draw(server.client);
    }
    bool is_ready = coffer_state(server.client) == COFFER_READY;
    client_destroy(server.client);
    return is_ready;
}

void fuzz_one(Slice input) {
    converse(input);
}

static void put_container(Buffer *out, const char *key, int64_t capacity, WireStack stack) {
    Packer stacks = {0};
    if (stack.count) {
        wire_pack(&stacks, FIELD_STACKS, &stack);
    }
    WIRE_PUT(out, CONTAINER, container, slice_of(key), capacity, wire_packed(&stacks));
    buffer_free(&stacks.bytes);
}

// An open bag with a tag, a serial and something in it.
static void put_bags(Buffer *out) {
    Buffer contents = {0};
    Packer lists[4] = {{0}};
    put_container(&contents, "contents", 4, (WireStack){1, WOOD, 2});
    wire_pack(&lists[0], FIELD_STACKS, &(WireStack){0, UINT32_MAX, 1});
    wire_pack(&lists[1], FIELD_SERIALS, &(WireSerial){0, 9});
    wire_pack(&lists[2], FIELD_TAGS, &(WireTag){slice_of("wear"), 3});
    wire_pack(&lists[3], FIELD_TRAITS,
              &(WireTraits){0, .belt = 1, wire_packed(&lists[2]), buffer_slice(&contents)});
    WIRE_PUT(out, PLACEHOLDER, placeholder, UINT32_MAX, slice_of("bag"));
    WIRE_PUT(out, CONTAINER, container, slice_of("bags"), 2, wire_packed(&lists[0]),
             wire_packed(&lists[1]), wire_packed(&lists[3]));
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        buffer_free(&lists[i].bytes);
    }
    buffer_free(&contents);
}

static void put_chest(Buffer *out, int64_t handle) {
    int64_t lost_item = (int64_t)ITEM_ID_MAX + 1;
    WIRE_PUT(out, INVENTORY, inventory, handle, {OWNER_CHEST, slice_of("box")}, 1);
    WIRE_PUT(out, PLACEHOLDER, placeholder, lost_item, slice_of("relic"));
    put_container(out, "main", 3, (WireStack){0, lost_item, 2});
}

static void put_snapshot(Buffer *out, Cause cause, int64_t wood) {
    WIRE_PUT(out, SNAPSHOT, snapshot, cause, 0);
    WIRE_PUT(out, INVENTORY, inventory, OWN_INVENTORY, {OWNER_PLAYER, slice_of("alice")}, wood,
             slice_of(DEFAULT_LAYOUT));
    put_container(out, "main", 5, (WireStack){0, WOOD, wood});
    put_container(out, "worn", 1, (WireStack){0, PLANK, wood % 2});
    put_container(out, "cursor", 1, (WireStack){0, WOOD, 2});
    put_bags(out);
    put_chest(out, CHEST);
    WIRE_PUT(out, INVENTORY, inventory, CHEST + 1, {OWNER_PLAYER, slice_of("bob")}, 0,
             slice_of(DEFAULT_LAYOUT), true);
    put_container(out, "hand", 1, (WireStack){0, WOOD, 1});
}

static void put_joining(Buffer *seed, size_t edition) {
    Buffer bytes = {0};
    Catalog *catalog = sample_catalog(edition);
    buffer_append(&bytes, buffer_slice(&catalog->published));
    catalog_destroy(catalog);
    step_put(seed, SEND_CATALOG, &bytes);
    put_snapshot(&bytes, CAUSE_JOIN, 4);
    step_put(seed, SEND_SEALED, &bytes);
}

static void put_handshake(Buffer *seed) {
    Buffer bytes = {0};
    step_put(seed, CHALLENGE, NULL);
    WIRE_PUT(&bytes, WELCOME, welcome, {NONCE, SESSION_ID_BYTES}, 100);
    step_put(seed, SEND_SEALED, &bytes);
    put_joining(seed, 0);
}

// A seed that the client turns away would leave the fuzzer at the door.
static void save_accepted_seed(Buffer *seed) {
    REQUIRE(converse(buffer_slice(seed)));
    seed_save(seed);
}

static void save_request_seed(unsigned kind) {
    Buffer seed = {0};
    Buffer bytes = {0};
    put_handshake(&seed);
    const uint8_t choices[] = {(uint8_t)kind, 0, 33, 1};
    buffer_append(&bytes, SLICE_OF_ARRAY(choices));
    step_put(&seed, REQUEST, &bytes);
    WIRE_PUT(&bytes, ANSWER, answer, 1, .container = slice_of("main"));
    WIRE_PUT(&bytes, ENTRY, entry, .name = slice_of("bob"));
    WIRE_PUT(&bytes, DETAIL, detail, slice_of("a fault\n"));
    put_chest(&bytes, OWN_INVENTORY);
    put_snapshot(&bytes, CAUSE_REQUEST, 5);
    WIRE_PUT(&bytes, CLOSED, closed, CHEST);
    WIRE_PUT(&bytes, RETAGGED, retagged, slice_of("sword"), 9, slice_of("wear"));
    WIRE_PUT(&bytes, EVENT, event, 1, EVENT_USED, slice_of("bob"), {0}, slice_of("wood"), 1);
    step_put(&seed, SEND_SEALED, &bytes);
    save_accepted_seed(&seed);
}

void fuzz_write_seeds(void) {
    for (unsigned kind = 0; kind < GAME_REQUEST_KINDS; kind++) {
        save_request_seed(kind);
    }
    Buffer seed = {0};
    Buffer bytes = {0};
    put_handshake(&seed);
    put_joining(&seed, 1);
    WIRE_PUT(&bytes, GOODBYE, goodbye, REASON_SHUTTING_DOWN);
    step_put(&seed, SEND_SEALED, &bytes);
    step_put_number(&seed, PASS_TIME, 1000);
    put_handshake(&seed);
    save_accepted_seed(&seed);

    seal_put_challenge(&bytes, SLICE_OF_ARRAY(NONCE));
    step_put(&seed, SEND_RAW, &bytes);
    seed_save(&seed);
}
