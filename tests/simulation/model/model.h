// What the docs say of items, as plainly as it can be said, sharing no code with the product's
// rules.
#ifndef COFFER_SIM_MODEL_H
#define COFFER_SIM_MODEL_H

#include "holders.h"
#include "proto/reasons.h"

// An inventory that a connection sees: its own, an open chest, something that the game shows,
// or what the game follows.
typedef struct {
    int holder;
    int64_t handle;
    bool is_watched;
    bool is_followed;
    bool is_due;       // the next message must hold it
    bool is_postponed; // it is due once its follower has read on, or asks for a sync
    bool is_in_doubt;  // it may be postponed
    bool is_due_whole; // and not as changes
    int locks;         // these three of what was last shown; a bit for each rack
    uint64_t fingerprint;
    uint64_t wire_fingerprint;

    // An open chest's.
    bool was_told; // a message has held it
    Permits permits;
    Permits told_permits;
    int hidden;           // a bit for each rack
    int64_t own_revision; // 0 while it goes by the chest's
    uint64_t visible;     // a digest of what that revision stands for
} Sight;

enum { SIGHTS_MAX = 1 + OPEN_CHESTS_MAX + WATCHED_MAX };

// Who is at the other end of a connection.
typedef struct {
    int player; // NOBODY for the game
    bool is_creative;
    bool is_support; // which is like the game, as far as it is admitted
    int game_session;
    int64_t name;             // its digest
    Sight sights[SIGHTS_MAX]; // in the order of a snapshot
    int sight_count;
} Asker;

// What the text of an import says, so that the model need not read JSON.
typedef struct {
    int rack;
    int slot; // for EQUIPMENT, its name
    Lot lot;
    int depth; // a bag's contents follow it, one level deeper
    bool stays_free;
} ManifestEntry;

typedef struct {
    bool is_cut_short;
    bool is_plain; // Unity's form
    bool is_export;
    bool has_clock;
    int64_t clock_ms; // by which its stacks have their times
    int layout;       // or NOBODY
    ManifestEntry entries[32];
    int entry_count;
    Dose overflow;
} Manifest;

typedef struct {
    WireGuard guards[GUARDS_MAX];
    int guard_count;
    Section operation;
    const Manifest *manifest; // NULL if no text has the import's hash
    int64_t answered;         // the server's value, for where the docs leave it a choice
    Reason answered_reason;
} Ask;

// The most that the simulated clients put in a batch.
enum { STEPS_MAX = 5 };

// A whole request.
typedef struct {
    Ask ask;
    Ask steps[STEPS_MAX];
    int step_count;
    const Edition *edition; // that it was made under
    bool is_dry_run;
    bool allows_similar;
    Slice key;
    Slice note;
    const Haul *haul; // what the server has drawn, if the request rolls and succeeds
} Envelope;

// The serial that a dry run would have given.
enum { IDENTITY_UNRESERVED = -1 };

typedef struct {
    int64_t value;
    int64_t leftover;
    int identity; // if the value is a serial
} Outcome;

typedef struct {
    Reason reason;
    Outcome outcome;
    const char *container; // NULL for none
    int64_t slot;
    Outcome steps[STEPS_MAX];
    int step_count;
    bool is_repeated;
    Totals rolled;
    size_t erasures;      // how many there had been when it was given
    const char *born;     // the first player that it made, or NULL
    const char *at_fault; // the player that its detail must name, or NULL
} Verdict;

void model_free(Model *model);

bool is_query_type(int type);
// With or without restoring.
bool is_undo_type(int type);
// Whether the operation is known (unknown_request), and it and its options are for this asker's
// role (not_allowed). No simulated request says why, which support must (why_missing).
Reason model_admit(const Asker *asker, const Envelope *envelope);
// These three are transactions, and list what they changed. A query only gets its checks.
Verdict model_run(Model *model, const Asker *asker, const Envelope *envelope);
void model_log_in(Model *model, int player, int account);
void model_expire(Model *model, int pile);
// So is this. All its players must be due the letter.
void model_deliver(Model *model, const Delivery *delivery);
// NULL if there never was one with that number.
KeptMailing *model_mailing(const Model *model, int64_t number);

// erasing.c. The erasure that takes a player's name out of the record or event with that number, or
// NULL.
const PastErasure *erasure_in_record(const Model *model, int player, int64_t number);
const PastErasure *erasure_in_event(const Model *model, int player, int64_t number);
// Whether one takes that name out of its bindings.
bool is_binding_erased_in_record(const Model *model, int name, int64_t number);
bool is_binding_erased_in_event(const Model *model, int name, int64_t number);
// A copy of the lot and its contents, with the bindings that the record has after the clean-up.
Lot as_cleaned_in_record(Model *model, Lot lot, int64_t number);
// The clean-up after erasures reaches a chest that has doomed names. It lists what it changed.
void model_clean_chest(Model *model, int chest);

// expiring.c
bool letter_has_expired(const Model *model, const KeptLetter *letter);
// Whether it is a player's that has expired, and need not wait for room.
bool model_may_return(const Model *model, const KeptLetter *letter);
// A transaction, for such a letter in that player's mailbox.
void model_return_letter(Model *model, int player, const KeptLetter *letter);

// odds.c
bool table_can_give(const Edition *edition, int table, int64_t times, const Haul *haul);
// processes.c. The first gives 0 unless that is the cause of something that time does to a party.
int process_named(Slice cause);
// A transaction, which lists what it changed. Returns why the server was wrong to make it, or NULL.
const char *model_catch_up(Model *model, const CatchUp *catch_up);

// agendas.c. When something is next due there, but no earlier than the server could know. Or
// NEVER_MS.
int64_t model_due_ms(const Model *model, int party);
// After a reload or a restart.
void model_review_agendas(Model *model, bool is_new_catalog);
// Call when the clock has moved.
void model_note_hold_ups(Model *model);

// Forgets who has what of the shares, which the server keeps only in memory.
void model_restart(Model *model);

// Returns its number.
int model_begin_game_session(Model *model, Slice name, int64_t ends_ms);
void model_end_game_session(Model *model, int session);
// Stands for an aim or a note.
int64_t bytes_digest(Slice bytes);

int64_t model_stock(const Model *model, int shop, int side, int item);
// The next, or INT64_MAX.
int64_t model_restock_ms(const Model *model, int shop, int side, int item);
// Outside a transaction. It lists who must hear of it.
void model_stop_trading(Model *model, int player, Reason reason);
// The stack that an offer is of, with the count offered.
Lot model_offered(Model *model, int player, const TradeOffer *offer);
// Whether retention may have taken the record with that number.
bool model_may_have_folded(const Model *model, int64_t number);

// Whether its time has come, and there is room for its events.
bool model_may_expire(const Model *model, int pile);
bool model_has_right(const Model *model, int player, int chest);
// Whether the last transaction counts as a change in every slot of the holder, as an import does.
bool model_has_rewritten(const Model *model, int holder);
// These two take any holder, and allow everything in a player.
Leave model_leave(const Model *model, int player, int chest, int scope);
bool model_is_unlimited(const Model *model, int player, int chest);
// NULL unless the game shows that holder to the player.
Showing *model_showing(Model *model, int player, int holder);
void model_hide(Model *model, int player, int holder);

#endif
