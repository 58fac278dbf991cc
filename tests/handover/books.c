#include "books.h"

#include "actors.h"
#include "database.h"
#include "documents/owner.h"
#include "maintenance/audit.h"
#include "transaction/pages.h"

enum { OWNER_KINDS = OWNER_MAILBOX + 1, NOWHERE = OWNER_KINDS };
enum { KEY_LIFE_MS_MAX = 15 * DAY_SECONDS * 1000 };

// By kind of owner, then by player or, for a chest, by world.
typedef int64_t Balances[OWNER_KINDS][MAX_OF(PLAYERS, WORLDS)];

typedef struct {
    LIST(Errand *) errands; // each at its units, less 1
    Balances balances;
    int64_t supply;
    bool is_born[PLAYERS];
    const Actor *latest_logins[PLAYERS];
} Books;

static Books books;

static const struct {
    const char *name;
    int from;
    int to;
} ROUTES[] = {
    [ERRAND_ADD] = {"add", NOWHERE, OWNER_PLAYER},
    [ERRAND_MAIL] = {"mail", NOWHERE, OWNER_MAILBOX},
    [ERRAND_GIFT] = {"gift", OWNER_PLAYER, OWNER_PLAYER},
    [ERRAND_CONFISCATE] = {"confiscation", OWNER_PLAYER, OWNER_CHEST},
    [ERRAND_DEPOSIT] = {"deposit", OWNER_PLAYER, OWNER_CHEST},
    [ERRAND_WITHDRAW] = {"withdrawal", OWNER_CHEST, OWNER_PLAYER},
    [ERRAND_CLAIM] = {"claim", OWNER_MAILBOX, OWNER_PLAYER},
};

#define EXPECT_OF(errand, condition, promise, text)                                                \
    EXPECT(condition, promise, "the %s of %" PRId64 " for %s " text, ROUTES[(errand)->kind].name,  \
           (errand)->units, PLAYER_NAMES[(errand)->player])

Errand *errand_create(ErrandKind kind, int player) {
    Errand *errand = NEW(Errand);
    *errand = (Errand){kind, player, (int64_t)books.errands.count + 1};
    if (kind == ERRAND_MAIL) {
        errand->claim = NEW(Errand);
        *errand->claim = (Errand){ERRAND_CLAIM, player, errand->units};
    }
    LIST_ADD(books.errands, errand);
    return errand;
}

int errand_giver(const Errand *errand) {
    return (errand->player + (errand->kind == ERRAND_GIFT)) % PLAYERS;
}

static Errand *errand_of(int64_t units) {
    EXPECT(units >= 1 && (size_t)units <= books.errands.count, "once",
           "nobody asked to move %" PRId64, units);
    return books.errands.at[units - 1];
}

Errand *errand_claim_of(int player, int64_t units) {
    const Errand *mail = errand_of(units);
    EXPECT_OF(mail, mail->claim && mail->player == player && mail->is_saved, "durability",
              "is no saved letter, yet is listed");
    return mail->claim;
}

void errand_answered(Errand *errand, int world, const CofferEvent *answer) {
    errand->open_requests[world]--;
    errand->unknown_outcomes[world] += answer->reason == COFFER_OUTCOME_UNKNOWN;
    if (answer->reason) {
        return;
    }
    EXPECT_OF(errand, errand->is_saved, "durability", "is answered but not saved");
    if (answer->is_repeated) {
        EXPECT_OF(errand, errand->has_key, "once", "is repeated without a key");
        totals.reached[CASE_KEY_REPEATED] += errand->saved_in != world;
        totals.reached[CASE_KEY_ACROSS_DATES] +=
            run.wall_errors_ms[world] - errand->wall_error_ms > KEY_LIFE_MS_MAX;
    } else {
        errand->successes++;
        EXPECT_OF(errand, errand->successes == 1 && errand->saved_in == world, "once",
                  "succeeds twice");
    }
}

static void enter(int kind, int player, int world, int64_t units) {
    if (kind == NOWHERE) {
        books.supply -= units;
    } else {
        books.balances[kind][kind == OWNER_CHEST ? world : player] += units;
    }
}

static void take_effect(Errand *errand, int world) {
    trace("saved in %s: the %s of %" PRId64 " for %s", WORLD_NAMES[world],
          ROUTES[errand->kind].name, errand->units, PLAYER_NAMES[errand->player]);
    EXPECT_OF(errand, !errand->is_saved, "once", "is saved twice");
    EXPECT_OF(errand, errand->open_requests[world] || errand->unknown_outcomes[world], "once",
              "is saved after its refusal");
    errand->is_saved = true;
    errand->saved_in = world;
    errand->wall_error_ms = run.wall_errors_ms[world];
    enter(ROUTES[errand->kind].from, errand_giver(errand), world, -errand->units);
    enter(ROUTES[errand->kind].to, errand->player, world, errand->units);
    if (errand->kind >= ERRAND_DEPOSIT) {
        const Actor *latest = books.latest_logins[errand->player];
        EXPECT_OF(errand, latest && latest->world == world, "winner", "is by a replaced login");
    }
    if (errand->kind == ERRAND_MAIL) {
        actors_expect_mail(errand->player, world);
    }
}

