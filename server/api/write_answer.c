#include "api/write_answer.h"

#include "api/operations.h"
#include "api/write_things.h"
#include "api/writing.h"
#include "base/text.h"

#include <inttypes.h>

typedef struct {
    Buffer *out;
    Catalog *catalog;
    WireAnswer answer;
    Slice attached;
} Reply;

int status_of_reason(Reason reason) {
    switch (reason) {
    case REASON_OK:
        return STATUS_OK;
    case REASON_MALFORMED:
    case REASON_OUT_OF_RANGE:
    case REASON_BAD_NAME:
    case REASON_BAD_DATA:
    case REASON_WHY_MISSING:
        return 400;
    case REASON_BAD_TICKET:
    case REASON_BAD_PROOF:
    case REASON_TICKET_EXPIRED:
        return 401;
    case REASON_NOT_ALLOWED:
        return 403;
    case REASON_NO_SUCH_PLAYER:
    case REASON_NO_SUCH_CHEST:
    case REASON_UNKNOWN_REQUEST:
        return 404;
    case REASON_FLOODING:
        return 429;
    case REASON_LOAD_FAILED:
    case REASON_STORE_FAILED:
    case REASON_SHUTTING_DOWN:
        return 503;
    default:
        return 409;
    }
}

static bool find(const Reply *reply, int type, Section *section) {
    return sections_next(&(Reader){.rest = reply->attached}, type, section);
}

static Slice detail_of(const Reply *reply) {
    Section section;
    return find(reply, SECTION_DETAIL, &section) ? section.detail.text : (Slice){0};
}

static void write_done(const Reply *reply) {
    Section section;
    put_integer(reply->out, "value", reply->answer.value);
    if (find(reply, SECTION_REPEATED, &section)) {
        put_flag(reply->out, "repeated", true);
    }
    if (find(reply, SECTION_BORN, &section)) {
        put_text(reply->out, "born", section.born.player);
    }
    if (find(reply, SECTION_ROLLED, &section)) {
        write_amounts(reply->out, "rolled", section.rolled.items);
    }
    put_text_if_any(reply->out, "detail", text_trim(detail_of(reply)));
}

static void write_added(const Reply *reply) {
    write_done(reply);
    put_integer(reply->out, "leftover", reply->answer.leftover);
    if (reply->answer.container.size) {
        put_text(reply->out, "container", reply->answer.container);
        put_integer(reply->out, "slot", reply->answer.slot);
    }
}

static void write_steps(const Reply *reply) {
    write_done(reply);
    put_array(reply->out, "steps");
    Section section;
    for (Reader rest = reader_of(reply->attached); sections_next(&rest, SECTION_STEP, &section);) {
        put_object(reply->out, NULL);
        put_integer(reply->out, "value", section.step.value);
        put_integer(reply->out, "leftover", section.step.leftover);
        end_object(reply->out);
    }
    end_array(reply->out);
}

static void write_planned_moves(const Reply *reply) {
    Reader rest = reader_of(reply->attached);
    if (sections_next(&rest, SECTION_RECORD, &(Section){0})) {
        write_moves(reply->out, rest.rest);
    }
}

static void write_plan(const Reply *reply) {
    write_done(reply);
    write_planned_moves(reply);
}

static void write_entries(const Reply *reply, void (*write)(Buffer *out, const WireEntry *entry)) {
    Slice last = {0};
    put_array(reply->out, "entries");
    Section section;
    for (Reader rest = reader_of(reply->attached); sections_next(&rest, SECTION_ENTRY, &section);) {
        put_object(reply->out, NULL);
        write(reply->out, &section.entry);
        end_object(reply->out);
        last = section.entry.name;
    }
    end_array(reply->out);
    put_text_or_null(reply->out, "next", reply->answer.value ? last : (Slice){0});
}

static void write_name(Buffer *out, const WireEntry *entry) {
    put_text(out, "name", entry->name);
}

static void write_player(Buffer *out, const WireEntry *entry) {
    put_text(out, "name", entry->name);
    put_flag(out, "online", entry->value);
}

static void write_chest(Buffer *out, const WireEntry *entry) {
    put_text(out, "name", entry->name);
    put_integer(out, "seconds", entry->seconds);
    put_flag(out, "is_public", entry->is_public);
}

static void write_right(Buffer *out, const WireEntry *entry) {
    put_text(out, "name", entry->name);
    put_integer(out, "seconds", entry->seconds);
    put_flag(out, "with_session", entry->with_session);
    if (entry->verbs) {
        put_array(out, "verbs");
        for (int bit = 0; bit < VERB_BITS; bit++) {
            if (entry->verbs >> bit & 1) {
                put_word(out, NULL, member_words(MEMBER_VERBS)[bit]);
            }
        }
        end_array(out);
    }
    put_text_if_any(out, "container", entry->container);
    put_integer_if_any(out, "quota", entry->quota);
    put_integer_if_any(out, "period", entry->period);
}

