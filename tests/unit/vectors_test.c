// Plays proto/vectors.txt against the real client core: it must send the client's lines byte for
// byte, and understand the server's.
#include "cmocka_all.h"
#include "core/client_core.h"
#include "hex.h"
#include "os/file.h"
#include "proto/codec.h"
#include "proto/ticket.h"
#include "wiretap.h"

#include <string.h>

typedef struct {
    Buffer file;
    char *rest;
    Buffer bytes;
    Buffer sent;
    Wiretap tap;
    CofferClient *client;
} Vectors;

static const char *next_value(Vectors *vectors, const char *word) {
    char *line = NULL;
    while ((line = strtok_r(NULL, "\n", &vectors->rest)) && line[0] == '#') {
    }
    Slice value = slice_of(line);
    assert_true(slice_strip(&value, word) && slice_strip(&value, " "));
    return (const char *)value.data;
}

static Slice next_bytes(Vectors *vectors, const char *word) {
    const char *hex = next_value(vectors, word);
    size_t size = strlen(hex) / 2;
    vectors->bytes.size = 0;
    hex_to_bytes(hex, buffer_extend(&vectors->bytes, size), size);
    return buffer_slice(&vectors->bytes);
}

static void expect_meaning(Slice sections, const char *meaning) {
    Buffer dump = {0};
    wire_dump(&dump, sections);
    assert_string_equal(buffer_text(&dump), meaning);
    buffer_free(&dump);
}

static Slice next_message(Vectors *vectors, const char *sender) {
    const char *meaning = next_value(vectors, "means");
    Buffer sections = {0};
    buffer_append(&sections, next_bytes(vectors, "sections"));
    expect_meaning(buffer_slice(&sections), meaning);
    Slice message = next_bytes(vectors, sender);
    Slice opened = strcmp(sender, "client") == 0 ? wiretap_from_client(&vectors->tap, message)
                                                 : wiretap_from_server(&vectors->tap, message);
    assert_true(slice_equal(opened, buffer_slice(&sections)));
    buffer_free(&sections);
    return message;
}

static void expect_sent(Vectors *vectors) {
    assert_true(slice_equal(next_message(vectors, "client"), buffer_slice(&vectors->sent)));
    vectors->sent.size = 0;
}

static void exchange(Vectors *vectors) {
    expect_sent(vectors);
    client_receive(vectors->client, next_message(vectors, "server"));
}

static void do_nothing(void *context) {
    (void)context;
}

static void keep_sent(void *vectors, Slice message) {
    buffer_append(&((Vectors *)vectors)->sent, message);
}

static const char *check_ticket(Vectors *vectors) {
    const char *secret = next_value(vectors, "secret");
    const char *ticket = next_value(vectors, "ticket");
    vectors->tap.secret = secret;
    char made[COFFER_TICKET_BYTES];
    assert_int_equal(coffer_make_ticket(made, secret, "alice", COFFER_PLAYER, 1900000000),
                     COFFER_OK);
    assert_string_equal(made, ticket);
    return ticket;
}

static void check_catalog(Vectors *vectors) {
    Buffer text = {0};
    while (strncmp(vectors->rest, "catalog_hash", strlen("catalog_hash")) != 0) {
        buffer_printf(&text, "%s\n", next_value(vectors, "catalog"));
    }
    assert_int_equal(digest_short(buffer_slice(&text)),
                     strtoll(next_value(vectors, "catalog_hash"), NULL, 10));
    buffer_free(&text);
}

static void check_derived_key(Vectors *vectors, const Digest *key, const char *label, size_t size) {
    Digest derived = digest_hmac(SLICE_OF_ARRAY(key->bytes), slice_of(label));
    assert_true(slice_equal(next_bytes(vectors, label), (Slice){derived.bytes, size}));
}

static void log_in(Vectors *vectors) {
    const char *ticket = check_ticket(vectors);
    Slice claims;
    Digest signature;
    assert_true(ticket_split(slice_of(ticket), &claims, &signature));
    assert_true(slice_equal(next_bytes(vectors, "signature"), SLICE_OF_ARRAY(signature.bytes)));
    check_catalog(vectors);

    uint8_t nonces[2 * NONCE_BYTES];
    for (size_t i = 0; i < sizeof nonces; i++) {
        nonces[i] = (uint8_t)i;
    }
    client_start(vectors->client, ticket);
    client_tick(vectors->client, 1);
    client_link_up(vectors->client, nonces + NONCE_BYTES);
    const char *meaning = next_value(vectors, "means");
    Slice challenge = wiretap_from_server(&vectors->tap, next_bytes(vectors, "challenge"));
    expect_meaning(challenge, meaning);
    client_receive(vectors->client, challenge);
    Slice login = {vectors->sent.data, vectors->sent.size - SEAL_TAG_BYTES};
    Digest key = seal_key(&signature, challenge, login);
    assert_true(slice_equal(next_bytes(vectors, "key"), SLICE_OF_ARRAY(key.bytes)));
    check_derived_key(vectors, &key, "client cipher", CIPHER_KEY_BYTES);
    check_derived_key(vectors, &key, "client tag", sizeof key.bytes);
    check_derived_key(vectors, &key, "server cipher", CIPHER_KEY_BYTES);
    check_derived_key(vectors, &key, "server tag", sizeof key.bytes);
}

static const CofferEvent *next_of_type(CofferClient *client, CofferEventType type) {
    const CofferEvent *event = NULL;
    while ((event = client_next_event(client)) && event->type != type) {
    }
    assert_non_null(event);
    return event;
}

static void the_client_speaks_as_the_vectors_do(void **state) {
    (void)state;
    Vectors vectors = {0};
    assert_true(file_read(SOURCE_DIR "/proto/vectors.txt", SIZE_MAX, &vectors.file, &(Problem){0}));
    vectors.rest = buffer_text(&vectors.file);
    CofferClient *client = client_create((ClientHost){&vectors, do_nothing, keep_sent, do_nothing});
    vectors.client = client;

    log_in(&vectors);
    exchange(&vectors); // login
    exchange(&vectors); // fetch
    exchange(&vectors); // join
    assert_true(coffer_item_is_placeholder(coffer_confirmed(client, coffer_main(2)).item));
    assert_int_equal(coffer_bag_stack(coffer_confirmed(client, coffer_main(1)), 1).count, 4);
    coffer_guard(client, COFFER_OWN, 7);
    coffer_right_click(client, coffer_main(0));
    exchange(&vectors);
    assert_int_equal(next_of_type(client, COFFER_EVENT_ANSWER)->reason, COFFER_OK);
    assert_int_equal(coffer_confirmed(client, coffer_cursor()).count, 3);
    coffer_verify(client);
    exchange(&vectors);
    assert_int_equal(next_of_type(client, COFFER_EVENT_ANSWER)->value, 1);
    coffer_drag(client, (CofferSlot[]){coffer_main(0), coffer_slot(COFFER_OWN, "main", 1)}, 2,
                true);
    exchange(&vectors);
    assert_int_equal(next_of_type(client, COFFER_EVENT_ANSWER)->reason, COFFER_OUTCOME_UNKNOWN);
    assert_int_equal(next_of_type(client, COFFER_EVENT_ENDED)->reason, COFFER_REPLACED);
    assert_null(strtok_r(NULL, "\n", &vectors.rest));

    client_destroy(client);
    wiretap_reset(&vectors.tap);
    buffer_free(&vectors.file);
    buffer_free(&vectors.bytes);
    buffer_free(&vectors.sent);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_client_speaks_as_the_vectors_do)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
