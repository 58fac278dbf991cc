// An engine on SQLite, with a clock that only the test moves, and links for feeds.
#ifndef COFFER_FEED_HOST_H
#define COFFER_FEED_HOST_H

#include "cmocka_all.h"
#include "dispatch/engine.h"
#include "documents/owner.h"
#include "feeds/feed.h"

enum { WOOD = 1, GOLD = 2, SWORD = 3, SECOND_MS = 1000, HOUR_MS = 3600 * SECOND_MS };

// The far end of a feed.
typedef struct {
    LinkId link;
    bool is_answered;
    Reason refusal;
    int64_t value; // of the answer
    char detail[DETAIL_BYTES_MAX + 1];
    LIST(Buffer) messages; // the sections of each, after the answer
    Reason closed;         // REASON_OK while it is open
    bool is_stalled;       // it acknowledges nothing
    uint64_t bytes;
    uint64_t delivered;
} Link;

typedef struct {
    char *folder;
    Store *store;
    EngineSettings settings; // for the next start
    const char *catalog;     // likewise, and for a reload
    Stats stats;
    Now now;
    Engine *engine;
    LIST(StoreJob *) jobs;
    LIST(Link *) links;
    bool holds_commits; // jobs of that kind wait
    bool holds_scans;
    bool fails_reads;
    int64_t pages_scanned; // of the ledger
    int64_t scans;
} Host;

extern Host host;

// For cmocka. The world has the empty chests `a` and `b`.
int host_set_up(void **state);
int host_tear_down(void **state);
#define HOST_TEST(name) cmocka_unit_test_setup_teardown(name, host_set_up, host_tear_down)

// Flushes the engine, and runs its jobs until none is left that may run.
void host_settle(void);
// Moves both clocks in one step, ticks and settles.
void host_pass(int64_t ms);
// So many ticks, one after another.
void host_tick(int count);
// As a crash: jobs that have not run are lost, and every link closes with connection_lost.
void host_restart(void);
void host_reload(const char *catalog);
int64_t host_gauge(const char *name);

// Ticks until a second has passed in which no link got anything, and no page was scanned.
void host_drain(void);

// Runs the sections as one request of the game's, which must succeed. It is not yet saved. The
// sections that follow the answer are appended, unless `attached` is NULL.
WireAnswer host_ask(const Section *const *sections, Buffer *attached);
#define ASK(...) host_ask((const Section *const[]){__VA_ARGS__, NULL}, NULL)
#define CHEST(name) chest_named(slice_of(name))
#define PLAYER(name) player_named(slice_of(name))
#define ALL_OF(owner) ((Target){owner, .extent = EXTENT_ALL})
#define ADD(owner, id, units) SECTION_OF(ADD, add, ALL_OF(owner), id, .count = (units))
#define REMOVE(owner, id, units) SECTION_OF(REMOVE, remove, ALL_OF(owner), id, .count = (units))

// A ticket that lasts a hundred days.
Claims host_claims(const char *name, Role role);
// These settle. The second is for the game.
Link *link_open_as(Claims claims, FeedWanted wanted);
Link *link_open(FeedWanted wanted);
void link_close(Link *link);
// The first section of that message.
Section link_section(const Link *link, size_t index);

// Of the record or the event in that message.
int64_t link_number(const Link *link, size_t index);
// Asserts that it has had just the numbers from the first to the last.
void link_assert_numbers(const Link *link, int64_t first, int64_t last);

// For a test with an engine of its own. Links from this number on are feeds'.
enum { FIRST_FEED_LINK = 1 << 20 };
Link *link_create(void);
void link_format(Catalog *catalog, Slice sections, Buffer *message);
void link_take_message(void *context, LinkId id, Slice message);
uint64_t link_delivered(void *context, LinkId id);

#endif
