// Trades between two players.
#include "turn.h"

#include <string.h>

enum { PROMPT_MS = 5000, PROMPTS_AHEAD_MS_MAX = 35000 };

// The caller may write to it.
static TradeSide *side_of(Model *model, int player) {
    REMEMBER(model, model->trades[player]);
    return &model->trades[player];
}

// The revision is the server's to choose.
static void revise(Model *model, int player) {
    int both[] = {player, model->trades[player].partner};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        TradeSide *side = side_of(model, both[i]);
        side->revision = REVISION_UNSEEN;
        side->has_accepted = false;
        LIST_ADD(model->notices, (Notice){NOTICE_TRADE, both[i]});
    }
}

static void stop_trading(Model *model, int player, Reason reason) {
    int both[] = {player, model->trades[player].partner};
    int64_t handle = model->trades[player].handle;
    for (size_t i = 0; handle && i < COUNT_OF(both); i++) {
        *side_of(model, both[i]) = (TradeSide){0};
        LIST_ADD(model->notices, (Notice){NOTICE_TRADE_ENDED, both[i], .handle = handle, reason});
    }
    side_of(model, player)->has_asked &= reason == REASON_STALE_CATALOG;
}

void model_stop_trading(Model *model, int player, Reason reason) {
    model->notices.count = 0;
    stop_trading(model, player, reason);
}

static Reason check_free(const Model *model, int player) {
    if (flags_held(model, player) & 1 << NO_TRADE) {
        return REASON_NOT_ALLOWED;
    }
    return model->trades[player].handle ? REASON_BUSY : REASON_OK;
}

static bool has_asked(const Model *model, int asker, int asked) {
    return model->trades[asker].has_asked && model->trades[asker].partner == asked;
}

static void move_lapse(Model *model, int player, int64_t by_ms) {
    int64_t *lapse_ms = &model->holders[player].prompts_lapse_ms;
    REMEMBER(model, *lapse_ms);
    *lapse_ms = MAX_OF(*lapse_ms, model->clock_ms) + by_ms;
}

static bool may_prompt(const Model *model, int player) {
    return model->holders[player].prompts_lapse_ms - model->clock_ms <= PROMPTS_AHEAD_MS_MAX;
}

static Reason prompt(Model *model, int player, int other) {
    if (!may_prompt(model, player)) {
        model->rarities.prompts = SHARE_USED_UP;
        return REASON_LIMIT_REACHED;
    }
    for (int each = 0; each < PLAYERS; each++) {
        if (each != other && !may_prompt(model, each)) {
            model->rarities.prompts = SHARE_BESIDE_GREED;
        }
    }
    move_lapse(model, player, PROMPT_MS);
    LIST_ADD(model->notices, (Notice){NOTICE_ASKED, other, player});
    return REASON_OK;
}

Reason run_trade_ask(Turn *turn) {
    Model *model = turn->model;
    int player = turn->asker->player;
    int other = holder_named(OWNER_PLAYER, turn->ask->operation.trade_ask.player);
    Reason reason = other == player ? REASON_NOT_ALLOWED : check_free(model, player);
    if (!reason && !model->has_joined[other]) {
        reason = REASON_NO_SUCH_PLAYER;
    }
    if (!reason) {
        reason = check_free(model, other);
    }
    if (reason) {
        return reason;
    }
    if (!has_asked(model, other, player)) {
        reason = has_asked(model, player, other) ? REASON_OK : prompt(model, player, other);
        *side_of(model, player) = (TradeSide){true, other};
        return reason;
    }
    move_lapse(model, other, -PROMPT_MS);
    turn->outcome.value = MAX_OF(turn->ask->answered, 1);
    *side_of(model, player) = (TradeSide){false, other, turn->outcome.value};
    *side_of(model, other) = (TradeSide){false, player, turn->outcome.value};
    revise(model, player);
    return REASON_OK;
}

Reason run_trade_cancel(Turn *turn) {
    stop_trading(turn->model, turn->asker->player, REASON_CANCELLED);
    return REASON_OK;
}

static TradeOffer offer_of(const Slot *slot, int64_t count) {
    const Lot *lot = lot_in(slot);
    return (TradeOffer){slot->box.key, slot->index,   count,
                        lot->item,     lot->identity, lot_digest(lot)};
}

static bool find_offered(Model *model, int player, const TradeOffer *offer, Slot *slot) {
    return !find_slot(model, player, slice_of(offer->container), offer->slot, slot) &&
           is_carried(&slot->box);
}

Lot model_offered(Model *model, int player, const TradeOffer *offer) {
    Slot slot;
    bool is_found = find_offered(model, player, offer, &slot);
    REQUIRE(is_found);
    Lot lot = *lot_in(&slot);
    lot.count = offer->count;
    return lot;
}

static void withdraw(TradeSide *side, int index) {
    memmove(side->offers + index, side->offers + index + 1,
            (size_t)(--side->offer_count - index) * sizeof *side->offers);
}

static Reason check_offerable(Model *model, const Slot *slot, int64_t count) {
    if (!is_carried(&slot->box)) {
        return REASON_OUT_OF_REACH;
    }
    if (lot_in(slot)->count < count) {
        return REASON_NOT_ENOUGH;
    }
    const TradeSide *side = &model->trades[slot->box.holder];
    bool is_refused = holds_anything_bound(model, lot_in(slot));
    for (int i = 0; i < side->offer_count; i++) {
        Slot other;
        is_refused |= find_offered(model, slot->box.holder, &side->offers[i], &other) &&
                      (lot_in(&other)->contents == slot->box.rack ||
                       lot_in(slot)->contents == other.box.rack);
    }
    return is_refused ? REASON_NOT_ACCEPTED : REASON_OK;
}

