#include "core/arguments.h"
#include "formats/ages.h"
#include "formats/stack_bytes.h"

bool trade_read(Trade *trade, Catalog *catalog, const Section *section) {
    if (section->type == SECTION_TRADE) {
        const WireTrade *wire = &section->trade;
        trade->handle = wire->handle;
        trade->shown =
            (CofferTrade){NULL, wire->revision, wire->has_accepted, wire->partner_has_accepted};
        slice_copy_text(wire->partner, trade->partner, sizeof trade->partner);
        return true;
    }
    const WireOffered *wire = &section->offered;
    Offered offered = {.index = wire->slot};
    slice_copy_text(wire->container, offered.container, sizeof offered.container);
    bool is_sound = trade->handle && catalog &&
                    stack_decode(&(Reader){.rest = wire->stack}, catalog, &offered.stack) &&
                    ages_unpack(wire->ages, &offered.stack);
    OfferedList *side = wire->container.size ? &trade->own : &trade->partners;
    LIST_ADD(*side, offered);
    return is_sound;
}

static void release_side(OfferedList *side) {
    LIST_EACH (i, *side) {
        stack_release(side->at[i].stack);
    }
    free(side->at);
}

void trade_free(Trade *trade) {
    release_side(&trade->own);
    release_side(&trade->partners);
    *trade = (Trade){0};
}

static CofferEvent *announce(CofferClient *client, CofferEventType type) {
    QueuedEvent *event = event_add(client, type);
    event_set_names(event, slice_of(client->trade.partner), (Slice){0});
    return &event->shown;
}

void trade_replace(CofferClient *client, Trade *trade) {
    if (trade->handle) {
        trade_free(&client->trade);
        client->trade = *trade;
        client->trade.shown.partner = client->trade.partner;
        *trade = (Trade){0};
        announce(client, COFFER_EVENT_TRADE_CHANGED);
    }
}

void trade_ended(CofferClient *client, Reason reason) {
    if (client->trade.handle) {
        announce(client, COFFER_EVENT_TRADE_ENDED)->reason = (CofferReason)reason;
        trade_free(&client->trade);
    }
}

const CofferTrade *coffer_trade(const CofferClient *client) {
    return client->trade.handle ? &client->trade.shown : NULL;
}

static CofferStack stack_at(const OfferedList *side, size_t index) {
    return public_stack(index < side->count ? side->at[index].stack : (Stack){0});
}

CofferStack coffer_own_offer(const CofferClient *client, size_t index) {
    return stack_at(&client->trade.own, index);
}

CofferStack coffer_partner_offer(const CofferClient *client, size_t index) {
    return stack_at(&client->trade.partners, index);
}

CofferSlot coffer_own_offer_slot(const CofferClient *client, size_t index) {
    const OfferedList *own = &client->trade.own;
    return index < own->count
               ? coffer_slot(COFFER_OWN, own->at[index].container, own->at[index].index)
               : coffer_main(-1);
}

CofferRequest coffer_offer_trade(CofferClient *client, CofferSlot slot, int64_t count) {
    int64_t handle = client->trade.handle;
    Reason fault = handle ? REASON_OK : REASON_NOT_OPEN;
    Section *offer =
        SECTION_OF(TRADE_OFFER, trade_offer, handle, argument_slot(slot, &fault), .count = count);
    return requests_make(client, offer, fault);
}

CofferRequest coffer_accept_trade(CofferClient *client, int64_t revision) {
    int64_t handle = client->trade.handle;
    return requests_make(client,
                         SECTION_OF(TRADE_ACCEPT, trade_accept, handle, .revision = revision),
                         handle ? REASON_OK : REASON_NOT_OPEN);
}
