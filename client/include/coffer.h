/* libcoffer: the client of a Coffer inventory server, for a player's game or the game's own server.
 *
 *     CofferClient *client = coffer_create();
 *     coffer_connect(client, "127.0.0.1:7777", ticket);
 *     each frame:
 *         for (const CofferEvent *event; (event = coffer_poll(client));) { ... }
 *         draw coffer_predicted(client, coffer_main(i)) for each slot i
 *         coffer_frame(client);
 *
 * Nothing blocks. A host's name is looked up on a thread of the library's, which takes no signals
 * and which nothing waits for; there is no other. There are no callbacks unless the game brings its
 * own transport. A client is used from one thread at a time.
 * Text is UTF-8 and ends with NUL; text that is passed in is copied. Nothing that the library
 * returns is to be freed, but the client itself. Running out of memory aborts.
 *
 * Later versions only add: functions, values of enums, and fields at the end of the structs that
 * the library hands out by pointer. A struct that is passed by value never changes.
 */
#ifndef COFFER_H
#define COFFER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define COFFER_API __attribute__((visibility("default")))
#else
#define COFFER_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct CofferClient CofferClient;
/* An item's definition. Valid until the poll after the next COFFER_EVENT_CATALOG. */
typedef struct CofferItem CofferItem;
/* The slots of a player or chest, and one group of them. Both are valid until the next poll. */
typedef struct CofferInventory CofferInventory;
typedef struct CofferContainer CofferContainer;
/* A stack's tags, data, binding and contents. Valid until the next poll. */
typedef struct CofferTraits CofferTraits;

COFFER_API const char *coffer_version(void);

/* ---- Reasons: how a request or a connection ended. Later versions may add more. */

typedef enum {
    COFFER_OK = 0,
    COFFER_MALFORMED = 1,
    COFFER_OUT_OF_RANGE = 2,
    COFFER_BAD_NAME = 3,
    COFFER_UNKNOWN_REQUEST = 4,
    COFFER_NOT_ALLOWED = 5,
    COFFER_UNKNOWN_ITEM = 6,
    COFFER_UNKNOWN_RECIPE = 7,
    COFFER_NO_SUCH_SLOT = 8,
    COFFER_NOT_OPEN = 9,
    COFFER_NO_SUCH_CHEST = 10,
    COFFER_NO_SUCH_PLAYER = 11,
    COFFER_ALREADY_EXISTS = 12,
    COFFER_NOT_EMPTY = 13,
    COFFER_NOT_ENOUGH = 14,
    COFFER_NO_ROOM = 15,
    COFFER_NOT_ACCEPTED = 16,
    COFFER_OVER_CAP = 17,
    COFFER_OCCUPIED = 18,
    COFFER_CANNOT_DISCARD = 19,
    COFFER_STALE_REVISION = 20,
    COFFER_STALE_CATALOG = 21,
    COFFER_ID_REUSED = 22,
    COFFER_ID_TOO_OLD = 23,
    COFFER_LIMIT_REACHED = 24,
    COFFER_LOAD_FAILED = 25,
    COFFER_BAD_CATALOG = 26,
    COFFER_CANNOT_USE = 27,
    COFFER_OUT_OF_REACH = 28,
    COFFER_CANNOT_COMBINE = 29,
    COFFER_NO_SUCH_STACK = 30,
    COFFER_UNKNOWN_LAYOUT = 31,
    COFFER_BAD_IMPORT = 32,
    COFFER_NO_SUCH_CONSUMER = 33,
    COFFER_MISSING_FLAG = 34,
    COFFER_MISSING_TOOL = 35,
    COFFER_KEY_REUSED = 36,
    COFFER_EVENTS_GONE = 37,
    COFFER_UNKNOWN_SHOP = 38,
    COFFER_NOT_OFFERED = 39,
    COFFER_PRICE_CHANGED = 40,
    COFFER_SOLD_OUT = 41,
    COFFER_BUSY = 42,
    COFFER_CANCELLED = 43,
    COFFER_NO_SUCH_LETTER = 44,
    COFFER_NO_SUCH_RECORD = 45,
    COFFER_ALREADY_UNDONE = 46,
    COFFER_CANNOT_UNDO = 47,
    COFFER_HELD_ELSEWHERE = 48, /* the answer's `text` is that world's name */
    COFFER_SIMILAR_NAME = 49,   /* the answer's `text` is that player's name */
    COFFER_BAD_DATA = 50,
    COFFER_WHY_MISSING = 51,
    COFFER_UNKNOWN_TABLE = 52,
    COFFER_ROLL_NOT_LAST = 53,
    COFFER_NO_SUCH_ORDER = 54,
    COFFER_OVER_QUOTA = 56,
    COFFER_UNKNOWN_KIND = 60,

    COFFER_WRONG_VERSION = 64,
    COFFER_BAD_PROOF = 65,
    COFFER_BAD_TICKET = 66,
    COFFER_TICKET_EXPIRED = 67,
    COFFER_SERVER_FULL = 68,
    COFFER_REPLACED = 69,
    COFFER_KICKED = 70,
    COFFER_ERASED = 71,
    COFFER_SESSION_EXPIRED = 72,
    COFFER_LOGGED_OUT = 73,
    COFFER_RESUMED_ELSEWHERE = 74,
    COFFER_SHUTTING_DOWN = 75,
    COFFER_STORE_FAILED = 76,
    COFFER_TOO_SLOW = 77,
    COFFER_FLOODING = 78,
    COFFER_NOT_READING = 79,
    COFFER_BAD_MESSAGE = 80,
    COFFER_WANTED_ELSEWHERE = 81,

    COFFER_UNREACHABLE = 128,
    COFFER_CONNECTION_LOST = 129,
    COFFER_OUTCOME_UNKNOWN = 130, /* the one answer after which a request may or may not have run */
    COFFER_NOT_CONNECTED = 131,
    COFFER_BAD_ADDRESS = 132,

    COFFER_REASON_MAX = 255 /* also stands for a newer server's higher ones */
} CofferReason;

/* "no_room", and "there is not enough room". Both are static. */
COFFER_API const char *coffer_reason_name(CofferReason reason);
COFFER_API const char *coffer_reason_text(CofferReason reason);

/* ---- Tickets. Only a backend or the game's server may hold the secret, never a player's game. */

/* The last two have no inventory, as the game has none. A viewer makes only the game's
 * queries. Support may also add, mail new units, kick, undo and restore, if it says why. */
typedef enum {
    COFFER_PLAYER,
    COFFER_CREATIVE_PLAYER,
    COFFER_GAME,
    COFFER_SUPPORT,
    COFFER_VIEWER,
} CofferRole;

enum { COFFER_TICKET_BYTES = 512 };

/* The secret of `cofferd serve --dev`. Static. */
COFFER_API const char *coffer_dev_secret(void);
/* Writes a ticket that can log in until `expires_at`, in seconds since 1970. */
COFFER_API CofferReason coffer_make_ticket(char ticket[COFFER_TICKET_BYTES], const char *secret,
                                           const char *name, CofferRole role, int64_t expires_at);
/* The same for a player of that account, to which their items then bind. COFFER_OUT_OF_RANGE if the
 * two names are so full of quotes that it does not fit. */
COFFER_API CofferReason coffer_make_account_ticket(char ticket[COFFER_TICKET_BYTES],
                                                   const char *secret, const char *name,
                                                   const char *account, CofferRole role,
                                                   int64_t expires_at);

/* Says what is wrong with a ticket that gets COFFER_BAD_TICKET, in up to `room` bytes. It gives
 * COFFER_OK for one that only its server could fault. */
COFFER_API CofferReason coffer_check_ticket(const char *ticket, char *cause, size_t room);
/* Reads the name that a ticket claims, in up to `room` bytes, and its role. It checks no signature,
 * so trust neither. After COFFER_BAD_TICKET both are as they were. */
COFFER_API CofferReason coffer_read_ticket(const char *ticket, char *name, size_t room,
                                           CofferRole *role);

/* ---- The client and its connection */

