// A player's requests about a trade.
#include "handlers.h"
#include "haul.h"
#include "publish.h"
#include "rights.h"
#include "state.h"
#include "trade.h"

static Reason check_free_to_trade(const Core *core, const Owner *player) {
    if (right_is_held(core, player, slice_of(FLAG_RIGHT "no_trade"))) {
        return REASON_NOT_ALLOWED;
    }
    return player->connection->trader ? REASON_BUSY : REASON_OK;
}

static void ask(Request *request, const Effect *effect) {
    Connection *asker = request->connection;
    Connection *asked = effect->owner->connection;
    if (slice_is(slice_of(asked->asked_to_trade), asker->claims.name)) {
        trade_open(asker, asked);
        request->answer.value = asker->trader->handle;
    } else if (!slice_is(slice_of(asker->asked_to_trade), asked->claims.name)) {
        slice_copy_text(slice_of(asked->claims.name), asker->asked_to_trade,
                        sizeof asker->asked_to_trade);
        WIRE_PUT(&asked->notices, ASKED, asked, .player = slice_of(asker->claims.name));
        publish_mark(asked);
    }
}

Reason handle_trade_ask(Request *request) {
    const Owner *own = request->connection->player;
    Owner *other =
        owner_find(request->core, (OwnerName){OWNER_PLAYER, request->operation.trade_ask.player});
    Reason reason = other == own ? REASON_NOT_ALLOWED : check_free_to_trade(request->core, own);
    if (reason || !other || !other->connection || other->connection->stage != STAGE_JOINED) {
        return reason ? reason : REASON_NO_SUCH_PLAYER;
    }
    reason = check_free_to_trade(request->core, other);
    return reason ? reason : request_later(request, (Effect){ask, other});
}

static bool is_in_trade(const Connection *connection, int64_t handle) {
    return connection->trader && connection->trader->handle == handle;
}

static Reason find_offered(const Request *request, Spot *spot) {
    const WireTradeOffer *asked = &request->operation.trade_offer;
    Reach reach;
    Play game = request_play(request, &reach);
    return asked->count ? play_find_carried(&game, asked->place, spot)
                        : reach_spot(&reach, game.txn, asked->place, spot);
}

static bool overlaps_an_offer(const Connection *connection, Spot spot) {
    LIST_EACH (i, connection->trader->pledges) {
        Spot other = pledge_spot(connection, &connection->trader->pledges.at[i]);
        if (spots_are_same(other.container->bag_slot, spot) ||
            spots_are_same(spot.container->bag_slot, other)) {
            return true;
        }
    }
    return false;
}

static Reason check_offer(Request *request, Spot spot, int64_t count) {
    const Connection *connection = request->connection;
    Stack there = txn_read(&CONFIRMED, spot);
    if (count > there.count) {
        return REASON_NOT_ENOUGH;
    }
    if (stack_is_bound(there) || overlaps_an_offer(connection, spot)) {
        return REASON_NOT_ACCEPTED;
    }
    return trade_pledge_at(connection, spot) || connection->trader->pledges.count < TRADE_OFFERS_MAX
               ? REASON_OK
               : request_limit(request, "offers in a trade", TRADE_OFFERS_MAX);
}

static void offer(Request *request, const Effect *effect) {
    Spot spot;
    find_offered(request, &spot);
    trade_offer(request->connection, spot, effect->operation.trade_offer.count);
}

Reason handle_trade_offer(Request *request) {
    const WireTradeOffer *asked = &request->operation.trade_offer;
    Spot spot;
    Reason reason = is_in_trade(request->connection, asked->trade) ? find_offered(request, &spot)
                                                                   : REASON_NOT_OPEN;
    reason = reason || asked->count == 0 ? reason : check_offer(request, spot, asked->count);
    return reason ? reason : request_later(request, (Effect){offer});
}

static Haul lift_offers(Txn *txn, const Connection *giver) {
    static const Keep NOTHING;
    Haul haul = {txn, &NOTHING};
    LIST_EACH (i, giver->trader->pledges) {
        const Pledge *pledge = &giver->trader->pledges.at[i];
        Scope stack = {giver->player->inventory, EXTENT_STACK, pledge_spot(giver, pledge)};
        haul_lift(&haul, &stack, NULL, pledge->count);
    }
    return haul;
}

static Reason exchange(Txn *txn, const Connection *one, const Connection *other) {
    Haul hauls[] = {lift_offers(txn, one), {0}};
    hauls[1] = lift_offers(txn, other);
    Scope receivers[] = {scope_of_all(other->player->inventory),
                         scope_of_all(one->player->inventory)};
    Reason reason = REASON_OK;
    for (size_t i = 0; i < COUNT_OF(hauls); i++) {
        reason = haul_finish(&hauls[i], reason ? reason : haul_put_down(&hauls[i], &receivers[i]));
    }
    return reason;
}

static void accept(Request *request, const Effect *effect) {
    (void)effect;
    trade_accept(request->connection);
}

// The effect's number is the reason.
static void end(Request *request, const Effect *effect) {
    request->connection->asked_to_trade[0] = '\0';
    trade_end(request->connection, (Reason)effect->number);
}

Reason handle_trade_accept(Request *request) {
    const WireTradeAccept *asked = &request->operation.trade_accept;
    const Connection *connection = request->connection;
    if (!is_in_trade(connection, asked->trade)) {
        return REASON_NOT_OPEN;
    }
    if (connection->trader->revision != asked->revision) {
        return REASON_STALE_REVISION;
    }
    const Connection *partner = connection->trader->partner;
    if (!partner->trader->has_accepted) {
        return request_later(request, (Effect){accept});
    }
    request->answer.value = 1;
    request_later(request, (Effect){end, .number = REASON_OK});
    return exchange(&request->core->txn, connection, partner);
}

Reason handle_trade_cancel(Request *request) {
    return request_later(request, (Effect){end, .number = REASON_CANCELLED});
}
