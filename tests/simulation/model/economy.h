// The model's state for docs/economy.md and docs/ledger.md.
#ifndef COFFER_SIM_ECONOMY_H
#define COFFER_SIM_ECONOMY_H

#include "base/alloc.h"
#include "edition.h"
#include "lot.h"

typedef struct {
    bool is_saved; // or else the catalog's number counts
    int64_t units;
    int64_t saved_ms;
    int64_t restock_ms; // the next, by the catalog of that time
} SavedStock;

typedef struct {
    const char *container;
    int slot;
    int64_t count;
    int item; // these three of the stack, when it was last looked at
    int identity;
    uint64_t digest;
} TradeOffer;

typedef struct {
    int item;
    int64_t count;
    int identity;
    bool is_received;
    bool is_inside;
} Goods;

// A player's part in trading.
typedef struct {
    bool has_asked;
    int partner;    // or whom they have asked
    int64_t handle; // 0 outside a trade
    int64_t revision;
    bool has_accepted;
    int offer_count;
    TradeOffer offers[TRADE_OFFERS_MAX];
} TradeSide;

enum { LETTERS_MAX = 256, MAILED_STACKS_MAX = 4096 };
enum { SENDERS_LETTERS_MAX = 32, SENDERS_STACKS_MAX = 512 };

typedef struct {
    int64_t number;
    int64_t unix_ms;
    int sender;   // NOBODY for the game
    int64_t text; // its digest
    Rack *stacks;
    int64_t ends_ms;
    bool is_sender_erased;
    bool is_returned;
} KeptLetter;

typedef struct {
    int64_t last_number; // 0 while there is no mailbox
    int count;
    KeptLetter letters[4 * LETTERS_MAX]; // those to all players may queue
    // Whether it may lack room for a letter that comes back, and when it last may have.
    bool is_crowded;
    int64_t crowded_ms;
} Mailbox;

// A letter to all players.
typedef struct {
    int64_t number;
    Lot units;
    int64_t stack_size;
    int64_t text; // these three are digests, or 0
    int64_t by;
    int64_t key;
    int64_t seconds;
    int due; // a bit for each player who has yet to get it
    int64_t delivered;
} KeptMailing;

// Some of its letters, in one transaction.
typedef struct {
    int64_t mailing;
    int count;
    int players[PLAYERS]; // in the order in which their stacks get serials
} Delivery;

typedef enum { NOTICE_ASKED, NOTICE_MAILED, NOTICE_TRADE, NOTICE_TRADE_ENDED } NoticeKind;

// What a player must hear of, if they are online.
typedef struct {
    NoticeKind kind;
    int player;
    int from;       // who asked or wrote
    int64_t handle; // these two of a trade that has ended
    Reason reason;
} Notice;

// The ledger's parties are the holders, then each player's mailbox. NOBODY is nowhere. In an undo's
// plan, those from PARTIES on are the players of the erasures, in order.
enum { FIRST_MAILBOX = HOLDERS, PARTIES = FIRST_MAILBOX + PLAYERS };

// Units that a party has, or has gained or lost: then their count is signed.
typedef struct {
    int party;
    Lot units;
    SerialNaming naming;
} Holding;

typedef LIST(Holding) Holdings;

typedef struct {
    int from;
    int to;
    Lot units; // as they arrived, or were destroyed; only a destroyed bag has contents
    Lot was;
    SerialNaming naming;
    LotAge age; // with which destroyed units would be restored
} LedgerMove;

typedef LIST(LedgerMove) LedgerMoves;

// Any other cause is a request's type.
enum {
    BY_BIRTH,
    BY_EXPIRY,
    BY_LETTER_EXPIRY,
    BY_LETTER_RETURN,
    BY_SPOILING,
    BY_AGEING,
    BY_CRAFTING
};

typedef struct {
    int64_t unix_ms;
    int cause;
    int64_t by; // these two are digests, or 0
    int64_t key;
    bool by_game;
    int asker; // the player, if there is a `by`; NOBODY for the game
    int64_t undone_by;
    int64_t clock_ms;
    int64_t bytes_before; // the books' `most_bytes` by then
    size_t first_move;
    size_t end_of_moves;
} LedgerRecord;

typedef struct {
    int player;
    bool keeps_bindings; // since their account had their name
    int64_t last_record; // these two are the last in which the name is theirs
    int64_t last_event;
} PastErasure;

typedef struct {
    int64_t kept_ms; // these two are 0 for no limit
    int64_t kept_bytes;
    LIST(LedgerRecord) records; // numbered from 1
    int64_t most_bytes;         // that all of them can take
    LedgerMoves moves;
    LIST(PastErasure) erasures;
    Holdings holdings[PARTIES]; // after the last transaction

    // Of the open transaction, or the last.
    Holdings births;
    bool is_mailbox_changed[PLAYERS];
    LedgerMoves plan; // an undo's, or what it lacks
} Books;

// NULL if the catalog has no such offer, or it has no stock.
const OfferRule *stocked_offer(const Edition *edition, int shop, int side, int item);
// A mailbox goes by its player's name.
OwnerKind party_kind(int party);
HolderName party_name(int party);
const char *cause_name(int cause);

#endif
