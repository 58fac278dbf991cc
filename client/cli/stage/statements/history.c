#include "statements/history.h"

#include "base/text.h"
#include "text/drawing.h"
#include "text/drawing_moves.h"
#include "text/table.h"

#include <inttypes.h>
#include <time.h>

typedef struct {
    const Choice *choice;
    CofferSearch search;
    bool has_more;
    RecordVisitor *visit;
    void *context;
} Searching;

bool call_choice(Call *call, Choice *choice) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    REQUIRE(
        choice_read(choice, call->given, now.tv_sec * 1000 + now.tv_nsec / 1000000, &(Problem){0}));
    if (choice->pinned == NULL) {
        return true;
    }
    const char *serial = call_pinned(call, choice->pinned);
    return serial && ((text_to_int(slice_of(serial), &choice->serial) && choice->serial > 0) ||
                      stage_fail(call->stage, "%s is not a serial", choice->pinned));
}

static bool is_chosen(const Choice *choice, int64_t number) {
    LIST_EACH (i, choice->numbers) {
        if (choice->numbers.at[i] == number) {
            return true;
        }
    }
    return choice->numbers.count == 0;
}

static void take_page(void *context, const CofferEvent *answer) {
    Searching *searching = context;
    for (size_t i = 0; coffer_record(answer, i); i++) {
        if (is_chosen(searching->choice, coffer_record(answer, i)->id.number)) {
            searching->visit(searching->context, answer, i);
        }
    }
    searching->has_more = coffer_search_on(answer, &searching->search);
}

bool history_search(Call *call, const Choice *choice, RecordVisitor *visit, void *context) {
    Actor *asker = call->actor ? call_asker(call, call->actor) : stage_game(call->stage);
    Searching searching = {choice, choice->search, true, visit, context};
    bool is_well = asker != NULL;
    while (is_well && searching.has_more) {
        CofferRequest request = choice->serial
                                    ? coffer_trace(asker->client, choice->serial, &searching.search)
                                    : coffer_history(asker->client, &searching.search);
        is_well = call_await(call, asker, (Awaited){request, take_page, &searching});
    }
    return is_well;
}

typedef struct {
    char text[32];
} TimeText;

static const char *time_text(TimeText *room, int64_t unix_ms, bool is_for_programs) {
    struct tm parts = {0};
    gmtime_r(&(time_t){unix_ms / 1000}, &parts);
    strftime(room->text, sizeof room->text,
             is_for_programs ? "%Y-%m-%dT%H:%M:%SZ" : "%Y-%m-%d %H:%M:%S", &parts);
    return room->text;
}

void history_add_rows(void *rows, const CofferEvent *answer, size_t record) {
    static const char UNDER_MOVED[] = "\n\t\t\t\t";
    const CofferRecord *head = coffer_record(answer, record);
    buffer_printf(rows, "%s%" PRId64 "\t%s\t%s%s\t%s",
                  ((Buffer *)rows)->size ? "" : "NUMBER\tTIME (UTC)\tBY\tCAUSE\tMOVED\n",
                  head->id.number, time_text(&(TimeText){0}, head->id.unix_ms, false),
                  head->by ? head->by : "-", head->by_support ? " (support)" : "", head->cause);
    if (head->key) {
        buffer_printf(rows, " (%s)", head->key);
    }
    if (head->world) {
        buffer_printf(rows, " in %s", head->world);
    }
    if (head->undone_by) {
        buffer_printf(rows, ", undone by %" PRId64, head->undone_by);
    }
    const char *lead = "\t";
    for (size_t i = 0; coffer_record_move(answer, record, i); i++, lead = UNDER_MOVED) {
        buffer_printf(rows, "%s", lead);
        draw_move(rows, coffer_record_move(answer, record, i));
    }
    if (head->about.name) {
        buffer_printf(rows, "%snothing", lead);
        draw_party(rows, "; about ", head->about);
        lead = UNDER_MOVED;
    }
    if (head->why) {
        buffer_printf(rows, "%swhy: %s", lead, head->why);
    }
    buffer_printf(rows, "\n");
}

static void add_party(cJSON *object, const char *member, CofferOwner owner) {
    static const char *const KINDS[] = {"player", "chest", "mailbox", "erased"};
    cJSON *party = owner.name ? cJSON_AddObjectToObject(object, member)
                              : cJSON_AddNullToObject(object, member);
    if (owner.name) {
        cJSON_AddStringToObject(
            party, (size_t)owner.kind < COUNT_OF(KINDS) ? KINDS[owner.kind] : "other", owner.name);
    }
}

static void add_what_it_was(cJSON *entry, const CofferMove *move) {
    MoveChanges changes = move_changes(move);
    if (changes.tags || changes.data || changes.binding || move->was.serial != move->serial) {
        cJSON *was = cJSON_AddObjectToObject(entry, "was");
        json_add_int(was, "serial", move->was.serial);
        traits_to_json(was, move->was);
    }
}

static void print_as_json(void *stage, const CofferEvent *answer, size_t record) {
    const CofferRecord *head = coffer_record(answer, record);
    cJSON *object = cJSON_CreateObject();
    json_add_int(object, "number", head->id.number);
    cJSON_AddStringToObject(object, "time", time_text(&(TimeText){0}, head->id.unix_ms, true));
    cJSON_AddStringToObject(object, "by", head->by ? head->by : "");
    cJSON_AddBoolToObject(object, "by_game", head->by_game);
    cJSON_AddBoolToObject(object, "by_support", head->by_support);
    cJSON_AddStringToObject(object, "why", head->why ? head->why : "");
    add_party(object, "about", head->about);
    cJSON_AddStringToObject(object, "cause", head->cause);
    cJSON_AddStringToObject(object, "key", head->key ? head->key : "");
    cJSON_AddStringToObject(object, "world", head->world ? head->world : "");
    json_add_int(object, "undone_by", head->undone_by);
    cJSON *moves = cJSON_AddArrayToObject(object, "moves");
    const CofferMove *move = NULL;
    for (size_t i = 0; (move = coffer_record_move(answer, record, i)); i++) {
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddStringToObject(entry, "item", move->item);
        json_add_int(entry, "count", move->count);
        json_add_int(entry, "serial", move->serial);
        add_party(entry, "from", move->from);
        add_party(entry, "to", move->to);
        traits_to_json(entry, move->units);
        add_what_it_was(entry, move);
        cJSON_AddItemToArray(moves, entry);
    }
    print_json(stage, object);
}

bool act_history(Call *call) {
    Choice choice;
    Buffer rows = {0};
    bool is_well = call_choice(call, &choice) &&
                   (call->stage->is_json ? history_search(call, &choice, print_as_json, call->stage)
                                         : history_search(call, &choice, history_add_rows, &rows));
    table_print(&call->stage->output, buffer_slice(&rows));
    call->stage->has_printed_lines = is_well;
    buffer_free(&rows);
    free(choice.numbers.at);
    return is_well;
}
