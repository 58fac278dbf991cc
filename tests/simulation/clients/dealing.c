// The calls for shops, trades, mail and the ledger.
#include "moves.h"

// One price in eight is wrong: in an amount, in its length, or by naming an item twice.
static size_t garble_price(Random *random, CofferAmount price[COFFER_PRICE_MAX], size_t length) {
    if (length == DOSES && one_in(random, 2)) {
        CofferAmount first = price[0];
        price[0] = price[1];
        price[1] = first;
    }
    switch (length ? random_below(random, 32) : -1) {
    case 0:
        price[0].count = price[0].count % 2 + 1;
        return length;
    case 1:
        return length - 1;
    case 2:
        price[length] = price[0];
        return length + 1;
    case 3:
        price[1] = price[0];
        return DOSES;
    default:
        return length;
    }
}

static bool can_afford(const CofferClient *client, const char *shop, const char *item) {
    CofferAmount price[COFFER_PRICE_MAX];
    size_t length = coffer_price(client, shop, COFFER_SHOP_SELLS, item, price, COFFER_PRICE_MAX);
    bool can = length > 0;
    for (size_t i = 0; i < length; i++) {
        can &= coffer_count(coffer_inventory(client, COFFER_OWN),
                            coffer_find_item(client, price[i].item)) >= price[i].count;
    }
    return can;
}

static const char *choose_ware(Actor *actor, const char *shop, const char *item) {
    for (int tries = 0; tries < 6 && !can_afford(actor->client, shop, item); tries++) {
        item = choose_item_key(actor);
    }
    return item;
}

// The first stack that fetches less for its wear, or else `other`.
static CofferSlot choose_worn(const CofferClient *client, const char *shop, CofferSlot other) {
    const CofferContainer *container;
    for (size_t c = 0; (container = coffer_container(coffer_inventory(client, COFFER_OWN), c));
         c++) {
        for (int64_t i = 0; i < coffer_container_length(container); i++) {
            CofferStack stack = coffer_container_stack(container, i);
            CofferAmount full = {0};
            CofferAmount worn = {0};
            if (stack.item) {
                coffer_price(client, shop, COFFER_SHOP_BUYS, coffer_item_key(stack.item), &full, 1);
                coffer_sale_price(client, shop, stack, &worn, 1);
            }
            if (worn.count != full.count) {
                return coffer_slot(COFFER_OWN, coffer_container_key(container), i);
            }
        }
    }
    return other;
}

static CofferRequest visit_shop(Actor *actor, Move move, const Choices *c) {
    CofferClient *client = actor->client;
    Random *random = &actor->world->random;
    int index = random_below(random, SHOPS);
    bool stays = coffer_is_at_shop(client, SHOP_KEYS[index]) || one_in(random, 4);
    const char *shop = SHOP_KEYS[stays ? index : (index + 1) % SHOPS];
    int64_t count = c->small ? 1 + c->small / 3 : c->count;
    CofferShopSide side = c->flag ? COFFER_SHOP_BUYS : COFFER_SHOP_SELLS;
    CofferAmount price[COFFER_PRICE_MAX];
    if (move == MOVE_BUY) {
        const char *item = choose_ware(actor, shop, c->item);
        size_t length =
            coffer_price(client, shop, COFFER_SHOP_SELLS, item, price, COFFER_PRICE_MAX);
        length = garble_price(random, price, length);
        return coffer_buy(client, shop, item, count, price, length);
    }
    if (move == MOVE_SELL) {
        CofferSlot slot = choose_worn(client, shop, c->filled);
        CofferStack held = coffer_confirmed(client, slot);
        bool is_careful = held.item && !one_in(random, 10);
        const char *item = is_careful ? coffer_item_key(held.item) : c->item;
        size_t length =
            is_careful && !one_in(random, 8)
                ? coffer_sale_price(client, shop, held, price, COFFER_PRICE_MAX)
                : coffer_price(client, shop, COFFER_SHOP_BUYS, item, price, COFFER_PRICE_MAX);
        length = garble_price(random, price, length);
        return coffer_sell(client, shop, slot, item, count, price, length);
    }
    return move == MOVE_RESTOCK ? coffer_restock(client, shop, side, c->item, c->count - 1)
                                : coffer_list_stocks(client, shop, side, c->small ? NULL : c->item);
}

static bool has_offered(const CofferClient *client) {
    return coffer_own_offer(client, 0).item || coffer_partner_offer(client, 0).item;
}

Move choose_trading_move(Actor *actor) {
    Random *random = &actor->world->random;
    const CofferTrade *trade = coffer_trade(actor->client);
    if (trade == NULL) {
        return actor->suitor && one_in(random, 4) ? MOVE_ASK_TRADE : MOVES;
    }
    if (!one_in(random, 6)) {
        return MOVES;
    }
    bool is_content =
        has_offered(actor->client) && !one_in(random, trade->partner_has_accepted ? 6 : 2);
    return is_content ? MOVE_ACCEPT_TRADE : MOVE_OFFER;
}

