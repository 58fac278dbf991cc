#include "statements/history.h"

#include "text/table.h"

#include <inttypes.h>
#include <string.h>
#include <time.h>

typedef struct {
    const Choice *choice;
    CofferSearch search;
    bool has_more;
    RecordVisitor *visit;
    void *context;
} Searching;

Choice call_choice(const Call *call) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    Choice choice;
    REQUIRE(choice_read(&choice, call->given, now.tv_sec * 1000 + now.tv_nsec / 1000000,
                        &(Problem){0}));
    return choice;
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

static void draw_party(Buffer *out, const char *lead, CofferOwner owner) {
    if (owner.name) {
        buffer_printf(out, "%s%s%s%s", lead, owner.kind == COFFER_OWNER_CHEST ? "@" : "",
                      owner.name, owner.kind == COFFER_OWNER_MAILBOX ? "'s mailbox" : "");
    }
}

void draw_move(Buffer *out, const CofferMove *move) {
    buffer_printf(out, "%" PRId64 " %s", move->count, move->item);
    if (move->serial) {
        buffer_printf(out, " #%" PRId64, move->serial);
    }
    draw_party(out, move->to.name ? " from " : " destroyed from ", move->from);
    draw_party(out, move->from.name ? " to " : " made for ", move->to);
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
    const CofferRecord *head = coffer_record(answer, record);
    buffer_printf(rows, "%s%" PRId64 "\t%s\t%s\t%s",
                  ((Buffer *)rows)->size ? "" : "NUMBER\tTIME (UTC)\tBY\tCAUSE\tMOVED\n",
                  head->id.number, time_text(&(TimeText){0}, head->id.unix_ms, false),
                  head->by ? head->by : "-", head->cause);
    if (head->key) {
        buffer_printf(rows, " (%s)", head->key);
    }
    if (head->world) {
        buffer_printf(rows, " in %s", head->world);
    }
    if (head->undone_by) {
        buffer_printf(rows, ", undone by %" PRId64, head->undone_by);
    }
    for (size_t i = 0; coffer_record_move(answer, record, i); i++) {
        buffer_printf(rows, "%s", i ? "\n\t\t\t\t" : "\t");
        draw_move(rows, coffer_record_move(answer, record, i));
    }
    buffer_printf(rows, "\n");
}

static void add_party(cJSON *move, const char *member, CofferOwner owner) {
    static const char *const KINDS[] = {"player", "chest", "mailbox"};
    cJSON *party =
        owner.name ? cJSON_AddObjectToObject(move, member) : cJSON_AddNullToObject(move, member);
    if (owner.name) {
        cJSON_AddStringToObject(
            party, (size_t)owner.kind < COUNT_OF(KINDS) ? KINDS[owner.kind] : "other", owner.name);
    }
}

static void print_as_json(void *stage, const CofferEvent *answer, size_t record) {
    const CofferRecord *head = coffer_record(answer, record);
    cJSON *object = cJSON_CreateObject();
    json_add_int(object, "number", head->id.number);
    cJSON_AddStringToObject(object, "time", time_text(&(TimeText){0}, head->id.unix_ms, true));
    cJSON_AddStringToObject(object, "by", head->by ? head->by : "");
    cJSON_AddBoolToObject(object, "by_game", head->by_game);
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
        cJSON_AddItemToArray(moves, entry);
    }
    print_json(stage, object);
}

bool act_history(Call *call) {
    Choice choice = call_choice(call);
    Buffer rows = {0};
    bool is_well = call->stage->is_json ? history_search(call, &choice, print_as_json, call->stage)
                                        : history_search(call, &choice, history_add_rows, &rows);
    table_print(&call->stage->output, buffer_slice(&rows));
    call->stage->has_printed_lines = is_well;
    buffer_free(&rows);
    free(choice.numbers.at);
    return is_well;
}

typedef struct {
    CofferOwner owner;
    Buffer words;
} Changes;

static bool is_owner(const Changes *changes, CofferOwner party) {
    return party.name && party.kind == changes->owner.kind &&
           strcmp(party.name, changes->owner.name) == 0;
}

static void write_changes(void *context, const CofferEvent *answer, size_t record) {
    Changes *changes = context;
    const CofferMove *move = NULL;
    for (size_t i = 0; (move = coffer_record_move(answer, record, i)); i++) {
        int sign = is_owner(changes, move->to) - is_owner(changes, move->from);
        if (sign) {
            buffer_printf(&changes->words, "%s%s:%s:%+" PRId64, changes->words.size ? " " : "",
                          coffer_record(answer, record)->cause, move->item, sign * move->count);
        }
    }
}

bool expect_history(Call *call) {
    Changes changes = {call_owner(call, 0)};
    bool is_same =
        history_search(call, &(Choice){.search.owner = changes.owner}, write_changes, &changes) &&
        compare_words(call, call->given->names.count - 1, &changes.words);
    buffer_free(&changes.words);
    return is_same;
}
