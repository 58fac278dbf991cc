// What programs built against the first release rely on. It must compile after any later coffer.h.
#define NUMBER(name, value) _Static_assert(name == value, #name);
#define SIZE(Type, size) _Static_assert(sizeof(Type) == size, #Type);
#define FIELD(Type, name, at, size) \
    _Static_assert(offsetof(Type, name) == at && sizeof((Type *)0)->name == size, #name);

NUMBER(COFFER_OK, 0)
NUMBER(COFFER_MALFORMED, 1)
NUMBER(COFFER_OUT_OF_RANGE, 2)
NUMBER(COFFER_BAD_NAME, 3)
NUMBER(COFFER_UNKNOWN_REQUEST, 4)
NUMBER(COFFER_NOT_ALLOWED, 5)
NUMBER(COFFER_UNKNOWN_ITEM, 6)
NUMBER(COFFER_UNKNOWN_RECIPE, 7)
NUMBER(COFFER_NO_SUCH_SLOT, 8)
NUMBER(COFFER_NOT_OPEN, 9)
NUMBER(COFFER_NO_SUCH_CHEST, 10)
NUMBER(COFFER_NO_SUCH_PLAYER, 11)
NUMBER(COFFER_ALREADY_EXISTS, 12)
NUMBER(COFFER_NOT_EMPTY, 13)
NUMBER(COFFER_NOT_ENOUGH, 14)
NUMBER(COFFER_NO_ROOM, 15)
NUMBER(COFFER_NOT_ACCEPTED, 16)
NUMBER(COFFER_OVER_CAP, 17)
NUMBER(COFFER_OCCUPIED, 18)
NUMBER(COFFER_CANNOT_DISCARD, 19)
NUMBER(COFFER_STALE_REVISION, 20)
NUMBER(COFFER_STALE_CATALOG, 21)
NUMBER(COFFER_ID_REUSED, 22)
NUMBER(COFFER_ID_TOO_OLD, 23)
NUMBER(COFFER_LIMIT_REACHED, 24)
NUMBER(COFFER_LOAD_FAILED, 25)
NUMBER(COFFER_BAD_CATALOG, 26)
NUMBER(COFFER_CANNOT_USE, 27)
NUMBER(COFFER_OUT_OF_REACH, 28)
NUMBER(COFFER_CANNOT_COMBINE, 29)
NUMBER(COFFER_NO_SUCH_STACK, 30)
NUMBER(COFFER_UNKNOWN_LAYOUT, 31)
NUMBER(COFFER_BAD_IMPORT, 32)
NUMBER(COFFER_NO_SUCH_CONSUMER, 33)
NUMBER(COFFER_MISSING_FLAG, 34)
NUMBER(COFFER_MISSING_TOOL, 35)
NUMBER(COFFER_KEY_REUSED, 36)
NUMBER(COFFER_EVENTS_GONE, 37)
NUMBER(COFFER_UNKNOWN_SHOP, 38)
NUMBER(COFFER_NOT_OFFERED, 39)
NUMBER(COFFER_PRICE_CHANGED, 40)
NUMBER(COFFER_SOLD_OUT, 41)
NUMBER(COFFER_BUSY, 42)
NUMBER(COFFER_CANCELLED, 43)
NUMBER(COFFER_NO_SUCH_LETTER, 44)
NUMBER(COFFER_NO_SUCH_RECORD, 45)
NUMBER(COFFER_ALREADY_UNDONE, 46)
NUMBER(COFFER_CANNOT_UNDO, 47)
NUMBER(COFFER_HELD_ELSEWHERE, 48)
NUMBER(COFFER_WRONG_VERSION, 64)
NUMBER(COFFER_BAD_PROOF, 65)
NUMBER(COFFER_BAD_TICKET, 66)
NUMBER(COFFER_TICKET_EXPIRED, 67)
NUMBER(COFFER_SERVER_FULL, 68)
NUMBER(COFFER_REPLACED, 69)
NUMBER(COFFER_KICKED, 70)
NUMBER(COFFER_ERASED, 71)
NUMBER(COFFER_SESSION_EXPIRED, 72)
NUMBER(COFFER_LOGGED_OUT, 73)
NUMBER(COFFER_RESUMED_ELSEWHERE, 74)
NUMBER(COFFER_SHUTTING_DOWN, 75)
NUMBER(COFFER_STORE_FAILED, 76)
NUMBER(COFFER_TOO_SLOW, 77)
NUMBER(COFFER_FLOODING, 78)
NUMBER(COFFER_NOT_READING, 79)
NUMBER(COFFER_BAD_MESSAGE, 80)
NUMBER(COFFER_WANTED_ELSEWHERE, 81)
NUMBER(COFFER_UNREACHABLE, 128)
NUMBER(COFFER_CONNECTION_LOST, 129)
NUMBER(COFFER_OUTCOME_UNKNOWN, 130)
NUMBER(COFFER_NOT_CONNECTED, 131)
NUMBER(COFFER_BAD_ADDRESS, 132)
NUMBER(COFFER_REASON_MAX, 255)
NUMBER(COFFER_PLAYER, 0)
NUMBER(COFFER_CREATIVE_PLAYER, 1)
NUMBER(COFFER_GAME, 2)
NUMBER(COFFER_TICKET_BYTES, 512)
NUMBER(COFFER_OFFLINE, 0)
NUMBER(COFFER_CONNECTING, 1)
NUMBER(COFFER_READY, 2)
NUMBER(COFFER_NEEDS_TICKET, 3)
NUMBER(COFFER_MERGED, 1)
NUMBER(COFFER_CHANGES_ONLY, 2)
NUMBER(COFFER_OWN, 0)
NUMBER(COFFER_NUMBERED, 0)
NUMBER(COFFER_NAMED, 1)
NUMBER(COFFER_LIST, 2)
NUMBER(COFFER_GRID, 3)
NUMBER(COFFER_OWNER_PLAYER, 0)
NUMBER(COFFER_OWNER_CHEST, 1)
NUMBER(COFFER_OWNER_MAILBOX, 2)
NUMBER(COFFER_OWNER_KIND_MAX, 255)
NUMBER(COFFER_ONE_STACK, 0)
NUMBER(COFFER_ONE_CONTAINER, 1)
NUMBER(COFFER_EVERYTHING, 2)
NUMBER(COFFER_EXCESS_LEFT, 0)
NUMBER(COFFER_EXCESS_REFUSED, 1)
NUMBER(COFFER_EXCESS_SPILLED, 2)
NUMBER(COFFER_EXCESS_MAILED, 3)
NUMBER(COFFER_SHOP_SELLS, 0)
NUMBER(COFFER_SHOP_BUYS, 1)
NUMBER(COFFER_EVENT_CONNECTED, 0)
NUMBER(COFFER_EVENT_DISCONNECTED, 1)
NUMBER(COFFER_EVENT_NEEDS_TICKET, 2)
NUMBER(COFFER_EVENT_ENDED, 3)
NUMBER(COFFER_EVENT_CATALOG, 4)
NUMBER(COFFER_EVENT_ANSWER, 5)
NUMBER(COFFER_EVENT_SNAPSHOT, 6)
NUMBER(COFFER_EVENT_CONTAINER_CHANGED, 7)
NUMBER(COFFER_EVENT_ITEM_ADDED, 8)
NUMBER(COFFER_EVENT_ITEM_REMOVED, 9)
NUMBER(COFFER_EVENT_TOTAL_CHANGED, 10)
NUMBER(COFFER_EVENT_CHEST_OPENED, 11)
NUMBER(COFFER_EVENT_CHEST_CLOSED, 12)
NUMBER(COFFER_EVENT_CUE, 13)
NUMBER(COFFER_EVENT_GRAB, 14)
NUMBER(COFFER_EVENT_PLACE, 15)
NUMBER(COFFER_EVENT_SHOWN, 16)
NUMBER(COFFER_EVENT_HIDDEN, 17)
NUMBER(COFFER_EVENT_LAYOUT, 18)
NUMBER(COFFER_EVENT_TIER_CHANGED, 19)
NUMBER(COFFER_EVENT_TAG_CHANGED, 20)
NUMBER(COFFER_EVENT_BROKE, 21)
NUMBER(COFFER_EVENT_SELECTED, 22)
NUMBER(COFFER_EVENT_FLAGS_CHANGED, 23)
NUMBER(COFFER_EVENT_FOLLOW_ENDED, 24)
NUMBER(COFFER_EVENT_TRADE_ASKED, 25)
NUMBER(COFFER_EVENT_TRADE_CHANGED, 26)
NUMBER(COFFER_EVENT_TRADE_ENDED, 27)
NUMBER(COFFER_EVENT_MAIL, 28)
NUMBER(COFFER_EVENT_USED, 64)
NUMBER(COFFER_EVENT_DROPPED, 65)
NUMBER(COFFER_EVENT_EXPIRED, 66)
NUMBER(COFFER_EVENT_EMPTIED, 67)
NUMBER(COFFER_EVENT_CRAFTED, 68)
NUMBER(COFFER_EVENT_NOTED, 69)
NUMBER(COFFER_EVENT_PLAYER_ARRIVED, 128)
NUMBER(COFFER_EVENT_PLAYER_LEFT, 129)
NUMBER(COFFER_EVENT_PLAYER_OPENED, 130)
NUMBER(COFFER_EVENT_PLAYER_CLOSED, 131)
NUMBER(COFFER_CUE_NONE, 0)
NUMBER(COFFER_CUE_PICKUP, 1)
NUMBER(COFFER_CUE_EQUIP, 2)
NUMBER(COFFER_CAUSE_JOIN, 0)
NUMBER(COFFER_CAUSE_PERIODIC, 1)
NUMBER(COFFER_CAUSE_REQUEST, 2)
NUMBER(COFFER_CAUSE_REFUSAL, 3)
NUMBER(COFFER_CAUSE_OTHER, 4)

#if INTPTR_MAX == INT64_MAX
SIZE(CofferSlot, 24)
FIELD(CofferSlot, inventory, 0, 8)
FIELD(CofferSlot, container, 8, 8)
FIELD(CofferSlot, index, 16, 8)
SIZE(CofferStack, 40)
FIELD(CofferStack, item, 0, 8)
FIELD(CofferStack, count, 8, 8)
FIELD(CofferStack, serial, 16, 8)
FIELD(CofferStack, traits, 24, 8)
FIELD(CofferStack, is_turned, 32, 1)
SIZE(CofferTag, 16)
FIELD(CofferTag, name, 0, 8)
FIELD(CofferTag, value, 8, 8)
SIZE(CofferOwner, 16)
FIELD(CofferOwner, kind, 0, 4)
FIELD(CofferOwner, name, 8, 8)
SIZE(CofferTarget, 48)
FIELD(CofferTarget, owner, 0, 16)
FIELD(CofferTarget, serial, 16, 8)
FIELD(CofferTarget, container, 24, 8)
FIELD(CofferTarget, index, 32, 8)
FIELD(CofferTarget, extent, 40, 4)
SIZE(CofferAmount, 16)
FIELD(CofferAmount, item, 0, 8)
FIELD(CofferAmount, count, 8, 8)
FIELD(CofferTrade, partner, 0, 8)
FIELD(CofferTrade, revision, 8, 8)
FIELD(CofferTrade, has_accepted, 16, 1)
FIELD(CofferTrade, partner_has_accepted, 17, 1)
SIZE(CofferSearch, 120)
FIELD(CofferSearch, since_ms, 0, 8)
FIELD(CofferSearch, until_ms, 8, 8)
FIELD(CofferSearch, by, 16, 8)
FIELD(CofferSearch, owner, 24, 16)
FIELD(CofferSearch, item, 40, 8)
FIELD(CofferSearch, after, 48, 8)
SIZE(CofferRecordId, 16)
FIELD(CofferRecordId, number, 0, 8)
FIELD(CofferRecordId, unix_ms, 8, 8)
FIELD(CofferEvent, type, 0, 4)
FIELD(CofferEvent, reason, 4, 4)
FIELD(CofferEvent, cue, 8, 4)
FIELD(CofferEvent, cause, 12, 4)
FIELD(CofferEvent, request, 16, 8)
FIELD(CofferEvent, slot, 24, 24)
FIELD(CofferEvent, item, 48, 8)
FIELD(CofferEvent, count, 56, 8)
FIELD(CofferEvent, value, 64, 8)
FIELD(CofferEvent, leftover, 72, 8)
FIELD(CofferEvent, serial, 80, 8)
FIELD(CofferEvent, text, 88, 8)
FIELD(CofferEvent, inspected, 96, 8)
FIELD(CofferEvent, stack, 104, 40)
FIELD(CofferEvent, player, 144, 8)
FIELD(CofferEvent, chest, 152, 8)
FIELD(CofferEvent, bytes, 160, 8)
FIELD(CofferEvent, size, 168, 8)
FIELD(CofferEvent, is_repeated, 176, 1)
FIELD(CofferEntry, name, 0, 8)
FIELD(CofferEntry, seconds, 8, 8)
FIELD(CofferEntry, is_public, 16, 1)
FIELD(CofferEntry, with_session, 17, 1)
FIELD(CofferEntry, value, 24, 8)
FIELD(CofferEntry, leftover, 32, 8)
FIELD(CofferLetter, number, 0, 8)
FIELD(CofferLetter, unix_ms, 8, 8)
FIELD(CofferLetter, sender, 16, 8)
FIELD(CofferLetter, text, 24, 8)
FIELD(CofferLetter, stacks, 32, 8)
FIELD(CofferRecord, id, 0, 16)
FIELD(CofferRecord, by, 16, 8)
FIELD(CofferRecord, by_game, 24, 1)
FIELD(CofferRecord, cause, 32, 8)
FIELD(CofferRecord, key, 40, 8)
FIELD(CofferRecord, undone_by, 48, 8)
FIELD(CofferRecord, world, 56, 8)
FIELD(CofferMove, from, 0, 16)
FIELD(CofferMove, to, 16, 16)
FIELD(CofferMove, item, 32, 8)
FIELD(CofferMove, serial, 40, 8)
FIELD(CofferMove, count, 48, 8)
FIELD(CofferFlow, item, 0, 8)
FIELD(CofferFlow, cause, 8, 8)
FIELD(CofferFlow, made, 16, 8)
FIELD(CofferFlow, destroyed, 24, 8)
#endif

const char *coffer_version(void);
const char *coffer_reason_name(CofferReason);
const char *coffer_reason_text(CofferReason);
const char *coffer_dev_secret(void);
CofferReason coffer_make_ticket(char *, const char *, const char *, CofferRole, int64_t);
CofferClient *coffer_create(void);
void coffer_destroy(CofferClient *);
CofferReason coffer_connect(CofferClient *, const char *, const char *);
CofferReason coffer_set_ticket(CofferClient *, const char *);
void coffer_reconnect(CofferClient *);
void coffer_disconnect(CofferClient *);
CofferState coffer_state(const CofferClient *);
void coffer_set_timeout(CofferClient *, int64_t);
void coffer_set_updates(CofferClient *, unsigned);
int64_t coffer_socket(const CofferClient *);
int64_t coffer_tag(CofferStack, const char *);
CofferTag coffer_tag_at(CofferStack, size_t);
int64_t coffer_bag_length(CofferStack);
CofferStack coffer_bag_stack(CofferStack, int64_t);
double coffer_stack_weight(CofferStack);
CofferStack coffer_confirmed(const CofferClient *, CofferSlot);
CofferStack coffer_predicted(CofferClient *, CofferSlot);
int64_t coffer_predicted_count(CofferClient *, int64_t, const CofferItem *);
double coffer_predicted_weight(CofferClient *, int64_t);
CofferSlot coffer_predicted_belt(CofferClient *, int64_t);
CofferSlot coffer_predicted_hand(CofferClient *);
bool coffer_has_flag(const CofferClient *, const char *);
const CofferInventory *coffer_inventory(const CofferClient *, int64_t);
int64_t coffer_opened(const CofferClient *, size_t);
int64_t coffer_find_chest(const CofferClient *, const char *);
int64_t coffer_shown(const CofferClient *, size_t);
const char *coffer_inventory_name(const CofferInventory *);
bool coffer_inventory_is_chest(const CofferInventory *);
const char *coffer_inventory_layout(const CofferInventory *);
int64_t coffer_inventory_revision(const CofferInventory *);
int64_t coffer_count(const CofferInventory *, const CofferItem *);
size_t coffer_totals(const CofferInventory *, CofferStack *, size_t);
double coffer_weight(const CofferInventory *);
const char *coffer_weight_tier(const CofferInventory *);
int64_t coffer_belt_length(const CofferInventory *);
CofferSlot coffer_belt(const CofferInventory *, int64_t);
CofferSlot coffer_hand(const CofferInventory *);
int64_t coffer_hotbar_length(const CofferInventory *);
const char *coffer_export(CofferClient *, const CofferInventory *);
const CofferContainer *coffer_container(const CofferInventory *, size_t);
const CofferContainer *coffer_find_container(const CofferInventory *, const char *);
const char *coffer_container_key(const CofferContainer *);
int64_t coffer_container_capacity(const CofferContainer *);
int64_t coffer_container_length(const CofferContainer *);
CofferShape coffer_container_shape(const CofferContainer *);
int64_t coffer_grid_width(const CofferContainer *);
int64_t coffer_grid_corner(const CofferContainer *, int64_t);
double coffer_container_weight(const CofferContainer *);
double coffer_container_max_weight(const CofferContainer *);
const char *coffer_container_tier(const CofferContainer *);
const char *coffer_category(const CofferContainer *, const CofferItem *);
bool coffer_container_is_bank(const CofferContainer *);
bool coffer_container_is_take_only(const CofferContainer *);
bool coffer_container_is_locked(const CofferContainer *);
CofferStack coffer_container_stack(const CofferContainer *, int64_t);
const char *coffer_slot_name(const CofferContainer *, int64_t);
int64_t coffer_find_slot(const CofferContainer *, const char *);
const CofferItem *coffer_item(const CofferClient *, size_t);
const CofferItem *coffer_find_item(const CofferClient *, const char *);
const char *coffer_item_key(const CofferItem *);
const char *coffer_item_name(const CofferItem *);
const char *coffer_item_description(const CofferItem *);
const char *coffer_item_icon(const CofferItem *);
const char *coffer_item_type(const CofferItem *);
const char *coffer_item_equip(const CofferItem *);
const char *coffer_item_data(const CofferItem *);
const char *coffer_item_use_text(const CofferItem *);
const char *coffer_item_slot_tag(const CofferItem *, size_t);
CofferTag coffer_item_starting_tag(const CofferItem *, size_t);
double coffer_item_weight(const CofferItem *);
int64_t coffer_item_width(const CofferItem *);
int64_t coffer_item_height(const CofferItem *);
int64_t coffer_item_bag_slots(const CofferItem *);
bool coffer_item_can_use(const CofferItem *);
bool coffer_item_is_bound(const CofferItem *);
int64_t coffer_item_id(const CofferItem *);
int64_t coffer_item_max_stack(const CofferItem *);
bool coffer_item_can_discard(const CofferItem *);
bool coffer_item_is_placeholder(const CofferItem *);
const char *coffer_recipe(const CofferClient *, size_t);
CofferStack coffer_recipe_input(const CofferClient *, const char *, size_t);
CofferStack coffer_recipe_output(const CofferClient *, const char *, size_t);
CofferStack coffer_recipe_tool(const CofferClient *, const char *, size_t);
const char *coffer_recipe_flag(const CofferClient *, const char *, size_t);
int64_t coffer_craftable(const CofferClient *, const char *);
bool coffer_can_combine(const CofferClient *, const CofferItem *, const CofferItem *);
const char *coffer_catalog_text(CofferClient *);
CofferReason coffer_offer_catalog(CofferClient *, const char *);
void coffer_guard(CofferClient *, int64_t, int64_t);
void coffer_with_tags(CofferClient *, const CofferTag *, size_t);
void coffer_dry_run(CofferClient *);
void coffer_with_key(CofferClient *, const char *);
void coffer_with_note(CofferClient *, const void *, size_t);
void coffer_with_session(CofferClient *);
size_t coffer_pending(const CofferClient *);
CofferRequest coffer_click(CofferClient *, CofferSlot);
CofferRequest coffer_right_click(CofferClient *, CofferSlot);
CofferRequest coffer_shift_click(CofferClient *, CofferSlot, int64_t);
CofferRequest coffer_double_click(CofferClient *, CofferSlot, int64_t);
CofferRequest coffer_drag(CofferClient *, const CofferSlot *, size_t, bool);
CofferRequest coffer_move(CofferClient *, CofferSlot, CofferSlot);
CofferRequest coffer_move_some(CofferClient *, CofferSlot, CofferSlot, int64_t);
CofferRequest coffer_move_turned(CofferClient *, CofferSlot, CofferSlot);
CofferRequest coffer_turn(CofferClient *, CofferSlot);
CofferRequest coffer_use(CofferClient *, CofferSlot);
CofferRequest coffer_use_at(CofferClient *, CofferSlot, const void *, size_t);
CofferRequest coffer_combine(CofferClient *, CofferSlot, CofferSlot);
CofferRequest coffer_set_belt(CofferClient *, int64_t, CofferSlot);
CofferRequest coffer_clear_belt(CofferClient *, int64_t);
CofferRequest coffer_press(CofferClient *, int64_t);
CofferRequest coffer_press_at(CofferClient *, int64_t, const void *, size_t);
CofferRequest coffer_select(CofferClient *, int64_t);
CofferRequest coffer_hotbar_swap(CofferClient *, CofferSlot, int64_t);
CofferRequest coffer_drop(CofferClient *, CofferSlot);
CofferRequest coffer_drop_some(CofferClient *, CofferSlot, int64_t);
CofferRequest coffer_pick_up(CofferClient *, const char *);
CofferRequest coffer_discard(CofferClient *, CofferSlot);
CofferRequest coffer_discard_some(CofferClient *, CofferSlot, int64_t);
CofferRequest coffer_sort(CofferClient *, int64_t, const char *);
CofferRequest coffer_take_all(CofferClient *, int64_t);
CofferRequest coffer_deposit_all(CofferClient *, int64_t);
CofferRequest coffer_quick_stack(CofferClient *, int64_t);
CofferRequest coffer_craft(CofferClient *, const char *, int64_t);
CofferRequest coffer_craft_max(CofferClient *, const char *);
CofferRequest coffer_open(CofferClient *, const char *);
CofferRequest coffer_close(CofferClient *, int64_t);
CofferRequest coffer_add(CofferClient *, CofferOwner, const char *, int64_t);
CofferRequest coffer_add_exact(CofferClient *, CofferOwner, const char *, int64_t);
CofferRequest coffer_remove(CofferClient *, CofferOwner, const char *, int64_t);
CofferRequest coffer_set_slot(CofferClient *, CofferOwner, const char *, int64_t, const char *, int64_t);
CofferRequest coffer_create_chest(CofferClient *, const char *, const char *, int64_t, bool);
CofferRequest coffer_ensure_chest(CofferClient *, const char *, const char *, int64_t, bool);
CofferRequest coffer_destroy_chest(CofferClient *, const char *, bool);
CofferRequest coffer_destroy_chest_into(CofferClient *, const char *, CofferOwner);
CofferRequest coffer_allow_chest(CofferClient *, const char *, const char *, int64_t);
CofferRequest coffer_revoke_chest(CofferClient *, const char *, const char *);
CofferRequest coffer_set_public(CofferClient *, const char *, bool);
CofferRequest coffer_add_to(CofferClient *, CofferTarget, const char *, int64_t, CofferExcess);
CofferRequest coffer_remove_from(CofferClient *, CofferTarget, const char *, int64_t);
void coffer_keep_bound(CofferClient *);
void coffer_keep(CofferClient *, const char *);
CofferRequest coffer_transfer(CofferClient *, CofferTarget, CofferTarget);
CofferRequest coffer_transfer_some(CofferClient *, CofferTarget, CofferTarget, int64_t);
CofferRequest coffer_clear(CofferClient *, CofferTarget);
CofferRequest coffer_spill(CofferClient *, CofferTarget, int64_t);
CofferRequest coffer_collect(CofferClient *, const char *, const char *);
CofferRequest coffer_craft_in(CofferClient *, CofferOwner, const char *, int64_t);
CofferRequest coffer_craft_max_in(CofferClient *, CofferOwner, const char *);
void coffer_begin_batch(CofferClient *);
CofferRequest coffer_send_batch(CofferClient *);
CofferRequest coffer_spend(CofferClient *, CofferTarget, int64_t);
CofferRequest coffer_spend_all(CofferClient *, CofferTarget);
CofferRequest coffer_set_tag(CofferClient *, CofferTarget, const char *, int64_t);
CofferRequest coffer_change_tag(CofferClient *, CofferTarget, const char *, int64_t);
CofferRequest coffer_set_layout(CofferClient *, const char *, const char *);
CofferRequest coffer_import(CofferClient *, CofferOwner, const char *, size_t);
CofferRequest coffer_allow_bank(CofferClient *, const char *, const char *, int64_t);
CofferRequest coffer_revoke_bank(CofferClient *, const char *, const char *);
CofferRequest coffer_allow_flag(CofferClient *, const char *, const char *, int64_t);
CofferRequest coffer_revoke_flag(CofferClient *, const char *, const char *);
CofferRequest coffer_make_pile(CofferClient *, const char *, int64_t, int64_t, bool);
CofferRequest coffer_show(CofferClient *, CofferOwner, const char *);
CofferRequest coffer_hide(CofferClient *, CofferOwner, const char *);
CofferRequest coffer_listen(CofferClient *, const char *);
CofferRequest coffer_replay(CofferClient *, const char *, int64_t);
CofferRequest coffer_confirm(CofferClient *, const char *, int64_t);
CofferRequest coffer_forget_consumer(CofferClient *, const char *);
CofferRequest coffer_follow(CofferClient *, CofferOwner);
CofferRequest coffer_unfollow(CofferClient *, CofferOwner);
const CofferInventory *coffer_followed(const CofferClient *, CofferOwner);
CofferRequest coffer_take_over(CofferClient *);
CofferRequest coffer_list_online(CofferClient *, const char *);
CofferRequest coffer_list_chests(CofferClient *, const char *, const char *);
CofferRequest coffer_list_rights(CofferClient *, CofferOwner, const char *);
CofferRequest coffer_kick(CofferClient *, const char *);
CofferRequest coffer_erase(CofferClient *, const char *);
CofferRequest coffer_reload(CofferClient *);
CofferRequest coffer_inspect(CofferClient *, CofferOwner);
CofferRequest coffer_supply(CofferClient *, const char *);
CofferRequest coffer_sync(CofferClient *);
CofferRequest coffer_verify(CofferClient *);
const char *coffer_shop(const CofferClient *, size_t);
const CofferItem *coffer_shop_item(const CofferClient *, const char *, CofferShopSide, size_t);
size_t coffer_price(const CofferClient *, const char *, CofferShopSide, const char *, CofferAmount *, size_t);
bool coffer_is_at_shop(const CofferClient *, const char *);
CofferRequest coffer_buy(CofferClient *, const char *, const char *, int64_t, const CofferAmount *, size_t);
CofferRequest coffer_sell(CofferClient *, const char *, CofferSlot, const char *, int64_t, const CofferAmount *, size_t);
CofferRequest coffer_list_stocks(CofferClient *, const char *, CofferShopSide, const char *);
CofferRequest coffer_allow_shop(CofferClient *, const char *, const char *, int64_t);
CofferRequest coffer_revoke_shop(CofferClient *, const char *, const char *);
CofferRequest coffer_restock(CofferClient *, const char *, CofferShopSide, const char *, int64_t);
const CofferTrade *coffer_trade(const CofferClient *);
CofferStack coffer_own_offer(const CofferClient *, size_t);
CofferStack coffer_partner_offer(const CofferClient *, size_t);
CofferSlot coffer_own_offer_slot(const CofferClient *, size_t);
CofferRequest coffer_ask_trade(CofferClient *, const char *);
CofferRequest coffer_offer_trade(CofferClient *, CofferSlot, int64_t);
CofferRequest coffer_accept_trade(CofferClient *, int64_t);
CofferRequest coffer_cancel_trade(CofferClient *);
CofferRequest coffer_mail(CofferClient *, const char *, const char *, CofferSlot);
CofferRequest coffer_mail_some(CofferClient *, const char *, const char *, CofferSlot, int64_t);
CofferRequest coffer_mail_new(CofferClient *, const char *, const char *, const char *, int64_t);
CofferRequest coffer_mail_from(CofferClient *, const char *, const char *, CofferTarget);
CofferRequest coffer_list_letters(CofferClient *, const char *);
CofferRequest coffer_claim(CofferClient *, int64_t);
CofferRequest coffer_history(CofferClient *, const CofferSearch *);
CofferRequest coffer_list_flows(CofferClient *, const char *, const char *);
CofferRequest coffer_undo(CofferClient *, const CofferRecordId *, size_t);
const CofferEntry *coffer_entry(const CofferEvent *, size_t);
const CofferLetter *coffer_letter(const CofferEvent *, size_t);
const CofferRecord *coffer_record(const CofferEvent *, size_t);
const CofferMove *coffer_record_move(const CofferEvent *, size_t, size_t);
const CofferFlow *coffer_flow(const CofferEvent *, size_t);
bool coffer_search_on(const CofferEvent *, CofferSearch *);
const CofferEvent *coffer_poll(CofferClient *);
void coffer_frame(CofferClient *);
void coffer_set_quiet_frames(CofferClient *, int64_t);
void coffer_set_sounds(CofferClient *, bool);
