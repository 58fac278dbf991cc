#include "mailings/recipients.h"

#include "documents/world.h"
#include "mail/queue.h"
#include "proto/shapes.h"
#include "replication/publish.h"
#include "transaction/transaction.h"

#include <string.h>

static Slice record_of(const Recipient *recipient) {
    return (Slice){(const uint8_t *)recipient->id, NAME_HASH_DIGITS};
}

// What was loaded for this one letter must not push others out of the cache.
static void strike_off(Recipient *recipient, Owner *mailbox) {
    Engine *engine = recipient->mailing->engine;
    if (recipient->has_loaded_record) {
        cache_evict_soon(engine, (Cached *)names_at_hand_by_hash(engine, record_of(recipient)));
    }
    if (recipient->has_loaded_mailbox && mailbox) {
        cache_evict_soon(engine, &mailbox->cached);
    }
    mailing_strike_off(recipient);
}

// For the recipient that is a whole record. If several of its players are due a letter, each
// becomes a recipient in its place.
static Slice find_only_player(const Recipient *recipient, const Map *players) {
    LIST(Slice) due = {0};
    MAP_EACH (entry, *players) {
        if (mailing_is_for(recipient->mailing, *(const Birth *)map_value(entry))) {
            LIST_ADD(due, map_key(entry));
        }
    }
    Slice only = due.count == 1 ? due.at[0] : (Slice){0};
    for (size_t i = 0; due.count > 1 && i < due.count; i++) {
        mailing_add_recipient(recipient->mailing, record_of(recipient), due.at[i]);
    }
    free(due.at);
    return only;
}

static Slice find_name_by_hash(const Map *players, const char *hash) {
    MAP_EACH (entry, *players) {
        if (slice_is(names_hash_of(&(NameHash){0}, map_key(entry)), hash)) {
            return map_key(entry);
        }
    }
    return (Slice){0};
}

// Empty if nobody is due a letter.
static Slice find_player(const Recipient *recipient, const Map *players) {
    if (strlen(recipient->id) == NAME_HASH_DIGITS) {
        return find_only_player(recipient, players);
    }
    Slice name = *recipient->name ? slice_of(recipient->name)
                                  : find_name_by_hash(players, recipient->id + NAME_HASH_DIGITS);
    const Birth *birth = map_get(players, name);
    return birth && mailing_is_for(recipient->mailing, *birth) ? name : (Slice){0};
}

static bool has_room(Recipient *recipient, Owner *mailbox) {
    const Mailing *mailing = recipient->mailing;
    Stack units = mailing_units(mailing);
    bool is_taken = queue_has_room(mailbox, units, mailing_order(mailing).stack_size);
    stack_release(units);
    if (!is_taken && !recipient->was_logged) {
        recipient->was_logged = true;
        engine_log(mailing->engine, LOG_WARNING,
                   "mailing %.*s waits for %.*s, whose mailbox can queue no more",
                   SLICE_ARGS(cached_name(&mailing->cached)),
                   SLICE_ARGS(cached_name(&mailbox->cached)));
    }
    return is_taken;
}

static RecipientState state_after(Reason reason) {
    return reason == STILL_WAITING ? RECIPIENT_IS_LOADING : RECIPIENT_MUST_REST;
}

// An erasure needs the record and the mailbox too, so while both are held the player exists.
RecipientState recipient_prepare(Recipient *recipient, Owner **mailbox) {
    Engine *engine = recipient->mailing->engine;
    NameRecord *record = NULL;
    Reason reason = names_get_by_hash(engine, &recipient->waiter, record_of(recipient), &record);
    recipient->has_loaded_record |= reason == STILL_WAITING;
    if (reason) {
        return state_after(reason);
    }
    Slice name = find_player(recipient, names_players(record));
    if (name.size == 0) {
        strike_off(recipient, NULL);
        return RECIPIENT_IS_GONE;
    }
    reason = owner_get(engine, &recipient->waiter, mailbox_of(name), mailbox);
    recipient->has_loaded_mailbox |= reason == STILL_WAITING;
    if (reason) {
        return state_after(reason);
    }
    return has_room(recipient, *mailbox) ? RECIPIENT_IS_READY : RECIPIENT_MUST_REST;
}

static bool stage_letters(const Mailing *mailing, const Addressed *all, size_t count) {
    Engine *engine = mailing->engine;
    const char *cause = section_name(SECTION_MAIL_ALL);
    Stack units = mailing_units(mailing);
    for (size_t i = 0; i < count; i++) {
        transaction_allow_making(engine, (Amount){units.item, units.count});
        queue_stage_letter(engine, all[i].mailbox, units, mailing_order(mailing).stack_size);
    }
    stack_release(units);
    Buffer detail = {0};
    bool is_conserved = !transaction_check_step(engine, cause, MAKES_UNITS, &detail) &&
                        !transaction_prepare(engine, cause, &detail);
    buffer_free(&detail);
    return is_conserved;
}

// It is not run as a request, since its records carry a key whose answer is already kept.
bool recipients_deliver(const Addressed *all, size_t count) {
    REQUIRE(count > 0);
    Mailing *mailing = all[0].recipient->mailing;
    Engine *engine = mailing->engine;
    transaction_begin(engine);
    if (!stage_letters(mailing, all, count)) {
        transaction_abort(engine);
        return false;
    }
    MailingOrder order = mailing_order(mailing);
    for (size_t i = 0; i < count; i++) {
        queue_add_letter(engine, all[i].mailbox, order.text, order.seconds);
    }
    Slice number = cached_name(&mailing->cached);
    world_set(engine, &MAILINGS_LIST, number,
              world_get(engine, &MAILINGS_LIST, number) + (int64_t)count);
    char by[NAME_BYTES_MAX + 1];
    slice_copy_text(order.by, by, sizeof by);
    transaction_commit(engine, (Origin){section_name(SECTION_MAIL_ALL), by, .by_game = true,
                                        .key = order.key, .why = order.why});
    for (size_t i = 0; i < count; i++) {
        strike_off(all[i].recipient, all[i].mailbox);
    }
    publish_to_others(engine);
    return true;
}