static void write_stock(Buffer *out, const WireEntry *entry) {
    put_text(out, "item", entry->name);
    put_integer(out, "stock", entry->value);
    put_integer(out, "seconds", entry->seconds);
}

static void write_mailing(Buffer *out, const WireEntry *entry) {
    int64_t number = 0;
    text_to_int(entry->name, &number);
    put_integer(out, "number", number);
    put_integer(out, "delivered", entry->value);
}

static void write_flows(const Reply *reply) {
    Slice last = {0};
    put_array(reply->out, "flows");
    Section section;
    for (Reader rest = reader_of(reply->attached); sections_next(&rest, SECTION_FLOW, &section);) {
        put_object(reply->out, NULL);
        put_text(reply->out, "item", section.flow.item);
        put_text(reply->out, "cause", section.flow.cause);
        put_integer(reply->out, "made", section.flow.made);
        put_integer(reply->out, "destroyed", section.flow.destroyed);
        end_object(reply->out);
        last = section.flow.item;
    }
    end_array(reply->out);
    put_text_or_null(reply->out, "next", reply->answer.value ? last : (Slice){0});
}

static void write_history(const Reply *reply) {
    put_array(reply->out, "records");
    write_records(reply->out, reply->attached);
    end_array(reply->out);
    char next[48] = "";
    Section section;
    if (find(reply, SECTION_MORE, &section)) {
        snprintf(next, sizeof next, "%" PRId64 "-%" PRId64, section.more.since_ms,
                 section.more.after);
    }
    put_text_or_null(reply->out, "next", slice_of(next));
}

static void write_inspected(const Reply *reply) {
    write_inventory(reply->out, reply->catalog, reply->attached);
}

static void write_mailbox(const Reply *reply) {
    write_letters(reply->out, reply->catalog, reply->attached);
    put_integer(reply->out, "queued", reply->answer.value);
}

static void write_reloaded(const Reply *reply) {
    write_faults(reply->out, detail_of(reply));
}

// By the names that the schema's HTTP_CALL rows give. Each has one of the two functions.
static const struct {
    const char *name;
    void (*write)(const Reply *reply);
    void (*write_entry)(Buffer *out, const WireEntry *entry);
} ANSWERS[] = {
    {"Done", write_done},
    {"Added", write_added},
    {"Steps", write_steps},
    {"Plan", write_plan},
    {"Inventory", write_inspected},
    {"Letters", write_mailbox},
    {"Records", write_history},
    {"Flows", write_flows},
    {"Faults", write_reloaded},
    {"Online", .write_entry = write_name},
    {"Players", .write_entry = write_player},
    {"Chests", .write_entry = write_chest},
    {"Rights", .write_entry = write_right},
    {"Stocks", .write_entry = write_stock},
    {"Mailings", .write_entry = write_mailing},
};

static void write_success(const Reply *reply, int type) {
    Operation operation;
    bool is_offered = operation_of_type(type, &operation);
    REQUIRE(is_offered);
    size_t i = 0;
    while (strcmp(ANSWERS[i].name, operation.answer) != 0) {
        i++;
        REQUIRE(i < COUNT_OF(ANSWERS));
    }
    put_object(reply->out, NULL);
    if (ANSWERS[i].write) {
        ANSWERS[i].write(reply);
    } else {
        write_entries(reply, ANSWERS[i].write_entry);
    }
    end_object(reply->out);
}

static void begin_problem(Buffer *out, int status, Reason reason) {
    char type[64];
    snprintf(type, sizeof type, "urn:coffer:reason:%s", reason_name(reason));
    put_object(out, NULL);
    put_word(out, "type", type);
    put_word(out, "title", reason_text(reason));
    put_integer(out, "status", status);
    put_word(out, "reason", reason_name(reason));
}

void write_problem(Buffer *out, int status, Reason reason, Slice detail) {
    begin_problem(out, status, reason);
    put_text_if_any(out, "detail", detail);
    end_object(out);
}

static void write_refusal(const Reply *reply, int type, int status) {
    begin_problem(reply->out, status, (Reason)reply->answer.reason);
    put_text_if_any(reply->out, "detail", text_trim(detail_of(reply)));
    if (type == SECTION_BATCH) {
        put_integer_if_any(reply->out, "step", reply->answer.value);
    }
    if (reply->answer.reason == REASON_BAD_CATALOG) {
        write_reloaded(reply);
    }
    write_planned_moves(reply);
    end_object(reply->out);
}

int write_answer(Buffer *out, Catalog *catalog, int type, Slice sections) {
    Reader rest = reader_of(sections);
    Section first;
    bool has_answer = sections_next(&rest, SECTION_ANSWER, &first);
    REQUIRE(has_answer);
    Reply reply = {out, catalog, first.answer, rest.rest};
    int status = status_of_reason((Reason)first.answer.reason);
    if (status == STATUS_OK) {
        write_success(&reply, type);
    } else {
        write_refusal(&reply, type, status);
    }
    return status;
}
