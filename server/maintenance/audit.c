// The first pass keeps one sum for each owner, in which slots and ledger cancel out. Only for
// owners where they do not, a second pass counts each item. So memory does not grow with what
// owners have.
#include "maintenance/audit.h"

#include "documents/damage.h"
#include "documents/directory.h"
#include "documents/former_items.h"
#include "documents/owner.h"
#include "documents/soundness.h"
#include "history/balances.h"
#include "maintenance/erased.h"
#include "maintenance/saved_worlds.h"
#include "transaction/ledger.h"
#include "transaction/pages.h"
#include "wiring/features.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

enum { REPORTED_MAX = 1000, PROGRESS_DOCUMENTS = 1024 };

typedef enum { IN_SLOTS, IN_LEDGER } Side;

typedef struct {
    StoreJob job;
    Audit *audit;
    int64_t format;
    Erased erased;
    bool is_second_pass;
    int64_t documents;
    Buffer owner;  // the one at hand: kind u8, world u16, and then its name and its world's, sized
    Map sums;      // by owner
    Map units[2];  // by owner and then item
    Map supply[2]; // by item
    Map unpaired;  // names of which only the player, or only the directory's entry, has been seen
    KeyGroups renamed; // each group counts as one item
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
    item = key_groups_find(&recount->renamed, item);
    uint64_t *sum = map_counter(&recount->sums, buffer_slice(owner));
    if (!recount->is_second_pass) {
        *sum += (XXH3_64bits(item.data, item.size) | 1) *
                (side == IN_SLOTS ? (uint64_t)units : -(uint64_t)units);
    } else if (*sum) {
        size_t size = owner->size;
        buffer_append(owner, item);
        *map_counter(&recount->units[side], buffer_slice(owner)) += (uint64_t)units;
        map_counter(&recount->units[!side], buffer_slice(owner));
        owner->size = size;
    }
}

static void count_supply(Recount *recount, Side side, Slice item, int64_t units) {
    item = key_groups_find(&recount->renamed, item);
    if (!recount->is_second_pass) {
        *map_counter(&recount->supply[side], item) += (uint64_t)units;
        map_counter(&recount->supply[!side], item);
    }
}

static void turn_to(Recount *recount, OwnerName owner) {
    const StoreJob *job = &recount->job;
    bool has_world = owner.kind == OWNER_CHEST && job->world;
    recount->owner.size = 0;
    buffer_put(&recount->owner, (uint64_t)owner.kind, 1);
    buffer_put(&recount->owner, has_world ? (uint64_t)job->world_number : 0, 2);
    buffer_put_sized(&recount->owner, owner.name, 1);
    buffer_put_sized(&recount->owner, slice_of(has_world ? job->world : NULL), 1);
}

static void count_slot(void *recount, Slice item, int64_t units) {
    count(recount, IN_SLOTS, item, units);
    count_supply(recount, IN_SLOTS, item, units);
}

static void count_party(Recount *recount, OwnerName party, Written written, Slice item,
                        int64_t units) {
    if (party.name.size) {
        const Erasures *erasures = erased_in(&recount->erased, recount->job.world_number);
        turn_to(recount, erasures_rename_party(erasures, party, written));
        count(recount, IN_LEDGER, item, units);
    }
}

static void count_page(Recount *recount, Slice cells) {
    Reader page = reader_of(cells);
    for (SavedRecord record; page_next(&page, &record);) {
        Written written = {BY_RECORD, record.head.number};
        Reader moves = reader_of(record.moves);
        for (WireMoved move; record_next_move(&moves, &move);) {
            count_party(recount, move.from, written, move.item, -move.count);
            count_party(recount, move.to, written, move.item, move.count);
        }
        recount->audit->records += !recount->is_second_pass;
    }
}

static void count_balance(Recount *recount, OwnerName owner, Slice cells) {
    Reader reader = reader_of(cells);
    for (Cell cell; cell_next(&reader, &cell);) {
        count_party(recount, owner, IN_A_BALANCE, cell.name,
                    (int64_t)reader_int(&(Reader){.rest = cell.value}, 8));
    }
}

static void count_flow(void *context, Flow flow) {
    Recount *recount = context;
    count_supply(recount, IN_LEDGER, flow.item, flow.made - flow.destroyed);
    if (!ledger_cause_changes_supply(ALL_FEATURES, flow.cause)) {
        differ(recount->audit, "%.*s: %" PRId64 " were %s by %.*s, which can only move things",
               SLICE_ARGS(flow.item), flow.made + flow.destroyed, flow.made ? "made" : "destroyed",
               SLICE_ARGS(flow.cause));
    }
}

static void count_document(Recount *recount, Slice key, Slice cells) {
    OwnerName owner;
    if (owner_of_key(key, &owner)) {
        recount->audit->owners += !recount->is_second_pass;
        turn_to(recount, owner);
        owner_visit_saved(cells, count_slot, recount);
    } else if (slice_strip(&key, PAGE_PREFIX)) {
        count_page(recount, cells);
    } else if (balance_owner_of_key(key, &owner)) {
        count_balance(recount, owner, cells);
    } else if (slice_is(key, WORLD_KEY) && !recount->is_second_pass) {
        flows_visit_saved(cells, count_flow, recount);
    }
}

