// The game's requests, as coffer.h offers them.
#include "client.h"
#include "codec.h"

static OwnerName name_of(CofferOwner owner) {
    return (OwnerName){owner.is_chest ? OWNER_CHEST : OWNER_PLAYER, slice_of(owner.name)};
}

// -1 for an item that the catalog lacks.
static int64_t id_of(const CofferClient *client, const char *key) {
    const Item *item = client->catalog ? catalog_item(client->catalog, slice_of(key)) : NULL;
    return item ? (int64_t)item->id : -1;
}

static Reason check_id(int64_t id) {
    return id < 0 ? REASON_UNKNOWN_ITEM : REASON_OK;
}

static CofferRequest ask(CofferClient *client, const Section *operation) {
    return requests_make(client, operation, REASON_OK);
}

// Fills in the two fields that coffer_with_tags sets.
#define NEXT_TAGS(client)                                                                          \
    .has_tags = (client)->requests.next.has_tags, .tags = wire_packed(&(client)->requests.next.tags)

static CofferRequest add(CofferClient *client, CofferOwner owner, int64_t id, int64_t count,
                         bool exact) {
    return requests_make(client,
                         SECTION_OF(ADD, add, name_of(owner), id, count, exact, NEXT_TAGS(client)),
                         check_id(id));
}

CofferRequest coffer_add(CofferClient *client, CofferOwner owner, const char *item, int64_t count) {
    return add(client, owner, id_of(client, item), count, false);
}

CofferRequest coffer_add_exact(CofferClient *client, CofferOwner owner, const char *item,
                               int64_t count) {
    return add(client, owner, id_of(client, item), count, true);
}

CofferRequest coffer_remove(CofferClient *client, CofferOwner owner, const char *item,
                            int64_t count) {
    int64_t id = id_of(client, item);
    return requests_make(client, SECTION_OF(REMOVE, remove, name_of(owner), id, .count = count),
                         check_id(id));
}

CofferRequest coffer_set_slot(CofferClient *client, CofferOwner owner, const char *container,
                              int64_t index, const char *item, int64_t count) {
    int64_t id = item ? id_of(client, item) : 0;
    return requests_make(client,
                         SECTION_OF(SET_SLOT, set_slot, name_of(owner), slice_of(container), index,
                                    id, item ? count : 0, NEXT_TAGS(client)),
                         item && count == 0 ? REASON_OUT_OF_RANGE : check_id(id));
}

CofferRequest coffer_create_chest(CofferClient *client, const char *chest, int64_t slots,
                                  bool is_public) {
    return ask(client, SECTION_OF(CREATE_CHEST, create_chest, slice_of(chest), slots,
                                  .is_public = is_public));
}

CofferRequest coffer_destroy_chest(CofferClient *client, const char *chest, bool discard_items) {
    return ask(client,
               SECTION_OF(DESTROY_CHEST, destroy_chest, slice_of(chest), .discard = discard_items));
}

CofferRequest coffer_destroy_chest_into(CofferClient *client, const char *chest, CofferOwner heir) {
    return ask(client, SECTION_OF(DESTROY_CHEST_INTO, destroy_chest_into, slice_of(chest),
                                  .heir = name_of(heir)));
}

CofferRequest coffer_allow(CofferClient *client, const char *chest, const char *player,
                           int64_t seconds) {
    return ask(client,
               SECTION_OF(ALLOW, allow, slice_of(chest), slice_of(player), .seconds = seconds));
}

CofferRequest coffer_revoke(CofferClient *client, const char *chest, const char *player) {
    return ask(client, SECTION_OF(REVOKE, revoke, slice_of(chest), .player = slice_of(player)));
}

CofferRequest coffer_set_public(CofferClient *client, const char *chest, bool is_public) {
    return ask(client, SECTION_OF(SET_PUBLIC, set_public, slice_of(chest), .is_public = is_public));
}

static Target target_of(CofferTarget stack) {
    return (Target){name_of(stack.owner), stack.serial, slice_of(stack.container), stack.index};
}

