// Puts the C library's mirror and events, and any client's messages, in the suite's words.
#include "kit.h"
#include "proto/codec.h"

#include <inttypes.h>

// The library can only be asked about a flag or a followed player by name.
#define RECORDED_FLAG "anvil"
#define FOLLOWED_PLAYER "ann"

PRINTF_LIKE(2) static void add_line(cJSON *lines, const char *format, ...) {
    Buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&line, format, arguments);
    va_end(arguments);
    cJSON_AddItemToArray(lines, cJSON_CreateString(buffer_text(&line)));
    buffer_free(&line);
}

static void describe_stack(const char *owner, const char *place, CofferStack stack, cJSON *lines) {
    if (stack.item == NULL) {
        return;
    }
    Buffer details = {0};
    if (stack.serial) {
        buffer_printf(&details, " serial %" PRId64, stack.serial);
    }
    buffer_printf(&details, "%s", stack.is_turned ? " turned" : "");
    for (size_t i = 0; coffer_tag_at(stack, i).name; i++) {
        CofferTag tag = coffer_tag_at(stack, i);
        buffer_printf(&details, " tag %s %" PRId64, tag.name, tag.value);
    }
    if (coffer_stack_bound_to(stack)) {
        buffer_printf(&details, " bound %s", coffer_stack_bound_to(stack));
    }
    if (coffer_stack_data(stack)) {
        buffer_printf(&details, " data %s", coffer_stack_data(stack));
    }
    add_line(lines, "stack %s %s %s %" PRId64 "%s", owner, place, coffer_item_key(stack.item),
             stack.count, buffer_text(&details));
    buffer_free(&details);
    for (int64_t slot = 0; slot < coffer_bag_length(stack); slot++) {
        char *inside = alloc_printf("%s/%" PRId64, place, slot);
        describe_stack(owner, inside, coffer_bag_stack(stack, slot), lines);
        free(inside);
    }
}

static void describe_container(const char *owner, const CofferContainer *container, cJSON *lines) {
    const char *key = coffer_container_key(container);
    if (strchr(key, '/')) {
        return; // an open bag, which is described with its stack
    }
    if (coffer_container_is_locked(container)) {
        add_line(lines, "locked %s %s", owner, key);
    }
    for (int64_t slot = 0; slot < coffer_container_length(container); slot++) {
        char *place = alloc_printf("%s:%" PRId64, key, slot);
        describe_stack(owner, place, coffer_container_stack(container, slot), lines);
        free(place);
    }
}

static void describe_inventory(const char *kind, const CofferInventory *inventory, cJSON *lines) {
    if (inventory == NULL) {
        return;
    }
    bool is_own = strcmp(kind, "own") == 0;
    char *owner =
        is_own ? alloc_text(kind) : alloc_printf("%s:%s", kind, coffer_inventory_name(inventory));
    add_line(lines, "inventory %s revision %" PRId64, owner, coffer_inventory_revision(inventory));
    for (size_t i = 0; coffer_container(inventory, i); i++) {
        describe_container(owner, coffer_container(inventory, i), lines);
    }
    for (int64_t i = 0; is_own && i < coffer_belt_length(inventory); i++) {
        CofferSlot slot = coffer_belt(inventory, i);
        if (slot.index >= 0) {
            CofferStack stack = coffer_container_stack(
                coffer_find_container(inventory, slot.container), slot.index);
            add_line(lines, "belt %" PRId64 " %s", i, coffer_item_key(stack.item));
        }
    }
    free(owner);
}

static void describe_offers(const CofferClient *client, const char *side,
                            CofferStack (*offer_at)(const CofferClient *, size_t), cJSON *lines) {
    for (size_t i = 0; offer_at(client, i).item; i++) {
        CofferStack offer = offer_at(client, i);
        add_line(lines, "%s %s %" PRId64, side, coffer_item_key(offer.item), offer.count);
    }
}

