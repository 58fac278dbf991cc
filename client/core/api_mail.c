// A player's mail, as coffer.h offers it.
#include "core/client.h"

static CofferRequest mail(CofferClient *client, const char *player, const char *text,
                          CofferSlot slot, int64_t count, bool up_to) {
    return requests_make(client,
                         SECTION_OF(MAIL, mail, slice_of(player), slice_of(text),
                                    private_place(slot), count, .up_to = up_to),
                         check_handles(slot.inventory, 0));
}

CofferRequest coffer_mail(CofferClient *client, const char *player, const char *text,
                          CofferSlot slot) {
    return mail(client, player, text, slot, COUNT_MAX, true);
}

CofferRequest coffer_mail_some(CofferClient *client, const char *player, const char *text,
                               CofferSlot slot, int64_t count) {
    return mail(client, player, text, slot, count, false);
}

CofferRequest coffer_list_letters(CofferClient *client, const char *player) {
    player = player ? player : coffer_inventory_name(client->mirror.reach.own);
    return requests_make(client, SECTION_OF(LETTERS, letters, .player = slice_of(player)),
                         REASON_OK);
}

CofferRequest coffer_claim(CofferClient *client, int64_t letter) {
    return requests_make(client, SECTION_OF(CLAIM, claim, .letter = letter), REASON_OK);
}
