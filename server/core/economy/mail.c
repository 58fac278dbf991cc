#include "mail.h"

#include "change.h"
#include "names.h"
#include "publish.h"
#include "state.h"

#include <inttypes.h>

enum { LETTERS_MAX = 256 };

typedef struct {
    char text[24];
} LetterKey;

static Slice key_of(LetterKey *room, int64_t number) {
    snprintf(room->text, sizeof room->text, "%" PRId64, number);
    return slice_of(room->text);
}

Container *mail_letter(const Owner *mailbox, int64_t number) {
    Container *letter = mailbox->inventory ? inventory_container(mailbox->inventory,
                                                                 key_of(&(LetterKey){0}, number))
                                           : NULL;
    return letter && letter->held.stacks ? letter : NULL;
}

bool mail_announce(const Core *core, Slice name, Slice sender) {
    const Owner *player = owner_find(core, (OwnerName){OWNER_PLAYER, name});
    bool is_here = player && player->connection && player->connection->stage == STAGE_JOINED;
    if (is_here) {
        WIRE_PUT(&player->connection->notices, MAILED, mailed, .sender = sender);
        publish_mark(player->connection);
    }
    return is_here;
}

static void deliver(Request *request, const Effect *effect) {
    Owner *mailbox = effect->owner;
    Letter letter = {++mailbox->last_letter, .sender_generation = effect->number};
    wire_put(&letter.section, &effect->operation);
    LIST_ADD(mailbox->letters, letter);
    owner_save_letter(request->core, mailbox, letter);
    if (!mail_announce(request->core, cached_name(&mailbox->cached),
                       effect->operation.letter.sender)) {
        Buffer key = {0};
        owner_key(&key, (OwnerName){OWNER_PLAYER, cached_name(&mailbox->cached)});
        holds_note(request->core, buffer_slice(&key), NOTE_MAILED, effect->operation.letter.sender);
        buffer_free(&key);
    }
}

Container *mail_add_letter(Owner *mailbox, Slice text, int64_t unix_ms) {
    Letter letter = {++mailbox->last_letter};
    WIRE_PUT(&letter.section, LETTER, letter, letter.number, unix_ms, .text = text);
    LIST_ADD(mailbox->letters, letter);
    return inventory_keep_container(mailbox->inventory, key_of(&(LetterKey){0}, letter.number));
}

static size_t letters_on_their_way(const Request *request, const Owner *mailbox) {
    size_t count = 0;
    LIST_EACH (i, request->effects) {
        count += request->effects.at[i].apply == deliver && request->effects.at[i].owner == mailbox;
    }
    return count;
}

static size_t share_of(const Request *request, size_t limit) {
    return request->connection->player ? limit / 2 : limit;
}

static Reason begin_letter(Request *request, Slice player, Slice text, Container **letter) {
    const Connection *sender = request->connection;
    Owner *mailbox = NULL;
    Reason reason = owner_get(request->core, request->connection, OWNER_MAILBOX, player, &mailbox);
    if (reason) {
        return reason;
    }
    size_t coming = letters_on_their_way(request, mailbox);
    size_t most = share_of(request, LETTERS_MAX);
    if (mailbox->letters.count + coming >= most) {
        request_limit(request,
                      sender->player ? "letters in a mailbox that takes a player's"
                                     : "letters in a mailbox",
                      (int64_t)most);
        return REASON_LIMIT_REACHED;
    }
    if (mailbox->inventory == NULL) {
        change_create(request->core, mailbox, inventory_create_chest(player, NULL, 0));
    }
    request->answer.value = mailbox->last_letter + (int64_t)coming + 1;
    *letter = inventory_keep_container(mailbox->inventory,
                                       key_of(&(LetterKey){0}, request->answer.value));
    Slice name = slice_of(sender->player ? sender->claims.name : NULL);
    return request_later(
        request,
        (Effect){deliver, mailbox, .number = sender->player ? sender->player->generation : 0,
                 .operation = *SECTION_OF(LETTER, letter, request->answer.value,
                                          request->core->now.unix_ms, name, .text = text)});
}

