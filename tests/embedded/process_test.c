// The embedded server is a guest in its process, on Linux: it leaves signals, files and sockets
// alone.
#include "rig.h"

#include <dirent.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SIGNALS = 32 };

// Descriptors whose link starts so.
static int count_descriptors(const char *prefix) {
    DIR *folder = opendir("/proc/self/fd");
    CHECK(folder != NULL);
    int count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        char target[64] = "";
        ssize_t size = readlinkat(dirfd(folder), entry->d_name, target, sizeof target - 1);
        count += size > 0 && strncmp(target, prefix, strlen(prefix)) == 0;
    }
    closedir(folder);
    return count;
}

static void it_opens_no_socket_until_it_listens_and_leaks_none(void) {
    coffer_server_stop(start_on("files")); // libuv keeps a pipe for the process
    int files = count_descriptors("");
    int sockets = count_descriptors("socket:");
    CofferServer *server = start_on("files");
    CofferClient *ann = log_in_locally(server, "ann", COFFER_PLAYER);
    CHECK(count_descriptors("socket:") == sockets);
    CHECK(coffer_server_listen(server, "127.0.0.1:0", NULL, 0));
    CHECK(count_descriptors("socket:") == sockets + 1);
    CHECK(coffer_server_copy(server, "files-copy", NULL, 0));
    coffer_destroy(ann);
    coffer_server_stop(server);
    CHECK(count_descriptors("") == files);
}

// If a thread of the server's took the signal, its default action would end the test.
static void it_takes_no_signal(void) {
    struct sigaction before[SIGNALS];
    for (int signal = 1; signal < SIGNALS; signal++) {
        sigaction(signal, NULL, &before[signal]);
    }
    CofferServer *server = start_on("signals");
    CHECK(coffer_server_listen(server, "127.0.0.1:0", NULL, 0));
    for (int signal = 1; signal < SIGNALS; signal++) {
        struct sigaction now;
        sigaction(signal, NULL, &now);
        CHECK(now.sa_handler == before[signal].sa_handler);
    }
    sigset_t set;
    sigset_t old;
    sigemptyset(&set);
    sigaddset(&set, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &set, &old);
    CHECK(!sigismember(&old, SIGTERM));
    kill(getpid(), SIGTERM);
    coffer_destroy(log_in_locally(server, "ann", COFFER_PLAYER));
    int taken = 0;
    CHECK(sigwait(&set, &taken) == 0 && taken == SIGTERM);
    pthread_sigmask(SIG_SETMASK, &old, NULL);
    coffer_server_stop(server);
}

static void limit_files_to(rlim_t bytes) {
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = bytes < limit.rlim_max ? bytes : limit.rlim_max;
    CHECK(setrlimit(RLIMIT_FSIZE, &limit) == 0);
}

// The limit would end the game by SIGXFSZ, if the write were on a thread that takes it. The save is
// opened again after the game has gone to another directory.
static void it_outlasts_a_full_disk(void) {
    CofferServer *server = start_on("disk");
    CofferClient *ann = log_in_locally(server, "ann", COFFER_CREATIVE_PLAYER);
    value_of(ann, coffer_add(ann, coffer_player("ann"), "gold", 1));
    CHECK(mkdir("away", 0700) == 0 && chdir("away") == 0);
    limit_files_to(1);
    CHECK(!coffer_server_copy(server, "../disk-copy", NULL, 0));
    CofferRequest add = coffer_add(ann, coffer_player("ann"), "gold", 2);
    CHECK(await_event(ann, COFFER_EVENT_DISCONNECTED)->reason == COFFER_STORE_FAILED);
    while (coffer_server_is_ready(server)) {
        rest();
    }
    limit_files_to(RLIM_INFINITY);
    value_of(ann, add);
    CHECK(coffer_server_is_ready(server) && own_gold(ann) == 3);
    CHECK(chdir("..") == 0 && rmdir("away") == 0);

    // What the failure left is no save, and is no obstacle to another try.
    CofferServerOptions half = {sizeof half, "disk-copy", NULL, CATALOG};
    CHECK(coffer_server_start(&half, NULL, 0) == NULL);
    CHECK(coffer_server_copy(server, "disk-copy", NULL, 0));
    CHECK(saved_gold("disk-copy") == 3);
    coffer_destroy(ann);
    coffer_server_stop(server);
}

static void it_stops_and_refuses_to_start_on_a_full_disk(void) {
    CofferServer *server = start_on("full");
    CofferClient *ann = log_in_locally(server, "ann", COFFER_CREATIVE_PLAYER);
    value_of(ann, coffer_add(ann, coffer_player("ann"), "gold", 1));
    limit_files_to(1);
    coffer_add(ann, coffer_player("ann"), "gold", 2);
    CHECK(await_event(ann, COFFER_EVENT_DISCONNECTED)->reason == COFFER_STORE_FAILED);
    CHECK(coffer_server_listen(server, "127.0.0.1:0", NULL, 0));
    coffer_server_set_paused(server, true);
    coffer_server_stop(server);
    CofferServerOptions options = {sizeof options, "full", NULL, CATALOG};
    char cause[512];
    CHECK(coffer_server_start(&options, cause, sizeof cause) == NULL && *cause);
    limit_files_to(RLIM_INFINITY);
    coffer_destroy(ann);
    CHECK(saved_gold("full") == 1);
}

