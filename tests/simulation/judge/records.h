// What the judge keeps, for the files that make it up.
#ifndef COFFER_SIM_RECORDS_H
#define COFFER_SIM_RECORDS_H

#include "base/alloc.h"
#include "base/map.h"
#include "judge.h"
#include "proto/ticket.h"
#include "report.h"
#include "wiretap.h"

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
    int game_session; // the model's number for it, or 0
    Caller *caller;
} SessionRecord;

// A point in the judge's histories.
typedef struct {
    size_t supply;
    size_t listings;
    size_t records;
    int64_t clock_ms;
    int64_t folded;
    int64_t renamings;
} Bookmark;

// What a list of players or chests says of one.
typedef struct {
    int holder;
    bool exists;
    bool is_public;
    bool starts_change; // in the history, it is the first of its transaction
    int64_t expires_ms;
} Listing;

typedef struct {
    NewsKind kind;
    int player;
    int chest; // or NOBODY
    Reason reason;
} PresenceNews;

// Who first succeeded with a key, for coverage.
typedef struct {
    const SessionRecord *session;
    int64_t restarts;
    int64_t unix_ms;
} KeyOrigin;

// A catalog that the server has announced.
typedef struct {
    const Edition *edition;
    int64_t in_use_ms; // on the world clock; it was retired no earlier
    int64_t restarts;  // by then
} Served;

// A request that has no answer yet.
typedef struct Question {
    struct Question *next;
    Bookmark turn;        // when its turn came, or earlier
    bool may_have_failed; // a read failed, and its client may not have been told at once
    size_t size;
    uint8_t bytes[];
} Question;

// What a player had when they were last shown it, in terms that outlast a catalog.
typedef struct {
    int64_t renamings; // the judge's count, by then
    int layout;
    int64_t units[RACKS];
    int worn[WORN_PLACES];
    int bags[BAG_PLACES];
    int64_t bagged_units[BAG_PLACES];
} Belongings;

// One link.
struct Caller {
    Wiretap tap;
    Buffer parts; // of an update whose last has not come
    int64_t accepted_ms;
    Reason earned;
    bool is_gone;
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
    WireClosed closed[SIGHTS_MAX];
    size_t closed_count;
    TagNews retaggings[STEPS_MAX];
    size_t retagging_count;
    uint64_t owed_notices; // a fingerprint
    bool is_trade_due;
    bool lags; // so it need not hear until it asks
    bool must_hear;
    bool must_hear_soon;    // before the next moment
    bool must_hear_at_once; // even while its answers are put aside

    // Its trade, as last shown.
    int64_t trade_handle;
    int64_t trade_revision;
    uint64_t shown_trade;

    // Cheaper updates.
    LIST(uint64_t) answers_aside; // fingerprints
    size_t unseen_closings;       // of showings that began and ended meanwhile
    Map bases;                    // what was last shown under each handle
    bool merges;
    bool takes_changes;
    bool has_refusal_aside;
    bool is_overtaken; // another's change will share the snapshot of the answers aside

    // The world clock as it was last told, and the steady clock then.
    bool knows_clock;
    int64_t told_clock_ms;
    int64_t told_steady_ms;

    bool has_seen_own;
    bool has_met_surprise; // since its last update, so it could not predict that
    Belongings belongings;
    int shown_flags;
    bool has_new_permits; // by another cause than its own withdrawals
    bool listens;
    int64_t next_event; // 0 unless it listens as a consumer
    LIST(PresenceNews) owed_news;
};

typedef struct {
    int64_t of[ITEMS];
} Supply;

typedef struct {
    int holder;
    bool is_watched;
    bool is_followed;
    bool is_patched;
    Picture picture;
} Shown;

typedef struct {
    int64_t handle;
    Leave leaves[SCOPES];
} SentPermits;

typedef LIST(WireAnswer) Answers;
typedef LIST(Section) Sections;

