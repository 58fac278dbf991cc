// The game's requests, as coffer.h offers them.
#include "client.h"
#include "codec.h"
#include "ticket.h"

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

static CofferRequest add(CofferClient *client, CofferOwner owner, int64_t id, int64_t count,
                         bool exact) {
    return requests_make(client, SECTION_OF(ADD, add, name_of(owner), id, count, .exact = exact),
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
                                    id, .count = item ? count : 0),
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

const char *coffer_dev_secret(void) {
    return DEV_SECRET;
}

CofferReason coffer_make_ticket(char ticket[COFFER_TICKET_BYTES], const char *secret,
                                const char *name, CofferRole role, int64_t expires_at) {
    ticket[0] = '\0';
    if (!is_name(slice_of(name))) {
        return COFFER_BAD_NAME;
    }
    if (slice_of(secret).size == 0 || expires_at < 0 || expires_at > TICKET_TIME_MAX) {
        return COFFER_OUT_OF_RANGE;
    }
    Claims claims = {.role = role == COFFER_GAME ? ROLE_GAME : ROLE_PLAYER,
                     .creative = role == COFFER_CREATIVE_PLAYER,
                     .expires_at = expires_at};
    slice_copy_text(slice_of(name), claims.name, sizeof claims.name);
    Buffer made = {0};
    ticket_make(&made, slice_of(secret), &claims);
    slice_copy_text(buffer_slice(&made), ticket, COFFER_TICKET_BYTES);
    buffer_free(&made);
    return COFFER_OK;
}
