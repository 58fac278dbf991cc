// What the runs have reached, summed over all seeds.
#ifndef COFFER_SIM_COVERAGE_H
#define COFFER_SIM_COVERAGE_H

#include "proto/reasons.h"
#include "proto/sections.h"
#include "rarities.h"

// clang-format off
#define SITUATION_TABLE(X) \
    X(CUT_LINK, "link cut") \
    X(STALLED_LINK, "link stalled") \
    X(STALLED_DISK, "load or save stalled") \
    X(READ_OVERTAKEN, "commit finished between a read and its return") \
    X(READ_BESIDE_COMMIT, "read finished while a commit was under way") \
    X(FAILED_READ, "load or scan failed") \
    X(FAILED_COMMIT_SAVED, "commit failed, yet saved") \
    X(FAILED_COMMIT_LOST, "commit failed and lost") \
    X(CRASH_SAVED, "crash between sync and answer") \
    X(CRASH_LOST, "crash before sync") \
    X(SHUTDOWN, "orderly shutdown") \
    X(LONG_DOWNTIME, "long downtime") \
    X(WALL_AHEAD, "wall clock stepped ahead") \
    X(WALL_BACK, "wall clock stepped back") \
    X(WALL_GLITCH, "wall clock wrong for a moment") \
    X(CLOCK_SET_BACK, "world clock set back by a crash") \
    X(IDLE_COMMIT, "world clock saved while idle") \
    X(EVICTION, "idle entries evicted") \
    X(DROPPED_SESSION, "expired session dropped by the store") \
    X(NEW_CATALOG, "catalog changed") \
    X(HELD_FOR_JOIN, "request waited for a join") \
    X(RENUMBERED, "request succeeded with an id of an old catalog") \
    X(OLD_CATALOG_AFTER_RESTART, "request succeeded under a catalog from before a restart") \
    X(STALE_ITEM, "stale for an item") /* these six are in the order of Drift */ \
    X(STALE_RECIPE, "stale for a recipe") \
    X(STALE_COMBINE, "stale for a combine") \
    X(STALE_NAMED_SLOT, "stale for a named slot") \
    X(STALE_GRID, "stale for a grid") \
    X(STALE_USUAL_CONTAINER, "stale for the default container") \
    X(FORGOTTEN_CATALOG, "stale for a catalog that is forgotten") \
    X(UNSERVED_CATALOG, "stale for a catalog that was never served") \
    X(FOLLOWED_THROUGH_RELOAD, "followed inventory sent with a join") \
    X(LATER_PART, "catalog fetched in parts") \
    X(PLACEHOLDER, "placeholder shown") \
    X(OVER_CAP, "stack over its cap shown") \
    X(LOST_SLOT, "stack past the capacity shown") \
    X(TURNED, "turned stack shown") \
    X(IN_HAND, "stack in hand shown") \
    X(NESTED_BAG, "bag with contents shown inside a bag") \
    X(BROKE, "stack broken") \
    X(TOO_MANY_TAGS, "33rd tag refused") \
    X(ALL_TAGS, "stack with 32 tags shown") \
    X(LONGEST_DATA, "stack with 4 KiB of data shown") \
    X(DATA_OFFERED, "stack with data offered in a trade") \
    X(DATA_IN_LETTER, "stack with data listed in a letter") \
    X(DATA_IN_EVENT, "event of a stack with data heard") \
    X(MADE_STACK, "serial heard in a crafted event") \
    X(ACCOUNT_CHANGED, "account changed by a login") \
    X(RENAMED, "held item renamed") \
    X(RENAMED_BACK, "held item given its old key again") \
    X(RENAMED_FROM_MEMORY, "held item renamed without `was`") \
    X(RENAMED_BY_RESTART, "held item renamed by a restart") \
    X(USED_EVENT, "used event heard") \
    X(DROPPED_EVENT, "dropped event heard") \
    X(EXPIRED_EVENT, "expired event heard") \
    X(EMPTIED_EVENT, "emptied event heard") \
    X(CRAFTED_EVENT, "crafted event heard") \
    X(NOTED_EVENT, "noted event heard") \
    X(BOUGHT_EVENT, "bought event heard") \
    X(SOLD_EVENT, "sold event heard") \
    X(TRADED_EVENT, "traded event heard") \
    X(ROLLED_EVENT, "rolled event heard") \
    X(ERASED_PARTNER, "traded event heard without its erased partner") \
    X(DEAL_WITHOUT_EVENT, "purchase, sale or exchange refused for lack of room for events") \
    X(ARRIVED_NEWS, "news of an arrival heard") \
    X(LEFT_NEWS, "news of a leaving heard") \
    X(OPENED_NEWS, "news of an opening heard") \
    X(CLOSED_NEWS, "news of a closing heard") \
    X(EXACT_REPLAY, "events replayed from a number") \
    X(RAISED_IN_REPLAY, "event raised after a replay") \
    X(RAISED_LATE, "event raised once a listen was refused") \
    X(RESENT_SYNC, "resent sync answered after listening and following again") \
    X(EVENTS_FULL, "use refused for lack of room for events") \
    X(EVENTS_USED_UP, "player refused, whose share of events is used up") \
    X(EVENTS_RESERVED, "player refused the game's reserve of events") \
    X(EVENTS_OF_RESERVE, "game granted events from its reserve") \
    X(EVENTS_BESIDE_GREED, "player granted events while another's share is used up") \
    X(LOSSY_MISS, "event deleted before a lossy consumer confirmed it") \
    X(LETTERS_USED_UP, "letter refused, whose sender's share is used up") \
    X(LETTER_BESIDE_GREED, "letter delivered while another sender's share is used up") \
    X(PROMPTS_USED_UP, "ask refused for too many prompts") \
    X(PROMPT_BESIDE_GREED, "player prompted while another may prompt no more") \
    X(LOGINS_USED_UP, "login refused as one too many") \
    X(LOGINS_USED_UP_WHILE_ONLINE, "login refused as one too many, beside a live connection") \
    X(SERVED_IN_TURN, "heavy connection served from a flush") \
    X(RESUMED, "session resumed") \
    X(REPLAYED, "request answered again") \
    X(NINTH_CHEST, "ninth chest refused") \
    X(LOST_RIGHT, "chest closed for lack of a right") \
    X(VIEW_NARROWED, "container hidden in an open chest") \
    X(VIEW_WIDENED, "hidden container shown in an open chest") \
    X(HIDDEN_CHANGE, "change of a hidden container kept from a viewer") \
    X(COUNT_SAVED, "count of withdrawals found on the disk") \
    X(KEY_REPEATED, "key answered again") \
    X(KEY_OF_ANOTHER, "key of another session answered again") \
    X(KEY_AFTER_RESTART, "key answered again after a restart") \
    X(KEY_LAPSED, "lapsed key used anew") \
    X(KEY_PAST_ITS_DATE, "key answered again over 15 days later by the wall clock") \
    X(KEYED_LEFTOVER, "add refused for a leftover under a key") \
    X(BORN, "player made by a request") \
    X(SIMILAR_ALLOWED, "similar name allowed") \
    X(SIMILAR_TO_SEVERAL, "name similar to several") \
    X(SIMILAR_TO_NEWBORN, "name similar to one from an earlier step") \
    X(RIGHT_ERASED, "right ended by an erasure") \
    X(SHOWING_ERASED, "showing to an absent player ended by an erasure") \
    X(NAME_NOT_YET_ERASED, "erased player named before the clean-up") \
    X(ERASED_PARTY, "erased party listed") \
    X(ERASED_SENDER, "letter listed without its erased sender") \
    X(ERASED_IN_EVENT, "event heard without its erased player") \
    X(LETTER_TO_ALL, "letter to all players delivered") \
    X(MAILING_LISTED, "mailing listed while it is under way") \
    X(CHEST_CLEANED, "binding or mark of an erased player taken out of a chest") \
    X(LETTER_RETURNED, "letter returned by an erasure") \
    X(LETTER_ORPHANED, "letter of an erased sender destroyed") \
    X(RETURN_REFUSED, "erasure refused for a sender's full mailbox") \
    X(LETTER_SENT_BACK, "expired letter returned") \
    X(ORPHAN_EXPIRED, "expired letter of an erased sender destroyed") \
    X(WAITING_LETTER_PASSED, "expired letter returned past one that waits") \
    X(EXPIRED_UNLISTED, "expired letter left out of a list") \
    X(PILE_OUTLASTS_FIRST, "new pile lasts longer than its first stack") \
    X(PILE_PROLONGED, "pile prolonged") \
    X(GAME_ROLLED_AGAIN, "game's roll drawn again after its commit was lost") \
    X(KEY_ROLLED_AGAIN, "roll under a key drawn again after its commit was lost") \
    X(PLAYER_ROLLED_AGAIN, "player's roll drawn again after its commit was lost") \
    X(ROLL_REPEATED, "roll listed again for a key") \
    X(DRY_ROLL, "dry run of a player's roll succeeded") \
    X(DRY_RUN, "dry run succeeded") \
    X(LATER_STEP_REFUSED, "batch refused after its first step") \
    X(LATER_STEP_GUARDED, "batch succeeded with a guard after its first step") \
    X(BAD_STEP, "batch refused for a kind of step") \
    X(PLAYER_AS_GAME, "player refused a request of the game") \
    X(LARGE_PILE, "pile of more than 64 slots shown") \
    X(TAKE_ONLY, "stack shown in a take-only container") \
    X(SELECTED, "later hotbar slot shown selected") \
    X(FLAGS, "flags sent") \
    X(TIED_RIGHT_ENDED, "chest closed with a game session") \
    X(TAKEN_OVER, "game session taken over") \
    X(FOLLOWED_CHANGE, "follower sent a change") \
    X(FOLLOWED_AGAIN, "follower's events add up across links") \
    X(CAUGHT_UP, "follower that fell behind sent the latest state, having read on") \
    X(SYNCED_WHILE_BEHIND, "follower that fell behind sent the latest state, for a sync") \
    X(SHARED_MESSAGE, "requests shared a message") \
    X(MERGED, "answers merged") \
    X(MERGED_WITH_OTHERS, "another's change merged with an answer") \
    X(PATCH, "container patched") \
    X(REFRESHED, "library asked for a refresh") \
    X(FOLLOWED_PATCH, "followed inventory sent as changes") \
    X(AUDITED_RECORD, "record audited") \
    X(ACCEPTED_TOO_LATE, "acceptance overtaken by a change") \
    X(EXCHANGED, "trade done") \
    X(TRADE_WITHOUT_ROOM, "exchange refused for lack of room") \
    X(OFFER_DISTURBED, "trade revised by another kind of request") \
    X(TRADE_LOST_LINK, "accepted trade ended by a lost link") \
    X(TRADE_CRASHED, "trade ended by a crash") \
    X(TRADE_NEW_CATALOG, "trade ended by a new catalog") \
    X(TRADE_FORBIDDEN, "trade ended by no_trade") \
    X(DEAL_WITHOUT_ROOM, "purchase or sale refused for lack of room") \
    X(PERIOD_CHANGED, "stock listed with a restock from before a reload") \
    X(PARTLY_CLAIMED, "letter claimed in part") \
    X(FULL_MAILBOX, "letter refused by a full mailbox") \
    X(LETTER, "letter listed") \
    X(RECORD, "record listed") \
    X(TRACED, "record traced by a serial") \
    X(TRACED_BY_FORMER, "record traced by the serial that its units had") \
    X(CHANGE_RECORDED, "change of tags, data or binding listed") \
    X(DATA_RECORDED, "move with data listed") \
    X(BAG_RECORDED, "destroyed bag listed with its contents") \
    X(UNDONE_RECORD, "undone record listed") \
    X(OUT_OF_ORDER, "record listed before one with a lower number") \
    X(UNDONE_AFTER_STEP, "record undone that is dated later than its undo") \
    X(FOLDED, "record folded") \
    X(UNDO_LACKS, "undo refused for missing units") \
    X(CAUGHT_UP_IN_USE, "owner caught up within a tick") \
    X(CAUGHT_UP_LATE, "owner caught up over a minute late") \
    X(CLOCK_JUMP_TOLD, "client told of a jump of the world clock") \
    X(AGE_OFFERED, "ageing stack offered in a trade") \
    X(AGE_RECORDED, "destroyed units listed with their age") \
    X(PERIODIC, "periodic snapshot") \
    X(PREDICTION, "prediction confirmed") \
    X(PICKUP_CUE, "pickup cue") \
    X(EQUIP_CUE, "equip cue") \
    X(SILENCED_CUE, "cue silenced") \
    X(OUTCOME_UNKNOWN, "outcome unknown") \
    X(CONVERGED, "client converged")
// clang-format on

typedef enum {
#define X(NAME, text) SEEN_##NAME,
    SITUATION_TABLE(X)
#undef X
        SITUATIONS
} Situation;

typedef struct {
    int64_t seeds;
    int64_t requests; // that the model judged, without those answered again
    int64_t successes[SECTION_TYPES];
    int64_t reasons[REASON_MAX + 1]; // of refusals, and of ending a link or a trade
    int64_t seen[SITUATIONS];
    int64_t rules[RULES];
} Coverage;

void coverage_add(Coverage *sum, const Coverage *part);
// Prints every count. Returns whether each request type, reason, situation and rule was reached.
bool coverage_report(const Coverage *coverage);

#endif
