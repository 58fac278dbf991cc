// A game around the real client core. But for drift.h it uses only coffer.h, and holds the library
// to its word.
#ifndef COFFER_SIM_ACTOR_H
#define COFFER_SIM_ACTOR_H

#include "network.h"
#include "picture.h"
#include "wiretap.h"

enum { MOVES_MAX = 160, LONGEST_RIGHT_SECONDS = 3 };

// What a request says about listening.
typedef enum { TUNING_NONE, TUNING_NEWS, TUNING_EVENTS, TUNING_REPLAY, TUNING_FORGET } Tuning;

typedef struct {
    CofferRequest request;
    bool verifies;
    bool is_unpredictable;
    bool makes_pile;
    bool mails_stranger;
    size_t spilling_step; // from 1, if the pile that it makes is worth a look
    bool follows;         // a player or chest that is no pile
    int holder;
    Tuning tuning;
    int64_t replays_after;
    uint64_t sync_link; // for a sync, the link that the client had when it was made
} Awaited;

// What the change events say that a followed inventory holds.
typedef struct {
    int64_t handle;
    int64_t units;
    uint64_t link; // on which that was last checked
} FollowedUnits;

// How the library must listen, by the requests that the server has accepted.
typedef struct {
    bool is_on;
    bool has_consumer;
    CofferRequest last_forget; // which ends those made before it
    Map sent;                  // each event that has reached the client, by number

    // Only from a replay to the end of its session is it known which events are new to the library.
    bool is_counting;
    int64_t heard;
    LIST(int64_t) owed; // they wait while a listen has no answer
    uint64_t link;      // on which those came
} Hearing;

// What a greedy player does over and over.
typedef enum {
    VICE_DROPS,
    VICE_USES,
    VICE_LETTERS,
    VICE_ASKS,
    VICE_LOGINS,
    VICE_BURSTS,
    VICES
} Vice;

typedef struct {
    bool is_on;
    Vice vice; // these two of the present spree
    int left;
} Greed;

typedef struct Actor Actor;

struct Actor {
    Peer peer;
    World *world;
    CofferClient *client;
    Wiretap tap; // on what it sends
    int player;  // NOBODY for the game
    CofferRole role;
    int account;        // that its tickets name
    const Actor *rival; // who logs in under the same name

    // Its habits.
    int64_t move_odds;
    size_t window; // of requests that it lets go unanswered
    int weights[MOVES_MAX];
    Greed greed;

    // What it remembers, to ask about later.
    int64_t old_handle;
    int64_t inspected_revisions[FIRST_PILE];
    int64_t inspected_serials[FIRST_PILE];
    int consumer;
    int64_t heard_event;
    int pile_to_inspect; // or 0
    const char *suitor;  // who last asked it to trade, or NULL
    int64_t letter;      // one that it has seen listed

    // What it holds the library to.
    LIST(Awaited) awaited;
    bool may_open_session;
    bool has_sounds;
    int64_t frames_to_wait;
    int64_t units;               // by the change events
    CofferRequest predicted_for; // 0 once something has interfered
    uint64_t prediction;
    Hearing hearing;
    bool has_drifted;  // ever
    bool owes_refresh; // while it takes the message that shows it
    LIST(FollowedUnits) followed_units;
    CofferRequest last_unfollows[FIRST_PILE];
    int64_t follow_handles[FIRST_PILE]; // 0 unless the library must keep following
};

Actor *actor_create(World *world, int player);
void actor_destroy(Actor *actor);

// Lets the library work, and takes its events.
void actor_tick(Actor *actor);
// Makes requests, and at times logs in or out.
void actor_play(Actor *actor);
// Logs in, unless it or its rival is.
void actor_come_back(Actor *actor);
void actor_await(Actor *actor, Awaited awaited);
// Whether it has nothing left to wait for.
bool actor_is_settled(const Actor *actor);
void actor_check_converged(Actor *actor);

// moves.c
void moves_choose_habits(Actor *actor);
Awaited moves_make_one(Actor *actor);

// greed.c. The first makes a player greedy, before they log in. The second is for every actor.
void greed_seize(Actor *actor);
void greed_play(Actor *actor);

// post_rounds.c
void post_rounds_play(Actor *actor);

// timing.c
// The number of the player's order at that place in their queue, or of an earlier one.
int64_t timing_choose_order(const Actor *actor, int64_t place);
// In a run with timed crafts, keeps queues and furnaces busy.
void timing_play(Actor *actor);

// guilds.c. `expected` is as in an Expectation.
void guilds_check_permits(const Actor *actor, const char *promise, uint64_t expected);

// imports.c. Makes up a text, tells the judge what it holds, and sends it.
CofferRequest imports_make_one(Actor *actor, CofferOwner owner);
// The same with the export of what it follows: that holder, or else the next one.
CofferRequest imports_send_export(Actor *actor, int holder);

// seeing.c
// The one of its keys that the client's catalog has.
const char *key_known_to(const CofferClient *client, int item);
// It leaves out where the stack lies.
Line line_of_stack(CofferStack stack);
void draw_followed(CofferClient *client, int64_t handle, Picture *picture);
void watch_view(Actor *actor, const char *promise, const Expectation *expectation);
int64_t units_in(const CofferInventory *inventory);
uint64_t watch_stacks(Actor *actor, bool predicted);

// reading.c. A fingerprint of an answer's lists, from which the actor also takes what it remembers.
uint64_t reading_answer(Actor *actor, const CofferEvent *answer);
// A fingerprint of what an answer or an event says to have dropped.
uint64_t reading_rolled(const CofferEvent *event);

// following.c
void following_note_answer(Actor *actor, const CofferEvent *answer, Awaited awaited);
void following_note_event(Actor *actor, const CofferEvent *event);
// After a message's events.
void following_check_units(Actor *actor, const Expectation *expectation);
// Returns whether the library must follow anything.
bool following_check_kept_up(const Actor *actor, const char *promise,
                             const FollowedHolders *followed);

// hearing.c. What the library raised of news and notices, for one message.
typedef struct {
    uint64_t news;
    uint64_t notices; // of asks and letters
} Heard;

void hearing_note_request(Actor *actor, Awaited awaited);
void hearing_note_answer(Actor *actor, const CofferEvent *answer, Awaited awaited);
// These three come before, with and after a message's events.
void hearing_note_message(Actor *actor, const Expectation *expectation);
void hearing_note_event(Actor *actor, const CofferEvent *event, const Expectation *expectation,
                        Heard *heard);
void hearing_check(const Actor *actor, const Expectation *expectation, Heard heard);
// Returns whether the library must listen at all.
bool hearing_check_kept_up(const Actor *actor, const Expectation *expectation);
void hearing_reset(Actor *actor);

// watching.c
// Checks the events that are due; `expectation` is that of the message which caused them.
void watch_events(Actor *actor, const Expectation *expectation);

// Writes a fresh ticket, which soon expires.
void actor_make_ticket(Actor *actor, char ticket[COFFER_TICKET_BYTES]);

#endif
