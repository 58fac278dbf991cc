// Matches words against a pattern such as "ACTOR move SLOT SLOT [COUNT]". Lower case stands for
// itself, a|b for either, [...] is optional, and a trailing ... repeats. The capitals are below.
#ifndef COFFER_PATTERN_H
#define COFFER_PATTERN_H

#include "language/words.h"

// "3", "cursor", "equipment:head", "@box:3" or "@furnace:fuel:0". Its slices point into the word.
typedef struct {
    const char *text;
    Slice chest;     // empty for the actor's own inventory; it may end in a container
    Slice container; // empty for main
    Slice name;      // empty if it has a number
    int64_t index;
    const char *serial; // what follows the $ of a STACK; else NULL
    bool is_container;  // a PART that names no stack
} WrittenSlot;

// What the words gave, by kind and in order. All of it points into them.
typedef struct {
    const char *actor;        // ACTOR
    LIST(const char *) names; // @CHEST (without its @), OWNER, PLAYER, ITEM and all other capitals
    LIST(WrittenSlot) slots;  // SLOT; STACK, which may be "$12" or "$name"; PART, or a container
    const char *tags;         // TAGS: "{wear=3,charges=1}"
    const char *json;         // JSON: any word, since the server judges it
    LIST(int64_t) numbers;    // COUNT, N, TIMES, SLOTS, SECONDS
    LIST(const char *) keywords; // the lower-case words
} Captures;

typedef struct {
    size_t matched; // words
    Slice wanted;   // the token that failed, or that could have followed; else empty
} Mismatch;

// On a mismatch `captures` is left empty.
bool pattern_match(const char *pattern, char *const *words, size_t count, Captures *captures,
                   Mismatch *mismatch);
bool captures_have(const Captures *captures, const char *keyword);
void captures_free(Captures *captures);

// Takes the next "name=value" off what is between the braces of TAGS. False if it has another form.
bool next_tag(Slice *inside, Slice *name, int64_t *value);
Slice tags_inside(const char *tags);

// Takes the next part off `text`. False if there is none.
bool next_part(Slice *text, char separator, Slice *part);

#endif
