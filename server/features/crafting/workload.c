// The cell "crafts" has the catalog's hash u64, the time that is due u64 and that of the owner's
// last change u64. Then, for each order, come its lane u8 and its section as on the wire. An owner
// with nothing to wait for has no cell.
#include "crafting/workload.h"

#include "formats/snapshot.h"
#include "proto/codec.h"
#include "slots/held.h"
#include "transaction/transaction.h"

#define WORKLOAD_CELL "crafts"

static void release_workload(void *state) {
    Workload *workload = state;
    free(workload->orders.at);
    buffer_free(&workload->saved);
}

static const AttachmentType WORKLOAD = {sizeof(Workload), release_workload};

Workload *workload_find(const Owner *owner) {
    return attachment_find(&owner->attachments, &WORKLOAD);
}

Workload *workload_of(Owner *owner) {
    return attachment_get(&owner->attachments, &WORKLOAD);
}

int64_t workload_due_ms(const Engine *engine, const Workload *workload) {
    if (workload == NULL) {
        return engine->clock.now_ms;
    }
    bool is_current = workload->catalog_hash == engine->catalog->hash;
    return is_current ? workload->due_ms : MIN_OF(workload->due_ms, engine->clock.now_ms);
}

static void put_order(Buffer *out, const Order *order) {
    WIRE_PUT(out, ORDER, order, order->number, slice_of(order->recipe), order->times,
             order->begins_ms, order->ends_ms, order->is_waiting);
}

void workload_put_orders(const Owner *owner, Buffer *out) {
    const Workload *workload = workload_find(owner);
    for (size_t i = 0; workload && i < workload->orders.count; i++) {
        put_order(out, &workload->orders.at[i]);
    }
}

static void write_cell(Engine *engine, Owner *owner, const Workload *workload) {
    owner_save_cell(engine, owner, WORKLOAD_CELL, (Cell){.value = buffer_slice(&workload->saved)});
}

void workload_save(Engine *engine, Owner *owner) {
    Workload *workload = workload_of(owner);
    workload->catalog_hash = engine->catalog->hash;
    uint8_t room[256];
    Buffer value = BUFFER_OVER(room);
    if (workload->due_ms != DUE_NEVER) {
        buffer_put(&value, (uint64_t)workload->catalog_hash, 8);
        buffer_put(&value, (uint64_t)workload->due_ms, 8);
        buffer_put(&value, (uint64_t)transaction_slots(engine)->now_ms, 8);
    }
    LIST_EACH (i, workload->orders) {
        REQUIRE(workload->due_ms != DUE_NEVER);
        buffer_put(&value, workload->orders.at[i].lane, 1);
        put_order(&value, &workload->orders.at[i]);
    }
    if (!slice_equal(buffer_slice(&value), buffer_slice(&workload->saved))) {
        workload->saved.size = 0;
        buffer_append(&workload->saved, buffer_slice(&value));
        write_cell(engine, owner, workload);
    }
    buffer_free(&value);
}

static void save_again(Engine *engine, Owner *owner) {
    const Workload *workload = workload_find(owner);
    if (workload && workload->saved.size) {
        write_cell(engine, owner, workload);
    }
}

// Whether the sums that are done with it stay in range.
static bool has_sound_times(const Order *order) {
    int64_t duration_ms = order->ends_ms - order->begins_ms;
    return order->times == 0 ||
           (duration_ms > 0 && order->times <= (INT64_MAX / 2 - order->begins_ms) / duration_ms);
}

static bool read_workload(Engine *engine, Owner *owner, Cell cell) {
    Workload *workload = workload_of(owner);
    buffer_append(&workload->saved, cell.value);
    Reader value = reader_of(cell.value);
    workload->catalog_hash = (int64_t)reader_int(&value, 8);
    workload->due_ms = (int64_t)reader_int(&value, 8);
    int64_t changed_at_ms = (int64_t)reader_int(&value, 8);
    // Or food whose time lies further back would take the owner, and so their crafts, into the
    // past.
    owner->schedule.changed_at_ms = MIN_OF(changed_at_ms, engine->clock.now_ms);
    workload->has_held_changed = true; // by a repair, perhaps
    bool is_taken[ORDERS_MAX] = {0};
    while (!value.failed && value.rest.size) {
        uint8_t lane = (uint8_t)reader_int(&value, 1);
        Section section;
        if (lane >= ORDERS_MAX || is_taken[lane] || wire_get(&value, &section) ||
            section.type != SECTION_ORDER) {
            return false;
        }
        is_taken[lane] = true;
        Order order = snapshot_order_of(&section.order);
        order.lane = lane;
        if (!has_sound_times(&order)) {
            return false;
        }
        LIST_ADD(workload->orders, order);
    }
    return !value.failed && cell.name.size == 0 && workload->due_ms >= 0 &&
           workload->due_ms != DUE_NEVER;
}

// Any order may have been cancelled since. Held units then come back, and a furnace chooses anew.
static void start_afresh(Engine *engine, Owner *owner) {
    (void)engine;
    Workload *workload = workload_of(owner);
    release_workload(workload);
    *workload = (Workload){.due_ms = DUE_NEVER};
}

const OwnerCells WORKLOAD_CELLS[] = {{WORKLOAD_CELL, read_workload, save_again, start_afresh}, {0}};
