#include "mail/queue.h"

#include "documents/world_clock.h"
#include "formats/snapshot.h"
#include "mail/letters.h"
#include "mail/mailbox.h"
#include "rules/placing.h"

// An erasure must be able to destroy all of that in one request.
enum { TIMES_THE_LIMITS = 4 };

static bool is_within(MailLoad load, int64_t times) {
    return load.letters <= times * LETTERS_MAX && load.stacks <= times * CHEST_STACKS_MAX &&
           load.data_bytes <= times * CHEST_DATA_BYTES_MAX;
}

bool queue_has_room(Owner *mailbox, Stack units, int64_t stack_size) {
    int64_t stacks = (units.count - 1) / stack_size + 1;
    MailLoad load = mailbox_load(mailbox);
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

void queue_add_letter(Engine *engine, Owner *mailbox, Slice text, int64_t seconds) {
    WireLetter letter = {mailbox->last_container + 1, engine->now.unix_ms, .text = text,
                         .seconds = seconds};
    letters_add(engine, mailbox, letter, 0);
}

static void copy_stacks(Inventory *into, const Container *stacks) {
    Container *copy = inventory_keep_container(into, slice_of(stacks->key));
    LIST_EACH (slot, stacks->slots) {
        slot_set((SlotRef){copy, (uint32_t)slot}, stacks->slots.at[slot].stack);
    }
}

static void put_letter(const Engine *engine, Buffer *out, const Letter *letter) {
    Section section = {.type = SECTION_LETTER, .letter = letter_read(letter)};
    if (letter->ends_ms) {
        section.letter.seconds = world_clock_seconds_until(engine, letter->ends_ms);
    }
    wire_put(out, &section);
}

// The first is listed whatever its size, since a repair may have made it.
static int64_t put_oldest(const Engine *engine, Buffer *out, Owner *mailbox) {
    const Letters *letters = mailbox_letters(mailbox);
    Inventory *listed = inventory_create_like(mailbox->inventory, NULL);
    MailLoad load = {0};
    int64_t count = 0;
    LIST_EACH (i, *letters) {
        const Letter *letter = &letters->at[i];
        if (letter_is_expired(letter, engine->clock.now_ms)) {
            continue;
        }
        mail_load_add(&load, mailbox, letter);
        if (count && !is_within(load, 1)) {
            break;
        }
        count++;
        put_letter(engine, out, letter);
        const Container *stacks = mailbox_find_stacks(mailbox, letter->number);
        if (stacks) {
            copy_stacks(listed, stacks);
        }
    }
    snapshot_put_inventory(out, OWN_INVENTORY, listed);
    inventory_destroy(listed);
    return count;
}

int64_t queue_put_listed(const Engine *engine, Buffer *out, Owner *mailbox) {
    const Letters *letters = mailbox_letters(mailbox);
    MailLoad live = mailbox_live_load(mailbox, engine->clock.now_ms);
    if (live.letters == 0) {
        return 0;
    }
    if (live.letters < (int64_t)letters->count || !is_within(live, 1)) {
        return live.letters - put_oldest(engine, out, mailbox);
    }
    LIST_EACH (i, *letters) {
        put_letter(engine, out, &letters->at[i]);
    }
    snapshot_put_inventory(out, OWN_INVENTORY, mailbox->inventory);
    return 0;
}
