// A mailbox is an owner of its own, so that mail needs nothing of its player. Each letter's stacks
// are a container without slots, which can only drain, and the letter goes when it is empty. A
// mailbox holds only so many letters and stacks and so much data, and half of each is kept for the
// game's. One player may use an eighth.
#ifndef COFFER_LETTERS_H
#define COFFER_LETTERS_H

#include "dispatch/request.h"
#include "mail/mailbox.h"

enum { LETTERS_MAX = 256 };

#define NEVER_EXPIRES (-1)

typedef struct {
    Slice player;
    Slice text;
    int64_t seconds; // until it expires; 0 for as the catalog says, or NEVER_EXPIRES
    bool is_returned;
} Envelope;

// Puts the stacks, each as it is, in a new letter from whoever made the request. Gives its number
// as the answer's value.
Reason letters_post(Request *request, Envelope envelope, const Stack *stacks, size_t count);
// The same for any number of units, in full stacks.
Reason letters_post_units(Request *request, Envelope envelope, Stack units);
// Refuses as letters_post would refuse free stacks of that size from the game or support. If it
// does not, that cannot refuse them, or any fewer.
Reason letters_check_room(Request *request, Slice player, int64_t stacks, int64_t data_bytes);

// Whether the player who wrote it still exists. The record of their name must be at hand.
bool letter_has_sender(const Engine *engine, const Letter *letter);
// Moves its stacks into a new letter to that player.
Reason letter_return(Request *request, const Owner *mailbox, const Letter *letter);
// Sends each letter of the mailbox back to the player who wrote it, if they still exist.
Reason letters_return_all(Request *request, Owner *mailbox);

// Makes the mailbox in the open transaction, unless it exists.
void letters_create_mailbox(Engine *engine, Owner *mailbox);
// In whichever world the player is.
void letters_tell_of_arrival(Engine *engine, Slice player, Slice sender);
// As mailbox_add, and tells the player. The letter's seconds are an envelope's, and count from the
// time of the open transaction.
void letters_add(Engine *engine, Owner *mailbox, WireLetter letter, int64_t sender_generation);

// For the feature's table.
void letters_announce(Engine *engine, Slice player, Slice sender);

#endif