typedef enum {
    COFFER_OFFLINE,
    COFFER_CONNECTING, /* or reconnecting, or taking a new catalog */
    COFFER_READY,
    COFFER_NEEDS_TICKET
} CofferState;

COFFER_API CofferClient *coffer_create(void);
/* Logs out first. Accepts NULL. */
COFFER_API void coffer_destroy(CofferClient *client);

/* Starts a new login at "HOST:PORT", which ends in COFFER_EVENT_CONNECTED or COFFER_EVENT_ENDED.
 * From then on the client reconnects and resends by itself, and no request runs twice.
 * HOST is an IPv4 address, or a name that is looked up for each dial. Malformed text gets
 * COFFER_BAD_ADDRESS at once. For a name that does not exist, that is the reason of the ending. */
COFFER_API CofferReason coffer_connect(CofferClient *client, const char *address,
                                       const char *ticket);
/* The answer to COFFER_EVENT_NEEDS_TICKET: a fresh ticket for the same name. */
COFFER_API CofferReason coffer_set_ticket(CofferClient *client, const char *ticket);
/* Drops the link and resumes at once. For when the game knows that its network has changed. */
COFFER_API void coffer_reconnect(CofferClient *client);
/* Logs out. Requests without an answer end as COFFER_OUTCOME_UNKNOWN. */
COFFER_API void coffer_disconnect(CofferClient *client);
COFFER_API CofferState coffer_state(const CofferClient *client);

/* How long the server may be silent, in the first login and later. 5000 by default. A link that is
 * alive may take 6 times that to bring its welcome, and 3 times for each other step of a login. */
COFFER_API void coffer_set_timeout(CofferClient *client, int64_t milliseconds);

enum { COFFER_MERGED = 1, COFFER_CHANGES_ONLY = 2 };

/* Cheaper updates, from the next connection on; the choices can be or-ed. With the first, requests
 * that are in flight together share one snapshot, and so its change events and cue. With the
 * second, the server sends only the slots that changed, which the game does not notice. */
COFFER_API void coffer_set_updates(CofferClient *client, unsigned choices);

/* The link's socket, or -1. It changes on reconnection. A program without a frame loop can sleep
 * until it is readable, for up to 20 ms, between rounds of polling. */
COFFER_API int64_t coffer_socket(const CofferClient *client);

/* ---- A transport of the game's own, such as a platform's relay, in place of ENet */

typedef enum {
    COFFER_LINK_NOTHING, /* for now */
    COFFER_LINK_OPENED,  /* once, before any message */
    COFFER_LINK_MESSAGE, /* bytes, size */
    COFFER_LINK_CLOSED   /* perhaps reason; also for a dial that failed */
} CofferLinkEventType;

/* The library zeroes one, and the transport fills it in. Later versions may add fields. */
typedef struct {
    CofferLinkEventType type;
    /* What the server gave as it closed the link, or COFFER_BAD_ADDRESS. Left at 0, it means
     * COFFER_UNREACHABLE before the link has opened, and COFFER_CONNECTION_LOST after. */
    CofferReason reason;
    const uint8_t *bytes; /* copied before the transport is called again */
    size_t size;          /* at most 256 KiB */
} CofferLinkEvent;

/* It carries whole messages, reliably and in order, over one link at a time. The client does the
 * rest: logging in, sealing, reconnecting and resending. Each function gets the context of
 * coffer_create_with_transport, and is called only from within a call on that client. None may
 * block, or call the client. */
typedef struct {
    size_t size; /* sizeof(CofferTransport), so that later versions can add functions */

    /* Starts a link to the address that coffer_connect was given. */
    void (*dial)(void *context, const char *address);
    /* Comes once after each dial, even if the link has closed. What was sent should still go out,
     * since it may be a logout. Nothing more of this link may be reported. */
    void (*hang_up)(void *context);
    /* Only on an open link, and at most 16 KiB. Copy the bytes to keep them. If they can never be
     * sent, report the link as closed. */
    void (*send)(void *context, const uint8_t *bytes, size_t size);
    /* Reports the link's oldest event that it has not reported yet, if there is one. */
    void (*next_event)(void *context, CofferLinkEvent *event);

    /* The others may be NULL. The first three are called only between a dial and its hang-up. */

    /* Starts a round of polls: takes in what has arrived. Returns nonzero if the server was heard,
     * even by a ping. A transport that has to ask for signs of life does so every `ping_ms`. The
     * client drops a link that is silent for its timeout. Without this function it leaves that to
     * the transport, which must then notice a dead link and report it as closed. While a dial is
     * busy with something slow, such as a look-up, nonzero gives it up to 3 timeouts. */
    int32_t (*read)(void *context, int64_t ping_ms);
    /* Ends a round of polls: sends what `send` has held back. */
    void (*flush)(void *context);
    /* For coffer_socket. */
    int64_t (*socket)(void *context);
    /* What coffer_connect returns for an address: COFFER_OK, or why no dial could ever reach it. */
    CofferReason (*check_address)(void *context, const char *address);
    /* The last call, from coffer_destroy. */
    void (*destroy)(void *context);
} CofferTransport;

/* Copies the table. Gives NULL if it lacks its size or one of the first four functions. */
COFFER_API CofferClient *coffer_create_with_transport(const CofferTransport *transport,
                                                      void *context);

/* ---- Slots */

/* An inventory is COFFER_OWN, or the handle of an open chest, of something that the game shows, or
 * of what the game follows. A handle is never used twice. */
enum { COFFER_OWN = 0 };

typedef struct {
    int64_t inventory;
    const char *container; /* "equipment", "cursor", "bags/0", ...; NULL means "main" */
    int64_t index;
} CofferSlot;

typedef struct {
    const CofferItem *item; /* NULL if empty */
    int64_t count;
    int64_t serial; /* 0 for a plain stack of an item that stacks, and for a predicted new one */
    const CofferTraits *traits;
    bool is_turned;
} CofferStack;

typedef struct {
    const char *name;
    int64_t value;
} CofferTag;

/* 0 if the stack has no such tag. */
COFFER_API int64_t coffer_tag(CofferStack stack, const char *name);
/* By name; the name is NULL past the last. */
COFFER_API CofferTag coffer_tag_at(CofferStack stack, size_t index);
/* The JSON that the game has given this stack, byte for byte; NULL for none. */
COFFER_API const char *coffer_stack_data(CofferStack stack);
/* The player or account that it is bound to; NULL if it is free. */
COFFER_API const char *coffer_stack_bound_to(CofferStack stack);
/* When it spoils, on the clock of coffer_clock_ms; -1 if it is not ageing. */
COFFER_API int64_t coffer_spoils_at_ms(CofferStack stack);
/* How long new units would last at the pace at which it ages; 0 if it has no age. With the time
 * above, it lets a copy of the stack work out its freshness. */
COFFER_API int64_t coffer_shelf_life_ms(CofferStack stack);
/* At that time on the world clock: from 1 if it is new, or does not spoil, down to 0. */
COFFER_API double coffer_freshness(CofferStack stack, int64_t clock_ms);
/* A bag's contents, open or closed: one past the last slot filled, and a slot. */
COFFER_API int64_t coffer_bag_length(CofferStack bag);
COFFER_API CofferStack coffer_bag_stack(CofferStack bag, int64_t index);
COFFER_API double coffer_stack_weight(CofferStack stack);

COFFER_API CofferSlot coffer_slot(int64_t inventory, const char *container, int64_t index);
COFFER_API CofferSlot coffer_main(int64_t index);
COFFER_API CofferSlot coffer_cursor(void);

/* What the server last said is there. A slot that does not exist is empty. */
COFFER_API CofferStack coffer_confirmed(const CofferClient *client, CofferSlot slot);
/* The same with this client's unanswered requests played over it. This is the one to draw. */
COFFER_API CofferStack coffer_predicted(CofferClient *client, CofferSlot slot);
COFFER_API int64_t coffer_predicted_count(CofferClient *client, int64_t inventory,
                                          const CofferItem *item);
