// Each call of coffer_server.h, as a game makes it. It makes its saves in the current folder.
#include "rig.h"

#define FOREIGN_NAME "s\xC3\xA4ve \xE4\xBF\x9D\xE5\xAD\x98" // "säve 保存"

static void give_ann(CofferClient *game, int64_t gold) {
    value_of(game, coffer_add(game, coffer_player("ann"), "gold", gold));
}

static void a_save_keeps_what_was_answered(void) {
    CofferServer *server = start_on("deep/" FOREIGN_NAME);
    CHECK(coffer_server_is_ready(server));
    CofferClient *ann = log_in_locally(server, "ann", COFFER_CREATIVE_PLAYER);
    give_ann(ann, 7);
    CHECK(coffer_socket(ann) == -1);
    coffer_destroy(ann);
    coffer_server_stop(server);
    CHECK(saved_gold("deep/" FOREIGN_NAME) == 7);
}

static void bad_options_get_a_cause(void) {
    size_t size = sizeof(CofferServerOptions);
    refuses_to_start(NULL, "size");
    refuses_to_start(&(CofferServerOptions){size, .catalog_text = CATALOG}, "folder");
    refuses_to_start(&(CofferServerOptions){size, "bad"}, "catalog");
    refuses_to_start(&(CofferServerOptions){size, "bad", ""}, "empty");
    refuses_to_start(&(CofferServerOptions){size, "bad", "a.json", CATALOG}, "either");
    refuses_to_start(&(CofferServerOptions){size, "bad", "missing.json"}, "missing.json");
    refuses_to_start(&(CofferServerOptions){size, "bad", NULL, ""}, "the catalog");
    refuses_to_start(&(CofferServerOptions){size, "bad", NULL, "{\"items\": [{}]}"}, "key");
    refuses_to_start(&(CofferServerOptions){size, "bad", NULL, CATALOG, .max_players = 3501},
                     "max_players");
    CHECK(fopen("bad/lock", "r") == NULL);
    refuses_to_start(&(CofferServerOptions){size, "deep/" FOREIGN_NAME "/lock/x", NULL, CATALOG},
                     FOREIGN_NAME);
}

static void a_cause_is_cut_between_characters(void) {
    CofferServerOptions options = {sizeof options, "bad", FOREIGN_NAME ".json"};
    char whole[512];
    char cut[512];
    CHECK(coffer_server_start(&options, whole, sizeof whole) == NULL);
    size_t before = (size_t)(strstr(whole, "\xE4\xBF\x9D") - whole);
    CHECK(coffer_server_start(&options, cut, before + 3) == NULL);
    CHECK(strlen(cut) == before);
}

static void a_save_is_served_once(void) {
    CofferServer *server = start_on("once");
    CofferServerOptions again = {sizeof again, "./once/", .catalog_text = CATALOG};
    refuses_to_start(&again, "using it");
    refuses_to_start(&again, "using it"); // so the refusal has not let go of the lock
    coffer_server_stop(server);
    coffer_server_stop(start_on("once"));
}

static void two_servers_share_nothing(void) {
    CofferServer *one = start_on("one");
    CofferServer *two = start_on("two");
    CofferClient *in_one = log_in_locally(one, "ann", COFFER_CREATIVE_PLAYER);
    CofferClient *in_two = log_in_locally(two, "ann", COFFER_CREATIVE_PLAYER);
    for (int i = 0; i < 20; i++) {
        coffer_add(in_one, coffer_player("ann"), "gold", 1);
        give_ann(in_two, 100);
        coffer_poll(in_one);
    }
    CHECK(own_gold(in_one) == 20);
    coffer_destroy(in_one);

    char ticket[COFFER_TICKET_BYTES];
    coffer_server_make_ticket(one, ticket, "eve", COFFER_GAME, 60);
    coffer_server_stop(one);
    CofferClient *eve =
        coffer_create_with_transport(coffer_server_transport(), coffer_server_endpoint(two));
    coffer_connect(eve, COFFER_SERVER_LOCAL, ticket);
    CHECK(await_event(eve, COFFER_EVENT_ENDED)->reason == COFFER_BAD_PROOF);
    CHECK(own_gold(in_two) == 2000);
    coffer_destroy(eve);
    coffer_destroy(in_two);
    coffer_server_stop(two);
}

