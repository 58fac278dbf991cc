// The document "mailing/NUMBER" has these cells, all little-endian:
//   order     the asker and the key, each behind its size u8; the why and the text, behind u16; the
//             size of a stack u32; the letters' seconds u32; the units, behind u32; then each
//             world's number u16 and transactions u64
//   walked    the hash of a record, or "-" before the first
//   r/ID      a recipient; one byte
#include "mailings/mailing.h"

#include "base/text.h"
#include "documents/world.h"
#include "formats/stack_bytes.h"

#include <utlist.h>

#define ORDER_CELL "order"
#define WALKED_CELL "walked"
#define RECIPIENT_CELL "r/"
#define BEFORE_ALL_RECORDS "-"

enum { COUNTER_BYTES = 2 + 8 };

typedef LIST(int64_t) Counts;

static bool is_number(Slice name) {
    int64_t number = 0;
    return is_name(name) && text_to_int(name, &number) && number > 0;
}

const WorldList MAILINGS_LIST = {'a', is_number};

void mailing_put_counter(Buffer *counters, int64_t world, int64_t transactions) {
    buffer_put(counters, (uint64_t)world, 2);
    buffer_put(counters, (uint64_t)transactions, 8);
}

void mailing_put_order(Buffer *out, const MailingOrder *order) {
    buffer_put_sized(out, order->by, 1);
    buffer_put_sized(out, order->key, 1);
    buffer_put_sized(out, order->why, 2);
    buffer_put_sized(out, order->text, 2);
    buffer_put(out, (uint64_t)order->stack_size, 4);
    buffer_put(out, (uint64_t)order->seconds, 4);
    buffer_put_sized(out, order->units, 4);
    buffer_append(out, order->counters);
}

static MailingOrder take_order(Reader *reader) {
    MailingOrder order = {0};
    order.by = reader_sized(reader, 1);
    order.key = reader_sized(reader, 1);
    order.why = reader_sized(reader, 2);
    order.text = reader_sized(reader, 2);
    order.stack_size = (int64_t)reader_int(reader, 4);
    order.seconds = (int64_t)reader_int(reader, 4);
    order.units = reader_sized(reader, 4);
    order.counters = reader->rest;
    return order;
}

MailingOrder mailing_order(const Mailing *mailing) {
    return take_order(&(Reader){.rest = buffer_slice(&mailing->order)});
}

Stack mailing_units(const Mailing *mailing) {
    Stack units;
    bool is_sound = stack_decode(&(Reader){.rest = mailing_order(mailing).units},
                                 mailing->engine->catalog, &units);
    REQUIRE(is_sound);
    return units;
}

bool mailing_is_for(const Mailing *mailing, Birth birth) {
    for (Reader counters = reader_of(mailing_order(mailing).counters); counters.rest.size;) {
        int64_t world = (int64_t)reader_int(&counters, 2);
        int64_t transactions = (int64_t)reader_int(&counters, 8);
        if (world == birth.world) {
            return birth.transaction <= transactions;
        }
    }
    return birth.world == 0; // else that world is younger than the mailing
}

static void note_count(void *counts, Slice item, int64_t count) {
    (void)item;
    LIST_ADD(*(Counts *)counts, count);
}

// A mailing makes no bag with contents.
static bool are_units_sound(const MailingOrder *order) {
    Counts counts = {0};
    bool is_sound = stack_visit_encoded(order->units, note_count, &counts) && counts.count == 1 &&
                    counts.at[0] <= order->stack_size * MAILING_STACKS_MAX;
    free(counts.at);
    return is_sound;
}

static bool is_order_sound(Slice value) {
    Reader reader = reader_of(value);
    MailingOrder order = take_order(&reader);
    return !reader.failed && is_name(order.by) && (order.key.size == 0 || is_name(order.key)) &&
           order.why.size <= WHY_BYTES_MAX && text_is_printable(order.why) &&
           order.text.size <= LETTER_TEXT_BYTES_MAX && text_is_printable(order.text) &&
           order.counters.size % COUNTER_BYTES == 0 && are_units_sound(&order);
}

static bool is_cell_sound(Cell cell, Slice walked) {
    if (slice_strip(&cell.name, RECIPIENT_CELL)) {
        return is_name(cell.name) &&
               (cell.name.size == NAME_HASH_DIGITS ||
                cell.name.size == 2 * (size_t)NAME_HASH_DIGITS) &&
               slice_compare((Slice){cell.name.data, NAME_HASH_DIGITS}, walked) <= 0;
    }
    return slice_is(cell.name, ORDER_CELL) || slice_is(cell.name, WALKED_CELL);
}

