// A player's requests about a trade. The second acceptance makes the exchange, and is refused if
// either player lacks the room; the trade then stays open.
#include "access/rights.h"
#include "dispatch/handling.h"
#include "documents/schedule.h"
#include "replication/replica.h"
#include "rules/bulk_move.h"
#include "sessions/players.h"
#include "trades/requests.h"
#include "trades/trade.h"
#include "trades/trade_event.h"

enum { PROMPTS_AT_ONCE = 8, PROMPT_MS = 5000 };

// On a player: when, on the steady clock, the prompts that they have caused will all have lapsed.
static const AttachmentType PROMPTS_LAPSE_MS = {sizeof(int64_t)};

static int64_t *prompts_lapse_ms(Connection *asker) {
    int64_t *lapse_ms = attachment_get(&asker->actor.player->attachments, &PROMPTS_LAPSE_MS);
    *lapse_ms = MAX_OF(*lapse_ms, engine_steady_ms(asker->engine));
    return lapse_ms;
}

static bool may_prompt(Connection *asker) {
    int64_t ahead_ms = *prompts_lapse_ms(asker) - engine_steady_ms(asker->engine);
    return ahead_ms <= (int64_t)(PROMPTS_AT_ONCE - 1) * PROMPT_MS;
}

static bool is_barred(const Engine *engine, const Owner *player) {
    return right_is_held(engine, player, slice_of(FLAG_RIGHT "no_trade"));
}

static void end_trade_if_barred(Engine *engine, Owner *owner) {
    Connection *connection = player_connection(owner);
    if (connection && is_barred(engine, owner)) {
        trade_end(connection, REASON_NOT_ALLOWED);
    }
}

static Reason check_free_to_trade(Connection *connection) {
    if (is_barred(connection->engine, connection->actor.player)) {
        return REASON_NOT_ALLOWED;
    }
    return trader_of(connection)->partner ? REASON_BUSY : REASON_OK;
}

static bool has_asked(Connection *asker, const Connection *asked) {
    return strcmp(trader_of(asker)->asked, asked->actor.name) == 0;
}

static void ask(Request *request, const Effect *effect) {
    Connection *own = request->actor->connection;
    Connection *other = player_connection(effect->owner);
    if (has_asked(other, own)) {
        trade_open(own, other);
        *prompts_lapse_ms(other) -= PROMPT_MS; // one that was welcome does not count
        request->answer.value = trader_of(own)->handle;
    } else if (!has_asked(own, other)) {
        Trader *trader = trader_of(own);
        slice_copy_text(slice_of(other->actor.name), trader->asked, sizeof trader->asked);
        *prompts_lapse_ms(own) += PROMPT_MS;
        replica_notify(other, SECTION_OF(ASKED, asked, .player = slice_of(own->actor.name)));
    }
}

Reason handle_trade_ask(Request *request) {
    OwnerName name = player_named(request->operation.trade_ask.player);
    Reason reason = access_check(request->engine, request->actor, name, VERB_SEND_TO);
    if (reason) {
        return reason;
    }
    reason = check_free_to_trade(request->actor->connection);
    if (reason) {
        return reason;
    }
    Owner *player = owner_find(request->engine, name);
    Connection *other = player ? player_connection(player) : NULL;
    if (other == NULL || other->stage != STAGE_JOINED) {
        return REASON_NO_SUCH_PLAYER;
    }
    reason = check_free_to_trade(other);
    if (reason) {
        return reason;
    }
    Connection *own = request->actor->connection;
    bool prompts = !has_asked(other, own) && !has_asked(own, other);
    if (prompts && !may_prompt(own)) {
        return request_refuse(request, REASON_LIMIT_REACHED,
                              "asks to trade: at most %d at once, and then one in %d s",
                              PROMPTS_AT_ONCE, PROMPT_MS / 1000);
    }
    return request_later(request, (Effect){ask, player});
}

static bool is_in_trade(Connection *connection, int64_t handle) {
    return trader_of(connection)->partner && trader_of(connection)->handle == handle;
}

static Reason find_offered(const Request *request, SlotRef *ref) {
    const WireTradeOffer *asked = &request->operation.trade_offer;
    Reach reach;
    PlayerAction action = request_action(request, &reach);
    if (asked->count == 0) { // an offer can be withdrawn whatever has become of its slot
        return reach_find_slot(&reach, action.txn, asked->place, ref);
    }
    return action_find_carried(&action, asked->place, ref);
}

