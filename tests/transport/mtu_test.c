// The library and a real server, over a path with an MTU of 1,280 that drops fragments.
#include "cmocka_all.h"
#include "narrow_path.h"
#include "os/file.h"
#include "random.h"
#include "test_client.h"

#include <string.h>
#include <time.h>

enum { ITEMS = 2000, PROMISED_MTU = 1200 };

// Its names are random, so that it stays large when it is compressed.
static void write_catalog(const char *path) {
    uint64_t random = 1;
    Buffer text = {0};
    buffer_printf(&text, "{\"items\": [");
    for (int id = 1; id <= ITEMS; id++) {
        buffer_printf(&text, "%s{\"id\": %d, \"key\": \"item%d\", \"name\": \"", id > 1 ? "," : "",
                      id, id);
        for (int i = 0; i < 60; i++) {
            buffer_put(&text, 'a' + random_below(&random, 26), 1);
        }
        buffer_printf(&text, "\"}");
    }
    buffer_printf(&text, "]}");
    REQUIRE(file_write_private(path, buffer_slice(&text), &(Problem){""}));
    buffer_free(&text);
}

// An import of over 16 KiB, which goes up in messages of nearly that size.
static Buffer long_import(void) {
    Buffer text = {0};
    buffer_printf(&text, "{\"slots\": [");
    for (int slot = 0; slot < 8; slot++) {
        buffer_printf(&text, "%s{\"slot\": %d, \"item\": \"item%d\", \"data\": \"%04000d\"}",
                      slot ? "," : "", slot, ITEMS, slot);
    }
    buffer_printf(&text, "]}");
    return text;
}

static const CofferEvent *await(CofferClient *client, NarrowPath *path, CofferEventType type) {
    for (int64_t started_ms = test_now_ms();; test_keep_waiting(started_ms, "an event")) {
        narrow_path_relay(path);
        assert_in_range(MAX_OF(path->longest_up, path->longest_down), 0, PROMISED_MTU);
        for (const CofferEvent *event; (event = coffer_poll(client));) {
            if (event->type == type) {
                return event;
            }
        }
    }
}

static void a_large_catalog_comes_down_and_an_import_goes_up(void **state) {
    (void)state;
    TestServer *server = test_server_create((const char *[]){"--dev", "--catalog", NULL});
    char *catalog = alloc_printf("%s/catalog.json", server->folder);
    write_catalog(catalog);
    LIST_ADD(server->options, catalog);
    test_server_start(server);
    NarrowPath path = narrow_path_open(nth_loopback(1, 0), server->port);

    char ticket[COFFER_TICKET_BYTES];
    coffer_make_ticket(ticket, coffer_dev_secret(), "game", COFFER_GAME, time(NULL) + 600);
    char *address = alloc_printf("127.0.0.1:%u", path.entrance.port);
    CofferClient *client = coffer_create();
    coffer_set_timeout(client, TEST_PATIENCE_MS);
    assert_int_equal(coffer_connect(client, address, ticket), COFFER_OK);
    await(client, &path, COFFER_EVENT_CONNECTED);
    assert_non_null(coffer_find_item(client, "item2000"));

    Buffer import = long_import();
    coffer_import(client, coffer_player("alice"), buffer_text(&import), import.size);
    assert_int_equal(await(client, &path, COFFER_EVENT_ANSWER)->reason, COFFER_OK);
    assert_int_equal(path.longest_up, PROMISED_MTU);
    assert_int_equal(path.longest_down, PROMISED_MTU);

    buffer_free(&import);
    free(address);
    coffer_destroy(client);
    narrow_path_close(&path);
    test_server_destroy(server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_catalog_comes_down_and_an_import_goes_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
