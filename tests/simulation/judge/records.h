// What the judge keeps, for the files that make it up.
#ifndef COFFER_SIM_RECORDS_H
#define COFFER_SIM_RECORDS_H

#include "alloc.h"
#include "judge.h"
#include "map.h"
#include "picture.h"
#include "report.h"
#include "ticket.h"

typedef struct {
    int64_t sequence;
    uint64_t content;
    Verdict verdict;
} FirstAnswer;

typedef struct Caller Caller;

typedef struct {
    bool is_open;   // the server has welcomed someone to it
    int64_t synced; // its highest request that the store holds
    Claims claims;
    int64_t ticket; // a hash of the one that opened it
    int64_t expires_ms;
    Reason end;
    int64_t highest;
    int64_t floor;
    LIST(FirstAnswer) answers;
    Caller *caller;
} SessionRecord;

// A request that has no answer yet.
typedef struct Question {
    struct Question *next;
    size_t supply_from; // where the history of supply stood when it arrived
    size_t size;
    uint8_t bytes[];
} Question;

// One link.
struct Caller {
    bool is_gone;
    int64_t accepted_ms;
    Reason earned;
    bool has_logged_in;
    bool has_said_goodbye;
    Claims claims;
    int64_t ticket;
    uint8_t wanted_session[SESSION_ID_BYTES];
    SessionRecord *session;
    bool has_joined;
    bool had_joined; // before the latest announcement
    Asker asker;

    Question *first;
    Question *last;
    size_t questions;

    // What its next message must hold.
    bool is_due[HOLDERS];
    WireClosed closed[OPEN_CHESTS_MAX];
    size_t closed_count;
    bool must_hear;

    bool has_seen_own;
    Holder own; // as it was last shown
};

typedef struct {
    int64_t of[ITEMS];
} Supply;

struct Judge {
    Coverage *coverage;
    int64_t session_ms;
    int64_t max_clients;
    Moment moment;
    Model model;
    int64_t highest_revisions[HOLDERS]; // ever shown under each name
    LIST(Supply) supply_history;
    Map handles;
    Map sessions;
    SessionRecord *latest_sessions[PLAYERS];
    Map callers;
    LIST(Caller *) present;
    int64_t logins_present; // players whose login has arrived
    // A goodbye leaves before the answer or welcome that gives its cause.
    SessionRecord *ousted;
    Reason ousted_for;
    // Likewise, a new catalog is announced before the answer to the game's reload.
    bool is_reloading;
};

// One message of the server, taken apart.
typedef struct {
    int64_t kind;
    Slice name;
    Picture picture;
} Shown;

typedef struct {
    bool has_answer;
    WireAnswer answer;
    Slice online[PLAYERS];
    size_t online_count;
    Slice detail;
    bool has_snapshot;
    WireSnapshot snapshot;
    size_t attached; // how many of the inventories belong to the answer
    size_t shown_count;
    size_t closed_count;
    WireClosed closed[OPEN_CHESTS_MAX];
    Shown *shown; // with room for SHOWN_MAX
} Update;

enum { SHOWN_MAX = 2 + OPEN_CHESTS_MAX };

void caller_leave(Judge *judge, Caller *caller);
void note_supply(Judge *judge);

// logins.c
void logins_hear(Judge *judge, Caller *caller, const WireLogin *login);
void logins_check_welcome(Judge *judge, Caller *caller, const WireWelcome *welcome);
// Returns whether the client must never come back by itself.
bool logins_check_goodbye(Judge *judge, Caller *caller, const WireGoodbye *goodbye);
void logins_end_session(Judge *judge, int player, Reason reason);
void logins_check_ousting(Judge *judge);

// update.c
void update_read(Update *update, const Edition *edition, Slice message);

// answers.c. Returns whether the answer is a refusal that must bring a snapshot.
bool answer_check(Judge *judge, Caller *caller, const Update *update);

// queries.c. For a request that has passed its checks: completes the verdict.
void query_check(Judge *judge, Caller *caller, const Section *query, const Update *update,
                 Verdict *verdict);

// views.c
void views_note_lapses(Judge *judge, Caller *caller);
void views_note_close(Caller *caller, int64_t handle, Reason reason);
void views_note_changes(Judge *judge, const bool changed[HOLDERS]);
void views_note_rights(Judge *judge, int chest);
void views_check_all_told(const Judge *judge);
void views_check_shown(Judge *judge, const Shown *shown, int holder, int64_t handle);
void views_check_update(Judge *judge, Caller *caller, const Update *update, bool is_refusal,
                        Expectation *expectation);
// Fills `holders` with what the caller may see, its own first and then by rising handle.
int views_list(const Caller *caller, int holders[HOLDERS]);
uint64_t views_fingerprint(Judge *judge, const Caller *caller);

#endif