// Whether it is a bag with an offer inside, or lies inside an offered bag.
static bool overlaps_an_offer(Connection *connection, SlotRef ref) {
    const Trader *trader = trader_of(connection);
    LIST_EACH (i, trader->offers) {
        SlotRef other = trade_offer_slot(connection, &trader->offers.at[i]);
        if (slot_refs_are_equal(other.container->bag_slot, ref) ||
            slot_refs_are_equal(ref.container->bag_slot, other)) {
            return true;
        }
    }
    return false;
}

static Reason check_offer(Request *request, SlotRef ref, int64_t count) {
    Connection *connection = request->actor->connection;
    Stack there = txn_read(&CONFIRMED, ref);
    if (count > there.count) {
        return REASON_NOT_ENOUGH;
    }
    if (stack_is_bound(there) || overlaps_an_offer(connection, ref)) {
        return REASON_NOT_ACCEPTED;
    }
    if (!trade_find_offer(connection, ref) &&
        trader_of(connection)->offers.count >= TRADE_OFFERS_MAX) {
        return request_limit(request, "offers in a trade", TRADE_OFFERS_MAX);
    }
    return REASON_OK;
}

static void offer(Request *request, const Effect *effect) {
    SlotRef ref;
    Reason reason = find_offered(request, &ref);
    REQUIRE(reason == REASON_OK);
    trade_set_offer(request->actor->connection, ref, effect->operation.trade_offer.count);
}

Reason handle_trade_offer(Request *request) {
    const WireTradeOffer *asked = &request->operation.trade_offer;
    if (!is_in_trade(request->actor->connection, asked->trade)) {
        return REASON_NOT_OPEN;
    }
    SlotRef ref;
    Reason reason = find_offered(request, &ref);
    if (!reason && asked->count) {
        reason = check_offer(request, ref, asked->count);
    }
    if (reason) {
        return reason;
    }
    return request_later(request, (Effect){offer});
}

static BulkMove lift_offers(Txn *txn, Connection *giver) {
    static const Keep NOTHING;
    const Trader *trader = trader_of(giver);
    BulkMove move = {txn, &NOTHING};
    LIST_EACH (i, trader->offers) {
        const TradeOffer *offered = &trader->offers.at[i];
        Scope stack = {giver->actor.player->inventory, EXTENT_STACK,
                       trade_offer_slot(giver, offered)};
        bulk_move_lift(&move, &stack, NULL, offered->count);
    }
    return move;
}

// Both sides are lifted first, so that the slots which they leave count as room.
static Reason exchange(Txn *txn, Connection *one, Connection *other) {
    BulkMove from_one = lift_offers(txn, one);
    BulkMove from_other = lift_offers(txn, other);
    Scope to_one = scope_of_all(one->actor.player->inventory);
    Scope to_other = scope_of_all(other->actor.player->inventory);
    Reason reason = bulk_move_finish(&from_one, bulk_move_put_down(&from_one, &to_other));
    if (!reason) {
        reason = bulk_move_put_down(&from_other, &to_one);
    }
    return bulk_move_finish(&from_other, reason);
}

static void accept(Request *request, const Effect *effect) {
    (void)effect;
    trade_accept(request->actor->connection);
}

// The effect's number is the reason.
static void end(Request *request, const Effect *effect) {
    trader_of(request->actor->connection)->asked[0] = '\0';
    trade_end(request->actor->connection, (Reason)effect->number);
}

Reason handle_trade_accept(Request *request) {
    const WireTradeAccept *asked = &request->operation.trade_accept;
    Connection *connection = request->actor->connection;
    if (!is_in_trade(connection, asked->trade)) {
        return REASON_NOT_OPEN;
    }
    Connection *partner = trader_of(connection)->partner;
    Reason reason =
        owner_await_catching_up(request->engine, request_waiter(request), partner->actor.player);
    if (reason) {
        return reason;
    }
    if (trader_of(connection)->revision != asked->revision) {
        return REASON_STALE_REVISION;
    }
    if (!trader_of(partner)->has_accepted) {
        return request_later(request, (Effect){accept});
    }
    request->answer.value = 1;
    request_later(request, (Effect){end, .number = REASON_OK});
    trade_tell_game(request);
    return exchange(request->txn, connection, partner);
}

Reason handle_trade_cancel(Request *request) {
    return request_later(request, (Effect){end, .number = REASON_CANCELLED});
}

const Feature TRADES_FEATURE = {
    .requests = TRADES_REQUESTS,
    .before_reload = trades_end_all,
    .owner_changed = trade_recheck_offers,
    .rights_changed = end_trade_if_barred,
    .put_update = trade_put_if_due,
    .disconnected = trade_end_with_link,
};
