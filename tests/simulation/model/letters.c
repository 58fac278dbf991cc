// Mail.
#include "turn.h"

#include <inttypes.h>
#include <string.h>

// The simulated clients write only ASCII.
Reason check_text(Slice text) {
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] < ' ' || text.data[i] == 0x7f) {
            return REASON_BAD_NAME;
        }
    }
    return REASON_OK;
}

// A letter's container has its number as its key, so 10 comes before 2.
static int by_key(const void *left, const void *right) {
    char keys[2][24];
    snprintf(keys[0], sizeof keys[0], "%" PRId64, ((const KeptLetter *)left)->number);
    snprintf(keys[1], sizeof keys[1], "%" PRId64, ((const KeptLetter *)right)->number);
    return strcmp(keys[0], keys[1]);
}

KeptLetter *letters_by_key(const Mailbox *mailbox) {
    KeptLetter *letters = alloc_zeroed((size_t)mailbox->count + 1, sizeof *letters);
    memcpy(letters, mailbox->letters, (size_t)mailbox->count * sizeof *letters);
    qsort(letters, (size_t)mailbox->count, sizeof *letters, by_key);
    return letters;
}

void write_in_letter(Model *model, int player, Lot *at, Lot lot) {
    model->books.is_mailbox_changed[player] = true;
    REMEMBER(model, *at);
    lot.journey = (Journey){0};
    *at = lot.count ? lot : (Lot){0};
}

// With those in bags.
static int64_t stacks_among(const Lot *lots, size_t count) {
    int64_t stacks = 0;
    for (const Lot *lot = lots; lot < lots + count; lot++) {
        stacks += lot->count > 0;
        stacks +=
            lot->contents ? stacks_among(lot->contents->lots, (size_t)lot->contents->used) : 0;
    }
    return stacks;
}

int64_t stacks_in_letter(const KeptLetter *letter) {
    return stacks_among(letter->stacks->lots, (size_t)letter->stacks->used);
}

// What is in a mailbox.
typedef struct {
    int letters;
    int64_t stacks;
} Post;

Reason check_mailbox(const Turn *turn, int player, int64_t stacks) {
    Model *model = turn->model;
    note_met(model, FIRST_MAILBOX + player);
    const Mailbox *mailbox = &model->mailboxes[player];
    int sender = turn->asker->player;
    int share = sender == NOBODY ? 1 : 2;
    int all_letters = 0;
    int64_t all_stacks = stacks;
    Post from[PLAYERS] = {0};
    bool is_any_shut_out = false;
    for (const KeptLetter *letter = mailbox->letters; letter < mailbox->letters + mailbox->count;
         letter++) {
        int64_t enclosed = stacks_in_letter(letter);
        if (!letter_has_expired(model, letter)) {
            all_letters++;
            all_stacks += enclosed;
        }
        if (letter->sender != NOBODY && !letter->is_sender_erased) {
            from[letter->sender].stacks += enclosed;
            is_any_shut_out |= ++from[letter->sender].letters == SENDERS_LETTERS_MAX;
        }
    }
    if (all_letters >= LETTERS_MAX / share) {
        model->rarities.letters = SHARE_OVER_QUOTA;
        return REASON_LIMIT_REACHED;
    }
    if (sender != NOBODY && from[sender].letters >= SENDERS_LETTERS_MAX) {
        model->rarities.letters = SHARE_USED_UP;
        return REASON_LIMIT_REACHED;
    }
    if (sender != NOBODY && is_any_shut_out) {
        model->rarities.letters = SHARE_BESIDE_GREED;
    }
    bool is_over_share = sender != NOBODY && from[sender].stacks + stacks > SENDERS_STACKS_MAX;
    return is_over_share || all_stacks > MAILED_STACKS_MAX / share ? REASON_NO_ROOM : REASON_OK;
}

