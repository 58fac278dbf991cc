// Asks each form what it would take next, and offers the names that the actor's client knows.
#include "cli/completion.h"

#include "language/statement.h"

#include <ctype.h>
#include <string.h>

enum { CHOICES_SHOWN_MAX = 60 };

typedef struct {
    const Actor *actor;
    Slice start; // of the word being typed
    Map words;
} Offers;

PRINTF_LIKE(2) static void offer(Offers *offers, const char *format, ...) {
    Buffer word = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&word, format, arguments);
    va_end(arguments);
    Slice head = {word.data, MIN_OF(word.size, offers->start.size)};
    if (slice_equal(head, offers->start) && !map_get(&offers->words, buffer_slice(&word))) {
        map_put(&offers->words, buffer_slice(&word), offers);
    }
    buffer_free(&word);
}

static void offer_chests(Offers *offers, const char *ending) {
    const CofferClient *client = offers->actor->client;
    for (size_t i = 0; coffer_opened(client, i) >= 0; i++) {
        offer(offers, "@%s%s",
              coffer_inventory_name(coffer_inventory(client, coffer_opened(client, i))), ending);
    }
}

static void offer_slots(Offers *offers) {
    const CofferInventory *own = coffer_inventory(offers->actor->client, COFFER_OWN);
    const CofferContainer *container = NULL;
    for (size_t i = 0; (container = coffer_container(own, i)); i++) {
        for (int64_t slot = 0; coffer_slot_name(container, slot); slot++) {
            offer(offers, "%s:%s", coffer_container_key(container),
                  coffer_slot_name(container, slot));
        }
    }
    offer(offers, "cursor");
    offer_chests(offers, ":");
}

static void offer_token(Offers *offers, Slice token) {
    const CofferClient *client = offers->actor->client;
    if (islower(token.data[0])) {
        for (Slice word; next_part(&token, '|', &word);) {
            offer(offers, "%.*s", SLICE_ARGS(word));
        }
    }
    for (size_t i = 0; slice_is(token, "ITEM") && coffer_item(client, i); i++) {
        offer(offers, "%s", coffer_item_key(coffer_item(client, i)));
    }
    for (size_t i = 0; slice_is(token, "RECIPE") && coffer_recipe(client, i); i++) {
        offer(offers, "%s", coffer_recipe(client, i));
    }
    if (slice_is(token, "SLOT") || slice_is(token, "STACK") || slice_is(token, "PART")) {
        offer_slots(offers);
    }
    if (slice_is(token, "JSON")) {
        offer(offers, "none");
    }
    if (slice_is(token, "@CHEST") || slice_is(token, "OWNER")) {
        offer_chests(offers, "");
    }
    if (slice_is(token, "ACTOR") || slice_is(token, "PLAYER") || slice_is(token, "OWNER")) {
        offer(offers, "%s", offers->actor->name);
    }
}

// Offers the first token of each optional group that comes after `wanted` in its pattern.
static void offer_later_groups(Offers *offers, const char *pattern, Slice wanted) {
    const char *rest = (const char *)wanted.data;
    bool is_optional = rest > pattern && rest[-1] == '[';
    while (is_optional && (rest = strchr(rest, '['))) {
        rest++;
        offer_token(offers, (Slice){(const uint8_t *)rest, strcspn(rest, " .]")});
    }
}

static void offer_after(Offers *offers, char *const *words, size_t count) {
    for (const Form *form = FORMS; form < FORMS + FORM_COUNT; form++) {
        Captures captures = {0};
        Mismatch mismatch;
        pattern_match(form->pattern, words, count, &captures, &mismatch);
        captures_free(&captures);
        if (form->kind != KIND_rig && mismatch.matched == count && mismatch.wanted.size) {
            offer_token(offers, mismatch.wanted);
            offer_later_groups(offers, form->pattern, mismatch.wanted);
        }
    }
}

// A choice's words come in any order, so its pattern does not list them.
static void offer_choices(Offers *offers, const Words *words) {
    bool is_undo = words->count > 1 && strcmp(words->at[1], "undo") == 0;
    if (is_undo || (words->count > 1 && strcmp(words->at[1], "history") == 0)) {
        offer_token(offers, slice_of("numbers|of|by|item|serial|since|until"));
    }
    if (is_undo) {
        offer_token(offers, slice_of("restoring|apply"));
    }
}

static void summarize(const Offers *offers, Buffer *addition, Buffer *choices) {
    Slice shared = {0};
    size_t count = 0;
    MAP_EACH (entry, offers->words) {
        Slice word = map_key(entry);
        shared = count ? shared : word;
        // Back to a whole character.
        while (!slice_equal(shared, (Slice){word.data, MIN_OF(word.size, shared.size)}) ||
               (shared.size < word.size && (word.data[shared.size] & 0xc0) == 0x80)) {
            shared.size--;
        }
        if (++count <= CHOICES_SHOWN_MAX) {
            buffer_printf(choices, "%.*s  %s", SLICE_ARGS(word),
                          count == CHOICES_SHOWN_MAX ? "..." : "");
        }
    }
    if (shared.size >= offers->start.size && count) {
        buffer_append(addition, slice_from(shared, offers->start.size));
        buffer_printf(addition, "%s", count == 1 && shared.data[shared.size - 1] != ':' ? " " : "");
    }
}

void completion_find(const Actor *actor, Slice typed, Buffer *addition, Buffer *choices) {
    Slice before = typed;
    while (before.size && before.data[before.size - 1] != ' ') {
        before.size--;
    }
    Offers offers = {.actor = actor, .start = slice_from(typed, before.size)};
    Words words = {0};
    statement_split(before, &words, &(Problem){0});
    if (words.count == 0) {
        offer_token(&offers, slice_of(GAME_ACTOR "|help|quit"));
    }
    if (words.count == 0 || !is_actor_left_out(words.at, words.count)) {
        offer_after(&offers, words.at, words.count);
    }
    if (words.count == 0 || is_actor_left_out(words.at, words.count)) {
        words_prepend(&words, actor->name);
        offer_after(&offers, words.at, words.count);
    }
    offer_choices(&offers, &words);
    summarize(&offers, addition, choices);
    map_clear(&offers.words, NULL);
    words_free(&words);
}