struct Judge {
    Answers answers; // these three of the message in hand
    Sections listed;
    Picture offers[2];
    Shown shown[1 + SIGHTS_MAX]; // of the message in hand
    WireEntry entries[PAGE_ENTRIES];
    SentPermits permits[OPEN_CHESTS_MAX];
    Coverage *coverage;
    Terms terms;
    int64_t restarts;
    Moment moment;
    const Caller *asker; // whose request is in hand, or NULL
    Model model;
    int64_t highest_revisions[HOLDERS]; // ever shown under each name
    LIST(Supply) supply_history;
    int64_t folded; // the latest record that a history has left out
    Listing listings[HOLDERS];
    LIST(Listing) former_listings; // each as it was before a change
    Map key_origins;
    int64_t renamings; // how often a new catalog has changed any item's key
    Map served;        // by hash
    Served *announced; // the model's edition, or NULL until that is announced
    Map handles;
    Map serials;
    Map manifests;
    LIST(DrawnRoll) rolls; // from `next_roll` on, their requests are not yet judged
    size_t next_roll;
    Map first_draws;
    int64_t mail_unread_ms;        // when a mailbox or the record of a name last failed to load
    LIST(int64_t) erased_numbers;  // by erasure; 0 until the server shows it
    bool is_cleaned_up;            // after all erasures
    bool is_erased[HOLDERS];       // by a commit that is synced
    bool is_audited_gone[HOLDERS]; // a pile never comes back, so once is enough
    LIST(int) expiries;
    size_t next_expiry;
    Map sessions;
    SessionRecord *latest_sessions[PLAYERS];
    Map callers;
    LIST(Caller *) present;
    int64_t logins_lapse_ms[PLAYERS]; // on the steady clock: when their logins no longer count
    int64_t logins_present;           // players whose login has arrived
    // A goodbye leaves before the answer or welcome that gives its cause.
    LIST(SessionRecord *) ousted;
    Reason ousted_for;
    // Likewise, a new catalog is announced before the answer to the game's reload.
    bool is_reloading;
    bool is_host_reloading;
    bool is_hash_due; // the answer in hand has one
};

// One message of the server, taken apart.
typedef struct {
    Answers *answers; // the judge's
    bool has_answer;
    WireAnswer answer; // the last, to which all that is attached belongs
    WireStep steps[STEPS_MAX];
    int step_count;
    bool is_repeated;
    WireEntry *entries; // the judge's
    size_t entry_count;
    Sections *listed; // the judge's: letters, records, moves, flows and `more`
    uint64_t attachments;
    Slice detail;
    Slice born;
    Packed rolled;
    bool has_snapshot;
    WireSnapshot snapshot;
    size_t attached; // how many of the inventories belong to the answer
    size_t shown_count;
    size_t closed_count;
    WireClosed closed[SIGHTS_MAX];
    WireRetagged retagged[STEPS_MAX];
    size_t retagged_count;
    bool has_clock;
    WireClock clock;
    bool has_flags;
    int flags;
    SentPermits *permits; // the judge's
    size_t permit_count;
    uint64_t notices;
    WireTrade trade; // with handle 0 if there is none
    Picture *offers; // the judge's: one's own, and the partner's
    Shown *shown;    // the judge's
} Update;

#define EACH_SIGHT(sight, caller)                                                                  \
    for (Sight *sight = (caller)->asker.sights;                                                    \
         sight < (caller)->asker.sights + (caller)->asker.sight_count; sight++)

void caller_leave(Judge *judge, Caller *caller, Reason reason);
// NULL while the player is away.
Caller *caller_playing(const Judge *judge, int player);

// histories.c. Notes what the model's last transaction did to totals, players and chests.
void histories_note(Judge *judge);
Bookmark histories_bookmark(const Judge *judge);

// catalogs.c
void catalogs_adopt(Judge *judge, const Edition *edition);
void catalogs_note_time(Judge *judge);
void catalogs_note_restart(Judge *judge, int64_t clock_ms);
void catalogs_check_announced(Judge *judge, Caller *caller, const WireCatalog *announced);
// The edition by which the server must read a request. NULL if it does not know that hash.
const Edition *catalogs_recall(Judge *judge, int64_t hash, const WireAnswer *answer);

// NO_ITEM unless that has been the item's key at some time since the query's turn.
int catalogs_item_keyed(const Judge *judge, Bookmark turn, Slice key);

// decoding.c
typedef struct {
    WireRequest header;
    uint64_t content;
    Reason fault;
    int faulty_step;
    Envelope envelope;
} Decoded;

void decode_request(Decoded *request, Slice message);

// tally.c. Counts a new request, and the situations that it shows.
void tally_request(Judge *judge, const Caller *caller, const Envelope *envelope,
                   const Verdict *verdict);
// The same for the rules that the model has just met.
void tally_rarities(Judge *judge, const Envelope *envelope, const Verdict *verdict);

// logins.c
void logins_hear(Judge *judge, Caller *caller, const WireLogin *login);
// Those who see a player may be shown a new account just before the welcome that is its cause.
void logins_note_early_account(Judge *judge, const Shown *shown);
void logins_check_welcome(Judge *judge, Caller *caller, const WireWelcome *welcome);
// Returns whether the client must never come back by itself.
bool logins_check_goodbye(Judge *judge, Caller *caller, const WireGoodbye *goodbye);
void logins_end_session(Judge *judge, int player, Reason reason);
// Tells the model which players can be told things.
void logins_note_joined(Judge *judge);
void logins_note_take_over(Judge *judge);
void logins_check_ousting(Judge *judge);