CofferRequest coffer_spend(CofferClient *client, CofferTarget stack, int64_t count) {
    return ask(client, SECTION_OF(SPEND, spend, target_of(stack), .count = count));
}

CofferRequest coffer_spend_all(CofferClient *client, CofferTarget stack) {
    return ask(client, SECTION_OF(SPEND, spend, target_of(stack), COUNT_MAX, .up_to = true));
}

CofferRequest coffer_set_tag(CofferClient *client, CofferTarget stack, const char *tag,
                             int64_t value) {
    return ask(client, SECTION_OF(RETAG, retag, target_of(stack), slice_of(tag), RETAG_SET,
                                  .amount = value));
}

CofferRequest coffer_change_tag(CofferClient *client, CofferTarget stack, const char *tag,
                                int64_t change) {
    return ask(client, SECTION_OF(RETAG, retag, target_of(stack), slice_of(tag),
                                  change < 0 ? RETAG_LOWER : RETAG_RAISE,
                                  .amount = change < 0 && change > INT64_MIN ? -change : change));
}

CofferRequest coffer_set_layout(CofferClient *client, const char *player, const char *layout) {
    return ask(client,
               SECTION_OF(SET_LAYOUT, set_layout, slice_of(player), .layout = slice_of(layout)));
}

CofferRequest coffer_import(CofferClient *client, CofferOwner owner, const char *json,
                            size_t size) {
    Slice text = {(const uint8_t *)json, size > UPLOAD_BYTES_MAX ? 0 : size};
    buffer_append(&client->requests.next.upload, text);
    return requests_make(client,
                         SECTION_OF(IMPORT, import, name_of(owner), .hash = digest_short(text)),
                         text.size < size ? REASON_LIMIT_REACHED : REASON_OK);
}

CofferRequest coffer_allow_bank(CofferClient *client, const char *player, const char *bank,
                                int64_t seconds) {
    return ask(client, SECTION_OF(ALLOW_BANK, allow_bank, slice_of(player), slice_of(bank),
                                  .seconds = seconds));
}

CofferRequest coffer_revoke_bank(CofferClient *client, const char *player, const char *bank) {
    return ask(client,
               SECTION_OF(REVOKE_BANK, revoke_bank, slice_of(player), .container = slice_of(bank)));
}

CofferRequest coffer_make_pile(CofferClient *client, const char *item, int64_t count,
                               int64_t seconds, bool is_public) {
    int64_t id = id_of(client, item);
    return requests_make(
        client, SECTION_OF(MAKE_PILE, make_pile, id, count, NEXT_TAGS(client), seconds, is_public),
        check_id(id));
}

CofferRequest coffer_show(CofferClient *client, CofferOwner owner, const char *player) {
    return ask(client, SECTION_OF(SHOW, show, name_of(owner), .player = slice_of(player)));
}

CofferRequest coffer_hide(CofferClient *client, CofferOwner owner, const char *player) {
    return ask(client, SECTION_OF(HIDE, hide, name_of(owner), .player = slice_of(player)));
}

CofferRequest coffer_kick(CofferClient *client, const char *player) {
    return ask(client, SECTION_OF(KICK, kick, .player = slice_of(player)));
}

CofferRequest coffer_erase(CofferClient *client, const char *player) {
    return ask(client, SECTION_OF(ERASE, erase, .player = slice_of(player)));
}

CofferRequest coffer_reload(CofferClient *client) {
    return ask(client, &(Section){.type = SECTION_RELOAD});
}

CofferRequest coffer_inspect(CofferClient *client, CofferOwner owner) {
    return ask(client, SECTION_OF(INSPECT, inspect, .owner = name_of(owner)));
}

CofferRequest coffer_supply(CofferClient *client, const char *item) {
    return ask(client, SECTION_OF(SUPPLY, supply, .item = slice_of(item)));
}

CofferRequest coffer_online(CofferClient *client, const char *after) {
    return ask(client, SECTION_OF(ONLINE, online, .after = slice_of(after)));
}
