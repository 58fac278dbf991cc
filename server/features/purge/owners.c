// Erased players in the documents of others: their rights to chests, what they withdrew, their
// letters, and the showing of them. Each of those has the generation of the name beside it. Any
// owner may also hold what is bound to it.
#include "access/rights.h"
#include "erasure/bindings.h"
#include "guilds/quota_counts.h"
#include "mail/mailbox.h"
#include "purge/cleaner.h"
#include "replication/watching.h"

static bool is_erased(const Cleaning *cleaning, Slice name, int64_t generation) {
    return erasures_find(cleaning->erasures, name, (Written){BY_GENERATION, generation}) != NULL;
}

static OwnerName owner_with_key(Slice key) {
    OwnerName name;
    bool is_owner = owner_of_key(key, &name);
    REQUIRE(is_owner);
    return name;
}

static bool has_erased_binding(const Cleaning *cleaning, Slice key, Slice cells) {
    return bindings_are_saved(cleaning->erasures, owner_with_key(key), cells);
}

static Reason get_and_rebind(const Cleaning *cleaning, Slice key, Owner **owner) {
    Reason reason = owner_get(cleaning->engine, cleaning->waiter, owner_with_key(key), owner);
    if (!reason) {
        bindings_forget_erased(cleaning->engine, *owner);
    }
    return reason;
}

static Reason start_loads(const Cleaning *cleaning, Slice keys) {
    Cell key;
    for (Reader reader = reader_of(keys); cell_next(&reader, &key);) {
        owner_get(cleaning->engine, NULL, owner_with_key(key.name), &(Owner *){NULL});
    }
    return REASON_OK;
}

static bool is_count_erased(const void *cleaning, Slice player, int64_t generation) {
    return is_erased(cleaning, player, generation);
}

static bool chest_has_erased_name(const Cleaning *cleaning, Slice key, Slice cells) {
    Slice name;
    int64_t generation = 0;
    for (Reader reader = reader_of(cells); rights_next_saved(&reader, &name, &generation);) {
        if (is_erased(cleaning, name, generation)) {
            return true;
        }
    }
    return quota_counts_have_saved(cells, is_count_erased, cleaning) ||
           has_erased_binding(cleaning, key, cells);
}

// Those rights ended with the erasure, so nobody needs to be told.
static Reason clean_chest(const Cleaning *cleaning, Slice key) {
    Owner *chest = NULL;
    Reason reason = get_and_rebind(cleaning, key, &chest);
    if (reason) {
        return reason;
    }
    MAP_EACH (entry, *rights_of(chest)) {
        const Right *right = map_value(entry);
        if (is_erased(cleaning, right_holder(map_key(entry)), right->generation)) {
            // A copy of the name, since the entry goes.
            right_revoke(cleaning->engine, chest, right_name(&(RightName){0}, "", map_key(entry)));
        }
    }
    quota_counts_forget_each(cleaning->engine, chest, is_count_erased, cleaning);
    return REASON_OK;
}

const Cleaner CHEST_CLEANER = {
    .prefix = CHEST_PREFIX,
    .scanned_at_once = 128,
    .cleaned_at_once = 8,
    .has_erased_name = chest_has_erased_name,
    .prepare = start_loads,
    .clean = clean_chest,
};

static bool mailbox_has_erased_name(const Cleaning *cleaning, Slice key, Slice cells) {
    Slice sender;
    int64_t generation = 0;
    for (Reader reader = reader_of(cells);
         mailbox_next_saved_sender(&reader, &sender, &generation);) {
        if (is_erased(cleaning, sender, generation)) {
            return true;
        }
    }
    return has_erased_binding(cleaning, key, cells);
}

static Reason clean_mailbox(const Cleaning *cleaning, Slice key) {
    Owner *mailbox = NULL;
    Reason reason = get_and_rebind(cleaning, key, &mailbox);
    if (reason) {
        return reason;
    }
    Letters *letters = mailbox_letters(mailbox);
    LIST_EACH (i, *letters) {
        Letter *letter = &letters->at[i];
        if (is_erased(cleaning, letter_read(letter).sender, letter->sender_generation)) {
            mailbox_forget_sender(cleaning->engine, mailbox, letter);
        }
    }
    return REASON_OK;
}

const Cleaner MAILBOX_CLEANER = {
    .prefix = MAILBOX_PREFIX,
    .scanned_at_once = 128,
    .cleaned_at_once = 8,
    .has_erased_name = mailbox_has_erased_name,
    .prepare = start_loads,
    .clean = clean_mailbox,
};

static bool is_shown_erased(const void *cleaning, OwnerName shown, int64_t generation) {
    return shown.kind == OWNER_PLAYER && is_erased(cleaning, shown.name, generation);
}

static bool player_has_erased_name(const Cleaning *cleaning, Slice key, Slice cells) {
    return watching_has_saved(cells, is_shown_erased, cleaning) ||
           has_erased_binding(cleaning, key, cells);
}

static Reason clean_player(const Cleaning *cleaning, Slice key) {
    Owner *player = NULL;
    Reason reason = get_and_rebind(cleaning, key, &player);
    if (reason) {
        return reason;
    }
    watching_hide_each(cleaning->engine, player, is_shown_erased, cleaning);
    return REASON_OK;
}

const Cleaner PLAYER_CLEANER = {
    .prefix = PLAYER_PREFIX,
    .scanned_at_once = 128,
    .cleaned_at_once = 8,
    .has_erased_name = player_has_erased_name,
    .prepare = start_loads,
    .clean = clean_player,
};