static CofferRequest offer(Actor *actor, const Choices *c) {
    CofferClient *client = actor->client;
    Random *random = &actor->world->random;
    bool amends = coffer_own_offer(client, 0).item && one_in(random, 4);
    CofferSlot slot = amends ? coffer_own_offer_slot(client, 0) : c->filled;
    int64_t counts[] = {amends ? 0 : c->count, 1, coffer_confirmed(client, slot).count, c->flag};
    return coffer_offer_trade(client, slot, counts[c->small]);
}

static CofferRequest barter(Actor *actor, Move move, const Choices *c) {
    CofferClient *client = actor->client;
    const CofferTrade *trade = coffer_trade(client);
    const char *other = actor->suitor ? actor->suitor : c->player_name;
    switch (move) {
    case MOVE_ASK_TRADE:
        actor->suitor = NULL;
        return coffer_ask_trade(client, other);
    case MOVE_OFFER:
        return offer(actor, c);
    case MOVE_ACCEPT_TRADE:
        return coffer_accept_trade(client, trade ? trade->revision : 0);
    default:
        return coffer_cancel_trade(client);
    }
}

static CofferRequest correspond(Actor *actor, Move move, const Choices *c) {
    static const char *const TEXTS[] = {NULL, "", "for you", "sorry", "thanks", "a", "b", "tab\t"};
    CofferClient *client = actor->client;
    const char *text = RANDOM_OF(&actor->world->random, TEXTS);
    int64_t seconds = c->flag ? c->small : 0;
    switch (move) {
    case MOVE_MAIL:
        // A stranger claims nothing, so the letter is still there when either of them is erased.
        return coffer_mail(client, c->flag ? c->stranger_name : c->player_name, text, c->filled);
    case MOVE_MAIL_SOME:
        return coffer_mail_some(client, c->player_name, text, c->filled, c->count);
    case MOVE_LIST_LETTERS:
        return coffer_list_letters(client,
                                   actor->player != NOBODY && c->small ? NULL : c->player_name);
    case MOVE_CLAIM:
        return coffer_claim(client, MAX_OF(actor->letter, 1) + c->small / 2);
    case MOVE_ROLL_LETTER:
        return coffer_roll_letter(client, c->table, c->player_name, text, c->rolls);
    case MOVE_MAIL_NEW:
        return coffer_mail_new_for(client, c->player_name, text, c->item, c->count, seconds);
    case MOVE_MAIL_ALL:
        return coffer_mail_all_for(client, text, c->item, c->count, seconds);
    case MOVE_LIST_MAILINGS:
        return coffer_list_mailings(client);
    default:
        return coffer_mail_from_for(client, c->player_name, text, c->part, seconds);
    }
}

// Mostly of the last moments, whose records can still be undone.
static CofferRequest search_history(Actor *actor, int64_t serial, const Choices *c) {
    Random *random = &actor->world->random;
    int64_t now_ms = world_unix_ms(actor->world);
    CofferSearch search = {now_ms - random_below(random, one_in(random, 10) ? 3000 : 200)};
    search.until_ms = one_in(random, 6) ? now_ms - random_below(random, 100) : 0;
    search.by = one_in(random, 5) ? (c->flag ? "game" : c->player_name) : NULL;
    search.owner = one_in(random, 4) ? c->owner : search.owner;
    search.item = one_in(random, 5) ? c->item : NULL;
    if ((search.owner.name && search.item) || (serial && c->small)) {
        search.since_ms = 0;
    }
    return serial ? coffer_trace(actor->client, serial, &search)
                  : coffer_history(actor->client, &search);
}

static CofferRequest undo(Actor *actor, bool restores, const Choices *c) {
    World *world = actor->world;
    CofferRecordId ids[4];
    size_t count = c->flag ? 1 : 1 + (size_t)c->small;
    size_t first = (size_t)random_below(&world->random, COUNT_OF(world->latest_records));
    for (size_t i = 0; i < count; i++) {
        size_t at = one_in(&world->random, 20) ? first : first + i;
        ids[i] = world->latest_records[at % COUNT_OF(world->latest_records)];
        ids[i].number += ids[i].number == 0 || one_in(&world->random, 20);
    }
    if (world->notable_record.number && one_in(&world->random, restores ? 1 : 3)) {
        ids[0] = world->notable_record;
        world->notable_record.number = 0;
    }
    return (restores ? coffer_restore : coffer_undo)(actor->client, ids, count);
}

CofferRequest call_for_dealing(Actor *actor, Move move, const Choices *choices) {
    if (move < MOVE_MAIL) {
        if (move < MOVE_ASK_TRADE) {
            return visit_shop(actor, move, choices);
        }
        return barter(actor, move, choices);
    }
    if (move == MOVE_LIST_FLOWS) {
        return coffer_list_flows(actor->client, choices->flag ? choices->item : NULL,
                                 choices->flag || choices->small ? NULL : choices->item);
    }
    if (move < MOVE_HISTORY) {
        return correspond(actor, move, choices);
    }
    if (move == MOVE_HISTORY || move == MOVE_TRACE) {
        return search_history(actor, move == MOVE_TRACE ? actor->world->latest_serial : 0, choices);
    }
    return undo(actor, move == MOVE_RESTORE, choices);
}
