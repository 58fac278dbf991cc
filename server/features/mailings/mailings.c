// The requests that mail all players, and list the mailings. The first only saves what is to be
// sent, and how far each world had come. The letters follow in rounds.
#include "base/text.h"
#include "dispatch/handling.h"
#include "documents/world.h"
#include "mailings/requests.h"
#include "mailings/rounds.h"

#include <inttypes.h>

enum { MAILINGS_MAX = 64 };

typedef struct {
    char text[24];
} NumberText;

static Slice text_of(NumberText *room, int64_t number) {
    snprintf(room->text, sizeof room->text, "%" PRId64, number);
    return slice_of(room->text);
}

static void put_counters(Buffer *out, const Request *request) {
    const Engine *engine = request->engine;
    mailing_put_counter(out, engine->settings.world_number, engine->world->counters.transactions);
    if (engine->settings.world == NULL) {
        return;
    }
    Reader worlds = reader_of(buffer_slice(&request_finished_scan(request)->cells));
    int64_t world = 0;
    for (Counters counters; world_next_counters(&worlds, &world, &counters);) {
        if (world != engine->settings.world_number) {
            mailing_put_counter(out, world, counters.transactions);
        }
    }
}

// The effect has the encoded units, and the size of their stacks.
static void start_mailing(Request *request, const Effect *effect) {
    Buffer counters = {0};
    put_counters(&counters, request);
    MailingOrder order = {.by = slice_of(request->actor->name),
                          .key = request->key,
                          .why = request->why,
                          .text = request->operation.mail_all.text,
                          .stack_size = effect->number,
                          .units = buffer_slice(effect->subject),
                          .counters = buffer_slice(&counters),
                          .seconds = request->operation.mail_all.seconds};
    rounds_take_on(
        mailing_create(request->engine, text_of(&(NumberText){0}, request->answer.value), &order));
    buffer_free(&counters);
}

static void release_buffer(void *buffer) {
    buffer_free(buffer);
}

// On the engine: the units of the request at hand, encoded, for its effect.
static const AttachmentType ASKED_UNITS = {sizeof(Buffer), release_buffer};

static Reason check_other_worlds(Request *request) {
    const StoreJob *scan = request_finished_scan(request);
    if (scan == NULL) {
        return request_scan(request, world_scan_counters());
    }
    return request_check_counters(request);
}

static Reason accept_mailing(Request *request, Stack units) {
    Engine *engine = request->engine;
    int64_t stacks = (units.count - 1) / units.item->max_stack + 1;
    if (stacks > MAILING_STACKS_MAX || stacks * stack_data_bytes(units) > MAILING_DATA_BYTES_MAX) {
        return request_refuse(request, REASON_NO_ROOM,
                              "a letter to all holds at most %d stacks, and %d bytes of data",
                              MAILING_STACKS_MAX, MAILING_DATA_BYTES_MAX);
    }
    if (world_count(engine, &MAILINGS_LIST) >= MAILINGS_MAX) {
        return request_limit(request, "mailings under way", MAILINGS_MAX);
    }
    Reason reason = engine->settings.world ? check_other_worlds(request) : REASON_OK;
    if (reason) {
        return reason;
    }
    Buffer *encoded = attachment_get(&engine->attachments, &ASKED_UNITS);
    encoded->size = 0;
    stack_encode(encoded, units);
    // No other mailing has this number, in any world.
    request->answer.value = request->is_dry_run ? 0 : engine->world->counters.transactions;
    return request_later(
        request, (Effect){start_mailing, .number = units.item->max_stack, .subject = encoded});
}

Reason handle_mail_all(Request *request) {
    const WireMailAll *asked = &request->operation.mail_all;
    if (!text_is_printable(asked->text)) {
        return REASON_BAD_NAME;
    }
    return request_with_units(request, NEW_UNITS_OF(asked), accept_mailing);
}

static int compare_numbers(const void *left, const void *right) {
    int64_t a = *(const int64_t *)left;
    int64_t b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

Reason handle_mailings(Request *request) {
    const Engine *engine = request->engine;
    LIST(int64_t) numbers = {0};
    MAP_EACH (entry, *world_list(engine->world, &MAILINGS_LIST)) {
        int64_t number = 0;
        text_to_int(map_key(entry), &number);
        LIST_ADD(numbers, number);
    }
    if (numbers.count) {
        qsort(numbers.at, numbers.count, sizeof *numbers.at, compare_numbers);
    }
    LIST_EACH (i, numbers) {
        NumberText room;
        Slice name = text_of(&room, numbers.at[i]);
        WIRE_PUT(&request->attached, ENTRY, entry, name,
                 .value = world_get(engine, &MAILINGS_LIST, name));
    }
    free(numbers.at);
    return REASON_OK;
}

static int64_t count_mailings(const Engine *engine) {
    return world_count(engine, &MAILINGS_LIST);
}

const Feature MAILINGS_FEATURE = {
    .requests = MAILINGS_REQUESTS,
    .documents = (const DocumentKind[]){{MAILING_PREFIX, mailing_is_sound}, {0}},
    .lists = (const WorldList *const[]){&MAILINGS_LIST, NULL},
    .gauges = (const Gauge[]){{"mailings",
                               "Letters to all players that this world has yet to deliver in full.",
                               count_mailings},
                              {0}},
    .tick = rounds_tick,
};
