// The limits that both ends of the wire rely on.
#ifndef COFFER_WIRE_LIMITS_H
#define COFFER_WIRE_LIMITS_H

#include <stdint.h>

// Stands where the name of a player who has been erased once did.
#define ERASED_NAME "(erased)"

// The most that a script's number holds exactly.
#define AGE_TIME_MS_MAX ((INT64_C(1) << 53) - 1)

enum {
    WIRE_VERSION = 2,

    NAME_BYTES_MAX = 64, // players, chests, items, recipes and containers
    COUNT_MAX = INT32_MAX,
    ADVANCE_SECONDS_MAX = 1000000000,
    ITEM_ID_MAX = INT32_MAX, // the ids above it stand for items that left the catalog
    SLOTS_MAX = 4096,        // in one container, as a catalog or a request may ask
    SLOT_INDEX_MAX = UINT16_MAX - 1,
    PLAYER_STACKS_MAX = 8192, // with those in bags
    CHEST_STACKS_MAX = 4096,
    TRADED_GOODS_MAX = 4 * PLAYER_STACKS_MAX, // two players', who may be over their limit
    PILE_SLOTS = 64,
    TAGS_MAX = 32,
    TAG_NAME_BYTES_MAX = 31,
    STACK_DATA_BYTES_MAX = 4096,
    PLAYER_DATA_BYTES_MAX = 8 * 1024 * 1024, // of all their stacks, with the names of tags
    CHEST_DATA_BYTES_MAX = 4 * 1024 * 1024,
    BAG_SLOTS_MAX = 128,
    BAG_DEPTH_MAX = 4,
    BELT_SLOTS_MAX = 16,
    SLOWING_MAX = 1000, // of spoiling
    SLOWING_STOPPED = UINT16_MAX,
    WATCHED_MAX = 32,
    WATCHED_SLOTS_MAX = 128,
    OPEN_CHESTS_MAX = 8,
    GUARDS_MAX = 1 + OPEN_CHESTS_MAX,
    DRAG_PLACES_MAX = 128,
    ANSWER_WINDOW = 256,
    PAGE_ENTRIES = 256,
    HOTBAR_SLOTS_MAX = 16,
    SLOT_KEY_BYTES_MAX = 31, // so that "container:slot" and "container/slot" are still names
    FLAG_BYTES_MAX = 48,     // so that "flag:NAME" is one
    GROUP_BYTES_MAX = 48,    // likewise
    PLAYER_RIGHTS_MAX = 4096,
    KEPT_NAMES_MAX = 16,
    BATCH_STEPS_MAX = 128,
    FOLLOWED_MAX = 32768,
    AIM_BYTES_MAX = 256,
    NOTE_BYTES_MAX = 4096,
    WHY_BYTES_MAX = 1024,
    AMOUNTS_MAX = 64,        // in a price, or on one side of a recipe
    SHOP_KEY_BYTES_MAX = 43, // so that "shop:KEY" is a flag
    TRADE_OFFERS_MAX = 32,
    LOOT_ITEMS_MAX = 1024, // different ones, from one request
    LETTER_TEXT_BYTES_MAX = 256,
    UNDONE_RECORDS_MAX = 1000,
    RECORD_MOVES_MAX = 16384,           // that are sent
    RECORD_SIZE_MAX = 16 * 1024 * 1024, // likewise

    NONCE_BYTES = 32,
    SESSION_ID_BYTES = 16,
    CLAIMS_BYTES_MAX = 4096,
    DETAIL_BYTES_MAX = 16 * 1024,
    DATA_BYTES_MAX = 16 * 1024, // an item's, in the catalog
    UPLOAD_BYTES_MAX = 16 * 1024 * 1024,
    UPLOAD_PART_BYTES = 16000,
    CATALOG_BYTES_MAX = 64 * 1024 * 1024,
    CATALOG_PART_BYTES = 64 * 1024, // of text
    CLIENT_MESSAGE_BYTES_MAX = 16 * 1024,
    SERVER_MESSAGE_BYTES_MAX = 256 * 1024,
    UPDATE_BYTES_MAX = 256 * 1024 * 1024, // one that no message can hold comes in parts
    UPDATE_PART_BYTES = 262000,
    JOIN_PART_BYTES = 16000,
    FOLLOWED_UPDATE_BYTES = 16 * 1024 * 1024, // past this, what is followed waits for the next
};

#endif
