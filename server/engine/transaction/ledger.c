#include "transaction/ledger.h"

#include "transaction/ledger_index.h"
#include "transaction/ledger_share.h"
#include "transaction/pages.h"
#include "transaction/spans.h"

#include <string.h>

#define BIRTH_CAUSE "birth"
#define REPAIR_CAUSE "repair"

// From "CAUSE/ITEM" to the units in all, modulo 2^63.
static const WorldList MADE_LIST = {'m'};
static const WorldList DESTROYED_LIST = {'d'};

// On the engine: how much it has written to the newest page.
static const AttachmentType PAGE_BYTES = {sizeof(size_t)};

typedef LIST(const char *) Causes;

static int compare_causes(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// Those that may make or destroy units, in order. The caller frees the list.
static Causes causes_of_flows(Features features) {
    enum { CHANGES_SUPPLY = MAKES_UNITS | DESTROYS_UNITS };
    Causes causes = {0};
    LIST_ADD(causes, BIRTH_CAUSE);
    LIST_ADD(causes, REPAIR_CAUSE);
    for (int type = 0; type < SECTION_TYPES; type++) {
        // A record does not tell a batch's steps apart. Each was checked before it was saved.
        if ((request_traits(type) & CHANGES_SUPPLY) || type == SECTION_BATCH) {
            LIST_ADD(causes, section_name(type));
        }
    }
    FEATURES_EACH (feature, features) {
        for (const TimerType *const *type = (*feature)->timers; type && *type; type++) {
            if ((*type)->traits & CHANGES_SUPPLY) {
                LIST_ADD(causes, (*type)->cause);
            }
        }
        for (const Process *const *each = (*feature)->processes; each && *each; each++) {
            if ((*each)->traits & CHANGES_SUPPLY) {
                LIST_ADD(causes, (*each)->cause);
            }
        }
    }
    qsort((void *)causes.at, causes.count, sizeof *causes.at, compare_causes);
    return causes;
}

bool ledger_cause_changes_supply(Features features, Slice cause) {
    Causes causes = causes_of_flows(features);
    bool is_listed = false;
    LIST_EACH (i, causes) {
        is_listed |= slice_is(cause, causes.at[i]);
    }
    free((void *)causes.at);
    return is_listed;
}

static void want_flows(KeyRange *range, const WorldList *list, const char *cause, Slice item,
                       bool is_after) {
    Buffer first = {0};
    Buffer end = {0};
    buffer_printf(&first, "%c/%s/%.*s", list->letter, cause, SLICE_ARGS(item));
    if (is_after) {
        buffer_put(&first, 0, 1);
        buffer_printf(&end, "%c/%s%c", list->letter, cause, '/' + 1);
    } else {
        buffer_append(&end, buffer_slice(&first));
        buffer_put(&end, 0, 1);
    }
    key_range_add_cells(range, buffer_slice(&first), buffer_slice(&end));
    buffer_free(&first);
    buffer_free(&end);
}

void flows_choose_range(KeyRange *range, Features features, Slice keys, size_t items_after) {
    Causes causes = causes_of_flows(features);
    const WorldList *const lists[] = {&DESTROYED_LIST, &MADE_LIST}; // by letter
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        LIST_EACH (i, causes) {
            for (Reader reader = reader_of(keys); reader.rest.size;) {
                want_flows(range, lists[list], causes.at[i], reader_sized(&reader, 1),
                           items_after > 0);
            }
        }
    }
    free((void *)causes.at);
    key_range_add_key(range, slice_of(WORLD_KEY));
    range->cell_limit = MAX_OF(items_after, 1);
    range->is_everywhere = true;
}

static void count_flow(Engine *engine, const char *cause, const Move *move) {
    const WorldList *list = move->to.name.size ? &MADE_LIST : &DESTROYED_LIST;
    char name[2 * NAME_BYTES_MAX];
    snprintf(name, sizeof name, "%s/%s", cause, move->after.item->key);
    int64_t before = world_get(engine, list, slice_of(name));
    world_set(engine, list, slice_of(name),
              (int64_t)(((uint64_t)MAX_OF(before, 0) + (uint64_t)move->after.count) & INT64_MAX));
}

void flows_correct(World *world, Slice item, int64_t surplus) {
    char name[2 * NAME_BYTES_MAX];
    snprintf(name, sizeof name, REPAIR_CAUSE "/%.*s", SLICE_ARGS(item));
    uint64_t *total =
        map_counter(world_list(world, surplus > 0 ? &MADE_LIST : &DESTROYED_LIST), slice_of(name));
    *total = (*total + (surplus > 0 ? (uint64_t)surplus : -(uint64_t)surplus)) & INT64_MAX;
}

static void visit_entry(const WorldList *list, Slice name, int64_t units,
                        void (*visit)(void *context, Flow flow), void *context) {
    const uint8_t *slash = name.size ? memchr(name.data, '/', name.size) : NULL;
    if (slash == NULL) {
        return;
    }
    Flow flow = {.cause = {name.data, (size_t)(slash - name.data)}};
    flow.item = slice_from(name, flow.cause.size + 1);
    flow.made = list == &MADE_LIST ? units : 0;
    flow.destroyed = list == &MADE_LIST ? 0 : units;
    if (is_name(flow.cause) && is_name(flow.item)) {
        visit(context, flow);
    }
}