static void tickets_are_checked(void) {
    CofferServer *server = start_on("tickets");
    char ticket[COFFER_TICKET_BYTES];
    CHECK(coffer_server_make_ticket(server, ticket, "", COFFER_PLAYER, 1) == COFFER_BAD_NAME);
    CHECK(coffer_server_make_ticket(server, ticket, NULL, COFFER_PLAYER, 1) == COFFER_BAD_NAME);
    CHECK(coffer_server_make_ticket(server, ticket, "a", COFFER_PLAYER, 0) == COFFER_OUT_OF_RANGE);
    CHECK(coffer_server_make_ticket(server, ticket, "a", (CofferRole)5, 1) == COFFER_OUT_OF_RANGE);
    CHECK(*ticket == '\0');
    for (CofferRole role = COFFER_PLAYER; role <= COFFER_VIEWER; role++) {
        CHECK(coffer_server_make_ticket(server, ticket, "a", role, INT64_MAX) == COFFER_OK);
        char name[8];
        CofferRole read;
        CHECK(coffer_read_ticket(ticket, name, sizeof name, &read) == COFFER_OK && read == role);
    }
    coffer_server_stop(server);
}

static void a_client_may_outlive_its_server(void) {
    CofferServer *server = start_on("outlived");
    CofferClient *ann = log_in_locally(server, "ann", COFFER_PLAYER);
    void *unused = coffer_server_endpoint(server);
    coffer_server_stop(server);
    CHECK(await_event(ann, COFFER_EVENT_DISCONNECTED)->reason == COFFER_SHUTTING_DOWN);
    coffer_click(ann, coffer_main(0));
    coffer_reconnect(ann);
    CHECK(coffer_poll(ann) == NULL && coffer_state(ann) == COFFER_CONNECTING);
    coffer_destroy(ann);
    coffer_server_transport()->destroy(unused);
}

static void a_guest_joins_and_resumes_after_a_restart(void) {
    CofferServer *server = start_on("hosted");
    CofferClient *game = log_in_locally(server, "game", COFFER_GAME);
    char cause[256];
    CHECK(coffer_server_listen(server, "nonsense", cause, sizeof cause) == 0 && *cause);
    CHECK(coffer_server_listen(server, NULL, cause, sizeof cause) == 0 && *cause);
    int64_t port = coffer_server_listen(server, "127.0.0.1:0", cause, sizeof cause);
    CHECK(port > 0 && *cause == '\0');
    CHECK(coffer_server_listen(server, "127.0.0.1:0", cause, sizeof cause) == 0);
    CHECK(strstr(cause, "already"));
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%d", (int)port);
    CofferServer *rival = start_on("rival");
    CHECK(coffer_server_listen(rival, address, cause, sizeof cause) == 0 && strstr(cause, address));
    coffer_destroy(log_in_locally(rival, "ann", COFFER_PLAYER));
    coffer_server_stop(rival);

    CofferClient *ann = log_in_at_port(server, port, "ann");
    give_ann(game, 5);
    CHECK(own_gold(ann) == 5);
    coffer_destroy(game);
    coffer_server_stop(server);
    CHECK(await_event(ann, COFFER_EVENT_DISCONNECTED)->reason == COFFER_SHUTTING_DOWN);
    CofferRequest discard = coffer_discard_some(ann, coffer_main(0), 2);
    server = start_on("hosted");
    CHECK(coffer_server_listen(server, address, NULL, 0) == port);
    value_of(ann, discard);
    CHECK(own_gold(ann) == 3);
    coffer_destroy(ann);
    coffer_server_stop(server);
}

static void no_more_than_max_players_get_in(void) {
    CofferServerOptions options = {sizeof options, "full", NULL, CATALOG, .max_players = 1};
    CofferServer *server = coffer_server_start(&options, NULL, 0);
    CofferClient *ann = log_in_locally(server, "ann", COFFER_PLAYER);
    char ticket[COFFER_TICKET_BYTES];
    coffer_server_make_ticket(server, ticket, "bob", COFFER_PLAYER, 60);
    CofferClient *bob =
        coffer_create_with_transport(coffer_server_transport(), coffer_server_endpoint(server));
    coffer_connect(bob, COFFER_SERVER_LOCAL, ticket);
    CHECK(await_event(bob, COFFER_EVENT_ENDED)->reason == COFFER_SERVER_FULL);
    coffer_destroy(bob);
    coffer_destroy(ann);
    coffer_server_stop(server);
}

// Makes ann, and puts her gold in a pile that lasts so long.
static CofferClient *spill_gold(CofferServer *server, int64_t seconds) {
    coffer_destroy(log_in_locally(server, "ann", COFFER_PLAYER));
    CofferClient *game = log_in_locally(server, "game", COFFER_GAME);
    value_of(game, coffer_listen(game, "test"));
    give_ann(game, 3);
    value_of(game, coffer_spill(game, coffer_all_of(coffer_player("ann")), seconds));
    return game;
}

