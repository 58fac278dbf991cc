#include "mail/letters.h"

#include "dispatch/handling.h"
#include "documents/holds.h"
#include "documents/names.h"
#include "mail/returns.h"
#include "replication/replica.h"
#include "rules/binding.h"
#include "sessions/players.h"

enum { SENDERS_LETTERS_MAX = 32, SENDERS_STACKS_MAX = 512, SENDERS_DATA_BYTES_MAX = 512 * 1024 };

// A letter that is being filled.
typedef struct {
    Container *stacks;
    MailLoad expired; // of its mailbox, which does not count against the limits
} Draft;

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

static int64_t end_of(const Engine *engine, const WireLetter *letter) {
    const Catalog *catalog = engine->catalog;
    int64_t seconds = letter->seconds;
    if (seconds == 0) {
        seconds =
            letter->sender.size ? catalog->player_letter_seconds : catalog->game_letter_seconds;
    }
    return seconds > 0 ? transaction_slots(engine)->now_ms + seconds * 1000 : 0;
}

void letters_tell_of_arrival(Engine *engine, Slice player, Slice sender) {
    if (find_joined(engine, player)) {
        letters_announce(engine, player, sender);
    } else {
        holds_send_notice(engine, player, sender);
    }
}

void letters_add(Engine *engine, Owner *mailbox, WireLetter letter, int64_t sender_generation) {
    Slice player = cached_name(&mailbox->cached);
    int64_t ends_ms = end_of(engine, &letter);
    letter.seconds = 0;
    mailbox_add(engine, mailbox, &letter, sender_generation, ends_ms);
    if (letter.sender.size && ends_ms) {
        returns_look_by(engine, player, ends_ms);
    }
    letters_tell_of_arrival(engine, player, letter.sender);
}

