// The game's requests that make, move and destroy items, as coffer.h offers them.
#include "core/client.h"

_Static_assert((int)COFFER_EVERYTHING == (int)EXTENT_ALL &&
                   (int)COFFER_EXCESS_MAILED == (int)EXCESS_MAILED &&
                   (int)COFFER_OWNER_MAILBOX == (int)OWNER_MAILBOX,
               "coffer.h differs from sections.h");

// -1 for an item that the catalog lacks.
static int64_t id_of(const CofferClient *client, const char *key) {
    const Catalog *catalog = composing_catalog(client);
    const Item *item = catalog ? catalog_item(catalog, slice_of(key)) : NULL;
    return item ? (int64_t)item->id : -1;
}

static Reason check_id(int64_t id) {
    return id < 0 ? REASON_UNKNOWN_ITEM : REASON_OK;
}

// On the wire, a count of 0 means something else.
static Reason refuse_count_of_zero(CofferClient *client) {
    return composing_refuse(&client->requests, REASON_OUT_OF_RANGE, "count must be from 1 to %d",
                            COUNT_MAX);
}

static CofferRequest ask(CofferClient *client, const Section *operation) {
    return requests_make(client, operation, REASON_OK);
}

// Fills in the two fields that coffer_with_tags sets.
#define NEXT_TAGS(client)                                                                          \
    .has_tags = (client)->requests.next.has_tags, .tags = wire_packed(&(client)->requests.next.tags)

static Target private_target(CofferTarget target) {
    return (Target){private_owner(target.owner), target.serial, slice_of(target.container),
                    target.index, target.extent};
}

static Keep next_keep(const CofferClient *client) {
    return (Keep){client->requests.next.keeps_bound, wire_packed(&client->requests.next.kept)};
}

CofferRequest coffer_add_to(CofferClient *client, CofferTarget to, const char *item, int64_t count,
                            CofferExcess excess) {
    int64_t id = id_of(client, item);
    return requests_make(
        client, SECTION_OF(ADD, add, private_target(to), id, count, excess, NEXT_TAGS(client)),
        check_id(id));
}

CofferRequest coffer_add(CofferClient *client, CofferOwner owner, const char *item, int64_t count) {
    return coffer_add_to(client, coffer_all_of(owner), item, count, COFFER_EXCESS_LEFT);
}

CofferRequest coffer_add_exact(CofferClient *client, CofferOwner owner, const char *item,
                               int64_t count) {
    return coffer_add_to(client, coffer_all_of(owner), item, count, COFFER_EXCESS_REFUSED);
}

CofferRequest coffer_remove_from(CofferClient *client, CofferTarget from, const char *item,
                                 int64_t count) {
    int64_t id = id_of(client, item);
    return requests_make(
        client, SECTION_OF(REMOVE, remove, private_target(from), id, .count = count), check_id(id));
}

CofferRequest coffer_remove(CofferClient *client, CofferOwner owner, const char *item,
                            int64_t count) {
    return coffer_remove_from(client, coffer_all_of(owner), item, count);
}

CofferRequest coffer_set_slot(CofferClient *client, CofferOwner owner, const char *container,
                              int64_t index, const char *item, int64_t count) {
    int64_t id = item ? id_of(client, item) : 0;
    return requests_make(client,
                         SECTION_OF(SET_SLOT, set_slot, private_owner(owner), slice_of(container),
                                    index, id, item ? count : 0, NEXT_TAGS(client)),
                         item && count == 0 ? refuse_count_of_zero(client) : check_id(id));
}

CofferRequest coffer_transfer(CofferClient *client, CofferTarget from, CofferTarget to) {
    return ask(client, SECTION_OF(TRANSFER, transfer, private_target(from), private_target(to),
                                  .keep = next_keep(client)));
}

CofferRequest coffer_transfer_some(CofferClient *client, CofferTarget stack, CofferTarget to,
                                   int64_t count) {
    return requests_make(client,
                         SECTION_OF(TRANSFER, transfer, private_target(stack), private_target(to),
                                    next_keep(client), .count = count),
                         count ? REASON_OK : refuse_count_of_zero(client));
}

