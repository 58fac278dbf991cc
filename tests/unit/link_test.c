// What passes over a client's link, and what the client does when too little passes.
#include "cmocka_all.h"
#include "memory_world.h"
#include "wiretap.h"

#define CATALOG "{\"items\": [{\"key\": \"moonstone\", \"max_stack\": 9}]}"

enum { TIMEOUT_MS = 5000, MESSAGE_MS = 3 * TIMEOUT_MS, WELCOME_MS = 6 * TIMEOUT_MS, TICK_MS = 100 };
// The server's messages, in the order of a first login.
enum { CHALLENGE, WELCOME, CATALOG_PART, SNAPSHOT };

// Somebody on the path.
typedef struct {
    Wiretap tap;
    Buffer captured;
    Buffer opened;
    size_t passed;   // of the server's messages
    size_t pass_max; // after which they are all lost, though the link stays up
    size_t largest;
} Path;

static void capture_sent(Guest *guest, Slice message) {
    Path *path = guest->context;
    buffer_append(&path->captured, message);
    buffer_append(&path->opened, wiretap_from_client(&path->tap, message));
    guest_send(guest, message);
}

static void capture_arrived(Guest *guest, Slice message) {
    Path *path = guest->context;
    if (guest->bytes_delivered == message.size) {
        wiretap_reset(&path->tap); // a new link
    }
    buffer_append(&path->captured, message);
    buffer_append(&path->opened, wiretap_from_server(&path->tap, message));
    path->largest = MAX_OF(path->largest, message.size);
    if (path->passed < path->pass_max) {
        path->passed++;
        client_receive(guest->client, message);
    }
}

static Guest *invite_over(MemoryWorld *world, CofferRole role, Path *path, size_t pass_max) {
    *path = (Path){.tap.secret = MEMORY_SECRET, .pass_max = pass_max};
    Guest *guest = memory_world_invite(world, role == COFFER_GAME ? "game" : "ann", role);
    guest->path.sent = capture_sent;
    guest->path.arrived = capture_arrived;
    guest->context = path;
    guest->keeps_events = true;
    memory_world_settle(world);
    return guest;
}

static void path_free(Path *path) {
    wiretap_reset(&path->tap);
    buffer_free(&path->captured);
    buffer_free(&path->opened);
}

static bool holds(const Buffer *bytes, const char *word) {
    for (size_t at = 0; at < bytes->size; at++) {
        if (slice_starts_with(slice_from(buffer_slice(bytes), at), word)) {
            return true;
        }
    }
    return false;
}

static const CofferEvent *next_of_type(const Guest *guest, CofferEventType type) {
    const CofferEvent *event = NULL;
    while ((event = client_next_event(guest->client)) && event->type != type) {
    }
    return event;
}

// Returns how long it took, on the world's clock.
static int64_t await_event(const Guest *guest, CofferEventType type, CofferReason reason) {
    for (int64_t waited_ms = 0; waited_ms < 10 * (int64_t)WELCOME_MS; waited_ms += TICK_MS) {
        const CofferEvent *event = next_of_type(guest, type);
        if (event) {
            assert_int_equal(event->reason, reason);
            return waited_ms;
        }
        memory_world_wait(guest->world, TICK_MS);
    }
    fail_msg("the event never came");
    return -1;
}

static void a_capture_shows_no_item_letter_or_chest(void **state) {
    (void)state;
    MemoryWorld *world = memory_world_create(memory_catalog(CATALOG));
    Path paths[2];
    CofferClient *game = invite_over(world, COFFER_GAME, &paths[0], SIZE_MAX)->client;
    CofferClient *ann = invite_over(world, COFFER_PLAYER, &paths[1], SIZE_MAX)->client;
    coffer_create_chest(game, "smugglers_cave", NULL, 4, true);
    coffer_mail_new(game, "ann", "Meet me at dawn", "moonstone", 1);
    coffer_supply(game, "moonstone");
    memory_world_settle(world);
    coffer_open(ann, "smugglers_cave");
    coffer_list_letters(ann, NULL);
    coffer_list_stocks(ann, "nowhere", COFFER_SHOP_SELLS, "moonstone");
    memory_world_settle(world);
    memory_world_destroy(world);
    const char *words[] = {"moonstone", "smugglers_cave", "Meet me at dawn"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        for (size_t word = 0; word < COUNT_OF(words); word++) {
            assert_true(holds(&paths[i].opened, words[word]));
            assert_false(holds(&paths[i].captured, words[word]));
        }
        path_free(&paths[i]);
    }
}

