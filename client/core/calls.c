// The requests of coffer.h that only fill in their fields.
// Made from proto/schema.def by `./dev generate`. Do not edit.
// clang-format off
#include "core/arguments.h"

CofferRequest coffer_shift_click(CofferClient *client, CofferSlot slot, int64_t chest) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_SHIFT};
    operation.shift.place = argument_slot(slot, &fault);
    operation.shift.chest = argument_chest(chest, &fault);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_move(CofferClient *client, CofferSlot from, CofferSlot to) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_MOVE};
    operation.move.from = argument_slot(from, &fault);
    operation.move.to = argument_slot(to, &fault);
    operation.move.count = COUNT_MAX;
    operation.move.up_to = true;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_move_some(CofferClient *client, CofferSlot from, CofferSlot to, int64_t count) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_MOVE};
    operation.move.from = argument_slot(from, &fault);
    operation.move.to = argument_slot(to, &fault);
    operation.move.count = count;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_move_turned(CofferClient *client, CofferSlot from, CofferSlot to) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_MOVE};
    operation.move.from = argument_slot(from, &fault);
    operation.move.to = argument_slot(to, &fault);
    operation.move.count = COUNT_MAX;
    operation.move.up_to = true;
    operation.move.turn = true;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_sort(CofferClient *client, int64_t inventory, const char *container) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_SORT};
    operation.sort.inventory = argument_chest(inventory, &fault);
    operation.sort.container = slice_of(container);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_take_all(CofferClient *client, int64_t chest) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_TAKE_ALL};
    operation.take_all.chest = argument_chest(chest, &fault);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_discard(CofferClient *client, CofferSlot slot) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_DISCARD};
    operation.discard.place = argument_slot(slot, &fault);
    operation.discard.count = COUNT_MAX;
    operation.discard.up_to = true;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_discard_some(CofferClient *client, CofferSlot slot, int64_t count) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_DISCARD};
    operation.discard.place = argument_slot(slot, &fault);
    operation.discard.count = count;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_craft(CofferClient *client, const char *recipe, int64_t times) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_CRAFT};
    operation.craft.recipe = argument_recipe(client, recipe, &fault);
    operation.craft.times = times;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_craft_max(CofferClient *client, const char *recipe) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_CRAFT};
    operation.craft.recipe = argument_recipe(client, recipe, &fault);
    operation.craft.times = COUNT_MAX;
    operation.craft.up_to = true;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_open(CofferClient *client, const char *chest) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_OPEN};
    operation.open.chest = slice_of(chest);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_close(CofferClient *client, int64_t chest) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_CLOSE};
    operation.close.chest = argument_chest(chest, &fault);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_turn(CofferClient *client, CofferSlot slot) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_TURN};
    operation.turn.place = argument_slot(slot, &fault);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_use(CofferClient *client, CofferSlot slot) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_USE};
    operation.use.place = argument_slot(slot, &fault);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_use_at(CofferClient *client, CofferSlot slot, const void *aim, size_t size) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_USE};
    operation.use.place = argument_slot(slot, &fault);
    operation.use.aim = (Slice){aim, size};
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_combine(CofferClient *client, CofferSlot applied, CofferSlot to) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_COMBINE};
    operation.combine.applied = argument_slot(applied, &fault);
    operation.combine.to = argument_slot(to, &fault);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_set_belt(CofferClient *client, int64_t belt_slot, CofferSlot slot) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_BELT};
    operation.belt.slot = belt_slot;
    operation.belt.place = argument_slot(slot, &fault);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_clear_belt(CofferClient *client, int64_t belt_slot) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_UNBELT};
    operation.unbelt.slot = belt_slot;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_press(CofferClient *client, int64_t belt_slot) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_PRESS};
    operation.press.slot = belt_slot;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_press_at(CofferClient *client, int64_t belt_slot, const void *aim, size_t size) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_PRESS};
    operation.press.slot = belt_slot;
    operation.press.aim = (Slice){aim, size};
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_drop(CofferClient *client, CofferSlot slot) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_DROP};
    operation.drop.place = argument_slot(slot, &fault);
    operation.drop.count = COUNT_MAX;
    operation.drop.up_to = true;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_drop_some(CofferClient *client, CofferSlot slot, int64_t count) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_DROP};
    operation.drop.place = argument_slot(slot, &fault);
    operation.drop.count = count;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_pick_up(CofferClient *client, const char *pile) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_PICK_UP};
    operation.pick_up.pile = slice_of(pile);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_select(CofferClient *client, int64_t hotbar_slot) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_SELECT};
    operation.select.slot = hotbar_slot;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_hotbar_swap(CofferClient *client, CofferSlot slot, int64_t hotbar_slot) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_HOTBAR_SWAP};
    operation.hotbar_swap.place = argument_slot(slot, &fault);
    operation.hotbar_swap.slot = hotbar_slot;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_deposit_all(CofferClient *client, int64_t chest) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_DEPOSIT};
    operation.deposit.chest = argument_chest(chest, &fault);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_quick_stack(CofferClient *client, int64_t chest) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_DEPOSIT};
    operation.deposit.chest = argument_chest(chest, &fault);
    operation.deposit.only_known = true;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_ask_trade(CofferClient *client, const char *player) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_TRADE_ASK};
    operation.trade_ask.player = slice_of(player);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_cancel_trade(CofferClient *client) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_TRADE_CANCEL};
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_mail(CofferClient *client, const char *player, const char *text,
        CofferSlot slot) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_MAIL};
    operation.mail.player = slice_of(player);
    operation.mail.text = slice_of(text);
    operation.mail.place = argument_slot(slot, &fault);
    operation.mail.count = COUNT_MAX;
    operation.mail.up_to = true;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_mail_some(CofferClient *client, const char *player, const char *text,
        CofferSlot slot, int64_t count) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_MAIL};
    operation.mail.player = slice_of(player);
    operation.mail.text = slice_of(text);
    operation.mail.place = argument_slot(slot, &fault);
    operation.mail.count = count;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_claim(CofferClient *client, int64_t letter) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_CLAIM};
    operation.claim.letter = letter;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_cancel_order(CofferClient *client, int64_t order) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_CANCEL_ORDER};
    operation.cancel_order.order = order;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_add_to(CofferClient *client, CofferTarget to, const char *item, int64_t count,
        CofferExcess excess) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_ADD};
    operation.add.to = private_target(to);
    operation.add.item = argument_item(client, item, &fault);
    operation.add.count = count;
    operation.add.excess = excess;
    operation.add.has_tags = client->requests.next.has_tags;
    operation.add.tags = argument_tags(client);
    operation.add.data = argument_data(client);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_add(CofferClient *client, CofferOwner owner, const char *item, int64_t count) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_ADD};
    operation.add.to = private_target(coffer_all_of(owner));
    operation.add.item = argument_item(client, item, &fault);
    operation.add.count = count;
    operation.add.has_tags = client->requests.next.has_tags;
    operation.add.tags = argument_tags(client);
    operation.add.data = argument_data(client);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_add_exact(CofferClient *client, CofferOwner owner, const char *item,
        int64_t count) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_ADD};
    operation.add.to = private_target(coffer_all_of(owner));
    operation.add.item = argument_item(client, item, &fault);
    operation.add.count = count;
    operation.add.excess = EXCESS_REFUSED;
    operation.add.has_tags = client->requests.next.has_tags;
    operation.add.tags = argument_tags(client);
    operation.add.data = argument_data(client);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_remove_from(CofferClient *client, CofferTarget from, const char *item,
        int64_t count) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_REMOVE};
    operation.remove.from = private_target(from);
    operation.remove.item = argument_item(client, item, &fault);
    operation.remove.count = count;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_remove(CofferClient *client, CofferOwner owner, const char *item, int64_t count) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_REMOVE};
    operation.remove.from = private_target(coffer_all_of(owner));
    operation.remove.item = argument_item(client, item, &fault);
    operation.remove.count = count;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_destroy_chest(CofferClient *client, const char *chest, bool discard_items) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_DESTROY_CHEST};
    operation.destroy_chest.chest = slice_of(chest);
    operation.destroy_chest.discard = discard_items;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_destroy_chest_into(CofferClient *client, const char *chest, CofferOwner heir) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_DESTROY_CHEST_INTO};
    operation.destroy_chest_into.chest = slice_of(chest);
    operation.destroy_chest_into.heir = private_owner(heir);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_allow_chest_only(CofferClient *client, const char *chest, const char *player,
        int64_t verbs, const char *container, int64_t quota, int64_t period, int64_t seconds) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_ALLOW};
    operation.allow.chest = slice_of(chest);
    operation.allow.player = slice_of(player);
    operation.allow.verbs = verbs ? verbs : -1;
    operation.allow.container = slice_of(container);
    operation.allow.quota = quota;
    operation.allow.period = period;
    operation.allow.seconds = seconds;
    operation.allow.with_session = client->requests.next.with_session;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_allow_chest(CofferClient *client, const char *chest, const char *player,
        int64_t seconds) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_ALLOW};
    operation.allow.chest = slice_of(chest);
    operation.allow.player = slice_of(player);
    operation.allow.seconds = seconds;
    operation.allow.with_session = client->requests.next.with_session;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_revoke_chest(CofferClient *client, const char *chest, const char *player) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_REVOKE};
    operation.revoke.chest = slice_of(chest);
    operation.revoke.player = slice_of(player);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_revoke_container(CofferClient *client, const char *chest, const char *player,
        const char *container) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_REVOKE};
    operation.revoke.chest = slice_of(chest);
    operation.revoke.player = slice_of(player);
    operation.revoke.container = slice_of(container);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_set_public(CofferClient *client, const char *chest, bool is_public) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_SET_PUBLIC};
    operation.set_public.chest = slice_of(chest);
    operation.set_public.is_public = is_public;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_kick(CofferClient *client, const char *player) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_KICK};
    operation.kick.player = slice_of(player);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_erase(CofferClient *client, const char *player) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_ERASE};
    operation.erase.player = slice_of(player);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_spend(CofferClient *client, CofferTarget stack, int64_t count) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_SPEND};
    operation.spend.target = private_target(stack);
    operation.spend.count = count;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_spend_all(CofferClient *client, CofferTarget stack) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_SPEND};
    operation.spend.target = private_target(stack);
    operation.spend.count = COUNT_MAX;
    operation.spend.up_to = true;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_set_tag(CofferClient *client, CofferTarget stack, const char *tag,
        int64_t value) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_RETAG};
    operation.retag.target = private_target(stack);
    operation.retag.tag = slice_of(tag);
    operation.retag.amount = value;
    operation.retag.how = RETAG_SET;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_set_layout(CofferClient *client, const char *player, const char *layout) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_SET_LAYOUT};
    operation.set_layout.player = slice_of(player);
    operation.set_layout.layout = slice_of(layout);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_allow_bank(CofferClient *client, const char *bank, const char *player,
        int64_t seconds) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_ALLOW_BANK};
    operation.allow_bank.container = slice_of(bank);
    operation.allow_bank.player = slice_of(player);
    operation.allow_bank.seconds = seconds;
    operation.allow_bank.with_session = client->requests.next.with_session;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_revoke_bank(CofferClient *client, const char *bank, const char *player) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_REVOKE_BANK};
    operation.revoke_bank.container = slice_of(bank);
    operation.revoke_bank.player = slice_of(player);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_make_pile(CofferClient *client, const char *item, int64_t count,
        int64_t seconds, bool is_public) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_MAKE_PILE};
    operation.make_pile.item = argument_item(client, item, &fault);
    operation.make_pile.count = count;
    operation.make_pile.seconds = seconds;
    operation.make_pile.is_public = is_public;
    operation.make_pile.has_tags = client->requests.next.has_tags;
    operation.make_pile.tags = argument_tags(client);
    operation.make_pile.data = argument_data(client);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_show(CofferClient *client, CofferOwner owner, const char *player) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_SHOW};
    operation.show.owner = private_owner(owner);
    operation.show.player = slice_of(player);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_hide(CofferClient *client, CofferOwner owner, const char *player) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_HIDE};
    operation.hide.owner = private_owner(owner);
    operation.hide.player = slice_of(player);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_confirm(CofferClient *client, const char *consumer, int64_t number) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_CONFIRM};
    operation.confirm.consumer = slice_of(consumer);
    operation.confirm.number = number;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_transfer(CofferClient *client, CofferTarget from, CofferTarget to) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_TRANSFER};
    operation.transfer.from = private_target(from);
    operation.transfer.to = private_target(to);
    operation.transfer.keep = argument_keep(client);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_clear(CofferClient *client, CofferTarget from) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_CLEAR};
    operation.clear.from = private_target(from);
    operation.clear.keep = argument_keep(client);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_spill(CofferClient *client, CofferTarget from, int64_t seconds) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_SPILL};
    operation.spill.from = private_target(from);
    operation.spill.seconds = seconds;
    operation.spill.keep = argument_keep(client);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_collect(CofferClient *client, const char *pile, const char *player) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_COLLECT};
    operation.collect.pile = slice_of(pile);
    operation.collect.player = slice_of(player);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_craft_in(CofferClient *client, CofferOwner owner, const char *recipe,
        int64_t times) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_CRAFT_IN};
    operation.craft_in.owner = private_owner(owner);
    operation.craft_in.recipe = argument_recipe(client, recipe, &fault);
    operation.craft_in.times = times;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_craft_max_in(CofferClient *client, CofferOwner owner, const char *recipe) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_CRAFT_IN};
    operation.craft_in.owner = private_owner(owner);
    operation.craft_in.recipe = argument_recipe(client, recipe, &fault);
    operation.craft_in.times = COUNT_MAX;
    operation.craft_in.up_to = true;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_allow_flag(CofferClient *client, const char *flag, const char *player,
        int64_t seconds) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_ALLOW_FLAG};
    operation.allow_flag.flag = slice_of(flag);
    operation.allow_flag.player = slice_of(player);
    operation.allow_flag.seconds = seconds;
    operation.allow_flag.with_session = client->requests.next.with_session;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_revoke_flag(CofferClient *client, const char *flag, const char *player) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_REVOKE_FLAG};
    operation.revoke_flag.flag = slice_of(flag);
    operation.revoke_flag.player = slice_of(player);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_take_over(CofferClient *client) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_TAKE_OVER};
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_restock(CofferClient *client, const char *shop, CofferShopSide side,
        const char *item, int64_t stock) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_RESTOCK};
    operation.restock.shop = slice_of(shop);
    operation.restock.buys = side;
    operation.restock.item = slice_of(item);
    operation.restock.stock = stock;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_mail_new_for(CofferClient *client, const char *player, const char *text,
        const char *item, int64_t count, int64_t seconds) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_MAIL_NEW};
    operation.mail_new.player = slice_of(player);
    operation.mail_new.text = slice_of(text);
    operation.mail_new.item = argument_item(client, item, &fault);
    operation.mail_new.count = count;
    operation.mail_new.seconds = seconds;
    operation.mail_new.has_tags = client->requests.next.has_tags;
    operation.mail_new.tags = argument_tags(client);
    operation.mail_new.data = argument_data(client);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_mail_new(CofferClient *client, const char *player, const char *text,
        const char *item, int64_t count) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_MAIL_NEW};
    operation.mail_new.player = slice_of(player);
    operation.mail_new.text = slice_of(text);
    operation.mail_new.item = argument_item(client, item, &fault);
    operation.mail_new.count = count;
    operation.mail_new.has_tags = client->requests.next.has_tags;
    operation.mail_new.tags = argument_tags(client);
    operation.mail_new.data = argument_data(client);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_mail_from_for(CofferClient *client, const char *player, const char *text,
        CofferTarget from, int64_t seconds) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_MAIL_FROM};
    operation.mail_from.player = slice_of(player);
    operation.mail_from.text = slice_of(text);
    operation.mail_from.from = private_target(from);
    operation.mail_from.seconds = seconds;
    operation.mail_from.keep = argument_keep(client);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_mail_from(CofferClient *client, const char *player, const char *text,
        CofferTarget from) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_MAIL_FROM};
    operation.mail_from.player = slice_of(player);
    operation.mail_from.text = slice_of(text);
    operation.mail_from.from = private_target(from);
    operation.mail_from.keep = argument_keep(client);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_set_lossy(CofferClient *client, const char *consumer, bool is_lossy) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_SET_LOSSY};
    operation.set_lossy.consumer = slice_of(consumer);
    operation.set_lossy.is_lossy = is_lossy;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_set_data(CofferClient *client, CofferTarget stack, const char *json) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_SET_DATA};
    operation.set_data.target = private_target(stack);
    operation.set_data.json = slice_of(json);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_bind(CofferClient *client, CofferTarget stack, const char *name) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_BIND};
    operation.bind.target = private_target(stack);
    operation.bind.name = slice_of(name);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_unbind(CofferClient *client, CofferTarget stack) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_UNBIND};
    operation.unbind.target = private_target(stack);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_assign_chest(CofferClient *client, const char *chest, const char *name) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_ASSIGN_CHEST};
    operation.assign_chest.chest = slice_of(chest);
    operation.assign_chest.name = slice_of(name);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_mail_all_for(CofferClient *client, const char *text, const char *item,
        int64_t count, int64_t seconds) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_MAIL_ALL};
    operation.mail_all.text = slice_of(text);
    operation.mail_all.item = argument_item(client, item, &fault);
    operation.mail_all.count = count;
    operation.mail_all.seconds = seconds;
    operation.mail_all.has_tags = client->requests.next.has_tags;
    operation.mail_all.tags = argument_tags(client);
    operation.mail_all.data = argument_data(client);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_mail_all(CofferClient *client, const char *text, const char *item,
        int64_t count) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_MAIL_ALL};
    operation.mail_all.text = slice_of(text);
    operation.mail_all.item = argument_item(client, item, &fault);
    operation.mail_all.count = count;
    operation.mail_all.has_tags = client->requests.next.has_tags;
    operation.mail_all.tags = argument_tags(client);
    operation.mail_all.data = argument_data(client);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_remove_any(CofferClient *client, CofferTarget from, const char *kind,
        int64_t count) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_REMOVE_ANY};
    operation.remove_any.from = private_target(from);
    operation.remove_any.kind = slice_of(kind);
    operation.remove_any.count = count;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_roll(CofferClient *client, const char *table, CofferOwner owner, int64_t times) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_ROLL};
    operation.roll.table = slice_of(table);
    operation.roll.owner = private_owner(owner);
    operation.roll.times = times;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_roll_pile(CofferClient *client, const char *table, int64_t times,
        int64_t seconds, bool is_public) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_ROLL_PILE};
    operation.roll_pile.table = slice_of(table);
    operation.roll_pile.times = times;
    operation.roll_pile.seconds = seconds;
    operation.roll_pile.is_public = is_public;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_roll_letter(CofferClient *client, const char *table, const char *player,
        const char *text, int64_t times) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_ROLL_LETTER};
    operation.roll_letter.table = slice_of(table);
    operation.roll_letter.player = slice_of(player);
    operation.roll_letter.text = slice_of(text);
    operation.roll_letter.times = times;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_allow_group(CofferClient *client, const char *chest, const char *group,
        int64_t verbs, const char *container, int64_t quota, int64_t period, int64_t seconds) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_ALLOW_GROUP};
    operation.allow_group.chest = slice_of(chest);
    operation.allow_group.group = slice_of(group);
    operation.allow_group.verbs = verbs ? verbs : -1;
    operation.allow_group.container = slice_of(container);
    operation.allow_group.quota = quota;
    operation.allow_group.period = period;
    operation.allow_group.seconds = seconds;
    operation.allow_group.with_session = client->requests.next.with_session;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_revoke_group(CofferClient *client, const char *chest, const char *group,
        const char *container) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_REVOKE_GROUP};
    operation.revoke_group.chest = slice_of(chest);
    operation.revoke_group.group = slice_of(group);
    operation.revoke_group.container = slice_of(container);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_join_group(CofferClient *client, const char *group, const char *player,
        int64_t seconds) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_JOIN_GROUP};
    operation.join_group.group = slice_of(group);
    operation.join_group.player = slice_of(player);
    operation.join_group.seconds = seconds;
    operation.join_group.with_session = client->requests.next.with_session;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_leave_group(CofferClient *client, const char *group, const char *player) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_LEAVE_GROUP};
    operation.leave_group.group = slice_of(group);
    operation.leave_group.player = slice_of(player);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_cancel_order_of(CofferClient *client, const char *player, int64_t order) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_CANCEL_ORDER_OF};
    operation.cancel_order_of.player = slice_of(player);
    operation.cancel_order_of.order = order;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_advance_clock(CofferClient *client, int64_t seconds) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_ADVANCE};
    operation.advance.seconds = seconds;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_sync(CofferClient *client) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_SYNC};
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_verify(CofferClient *client) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_SYNC};
    operation.sync.with_hash = true;
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_inspect(CofferClient *client, CofferOwner owner) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_INSPECT};
    operation.inspect.owner = private_owner(owner);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_supply(CofferClient *client, const char *item) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_SUPPLY};
    operation.supply.item = slice_of(item);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_list_online(CofferClient *client, const char *after) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_ONLINE};
    operation.online.after = slice_of(after);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_reload(CofferClient *client) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_RELOAD};
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_list_chests(CofferClient *client, const char *prefix, const char *after) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_CHESTS};
    operation.chests.prefix = slice_of(prefix);
    operation.chests.after = slice_of(after);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_list_rights(CofferClient *client, CofferOwner owner, const char *after) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_RIGHTS};
    operation.rights.owner = private_owner(owner);
    operation.rights.after = slice_of(after);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_list_stocks(CofferClient *client, const char *shop, CofferShopSide side,
        const char *after) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_STOCKS};
    operation.stocks.shop = slice_of(shop);
    operation.stocks.buys = side;
    operation.stocks.after = slice_of(after);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_list_flows(CofferClient *client, const char *item, const char *after) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_FLOWS};
    operation.flows.item = slice_of(item);
    operation.flows.after = slice_of(after);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_recount(CofferClient *client, const char *item) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_RECOUNT};
    operation.recount.item = slice_of(item);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_list_players(CofferClient *client, const char *prefix, const char *after) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_PLAYERS};
    operation.players.prefix = slice_of(prefix);
    operation.players.after = slice_of(after);
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_list_mailings(CofferClient *client) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_MAILINGS};
    return requests_make(client, &operation, fault);
}

CofferRequest coffer_list_group_rights(CofferClient *client, const char *chest, const char *after) {
    Reason fault = REASON_OK;
    Section operation = {.type = SECTION_GROUP_RIGHTS};
    operation.group_rights.chest = slice_of(chest);
    operation.group_rights.after = slice_of(after);
    return requests_make(client, &operation, fault);
}
