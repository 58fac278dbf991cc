// The statements about trades.
#include "statements/perform.h"
#include "text/drawing.h"

CofferRequest send_trade(Call *call) {
    return coffer_ask_trade(call->client, call_name(call, 0));
}

CofferRequest send_offer(Call *call) {
    return coffer_offer_trade(call->client, call_slot(call, call->given->slots.at[0], NULL),
                              call_number(call, 0));
}

CofferRequest send_accept(Call *call) {
    const CofferTrade *trade = coffer_trade(call->client);
    return coffer_accept_trade(call->client, trade ? trade->revision : 0);
}

CofferRequest send_cancel(Call *call) {
    return coffer_cancel_trade(call->client);
}

bool expect_trading(Call *call) {
    const CofferTrade *trade = coffer_trade(call->client);
    return stage_compare(call->stage, call_name(call, 0), trade ? trade->partner : "nobody");
}

bool expect_accepted(Call *call) {
    const CofferTrade *trade = coffer_trade(call->client);
    const char *found = !trade                        ? "no trade"
                        : trade->has_accepted         ? "own"
                        : trade->partner_has_accepted ? "partner"
                                                      : "neither";
    return stage_compare(call->stage, call->given->keywords.at[call->given->keywords.count - 1],
                         found);
}

bool expect_offers(Call *call) {
    CofferStack (*offer)(const CofferClient *, size_t) =
        captures_have(call->given, "gives") ? coffer_own_offer : coffer_partner_offer;
    Buffer found = {0};
    for (size_t i = 0; offer(call->client, i).item; i++) {
        buffer_printf(&found, "%s", i ? " " : "");
        draw_stack_word(&found, offer(call->client, i));
    }
    return compare_words(call, call->given->names.count, &found);
}