Reason run_trade_offer(Turn *turn) {
    const WireTradeOffer *asked = &turn->ask->operation.trade_offer;
    int player = turn->asker->player;
    TradeSide *side = side_of(turn->model, player);
    Slot slot;
    Reason reason =
        side->handle == asked->trade ? find_places(turn, &asked->place, 1, &slot) : REASON_NOT_OPEN;
    if (!reason && asked->count) {
        reason = check_offerable(turn->model, &slot, asked->count);
    }
    if (reason) {
        return reason;
    }
    int at = 0;
    while (at < side->offer_count &&
           (slot.box.holder != player || side->offers[at].slot != slot.index ||
            strcmp(side->offers[at].container, slot.box.key) != 0)) {
        at++;
    }
    if (asked->count && at == TRADE_OFFERS_MAX) {
        return REASON_LIMIT_REACHED;
    }
    if (asked->count) {
        side->offers[at] = offer_of(&slot, asked->count);
        side->offer_count = MAX_OF(side->offer_count, at + 1);
    } else if (at < side->offer_count) {
        withdraw(side, at);
    }
    revise(turn->model, player);
    return REASON_OK;
}

void recheck_trade(Model *model, int player) {
    TradeSide *side = &model->trades[player];
    if (side->handle && (flags_held(model, player) & 1 << NO_TRADE)) {
        model->rarities.forbids_open_trade = true;
        stop_trading(model, player, REASON_NOT_ALLOWED);
    }
    for (int i = side->offer_count; i-- > 0;) {
        TradeOffer *offer = &side->offers[i];
        Slot slot;
        bool is_found = find_offered(model, player, offer, &slot);
        if (is_found && lot_digest(lot_in(&slot)) == offer->digest) {
            continue;
        }
        const Lot *lot = is_found ? lot_in(&slot) : &(Lot){0};
        if (lot->item == offer->item && lot->identity == offer->identity &&
            lot->count >= offer->count && !has_within(model, lot, is_bound)) {
            *offer = offer_of(&slot, offer->count);
        } else {
            withdraw(side, i);
        }
        revise(model, player);
    }
}

static Reason exchange(Model *model, const int givers[2]) {
    Lot lifted[2][TRADE_OFFERS_MAX];
    int counts[2];
    for (int g = 0; g < 2; g++) {
        const TradeSide *side = &model->trades[givers[g]];
        counts[g] = side->offer_count;
        for (int i = 0; i < counts[g]; i++) {
            Slot slot;
            find_offered(model, givers[g], &side->offers[i], &slot);
            lifted[g][i] = lift(model, &slot, side->offers[i].count);
            unmark(model, givers[g], &lifted[g][i]);
        }
    }
    for (int g = 0; g < 2; g++) {
        for (int i = 0; i < counts[g]; i++) {
            add_to_holder(model, &lifted[g][i], givers[1 - g], CARRIED);
            if (lifted[g][i].count) {
                return REASON_NO_ROOM;
            }
        }
    }
    return REASON_OK;
}

static void list_goods(Model *model, int giver, bool is_received) {
    const TradeSide *side = &model->trades[giver];
    int64_t inside[ITEMS] = {0};
    for (int i = 0; i < side->offer_count; i++) {
        Lot lot = model_offered(model, giver, &side->offers[i]);
        LIST_ADD(model->goods, (Goods){lot.item, lot.count, lot.identity, is_received});
        lot_tally(&(Lot){.contents = lot.contents}, 1, inside);
    }
    for (int item = 1; item < ITEMS; item++) {
        if (inside[item]) {
            LIST_ADD(model->goods, (Goods){item, inside[item], 0, is_received, true});
        }
    }
}

static void record_trade(Model *model, int player, int partner) {
    size_t first = model->goods.count;
    REMEMBER(model, model->goods.count);
    list_goods(model, player, false);
    list_goods(model, partner, true);
    record_event(model, (Happening){EVENT_TRADED, player, NOBODY, .partner = partner,
                                    .first_goods = first, .end_of_goods = model->goods.count});
}

Reason run_trade_accept(Turn *turn) {
    const WireTradeAccept *asked = &turn->ask->operation.trade_accept;
    Model *model = turn->model;
    int player = turn->asker->player;
    TradeSide *side = side_of(model, player);
    if (side->handle != asked->trade || side->revision != asked->revision) {
        return side->handle != asked->trade ? REASON_NOT_OPEN : REASON_STALE_REVISION;
    }
    if (!model->trades[side->partner].has_accepted) {
        if (!side->has_accepted) {
            LIST_ADD(model->notices, (Notice){NOTICE_TRADE, player});
            LIST_ADD(model->notices, (Notice){NOTICE_TRADE, side->partner});
        }
        side->has_accepted = true;
        return REASON_OK;
    }
    record_trade(model, player, side->partner);
    Reason reason = exchange(model, (int[]){player, side->partner});
    stop_trading(model, player, REASON_OK);
    turn->outcome.value = 1;
    return reason;
}
