// A real cofferd for a test, on a free loopback port and a temporary folder. It dies with the test.
// Whatever goes wrong here ends the test, with the server's log.
#ifndef COFFER_TEST_SERVER_H
#define COFFER_TEST_SERVER_H

#include "base/alloc.h"
#include "base/bytes.h"

#include <sys/types.h>

enum { TEST_PATIENCE_MS = 60000 };

typedef struct {
    char *folder; // holds the file `log`, the folder `data`, and whatever the test puts there
    char *data;
    uint16_t port;
    char address[32];
    pid_t process; // 0 while it is down
    int port_keeper;
    LIST(char *) options;     // after those for the folder and the port
    LIST(char *) environment; // NAME=VALUE, for the server alone
} TestServer;

// `options` ends with NULL. They are kept for every start.
TestServer *test_server_create(const char *const *options);
void test_server_set_variable(TestServer *server, const char *name, const char *value);
// If it runs, stops it, demanding a clean exit and audit. Removes the folder.
void test_server_destroy(TestServer *server);

// Returns true once it listens, on the same port each time; false if it exits instead.
bool test_server_try_start(TestServer *server);
void test_server_start(TestServer *server);
// Sends the signal, waits, and returns the status from waitpid.
int test_server_end(TestServer *server, int signal);

// Runs `cofferd audit` on its data, and returns the exit status. Its output replaces the log.
int test_server_audit(const TestServer *server);

// Of the latest start. The caller frees it.
char *test_server_log(const TestServer *server);
// For one that has been started with --web=0.
uint16_t test_server_web_port(const TestServer *server);
int64_t test_server_resident_bytes(const TestServer *server);

int64_t test_now_ms(void);
// Lets other processes run for a moment, in a loop that waits on a condition since `started_ms`.
// Ends the test when patience runs out.
void test_keep_waiting(int64_t started_ms, const char *what);

// A new empty folder, and its removal. The caller frees the path.
char *test_folder_create(void);
void test_folder_remove(const char *path);

#endif