static void a_first_login_ends_at_whichever_stage_it_is_stuck(void **state) {
    (void)state;
    const int64_t deadlines_ms[] = {[CHALLENGE] = TIMEOUT_MS,
                                    [WELCOME] = WELCOME_MS,
                                    [CATALOG_PART] = MESSAGE_MS,
                                    [SNAPSHOT] = MESSAGE_MS};
    for (size_t lost = CHALLENGE; lost <= SNAPSHOT; lost++) {
        MemoryWorld *world = memory_world_create(memory_catalog(CATALOG));
        Path path;
        Guest *ann = invite_over(world, COFFER_PLAYER, &path, lost);
        assert_in_range(await_event(ann, COFFER_EVENT_ENDED, COFFER_UNREACHABLE),
                        deadlines_ms[lost], deadlines_ms[lost] + 2 * (int64_t)TICK_MS);
        memory_world_destroy(world);
        path_free(&path);
    }
}

static void a_first_login_that_keeps_losing_its_link_ends(void **state) {
    (void)state;
    MemoryWorld *world = memory_world_create(memory_catalog(CATALOG));
    Path path;
    Guest *ann = invite_over(world, COFFER_PLAYER, &path, CATALOG_PART);
    int links = 0;
    for (; coffer_state(ann->client) == COFFER_CONNECTING; links++) {
        assert_in_range(links, 0, 20);
        guest_lose_link(ann);
        path.passed = 0;
        memory_world_wait(world, 2000);
    }
    assert_in_range(links, 2, 20);
    await_event(ann, COFFER_EVENT_ENDED, COFFER_CONNECTION_LOST);
    memory_world_destroy(world);
    path_free(&path);
}

static void the_games_own_reconnection_never_ends_a_first_login(void **state) {
    (void)state;
    MemoryWorld *world = memory_world_create(memory_catalog(CATALOG));
    Path path;
    Guest *ann = invite_over(world, COFFER_PLAYER, &path, CATALOG_PART);
    for (int64_t waited_ms = 0; waited_ms < 2 * (int64_t)MESSAGE_MS; waited_ms += TIMEOUT_MS) {
        coffer_reconnect(ann->client);
        assert_null(next_of_type(ann, COFFER_EVENT_ENDED));
        path.passed = 0;
        memory_world_wait(world, TIMEOUT_MS);
    }
    path.pass_max = SIZE_MAX;
    coffer_reconnect(ann->client);
    await_event(ann, COFFER_EVENT_CONNECTED, COFFER_OK);
    memory_world_destroy(world);
    path_free(&path);
}

static void a_reload_that_is_stuck_costs_the_link_but_not_the_session(void **state) {
    (void)state;
    MemoryWorld *world = memory_world_create(memory_catalog(CATALOG));
    Path path;
    Guest *ann = invite_over(world, COFFER_PLAYER, &path, SNAPSHOT + 2);
    memory_world_reload(world, memory_catalog("{\"items\": [{\"key\": \"sunstone\"}]}"));
    assert_in_range(await_event(ann, COFFER_EVENT_DISCONNECTED, COFFER_UNREACHABLE), MESSAGE_MS,
                    MESSAGE_MS + TICK_MS);
    path.pass_max = SIZE_MAX;
    await_event(ann, COFFER_EVENT_CONNECTED, COFFER_OK);
    assert_non_null(coffer_find_item(ann->client, "sunstone"));
    memory_world_destroy(world);
    path_free(&path);
}