// A damaged document counts, since it is reported as that.
static void pair_with_directory(Recount *recount, Slice key) {
    OwnerName owner = {OWNER_PLAYER};
    bool is_entry = directory_name_of_key(key, &owner.name);
    bool is_player = !is_entry && owner_of_key(key, &owner) && owner.kind == OWNER_PLAYER;
    if (recount->is_second_pass || recount->format < STORED_FORMAT || !(is_entry || is_player)) {
        return;
    }
    uint64_t *surplus = map_counter(&recount->unpaired, owner.name);
    *surplus += is_player ? 1 : UINT64_MAX;
    if (*surplus == 0) {
        free(map_remove(&recount->unpaired, owner.name));
    }
}

static void report_unpaired(const Recount *recount) {
    MAP_EACH (entry, recount->unpaired) {
        bool is_player = *(const int64_t *)map_value(entry) > 0;
        differ(recount->audit, "%.*s %s; `cofferd repair` mends it", SLICE_ARGS(map_key(entry)),
               is_player ? "is not in the list of players" : "is listed, but is no saved player");
    }
}

static void report_damage(Audit *audit, Slice key) {
    Buffer name = {0};
    damage_put_name(&name, key);
    differ(audit, "%s is damaged; `cofferd repair` mends it", buffer_text(&name));
    buffer_free(&name);
}

static void visit(StoreJob *job, Slice key, Slice cells) {
    Recount *recount = (Recount *)job;
    if (cells.size && document_is_sound(ALL_FEATURES, key, cells, recount->format)) {
        count_document(recount, key, cells);
    } else if (cells.size && !recount->is_second_pass) {
        report_damage(recount->audit, key);
    }
    if (cells.size) {
        pair_with_directory(recount, key);
    }
    if (++recount->documents % PROGRESS_DOCUMENTS == 0 && recount->audit->progress) {
        recount->audit->progress(recount->audit->context, recount->documents);
    }
}

static void pass_on(const Audit *audit, const Difference *difference) {
    if (audit->found) {
        audit->found(audit->context, difference);
    }
}

static void compare_owners(const Recount *recount) {
    static const char *const FORMS[] = {"", "@", "the mailbox of ", "the erased player "};
    MAP_EACH (entry, recount->units[IN_SLOTS]) {
        int64_t held = *(const int64_t *)map_value(entry);
        int64_t due = *(const int64_t *)map_get(&recount->units[IN_LEDGER], map_key(entry));
        if (held == due) {
            continue;
        }
        Reader key = reader_of(map_key(entry));
        Difference difference = {.surplus = (int64_t)((uint64_t)held - (uint64_t)due)};
        difference.owner.kind = (int64_t)reader_int(&key, 1);
        difference.world = (int64_t)reader_int(&key, 2);
        difference.owner.name = reader_sized(&key, 1);
        Slice world = reader_sized(&key, 1);
        difference.item = key.rest;
        differ(recount->audit, "%.*s: %s%.*s%s%.*s has %" PRId64 ", but the ledger says %" PRId64,
               SLICE_ARGS(difference.item), FORMS[difference.owner.kind],
               SLICE_ARGS(difference.owner.name), world.size ? " in " : "", SLICE_ARGS(world), held,
               due);
        pass_on(recount->audit, &difference);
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
            pass_on(recount->audit,
                    &(Difference){.item = map_key(entry), .surplus = (int64_t)(held - due)});
        }
    }
}

static bool find_renamings(Store *store, KeyGroups *renamed, Problem *problem) {
    SavedWorlds worlds = {0};
    bool has_damage; // which the pass that follows reports
    bool is_read = saved_worlds_read(store, &worlds, &has_damage, problem);
    LIST_EACH (i, worlds) {
        key_groups_add_world(renamed, &worlds.at[i]);
    }
    saved_worlds_free(&worlds);
    return is_read;
}

bool audit_run(Store *store, Audit *audit, Problem *problem) {
    Recount recount = {
        {JOB_SCAN, .range.is_everywhere = true, .visit = visit}, audit, store->format};
    if (!find_renamings(store, &recount.renamed, problem) ||
        !erased_read(&recount.erased, store, problem)) {
        erased_free(&recount.erased);
        key_groups_free(&recount.renamed);
        return false;
    }
    store->run(store, &recount.job);
    Cell damaged;
    for (Reader keys = reader_of(buffer_slice(&recount.job.damage)); cell_next(&keys, &damaged);) {
        report_damage(audit, damaged.name);
        pair_with_directory(&recount, damaged.name);
    }
    MAP_EACH (entry, recount.sums) {
        recount.is_second_pass |= *(const uint64_t *)map_value(entry) != 0;
    }
    if (recount.is_second_pass && !recount.job.failed) {
        store->run(store, &recount.job);
    }
    compare_owners(&recount);
    compare_supply(&recount);
    report_unpaired(&recount);
    map_clear(&recount.unpaired, free);
    map_clear(&recount.sums, free);
    for (Side side = IN_SLOTS; side <= IN_LEDGER; side++) {
        map_clear(&recount.units[side], free);
        map_clear(&recount.supply[side], free);
    }
    key_groups_free(&recount.renamed);
    erased_free(&recount.erased);
    buffer_free(&recount.owner);
    store_job_release(&recount.job);
    *problem = recount.job.problem;
    return !recount.job.failed;
}