static Reason enclose(Request *request, Container *letter, Stack stack) {
    Txn *txn = &request->core->txn;
    if (inventory_stacks(txn, letter->inventory) + stack_bulk(stack) >
        (int64_t)share_of(request, CHEST_STACKS_MAX)) {
        return REASON_NO_ROOM;
    }
    lay_past_end(txn, letter, stack);
    return REASON_OK;
}

Reason mail_post(Request *request, Slice player, Slice text, const Stack *stacks, size_t count) {
    Container *letter = NULL;
    Reason reason = begin_letter(request, player, text, &letter);
    for (size_t i = 0; i < count && !reason; i++) {
        reason = enclose(request, letter, stacks[i]);
    }
    return reason;
}

Reason mail_post_units(Request *request, Slice player, Slice text, Stack units) {
    Container *letter = NULL;
    Reason reason = begin_letter(request, player, text, &letter);
    for (int64_t left = units.count; left && !reason; left -= units.count) {
        units.count = MIN_OF(left, units.item->max_stack);
        reason = enclose(request, letter, units);
    }
    return reason;
}

static WireLetter read_letter(const Letter *letter) {
    Section section;
    wire_get(&(Reader){.rest = buffer_slice(&letter->section)}, &section);
    return section.letter;
}

static Reason load_senders(Request *request, const Owner *mailbox) {
    LoadSet loads = {0};
    LIST_EACH (i, mailbox->letters) {
        Slice sender = read_letter(&mailbox->letters.at[i]).sender;
        NameRecord *record = NULL;
        Owner *own = NULL;
        if (sender.size) {
            Reason got = names_get(request->core, NULL, sender, &record);
            load_set_add(&loads, got, (Cached *)record);
            got = owner_get(request->core, NULL, OWNER_MAILBOX, sender, &own);
            load_set_add(&loads, got, &own->cached);
        }
    }
    return load_set_await(&loads, request->connection);
}

static bool has_sender(const Core *core, const Letter *letter) {
    Slice sender = read_letter(letter).sender;
    if (sender.size == 0) {
        return false;
    }
    const NameRecord *record = names_at_hand(core, sender);
    return names_has_player(record, sender) &&
           names_generation(record, sender) == letter->sender_generation;
}

static Reason return_letter(Request *request, const Owner *mailbox, const Letter *letter) {
    Txn *txn = &request->core->txn;
    WireLetter written = read_letter(letter);
    Container *unclaimed = mail_letter(mailbox, letter->number);
    Container *returned = NULL;
    Reason reason = begin_letter(request, written.sender, written.text, &returned);
    for (Walk walk = walk_within(txn, (Spot){unclaimed, 0}, UINT32_MAX);
         !reason && walk_next(&walk);) {
        reason = enclose(request, returned, take(txn, walk.spot, walk.stack.count));
    }
    if (reason) {
        return request_refuse(request, reason,
                              "a letter must return to %.*s, whose mailbox is at its limit of %d "
                              "letters or %d stacks",
                              SLICE_ARGS(written.sender), LETTERS_MAX, CHEST_STACKS_MAX);
    }
    return REASON_OK;
}

Reason mail_return_all(Request *request, Owner *mailbox) {
    Reason reason = load_senders(request, mailbox);
    for (size_t i = 0; i < mailbox->letters.count && !reason; i++) {
        const Letter *letter = &mailbox->letters.at[i];
        if (mail_letter(mailbox, letter->number) && has_sender(request->core, letter)) {
            reason = return_letter(request, mailbox, letter);
        }
    }
    request->answer.value = 0;
    return reason;
}

void mail_drop_empty_letters(Core *core, Owner *mailbox) {
    size_t kept = 0;
    LIST_EACH (i, mailbox->letters) {
        Letter letter = mailbox->letters.at[i];
        if (mail_letter(mailbox, letter.number)) {
            mailbox->letters.at[kept++] = letter;
        } else {
            buffer_free(&letter.section);
            owner_save_letter(core, mailbox, letter);
        }
    }
    mailbox->letters.count = kept;
    inventory_drop_drained(mailbox->inventory);
}
