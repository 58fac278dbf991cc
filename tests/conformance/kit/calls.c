// Makes a call, such as "move own main:0 open:box main:1", on the C library.
#include "kit.h"

enum { WORDS_MAX = 8, CALL_BYTES_MAX = 128 };

typedef struct {
    CofferClient *client;
    char *words[WORDS_MAX];
} Call;

static bool is(const Call *call, const char *verb) {
    return strcmp(call->words[0], verb) == 0;
}

static int64_t number_at(const Call *call, size_t word) {
    return strtoll(call->words[word], NULL, 10);
}

static int64_t inventory_at(const Call *call, size_t word) {
    const char *colon = strchr(call->words[word], ':');
    return colon ? coffer_find_chest(call->client, colon + 1) : COFFER_OWN;
}

// It takes that word and the next, and cuts the second at its colon.
static CofferSlot slot_at(const Call *call, size_t word) {
    char *container = call->words[word + 1];
    char *colon = strchr(container, ':');
    REQUIRE(colon != NULL);
    *colon = '\0';
    return coffer_slot(inventory_at(call, word), container, strtoll(colon + 1, NULL, 10));
}

static CofferRequest ask(const Call *call) {
    CofferClient *client = call->client;
    char *const *words = call->words;
    if (is(call, "click")) {
        return coffer_click(client, slot_at(call, 1));
    }
    if (is(call, "right_click")) {
        return coffer_right_click(client, slot_at(call, 1));
    }
    if (is(call, "move")) {
        return coffer_move(client, slot_at(call, 1), slot_at(call, 3));
    }
    if (is(call, "craft")) {
        return coffer_craft(client, words[1], number_at(call, 2));
    }
    if (is(call, "open")) {
        return coffer_open(client, words[1]);
    }
    if (is(call, "close")) {
        return coffer_close(client, inventory_at(call, 1));
    }
    if (is(call, "belt")) {
        return coffer_set_belt(client, number_at(call, 1), slot_at(call, 2));
    }
    if (is(call, "trade_ask")) {
        return coffer_ask_trade(client, words[1]);
    }
    if (is(call, "trade_offer")) {
        return coffer_offer_trade(client, slot_at(call, 1), number_at(call, 3));
    }
    if (is(call, "trade_accept")) {
        return coffer_accept_trade(client, coffer_trade(client)->revision);
    }
    if (is(call, "add")) {
        return coffer_add(client, coffer_player(words[1]), words[2], number_at(call, 3));
    }
    if (is(call, "follow")) {
        return coffer_follow(client, coffer_player(words[1]));
    }
    if (is(call, "listen")) {
        return coffer_listen(client, words[1]);
    }
    REQUIRE(is(call, "verify"));
    return coffer_verify(client);
}

void kit_call(Kit *kit, const char *call) {
    char text[CALL_BYTES_MAX];
    slice_copy_text(slice_of(call), text, sizeof text);
    Call split = {kit->client};
    char *rest = NULL;
    for (size_t i = 0; i < WORDS_MAX; i++) {
        split.words[i] = strtok_r(i ? NULL : text, " ", &rest);
    }
    REQUIRE(split.words[0] != NULL);
    Asked asked = {ask(&split)};
    slice_copy_text(slice_of(split.words[0]), asked.verb, sizeof asked.verb);
    LIST_ADD(kit->asked, asked);
}

void kit_free(Kit *kit) {
    free(kit->asked.at);
}