KeptLetter *add_letter(Model *model, int player, int sender, int64_t text, int64_t seconds,
                       const Lot *lots, size_t count) {
    Mailbox *mailbox = &model->mailboxes[player];
    REQUIRE((size_t)mailbox->count < COUNT_OF(mailbox->letters));
    Rack *stacks = new_rack(model, (int)count);
    for (; stacks->used < stacks->room; stacks->used++) {
        stacks->lots[stacks->used] = lots[stacks->used];
        stacks->lots[stacks->used].journey = (Journey){0};
        stacks->lots[stacks->used].age = age_on_arrival(model, &lots[stacks->used], &(Lot){0}, 1);
        age_contents(model, NOBODY, &lots[stacks->used], 1);
        give_identity(model, &stacks->lots[stacks->used]);
    }
    REMEMBER(model, mailbox->last_number);
    REMEMBER(model, mailbox->count);
    mailbox->letters[mailbox->count++] = (KeptLetter){++mailbox->last_number,
                                                      model->unix_ms,
                                                      sender,
                                                      text,
                                                      stacks,
                                                      letter_end_ms(model, sender, seconds)};
    model->books.is_mailbox_changed[player] = true;
    if (model->has_joined[player]) {
        LIST_ADD(model->notices, (Notice){NOTICE_MAILED, player, sender});
    }
    return &mailbox->letters[mailbox->count - 1];
}

Reason post_letter(Turn *turn, int player, Slice text, const Lot *lots, size_t count) {
    Reason reason = check_mailbox(turn, player, stacks_among(lots, count));
    if (reason) {
        return reason;
    }
    add_letter(turn->model, player, turn->asker->player, bytes_digest(text), turn->letter_seconds,
               lots, count);
    turn->outcome.value = turn->model->mailboxes[player].last_number;
    return REASON_OK;
}

Reason post_units(Turn *turn, int player, Slice text, Lot units) {
    int64_t cap = rule_of(turn->model, &units)->max_stack;
    int64_t count = (units.count + cap - 1) / cap;
    Reason reason = check_mailbox(turn, player, count);
    if (reason) {
        return reason;
    }
    Lot *lots = alloc_zeroed((size_t)count, sizeof *lots);
    for (int64_t i = 0; i < count; i++) {
        lots[i] = units;
        lots[i].count = MIN_OF(cap, units.count - i * cap);
        lots[i].identity = i == count - 1 ? units.identity : 0;
    }
    reason = post_letter(turn, player, text, lots, (size_t)count);
    free(lots);
    return reason;
}

Reason post_new_units(Turn *turn, int player, Slice text, Lot units) {
    account_for(turn->model, &units, 1);
    return post_units(turn, player, text, units);
}

Reason run_mail_new(Turn *turn) {
    const WireMailNew *asked = &turn->ask->operation.mail_new;
    const Packed *tags = asked->has_tags ? &asked->tags : NULL;
    Lot units;
    int player = NOBODY;
    Reason reason = check_text(asked->text);
    if (!reason) {
        reason = find_units(turn, asked->item, asked->count, tags, asked->data, &units);
    }
    if (!reason) {
        reason = find_guarded(turn, OWNER_PLAYER, asked->player, &player);
    }
    if (!reason) {
        reason = check_spelling(turn, player);
    }
    if (reason) {
        return reason;
    }
    turn->letter_seconds = asked->seconds;
    return post_new_units(turn, player, asked->text, units);
}

Reason run_mail(Turn *turn) {
    const WireMail *asked = &turn->ask->operation.mail;
    Model *model = turn->model;
    int sender = turn->asker->player;
    int player = holder_named(OWNER_PLAYER, asked->player);
    bool is_allowed = player != sender && (flags_held(model, sender) & 1 << AT_POST_BOX);
    Slot slot;
    Reason reason = check_text(asked->text);
    if (!reason && !is_allowed) {
        reason = REASON_NOT_ALLOWED;
    }
    if (!reason) {
        reason = check_exists(turn, player);
    }
    if (!reason) {
        reason = find_places(turn, &asked->place, 1, &slot);
    }
    if (reason) {
        return reason;
    }
    if (!is_carried(&slot.box)) {
        return REASON_OUT_OF_REACH;
    }
    if (holds_anything_bound(model, lot_in(&slot))) {
        return REASON_NOT_ACCEPTED;
    }
    if (lot_in(&slot)->count < (asked->up_to ? 1 : asked->count)) {
        return REASON_NOT_ENOUGH;
    }
    reason = check_own_mailbox(model, sender);
    if (reason) {
        return reason;
    }
    Lot lot = lift(model, &slot, asked->count);
    unmark(model, sender, &lot);
    return post_letter(turn, player, asked->text, &lot, 1);
}

