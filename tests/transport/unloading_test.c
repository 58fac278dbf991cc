// A game's engine unloads the library while a look-up hangs, and the look-up then returns into it.
#include "cmocka_all.h"
#include "coffer.h"
#include "resolver.h"
#include "test_server.h"

#include <dlfcn.h>
#include <time.h>

typedef struct {
    void *handle;
    CofferClient *(*create)(void);
    void (*destroy)(CofferClient *);
    CofferReason (*make_ticket)(char *, const char *, const char *, CofferRole, int64_t);
    CofferReason (*connect)(CofferClient *, const char *, const char *);
    const CofferEvent *(*poll)(CofferClient *);
} Library;

static void find(const Library *library, const char *name, void *function) {
    void *found = dlsym(library->handle, name);
    REQUIRE(found != NULL);
    memcpy(function, &found, sizeof found);
}

static Library load(void) {
    Library library = {dlopen(LIBRARY_PATH, RTLD_NOW)};
    REQUIRE(library.handle != NULL);
    find(&library, "coffer_create", &library.create);
    find(&library, "coffer_destroy", &library.destroy);
    find(&library, "coffer_make_ticket", &library.make_ticket);
    find(&library, "coffer_connect", &library.connect);
    find(&library, "coffer_poll", &library.poll);
    return library;
}

static void the_library_can_be_unloaded_during_a_look_up(void **state) {
    (void)state;
    resolver_answer((ResolverAnswer){{1}, .is_held = true});
    Library library = load();
    char ticket[COFFER_TICKET_BYTES];
    library.make_ticket(ticket, "a secret that no server will ever see", "alice", COFFER_PLAYER,
                        time(NULL) + 600);
    CofferClient *client = library.create();
    assert_int_equal(library.connect(client, "game.test:7777", ticket), COFFER_OK);
    assert_null(library.poll(client));
    for (int64_t started_ms = test_now_ms(); resolver_log().held == 0;) {
        test_keep_waiting(started_ms, "the look-up");
    }
    library.destroy(client);
    assert_int_equal(dlclose(library.handle), 0);
    assert_non_null(dlopen(LIBRARY_PATH, RTLD_NOW | RTLD_NOLOAD));
    resolver_reset();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_library_can_be_unloaded_during_a_look_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
