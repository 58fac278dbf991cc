// One letter to all players, for as long as it is under way, in memory and as it is saved.
//
// It walks the records of names in the order of their keys, and notes each as a recipient. A
// recipient is struck off in the commit that has their letter, so they get one, whatever crashes.
// Only hashes are saved, and so an erasure has nothing to clean up here.
#ifndef COFFER_MAILING_H
#define COFFER_MAILING_H

#include "documents/names.h"
#include "slots/queries.h"

#define MAILING_PREFIX "mailing/"

// What one letter may hold.
enum { MAILING_STACKS_MAX = 512, MAILING_DATA_BYTES_MAX = 512 * 1024 };

typedef struct Mailing Mailing;

typedef struct Recipient {
    Mailing *mailing;
    // A record's hash. If several of its players are due a letter, the hash of one's name follows.
    char id[2 * NAME_HASH_DIGITS + 1];

    // The rest is not saved, and is for the delivery.
    char name[NAME_BYTES_MAX + 1]; // once it is known
    Waiter waiter;
    int64_t round;
    bool has_loaded_record;
    bool has_loaded_mailbox;
    bool was_logged;
    struct Recipient *prev, *next; // among the queued, or the resting
} Recipient;

// What never changes about a mailing.
typedef struct {
    Slice by;
    Slice key;
    Slice why;
    Slice text;
    int64_t stack_size; // by the catalog of that time
    Slice units;        // see stack_bytes.h
    Slice counters;     // see mailing_put_counter
    int64_t seconds;    // that each letter lasts; 0 for as the catalog says
} MailingOrder;

struct Mailing {
    Cached cached;
    Engine *engine;
    Buffer order;
    char walked[NAME_HASH_DIGITS + 1]; // the last record that it has noted
    Map recipients;                    // by id
    Recipient *queued;                 // each joins this when it is noted or read

    // The rest is not saved, and is for the delivery.
    bool is_walk_over;
    int64_t walk_at_ms;
    Recipient *resting; // whose letter could not be delivered
    int64_t retry_at_ms;
    int64_t round_size;
};

// From the number of each mailing that is under way to the letters that it has delivered.
extern const WorldList MAILINGS_LIST;

// Appends how many transactions a world has had, which parts the players made there from later
// ones.
void mailing_put_counter(Buffer *counters, int64_t world, int64_t transactions);
// Appends its saved form.
void mailing_put_order(Buffer *out, const MailingOrder *order);
// Lists and saves it. It is not pinned.
Mailing *mailing_create(Engine *engine, Slice number, const MailingOrder *order);
// Starts to load one that is listed. The second gives NULL until that has succeeded.
void mailing_load(Engine *engine, Slice number);
Mailing *mailing_find(const Engine *engine, Slice number);
// For one without recipients.
void mailing_erase(Mailing *mailing);

MailingOrder mailing_order(const Mailing *mailing);
// The caller releases them. An item that the catalog has lost is a placeholder, as in a slot.
Stack mailing_units(const Mailing *mailing);
bool mailing_is_for(const Mailing *mailing, Birth birth);

// These three save what they change.
void mailing_set_walked(Mailing *mailing, Slice record);
// `name` is empty for the whole record.
void mailing_add_recipient(Mailing *mailing, Slice record, Slice name);
// It must be in no queue, and wait for nothing. This frees it.
void mailing_strike_off(Recipient *recipient);

bool mailing_is_sound(Slice key, Slice cells);

#endif
