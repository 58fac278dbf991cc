// What the model notes of the rules that a transaction meets, so that coverage can demand them.
#ifndef COFFER_SIM_RARITIES_H
#define COFFER_SIM_RARITIES_H

#include <stdbool.h>

// What a new catalog has changed for a request that was made under an earlier one.
typedef enum {
    DRIFT_NONE,
    DRIFT_ITEM,
    DRIFT_RECIPE,
    DRIFT_COMBINE,
    DRIFT_NAMED_SLOT,
    DRIFT_GRID,
    DRIFT_USUAL_CONTAINER,
} Drift;

// How a wish for room stands against a quota that players share.
typedef enum {
    SHARE_FREE,
    SHARE_BESIDE_GREED, // granted, where another player would be refused
    SHARE_OF_RESERVE,   // granted, since it is the game's
    SHARE_USED_UP,      // from here on, it is refused
    SHARE_RESERVED,
    SHARE_OVER_QUOTA,
} Share;

// Rules on data, binding, limits and the ledger.
// clang-format off
#define RULE_TABLE(X) \
    X(SPELLINGS_MERGE, "stacks merged whose data is spelt differently") \
    X(TAG_CAPPED, "tag raised only as far as its cap") \
    X(BOUND_ON_PICKUP, "stack bound on pickup") \
    X(BOUND_IN_BAG, "stack bound on pickup inside a bag") \
    X(BOUND_ON_EQUIP, "stack bound on being equipped") \
    X(BOUND_ON_DRAW, "stack bound on being drawn") \
    X(BOUND_TO_ACCOUNT, "stack bound to an account") \
    X(BOUND_AND_MERGED, "units bound on arrival joined a bound stack") \
    X(BOUND_IN_OWN_CHEST, "bound stack put into a marked chest") \
    X(BOUND_TO_FELLOW, "bound stack passed to another player of its account") \
    X(BOUND_MAILED, "bound stack mailed by the game") \
    X(SPECIAL_SPARED, "ordinary stack spent before an earlier special one") \
    X(KINDS_OVERLAP, "unit spent that fits several of a recipe's needs") \
    X(TOOL_SPARED, "unit passed over as an ingredient, to be a tool") \
    X(KIND_REMOVED, "several items removed by their kind") \
    X(NEED_SPARED, "unit passed over, since the needs that it fits are filled") \
    X(HEIR, "heir of a combine took tags, data or a binding") \
    X(FRESH_HEIR, "heir of a fresh combine left tags or data behind") \
    X(RESTOCKED, "offer traded that had restocked by itself") \
    X(WORN_SALE, "worn stack sold for less") \
    X(CURSOR_LIMITED, "cursor took fewer for weight or caps") \
    X(CURSOR_RESERVED, "container kept room for the cursor's stack") \
    X(BAG_CAPPED, "room taken up by what is inside a bag") \
    X(IMPORT_KEEPS_SERIAL, "import kept the serial of an equal stack") \
    X(IMPORT_KEEPS_CHANGED, "import kept the serial of a changed stack") \
    X(EXPORT_IMPORTED, "export with data or a binding imported") \
    X(ERASED_BEFORE_LETTER, "player erased while a letter to all is on its way") \
    X(WEAR_UNRECORDED, "wear left out of the ledger") \
    X(UNDO_SPARES_OTHERS, "undo passed over units with other tags, data or binding") \
    X(UNDO_FINDS_CHANGED, "undo found an item that had changed since") \
    X(UNDO_REVERTS, "undo set back tags, data or a binding") \
    X(RESTORED_SERIAL, "stack restored with its serial") \
    X(RESTORED_BAG, "bag restored with its contents") \
    X(LETTER_DESTROYED, "game's letter destroyed at its end") \
    X(LOOT_OPENED, "item with loot used") \
    X(LOOT_CRAFTED, "craft gave loot") \
    X(LOOT_IN_BATCH, "last step of a batch gave loot") \
    X(TAGS_ROLLED, "item dropped twice, with different tags") \
    X(LOOT_WAITS, "loot waits past the end of a player's storage") \
    X(LOOT_WAITS_IN_CHEST, "loot waits past the end of a chest") \
    X(NO_PILE_ROLLED, "roll for a pile gave nothing") \
    X(ORDER_QUEUED, "order made behind another") \
    X(ORDER_MOVED_UP, "order moved up by a cancelling") \
    X(ORDER_BROKEN, "order cancelled by itself") \
    X(HELD_CAME_BACK, "held units came back by themselves") \
    X(CRAFT_FINISHED, "timed craft finished") \
    X(CRAFT_WAITED, "waiting craft given room") \
    X(CRAFTS_TOGETHER, "several timed crafts caught up together") \
    X(SMELTED, "furnace finished a craft") \
    X(FURNACE_INTERRUPTED, "furnace's craft ended by a change") \
    X(FURNACE_RELOADED, "furnace chose again for a new catalog") \
    X(AGES_MERGED, "stacks of different ages merged") \
    X(AGE_SLOWED, "ageing stack put where it has another slowing") \
    X(AGE_STOPPED, "ageing stack put where spoiling is stopped") \
    X(AGE_IN_BAG, "age changed inside a bag that was moved") \
    X(AGED_ANEW, "stack given another age for a new catalog") \
    X(AGE_DROPPED, "age lost by an item that no longer spoils") \
    X(SPOILT_INTO, "stack spoilt into another item") \
    X(SPOILT_AWAY, "stack spoilt into nothing") \
    X(SPOILT_IN_BAG, "stack spoilt inside a bag") \
    X(SPOILT_IN_LETTER, "stack spoilt in a letter") \
    X(SPOILT_IN_PILE, "stack spoilt in a pile") \
    X(PRODUCT_IMPORTED, "product imported into a slot that refuses it") \
    X(RESTORED_AGE, "stack restored with its age") \
    X(CUT_TO_QUOTA, "stack taken only as far as a quota allows") \
    X(BAG_OVER_QUOTA, "bag passed over, whose contents exceed a quota") \
    X(QUOTA_SHARED, "withdrawal from one container left less in another") \
    X(SWAP_COUNTED, "swap counted against a quota") \
    X(COUNT_BEGUN_ANEW, "withdrawals counted anew after their period") \
    X(COUNT_ERASED, "count of withdrawals ended by an erasure") \
    X(TAG_ABOVE_CAP, "tag above its cap refused") \
    X(RETURNS_UNCLAIMED, "letter refused, whose sender has too many returned ones") \
    X(EXPIRED_UNCLAIMABLE, "claim refused for a letter that has expired") \
    X(LOOT_HELD_UP, "roll refused for what waits past the end") \
    X(BOUND_LOOT_REFUSED, "table with a bound item kept from a chest") \
    X(HIDDEN_NAMED, "request refused for naming a hidden container") \
    X(PARTLY_BARRED, "container passed over for lack of deposit") \
    X(DEPOSIT_REFUSED, "request refused for lack of deposit") \
    X(WITHDRAWAL_REFUSED, "request refused for lack of withdraw") \
    X(ARRANGING_REFUSED, "request refused for lack of arrange") \
    X(DISCARD_REFUSED, "request refused for lack of discard") \
    X(UNDO_OF_ERASED, "undo refused for an erased player") \
    X(BOUND_REFUSED, "bound stack kept from another owner") \
    X(BOUND_WHILE_MISSING, "placeholder of a bound item kept from another owner") \
    X(BAG_FILTERED, "bag refused for what is inside it")
// clang-format on

typedef enum {
#define X(NAME, text) RULE_##NAME,
    RULE_TABLE(X)
#undef X
        RULES
} Rule;

// Those before it count only in a request that succeeds.
enum { FIRST_REFUSING_RULE = RULE_TAG_ABOVE_CAP };

// Rules that a transaction has met, and that its verdict does not show. Only coverage reads this.
typedef struct {
    Drift drift;
    bool is_renumbered;
    bool refuses_leftover;
    bool has_several_namesakes;
    bool has_newborn_namesake;
    bool uses_leave; // to make a player with a similar name
    bool outlasts_first_stack;
    bool prolongs_pile;
    bool ends_right;
    bool returns_letter;
    bool destroys_orphaned_letter;
    Share events;
    Share letters;
    Share prompts;
    bool outruns_lossy_consumer;
    bool forbids_open_trade;
    bool is_held_up_by_loot;  // which no client predicts
    bool holds_limited_units; // whose weight and caps a prediction leaves out
    bool rules[RULES];
} Rarities;

#endif
