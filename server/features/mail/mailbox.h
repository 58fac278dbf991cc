// The letters that a mailbox has, in memory and as they are saved. One that cannot be read makes
// its mailbox damaged.
#ifndef COFFER_MAILBOX_H
#define COFFER_MAILBOX_H

#include "documents/owner.h"

typedef struct {
    int64_t number;
    Buffer section; // as it is listed
    int64_t sender_generation;
} Letter;

typedef LIST(Letter) Letters; // by rising number

extern const OwnerCells LETTER_CELLS[];

Letters *mailbox_letters(Owner *mailbox);
WireLetter letter_read(const Letter *letter);
// NULL if there is no such letter.
Container *mailbox_find_stacks(const Owner *mailbox, int64_t number);
// For a letter that is about to come.
Container *mailbox_make_stacks(Owner *mailbox, int64_t number);

// Adds the next letter, and saves it.
void mailbox_add(Engine *engine, Owner *mailbox, const WireLetter *letter,
                 int64_t sender_generation);
// For a letter of an erased player's. It keeps its stacks, and loses its sender and its text.
void mailbox_forget_sender(Engine *engine, Owner *mailbox, Letter *letter);
// Takes the next letter off a mailbox's saved cells.
bool mailbox_next_saved_sender(Reader *cells, Slice *sender, int64_t *generation);
// Call when the owner's slots have changed. It does nothing unless that is a mailbox.
void mailbox_drop_empty_letters(Engine *engine, Owner *owner);

#endif