// update.c
void update_read(Update *update, Judge *judge, const Caller *caller, Slice message);

// patches.c
void patches_keep_base(Caller *caller, const Sight *sight, const Picture *picture);
// Starts from what the caller was last shown under that handle.
void patches_begin(Shown *shown, const Caller *caller, const WireChanges *changes);
// `stacks` are those that the patch lists.
void patches_apply(Picture *picture, const Edition *edition, const WirePatch *patch,
                   const Picture *stacks);

// merges.c. Judges the answers that were not put aside, and returns whether any is a refusal.
void merges_put_aside(Judge *judge, Caller *caller, const WireAnswer *answer);
bool merges_check_answers(Judge *judge, Caller *caller, const Update *update,
                          Expectation *expectation);

// answers.c. Returns whether the answer is a refusal that must bring a snapshot.
bool answer_check(Judge *judge, Caller *caller, const Update *update, Expectation *expectation);

// effects.c. The first is asked before the operation runs, and its result passed to the second.
bool effects_show_anew(Judge *judge, const Section *operation);
void effects_note(Judge *judge, Caller *caller, const Envelope *envelope, const Verdict *verdict,
                  bool shows_anew);

// queries.c. For a request that has passed its checks: completes the verdict.
void query_check(Judge *judge, Caller *caller, const Envelope *query, const Update *update,
                 Verdict *verdict);
// After the message's snapshot, which may show serials and handles that the hash covers.
void query_check_hash(Judge *judge, Caller *caller, const Update *update);

// lists.c. Each returns the answer's value.
int64_t lists_check_online(const Judge *judge, Slice after, const Update *update);
int64_t lists_check_chests(const Judge *judge, Bookmark turn, const WireChests *query,
                           const Update *update);
int64_t lists_check_players(const Judge *judge, Bookmark turn, const WirePlayers *query,
                            const Update *update);
int64_t lists_check_rights(const Judge *judge, const WireRights *query, const Update *update);
void lists_check_group_rights(const Judge *judge, const WireGroupRights *query,
                              const Update *update);
int64_t lists_check_stocks(const Judge *judge, const WireStocks *query, const Update *update);

// dealings.c
// Passes on the notices of the model's last transaction.
void dealings_note(Judge *judge);
void dealings_note_opened(Judge *judge, int64_t handle);
// The cause may come before the answer or flush with which the partner is told.
void dealings_interrupt(Judge *judge, int player, Reason reason);
void dealings_check_update(Judge *judge, Caller *caller, const Update *update,
                           Expectation *expectation);
// Returns how many letters queue behind those.
int64_t dealings_check_letters(Judge *judge, int player, const Update *update);

// rolls.c. The first gives what the next request that rolls must have drawn.
const Haul *rolls_next_haul(const Judge *judge);
// For the request that the model has just committed, with a roll.
void rolls_check(Judge *judge, const Caller *caller, int64_t sequence);
// The rolls that are not yet judged are lost.
void rolls_note_restart(Judge *judge);
bool rolls_are_listed(const Model *model, Totals totals, Packed listed);

// returns.c. The server has taken an expired letter out of that player's mailbox.
void returns_follow(Judge *judge, int player, int64_t number);

// mailings.c
void mailings_note_started(Judge *judge, int64_t number);
void mailings_deliver(Judge *judge, const Delivery *delivery);
void mailings_check_list(const Judge *judge, const Update *update);

// catching_up.c
void catching_up_follow(Judge *judge, const CatchUp *catch_up);
// For a party that is about to be read.
void catching_up_demand(const Judge *judge, int party);
// After a transaction that somebody has asked for.
void catching_up_check_met(const Judge *judge);
void catching_up_check_in_use(const Judge *judge);
void catching_up_note_advance(Judge *judge, int64_t seconds);
void catching_up_check_clock(Judge *judge, Caller *caller, const Update *update,
                             Expectation *expectation);

// ledger_queries.c
// A query with serial 0 is for all history.
void ledger_check_history(Judge *judge, Bookmark turn, const WireTrace *query,
                          const Update *update);
void ledger_check_flows(const Judge *judge, Bookmark turn, const WireFlows *query,
                        const Update *update);
void ledger_check_plan(Judge *judge, const Update *update);

// erasures.c. Whether a name may be as it was sent: as before the clean-up, or as after it.
bool erasures_allow(const Judge *judge, bool is_erased, bool is_as_before, bool is_as_after);
bool erasures_allow_name(const Judge *judge, bool is_erased, Slice sent, const char *name);
// Whether that is the name of its erased party, which the judge learns when it is first shown.
bool erasures_have_number(Judge *judge, const PastErasure *erasure, Slice name);
// Whether the player with that name, which may be NULL, is in any but the first so many.
bool erasures_since(const Judge *judge, size_t erasures, const char *name);
void erasures_clean_chest(Judge *judge, int chest);
// After a request. Or a namesake could take what is bound to an erased player.
void erasures_check_changed(const Judge *judge);

