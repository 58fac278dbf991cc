#include "test_server.h"

#include "loopback/loopback.h"
#include "os/file.h"

#include <fcntl.h>
#include <ftw.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define LISTENING "listening on 127.0.0.1:"
#define WEBSOCKET_AT "WebSocket at ws://127.0.0.1:"

int64_t test_now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

void test_keep_waiting(int64_t started_ms, const char *what) {
    if (test_now_ms() - started_ms > TEST_PATIENCE_MS) {
        fprintf(stderr, "gave up waiting for %s\n", what);
        abort();
    }
    poll(NULL, 0, 1);
}

char *test_folder_create(void) {
    char *path =
        alloc_printf("%s/coffer-test-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    REQUIRE(mkdtemp(path) != NULL);
    return path;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

void test_folder_remove(const char *path) {
    REQUIRE(nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS) == 0);
}

TestServer *test_server_create(const char *const *options) {
    TestServer *server = NEW(TestServer);
    server->folder = test_folder_create();
    server->data = alloc_printf("%s/data", server->folder);
    server->port_keeper = loopback_reserve_port(&server->port);
    REQUIRE(server->port_keeper >= 0);
    snprintf(server->address, sizeof server->address, "127.0.0.1:%u", server->port);
    for (; *options; options++) {
        LIST_ADD(server->options, alloc_text(*options));
    }
    return server;
}

void test_server_set_variable(TestServer *server, const char *name, const char *value) {
    LIST_ADD(server->environment, alloc_printf("%s=%s", name, value));
}

char *test_server_log(const TestServer *server) {
    char *path = alloc_printf("%s/log", server->folder);
    Buffer log = {0};
    Problem ignored;
    file_read(path, SIZE_MAX, &log, &ignored);
    free(path);
    return buffer_text(&log);
}

uint16_t test_server_web_port(const TestServer *server) {
    char *log = test_server_log(server);
    const char *line = strstr(log, WEBSOCKET_AT);
    REQUIRE(line != NULL);
    long port = strtol(line + strlen(WEBSOCKET_AT), NULL, 10);
    free(log);
    return (uint16_t)port;
}

_Noreturn static void give_up(const TestServer *server, const char *what) {
    fprintf(stderr, "cofferd %s. Its log:\n%s", what, test_server_log(server));
    abort();
}

_Noreturn static void become_server(TestServer *server, int log) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(log, STDERR_FILENO);
    LIST_EACH (i, server->environment) {
        putenv(server->environment.at[i]);
    }
    const char *fixed[] = {COFFERD_PATH, "serve",    "--data",
                           server->data, "--listen", server->address};
    LIST(char *) arguments = {0};
    for (size_t i = 0; i < COUNT_OF(fixed); i++) {
        LIST_ADD(arguments, alloc_text(fixed[i]));
    }
    LIST_EACH (i, server->options) {
        LIST_ADD(arguments, server->options.at[i]);
    }
    LIST_ADD(arguments, NULL);
    execv(COFFERD_PATH, arguments.at);
    _exit(EXIT_FAILURE);
}

static bool is_listening(const TestServer *server) {
    char *log = test_server_log(server);
    bool has_said_so = strstr(log, LISTENING) != NULL;
    free(log);
    return has_said_so;
}

bool test_server_try_start(TestServer *server) {
    char *path = alloc_printf("%s/log", server->folder);
    int log = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    free(path);
    REQUIRE(log >= 0 && server->process == 0);
    server->process = fork();
    REQUIRE(server->process >= 0);
    if (server->process == 0) {
        become_server(server, log);
    }
    close(log);
    for (int64_t started_ms = test_now_ms(); !is_listening(server);) {
        if (waitpid(server->process, NULL, WNOHANG) == server->process) {
            server->process = 0;
            return false;
        }
        test_keep_waiting(started_ms, "cofferd to listen");
    }
    return true;
}

void test_server_start(TestServer *server) {
    if (!test_server_try_start(server)) {
        give_up(server, "did not start");
    }
}

int test_server_end(TestServer *server, int signal) {
    int status = 0;
    REQUIRE(server->process > 0 && kill(server->process, signal) == 0);
    REQUIRE(waitpid(server->process, &status, 0) == server->process);
    server->process = 0;
    return status;
}

int test_server_audit(const TestServer *server) {
    char *path = alloc_printf("%s/log", server->folder);
    pid_t process = fork();
    if (process == 0) {
        dup2(open(path, O_WRONLY | O_TRUNC), STDOUT_FILENO);
        LIST_EACH (i, server->environment) {
            Slice variable = slice_of(server->environment.at[i]);
            if (slice_strip(&variable, "COFFER_DATABASE=")) {
                execl(COFFERD_PATH, COFFERD_PATH, "audit", "--database", variable.data, NULL);
            }
        }
        execl(COFFERD_PATH, COFFERD_PATH, "audit", "--data", server->data, NULL);
        _exit(EXIT_FAILURE);
    }
    free(path);
    int status = 0;
    REQUIRE(process > 0 && waitpid(process, &status, 0) == process && WIFEXITED(status));
    return WEXITSTATUS(status);
}

int64_t test_server_resident_bytes(const TestServer *server) {
    char *path = alloc_printf("/proc/%d/statm", (int)server->process);
    Buffer pages = {0};
    Problem ignored;
    REQUIRE(file_read(path, SIZE_MAX, &pages, &ignored));
    int64_t resident = strtoll(strchr(buffer_text(&pages), ' '), NULL, 10);
    buffer_free(&pages);
    free(path);
    return resident * sysconf(_SC_PAGESIZE);
}

void test_server_destroy(TestServer *server) {
    if (server->process &&
        (test_server_end(server, SIGTERM) != 0 || test_server_audit(server) != 0)) {
        give_up(server, "did not stop cleanly, or failed its audit");
    }
    close(server->port_keeper);
    test_folder_remove(server->folder);
    LIST_EACH (i, server->options) {
        free(server->options.at[i]);
    }
    LIST_EACH (i, server->environment) {
        free(server->environment.at[i]);
    }
    free(server->options.at);
    free(server->environment.at);
    free(server->data);
    free(server->folder);
    free(server);
}