// The effect's number is the sender's generation.
static void deliver(Request *request, const Effect *effect) {
    letters_add(request->engine, effect->owner, effect->operation.letter, effect->number);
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

// What one player's letters take up in a mailbox, expired or not.
static MailLoad count_sent(Owner *mailbox, const Owner *sender) {
    const Letters *letters = mailbox_letters(mailbox);
    MailLoad sent = {0};
    LIST_EACH (i, *letters) {
        const Letter *letter = &letters->at[i];
        const Container *stacks = mailbox_find_stacks(mailbox, letter->number);
        if (stacks && letter->sender_generation == sender->generation &&
            slice_equal(letter_read(letter).sender, cached_name(&sender->cached))) {
            mail_load_add(&sent, mailbox, letter);
        }
    }
    return sent;
}

static Reason check_room_for_letter(Request *request, Owner *mailbox, MailLoad expired) {
    const Owner *sender = request->actor->player;
    size_t live = mailbox_letters(mailbox)->count - (size_t)expired.letters;
    size_t most = share_of(request, LETTERS_MAX);
    if (live + letters_on_their_way(request, mailbox) >= most) {
        return request_limit(
            request, sender ? "letters in a mailbox that takes a player's" : "letters in a mailbox",
            (int64_t)most);
    }
    if (sender == NULL) {
        return REASON_OK;
    }
    if (returns_are_backed_up(expired)) {
        return request_refuse(request, REASON_LIMIT_REACHED,
                              "too many letters in that mailbox wait to return to their senders");
    }
    if (count_sent(mailbox, sender).letters >= SENDERS_LETTERS_MAX) {
        return request_limit(request, "letters from one player in a mailbox", SENDERS_LETTERS_MAX);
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
    MailLoad expired = mailbox_expired_load(mailbox, request->txn->now_ms);
    if (!has_room_for_stacks(request, mailbox->inventory, stacks - expired.stacks,
                             data_bytes - expired.data_bytes)) {
        return REASON_NO_ROOM;
    }
    return check_room_for_letter(request, mailbox, expired);
}

static Reason begin_letter(Request *request, Envelope envelope, Draft *draft) {
    const Owner *sender = request->actor->player;
    Owner *mailbox = NULL;
    Reason reason = request_load(request, mailbox_of(envelope.player), VERB_SEND_TO, &mailbox);
    if (reason) {
        return reason;
    }
    draft->expired = mailbox_expired_load(mailbox, request->txn->now_ms);
    reason = check_room_for_letter(request, mailbox, draft->expired);
    if (reason) {
        return reason;
    }
    letters_create_mailbox(request->engine, mailbox);
    int64_t number = mailbox->last_container + (int64_t)letters_on_their_way(request, mailbox) + 1;
    draft->stacks = mailbox_make_stacks(mailbox, number);
    request->answer.value = number;
    Section letter = *SECTION_OF(LETTER, letter, number, request->engine->now.unix_ms,
                                 slice_of(sender ? request->actor->name : NULL), envelope.text,
                                 envelope.seconds, .is_returned = envelope.is_returned);
    return request_later(
        request,
        (Effect){deliver, mailbox, .number = sender ? sender->generation : 0, .operation = letter});
}

static Reason enclose(Request *request, const Draft *draft, Stack stack) {
    Txn *txn = request->txn;
    Container *letter = draft->stacks;
    if (!has_room_for_stacks(request, letter->inventory, stack_bulk(stack) - draft->expired.stacks,
                             stack_data_bytes(stack) - draft->expired.data_bytes)) {
        return REASON_NO_ROOM;
    }
    const Owner *sender = request->actor->player; // whose letter has only this stack
    MailLoad sent = sender ? count_sent(letter->inventory->keeper, sender) : (MailLoad){0};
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

Reason letters_post(Request *request, Envelope envelope, const Stack *stacks, size_t count) {
    Draft letter = {0};
    Reason reason = REASON_OK;
    for (size_t i = 0; i < count && !reason; i++) {
        reason = check_may_hold(request, envelope.player, stacks[i]);
    }
    if (!reason) {
        reason = begin_letter(request, envelope, &letter);
    }
    for (size_t i = 0; i < count && !reason; i++) {
        reason = enclose(request, &letter, stacks[i]);
    }
    return reason;
}

Reason letters_post_units(Request *request, Envelope envelope, Stack units) {
    Draft letter = {0};
    Reason reason = check_may_hold(request, envelope.player, units);
    if (!reason) {
        reason = begin_letter(request, envelope, &letter);
    }
    while (units.count && !reason) {
        Stack part = units;
        part.count = MIN_OF(units.count, units.item->max_stack);
        units.count -= part.count;
        part.serial = units.count ? 0 : units.serial;
        reason = enclose(request, &letter, part);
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

bool letter_has_sender(const Engine *engine, const Letter *letter) {
    Slice sender = letter_read(letter).sender;
    if (sender.size == 0) {
        return false;
    }
    const NameRecord *record = names_at_hand(engine, sender);
    return names_has_player(record, sender) &&
           names_generation(record, sender) == letter->sender_generation;
}

Reason letter_return(Request *request, const Owner *mailbox, const Letter *letter) {
    Txn *txn = request->txn;
    WireLetter written = letter_read(letter);
    Container *unclaimed = mailbox_find_stacks(mailbox, letter->number);
    Draft returned = {0};
    Envelope back = {written.sender, written.text, NEVER_EXPIRES, .is_returned = true};
    Reason reason = begin_letter(request, back, &returned);
    for (Walk walk = walk_within(txn, (SlotRef){unclaimed, 0}, UINT32_MAX);
         !reason && walk_next(&walk);) {
        reason = enclose(request, &returned, slot_take(txn, walk.ref, walk.stack.count));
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
        if (mailbox_find_stacks(mailbox, letter->number) &&
            letter_has_sender(request->engine, letter)) {
            reason = letter_return(request, mailbox, letter);
        }
    }
    request->answer.value = 0;
    return reason;
}