COFFER_API double coffer_predicted_weight(CofferClient *client, int64_t inventory);
/* The slots that a belt slot and the hand point at; the index is -1 for none. */
COFFER_API CofferSlot coffer_predicted_belt(CofferClient *client, int64_t belt_slot);
COFFER_API CofferSlot coffer_predicted_hand(CofferClient *client);
/* Whether the game has allowed this player the flag. */
COFFER_API bool coffer_has_flag(const CofferClient *client, const char *flag);

/* The verbs of a right to a chest, as bits. */
enum {
    COFFER_MAY_VIEW = 1,
    COFFER_MAY_DEPOSIT = 2,
    COFFER_MAY_WITHDRAW = 4,
    COFFER_MAY_ARRANGE = 8,
    COFFER_MAY_DISCARD = 16,
    COFFER_MAY_ALL = 31
};

typedef struct {
    int64_t verbs;    /* 0 for a container that the player is not sent, and that looks empty */
    int64_t quota;    /* of units to withdraw; 0 for none */
    int64_t period;   /* the quota's, in seconds */
    int64_t left;     /* of the quota, as confirmed */
    int64_t until_ms; /* when all is left again, on the world clock; 0 if nothing is counted */
} CofferPermit;

/* What this player may do in a container of an open chest. All zeros if it is not open. */
COFFER_API CofferPermit coffer_permit(const CofferClient *client, int64_t chest,
                                      const char *container);

/* The confirmed state as a whole. NULL before the first snapshot, or if the chest is not open. */
COFFER_API const CofferInventory *coffer_inventory(const CofferClient *client, int64_t inventory);
/* The open chests' handles, oldest first; -1 past the last. */
COFFER_API int64_t coffer_opened(const CofferClient *client, size_t index);
/* -1 unless that chest is open. */
COFFER_API int64_t coffer_find_chest(const CofferClient *client, const char *name);
/* The handles of what the game shows this player, oldest first; -1 past the last. */
COFFER_API int64_t coffer_shown(const CofferClient *client, size_t index);

/* All of these accept NULL, and then give NULL, 0 or an empty stack. */
COFFER_API const char *coffer_inventory_name(const CofferInventory *inventory);
COFFER_API bool coffer_inventory_is_chest(const CofferInventory *inventory);
/* NULL for a chest without one. */
COFFER_API const char *coffer_inventory_layout(const CofferInventory *inventory);
/* A player's account, or the name whose own a chest is; NULL for none. */
COFFER_API const char *coffer_inventory_own_name(const CofferInventory *inventory);
COFFER_API int64_t coffer_inventory_revision(const CofferInventory *inventory);

/* Timed crafts of one recipe, in a player's queue or in a furnace. */
typedef struct {
    int64_t number;     /* 0 in a furnace */
    const char *recipe; /* its key; valid as long as the inventory is */
    int64_t times;      /* that are left; 0 once it is cancelled */
    int64_t begins_ms;  /* its next craft, on the clock of coffer_clock_ms */
    int64_t ends_ms;
    bool is_waiting; /* for room */
} CofferOrder;

/* In the order in which they finish. Past the last, `recipe` is NULL. */
COFFER_API CofferOrder coffer_order(const CofferInventory *inventory, size_t index);

/* All that is carried: equipment, cursor and open bags too, but no bank. O(1). */
COFFER_API int64_t coffer_count(const CofferInventory *inventory, const CofferItem *item);
/* Writes up to `room` items with their carried totals, by id, and returns how many there are. */
COFFER_API size_t coffer_totals(const CofferInventory *inventory, CofferStack *totals, size_t room);
/* Of all that is carried. The tier is NULL below the first. */
COFFER_API double coffer_weight(const CofferInventory *inventory);
COFFER_API const char *coffer_weight_tier(const CofferInventory *inventory);
COFFER_API int64_t coffer_belt_length(const CofferInventory *inventory);
/* The slots that a belt slot and the hand point at; the index is -1 for none. */
COFFER_API CofferSlot coffer_belt(const CofferInventory *inventory, int64_t belt_slot);
COFFER_API CofferSlot coffer_hand(const CofferInventory *inventory);
/* The hotbar is the first slots of the hand's container, and the hand its selected slot. */
COFFER_API int64_t coffer_hotbar_length(const CofferInventory *inventory);
/* The inventory as JSON, for coffer_import. Valid until the next export. */
COFFER_API const char *coffer_export(CofferClient *client, const CofferInventory *inventory);

typedef enum { COFFER_NUMBERED, COFFER_NAMED, COFFER_LIST, COFFER_GRID } CofferShape;

/* NULL past the last. An open bag follows the container of its slot. One whose key starts with "@"
 * holds the inputs of a player's timed crafts, and is out of reach. */
COFFER_API const CofferContainer *coffer_container(const CofferInventory *inventory, size_t index);
COFFER_API const CofferContainer *coffer_find_container(const CofferInventory *inventory,
                                                        const char *key);
COFFER_API const char *coffer_container_key(const CofferContainer *container);
COFFER_API int64_t coffer_container_capacity(const CofferContainer *container);
/* How many slots to draw: for a list those in use, and more than the capacity while stacks lie past
 * its end. */
COFFER_API int64_t coffer_container_length(const CofferContainer *container);
COFFER_API CofferShape coffer_container_shape(const CofferContainer *container);
/* A grid's cells are numbered row by row. The width is 0 for other shapes. */
COFFER_API int64_t coffer_grid_width(const CofferContainer *container);
/* The slot of the stack that covers the cell; else the cell itself. */
COFFER_API int64_t coffer_grid_corner(const CofferContainer *container, int64_t cell);
COFFER_API double coffer_container_weight(const CofferContainer *container);
COFFER_API double coffer_container_max_weight(const CofferContainer *container); /* 0 for none */
COFFER_API const char *coffer_container_tier(const CofferContainer *container);
/* The first of the container's categories that the item is of, or NULL. */
COFFER_API const char *coffer_category(const CofferContainer *container, const CofferItem *item);
COFFER_API bool coffer_container_is_bank(const CofferContainer *container);
COFFER_API bool coffer_container_is_take_only(const CofferContainer *container);
/* A bank that the game has not allowed. */
COFFER_API bool coffer_container_is_locked(const CofferContainer *container);
COFFER_API CofferStack coffer_container_stack(const CofferContainer *container, int64_t index);
/* "head", or NULL for a slot that has only a number. */
COFFER_API const char *coffer_slot_name(const CofferContainer *container, int64_t index);
/* -1 if there is none of that name. */
COFFER_API int64_t coffer_find_slot(const CofferContainer *container, const char *name);

/* ---- The catalog, which comes from the server */

/* NULL past the last. */
COFFER_API const CofferItem *coffer_item(const CofferClient *client, size_t index);
/* NULL if there is none. It also finds the placeholders that this client has seen. */
COFFER_API const CofferItem *coffer_find_item(const CofferClient *client, const char *key);

/* Texts that the catalog leaves out are NULL, but a name falls back to the key. All of these accept
 * NULL, as an empty slot has, and then give NULL or 0. */
COFFER_API const char *coffer_item_key(const CofferItem *item);
COFFER_API const char *coffer_item_name(const CofferItem *item);
COFFER_API const char *coffer_item_description(const CofferItem *item);
COFFER_API const char *coffer_item_icon(const CofferItem *item);
COFFER_API const char *coffer_item_type(const CofferItem *item);
COFFER_API const char *coffer_item_equip(const CofferItem *item); /* the slot it is made for */
COFFER_API const char *coffer_item_data(const CofferItem *item);  /* JSON */
COFFER_API const char *coffer_item_use_text(const CofferItem *item);
/* NULL past the last. */
COFFER_API const char *coffer_item_slot_tag(const CofferItem *item, size_t index);
COFFER_API CofferTag coffer_item_starting_tag(const CofferItem *item, size_t index);
COFFER_API double coffer_item_weight(const CofferItem *item);
COFFER_API int64_t coffer_item_width(const CofferItem *item);
COFFER_API int64_t coffer_item_height(const CofferItem *item);
COFFER_API int64_t coffer_item_bag_slots(const CofferItem *item); /* 0 unless it is a bag */
COFFER_API bool coffer_item_can_use(const CofferItem *item);
COFFER_API bool coffer_item_is_bound(const CofferItem *item);
typedef enum { COFFER_BINDS_NEVER, COFFER_BINDS_ON_PICKUP, COFFER_BINDS_ON_EQUIP } CofferBinds;
COFFER_API CofferBinds coffer_item_binds(const CofferItem *item);
/* The most that the tag can be; 0 if the item does not cap it. */
COFFER_API int64_t coffer_item_max_tag(const CofferItem *item, const char *tag);
COFFER_API int64_t coffer_item_id(const CofferItem *item);
COFFER_API int64_t coffer_item_max_stack(const CofferItem *item);
COFFER_API bool coffer_item_can_discard(const CofferItem *item);
/* It stands for an item that has left the catalog, of which only the key is known. */
COFFER_API bool coffer_item_is_placeholder(const CofferItem *item);

