// The game's requests about chests, rights and players, as coffer.h offers them.
#include "core/client.h"
#include "proto/codec.h"

OwnerName private_owner(CofferOwner owner) {
    return (OwnerName){owner.kind, slice_of(owner.name)};
}

static CofferRequest ask(CofferClient *client, const Section *operation) {
    return requests_make(client, operation, REASON_OK);
}

static CofferRequest create_chest(CofferClient *client, const char *chest, const char *layout,
                                  int64_t slots, bool is_public, bool if_absent) {
    return ask(client, SECTION_OF(CREATE_CHEST, create_chest, slice_of(chest), layout ? 1 : slots,
                                  is_public, slice_of(layout), .if_absent = if_absent));
}

CofferRequest coffer_create_chest(CofferClient *client, const char *chest, const char *layout,
                                  int64_t slots, bool is_public) {
    return create_chest(client, chest, layout, slots, is_public, false);
}

CofferRequest coffer_ensure_chest(CofferClient *client, const char *chest, const char *layout,
                                  int64_t slots, bool is_public) {
    return create_chest(client, chest, layout, slots, is_public, true);
}

CofferRequest coffer_destroy_chest(CofferClient *client, const char *chest, bool discard_items) {
    return ask(client,
               SECTION_OF(DESTROY_CHEST, destroy_chest, slice_of(chest), .discard = discard_items));
}

CofferRequest coffer_destroy_chest_into(CofferClient *client, const char *chest, CofferOwner heir) {
    return ask(client, SECTION_OF(DESTROY_CHEST_INTO, destroy_chest_into, slice_of(chest),
                                  .heir = private_owner(heir)));
}

CofferRequest coffer_allow_chest(CofferClient *client, const char *chest, const char *player,
                                 int64_t seconds) {
    return ask(client, SECTION_OF(ALLOW, allow, slice_of(chest), slice_of(player), seconds,
                                  .with_session = client->requests.next.with_session));
}

CofferRequest coffer_revoke_chest(CofferClient *client, const char *chest, const char *player) {
    return ask(client, SECTION_OF(REVOKE, revoke, slice_of(chest), .player = slice_of(player)));
}

CofferRequest coffer_set_public(CofferClient *client, const char *chest, bool is_public) {
    return ask(client, SECTION_OF(SET_PUBLIC, set_public, slice_of(chest), .is_public = is_public));
}

CofferRequest coffer_allow_bank(CofferClient *client, const char *bank, const char *player,
                                int64_t seconds) {
    return ask(client, SECTION_OF(ALLOW_BANK, allow_bank, slice_of(player), slice_of(bank), seconds,
                                  .with_session = client->requests.next.with_session));
}

CofferRequest coffer_revoke_bank(CofferClient *client, const char *bank, const char *player) {
    return ask(client,
               SECTION_OF(REVOKE_BANK, revoke_bank, slice_of(player), .container = slice_of(bank)));
}

CofferRequest coffer_allow_flag(CofferClient *client, const char *flag, const char *player,
                                int64_t seconds) {
    return ask(client, SECTION_OF(ALLOW_FLAG, allow_flag, slice_of(player), slice_of(flag), seconds,
                                  .with_session = client->requests.next.with_session));
}

CofferRequest coffer_revoke_flag(CofferClient *client, const char *flag, const char *player) {
    return ask(client,
               SECTION_OF(REVOKE_FLAG, revoke_flag, slice_of(player), .flag = slice_of(flag)));
}

CofferRequest coffer_show(CofferClient *client, CofferOwner owner, const char *player) {
    return ask(client, SECTION_OF(SHOW, show, private_owner(owner), .player = slice_of(player)));
}

CofferRequest coffer_hide(CofferClient *client, CofferOwner owner, const char *player) {
    return ask(client, SECTION_OF(HIDE, hide, private_owner(owner), .player = slice_of(player)));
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
    return ask(client, SECTION_OF(INSPECT, inspect, .owner = private_owner(owner)));
}

CofferRequest coffer_supply(CofferClient *client, const char *item) {
    return ask(client, SECTION_OF(SUPPLY, supply, .item = slice_of(item)));
}

CofferRequest coffer_list_online(CofferClient *client, const char *after) {
    return ask(client, SECTION_OF(ONLINE, online, .after = slice_of(after)));
}

CofferRequest coffer_take_over(CofferClient *client) {
    return ask(client, &(Section){.type = SECTION_TAKE_OVER});
}

CofferRequest coffer_list_chests(CofferClient *client, const char *prefix, const char *after) {
    return ask(client, SECTION_OF(CHESTS, chests, slice_of(prefix), .after = slice_of(after)));
}

CofferRequest coffer_list_rights(CofferClient *client, CofferOwner owner, const char *after) {
    return ask(client, SECTION_OF(RIGHTS, rights, private_owner(owner), .after = slice_of(after)));
}
