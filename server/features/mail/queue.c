#include "mail/queue.h"

#include "formats/snapshot.h"
#include "mail/letters.h"
#include "mail/mailbox.h"
#include "rules/placing.h"

// An erasure must be able to destroy all of that in one request.
enum { TIMES_THE_LIMITS = 4 };

typedef struct {
    int64_t letters;
    int64_t stacks;
    int64_t data_bytes;
} Load;

static bool is_within(Load load, int64_t times) {
    return load.letters <= times * LETTERS_MAX && load.stacks <= times * CHEST_STACKS_MAX &&
           load.data_bytes <= times * CHEST_DATA_BYTES_MAX;
}

static Load load_of(Owner *mailbox) {
    if (mailbox->inventory == NULL) {
        return (Load){0};
    }
    return (Load){(int64_t)mailbox_letters(mailbox)->count,
                  inventory_stacks(&CONFIRMED, mailbox->inventory),
                  inventory_data_bytes(&CONFIRMED, mailbox->inventory)};
}

bool queue_has_room(Owner *mailbox, Stack units, int64_t stack_size) {
    int64_t stacks = (units.count - 1) / stack_size + 1;
    Load load = load_of(mailbox);
    load.letters++;
    load.stacks += stacks;
    load.data_bytes += stacks * stack_data_bytes(units);
    return is_within(load, TIMES_THE_LIMITS);
}

void queue_stage_letter(Engine *engine, Owner *mailbox, Stack units, int64_t stack_size) {
    letters_create_mailbox(engine, mailbox);
    Container *letter = mailbox_make_stacks(mailbox, mailbox->last_container + 1);
    for (int64_t left = units.count; left; left -= units.count) {
        units.count = MIN_OF(left, stack_size);
        container_put_past_end(transaction_slots(engine), letter, units);
    }
}

void queue_add_letter(Engine *engine, Owner *mailbox, Slice text) {
    WireLetter letter = {mailbox->last_container + 1, engine->now.unix_ms, .text = text};
    letters_add(engine, mailbox, &letter, 0);
}

static void copy_stacks(Inventory *into, const Container *stacks) {
    Container *copy = inventory_keep_container(into, slice_of(stacks->key));
    LIST_EACH (slot, stacks->slots) {
        slot_set((SlotRef){copy, (uint32_t)slot}, stacks->slots.at[slot].stack);
    }
}

// The first is listed whatever its size, since a repair may have made it.
static size_t put_oldest(Buffer *out, Owner *mailbox) {
    const Letters *letters = mailbox_letters(mailbox);
    Inventory *listed = inventory_create_like(mailbox->inventory, NULL);
    Load load = {0};
    size_t count = 0;
    for (; count < letters->count; count++) {
        const Container *stacks = mailbox_find_stacks(mailbox, letters->at[count].number);
        load.letters++;
        load.stacks += stacks ? stacks->held.stacks : 0;
        load.data_bytes += stacks ? stacks->held.data_bytes : 0;
        if (count && !is_within(load, 1)) {
            break;
        }
        buffer_append(out, buffer_slice(&letters->at[count].section));
        if (stacks) {
            copy_stacks(listed, stacks);
        }
    }
    snapshot_put_inventory(out, OWN_INVENTORY, listed);
    inventory_destroy(listed);
    return count;
}

int64_t queue_put_listed(Buffer *out, Owner *mailbox) {
    const Letters *letters = mailbox_letters(mailbox);
    if (letters->count == 0) {
        return 0;
    }
    if (!is_within(load_of(mailbox), 1)) {
        return (int64_t)(letters->count - put_oldest(out, mailbox));
    }
    LIST_EACH (i, *letters) {
        buffer_append(out, buffer_slice(&letters->at[i].section));
    }
    snapshot_put_inventory(out, OWN_INVENTORY, mailbox->inventory);
    return 0;
}