/* A recipe's key; NULL past the last. Valid as long as an item is. */
COFFER_API const char *coffer_recipe(const CofferClient *client, size_t index);
/* The name falls back to the key. The data is JSON, or NULL. */
COFFER_API const char *coffer_recipe_name(const CofferClient *client, const char *recipe);
COFFER_API const char *coffer_recipe_data(const CofferClient *client, const char *recipe);
/* Empty past the last. */
COFFER_API CofferStack coffer_recipe_input(const CofferClient *client, const char *recipe,
                                           size_t index);
COFFER_API CofferStack coffer_recipe_output(const CofferClient *client, const char *recipe,
                                            size_t index);
COFFER_API CofferStack coffer_recipe_tool(const CofferClient *client, const char *recipe,
                                          size_t index);
/* Its inputs and tools by kind: the name is a type or a slot tag, or NULL past the last, and the
 * value is the count. */
COFFER_API CofferTag coffer_recipe_any(const CofferClient *client, const char *recipe,
                                       size_t index);
COFFER_API CofferTag coffer_recipe_any_tool(const CofferClient *client, const char *recipe,
                                            size_t index);
/* NULL past the last. */
COFFER_API const char *coffer_recipe_flag(const CofferClient *client, const char *recipe,
                                          size_t index);
/* How long one craft takes; 0 if it is done at once. */
COFFER_API int64_t coffer_recipe_seconds(const CofferClient *client, const char *recipe);
/* How many times storage holds the inputs, or 0 without the flags and tools. O(inputs), unless it
 * names a kind, or a bag, which must be empty to count: then it looks at every stack. It does not
 * look at room for the outputs. */
COFFER_API int64_t coffer_craftable(const CofferClient *client, const char *recipe);

/* Whether the catalog has a combine for the two, in either order. */
COFFER_API bool coffer_can_combine(const CofferClient *client, const CofferItem *one,
                                   const CofferItem *other);

/* The catalog as JSON, or NULL, valid as long as an item is. A game that saves it, and offers it
 * before it connects, is spared the download while the server's is the same. */
COFFER_API const char *coffer_catalog_text(CofferClient *client);
COFFER_API CofferReason coffer_offer_catalog(CofferClient *client, const char *text);

/* ---- Requests
 * Each returns an id, and later gives exactly one COFFER_EVENT_ANSWER with that id, even if it
 * could not be sent. They run in the order made; one that cannot be sent is answered at once. A
 * refusal changes nothing. After COFFER_OUT_OF_RANGE or COFFER_LIMIT_REACHED, the answer's `text`
 * names the field or the limit. If a request of the game's makes a player, the answer's `player` is
 * their name.
 *
 * The calls that return nothing are about the next request, whatever it is. One that has no use for
 * them is refused; but a query may ignore a guard. */

typedef int64_t CofferRequest;

/* The next request is refused unless that inventory is still at `revision`. For the game,
 * COFFER_OWN means the player or chest that the request names first; for coffer_mail_from, the
 * target's owner, and for coffer_hide, the player. */
COFFER_API void coffer_guard(CofferClient *client, int64_t inventory, int64_t revision);
/* The next request, an add, set, pile, new mail or mail to all, has exactly these tags, even none,
 * and not the item's own. */
COFFER_API void coffer_with_tags(CofferClient *client, const CofferTag *tags, size_t count);
/* The units that the next such request makes have this JSON, of up to 4096 bytes, as their data. */
COFFER_API void coffer_with_data(CofferClient *client, const char *json);
/* The next request gets its answer, but changes nothing. */
COFFER_API void coffer_dry_run(CofferClient *client);
/* The game's next request succeeds at most once in 14 days, whichever process sends it. Later ones
 * under that key get its answer, with `is_repeated`. An add under a key leaves nothing over: unless
 * its excess is spilled or mailed, it is all or nothing. */
COFFER_API void coffer_with_key(CofferClient *client, const char *key);
/* If the game's next request succeeds, these bytes, up to 4096, become a COFFER_EVENT_NOTED. */
COFFER_API void coffer_with_note(CofferClient *client, const void *bytes, size_t size);
/* The reason for the next request, which the ledger keeps: up to 1024 bytes of UTF-8 on one line.
 * The game may give one. Support must, or gets COFFER_WHY_MISSING. A blank one counts as none. */
COFFER_API void coffer_with_why(CofferClient *client, const char *why);
/* The game's next request may make, or write to, a player whose name differs from another's only by
 * letter case or Unicode form. Without this, that is taken for a slip: COFFER_SIMILAR_NAME. */
COFFER_API void coffer_allow_similar_name(CofferClient *client);
/* The right that the next request allows also ends when this session does. */
COFFER_API void coffer_with_session(CofferClient *client);
/* The world clock, by which things spoil and crafts finish, as of the last poll. The client counts
 * on from what the server last told it. 0 before the first join. */
COFFER_API int64_t coffer_clock_ms(const CofferClient *client);
/* How many requests have no answer yet. */
COFFER_API size_t coffer_pending(const CofferClient *client);

/* A player's. Where `chest` is COFFER_OWN, no chest takes part; -1 is COFFER_NOT_OPEN. */
COFFER_API CofferRequest coffer_click(CofferClient *client, CofferSlot slot);
COFFER_API CofferRequest coffer_right_click(CofferClient *client, CofferSlot slot);
COFFER_API CofferRequest coffer_shift_click(CofferClient *client, CofferSlot slot, int64_t chest);
COFFER_API CofferRequest coffer_double_click(CofferClient *client, CofferSlot slot, int64_t chest);
COFFER_API CofferRequest coffer_drag(CofferClient *client, const CofferSlot *slots, size_t count,
                                     bool one_each);
COFFER_API CofferRequest coffer_move(CofferClient *client, CofferSlot from, CofferSlot to);
COFFER_API CofferRequest coffer_move_some(CofferClient *client, CofferSlot from, CofferSlot to,
                                          int64_t count);
/* Moves a whole stack, and turns it on the way. */
COFFER_API CofferRequest coffer_move_turned(CofferClient *client, CofferSlot from, CofferSlot to);
COFFER_API CofferRequest coffer_turn(CofferClient *client, CofferSlot slot);
COFFER_API CofferRequest coffer_use(CofferClient *client, CofferSlot slot);
/* The game gets the aim, of up to 256 bytes, with the event. */
COFFER_API CofferRequest coffer_use_at(CofferClient *client, CofferSlot slot, const void *aim,
                                       size_t size);
/* The answer's `value` is the number of applied units spent. */
COFFER_API CofferRequest coffer_combine(CofferClient *client, CofferSlot applied, CofferSlot to);
COFFER_API CofferRequest coffer_set_belt(CofferClient *client, int64_t belt_slot, CofferSlot slot);
COFFER_API CofferRequest coffer_clear_belt(CofferClient *client, int64_t belt_slot);
COFFER_API CofferRequest coffer_press(CofferClient *client, int64_t belt_slot);
COFFER_API CofferRequest coffer_press_at(CofferClient *client, int64_t belt_slot, const void *aim,
                                         size_t size);
COFFER_API CofferRequest coffer_select(CofferClient *client, int64_t hotbar_slot);
COFFER_API CofferRequest coffer_hotbar_swap(CofferClient *client, CofferSlot slot,
                                            int64_t hotbar_slot);
