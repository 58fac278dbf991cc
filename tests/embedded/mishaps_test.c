// What befalls a game on a player's machine, on Linux: long frames, hasty exits and bad saves.
#include "rig.h"

#include <sys/stat.h>
#include <unistd.h>

static bool is_link_held;

static void next_event_unless_held(void *endpoint, CofferLinkEvent *event) {
    if (!is_link_held) {
        coffer_server_transport()->next_event(endpoint, event);
    }
}

// Returns once the server has given up on a link that does not log in, and so on any older one.
static void outwait_the_server(CofferServer *server) {
    const CofferTransport *transport = coffer_server_transport();
    void *silent = coffer_server_endpoint(server);
    transport->dial(silent, COFFER_SERVER_LOCAL);
    for (CofferLinkEvent event = {0}; event.type != COFFER_LINK_CLOSED; rest()) {
        transport->next_event(silent, &event);
    }
    transport->destroy(silent);
}

// The game connects, polls once before the server has answered, and then loads its level.
static void a_first_login_outlasts_a_loading_screen(void) {
    CofferServer *server = start_on("loading");
    CofferTransport transport = *coffer_server_transport();
    transport.next_event = next_event_unless_held;
    CofferClient *ann = coffer_create_with_transport(&transport, coffer_server_endpoint(server));
    char ticket[COFFER_TICKET_BYTES];
    coffer_server_make_ticket(server, ticket, "ann", COFFER_PLAYER, 3600);
    coffer_connect(ann, COFFER_SERVER_LOCAL, ticket);
    is_link_held = true;
    CHECK(coffer_poll(ann) == NULL);
    is_link_held = false;
    outwait_the_server(server);
    await_event(ann, COFFER_EVENT_CONNECTED);
    coffer_destroy(ann);
    coffer_server_stop(server);
}

// The logout and the stop race to the server's thread, so it takes several runs.
static void a_logout_just_before_the_stop_counts(void) {
    for (int run = 0; run < 20; run++) {
        CofferServer *server = start_on("quitting");
        CofferClient *ann = log_in_locally(server, "ann", COFFER_PLAYER);
        CHECK(!coffer_has_flag(ann, "at_the_anvil"));
        CofferClient *game = log_in_locally(server, "game", COFFER_GAME);
        coffer_with_session(game);
        value_of(game, coffer_allow_flag(game, "at_the_anvil", "ann", 0));
        value_of(ann, coffer_sync(ann));
        CHECK(coffer_has_flag(ann, "at_the_anvil"));
        coffer_destroy(ann);
        coffer_destroy(game);
        coffer_server_stop(server);
    }
}

static void a_copy_that_fails_early_is_no_new_world(void) {
    CofferServer *server = start_on("source");
    CHECK(rename("source", "moved") == 0);
    CHECK(!coffer_server_copy(server, "slot", NULL, 0));
    CHECK(rename("moved", "source") == 0);
    CofferServerOptions slot = {sizeof slot, "slot", NULL, CATALOG};
    CHECK(coffer_server_start(&slot, NULL, 0) == NULL);
    CHECK(coffer_server_copy(server, "slot", NULL, 0));
    coffer_server_stop(start_on("slot"));
    coffer_server_stop(server);
}

// As when a launcher replaces the folder that the game was started in.
static void whole_paths_need_no_current_directory(void) {
    char home[4096];
    char save[sizeof home + 16];
    CHECK(getcwd(home, sizeof home) != NULL);
    snprintf(save, sizeof save, "%s/whole", home);
    CHECK(mkdir("gone", 0700) == 0 && chdir("gone") == 0 && rmdir("../gone") == 0);
    coffer_server_stop(start_on(save));
    refuses_to_start(&(CofferServerOptions){sizeof(CofferServerOptions), save, "catalog.json"},
                     "current directory");
    CHECK(chdir(home) == 0);
}

static void overwrite(const char *path, long offset, const char *bytes) {
    FILE *file = fopen(path, "r+b");
    CHECK(file && fseek(file, offset, SEEK_SET) == 0 && fputs(bytes, file) >= 0);
    CHECK(fclose(file) == 0);
}

static void a_save_that_cannot_be_served_gets_a_cause(void) {
    enum { FORMAT_OFFSET = 63 }; // the low byte of SQLite's user_version
    CofferServerOptions options = {sizeof options, "unfit"};
    options.catalog_text = "{\"items\": [{\"key\": \"coin\", \"was\": [\"gold\"]}]}";
    CofferServer *server = coffer_server_start(&options, NULL, 0);
    CHECK(server != NULL);
    coffer_server_stop(server);
    options.catalog_text = "{\"items\": [{\"key\": \"coin\"}, {\"key\": \"gold\"}]}";
    refuses_to_start(&options, "cannot both be items");

    overwrite("unfit/coffer.db", FORMAT_OFFSET, "\x7F");
    refuses_to_start(&options, "newer Coffer");
    overwrite("unfit/coffer.db", 0, "no database");
    refuses_to_start(&options, "is damaged");
}

int main(void) {
    RUN(a_first_login_outlasts_a_loading_screen);
    RUN(a_logout_just_before_the_stop_counts);
    RUN(a_copy_that_fails_early_is_no_new_world);
    RUN(whole_paths_need_no_current_directory);
    RUN(a_save_that_cannot_be_served_gets_a_cause);
    return 0;
}