// followers.c
void followers_note_follow(Caller *caller, int holder, int64_t handle);
// Something that it follows has changed.
void followers_note_change(const Judge *judge, Caller *caller, Sight *sight);
void followers_note_rights(const Judge *judge, Caller *caller, Sight *sight);
void followers_note_sync(Judge *judge, Caller *caller);
void followers_note_unfollow(Caller *caller, int holder);
void followers_check_update(Judge *judge, Caller *caller, const Update *update, bool is_join);
// Whether anything is postponed for it.
bool followers_are_owed(const Caller *caller);
void followers_list(const Caller *caller, FollowedHolders *followed);

// tidings.c
void presence_note(Judge *judge, PresenceNews news);
Expectation presence_check(Judge *judge, Caller *caller, Slice message);
void presence_check_caught_up(const Judge *judge, const Caller *caller);

// views.c
// NULL if the caller does not see the holder in that way.
Sight *sight_of(Caller *caller, int holder, bool is_watched);
void views_open(Judge *judge, Caller *caller, Sight sight);
void views_close(Judge *judge, Caller *caller, Sight *sight, Reason reason);
// Without a word to anyone.
void views_drop(Caller *caller, Sight *sight);
bool views_has_stale_locks(const Judge *judge, const Sight *sight);
void views_note_lapses(Judge *judge, Caller *caller);
// Those of the model's last transaction.
void views_note_changes(Judge *judge);
// The same for changes that may come just before a request, and then be told only after it.
void views_note_early_changes(Judge *judge);
// The rights to a chest, or a player's to their banks and flags, have changed.
void views_note_rights(Judge *judge, int holder);
void views_note_groups(Judge *judge, int player);
// A game session has ended, and so have the rights that were tied to it.
void views_note_all_rights(Judge *judge);
const Caller *views_one_untold(const Judge *judge);
void views_check_all_told(const Judge *judge);
void views_check_update(Judge *judge, Caller *caller, const Update *update, bool is_refusal,
                        Expectation *expectation);
uint64_t views_fingerprint(Judge *judge, Caller *caller);

// shown.c
// A bit for each locked rack.
int locks_of(const Model *model, int holder);
// `caller` is NULL for what is inspected.
void shown_check(Judge *judge, Caller *caller, const Shown *shown, Sight *sight);
// Learns serials from what is shown, and returns whether the two are then the same.
bool shown_matches(Judge *judge, Picture *expected, const Picture *shown);
// The serial of that identity. If the server has yet to show it, that is `shown`.
int64_t serial_expected(Judge *judge, int identity, int64_t shown);

// permits.c
void permits_read(Update *update, const WirePermit *permit);
void permits_note_opened(const Judge *judge, const Caller *caller, Sight *sight);
// These two take an open chest. Its revision follows its rights only with the second, which is for
// when the player is next sent anything, or asks anything.
bool permits_are_stale(const Judge *judge, const Caller *caller, const Sight *sight);
void permits_review(Judge *judge, Caller *caller, Sight *sight);
// Returns whether the viewer sees any of the last transaction's change to that holder.
bool permits_note_change(Judge *judge, Sight *sight);
void permits_note_own_request(Judge *judge, Caller *caller);
void permits_check_told(const Judge *judge, Caller *caller, Expectation *expectation);
void permits_check_update(Judge *judge, Caller *caller, const Update *update,
                          Expectation *expectation);

// cues.c
void cues_expect(Judge *judge, Caller *caller, Expectation *expectation);

// watchers.c
void watchers_note_show(Judge *judge, int player);
void watchers_note_hide(Judge *judge, int player, int holder);
void watchers_note_gone(Judge *judge, int holder);
void watchers_note_failed_read(Judge *judge);
void watchers_note_all_shown(Judge *judge, Caller *caller, const Update *update);
void watchers_check_caught_up(Judge *judge, Caller *caller);

// happenings.c
void happenings_note_listen(Judge *judge, Caller *caller, const WireListen *listen,
                            int64_t confirmed);
void happenings_check_caught_up(const Judge *judge, const Caller *caller);
Expectation happenings_check_event(Judge *judge, Caller *caller, const WireEvent *event);
void happenings_note_tags(Judge *judge);
void happenings_check_tags(Judge *judge, Caller *caller, const Update *update);
// Follows the server's expiries as far as all have been told of them.
void happenings_expire_piles(Judge *judge);
// Only as far as the update shows, since other news may leave between two expiries.
void happenings_expire_for(Judge *judge, const Caller *caller, const Update *update);

#endif