/* The answer's `value` is N for the new chest "pile.N". */
COFFER_API CofferRequest coffer_drop(CofferClient *client, CofferSlot slot);
COFFER_API CofferRequest coffer_drop_some(CofferClient *client, CofferSlot slot, int64_t count);
/* The answer's `value` is the number of units that stay in the pile. */
COFFER_API CofferRequest coffer_pick_up(CofferClient *client, const char *pile);
COFFER_API CofferRequest coffer_discard(CofferClient *client, CofferSlot slot);
COFFER_API CofferRequest coffer_discard_some(CofferClient *client, CofferSlot slot, int64_t count);
COFFER_API CofferRequest coffer_sort(CofferClient *client, int64_t inventory,
                                     const char *container);
COFFER_API CofferRequest coffer_take_all(CofferClient *client, int64_t chest);
COFFER_API CofferRequest coffer_deposit_all(CofferClient *client, int64_t chest);
COFFER_API CofferRequest coffer_quick_stack(CofferClient *client, int64_t chest);
/* The answer's `value` is the number of times crafted. */
COFFER_API CofferRequest coffer_craft(CofferClient *client, const char *recipe, int64_t times);
COFFER_API CofferRequest coffer_craft_max(CofferClient *client, const char *recipe);
/* `order` is a CofferOrder's number. The answer's `value` is the crafts that were left. */
COFFER_API CofferRequest coffer_cancel_order(CofferClient *client, int64_t order);
/* The answer's `value` is the handle. Losing the connection closes every chest. */
COFFER_API CofferRequest coffer_open(CofferClient *client, const char *chest);
COFFER_API CofferRequest coffer_close(CofferClient *client, int64_t chest);

/* The game's. */
/* A mailbox, which has its player's name, is only met in the ledger. So is an erased player, whose
 * name is a number that no other erasure has. Later versions may add kinds. */
typedef enum {
    COFFER_OWNER_PLAYER,
    COFFER_OWNER_CHEST,
    COFFER_OWNER_MAILBOX,
    COFFER_OWNER_ERASED,
    COFFER_OWNER_KIND_MAX = 255
} CofferOwnerKind;

typedef struct {
    CofferOwnerKind kind;
    const char *name;
} CofferOwner;

COFFER_API CofferOwner coffer_player(const char *name);
COFFER_API CofferOwner coffer_chest(const char *name);

/* The answer has the `leftover`, the last slot filled in `slot` (index -1 for none), and
 * that stack's serial in `value`. The exact form adds all or nothing. A creative player may add to
 * their own inventory. */
COFFER_API CofferRequest coffer_add(CofferClient *client, CofferOwner owner, const char *item,
                                    int64_t count);
COFFER_API CofferRequest coffer_add_exact(CofferClient *client, CofferOwner owner, const char *item,
                                          int64_t count);
COFFER_API CofferRequest coffer_remove(CofferClient *client, CofferOwner owner, const char *item,
                                       int64_t count);
/* Replaces what the slot holds; a NULL item empties it. */
COFFER_API CofferRequest coffer_set_slot(CofferClient *client, CofferOwner owner,
                                         const char *container, int64_t index, const char *item,
                                         int64_t count);
/* `slots` counts only if the layout, one of the catalog's chest layouts, is NULL. */
COFFER_API CofferRequest coffer_create_chest(CofferClient *client, const char *chest,
                                             const char *layout, int64_t slots, bool is_public);
/* The same unless it exists; the answer's `value` is 1 if it was made. */
COFFER_API CofferRequest coffer_ensure_chest(CofferClient *client, const char *chest,
                                             const char *layout, int64_t slots, bool is_public);
/* A chest that holds items is destroyed only with `discard_items`, or into an heir with room. */
COFFER_API CofferRequest coffer_destroy_chest(CofferClient *client, const char *chest,
                                              bool discard_items);
COFFER_API CofferRequest coffer_destroy_chest_into(CofferClient *client, const char *chest,
                                                   CofferOwner heir);
/* `seconds` of 0 means until it is revoked. */
COFFER_API CofferRequest coffer_allow_chest(CofferClient *client, const char *chest,
                                            const char *player, int64_t seconds);
COFFER_API CofferRequest coffer_revoke_chest(CofferClient *client, const char *chest,
                                             const char *player);
/* A right with only those verbs, of which there must be one. It is for every container if that is
 * NULL. A quota, unless it is 0, is of units to withdraw in `period` seconds. */
COFFER_API CofferRequest coffer_allow_chest_only(CofferClient *client, const char *chest,
                                                 const char *player, int64_t verbs,
                                                 const char *container, int64_t quota,
                                                 int64_t period, int64_t seconds);
/* Ends only the right that is for that container. */
COFFER_API CofferRequest coffer_revoke_container(CofferClient *client, const char *chest,
                                                 const char *player, const char *container);
/* The same for each member of a group. Revoking with a NULL container ends all of its rights. */
COFFER_API CofferRequest coffer_allow_group(CofferClient *client, const char *chest,
                                            const char *group, int64_t verbs, const char *container,
                                            int64_t quota, int64_t period, int64_t seconds);
COFFER_API CofferRequest coffer_revoke_group(CofferClient *client, const char *chest,
                                             const char *group, const char *container);
/* coffer_list_rights shows a player's groups, as "group:NAME". */
COFFER_API CofferRequest coffer_join_group(CofferClient *client, const char *group,
                                           const char *player, int64_t seconds);
COFFER_API CofferRequest coffer_leave_group(CofferClient *client, const char *group,
                                            const char *player);
COFFER_API CofferRequest coffer_set_public(CofferClient *client, const char *chest, bool is_public);
/* Marks the chest as that player's or account's own, so that it takes what is bound to them. NULL
 * takes the mark off. */
COFFER_API CofferRequest coffer_assign_chest(CofferClient *client, const char *chest,
                                             const char *name);

typedef enum { COFFER_ONE_STACK, COFFER_ONE_CONTAINER, COFFER_EVERYTHING } CofferExtent;

/* A part of an owner's inventory. One stack is named by its serial or, if that is 0, by its slot.
 */
typedef struct {
    CofferOwner owner;
    int64_t serial;
    const char *container;
    int64_t index;
    CofferExtent extent;
} CofferTarget;

COFFER_API CofferTarget coffer_by_serial(CofferOwner owner, int64_t serial);
COFFER_API CofferTarget coffer_by_slot(CofferOwner owner, const char *container, int64_t index);
COFFER_API CofferTarget coffer_by_container(CofferOwner owner, const char *container);

/* All that a player carries, or all of a chest. */
COFFER_API CofferTarget coffer_all_of(CofferOwner owner);

/* What becomes of the units that an add has no room for. The answer's `value` is then N for the new
 * chest "pile.N", or the new letter's number. */
typedef enum {
    COFFER_EXCESS_LEFT,
    COFFER_EXCESS_REFUSED,
    COFFER_EXCESS_SPILLED,
    COFFER_EXCESS_MAILED
} CofferExcess;

COFFER_API CofferRequest coffer_add_to(CofferClient *client, CofferTarget to, const char *item,
                                       int64_t count, CofferExcess excess);
COFFER_API CofferRequest coffer_remove_from(CofferClient *client, CofferTarget from,
                                            const char *item, int64_t count);
/* Removes units of any items that have that type or slot tag. */
COFFER_API CofferRequest coffer_remove_any(CofferClient *client, CofferTarget from,
                                           const char *kind, int64_t count);

/* The next request, a transfer, clear, spill or mail, leaves bound items, or those with this key or
 * of this kind. */
COFFER_API void coffer_keep_bound(CofferClient *client);
COFFER_API void coffer_keep(CofferClient *client, const char *item_or_kind);
/* All or nothing. The answer's `value` counts the units. */
COFFER_API CofferRequest coffer_transfer(CofferClient *client, CofferTarget from, CofferTarget to);
COFFER_API CofferRequest coffer_transfer_some(CofferClient *client, CofferTarget stack,
                                              CofferTarget to, int64_t count);
