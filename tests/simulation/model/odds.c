// Whether a table can give what the server says that it has rolled. It tries every way in which the
// draws could have gone.
#include "turn.h"

#include <string.h>

// Beyond this many rolls there are too many ways, and each lot is only judged by itself.
enum { TRIED_ROLLS_MAX = 4 };

const char *const LOOT_TABLE_KEYS[LOOT_TABLES] = {"", "wolf", "crate", "rare"};

// How much of each lot has dropped so far.
typedef struct {
    int16_t of[DROPPED_LOTS_MAX];
} Progress;

// All the points at which the draws could be, each once.
typedef LIST(Progress) Ways;

typedef struct {
    const Edition *edition;
    const Haul *haul;
} Trial;

static void add_way(Ways *ways, const Progress *progress) {
    LIST_EACH (i, *ways) {
        if (memcmp(&ways->at[i], progress, sizeof *progress) == 0) {
            return;
        }
    }
    LIST_ADD(*ways, *progress);
}

static void add_ways(Ways *ways, const Ways *more) {
    LIST_EACH (i, *more) {
        add_way(ways, &more->at[i]);
    }
}

static bool entry_gives(const Edition *edition, const EntryRule *entry, const Lot *lot) {
    TagValues tags = edition->items[entry->item].tags;
    if (entry->tag) {
        int64_t value = MAX_OF(lot->tags.of[entry->tag], entry->tag_values.least);
        tags.of[entry->tag] = (int32_t)MIN_OF(value, entry->tag_values.most);
    }
    return entry->item == lot->item && tags_are_equal(&tags, &lot->tags);
}

// No lot may begin to drop before the one in front of it has.
static void drop_units(const Trial *trial, const EntryRule *entry, Progress from, Ways *to) {
    if (entry->item == NO_ITEM || entry->count.least == 0) {
        add_way(to, &from);
    }
    for (int i = 0; i < trial->haul->count && (i == 0 || from.of[i - 1]); i++) {
        const Lot *lot = &trial->haul->lots[i];
        int64_t most = entry_gives(trial->edition, entry, lot)
                           ? MIN_OF(entry->count.most, lot->count - from.of[i])
                           : 0;
        for (int64_t count = MAX_OF(entry->count.least, 1); count <= most; count++) {
            Progress next = from;
            next.of[i] = (int16_t)(next.of[i] + count);
            add_way(to, &next);
        }
    }
}

static void roll_once(const Trial *trial, const TableRule *table, Ways *ways);

static void drop_entry(const Trial *trial, const EntryRule *entry, const Ways *from, Ways *to) {
    if (entry->table == NO_TABLE) {
        LIST_EACH (i, *from) {
            drop_units(trial, entry, from->at[i], to);
        }
        return;
    }
    Ways ways = {0};
    add_ways(&ways, from);
    for (int64_t rolls = 0; rolls <= entry->count.most; rolls++) {
        if (rolls > 0) {
            roll_once(trial, &trial->edition->tables[entry->table], &ways);
        }
        if (rolls >= entry->count.least) {
            add_ways(to, &ways);
        }
    }
    free(ways.at);
}

static void pick_once(const Trial *trial, const TableRule *table, Ways *ways) {
    Ways next = {0};
    bool has_choice = false;
    for (int i = 0; i < table->entry_count; i++) {
        if (table->entries[i].weight) {
            drop_entry(trial, &table->entries[i], ways, &next);
            has_choice = true;
        }
    }
    if (has_choice) {
        free(ways->at);
        *ways = next;
    }
}

static void roll_once(const Trial *trial, const TableRule *table, Ways *ways) {
    for (int i = 0; i < table->entry_count; i++) {
        if (table->entries[i].weight == 0) {
            Ways next = {0};
            drop_entry(trial, &table->entries[i], ways, &next);
            free(ways->at);
            *ways = next;
        }
    }
    Ways ends = {0};
    for (int64_t picks = 0; picks <= table->rolls.most; picks++) {
        if (picks > 0) {
            pick_once(trial, table, ways);
        }
        if (picks >= table->rolls.least) {
            add_ways(&ends, ways);
        }
    }
    free(ways->at);
    *ways = ends;
}

// Of the lot's units, in one roll.
static int64_t most_units(const Edition *edition, const TableRule *table, const Lot *lot) {
    int64_t certain = 0;
    int64_t picked = 0;
    for (const EntryRule *entry = table->entries; entry < table->entries + table->entry_count;
         entry++) {
        int64_t each = entry->table ? most_units(edition, &edition->tables[entry->table], lot)
                                    : entry_gives(edition, entry, lot);
        certain += entry->weight ? 0 : each * entry->count.most;
        picked = entry->weight ? MAX_OF(picked, each * entry->count.most) : picked;
    }
    return certain + picked * table->rolls.most;
}

static bool is_added_up(const Haul *haul) {
    for (int i = 0; i < haul->count; i++) {
        for (int earlier = 0; earlier < i; earlier++) {
            if (haul->lots[i].item == haul->lots[earlier].item &&
                have_equal_traits(&haul->lots[i], &haul->lots[earlier])) {
                return false;
            }
        }
    }
    return true;
}

bool table_can_give(const Edition *edition, int table, int64_t times, const Haul *haul) {
    const TableRule *rule = &edition->tables[table];
    Progress end = {{0}};
    for (int i = 0; i < haul->count; i++) {
        const Lot *lot = &haul->lots[i];
        if (lot->count < 1 || lot->count > times * most_units(edition, rule, lot)) {
            return false;
        }
        end.of[i] = (int16_t)lot->count;
    }
    if (!is_added_up(haul) || times > TRIED_ROLLS_MAX) {
        return is_added_up(haul);
    }
    Ways ways = {0};
    add_way(&ways, &(Progress){{0}});
    for (int64_t i = 0; i < times; i++) {
        roll_once(&(Trial){edition, haul}, rule, &ways);
    }
    size_t count = ways.count;
    add_way(&ways, &end);
    free(ways.at);
    return ways.count == count;
}