// A second server, which is not paused, shows that the time has passed.
static void nothing_ages_in_a_pause(void) {
    CofferServer *paused = start_on("paused");
    CofferServer *running = start_on("running");
    coffer_server_set_paused(paused, true);
    CofferClient *in_paused = spill_gold(paused, 1);
    CofferClient *in_running = spill_gold(running, 2);
    await_event(in_running, COFFER_EVENT_EXPIRED);
    CHECK(value_of(in_paused, coffer_supply(in_paused, "gold")) == 3);

    coffer_server_set_paused(paused, false);
    await_event(in_paused, COFFER_EVENT_EXPIRED);
    CHECK(value_of(in_paused, coffer_supply(in_paused, "gold")) == 0);
    coffer_destroy(in_paused);
    coffer_destroy(in_running);
    coffer_server_stop(paused);
    coffer_server_stop(running);
}

static void a_copy_is_a_save_of_its_own(void) {
    CofferServer *server = start_on("original");
    CofferClient *ann = log_in_locally(server, "ann", COFFER_CREATIVE_PLAYER);
    give_ann(ann, 10);
    char cause[512];
    CHECK(coffer_server_copy(server, "copies/" FOREIGN_NAME, cause, sizeof cause) && !*cause);
    give_ann(ann, 1);

    CHECK(!coffer_server_copy(server, "copies/" FOREIGN_NAME, cause, sizeof cause));
    CHECK(strstr(cause, "never overwrites"));
    CHECK(!coffer_server_copy(server, "original", cause, sizeof cause));
    CHECK(!coffer_server_copy(server, "original/lock/x", cause, sizeof cause) && *cause);
    CHECK(!coffer_server_copy(server, NULL, cause, sizeof cause) && *cause);
    CHECK(saved_gold("copies/" FOREIGN_NAME) == 10);

    // Whoever has the copy can make no ticket for the original.
    CofferServer *copy = start_on("copies/" FOREIGN_NAME);
    char ticket[COFFER_TICKET_BYTES];
    coffer_server_make_ticket(copy, ticket, "eve", COFFER_GAME, 60);
    coffer_server_stop(copy);
    CofferClient *eve =
        coffer_create_with_transport(coffer_server_transport(), coffer_server_endpoint(server));
    coffer_connect(eve, COFFER_SERVER_LOCAL, ticket);
    CHECK(await_event(eve, COFFER_EVENT_ENDED)->reason == COFFER_BAD_PROOF);
    coffer_destroy(eve);

    give_ann(ann, 1);
    coffer_destroy(ann);
    coffer_server_stop(server);
    CHECK(saved_gold("original") == 12);
}

typedef struct {
    char text[8192];
    int warnings;
} Lines;

static void keep_line(void *context, CofferLogLevel level, const char *line) {
    Lines *lines = context;
    CHECK(strchr(line, '\n') == NULL);
    lines->warnings += level == COFFER_LOG_WARNING;
    size_t size = strlen(lines->text);
    snprintf(lines->text + size, sizeof lines->text - size, "%s\n", line);
}

static void the_log_goes_to_the_game(void) {
    Lines lines = {""};
    CofferServerOptions options = {sizeof options, "logged", .log = keep_line,
                                   .log_context = &lines, .is_verbose = true};
    // As an editor on Windows saves it, with a recipe that makes gold from nothing.
    options.catalog_text = "\xEF\xBB\xBF{\"items\": [{\"key\": \"gold\", \"max_stack\": 9}],\r\n"
                           "\"recipes\": [{\"key\": \"mint\", \"inputs\": {\"gold\": 1}, "
                           "\"outputs\": {\"gold\": 2}}]}\r\n";
    CofferServer *server = coffer_server_start(&options, NULL, 0);
    CHECK(server != NULL);
    coffer_destroy(log_in_locally(server, "annabel", COFFER_PLAYER));
    coffer_server_stop(server);
    CHECK(lines.warnings == 1 && strstr(lines.text, "mint"));
    CHECK(strstr(lines.text, "serving") && strstr(lines.text, "annabel"));
    CHECK(strstr(lines.text, "stopping"));
}

int main(void) {
    RUN(a_save_keeps_what_was_answered);
    RUN(bad_options_get_a_cause);
    RUN(a_cause_is_cut_between_characters);
    RUN(a_save_is_served_once);
    RUN(two_servers_share_nothing);
    RUN(tickets_are_checked);
    RUN(a_client_may_outlive_its_server);
    RUN(a_guest_joins_and_resumes_after_a_restart);
    RUN(no_more_than_max_players_get_in);
    RUN(nothing_ages_in_a_pause);
    RUN(a_copy_is_a_save_of_its_own);
    RUN(the_log_goes_to_the_game);
    return 0;
}