CofferRequest coffer_clear(CofferClient *client, CofferTarget from) {
    return ask(client, SECTION_OF(CLEAR, clear, private_target(from), .keep = next_keep(client)));
}

CofferRequest coffer_spill(CofferClient *client, CofferTarget from, int64_t seconds) {
    return ask(client, SECTION_OF(SPILL, spill, private_target(from), next_keep(client),
                                  .seconds = seconds));
}

CofferRequest coffer_collect(CofferClient *client, const char *pile, const char *player) {
    return ask(client, SECTION_OF(COLLECT, collect, slice_of(pile), .player = slice_of(player)));
}

static CofferRequest craft_in(CofferClient *client, CofferOwner owner, const char *key,
                              int64_t times, bool up_to) {
    const Catalog *catalog = composing_catalog(client);
    const Recipe *recipe = catalog ? catalog_recipe(catalog, slice_of(key)) : NULL;
    return requests_make(client,
                         SECTION_OF(CRAFT_IN, craft_in, private_owner(owner),
                                    recipe ? recipe->index : 0, times, .up_to = up_to),
                         recipe ? REASON_OK : REASON_UNKNOWN_RECIPE);
}

CofferRequest coffer_craft_in(CofferClient *client, CofferOwner owner, const char *recipe,
                              int64_t times) {
    return craft_in(client, owner, recipe, times, false);
}

CofferRequest coffer_craft_max_in(CofferClient *client, CofferOwner owner, const char *recipe) {
    return craft_in(client, owner, recipe, COUNT_MAX, true);
}

CofferRequest coffer_spend(CofferClient *client, CofferTarget stack, int64_t count) {
    return ask(client, SECTION_OF(SPEND, spend, private_target(stack), .count = count));
}

CofferRequest coffer_spend_all(CofferClient *client, CofferTarget stack) {
    return ask(client, SECTION_OF(SPEND, spend, private_target(stack), COUNT_MAX, .up_to = true));
}

CofferRequest coffer_set_tag(CofferClient *client, CofferTarget stack, const char *tag,
                             int64_t value) {
    return ask(client, SECTION_OF(RETAG, retag, private_target(stack), slice_of(tag), RETAG_SET,
                                  .amount = value));
}

CofferRequest coffer_change_tag(CofferClient *client, CofferTarget stack, const char *tag,
                                int64_t change) {
    return ask(client, SECTION_OF(RETAG, retag, private_target(stack), slice_of(tag),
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
    return requests_make(
        client, SECTION_OF(IMPORT, import, private_owner(owner), .hash = digest_short(text)),
        text.size < size ? composing_refuse(&client->requests, REASON_LIMIT_REACHED,
                                            "bytes of an import: at most %d", UPLOAD_BYTES_MAX)
                         : REASON_OK);
}

CofferRequest coffer_make_pile(CofferClient *client, const char *item, int64_t count,
                               int64_t seconds, bool is_public) {
    int64_t id = id_of(client, item);
    return requests_make(
        client, SECTION_OF(MAKE_PILE, make_pile, id, count, NEXT_TAGS(client), seconds, is_public),
        check_id(id));
}

CofferRequest coffer_mail_new(CofferClient *client, const char *player, const char *text,
                              const char *item, int64_t count) {
    int64_t id = id_of(client, item);
    return requests_make(client,
                         SECTION_OF(MAIL_NEW, mail_new, slice_of(player), slice_of(text), id, count,
                                    NEXT_TAGS(client)),
                         check_id(id));
}

CofferRequest coffer_mail_from(CofferClient *client, const char *player, const char *text,
                               CofferTarget from) {
    return ask(client, SECTION_OF(MAIL_FROM, mail_from, slice_of(player), slice_of(text),
                                  private_target(from), .keep = next_keep(client)));
}