void kit_describe_mirror(const Kit *kit, cJSON *lines) {
    const CofferClient *client = kit->client;
    describe_inventory("own", coffer_inventory(client, COFFER_OWN), lines);
    for (size_t i = 0; coffer_opened(client, i) >= 0; i++) {
        describe_inventory("open", coffer_inventory(client, coffer_opened(client, i)), lines);
    }
    for (size_t i = 0; coffer_shown(client, i) >= 0; i++) {
        describe_inventory("watched", coffer_inventory(client, coffer_shown(client, i)), lines);
    }
    describe_inventory("followed", coffer_followed(client, coffer_player(FOLLOWED_PLAYER)), lines);
    if (coffer_has_flag(client, RECORDED_FLAG)) {
        add_line(lines, "flag " RECORDED_FLAG);
    }
    const CofferTrade *trade = coffer_trade(client);
    if (trade) {
        add_line(lines, "trade %s %d %d", trade->partner, trade->has_accepted,
                 trade->partner_has_accepted);
        describe_offers(client, "gives", coffer_own_offer, lines);
        describe_offers(client, "gets", coffer_partner_offer, lines);
    }
}

static const char *verb_of(const Kit *kit, CofferRequest request) {
    size_t i = 0;
    while (i < kit->asked.count && kit->asked.at[i].request != request) {
        i++;
    }
    REQUIRE(i < kit->asked.count);
    return kit->asked.at[i].verb;
}

void kit_describe_event(const Kit *kit, const CofferEvent *event, cJSON *lines) {
    const char *reason = coffer_reason_name(event->reason);
    switch (event->type) {
    case COFFER_EVENT_CONNECTED:
        add_line(lines, "ready");
        break;
    case COFFER_EVENT_DISCONNECTED:
        add_line(lines, "disconnected %s", reason);
        break;
    case COFFER_EVENT_ENDED:
        add_line(lines, "ended %s", reason);
        break;
    case COFFER_EVENT_CATALOG:
        add_line(lines, "catalog");
        break;
    case COFFER_EVENT_ANSWER:
        add_line(lines, "answer %s %s %" PRId64, verb_of(kit, event->request), reason,
                 event->value);
        break;
    case COFFER_EVENT_CUE:
        add_line(lines, "cue %s", event->cue == COFFER_CUE_EQUIP ? "equip" : "pickup");
        break;
    case COFFER_EVENT_CHEST_OPENED:
    case COFFER_EVENT_SHOWN:
        add_line(lines, "opened %s", event->text);
        break;
    case COFFER_EVENT_CHEST_CLOSED:
    case COFFER_EVENT_HIDDEN:
        add_line(lines, "closed %s %s", event->text, reason);
        break;
    case COFFER_EVENT_TAG_CHANGED:
    case COFFER_EVENT_BROKE:
        add_line(lines, "retagged %s %s %" PRId64, coffer_item_key(event->item), event->text,
                 event->value);
        break;
    case COFFER_EVENT_TRADE_ASKED:
        add_line(lines, "asked %s", event->player);
        break;
    case COFFER_EVENT_TRADE_ENDED:
        add_line(lines, "trade_ended %s", reason);
        break;
    case COFFER_EVENT_MAIL:
        add_line(lines, "mailed %s", event->player ? event->player : "game");
        break;
    case COFFER_EVENT_USED:
        add_line(lines, "event %" PRId64 " used %s", event->value, event->player);
        break;
    case COFFER_EVENT_PLAYER_ARRIVED:
        add_line(lines, "news arrived %s", event->player);
        break;
    default:
        break;
    }
}

void describe_sent(Slice sections, cJSON *lines) {
    static const uint8_t no_session[SESSION_ID_BYTES];
    int64_t sequence = 0;
    for (Reader reader = reader_of(sections); reader.rest.size;) {
        Section section;
        REQUIRE(wire_get(&reader, &section) == REASON_OK);
        if (section.type == SECTION_LOGIN) {
            bool is_new = slice_equal(section.login.session, SLICE_OF_ARRAY(no_session));
            add_line(lines, "login %s", is_new ? "new" : "resume");
        } else if (section.type == SECTION_FETCH) {
            add_line(lines, "fetch %" PRId64, section.fetch.offset);
        } else if (section.type == SECTION_REQUEST) {
            sequence = section.request.sequence;
        } else if (request_traits(section.type)) {
            add_line(lines, "request %" PRId64 " %s", sequence, section_name(section.type));
        } else {
            add_line(lines, "%s", section_name(section.type));
        }
    }
}
