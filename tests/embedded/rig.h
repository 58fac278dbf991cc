// What the embedded server's tests share. It uses only the two public headers and C11, so the tests
// also build for Windows. A check that fails ends the program.
#ifndef COFFER_TEST_RIG_H
#define COFFER_TEST_RIG_H

#include <coffer_server.h>
#include <stdio.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void)0 : fail_at(__FILE__, __LINE__, #condition))
_Noreturn void fail_at(const char *file, int line, const char *what);

#define RUN(test) (test(), printf("ok %s\n", #test))

// It has gold and wood.
extern const char CATALOG[];

// Between two tries of something that is awaited. It fails once the test has waited for too long.
void rest(void);

CofferServer *start_on(const char *folder);
// Its cause must have the words.
void refuses_to_start(const CofferServerOptions *options, const char *words);
// Each is ready when it is returned.
CofferClient *log_in_locally(CofferServer *server, const char *name, CofferRole role);
CofferClient *log_in_at_port(CofferServer *server, int64_t port, const char *name);

// These pass over other events. The result is valid until the next poll.
const CofferEvent *await_event(CofferClient *client, CofferEventType type);
const CofferEvent *await_answer(CofferClient *client, CofferRequest request);
// The value of an answer, which must be a success.
int64_t value_of(CofferClient *client, CofferRequest request);

// The gold that ann has in a save that is not being served.
int64_t saved_gold(const char *folder);
int64_t own_gold(CofferClient *player);

#endif
