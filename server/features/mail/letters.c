#include "mail/letters.h"

#include "dispatch/handling.h"
#include "documents/holds.h"
#include "documents/names.h"
#include "mail/mailbox.h"
#include "replication/replica.h"
#include "rules/binding.h"
#include "sessions/players.h"

enum { SENDERS_LETTERS_MAX = 32, SENDERS_STACKS_MAX = 512, SENDERS_DATA_BYTES_MAX = 512 * 1024 };

// NULL unless the player is here, and can be told things.
static Connection *find_joined(const Engine *engine, Slice name) {
    const Owner *player = owner_find(engine, player_named(name));
    Connection *connection = player ? player_connection(player) : NULL;
    return connection && connection->stage == STAGE_JOINED ? connection : NULL;
}

void letters_announce(Engine *engine, Slice player, Slice sender) {
    Connection *connection = find_joined(engine, player);
    if (connection) {
        replica_notify(connection, SECTION_OF(MAILED, mailed, .sender = sender));
    }
}

void letters_add(Engine *engine, Owner *mailbox, const WireLetter *letter,
                 int64_t sender_generation) {
    Slice player = cached_name(&mailbox->cached);
    mailbox_add(engine, mailbox, letter, sender_generation);
    if (find_joined(engine, player)) {
        letters_announce(engine, player, letter->sender);
    } else {
        holds_send_notice(engine, player, letter->sender);
    }
}

// The effect's number is the sender's generation.
static void deliver(Request *request, const Effect *effect) {
    letters_add(request->engine, effect->owner, &effect->operation.letter, effect->number);
}

void letters_create_mailbox(Engine *engine, Owner *mailbox) {
    if (mailbox->inventory == NULL) {
        transaction_create_owner(engine, mailbox,
                                 inventory_create_chest(cached_name(&mailbox->cached), NULL, 0));
    }
}

static size_t letters_on_their_way(const Request *request, const Owner *mailbox) {
    size_t count = 0;
    LIST_EACH (i, request->effects) {
        count += request->effects.at[i].apply == deliver && request->effects.at[i].owner == mailbox;
    }
    return count;
}

// Players cannot keep support's letters out, and neither can keep out the game's.
static size_t share_of(const Request *request, size_t limit) {
    switch (request->actor->role) {
    case ACTOR_PLAYER:
        return limit / 2;
    case ACTOR_SUPPORT:
        return limit - limit / 4;
    default:
        return limit;
    }
}

// What one player's letters take up in a mailbox.
typedef struct {
    int64_t letters;
    int64_t stacks;
    int64_t data_bytes;
} Sent;

static Sent count_sent(Owner *mailbox, const Owner *sender) {
    const Letters *letters = mailbox_letters(mailbox);
    Sent sent = {0};
    LIST_EACH (i, *letters) {
        const Letter *letter = &letters->at[i];
        const Container *stacks = mailbox_find_stacks(mailbox, letter->number);
        if (stacks && letter->sender_generation == sender->generation &&
            slice_equal(letter_read(letter).sender, cached_name(&sender->cached))) {
            sent.letters++;
            sent.stacks += stacks->held.stacks;
            sent.data_bytes += stacks->held.data_bytes;
        }
    }
    return sent;
}

static Reason check_room_for_letter(Request *request, Owner *mailbox) {
    const Owner *sender = request->actor->player;
    size_t coming = letters_on_their_way(request, mailbox);
    size_t most = share_of(request, LETTERS_MAX);
    if (mailbox_letters(mailbox)->count + coming >= most) {
        request_limit(
            request, sender ? "letters in a mailbox that takes a player's" : "letters in a mailbox",
            (int64_t)most);
        return REASON_LIMIT_REACHED;
    }
    if (sender && count_sent(mailbox, sender).letters >= SENDERS_LETTERS_MAX) {
        request_limit(request, "letters from one player in a mailbox", SENDERS_LETTERS_MAX);
        return REASON_LIMIT_REACHED;
    }
    return REASON_OK;
}

static bool has_room_for_stacks(const Request *request, const Inventory *mailbox, int64_t stacks,
                                int64_t data_bytes) {
    if (mailbox) {
        stacks += inventory_stacks(request->txn, mailbox);
        data_bytes += inventory_data_bytes(request->txn, mailbox);
    }
    return stacks <= (int64_t)share_of(request, CHEST_STACKS_MAX) &&
           data_bytes <= (int64_t)share_of(request, CHEST_DATA_BYTES_MAX);
}

Reason letters_check_room(Request *request, Slice player, int64_t stacks, int64_t data_bytes) {
    REQUIRE(request->actor->player == NULL);
    Owner *mailbox = NULL;
    Reason reason = request_load(request, mailbox_of(player), VERB_SEND_TO, &mailbox);
    if (reason) {
        return reason;
    }
    if (!has_room_for_stacks(request, mailbox->inventory, stacks, data_bytes)) {
        return REASON_NO_ROOM;
    }
    return check_room_for_letter(request, mailbox);
}