COFFER_API CofferRequest coffer_clear(CofferClient *client, CofferTarget from);
/* Into a new pile, whose number is the answer's `value`; 0 if nothing left. */
COFFER_API CofferRequest coffer_spill(CofferClient *client, CofferTarget from, int64_t seconds);
/* The answer's `value` is the number of units that stay in the pile. */
COFFER_API CofferRequest coffer_collect(CofferClient *client, const char *pile, const char *player);
/* The answer's `value` is the number of times crafted. */
COFFER_API CofferRequest coffer_craft_in(CofferClient *client, CofferOwner owner,
                                         const char *recipe, int64_t times);
COFFER_API CofferRequest coffer_craft_max_in(CofferClient *client, CofferOwner owner,
                                             const char *recipe);
/* As coffer_cancel_order. */
COFFER_API CofferRequest coffer_cancel_order_of(CofferClient *client, const char *player,
                                                int64_t order);

/* Between these two, each request becomes a step of one transaction, and returns 0. A key, a note,
 * a why or a dry run is for the whole batch. A refusal's `value` is the step at fault, from 1. */
COFFER_API void coffer_begin_batch(CofferClient *client);
COFFER_API CofferRequest coffer_send_batch(CofferClient *client);

COFFER_API CofferRequest coffer_spend(CofferClient *client, CofferTarget stack, int64_t count);
COFFER_API CofferRequest coffer_spend_all(CofferClient *client, CofferTarget stack);
/* The answer's `value` is the tag's new one. A change of 0 reads it, and a negative one lowers it.
 */
COFFER_API CofferRequest coffer_set_tag(CofferClient *client, CofferTarget stack, const char *tag,
                                        int64_t value);
COFFER_API CofferRequest coffer_change_tag(CofferClient *client, CofferTarget stack,
                                           const char *tag, int64_t change);
/* These three answer with the stack's serial. NULL removes the data, and binds the stack to its
 * holder's own name. */
COFFER_API CofferRequest coffer_set_data(CofferClient *client, CofferTarget stack,
                                         const char *json);
COFFER_API CofferRequest coffer_bind(CofferClient *client, CofferTarget stack, const char *name);
COFFER_API CofferRequest coffer_unbind(CofferClient *client, CofferTarget stack);

/* The answer's `value` counts the stacks that fit nowhere, and are kept past the end. */
COFFER_API CofferRequest coffer_set_layout(CofferClient *client, const char *player,
                                           const char *layout);
/* Replaces all that the owner has. A refusal's `text` names the entry and the cause. */
COFFER_API CofferRequest coffer_import(CofferClient *client, CofferOwner owner, const char *json,
                                       size_t size);
COFFER_API CofferRequest coffer_allow_bank(CofferClient *client, const char *bank,
                                           const char *player, int64_t seconds);
COFFER_API CofferRequest coffer_revoke_bank(CofferClient *client, const char *bank,
                                            const char *player);
COFFER_API CofferRequest coffer_allow_flag(CofferClient *client, const char *flag,
                                           const char *player, int64_t seconds);
COFFER_API CofferRequest coffer_revoke_flag(CofferClient *client, const char *flag,
                                            const char *player);
/* `seconds` of 0 means the item's own. The answer's `value` is N for the new chest "pile.N". */
COFFER_API CofferRequest coffer_make_pile(CofferClient *client, const char *item, int64_t count,
                                          int64_t seconds, bool is_public);
/* Each rolls a loot table; coffer_rolled lists what dropped. The answer's `value` is the stacks
 * that wait past the end, or else the number of the pile or the letter, which is 0 if nothing
 * dropped. */
COFFER_API CofferRequest coffer_roll(CofferClient *client, const char *table, CofferOwner owner,
                                     int64_t times);
COFFER_API CofferRequest coffer_roll_pile(CofferClient *client, const char *table, int64_t times,
                                          int64_t seconds, bool is_public);
COFFER_API CofferRequest coffer_roll_letter(CofferClient *client, const char *table,
                                            const char *player, const char *text, int64_t times);
/* Lets the player see a chest, or another player's equipment and hand, without touching it. */
COFFER_API CofferRequest coffer_show(CofferClient *client, CofferOwner owner, const char *player);
COFFER_API CofferRequest coffer_hide(CofferClient *client, CofferOwner owner, const char *player);

/* From now on, across reconnections, the client hears the game's events that this consumer has not
 * confirmed: each once in a session. The answer's `value` is the last one confirmed. It also hears
 * the news; with a NULL consumer, only that. */
COFFER_API CofferRequest coffer_listen(CofferClient *client, const char *consumer);
/* The same from the number in the game's own save, or COFFER_EVENTS_GONE. After either, a request
 * is answered once the events before it have been heard, also across reconnections. */
COFFER_API CofferRequest coffer_replay(CofferClient *client, const char *consumer, int64_t after);
/* Confirm an event, and so all before it, once its effect is safe in the game's own state. */
COFFER_API CofferRequest coffer_confirm(CofferClient *client, const char *consumer, int64_t number);
COFFER_API CofferRequest coffer_forget_consumer(CofferClient *client, const char *consumer);
/* A lossy consumer holds nothing back: when it is too far behind, it misses the oldest events. */
COFFER_API CofferRequest coffer_set_lossy(CofferClient *client, const char *consumer,
                                          bool is_lossy);

/* From now on, across reconnections, the client mirrors that inventory and raises its change
 * events. The answer's `value` is the handle. */
COFFER_API CofferRequest coffer_follow(CofferClient *client, CofferOwner owner);
COFFER_API CofferRequest coffer_unfollow(CofferClient *client, CofferOwner owner);
/* NULL unless it is followed, and its first snapshot has come. */
COFFER_API const CofferInventory *coffer_followed(const CofferClient *client, CofferOwner owner);

/* Ends all other game sessions under this name, and the rights that were tied to them. */
COFFER_API CofferRequest coffer_take_over(CofferClient *client);
/* The answer has up to 256 entries, and its `value` is 1 if there are more. The texts may be NULL.
 * The piles are the chests with the prefix "pile.". */
COFFER_API CofferRequest coffer_list_online(CofferClient *client, const char *after);
COFFER_API CofferRequest coffer_list_chests(CofferClient *client, const char *prefix,
                                            const char *after);
COFFER_API CofferRequest coffer_list_rights(CofferClient *client, CofferOwner owner,
                                            const char *after);
COFFER_API CofferRequest coffer_list_group_rights(CofferClient *client, const char *chest,
                                                  const char *after);
/* The same for all players, online or not. The prefix and the order ignore case. An entry's `value`
 * is 1 if that player is online in this world. */
COFFER_API CofferRequest coffer_list_players(CofferClient *client, const char *prefix,
                                             const char *after);

COFFER_API CofferRequest coffer_kick(CofferClient *client, const char *player);
COFFER_API CofferRequest coffer_erase(CofferClient *client, const char *player);
/* The answer's `text` lists the catalog's faults. */
COFFER_API CofferRequest coffer_reload(CofferClient *client);
/* For tests, on a server with --test-clock. It waits until all that is due has happened, and then
 * moves the world clock ahead. So follow it with one of 0 seconds to see what that has led to. */
COFFER_API CofferRequest coffer_advance_clock(CofferClient *client, int64_t seconds);
/* The answer has the slots in `inspected`. */
COFFER_API CofferRequest coffer_inspect(CofferClient *client, CofferOwner owner);
/* The answer's `value` is how many of the item exist: all that were made, less those destroyed. */
COFFER_API CofferRequest coffer_supply(CofferClient *client, const char *item);
/* For tests: the same number, counted in every saved slot. It takes as long as the world is large.
 */
COFFER_API CofferRequest coffer_recount(CofferClient *client, const char *item);

/* Anyone's. When it is answered, all that the server sent before has arrived. It causes no
 * snapshot. */
COFFER_API CofferRequest coffer_sync(CofferClient *client);
/* The same, and the answer's `value` is 1 if the confirmed state has the server's hash, else 0. */
COFFER_API CofferRequest coffer_verify(CofferClient *client);

/* ---- Shops */