// The game's locale writes 0,25. in_a_folder.sh provides it.
static void it_keeps_fractions_in_any_locale(void) {
    CHECK(setlocale(LC_ALL, "de_DE") && *localeconv()->decimal_point == ',');
    CofferServerOptions options = {sizeof options, "locale"};
    options.catalog_text = "{\"items\": [{\"key\": \"gem\", \"weight\": 0.25, \"data\": [1.5]}]}";
    CofferServer *server = coffer_server_start(&options, NULL, 0);
    CHECK(server != NULL);
    CofferClient *ann = log_in_locally(server, "ann", COFFER_PLAYER);
    const CofferItem *gem = coffer_find_item(ann, "gem");
    CHECK(coffer_item_weight(gem) == 0.25 && strcmp(coffer_item_data(gem), "[1.5]") == 0);
    coffer_destroy(ann);
    coffer_server_stop(server);
    setlocale(LC_ALL, "C");
}

// The database has the keys of sessions, and a game does not tighten its umask as cofferd does.
static void its_files_are_private_in_any_folder(void) {
    umask(022);
    CHECK(mkdir("open", 0755) == 0 && mkdir("open-copy", 0755) == 0);
    CofferServer *server = start_on("open");
    CHECK(coffer_server_copy(server, "open-copy", NULL, 0));
    const char *paths[] = {"open/coffer.db", "open/coffer.db-wal", "open/secret",
                           "open-copy/coffer.db"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        struct stat status;
        CHECK(stat(paths[i], &status) == 0 && (status.st_mode & 077) == 0);
    }
    coffer_server_stop(server);
}

static void count_wipes(void *wipes, CofferLogLevel level, const char *line) {
    (void)level;
    *(atomic_int *)wipes += strstr(line, "cleaned up") != NULL;
}

// Its rounds rest between them, and not by the world clock.
static void it_cleans_up_after_an_erasure_in_a_pause(void) {
    atomic_int wipes = 0;
    CofferServerOptions options = {sizeof options, "erasing", NULL, CATALOG, count_wipes, &wipes};
    CofferServer *server = coffer_server_start(&options, NULL, 0);
    coffer_server_set_paused(server, true);
    coffer_destroy(log_in_locally(server, "ann", COFFER_PLAYER));
    CofferClient *game = log_in_locally(server, "game", COFFER_GAME);
    value_of(game, coffer_add(game, coffer_player("ann"), "gold", 1));
    value_of(game, coffer_erase(game, "ann"));
    while (wipes == 0) {
        rest();
    }
    coffer_destroy(game);
    coffer_server_stop(server);
}

typedef struct {
    CofferServer *server;
    const char *name;
} Caller;

static void *play_and_give_orders(void *context) {
    const Caller *caller = context;
    CofferClient *client = log_in_locally(caller->server, caller->name, COFFER_CREATIVE_PLAYER);
    for (int i = 0; i < 20; i++) {
        value_of(client, coffer_add(client, coffer_player(caller->name), "gold", 1));
        coffer_server_set_paused(caller->server, i % 2 == 0);
        coffer_reconnect(client);
    }
    CHECK(coffer_server_copy(caller->server, caller->name, NULL, 0));
    CHECK(own_gold(client) == 20);
    coffer_destroy(client);
    return NULL;
}

static void any_thread_may_call(void) {
    CofferServer *one = start_on("threads-1");
    CofferServer *two = start_on("threads-2");
    Caller callers[] = {{one, "ann"}, {one, "bob"}, {two, "cat"}};
    pthread_t threads[3];
    for (int i = 0; i < 3; i++) {
        CHECK(pthread_create(&threads[i], NULL, play_and_give_orders, &callers[i]) == 0);
    }
    for (int i = 0; i < 3; i++) {
        pthread_join(threads[i], NULL);
    }
    coffer_server_stop(one);
    coffer_server_stop(two);
    CHECK(saved_gold("ann") == 20);
}

int main(void) {
    RUN(it_opens_no_socket_until_it_listens_and_leaks_none);
    RUN(it_takes_no_signal);
    RUN(it_outlasts_a_full_disk);
    RUN(it_stops_and_refuses_to_start_on_a_full_disk);
    RUN(it_keeps_fractions_in_any_locale);
    RUN(its_files_are_private_in_any_folder);
    RUN(it_cleans_up_after_an_erasure_in_a_pause);
    RUN(any_thread_may_call);
    return 0;
}