static Reason begin_letter(Request *request, Slice player, Slice text, Container **stacks) {
    const Owner *sender = request->actor->player;
    Owner *mailbox = NULL;
    Reason reason = request_load(request, mailbox_of(player), VERB_SEND_TO, &mailbox);
    if (reason) {
        return reason;
    }
    reason = check_room_for_letter(request, mailbox);
    if (reason) {
        return reason;
    }
    letters_create_mailbox(request->engine, mailbox);
    int64_t number = mailbox->last_container + (int64_t)letters_on_their_way(request, mailbox) + 1;
    *stacks = mailbox_make_stacks(mailbox, number);
    request->answer.value = number;
    Section letter = *SECTION_OF(LETTER, letter, number, request->engine->now.unix_ms,
                                 slice_of(sender ? request->actor->name : NULL), .text = text);
    return request_later(
        request,
        (Effect){deliver, mailbox, .number = sender ? sender->generation : 0, .operation = letter});
}

static Reason enclose(Request *request, Container *letter, Stack stack) {
    Txn *txn = request->txn;
    if (!has_room_for_stacks(request, letter->inventory, stack_bulk(stack),
                             stack_data_bytes(stack))) {
        return REASON_NO_ROOM;
    }
    const Owner *sender = request->actor->player; // whose letter has only this stack
    Sent sent = sender ? count_sent(letter->inventory->keeper, sender) : (Sent){0};
    if (sender && (sent.stacks + stack_bulk(stack) > SENDERS_STACKS_MAX ||
                   sent.data_bytes + stack_data_bytes(stack) > SENDERS_DATA_BYTES_MAX)) {
        return REASON_NO_ROOM;
    }
    container_put_past_end(txn, letter, stack);
    return REASON_OK;
}

// Or it could never be claimed. Only their account needs the player, who may be in another world.
static Reason check_may_hold(Request *request, Slice player, Stack stack) {
    if (!stack_is_bound(stack)) {
        return REASON_OK;
    }
    Inventory by_name = {OWNER_PLAYER};
    slice_copy_text(player, by_name.name, sizeof by_name.name);
    if (binding_allows(&by_name, stack)) {
        return REASON_OK;
    }
    Owner *receiver = NULL;
    Reason reason = request_load(request, player_named(player), VERB_SEND_TO, &receiver);
    if (reason) {
        return reason;
    }
    bool is_theirs = receiver->inventory && binding_allows(receiver->inventory, stack);
    return is_theirs ? REASON_OK : REASON_NOT_ACCEPTED;
}

Reason letters_post(Request *request, Slice player, Slice text, const Stack *stacks, size_t count) {
    Container *letter = NULL;
    Reason reason = REASON_OK;
    for (size_t i = 0; i < count && !reason; i++) {
        reason = check_may_hold(request, player, stacks[i]);
    }
    if (!reason) {
        reason = begin_letter(request, player, text, &letter);
    }
    for (size_t i = 0; i < count && !reason; i++) {
        reason = enclose(request, letter, stacks[i]);
    }
    return reason;
}

Reason letters_post_units(Request *request, Slice player, Slice text, Stack units) {
    Container *letter = NULL;
    Reason reason = check_may_hold(request, player, units);
    if (!reason) {
        reason = begin_letter(request, player, text, &letter);
    }
    while (units.count && !reason) {
        Stack part = units;
        part.count = MIN_OF(units.count, units.item->max_stack);
        units.count -= part.count;
        part.serial = units.count ? 0 : units.serial;
        reason = enclose(request, letter, part);
    }
    return reason;
}

static Reason load_senders(Request *request, const Letters *letters) {
    LoadSet loads = {0};
    LIST_EACH (i, *letters) {
        Slice sender = letter_read(&letters->at[i]).sender;
        if (sender.size == 0) {
            continue;
        }
        NameRecord *record = NULL;
        Reason got = names_get(request->engine, NULL, sender, &record);
        load_set_add(&loads, got, (Cached *)record);
        Owner *mailbox = NULL;
        got = owner_get(request->engine, NULL, mailbox_of(sender), &mailbox);
        load_set_add(&loads, got, &mailbox->cached);
    }
    return load_set_await(request->engine, &loads, request_waiter(request));
}

static bool has_sender(const Engine *engine, const Letter *letter) {
    Slice sender = letter_read(letter).sender;
    if (sender.size == 0) {
        return false;
    }
    const NameRecord *record = names_at_hand(engine, sender);
    return names_has_player(record, sender) &&
           names_generation(record, sender) == letter->sender_generation;
}

static Reason return_letter(Request *request, const Owner *mailbox, const Letter *letter) {
    Txn *txn = request->txn;
    WireLetter written = letter_read(letter);
    Container *unclaimed = mailbox_find_stacks(mailbox, letter->number);
    Container *returned = NULL;
    Reason reason = begin_letter(request, written.sender, written.text, &returned);
    for (Walk walk = walk_within(txn, (SlotRef){unclaimed, 0}, UINT32_MAX);
         !reason && walk_next(&walk);) {
        reason = enclose(request, returned, slot_take(txn, walk.ref, walk.stack.count));
    }
    if (reason) {
        return request_refuse(request, reason,
                              "a letter must return to %.*s, whose mailbox is at its limit of %d "
                              "letters or %d stacks, or of data",
                              SLICE_ARGS(written.sender), LETTERS_MAX, CHEST_STACKS_MAX);
    }
    return REASON_OK;
}

Reason letters_return_all(Request *request, Owner *mailbox) {
    const Letters *letters = mailbox_letters(mailbox);
    Reason reason = load_senders(request, letters);
    for (size_t i = 0; i < letters->count && !reason; i++) {
        const Letter *letter = &letters->at[i];
        if (mailbox_find_stacks(mailbox, letter->number) && has_sender(request->engine, letter)) {
            reason = return_letter(request, mailbox, letter);
        }
    }
    request->answer.value = 0;
    return reason;
}
