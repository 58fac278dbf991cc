// The requests that an actor can make.
#ifndef COFFER_SIM_MOVES_H
#define COFFER_SIM_MOVES_H

#include "choices.h"

// clang-format off
// Each move's usual weight for a player, for the game, and as a step of a batch. calls.c and moves.c
// rely on the order. A `max` craft is no step: in a batch that is refused later, the model could not
// learn what the server settled for.
#define MOVE_TABLE(X) \
    X(CLICK, 140, 0, 1) X(RIGHT_CLICK, 80, 0, 0) X(SHIFT, 100, 0, 0) X(DOUBLE_CLICK, 50, 0, 0) \
    X(DRAG, 60, 0, 0) X(MOVE, 120, 0, 0) X(MOVE_SOME, 60, 0, 0) X(DISCARD, 15, 0, 0) \
    X(DISCARD_SOME, 15, 0, 0) X(SORT, 30, 0, 0) X(TAKE_ALL, 20, 0, 0) X(CRAFT, 30, 0, 0) \
    X(CRAFT_MAX, 20, 0, 0) X(OPEN, 70, 0, 0) X(CLOSE, 12, 0, 0) X(SYNC, 5, 5, 1) \
    X(VERIFY, 15, 10, 0) \
    X(MOVE_TURNED, 30, 0, 0) X(TURN, 20, 0, 0) X(USE, 25, 0, 0) X(COMBINE, 60, 0, 0) \
    X(BELT, 35, 0, 0) X(UNBELT, 8, 0, 0) X(PRESS, 35, 0, 0) X(SELECT, 20, 0, 0) \
    X(HOTBAR_SWAP, 35, 0, 0) X(DEPOSIT, 12, 0, 0) X(DROP, 6, 0, 0) X(DROP_SOME, 6, 0, 0) \
    X(PICK_UP, 20, 0, 0) \
    X(ADD, 25, 350, 200) X(ADD_EXACT, 3, 60, 20) X(REMOVE, 0, 60, 15) X(SET_SLOT, 0, 100, 30) \
    X(SPEND, 0, 25, 10) X(SPEND_ALL, 0, 15, 10) X(SET_TAG, 0, 40, 30) X(CHANGE_TAG, 0, 70, 30) \
    X(SET_DATA, 0, 50, 25) X(BIND, 0, 35, 15) X(UNBIND, 0, 25, 10) \
    X(IMPORT, 0, 20, 1) X(IMPORT_EXPORT, 0, 12, 0) X(SHOW, 0, 20, 1) \
    X(ADD_TO, 3, 100, 60) X(REMOVE_FROM, 0, 40, 10) X(REMOVE_ANY, 0, 30, 8) \
    X(CRAFT_IN, 0, 40, 15) \
    X(CRAFT_MAX_IN, 0, 20, 0) X(TRANSFER, 0, 90, 70) X(TRANSFER_SOME, 0, 40, 15) \
    X(CLEAR, 0, 20, 25) X(SPILL, 0, 25, 30) X(ROLL, 0, 70, 20) \
    X(CREATE_CHEST, 0, 50, 15) X(ENSURE_CHEST, 0, 60, 40) X(DESTROY_CHEST, 0, 10, 15) \
    X(DESTROY_CHEST_INTO, 0, 15, 15) X(ALLOW, 0, 100, 25) X(REVOKE, 0, 30, 20) \
    X(ALLOW_ONLY, 0, 80, 20) X(REVOKE_CONTAINER, 0, 15, 5) X(ALLOW_GROUP, 0, 40, 15) \
    X(REVOKE_GROUP, 0, 15, 5) \
    X(SET_PUBLIC, 0, 25, 15) X(ASSIGN_CHEST, 0, 40, 15) \
    X(KICK, 0, 2, 1) X(ERASE, 0, 4, 1) X(ERASE_STRANGER, 0, 12, 0) \
    X(SET_LAYOUT, 0, 20, 1) X(ALLOW_FLAG, 0, 130, 15) \
    X(JOIN_GROUP, 0, 20, 8) X(LEAVE_GROUP, 0, 12, 5) \
    X(REVOKE_FLAG, 0, 10, 10) X(ALLOW_BANK, 0, 40, 15) X(REVOKE_BANK, 0, 10, 10) \
    X(HIDE, 0, 50, 1) X(MAKE_PILE, 0, 25, 20) X(ROLL_PILE, 0, 12, 4) \
    X(COLLECT, 0, 25, 20) X(LISTEN, 0, 10, 1) \
    X(HEAR_NEWS, 0, 1, 0) X(REPLAY, 0, 8, 0) X(CONFIRM, 0, 40, 1) X(FORGET, 0, 4, 1) \
    X(SET_LOSSY, 0, 8, 1) X(TAKE_OVER, 0, 1, 1) X(ADVANCE, 0, 2, 1) X(CANCEL_ORDER, 8, 0, 0) X(CANCEL_ORDER_OF, 0, 6, 4) \
    X(RELOAD, 0, 4, 1) \
    X(INSPECT, 0, 60, 1) X(SUPPLY, 0, 8, 0) X(RECOUNT, 0, 4, 0) X(ONLINE, 0, 10, 0) \
    X(LIST_PLAYERS, 0, 8, 0) X(LIST_GROUP_RIGHTS, 0, 8, 0) \
    X(LIST_CHESTS, 0, 10, 0) X(LIST_RIGHTS, 0, 20, 0) X(FOLLOW, 0, 25, 1) X(UNFOLLOW, 0, 15, 1) \
    X(BUY, 35, 0, 0) X(SELL, 35, 0, 0) X(LIST_STOCKS, 4, 24, 1) X(RESTOCK, 0, 50, 10) \
    X(ASK_TRADE, 15, 0, 0) X(OFFER, 2, 0, 0) X(ACCEPT_TRADE, 2, 0, 0) X(CANCEL_TRADE, 4, 0, 0) \
    X(MAIL, 20, 0, 0) X(MAIL_SOME, 10, 0, 0) X(LIST_LETTERS, 12, 6, 0) X(CLAIM, 30, 0, 0) \
    X(ROLL_LETTER, 0, 12, 4) \
    X(MAIL_NEW, 0, 15, 10) X(MAIL_FROM, 0, 15, 10) X(MAIL_ALL, 0, 4, 1) X(LIST_MAILINGS, 0, 8, 0) \
    X(HISTORY, 0, 60, 1) X(TRACE, 0, 20, 0) X(LIST_FLOWS, 0, 6, 0) X(UNDO, 0, 60, 1) \
    X(RESTORE, 0, 50, 1) \
    X(BATCH, 0, 250, 0) X(GUILD, 0, 90, 0) \
    X(LARGE_SPILL, 0, 3, 0) X(NAMESAKES, 0, 3, 0) X(LIFE, 0, 60, 0) \
    X(HEIRLOOM, 0, 15, 0) X(SIBLINGS, 0, 8, 0) X(PACKED_BAG, 0, 25, 0)
// clang-format on

typedef enum {
#define X(NAME, player, game, step) MOVE_##NAME,
    MOVE_TABLE(X)
#undef X
        MOVES
} Move;

_Static_assert((int)MOVES <= (int)MOVES_MAX, "an actor has a weight for each move");

// moves.c. Gives the next request the tags, data, filter or session that such a move may have.
void give_details(Actor *actor, Move move);
// stories.c. For the moves after BATCH.
Awaited stories_tell_one(Actor *actor, Move move);
// calls.c. For those before it.
CofferRequest call_for_move(Actor *actor, Move move, const Choices *choices);
// dealing.c. Its part for shops, trades, mail and the ledger.
CofferRequest call_for_dealing(Actor *actor, Move move, const Choices *choices);
// guilds.c. Its part for rights with terms, and for groups.
bool is_guild_move(Move move);
CofferRequest call_for_guild(Actor *actor, Move move, const Choices *choices);
// The steps of a batch, which fill a private chest and let a group at it.
void guilds_found_one(Actor *actor, const Choices *choices);
// What a player does about an ask or an open trade; MOVES for nothing just now.
Move choose_trading_move(Actor *actor);

#endif
