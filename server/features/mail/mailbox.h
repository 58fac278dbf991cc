// The letters that a mailbox has, in memory and as they are saved. One that cannot be read makes
// its mailbox damaged.
#ifndef COFFER_MAILBOX_H
#define COFFER_MAILBOX_H

#include "documents/owner.h"

typedef struct {
    int64_t number;
    Buffer section; // as it is listed, but for its seconds
    int64_t sender_generation;
    int64_t ends_ms; // on the world clock; 0 for never
    bool is_players; // these two are as the section says
    bool is_returned;
} Letter;

typedef LIST(Letter) Letters; // by rising number

// What letters take up.
typedef struct {
    int64_t letters;
    int64_t stacks;
    int64_t data_bytes;
} MailLoad;

static inline bool letter_is_expired(const Letter *letter, int64_t now_ms) {
    return letter->ends_ms && letter->ends_ms <= now_ms;
}

extern const OwnerCells LETTER_CELLS[];

Letters *mailbox_letters(Owner *mailbox);
WireLetter letter_read(const Letter *letter);
// Whether it is there, and has yet to expire.
bool mailbox_can_claim(Owner *mailbox, int64_t number, int64_t now_ms);
// NULL if there is no such letter.
Container *mailbox_find_stacks(const Owner *mailbox, int64_t number);
// For a letter that is about to come.
Container *mailbox_make_stacks(Owner *mailbox, int64_t number);

// These go by what is committed. The second counts all letters, and the last two part them.
void mail_load_add(MailLoad *load, const Owner *mailbox, const Letter *letter);
MailLoad mailbox_load(Owner *mailbox);
MailLoad mailbox_expired_load(Owner *mailbox, int64_t now_ms);
MailLoad mailbox_live_load(Owner *mailbox, int64_t now_ms);

// Adds the next letter, and saves it.
void mailbox_add(Engine *engine, Owner *mailbox, const WireLetter *letter,
                 int64_t sender_generation, int64_t ends_ms);
// It never expires from now on.
void mailbox_keep_letter(Engine *engine, Owner *mailbox, int64_t number);
// For a letter of an erased player's. It keeps its stacks, and loses its sender and its text.
void mailbox_forget_sender(Engine *engine, Owner *mailbox, Letter *letter);
// Takes the next letter off a mailbox's saved cells.
bool mailbox_next_saved_sender(Reader *cells, Slice *sender, int64_t *generation);
// The earliest end of a player's letter among those cells; 0 if none has one.
int64_t mailbox_first_saved_return(Slice cells);
// Call when the owner's slots have changed. It does nothing unless that is a mailbox.
void mailbox_drop_empty_letters(Engine *engine, Owner *owner);

#endif