typedef enum { COFFER_SHOP_SELLS, COFFER_SHOP_BUYS } CofferShopSide;

typedef struct {
    const char *item;
    int64_t count;
} CofferAmount;

enum { COFFER_PRICE_MAX = 64 }; /* the most items in a price, in this version */

/* These three read the catalog. The first two give NULL past the last. The third writes up to
 * `room` items of the price of one unit, and returns how many it has: 0 if there is no such offer.
 * Keys are valid as long as an item is. */
COFFER_API const char *coffer_shop(const CofferClient *client, size_t index);
COFFER_API const CofferItem *coffer_shop_item(const CofferClient *client, const char *shop,
                                              CofferShopSide side, size_t index);
COFFER_API size_t coffer_price(const CofferClient *client, const char *shop, CofferShopSide side,
                               const char *item, CofferAmount *price, size_t room);
/* Like the third, what the shop pays for one unit of this very stack, which is less if it is worn.
 * It may be nothing, so ask coffer_price whether the shop buys the item at all. */
COFFER_API size_t coffer_sale_price(const CofferClient *client, const char *shop, CofferStack stack,
                                    CofferAmount *price, size_t room);
COFFER_API bool coffer_is_at_shop(const CofferClient *client, const char *shop);

/* `price` is that of one unit, as the player saw it. */
COFFER_API CofferRequest coffer_buy(CofferClient *client, const char *shop, const char *item,
                                    int64_t count, const CofferAmount *price, size_t length);
COFFER_API CofferRequest coffer_sell(CofferClient *client, const char *shop, CofferSlot slot,
                                     const char *item, int64_t count, const CofferAmount *price,
                                     size_t length);
/* A page of entries: the items that have a stock, with that as their `value`, and the `seconds`
 * until their next restock. */
COFFER_API CofferRequest coffer_list_stocks(CofferClient *client, const char *shop,
                                            CofferShopSide side, const char *after);

/* The game's. */
COFFER_API CofferRequest coffer_allow_shop(CofferClient *client, const char *shop,
                                           const char *player, int64_t seconds);
COFFER_API CofferRequest coffer_revoke_shop(CofferClient *client, const char *shop,
                                            const char *player);
COFFER_API CofferRequest coffer_restock(CofferClient *client, const char *shop, CofferShopSide side,
                                        const char *item, int64_t stock);

/* ---- Trades */

/* Later versions may add fields. */
typedef struct {
    const char *partner;
    int64_t revision;
    bool has_accepted;
    bool partner_has_accepted;
} CofferTrade;

/* NULL outside a trade. Valid until the next poll. */
COFFER_API const CofferTrade *coffer_trade(const CofferClient *client);
/* With the count that is offered; empty past the last. */
COFFER_API CofferStack coffer_own_offer(const CofferClient *client, size_t index);
COFFER_API CofferStack coffer_partner_offer(const CofferClient *client, size_t index);
COFFER_API CofferSlot coffer_own_offer_slot(const CofferClient *client, size_t index);

/* The trade opens when both have asked. */
COFFER_API CofferRequest coffer_ask_trade(CofferClient *client, const char *player);
/* A count of 0 withdraws the slot's offer. */
COFFER_API CofferRequest coffer_offer_trade(CofferClient *client, CofferSlot slot, int64_t count);
/* `revision` is the one that the player saw. The answer's `value` is 1 if it made the exchange. */
COFFER_API CofferRequest coffer_accept_trade(CofferClient *client, int64_t revision);
COFFER_API CofferRequest coffer_cancel_trade(CofferClient *client);

/* ---- Mail. A text may be NULL. Each answer's `value` is the letter's number. */

COFFER_API CofferRequest coffer_mail(CofferClient *client, const char *player, const char *text,
                                     CofferSlot slot);
COFFER_API CofferRequest coffer_mail_some(CofferClient *client, const char *player,
                                          const char *text, CofferSlot slot, int64_t count);
/* The game's. coffer_with_tags works on the first, and coffer_keep on the second. */
COFFER_API CofferRequest coffer_mail_new(CofferClient *client, const char *player, const char *text,
                                         const char *item, int64_t count);
COFFER_API CofferRequest coffer_mail_from(CofferClient *client, const char *player,
                                          const char *text, CofferTarget from);
/* The game's: a letter for every player who exists now, online or not. coffer_with_tags and
 * coffer_with_data work on it. It is answered at once, with the mailing's number as the `value`,
 * and the letters follow. */
COFFER_API CofferRequest coffer_mail_all(CofferClient *client, const char *text, const char *item,
                                         int64_t count);
/* As those three, for letters that expire after so many seconds. With 0 the catalog says. */
COFFER_API CofferRequest coffer_mail_new_for(CofferClient *client, const char *player,
                                             const char *text, const char *item, int64_t count,
                                             int64_t seconds);
COFFER_API CofferRequest coffer_mail_from_for(CofferClient *client, const char *player,
                                              const char *text, CofferTarget from, int64_t seconds);
COFFER_API CofferRequest coffer_mail_all_for(CofferClient *client, const char *text,
                                             const char *item, int64_t count, int64_t seconds);
/* The answer has an entry for each mailing that is under way. Its name is the mailing's number, and
 * its `value` the letters delivered. */
COFFER_API CofferRequest coffer_list_mailings(CofferClient *client);
/* See coffer_letter. A NULL player is the client's own. The answer's `value` counts letters to all
 * players that queue behind a full mailbox's. */
COFFER_API CofferRequest coffer_list_letters(CofferClient *client, const char *player);
/* The answer's `value` is the number of units that stay in the letter. */
COFFER_API CofferRequest coffer_claim(CofferClient *client, int64_t letter);

/* ---- The ledger, for the game */

/* All zeros finds everything. Times are in milliseconds since 1970. coffer_search_on moves
 * `since_ms` and `after`. */
typedef struct {
    int64_t since_ms;
    int64_t until_ms;
    const char *by;
    CofferOwner owner;
    const char *item;
    int64_t after;
    int64_t reserved[8]; /* zeros, for later versions' filters */
} CofferSearch;

typedef struct {
    int64_t number;
    int64_t unix_ms;
} CofferRecordId;

/* The answer has some of the records, perhaps none. See coffer_record and coffer_search_on. */
COFFER_API CofferRequest coffer_history(CofferClient *client, const CofferSearch *search);
/* The same, for the records in which the stack with that serial moved or changed. */
COFFER_API CofferRequest coffer_trace(CofferClient *client, int64_t serial,
                                      const CofferSearch *search);
/* See coffer_flow. Without an item it lists 256, and the answer's `value` is 1 if there are more.
 */
COFFER_API CofferRequest coffer_list_flows(CofferClient *client, const char *item,
                                           const char *after);
/* The moves of the answer's one record are the plan or, after COFFER_NOT_ENOUGH, what is missing.
 * Its `value` is the new record's number. */
COFFER_API CofferRequest coffer_undo(CofferClient *client, const CofferRecordId *records,
                                     size_t count);
/* The same, and it makes again what those records destroyed. */
COFFER_API CofferRequest coffer_restore(CofferClient *client, const CofferRecordId *records,
                                        size_t count);

/* ---- Events */

