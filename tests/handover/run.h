// What all parts of a run share: virtual time, chance, the verdict, and the cases reached.
#ifndef COFFER_HANDOVER_RUN_H
#define COFFER_HANDOVER_RUN_H

#include "base/alloc.h"
#include "base/bytes.h"

#include <inttypes.h>

#define SECRET "the secret that all worlds share"
#define ITEM "coin"
#define CHEST "vault"

enum {
    WORLDS = 3,
    PLAYERS = 4,
    STARTING_UNITS = 10000000,
    EPOCH_SECONDS = 1700000000,
    DAY_SECONDS = 24 * 60 * 60,
    WALL_ERROR_DAYS_MAX = 40, // longer than a key lasts
    NEVER_MS = INT32_MAX,
};

extern const char *const WORLD_NAMES[WORLDS];
extern const char *const PLAYER_NAMES[PLAYERS];

// Both give -1 for any other name.
int world_named(Slice name);
int model_player_named(Slice name);

// Ways for the store to break its contract, which the checks must catch.
typedef enum {
    CANARY_NONE,
    CANARY_NO_FENCE,
    CANARY_TWO_HOLDERS,
    CANARY_LOST_COMMIT,
    CANARY_LOST_MAIL_NOTE,
    CANARY_SLOW_POLL,
    CANARY_FAST_CLOCK,
    CANARIES
} Canary;

#define CASE_TABLE(X)                                                                              \
    X(LIVE_TAKEOVER, "a timed takeover from a live node")                                          \
    X(DEAD_TAKEOVER, "a timed takeover from a dead node")                                          \
    X(TAKEOVER_IN_FLIGHT, "a link taken over with requests in flight")                             \
    X(REPLACED, "a login replaced from another world")                                             \
    X(RESUMED, "a session resumed with requests in flight")                                        \
    X(RESUMPTION_TOOK_BACK, "a resumption that took its player back")                              \
    X(ASKED_AND_GIVEN, "a player given to a game that asked")                                      \
    X(STILL_QUEUED, "a hold passed on while another node queued for it")                           \
    X(HELD_ELSEWHERE, "a request refused with held_elsewhere")                                     \
    X(FOLLOW_ENDED, "a follow ended by a hand-over")                                               \
    X(KEY_REPEATED, "a key repeated in another world")                                             \
    X(KEY_ACROSS_DATES, "a key repeated by a node whose wall clock is weeks ahead")                \
    X(NAME_HANDED_OVER, "a name's document handed to another world")                               \
    X(CLOCK_CAUGHT_UP, "a world's clock moved up to the others'")                                  \
    X(MAIL_TOLD, "a player told of mail from another world")                                       \
    X(CLAIMED, "a letter claimed in another world")                                                \
    X(UNKNOWN_SAVED, "an unknown outcome that was saved")                                          \
    X(UNKNOWN_UNSAVED, "an unknown outcome that was not")                                          \
    X(FAILED_SAVED, "a failed commit that was saved")                                              \
    X(FAILED_UNSAVED, "a failed commit that was not")                                              \
    X(FENCED_COMMIT, "a commit refused to a node that was fenced off")                             \
    X(STAND_BY_SERVED, "a stand-by that took over")                                                \
    X(CLEAN_STOP, "a clean stop")                                                                  \
    X(STORE_AWAY, "a job while the store was away")                                                \
    X(VERIFIED, "a client verified")

typedef enum {
#define X(NAME, text) CASE_##NAME,
    CASE_TABLE(X)
#undef X
        CASES
} Case;

// Over all seeds.
typedef struct {
    int64_t reached[CASES];
    int64_t answers;
    int64_t slowest_live_takeover_ms;
    int64_t slowest_dead_takeover_ms;
} Totals;

typedef struct {
    uint64_t seed;
    Canary canary;
    bool is_traced;

    uint64_t chance;
    int64_t now_ms;
    uint64_t fingerprint; // of all commits and their times
    int64_t struck_ms;    // when a fault last began
    // When each world last lacked a node that was awake and serving, or the store was away.
    int64_t troubled_ms[WORLDS];
    int64_t wall_errors_ms[WORLDS]; // of the node that last served each
} Run;

extern Run run;
extern Totals totals;

int between(int least, int most);
bool one_in(int times);
void reach(Case reached);
bool is_calm_since(int64_t ms);

PRINTF_LIKE(1) void trace(const char *format, ...);
// Ends the program.
PRINTF_LIKE(2) _Noreturn void broken(const char *promise, const char *format, ...);

#define EXPECT(condition, promise, ...) ((condition) ? (void)0 : broken(promise, __VA_ARGS__))

#endif