static void visit_saved_list(Slice cells, const WorldList *list,
                             void (*visit)(void *context, Flow flow), void *context) {
    Slice name;
    int64_t units = 0;
    for (Reader reader = reader_of(cells); world_next_saved(&reader, list, &name, &units);) {
        visit_entry(list, name, units, visit, context);
    }
}

void flows_visit(const World *world, void (*visit)(void *context, Flow flow), void *context) {
    const WorldList *const lists[] = {&MADE_LIST, &DESTROYED_LIST};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        MAP_EACH (entry, *world_list(world, lists[i])) {
            visit_entry(lists[i], map_key(entry), *(const int64_t *)map_value(entry), visit,
                        context);
        }
    }
}

void flows_visit_saved(Slice cells, void (*visit)(void *context, Flow flow), void *context) {
    visit_saved_list(cells, &MADE_LIST, visit, context);
    visit_saved_list(cells, &DESTROYED_LIST, visit, context);
}

// A page is read, written and folded whole, so one of long records ends early: the next record's
// number is the next page's first.
static void end_page_if_full(Engine *engine, size_t record_bytes) {
    enum { PAGE_BYTES_WANTED = 256 * 1024 };
    size_t *page_bytes = attachment_get(&engine->attachments, &PAGE_BYTES);
    int64_t *number = &engine->world->counters.records;
    int64_t last_of_page = *number - *number % PAGE_RECORDS + PAGE_RECORDS - 1;
    *page_bytes += record_bytes;
    if (*page_bytes >= PAGE_BYTES_WANTED || *number == last_of_page) {
        *number = last_of_page;
        *page_bytes = 0;
    }
}

static void record(Engine *engine, Origin origin, Lines *lines, bool is_required, Ledger *ledger) {
    Moves *moves = &ledger->moves;
    moves_clear(moves);
    lines_pair(lines, is_required, moves);
    if (moves->count == 0 && !is_required) {
        return;
    }
    RecordId id = {++engine->world->counters.records, engine->now.unix_ms};
    Buffer sections = {0};
    WireRecord head = {.number = id.number,
                       .unix_ms = id.unix_ms,
                       .by = slice_of(origin.by),
                       .by_game = origin.by_game,
                       .cause = slice_of(origin.cause),
                       .key = origin.key,
                       .world = slice_of(engine->settings.world),
                       .is_detailed = true,
                       .by_support = origin.by_support,
                       .why = origin.why};
    if (origin.why.size && moves->count == 0) {
        head.about = origin.about;
    }
    wire_put(&sections, &(Section){.type = SECTION_RECORD, .record = head});
    size_t head_size = sections.size;
    LIST_EACH (i, *moves) {
        Move *move = &moves->at[i];
        if (move->to.name.size == 0) {
            move->age = worst_age_of(&ledger->ages, move->after.item);
        }
        move_put(&sections, move);
    }
    engine->world->counters.record_bytes += (int64_t)sections.size;
    page_save_record(engine, id, buffer_slice(&sections));
    SavedRecord saved = {head, slice_from(buffer_slice(&sections), head_size)};
    index_note_record(engine, &saved, spans_note_record(engine, id));
    end_page_if_full(engine, sections.size);
    buffer_free(&sections);
    LIST_EACH (i, *moves) {
        if (moves->at[i].from.name.size == 0 || moves->at[i].to.name.size == 0) {
            count_flow(engine, origin.cause, &moves->at[i]);
        }
    }
}

void ledger_record(Engine *engine, Ledger *ledger, Origin origin) {
    REQUIRE(origin.cause != NULL);
    // Starting items get a record of their own, so they are taken out of the transaction's.
    LIST_EACH (i, ledger->starting_items) {
        Line gift = ledger->starting_items.at[i];
        gift.change = -gift.change;
        gift.stacks = -gift.stacks;
        lines_add(&ledger->lines, gift);
    }
    record(engine, (Origin){BIRTH_CAUSE}, &ledger->starting_items, false, ledger);
    record(engine, origin, &ledger->lines, ledger->is_record_required || origin.why.size, ledger);
    worst_ages_clear(&ledger->ages);
    ledger->is_record_required = false;
}

void ledger_abort(Ledger *ledger) {
    lines_clear(&ledger->starting_items);
    ledger->is_record_required = false;
}

void ledger_free(Ledger *ledger) {
    moves_clear(&ledger->moves);
    free(ledger->lines.at);
    free(ledger->starting_items.at);
    free(ledger->moves.at);
}

static bool is_saved_page_sound(Slice key, Slice cells) {
    (void)key;
    return page_is_sound(cells);
}

static bool is_saved_span_sound(Slice key, Slice cells) {
    return span_read(key, cells, &(Span){0});
}

const Feature LEDGER_LAYER = {
    .documents = (const DocumentKind[]){{PAGE_PREFIX, is_saved_page_sound},
                                        {SPAN_PREFIX, is_saved_span_sound},
                                        {INDEX_PREFIX, index_is_sound},
                                        {0}},
    .owner_cells = LEDGER_SHARE_CELLS,
    .lists = (const WorldList *const[]){&MADE_LIST, &DESTROYED_LIST, NULL},
    .before_save = spans_save_open,
};