bool mailing_is_sound(Slice key, Slice cells) {
    Slice walked = cells_find(cells, WALKED_CELL);
    bool is_sound = slice_strip(&key, MAILING_PREFIX) && is_number(key) && is_name(walked) &&
                    walked.size <= NAME_HASH_DIGITS &&
                    is_order_sound(cells_find(cells, ORDER_CELL));
    Reader reader = reader_of(cells);
    for (Cell cell; is_sound && cell_next(&reader, &cell);) {
        is_sound = is_cell_sound(cell, walked);
    }
    return is_sound && !reader.failed;
}

static Recipient *queue_recipient(Mailing *mailing, Slice id) {
    Recipient *recipient = NEW(Recipient);
    recipient->mailing = mailing;
    slice_copy_text(id, recipient->id, sizeof recipient->id);
    map_put(&mailing->recipients, id, recipient);
    DL_APPEND(mailing->queued, recipient);
    return recipient;
}

// Only a listed one is loaded, so even one that is absent is damaged.
static bool read_mailing(Engine *engine, Cached *cached, Slice cells) {
    if (!mailing_is_sound(cached_key(cached), cells)) {
        return false;
    }
    Mailing *mailing = (Mailing *)cached;
    mailing->engine = engine;
    buffer_append(&mailing->order, cells_find(cells, ORDER_CELL));
    slice_copy_text(cells_find(cells, WALKED_CELL), mailing->walked, sizeof mailing->walked);
    Cell cell;
    for (Reader reader = reader_of(cells); cell_next(&reader, &cell);) {
        if (slice_strip(&cell.name, RECIPIENT_CELL)) {
            queue_recipient(mailing, cell.name);
        }
    }
    return true;
}

static void release_mailing(Cached *cached) {
    Mailing *mailing = (Mailing *)cached;
    buffer_free(&mailing->order);
    map_clear(&mailing->recipients, free);
}

static const CachedType TYPE = {MAILING_PREFIX, sizeof(Mailing), read_mailing, release_mailing};

void mailing_load(Engine *engine, Slice number) {
    cache_get(engine, NULL, &TYPE, number, &(Cached *){NULL});
}

Mailing *mailing_find(const Engine *engine, Slice number) {
    Cached *cached = cache_find(engine, &TYPE, number);
    return cached && cached->state == CACHED_READY ? (Mailing *)cached : NULL;
}

Mailing *mailing_create(Engine *engine, Slice number, const MailingOrder *order) {
    Mailing *mailing = (Mailing *)cache_add_new(engine, &TYPE, number);
    mailing->engine = engine;
    mailing_put_order(&mailing->order, order);
    REQUIRE(is_order_sound(buffer_slice(&mailing->order)));
    cache_save_cell(engine, &mailing->cached,
                    (Cell){slice_of(ORDER_CELL), buffer_slice(&mailing->order)});
    mailing_set_walked(mailing, slice_of(BEFORE_ALL_RECORDS));
    world_set(engine, &MAILINGS_LIST, number, 0);
    return mailing;
}

void mailing_erase(Mailing *mailing) {
    REQUIRE(map_count(&mailing->recipients) == 0);
    cache_erase_saved(mailing->engine, &mailing->cached);
    world_set(mailing->engine, &MAILINGS_LIST, cached_name(&mailing->cached), -1);
}

void mailing_set_walked(Mailing *mailing, Slice record) {
    slice_copy_text(record, mailing->walked, sizeof mailing->walked);
    cache_save_cell(mailing->engine, &mailing->cached, (Cell){slice_of(WALKED_CELL), record});
}

static void save_recipient(const Recipient *recipient, bool is_due) {
    char name[sizeof RECIPIENT_CELL + sizeof recipient->id];
    snprintf(name, sizeof name, RECIPIENT_CELL "%s", recipient->id);
    cache_save_cell(recipient->mailing->engine, &recipient->mailing->cached,
                    (Cell){slice_of(name), slice_of(is_due ? "1" : NULL)});
}

void mailing_add_recipient(Mailing *mailing, Slice record, Slice name) {
    Buffer id = {0};
    buffer_append(&id, record);
    if (name.size) {
        buffer_append(&id, names_hash_of(&(NameHash){0}, name));
    }
    // Only damage can have saved it already, and that must not end the server.
    if (!map_get(&mailing->recipients, buffer_slice(&id))) {
        Recipient *recipient = queue_recipient(mailing, buffer_slice(&id));
        slice_copy_text(name, recipient->name, sizeof recipient->name);
        save_recipient(recipient, true);
    }
    buffer_free(&id);
}

void mailing_strike_off(Recipient *recipient) {
    REQUIRE(recipient->waiter.ticket == 0);
    save_recipient(recipient, false);
    free(map_remove(&recipient->mailing->recipients, slice_of(recipient->id)));
}