typedef enum {
    COFFER_EVENT_CONNECTED,    /* the client is ready, for the first time or again */
    COFFER_EVENT_DISCONNECTED, /* reason; it is reconnecting */
    COFFER_EVENT_NEEDS_TICKET, /* reason; call coffer_set_ticket */
    COFFER_EVENT_ENDED,        /* reason, perhaps text; it is offline until coffer_connect */
    COFFER_EVENT_CATALOG,      /* a new one is in use: look items up again */
    COFFER_EVENT_ANSWER,       /* request, reason, and what the request's own comment names */

    /* These fire once the whole message is applied. */
    COFFER_EVENT_SNAPSHOT,          /* cause */
    COFFER_EVENT_CONTAINER_CHANGED, /* slot.inventory, slot.container */
    COFFER_EVENT_ITEM_ADDED,        /* slot, item, count: how many came */
    COFFER_EVENT_ITEM_REMOVED,      /* slot, item, count: how many went */
    COFFER_EVENT_TOTAL_CHANGED, /* slot.inventory, item, count: the total, value: the one before */
    COFFER_EVENT_CHEST_OPENED,  /* slot.inventory, text: its name */
    COFFER_EVENT_CHEST_CLOSED,  /* slot.inventory, text, reason */

    COFFER_EVENT_CUE,  /* cue: the sound to play, at most one for a snapshot */
    COFFER_EVENT_GRAB, /* item, count; these two come from the player's own clicks, at once */
    COFFER_EVENT_PLACE,

    /* More that fire once the whole message is applied. */
    COFFER_EVENT_SHOWN,        /* slot.inventory, text: the name of the chest or player */
    COFFER_EVENT_HIDDEN,       /* slot.inventory, text, reason */
    COFFER_EVENT_LAYOUT,       /* text: its key, count: the slots of carried storage */
    COFFER_EVENT_TIER_CHANGED, /* slot.container, or NULL for all that is carried; text: the tier */
    COFFER_EVENT_TAG_CHANGED,  /* item, serial, text: the tag, value: its new one */
    COFFER_EVENT_BROKE,        /* the same, and the stack is gone */
    COFFER_EVENT_SELECTED,     /* slot: the hotbar's */
    COFFER_EVENT_FLAGS_CHANGED,
    COFFER_EVENT_FOLLOW_ENDED,    /* slot.inventory, text: the name, reason */
    COFFER_EVENT_TRADE_ASKED,     /* player */
    COFFER_EVENT_TRADE_CHANGED,   /* player; also when it opens */
    COFFER_EVENT_TRADE_ENDED,     /* player, reason: COFFER_OK after the exchange */
    COFFER_EVENT_MAIL,            /* player: the sender, or NULL for the game */
    COFFER_EVENT_PERMITS_CHANGED, /* slot.inventory, text: the chest; see coffer_permit */

    /* The game's events. value: its number, player, chest; with a stack, text: its item's data */
    COFFER_EVENT_USED = 64, /* stack, slot, bytes: the aim */
    COFFER_EVENT_DROPPED,   /* stack */
    COFFER_EVENT_EXPIRED,   /* stack */
    COFFER_EVENT_EMPTIED,
    COFFER_EVENT_CRAFTED, /* text: the recipe, count: the times; see coffer_entry */
    COFFER_EVENT_NOTED,   /* bytes */
    COFFER_EVENT_LOST,    /* the saved event with this number is damaged, and cannot be told */
    COFFER_EVENT_BOUGHT,  /* stack, text: the shop; see coffer_entry */
    COFFER_EVENT_SOLD,    /* the same */
    COFFER_EVENT_TRADED,  /* text: the partner; see coffer_entry */
    COFFER_EVENT_ROLLED,  /* text: the table, count: the rolls, item: any used; coffer_rolled */

    /* The game's news, which is not saved. player, chest, reason */
    COFFER_EVENT_PLAYER_ARRIVED = 128,
    COFFER_EVENT_PLAYER_LEFT,
    COFFER_EVENT_PLAYER_OPENED,
    COFFER_EVENT_PLAYER_CLOSED
} CofferEventType;

typedef enum { COFFER_CUE_NONE, COFFER_CUE_PICKUP, COFFER_CUE_EQUIP } CofferCue;

typedef enum {
    COFFER_CAUSE_JOIN,
    COFFER_CAUSE_PERIODIC,
    COFFER_CAUSE_REQUEST, /* this client's own */
    COFFER_CAUSE_REFUSAL,
    COFFER_CAUSE_OTHER /* someone else's request, or anything else */
} CofferCause;

/* Only the library makes these, so later versions can add fields at the end, and more types. */
typedef struct {
    CofferEventType type;
    CofferReason reason;
    CofferCue cue;
    CofferCause cause;
    CofferRequest request;
    CofferSlot slot;
    const CofferItem *item;
    int64_t count;
    int64_t value;
    int64_t leftover;
    int64_t serial;
    const char *text; /* never NULL */
    const CofferInventory *inspected;
    CofferStack stack;
    const char *player; /* these two may be NULL */
    const char *chest;
    const char *bytes; /* never NULL; a NUL follows the last */
    size_t size;
    bool is_repeated;
} CofferEvent;

/* Whether it is one of the game's events, whose `value` is its number. */
COFFER_API bool coffer_event_is_saved(const CofferEvent *event);

/* One of a list's names, or the outcome of one of a batch's steps. For COFFER_EVENT_CRAFTED, it is
 * a new stack: its item's key as `name`, and its serial as `value`. For a purchase or a sale, it
 * is a part of one unit's price, and for a trade one of its goods: an item's key, and a count.
 * Later versions may add fields. */
typedef struct {
    const char *name;
    int64_t seconds; /* that are left; 0 for no end */
    bool is_public;
    bool with_session;
    int64_t value;
    int64_t leftover;
    int64_t serial;        /* these three are of a trade's goods */
    bool is_received;      /* by the event's player, who gave the others */
    bool is_inside;        /* it is all of that item in the bags of one side */
    int64_t verbs;         /* a right's, or 0 if it has all */
    const char *container; /* that a right is for; NULL for every one */
    int64_t quota;         /* a right's, or 0 for none */
    int64_t period;        /* the quota's, in seconds */
} CofferEntry;

/* Later versions may add fields to these four too. */
typedef struct {
    int64_t number;
    int64_t unix_ms;
    const char *sender; /* NULL for the game */
    const char *text;
    const CofferContainer *stacks;
    int64_t seconds; /* until it expires; 0 for never */
    bool is_returned;
} CofferLetter;

typedef struct {
    CofferRecordId id;
    const char *by; /* NULL for the server itself */
    bool by_game;
    const char *cause;
    const char *key; /* may be NULL */
    int64_t undone_by;
    const char *world; /* NULL unless there can be several */
    bool by_support;   /* `by_game` is then set too */
    const char *why;   /* may be NULL */
    CofferOwner about; /* whom it named, if it moved nothing; else its name is NULL */
} CofferRecord;

/* What is made comes from an owner whose name is NULL, and what is destroyed goes to one. A change
 * of tags, data or binding goes from an owner to the same. */
typedef struct {
    CofferOwner from;
    CofferOwner to;
    const char *item;
    int64_t serial;
    int64_t count;
    CofferStack units; /* as they arrived, or were destroyed */
    CofferStack was;   /* as they left: the same, unless they changed, split off or merged */
} CofferMove;

typedef struct {
    const char *item;
    const char *cause;
    int64_t made;
    int64_t destroyed;
} CofferFlow;

/* An answer's lists. Each gives NULL past the last, and is valid as long as the answer is. */
COFFER_API const CofferEntry *coffer_entry(const CofferEvent *answer, size_t index);
COFFER_API const CofferAmount *coffer_rolled(const CofferEvent *answer, size_t index);
COFFER_API const CofferLetter *coffer_letter(const CofferEvent *answer, size_t index);
COFFER_API const CofferRecord *coffer_record(const CofferEvent *answer, size_t index);
COFFER_API const CofferMove *coffer_record_move(const CofferEvent *answer, size_t record,
                                                size_t index);
COFFER_API const CofferFlow *coffer_flow(const CofferEvent *answer, size_t index);
/* Returns false if the search is at its end; else moves it on, for the next coffer_history. */
COFFER_API bool coffer_search_on(const CofferEvent *answer, CofferSearch *search);

/* Does the client's work, and returns its next event, or NULL when there is none for now. Call it
 * until NULL in every frame. The event, and all that it points to, is valid until the next poll. */
COFFER_API const CofferEvent *coffer_poll(CofferClient *client);

/* Cues are dropped for the first snapshot of a connection, while sounds are off, and until the game
 * has drawn its quiet frames: 30, unless it sets another number. */
COFFER_API void coffer_frame(CofferClient *client);
COFFER_API void coffer_set_quiet_frames(CofferClient *client, int64_t frames);
COFFER_API void coffer_set_sounds(CofferClient *client, bool on);

#ifdef __cplusplus
}
#endif

#endif
