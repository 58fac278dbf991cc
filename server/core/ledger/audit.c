// The first pass keeps one sum for each owner, in which slots and ledger cancel out. Only for
// owners where they do not, a second pass counts each item. So memory does not grow with what
// owners have.
#include "audit.h"

#include "pages.h"
#include "state.h"
#include "text.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

enum { REPORTED_MAX = 1000, PROGRESS_DOCUMENTS = 1024 };

typedef enum { IN_SLOTS, IN_LEDGER } Side;

typedef struct {
    StoreJob job;
    Audit *audit;
    bool is_second_pass;
    int64_t documents;
    Buffer owner;  // the key of the one at hand
    Map sums;      // by owner
    Map units[2];  // by owner, a NUL and item
    Map supply[2]; // by item
} Recount;

PRINTF_LIKE(2) static void differ(Audit *audit, const char *format, ...) {
    if (++audit->differences <= REPORTED_MAX) {
        va_list arguments;
        va_start(arguments, format);
        buffer_vprintf(&audit->report, format, arguments);
        va_end(arguments);
        buffer_printf(&audit->report, "\n");
    }
}

static void count(Recount *recount, Side side, Slice item, int64_t units) {
    Buffer *owner = &recount->owner;
    uint64_t *sum = map_counter(&recount->sums, buffer_slice(owner));
    if (!recount->is_second_pass) {
        *sum += (XXH3_64bits(item.data, item.size) | 1) *
                (side == IN_SLOTS ? (uint64_t)units : -(uint64_t)units);
    } else if (*sum) {
        size_t size = owner->size;
        buffer_put(owner, 0, 1);
        buffer_append(owner, item);
        *map_counter(&recount->units[side], buffer_slice(owner)) += (uint64_t)units;
        map_counter(&recount->units[!side], buffer_slice(owner));
        owner->size = size;
    }
}

static void count_supply(Recount *recount, Side side, Slice item, int64_t units) {
    if (!recount->is_second_pass) {
        *map_counter(&recount->supply[side], item) += (uint64_t)units;
        map_counter(&recount->supply[!side], item);
    }
}

static void turn_to(Recount *recount, OwnerName owner) {
    static const char *const FORMS[] = {"", "@", "the mailbox of "};
    recount->owner.size = 0;
    buffer_put(&recount->owner, (uint64_t)owner.kind + '0', 1);
    buffer_append(&recount->owner, slice_of(FORMS[owner.kind]));
    buffer_append(&recount->owner, owner.name);
    if (owner.kind == OWNER_CHEST && recount->job.world) {
        buffer_printf(&recount->owner, " in %s", recount->job.world);
    }
}

static void count_slot(void *recount, Slice item, int64_t units) {
    count(recount, IN_SLOTS, item, units);
    count_supply(recount, IN_SLOTS, item, units);
}

static void count_party(Recount *recount, OwnerName party, Slice item, int64_t units) {
    if (party.name.size) {
        turn_to(recount, party);
        count(recount, IN_LEDGER, item, units);
    }
}

static bool count_page(Recount *recount, Slice cells) {
    Reader page = reader_of(cells);
    for (SavedRecord record; page_next(&page, &record);) {
        Reader moves = reader_of(record.moves);
        for (WireMoved move; record_next_move(&moves, &move);) {
            count_party(recount, move.from, move.item, -move.count);
            count_party(recount, move.to, move.item, move.count);
        }
        page.failed |= moves.failed;
        recount->audit->records += !recount->is_second_pass;
    }
    return !page.failed;
}

static bool count_balance(Recount *recount, OwnerName owner, Slice cells) {
    Reader reader = reader_of(cells);
    for (Cell cell; cell_next(&reader, &cell) && !(reader.failed = !is_name(cell.name));) {
        count_party(recount, owner, cell.name,
                    (int64_t)reader_int(&(Reader){.rest = cell.value}, 8));
    }
    return !reader.failed;
}

static void count_flow(void *context, Flow flow) {
    Recount *recount = context;
    count_supply(recount, IN_LEDGER, flow.item, flow.made - flow.destroyed);
    if (!cause_changes_supply(flow.cause)) {
        differ(recount->audit, "%.*s: %" PRId64 " were %s by %.*s, which can only move things",
               SLICE_ARGS(flow.item), flow.made + flow.destroyed, flow.made ? "made" : "destroyed",
               SLICE_ARGS(flow.cause));
    }
}

static bool count_document(Recount *recount, Slice key, Slice cells) {
    OwnerName owner;
    if (owner_of_key(key, &owner)) {
        recount->audit->owners += !recount->is_second_pass;
        turn_to(recount, owner);
        return owner_visit_saved(cells, count_slot, recount);
    }
    if (slice_strip(&key, PAGE_PREFIX)) {
        return count_page(recount, cells);
    }
    if (slice_strip(&key, BALANCE_PREFIX)) {
        return owner_of_key(key, &owner) && count_balance(recount, owner, cells);
    }
    if (slice_is(key, WORLD_KEY) && !recount->is_second_pass) {
        flows_visit_saved(cells, count_flow, recount);
    }
    return true;
}

static void visit(StoreJob *job, Slice key, Slice cells) {
    Recount *recount = (Recount *)job;
    if (cells.size && !count_document(recount, key, cells) && !recount->is_second_pass) {
        Buffer name = {0};
        text_escape(&name, key);
        differ(recount->audit, "%s is damaged", buffer_text(&name));
        buffer_free(&name);
    }
    if (++recount->documents % PROGRESS_DOCUMENTS == 0 && recount->audit->progress) {
        recount->audit->progress(recount->documents);
    }
}

static void compare_owners(const Recount *recount) {
    MAP_EACH (entry, recount->units[IN_SLOTS]) {
        const char *owner = (const char *)map_key(entry).data + 1;
        Slice item = slice_from(map_key(entry), strlen(owner) + 2);
        int64_t held = *(const int64_t *)map_value(entry);
        int64_t due = *(const int64_t *)map_get(&recount->units[IN_LEDGER], map_key(entry));
        if (held != due) {
            differ(recount->audit, "%.*s: %s has %" PRId64 ", but the ledger says %" PRId64,
                   SLICE_ARGS(item), owner, held, due);
        }
    }
}

static void compare_supply(const Recount *recount) {
    MAP_EACH (entry, recount->supply[IN_SLOTS]) {
        uint64_t held = *(const uint64_t *)map_value(entry);
        uint64_t due = *(const uint64_t *)map_get(&recount->supply[IN_LEDGER], map_key(entry));
        if ((held ^ due) & INT64_MAX) {
            differ(recount->audit,
                   "%.*s: %" PRId64 " exist, but %" PRId64 " were made and not destroyed",
                   SLICE_ARGS(map_key(entry)), (int64_t)held, (int64_t)due);
        }
    }
}

bool audit_run(Store *store, Audit *audit, Problem *problem) {
    Recount recount = {{JOB_SCAN, .range.is_everywhere = true, .visit = visit}, audit};
    store->run(store, &recount.job);
    MAP_EACH (entry, recount.sums) {
        recount.is_second_pass |= *(const uint64_t *)map_value(entry) != 0;
    }
    if (recount.is_second_pass && !recount.job.failed) {
        store->run(store, &recount.job);
    }
    compare_owners(&recount);
    compare_supply(&recount);
    map_clear(&recount.sums, free);
    for (Side side = IN_SLOTS; side <= IN_LEDGER; side++) {
        map_clear(&recount.units[side], free);
        map_clear(&recount.supply[side], free);
    }
    buffer_free(&recount.owner);
    *problem = recount.job.problem;
    return !recount.job.failed;
}