static void a_loading_screen_is_no_missed_deadline(void **state) {
    (void)state;
    MemoryWorld *world = memory_world_create(memory_catalog(CATALOG));
    Path path;
    Guest *ann = invite_over(world, COFFER_PLAYER, &path, SNAPSHOT);
    memory_world_wait(world, 10 * (int64_t)MESSAGE_MS);
    assert_int_equal(coffer_state(ann->client), COFFER_CONNECTING);
    assert_int_equal(ann->link, 1);
    memory_world_destroy(world);
    path_free(&path);
}

static Catalog *catalog_of_gems(int count) {
    Buffer text = {0};
    buffer_printf(&text, "{\"items\": [{\"key\": \"moonstone\"}");
    for (int i = 0; i < count; i++) {
        buffer_printf(&text, ",{\"key\": \"gem%d\", \"description\": \"It is worth %d gold.\"}", i,
                      i * 7);
    }
    buffer_printf(&text, "]}");
    Catalog *catalog = memory_catalog(buffer_text(&text));
    buffer_free(&text);
    return catalog;
}

static void a_catalog_comes_compressed_and_is_not_fetched_again(void **state) {
    (void)state;
    Catalog *catalog = catalog_of_gems(5000);
    MemoryWorld *world = memory_world_create(catalog);
    Path path;
    Guest *ann = invite_over(world, COFFER_PLAYER, &path, SIZE_MAX);
    assert_string_equal(coffer_catalog_text(ann->client), buffer_text(&catalog->published));
    assert_in_range(path.captured.size, 1, catalog->published.size / 4);

    Guest *bob = memory_world_invite(world, "bob", COFFER_PLAYER);
    assert_int_equal(coffer_offer_catalog(bob->client, coffer_catalog_text(ann->client)),
                     COFFER_OK);
    memory_world_settle(world);
    assert_non_null(coffer_find_item(bob->client, "gem4999"));
    assert_in_range(bob->bytes_delivered, 1, 1000);
    memory_world_destroy(world);
    path_free(&path);
}

static void a_large_update_comes_in_messages_that_any_kit_can_hold(void **state) {
    (void)state;
    enum { SLOTS = 100 };
    MemoryWorld *world = memory_world_create(memory_catalog(CATALOG));
    CofferClient *game = memory_world_invite(world, "game", COFFER_GAME)->client;
    Path path;
    CofferClient *ann = invite_over(world, COFFER_PLAYER, &path, SIZE_MAX)->client;
    coffer_create_chest(game, "box", NULL, SLOTS, true);
    char *data = alloc_printf("\"%04000d\"", 0);
    for (int slot = 0; slot < SLOTS; slot++) {
        coffer_with_data(game, data);
        coffer_set_slot(game, coffer_chest("box"), NULL, slot, "moonstone", 1);
    }
    memory_world_settle(world);
    coffer_open(ann, "box");
    memory_world_settle(world);
    CofferSlot last = coffer_slot(coffer_find_chest(ann, "box"), NULL, SLOTS - 1);
    assert_string_equal(coffer_stack_data(coffer_confirmed(ann, last)), data);
    assert_in_range(path.largest, UPDATE_PART_BYTES, 256 * 1024);

    // A join's are smaller still, since each has a deadline.
    path.largest = 0;
    memory_world_reload(world, memory_catalog("{\"items\": [{\"key\": \"sunstone\"}]}"));
    assert_int_equal(coffer_state(ann), COFFER_READY);
    assert_string_equal(coffer_stack_data(coffer_confirmed(ann, last)), data);
    assert_in_range(path.largest, JOIN_PART_BYTES, 16 * 1024);
    free(data);
    memory_world_destroy(world);
    path_free(&path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_capture_shows_no_item_letter_or_chest),
        cmocka_unit_test(a_first_login_ends_at_whichever_stage_it_is_stuck),
        cmocka_unit_test(a_first_login_that_keeps_losing_its_link_ends),
        cmocka_unit_test(the_games_own_reconnection_never_ends_a_first_login),
        cmocka_unit_test(a_reload_that_is_stuck_costs_the_link_but_not_the_session),
        cmocka_unit_test(a_loading_screen_is_no_missed_deadline),
        cmocka_unit_test(a_catalog_comes_compressed_and_is_not_fetched_again),
        cmocka_unit_test(a_large_update_comes_in_messages_that_any_kit_can_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