Reason run_claim(Turn *turn) {
    int player = turn->asker->player;
    note_met(turn->model, FIRST_MAILBOX + player);
    const Mailbox *mailbox = &turn->model->mailboxes[player];
    for (int i = 0; i < mailbox->count; i++) {
        Rack *stacks = mailbox->letters[i].stacks;
        if (mailbox->letters[i].number == turn->ask->operation.claim.letter) {
            if (letter_has_expired(turn->model, &mailbox->letters[i])) {
                note_rule(turn->model, RULE_EXPIRED_UNCLAIMABLE, true);
                return REASON_NO_SUCH_LETTER;
            }
            for (Lot *at = stacks->lots; at < stacks->lots + stacks->used; at++) {
                Lot lot = *at;
                add_to_holder(turn->model, &lot, player, CARRIED);
                write_in_letter(turn->model, player, at, lot);
            }
            turn->outcome.value = rack_units(stacks);
            return REASON_OK;
        }
    }
    return REASON_NO_SUCH_LETTER;
}

Reason run_letters(Turn *turn) {
    int player = holder_named(OWNER_PLAYER, turn->ask->operation.letters.player);
    return turn->asker->player == NOBODY || turn->asker->player == player ? REASON_OK
                                                                          : REASON_NOT_ALLOWED;
}

void return_to_sender(Model *model, const KeptLetter *letter) {
    Lot *left = alloc_zeroed((size_t)letter->stacks->used, sizeof *left);
    size_t count = 0;
    for (int i = 0; i < letter->stacks->used; i++) {
        if (letter->stacks->lots[i].count) {
            left[count++] = letter->stacks->lots[i];
        }
    }
    add_letter(model, letter->sender, NOBODY, letter->text, LASTS_FOR_EVER, left, count)
        ->is_returned = true;
    free(left);
}

Reason erase_mailbox(const Turn *turn, int player) {
    Model *model = turn->model;
    Mailbox *mailbox = &model->mailboxes[player];
    for (const KeptLetter *letter = mailbox->letters; letter < mailbox->letters + mailbox->count;
         letter++) {
        if (letter->sender == NOBODY || letter->is_sender_erased) {
            model->rarities.destroys_orphaned_letter |= letter->is_sender_erased;
            account_for(model, &(Lot){.contents = letter->stacks}, -1);
            continue;
        }
        Reason reason = check_mailbox(turn, letter->sender, stacks_in_letter(letter));
        if (reason) {
            model->at_fault = letter->sender;
            return reason;
        }
        return_to_sender(model, letter);
        model->rarities.returns_letter = true;
    }
    REMEMBER(model, mailbox->last_number);
    REMEMBER(model, mailbox->count);
    mailbox->last_number = mailbox->count = 0;
    model->books.is_mailbox_changed[player] = true;
    return REASON_OK;
}

void drop_empty_letters(Model *model, int player) {
    Mailbox *mailbox = &model->mailboxes[player];
    for (int i = model->books.is_mailbox_changed[player] ? mailbox->count : 0; i-- > 0;) {
        if (rack_units(mailbox->letters[i].stacks) == 0) {
            memmove(mailbox->letters + i, mailbox->letters + i + 1,
                    (size_t)(--mailbox->count - i) * sizeof *mailbox->letters);
        }
    }
    if (model->books.is_mailbox_changed[player]) {
        note_crowded_mailbox(model, player);
    }
}
