// Holds all that the server says against the model. The server's output leaves in the order in
// which it was made, so the answers on the wire, with those that are put aside for merging, give
// the one order in which requests ran.
#ifndef COFFER_SIM_JUDGE_H
#define COFFER_SIM_JUDGE_H

#include "coffer.h"
#include "coverage.h"
#include "picture.h"

typedef struct Judge Judge;

// The circumstances in which the server made the output that follows. They reach the judge as late
// as that output does.
typedef struct {
    int64_t steady_ms;
    int64_t unix_ms;
    int64_t clock_ms;       // the world clock
    const Edition *on_file; // NULL while the catalog's file has faults
    bool is_starting;
    bool is_stopping;
    bool reloads;         // at the host's wish
    bool fails_read;      // a load or a scan has just failed
    bool fails_mail_read; // it was the load of a mailbox, or of the record of a name
    uint64_t dropped;     // a link that the server has just lost, or 0
    int expired;          // a pile that the server has just destroyed, or 0
    int cleaned;          // a chest out of which it has just taken erased names, or 0
    Delivery delivery;    // that it has just made, unless its count is 0
    CatchUp catch_up;     // likewise, unless its cause is 0
    int64_t ticked_ms;    // the world clock at its last tick, or 0
    uint64_t lagging;     // a game's link that is far behind, or was so at the last tick; or 0
    bool is_behind;       // it still is
} Moment;

// How late a pile may be destroyed, once the faults have ended.
enum { EXPIRY_DELAY_MS = 1000 };

typedef struct {
    int holder;
    int handle;
} FollowedHolder;

// All that the game follows on a link.
typedef struct {
    int count;
    FollowedHolder at[SIGHTS_MAX];
} FollowedHolders;

// An event, with the names that the server has given it.
typedef struct {
    Happening happening;
    int player_name;
    uint64_t made;   // a fingerprint of its entries
    uint64_t rolled; // and of what dropped
    int partner_name;
} SentEvent;

// What a client must make of one message.
typedef struct {
    bool has_view;
    bool patches_own;   // its own inventory comes as changes
    bool interferes;    // with a prediction, though no event says so
    uint64_t view;      // the fingerprint of all that it then holds
    CofferCue cue;      // unless the game has silenced it
    bool may_cue_equip; // or else, for gear that has a new key
    int64_t carried;
    FollowedHolders followed;
    int flags;                // a bit for each
    bool has_permits;         // the permits below are worth a look
    uint64_t trade;           // a fingerprint, or 0
    uint64_t notices;         // the same, of asks and letters
    uint64_t permits;         // the sum of their digests
    int changed_permits;      // of so many chests that it had open
    int earlier_answers;      // that share the message with the one below
    uint64_t earlier_reasons; // a fingerprint
    bool has_answer;
    bool may_be_unasked; // the library listens, follows and refreshes by itself
    bool has_clock;
    uint64_t attachments; // a fingerprint of the answer's steps or entries
    uint64_t rolled;      // and of what dropped
    const char *born;     // may be empty, or NULL
    int64_t detail;       // its digest
    bool is_repeated;
    bool listens; // the link does, by now
    bool has_consumer;
    bool ends_for_good;
    Reason reason;
    int64_t event; // its number, or 0
    SentEvent sent;
    uint64_t news; // a fingerprint, or 0
    int64_t clock_ms;
} Expectation;

// Each adds to a fingerprint.
uint64_t fingerprint_goods(uint64_t before, const WireGoods *goods);
uint64_t fingerprint_amount(uint64_t before, Dose amount);
uint64_t fingerprint_amounts(uint64_t before, Packed amounts);
uint64_t fingerprint_entry(uint64_t before, const CofferEntry *entry);
uint64_t fingerprint_news(uint64_t before, const WireNews *news);
// A letter, record, move, flow, ask or notice of mail.
uint64_t fingerprint_section(uint64_t before, const Section *section);
// What a move says of its units, beyond the above.
uint64_t fingerprint_change(uint64_t before, const Line *was, const Line *units);
uint64_t fingerprint_trade(uint64_t offers, const WireTrade *trade);
Permits fingerprint_leaves(const Leave leaves[SCOPES], int64_t handle);

// The server's settings, as far as they decide what it says.
typedef struct {
    int64_t session_ms;
    int64_t max_clients;
    int64_t max_events;
    int64_t max_keys;
    int64_t ledger_ms;
    int64_t ledger_bytes;
    bool limits_logins;
} Terms;

Judge *judge_create(Coverage *coverage, Terms terms);
void judge_destroy(Judge *judge);

// A new core starts, without any link, at that time on the world clock.
void judge_restart(Judge *judge, const Edition *edition, int64_t clock_ms);
void judge_enter(Judge *judge, Moment moment);

// The server's input, as it arrives. Links count up from 1. `earns` is why the server must end
// the link on this message, or REASON_OK.
void judge_accept(Judge *judge, uint64_t link, int64_t steady_ms);
void judge_input(Judge *judge, uint64_t link, Slice sealed, Reason earns);

// Says what the text of an import with that hash holds.
void judge_learn_import(Judge *judge, int64_t hash, const Manifest *manifest);
// At once, and so before its answer leaves, if that ever does.
void judge_learn_roll(Judge *judge, const DrawnRoll *roll);
// Whether a roll has been drawn and not yet judged: any, or else a player's or one under a key.
bool judge_awaits_roll(const Judge *judge, bool counts_any);

// The server's output, as it leaves.
Expectation judge_output(Judge *judge, uint64_t link, Slice sealed);
void judge_close(Judge *judge, uint64_t link, Reason reason);

// An answer that will leave later, merged with others. It comes in its request's turn.
void judge_put_aside(Judge *judge, uint64_t link, const WireAnswer *answer);

// The store has synced these patches.
void judge_synced(Judge *judge, Slice patches);
bool judge_knows_synced(const Judge *judge, uint64_t link, int64_t sequence);
// Whether the server has announced a catalog in which the item has its new key.
bool judge_knows_renamed(const Judge *judge, int item);
bool judge_knows_erased(const Judge *judge, int pile);
// The store must hold the state after exactly the requests that have been answered. `read` gives a
// document's normalized cells.
void judge_saves(Judge *judge, Slice (*read)(void *context, Slice key), void *context);

// What the link's client must hold, once all is quiet.
Expectation judge_final_view(Judge *judge, uint64_t link);
// From now on, no erased player may be named.
void judge_expect_clean_up(Judge *judge);
void judge_final_ground(const Judge *judge);
void judge_final_mailings(const Judge *judge);
void judge_final_letters(const Judge *judge);

#endif
