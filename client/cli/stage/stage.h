// Where statements run: the actors, their proxies, perhaps a private server, and the one loop that
// serves them all while anything is waited for.
#ifndef COFFER_STAGE_H
#define COFFER_STAGE_H

#include "base/map.h"
#include "rig/private_server.h"
#include "stage/actor.h"

enum { PATIENCE_MS = 30000, PROMPT_LOGIN_MS = 3000, USUAL_SILENCE_MS = 5000 };
enum { TICKET_NAME_BYTES = 64 + 1 };

// How to reach the server and log in.
typedef struct {
    const char *address;
    const char *secret; // may be NULL
    const char *ticket; // the ticket holder's; may be NULL
    char ticket_name[TICKET_NAME_BYTES];
} Access;

struct Stage {
    Access access;
    int64_t login_ms;
    int64_t silence_ms;
    PrivateServer *server; // NULL but in `coffer test`
    const char *path;      // of the scenario
    bool has_lost_slots;   // perhaps, to a new catalog or layout
    Map actors;
    Map pinned; // a $name to its text: a serial, or an export
    PollSet poll_set;
    int64_t polled_all_ms;

    const Actor *ticket_holder;
    const Actor *narrated; // whose events are told
    bool is_json;
    const char *database;   // for the private server, or NULL
    bool is_websocket;      // whether that server is reached so
    bool has_printed_lines; // of JSON, perhaps none, in place of an answer
    Buffer output;          // for the user, not yet shown
    Buffer failure;         // why the last statement failed
};

// Makes the actor if it is new.
Actor *stage_actor(Stage *stage, const char *name);
void stage_free(Stage *stage);

// Serves whatever is ready, without sleeping.
void stage_turn(Stage *stage);
// Sleeps until something is, or for a moment. Returns whether `file`, if it is not -1, can be read.
bool stage_sleep(Stage *stage, int file);

// Turns until `is_done`. Fails, saying that it waited for `what`, when patience runs out.
bool stage_wait(Stage *stage, bool (*is_done)(const void *context), const void *context,
                const char *what);
// Waits for the answer to `actor->awaited`, which the caller has set up.
bool stage_wait_for_answer(Actor *actor);
// Waits for the actor's login to succeed or fail.
bool stage_wait_for_login(Actor *actor);
// Lets the actor receive all that the server has sent it. One that is offline, cut off or composing
// stays as it is.
bool stage_barrier(Actor *actor);
// Logs the actor in, or fails with the cause.
bool stage_log_in(Actor *actor, CofferRole role);
// The game, or its onlooker if need be, logged in and past its barrier; NULL on failure.
Actor *stage_game(Stage *stage);
// A second login of the game's, to ask things while the first has a request half made.
Actor *stage_onlooker(Stage *stage);

// Adds a line to the failure, and returns false.
PRINTF_LIKE(2) bool stage_fail(Stage *stage, const char *format, ...);
// Fails unless the two are the same.
bool stage_compare(Stage *stage, const char *expected, const char *found);

#endif
