#include "language/pattern.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

#define NUMBER_TOKENS "COUNT|N|TIMES|SLOTS|SECONDS"
#define RESERVED_NAMES "expect|await|wait|net|server|catalog|supply|synced|saved|listed"

bool next_part(Slice *text, char separator, Slice *part) {
    if (text->size == 0) {
        return false;
    }
    *part = (Slice){text->data, 0};
    while (part->size < text->size && text->data[part->size] != (uint8_t)separator) {
        part->size++;
    }
    *text = slice_from(*text, part->size + (part->size < text->size));
    return true;
}

bool next_tag(Slice *inside, Slice *name, int64_t *value) {
    Slice tag;
    if (!next_part(inside, ',', &tag) || !next_part(&tag, '=', name)) {
        return false;
    }
    *name = text_trim(*name);
    return name->size && text_to_int(text_trim(tag), value);
}

Slice tags_inside(const char *tags) {
    return text_trim((Slice){(const uint8_t *)tags + 1, strlen(tags) - 2});
}

static bool are_tags(const char *word) {
    if (word[0] != '{' || word[strlen(word) - 1] != '}') {
        return false;
    }
    Slice name;
    int64_t value = 0;
    bool is_sound = true;
    for (Slice inside = tags_inside(word); is_sound && inside.size;) {
        is_sound = next_tag(&inside, &name, &value);
    }
    return is_sound;
}

static bool is_one_of(Slice word, Slice choices) {
    for (Slice choice; next_part(&choices, '|', &choice);) {
        if (slice_equal(word, choice)) {
            return true;
        }
    }
    return false;
}

static bool read_slot(const char *word, WrittenSlot *slot) {
    *slot = (WrittenSlot){.text = word};
    const char *colon = strrchr(word, ':');
    if (colon == NULL) {
        slot->container = strcmp(word, "cursor") == 0 ? slice_of(word) : (Slice){0};
        return slot->container.size || text_to_int(slice_of(word), &slot->index);
    }
    Slice head = {(const uint8_t *)word, (size_t)(colon - word)};
    bool is_chest = slice_strip(&head, "@");
    if (is_chest) {
        slot->chest = head;
    } else {
        slot->container = head;
    }
    if (!text_to_int(slice_of(colon + 1), &slot->index)) {
        slot->name = slice_of(colon + 1);
    }
    bool names_container = !is_chest || memchr(head.data, ':', head.size);
    return head.size > 0 && colon[1] != '\0' && (names_container || !slot->name.size);
}

static bool match_name(Slice token, const char *word, Captures *captures) {
    bool is_chest = word[0] == '@';
    if (slice_is(token, "ACTOR")) {
        captures->actor = word;
        return !is_chest && word[0] && !is_one_of(slice_of(word), slice_of(RESERVED_NAMES));
    }
    bool wants_chest = slice_is(token, "@CHEST");
    if ((wants_chest && !is_chest) || (slice_is(token, "PLAYER") && is_chest) ||
        (token.data[0] == '$' && word[0] != '$')) {
        return false;
    }
    LIST_ADD(captures->names, word + wants_chest);
    return true;
}

static bool match_token(Slice token, const char *word, Captures *captures) {
    WrittenSlot slot;
    int64_t number = 0;
    if (islower(token.data[0])) {
        return is_one_of(slice_of(word), token) && (LIST_ADD(captures->keywords, word), true);
    }
    if (slice_is(token, "TAGS")) {
        return are_tags(word) && (captures->tags = word);
    }
    if (slice_is(token, "JSON")) {
        captures->json = word;
        return true;
    }
    if (slice_is(token, "STACK") && word[0] == '$') {
        LIST_ADD(captures->slots, (WrittenSlot){.text = word, .serial = word + 1});
        return true;
    }
    if (slice_is(token, "SLOT") || slice_is(token, "STACK")) {
        return read_slot(word, &slot) && (LIST_ADD(captures->slots, slot), true);
    }
    if (slice_is(token, "PART")) {
        bool is_stack = word[0] != '@' && match_token(slice_of("STACK"), word, captures);
        slot = (WrittenSlot){word, .container = slice_of(word), .is_container = true};
        return is_stack || (word[0] != '@' && (LIST_ADD(captures->slots, slot), true));
    }
    if (is_one_of(token, slice_of(NUMBER_TOKENS))) {
        return text_to_int(slice_of(word), &number) && (LIST_ADD(captures->numbers, number), true);
    }
    return match_name(token, word, captures);
}

static bool strip_end(Slice *token, const char *end) {
    size_t size = strlen(end);
    bool is_there = token->size > size && slice_is(slice_from(*token, token->size - size), end);
    token->size -= is_there ? size : 0;
    return is_there;
}

static bool match_all(Slice pattern, char *const *words, size_t count, Captures *captures,
                      Mismatch *mismatch) {
    size_t *at = &mismatch->matched;
    bool is_skipping = false; // an optional group whose first token did not match
    for (Slice token; next_part(&pattern, ' ', &token);) {
        bool opens = slice_strip(&token, "[");
        bool closes = strip_end(&token, "]");
        bool repeats = strip_end(&token, "...");
        if (!is_skipping && *at < count && match_token(token, words[*at], captures)) {
            for (++*at; repeats && *at < count && match_token(token, words[*at], captures);) {
                ++*at;
            }
        } else if (opens || is_skipping) {
            is_skipping = !closes;
            mismatch->wanted =
                opens && *at == count && !mismatch->wanted.size ? token : mismatch->wanted;
        } else {
            mismatch->wanted = token;
            return false;
        }
    }
    return *at == count;
}

bool pattern_match(const char *pattern, char *const *words, size_t count, Captures *captures,
                   Mismatch *mismatch) {
    *mismatch = (Mismatch){0};
    if (match_all(slice_of(pattern), words, count, captures, mismatch)) {
        return true;
    }
    captures_free(captures);
    return false;
}

bool captures_have(const Captures *captures, const char *keyword) {
    LIST_EACH (i, captures->keywords) {
        if (strcmp(captures->keywords.at[i], keyword) == 0) {
            return true;
        }
    }
    return false;
}

void captures_free(Captures *captures) {
    free(captures->names.at);
    free(captures->slots.at);
    free(captures->numbers.at);
    free(captures->keywords.at);
    *captures = (Captures){0};
}