static void take_move(int world, const WireMoved *move) {
    if (move->count == STARTING_UNITS) {
        int player = model_player_named(move->to.name);
        EXPECT(player >= 0 && !books.is_born[player], "once", "%.*s is born again",
               SLICE_ARGS(move->to.name));
        books.is_born[player] = true;
        books.balances[OWNER_PLAYER][player] += STARTING_UNITS;
        books.supply += STARTING_UNITS;
        return;
    }
    Errand *errand = errand_of(move->count);
    if (errand->claim && move->from.name.size) {
        totals.reached[CASE_CLAIMED] += errand->saved_in != world;
        errand = errand->claim;
    }
    take_effect(errand, world);
}

static void take_page(int world, Slice cells) {
    Reader page = reader_of(cells);
    for (SavedRecord record; page_next(&page, &record);) {
        Reader moves = reader_of(record.moves);
        for (WireMoved move; record_next_move(&moves, &move);) {
            take_move(world, &move);
        }
    }
    REQUIRE(!page.failed);
}

// Records come first: a new login can have asked for nothing before its welcome is saved.
void books_saving(int world, Slice patches) {
    Patch patch;
    for (Reader reader = reader_of(patches); patch_next(&reader, &patch);) {
        if (slice_strip(&patch.key, PAGE_PREFIX)) {
            take_page(world, patch.cells);
        }
    }
    for (Reader reader = reader_of(patches); patch_next(&reader, &patch);) {
        Reader session = reader_of(cells_find(patch.cells, "session"));
        int player = slice_strip(&patch.key, "player/") ? model_player_named(patch.key) : -1;
        if (player >= 0 && session.rest.size) {
            books.latest_logins[player] = link_find(reader_int(&session, sizeof(LinkId)))->actor;
        }
    }
}

const Actor *books_latest_login(int player) {
    return books.latest_logins[player];
}

int64_t books_supply(void) {
    return books.supply;
}

static void check_outcome(const Errand *errand) {
    bool is_unknown = false;
    for (int world = 0; world < WORLDS; world++) {
        EXPECT_OF(errand, errand->open_requests[world] == 0, "liveness", "has no answer");
        is_unknown |= errand->unknown_outcomes[world] > 0;
    }
    EXPECT_OF(errand,
              !errand->is_saved || errand->successes || errand->unknown_outcomes[errand->saved_in],
              "once", "was refused, but is saved");
    if (is_unknown && !errand->successes) {
        reach(errand->is_saved ? CASE_UNKNOWN_SAVED : CASE_UNKNOWN_UNSAVED);
    }
}

typedef struct {
    StoreJob job;
    Balances balances;
} Stocktaking;

static void count_units(void *balance, Slice item, int64_t count) {
    REQUIRE(slice_is(item, ITEM));
    *(int64_t *)balance += count;
}

static void count_owner(StoreJob *job, Slice key, Slice cells) {
    OwnerName owner;
    if (owner_of_key(key, &owner)) {
        int index = owner.kind == OWNER_CHEST ? world_named(slice_of(job->world))
                                              : model_player_named(owner.name);
        REQUIRE(index >= 0);
        owner_visit_saved(cells, count_units, &((Stocktaking *)job)->balances[owner.kind][index]);
    }
}

static void check_slots(Store *store) {
    static const char *const KINDS[] = {"the player", "the chest of", "the mailbox of"};
    Stocktaking found = {{JOB_SCAN, .range.is_everywhere = true, .visit = count_owner}};
    store->run(store, &found.job);
    for (int kind = 0; kind < OWNER_KINDS; kind++) {
        for (int i = 0; i < (kind == OWNER_CHEST ? WORLDS : PLAYERS); i++) {
            EXPECT(found.balances[kind][i] == books.balances[kind][i], "supply",
                   "%s %s has %" PRId64 ", not %" PRId64, KINDS[kind],
                   kind == OWNER_CHEST ? WORLD_NAMES[i] : PLAYER_NAMES[i], found.balances[kind][i],
                   books.balances[kind][i]);
        }
    }
}

void books_balance(void) {
    LIST_EACH (i, books.errands) {
        check_outcome(books.errands.at[i]);
        if (books.errands.at[i]->claim) {
            check_outcome(books.errands.at[i]->claim);
        }
    }
    check_slots(database_inspect());
    Audit audit = {0};
    bool is_read = audit_run(database_inspect(), &audit, &(Problem){0});
    EXPECT(is_read && audit.records > 0 && audit.differences == 0, "audit", "%s",
           buffer_text(&audit.report));
    buffer_free(&audit.report);
}

void books_free(void) {
    LIST_EACH (i, books.errands) {
        free(books.errands.at[i]->claim);
        free(books.errands.at[i]);
    }
    free(books.errands.at);
    books = (Books){0};
}
