// What the model's operations are made of.
#ifndef COFFER_SIM_TURN_H
#define COFFER_SIM_TURN_H

#include "model.h"

enum { BAG_ROOM = 4, SLOTS_OF_A_PILE = 64 };

typedef struct {
    Box box;
    int index;
} Slot;

// One operation, while it runs.
typedef struct {
    Model *model;
    const Asker *asker;
    const Envelope *envelope;
    const Ask *ask;
    Outcome outcome;
    Slot last_filled;
    bool has_later_step;
    int64_t letter_seconds; // for a letter that it posts; 0 for the catalog's
} Turn;

// The part of a holder that a target names.
typedef struct {
    int holder;
    Extent extent;
    Slot slot; // only its box for a container
} Region;

typedef LIST(Lot) Lots;

typedef struct {
    Slot slot;
    int64_t count;
} Portion;

typedef LIST(Portion) Portions;

// With duties, these narrow the add rule. The last is the first of a bit for each rack.
enum {
    BESIDE_HOTBAR = 2 * FOR_HOLDING,
    ONLY_HOTBAR = 4 * FOR_HOLDING,
    BUT_FOR_RACK = 8 * FOR_HOLDING
};

// Notes for coverage that the transaction has met the rule, if it has.
static inline void note_rule(Model *model, Rule rule, bool is_met) {
    model->rarities.rules[rule] |= is_met;
}

// journal.c. Whatever a refusal or a dry run must undo is written through these.
void remember(Model *model, void *at, size_t size);
#define REMEMBER(model, place) remember((model), &(place), sizeof(place))
void write_lot(Model *model, int holder, Rack *rack, Lot *at, Lot lot);
void write_slot(Model *model, const Slot *slot, Lot lot);
void undo_to(Model *model, size_t edit_count);
// What the lot in that place was at the transaction's start.
Lot lot_as_it_was(const Model *model, const Lot *lot);
// With a NULL rack, whether any of the holder's has.
bool has_changed(const Model *model, int holder, const Rack *rack);
// The same, whatever its upheaval.
bool has_changed_slots(const Model *model, int holder, const Rack *rack);
// Both are about the open transaction. The first gives NULL if there is none, and the second makes
// it.
const Upheaval *upheaval_of(const Model *model, int holder);
Upheaval *upheave(Model *model, int holder);
Rack *new_rack(Model *model, int room);
// A copy of a bag's contents as they were at the transaction's start, or NULL if there were none.
Rack *contents_as_they_were(Model *model, const Rack *contents);

// lots.c
bool lots_are_equal(const Lot *a, const Lot *b);
bool lots_are_alike(const Model *model, const Lot *a, const Lot *b);
bool has_contents(const Lot *lot);
// Without tags and data.
bool is_plain(const Lot *lot);
// Whether the test holds for it, or for a stack anywhere inside it.
bool has_within(const Model *model, const Lot *lot,
                bool (*test)(const Model *model, const Lot *lot));
// How many bags with contents lie one within the other.
int depth_of(const Lot *lot);
bool exceeds_max_tags(const Model *model, const Lot *lot);
void lower_to_max_tags(const Model *model, Lot *lot);
// For a lot whose tags or data have changed.
void drop_needless_identity(const Model *model, Lot *lot, const Lot *before);
Lot new_units(const Model *model, Dose dose);
Lot turned_over(const Model *model, Lot lot);
void give_identity(Model *model, Lot *lot);

// boxes.c
Lot *lot_in(const Slot *slot);
// The one container of a chest without a layout.
Box plain_box(const Model *model, int chest);
Box bag_box(const Model *model, int holder, const Lot *bag);
// The container that a request means by naming none.
int usual_rack(const LayoutRule *layout);
bool find_box(Model *model, int holder, Slice name, Box *box);
Reason find_slot(Model *model, int holder, Slice container, int64_t index, Slot *slot);
Slot cursor_of(const Turn *turn);
// NOBODY unless it is the asker's own inventory or an open chest.
int holder_reached(const Turn *turn, int64_t handle);
// A player's places, each as the very cell that it names, or as the slot of the stack that covers
// it.
Reason find_cells(const Turn *turn, const Place *places, int count, Slot *slots);
Reason find_places(const Turn *turn, const Place *places, int count, Slot *slots);
bool is_in_reach(const Box *box);
bool is_carried(const Box *box);

// binding.c
// To a name, or by its item.
bool is_bound(const Model *model, const Lot *lot);
bool is_at_home(const Model *model, int holder, int name);
// Whether all that is bound in the lot may lie with the holder.
bool may_hold(Model *model, int holder, const Lot *lot);
// For what may not be dropped, offered or mailed by a player.
bool holds_anything_bound(Model *model, const Lot *lot);
// The lot, bound if it would bind on coming into that slot.
Lot as_arriving(const Model *model, const Slot *slot, Lot lot);
// The same for a lot that does come, with all inside it.
Lot bind_on_arrival(Model *model, const Slot *slot, Lot lot);
void bind_on_drawing(Model *model, const Slot *slot);

// burdens.c. How many more of the lot's units the weight, the caps and the cursor leave room for.
int64_t room_by_limits(Model *model, const Box *box, const Lot *lot);
// Whether it is a bag with contents for which the caps alone leave no room.
bool caps_refuse_bag(Model *model, const Box *box, const Lot *lot);

// room.c
bool takes(Model *model, const Slot *slot, const Lot *lot);
int64_t cap_of(const Model *model, const Slot *slot, const Lot *lot);
int covering_slot(const Model *model, const Slot *cell);
// Whether the lot would lie on free cells, with its corner in the slot.
bool fits_on_cells(const Model *model, const Slot *slot, const Lot *lot);
int64_t room_for(Model *model, const Slot *slot, const Lot *lot);
// Why an empty slot cannot have all of the lot.
Reason check_whole(Model *model, const Slot *slot, const Lot *lot);

// flow.c. A lot that is passed by pointer is in no slot, and keeps what is not put down.
Lot lift(Model *model, const Slot *from, int64_t most);
// The slot's stack as it would be once lifted.
Lot as_leaving(const Slot *from);
// Writes the lot with the serial that it must have, and without the marks that it must not.
void lay_in(Model *model, const Slot *slot, Lot lot);
// Puts down that many units, whatever the slot's rules.
void put_down(Model *model, Lot *lot, const Slot *to, int64_t count);
int64_t pour_into(Model *model, Lot *lot, const Slot *to);
int64_t pour_between(Model *model, const Slot *from, const Slot *to, int64_t most, bool turns);
// The add rule. These return the last slot filled, whose key is NULL if there is none.
Slot add_to_box(Model *model, Lot *lot, const Box *box);
Slot add_to_boxes(Model *model, Lot *lot, const Box *boxes, int count);
Slot add_to_holder(Model *model, Lot *lot, int holder, int duties);
void send_to_holder(Model *model, const Slot *from, int64_t most, int holder, int duties);
void send_all(Model *model, int chest, int heir);
// Counts the lot as made, or as destroyed for a sign of -1.
void account_for(Model *model, const Lot *lot, int64_t sign);
// Takes the belt and the hand from the lot and all inside it.
void unmark(Model *model, int holder, Lot *lot);
Slot create(Model *model, Lot *wanted, int holder);
void destroy(Model *model, const Slot *slot, int64_t most);
// Returns whether there was enough.
bool consume(Model *model, Dose wanted, int holder, int duties);
// The order in which units are spent.
typedef enum { GRADE_PLAIN, GRADE_ORDINARY, GRADE_SPECIAL, GRADES } Grade;
Grade grade_of(const Model *model, const Lot *lot);
// Takes from the slot, if its stack is of the wanted item and that grade. `has_spared` starts each
// grade's round as false.
void consume_from(Model *model, Dose *wanted, const Slot *slot, Grade grade, bool *has_spared);
// Destroys all that the holder has. Returns whether there was anything.
bool clear_out(Model *model, int holder);

// clicks.c
Reason swap_lots(Model *model, const Slot *from, const Slot *to, bool turns);
// What a click with a held stack and a move have in common.
Reason carry_over(Model *model, const Slot *from, const Slot *to, int64_t most, bool turns);

// refitting.c
void keep_past_the_end(Model *model, int player, Lot *lot);
// False if the layout lacks the container. The index is its capacity if it lacks the slot.
bool find_position(Model *model, int holder, int rack, int position, Slot *slot);
// For a holder whose every slot is about to be written. `layout` is NOBODY to keep theirs.
void refit(Model *model, int holder, int layout);
// Of two stacks that claim one belt slot or the hand, the first keeps it.
void fit_belt(Model *model, int player);

// targets.c. The first also checks the guards.
Reason find_guarded_region(const Turn *turn, Target target, Region *region);
Reason find_region(const Turn *turn, Target target, Region *region);
// One that is filled, of a holder who exists.
Reason find_stack(const Turn *turn, Target target, Slot *slot);
Slot add_to_region(Model *model, Lot *lot, const Region *region);

// processes.c
int64_t first_due_ms(Model *model, int party);
// Follows each change to a holder that exists.
void tend_crafts(Model *model, int holder);

// agendas.c. No request may meet a party that has yet to catch up.
void note_met(Model *model, int party);
// Ends a transaction.
void update_agendas(Model *model);
// For a change that is no transaction.
void update_agenda(Model *model, int party);
// The time of the last change to the party, which is due for whatever waited for that.
int64_t changed_ms(const Model *model, int party);

// ageing.c
int slowing_in(const Box *box);
// The age of the units once they are in a slot with that slowing, where they join `there` unless
// that is empty.
LotAge age_on_arrival(Model *model, const Lot *units, const Lot *there, int slowing);
// For a bag that is put into such a slot. `holder` is NOBODY for a letter.
void age_contents(Model *model, int holder, const Lot *bag, int slowing);
typedef LIST(LotAge) LotAges;
// None for an empty list.
LotAge worst_of_ages(const Model *model, const LotAges *ages);
// No fresher than new units of the item.
LotAge capped_age(const Model *model, const Lot *units);

// holding.c
// The number of the container that held units count towards.
int origin_of(const Model *model, const Box *box);
bool names_held_units(Slice container);
void list_held(Model *model, int player, const CraftOrder *order, Boxes *boxes);
void hold_portions(Model *model, int player, CraftOrder *order, const Portions *portions);
// As far as they have room. Returns whether any had.
bool return_held(Model *model, int player, const CraftOrder *order);

// ordering.c
// For a player's craft of a timed recipe, once their flags are checked.
Reason place_order(Turn *turn, const RecipeRule *recipe, int64_t times, bool up_to);
// NULL if the catalog has none with that key.
const RecipeRule *recipe_keyed(const Edition *edition, const char *key);
// The caller may write to it.
CraftQueue *queue_to_change(Model *model, int holder);
void clear_queue(Model *model, int holder);
void cancel_order(Model *model, int player, CraftOrder *order);
void drop_empty_orders(Model *model, int player);

// queues.c and furnaces.c: the process `crafting`, for players and for chests.
int64_t queue_work_due_ms(Model *model, int player);
// When its next craft ends, room or not.
int64_t next_craft_ms(Model *model, int player);
void work_on_queue(Model *model, int player);
int64_t furnace_work_due_ms(Model *model, int chest);
void work_on_furnace(Model *model, int chest);
// These two follow each change to the holder.
void tend_queue(Model *model, int player);
void tend_furnace(Model *model, int chest);

// The process that follows a new catalog, for stacks that it has left with the wrong pace.
int64_t ageing_due_ms(Model *model, int party);
void age_anew(Model *model, int party);

// aged_stacks.c
// The caller frees the list.
AgedStacks list_aged(const Model *model, int party);
// Of the item's stacks that were in the slots which the open transaction has changed.
LotAge worst_age_touched(const Model *model, int item);

// spoiling.c
int64_t spoiling_due_ms(Model *model, int party);
void spoil_what_is_due(Model *model, int party);
// Only what is left at the transaction's end gets a serial.
void number_products(Model *model, int party);
// Whether some item that would fit the slot spoils, sooner or later, into that of the lot.
bool may_have_spoilt_in(Model *model, const Slot *slot, const Lot *lot);

// rights.c
Grant new_grant(const Turn *turn, int64_t seconds, bool with_session);
void write_grant(Model *model, Grant *at, Grant grant);

// grants.c. Ends an erased player's rights and counts.
void forget_grantee(Model *model, int chest, int player);

// leaves.c. Whether the asker has no verb on what that name would mean there.
bool is_out_of_sight(const Turn *turn, int holder, Slice container);

// verbs.c. The first comes before the swap.
void note_swap(Model *model, const Slot *from, const Slot *to);
// How much of the slot's stack a request that does as much as it may can take.
int64_t most_to_withdraw(const Turn *turn, const Slot *slot);
Reason check_may_take_all(const Turn *turn, int chest);
// For the add rule, so that it fills only where the asker may deposit.
Reason find_duties_to_fill(const Turn *turn, int holder, int *duties);
// After a player's operation has succeeded by its own rules. It also counts the withdrawals.
Reason judge_verbs(const Turn *turn);

// batches.c
Reason run_steps(const Turn *batch, const Envelope *envelope, Verdict *verdict);

// model.c
void begin_transaction(Model *model);
// `player` is whom its events are charged to, or NOBODY.
void commit_transaction(Model *model, int player, LedgerRecord head);
bool is_known_operation(int type);
bool may_be_a_step(int type);
Reason run_operation(Turn *turn);

// meaning.c. NULL unless the operation names an item by its id.
int64_t *item_named_by(Section *operation);
// Gives an operation that was made under an earlier edition the present ids, or refuses it.
Reason reread(const Turn *turn, Section *operation);

// names.c. For a player who is about to be made, or to be sent a letter by the game.
Reason check_spelling(const Turn *turn, int player);
// Ends what others hold under the name of a player who is erased.
void disinherit(Model *model, int player);

// erasing.c. For a player who is about to be wiped.
void note_erasure(Model *model, int player);
// After the transaction, whose own record has their name too.
void close_erasure(Model *model);

// keys.c. The first returns whether the key is known, and has then written the verdict.
bool recall_key(const Model *model, const Envelope *envelope, Verdict *verdict);
bool has_room_for_a_key(const Model *model, const Asker *asker);
void keep_key(Model *model, const Envelope *envelope, const Verdict *verdict);
void forget_keys(Model *model);

// sorting.c. Below 0 if the first comes first, by tags, data and binding.
int64_t compare_traits(const Lot *a, const Lot *b, bool compares_values);

// What ends a transaction.
void sort_box(Model *model, const Box *box);
void note_belt(Model *model, int player);
void mend_belt(Model *model, int player);
bool belt_takes(const Model *model, const LayoutRule *layout, int place, const Lot *lot);

// game.c. `own` is the holder that a guard's inventory 0 stands for.
Reason check_guards(const Turn *turn, int own);
Reason find_guarded(const Turn *turn, int64_t kind, Slice name, int *holder);
Reason check_exists(const Turn *turn, int holder);
Reason find_existing(const Turn *turn, int64_t kind, Slice name, int *holder);
Reason ready_to_receive(const Turn *turn, int holder);
Reason find_receiver(const Turn *turn, OwnerName owner, int *holder);
// `tags` is NULL for the item's own.
Reason find_units(const Turn *turn, int64_t id, int64_t count, const Packed *tags, Slice data,
                  Lot *units);
void bring_about(Model *model, int holder, int slots);
void give_birth(Model *model, int player, int layout, int account);
bool wipe(Model *model, int holder);

// ground.c. Whether the transaction has put into a pile what cannot be discarded.
bool has_abandoned_kept_items(const Model *model);
// Makes an empty pile, whose number becomes the turn's value. `seconds` is 0 unless the game gave
// a time.
int start_pile(Turn *turn, int64_t seconds, int slots);
// The player whose own request made the pile, or NOBODY.
int dropper_of(const Model *model, int pile);
// Ends a transaction, whose moves are the ledger's from that one on.
void update_pile_lives(Model *model, size_t first_move);
// Allows `source` if that is a player, and tells the game.
void note_dropped(Model *model, int source, int pile, int64_t count);
// Moves new units into a new pile, as if `source` had dropped them.
Reason spill_units(Turn *turn, Lot units, int source);

// news.c
enum { EVENTS_UNLIMITED = -1 };
// How much of the quota is used. EVENTS_UNLIMITED while no consumer needs every event.
int64_t events_in_use(const Model *model);
// `player` is NOBODY for the game and the server.
Share share_of_events(const Model *model, int64_t in_use, int player, int64_t wanted);
// The most that the player can ever be granted at once.
int64_t most_events_for(const Model *model, int player);
void record_event(Model *model, Happening happening);
// Ends a transaction, whose events are that player's or NOBODY's.
void settle_events(Model *model, int player);
void release_events(Model *model, int64_t up_to);

// ingredients.c. The last two return whether there is enough, with the tools left over.
bool has_tools(Model *model, int holder, const RecipeRule *recipe);
// Lists what a craft spends, in the order of spending.
bool choose_ingredients(Model *model, int holder, const RecipeRule *recipe, int64_t times,
                        Portions *portions);
bool spend_ingredients(Model *model, int holder, const RecipeRule *recipe, int64_t times);
// Whether the containers hold exactly the inputs of so many crafts. If so, and `portions` is not
// NULL, it lists what the first of them spends.
bool choose_held(Model *model, const Boxes *held, const RecipeRule *recipe, int64_t times,
                 Portions *portions);

// crafting.c
// Makes the units, and leaves in the lot those that find no room.
void put_out(Model *model, int holder, Lot *made);
// Returns whether all had room.
bool put_out_outputs(Model *model, int holder, const RecipeRule *recipe, int64_t times);
// Adds the player's stacks that are newer than that identity to the model's list, from the oldest.
void list_made_stacks(Model *model, int player, int last_identity);
Reason follow_recipe(Model *model, int holder, const RecipeRule *recipe, int64_t times);

// rolling.c. The first is whether nothing waits past the end.
bool is_clear_for_loot(Model *model, int holder, bool is_crafted);
// Makes the checks, and notes the roll in the model.
Reason order_roll(const Turn *turn, RollOrder order);
// For a request that can no longer be refused. It completes the verdict.
void hand_out_roll(Turn *turn, const Haul *haul, Verdict *verdict);

// trades.c. After a transaction has changed the player.
void recheck_trade(Model *model, int player);

// letters.c
Reason check_text(Slice text);
// Whether it has room for one more letter, with so many stacks.
Reason check_mailbox(const Turn *turn, int player, int64_t stacks);
Reason post_letter(Turn *turn, int player, Slice text, const Lot *lots, size_t count);
// These two make full stacks, and then one of the rest.
Reason post_units(Turn *turn, int player, Slice text, Lot units);
Reason post_new_units(Turn *turn, int player, Slice text, Lot units);
// Whatever the mailbox holds. `text` is a digest.
KeptLetter *add_letter(Model *model, int player, int sender, int64_t text, int64_t seconds,
                       const Lot *lots, size_t count);
// With those in bags.
int64_t stacks_in_letter(const KeptLetter *letter);
// Gives its sender a returned letter with what is left in it, whatever their mailbox holds.
void return_to_sender(Model *model, const KeptLetter *letter);
// A copy, in the order of their containers, which the caller frees.
KeptLetter *letters_by_key(const Mailbox *mailbox);
void write_in_letter(Model *model, int player, Lot *at, Lot lot);
// What players wrote goes back to them.
Reason erase_mailbox(const Turn *turn, int player);
void drop_empty_letters(Model *model, int player);

// expiring.c
enum { LASTS_FOR_EVER = -1 };
// For a letter that is posted now. `seconds` may be that, or 0 for the catalog's.
int64_t letter_end_ms(const Model *model, int sender, int64_t seconds);
// For a player who is about to write.
Reason check_own_mailbox(Model *model, int sender);
// These two are the process that destroys the game's letters.
int64_t letters_due_ms(Model *model, int party);
void destroy_due_letters(Model *model, int party);
// After a transaction has changed it.
void note_crowded_mailbox(Model *model, int player);

// mailings.c
void serve_mailing(Model *model, KeptMailing *mailing, int player);
// For a player who is erased.
void strike_from_mailings(Model *model, int player);

// bookkeeping.c
void note_birth(Model *model, int player);
// Records the transaction that has just been made. `head` says who and why.
void keep_books(Model *model, LedgerRecord head);
// For a change that has no record.
void recount_in_silence(Model *model, int party);
void books_free(Books *books);

// pairing.c. Adds the moves that explain the gains and losses, which it uses up.
void pair_up(Holdings *changes, LedgerMoves *moves);
// Only the round that makes no moves.
void cancel_alike(Holdings *changes);
void sort_moves(LedgerMove *moves, size_t count);

// undo_plan.c. The first also marks the records as undone.
Reason make_plan(Turn *turn, Packed ids, bool restores, LedgerMoves *plan);
// Does to the lot what turns `changed` into `former`.
void reverse_change(const Model *model, Lot *lot, const Lot *changed, const Lot *former);

// undoing.c. The first unfinished move from that giver for which the lot will do. One that names
// its serial comes before any other, which only counts if it `takes_any`.
LedgerMove *move_owed(Model *model, const LedgerMoves *owed, int giver, const Lot *lot,
                      bool takes_any);

// restoring.c. Lists what the plan's moves from nowhere make, in the order in which it is added.
typedef struct {
    int to;
    Lot lot;
} Return;

typedef LIST(Return) Returns;

void list_restored(Model *model, LedgerMoves *owed, Returns *returns);

// spending.c
Reason use_slot(Turn *turn, const Slot *slot, Slice aim);
// Sets one tag of the slot's stack.
Reason set_tag(Model *model, const Slot *slot, int tag, int64_t value);

// clang-format off
// Each operation that the model knows, and who may ask for it. AS_STEP is the game, in a batch too.
#define OPERATION_TABLE(X) \
    X(CLICK, click, BY_PLAYER) X(SHIFT, shift, BY_PLAYER) X(GATHER, gather, BY_PLAYER) \
    X(DRAG, drag, BY_PLAYER) X(MOVE, move, BY_PLAYER) X(SORT, sort, BY_PLAYER) \
    X(TAKE_ALL, take_all, BY_PLAYER) X(DISCARD, discard, BY_PLAYER) X(CRAFT, craft, BY_PLAYER) \
    X(OPEN, open, BY_PLAYER) X(CLOSE, close, BY_PLAYER) X(TURN, turn, BY_PLAYER) \
    X(USE, use, BY_PLAYER) X(COMBINE, combine, BY_PLAYER) X(BELT, belt, BY_PLAYER) \
    X(UNBELT, unbelt, BY_PLAYER) X(PRESS, press, BY_PLAYER) X(DROP, drop, BY_PLAYER) \
    X(PICK_UP, pick_up, BY_PLAYER) X(SELECT, select, BY_PLAYER) \
    X(HOTBAR_SWAP, hotbar_swap, BY_PLAYER) X(DEPOSIT, deposit, BY_PLAYER) \
    X(ADD, add, BY_PLAYER | AS_STEP) X(REMOVE, remove, AS_STEP) \
    X(REMOVE_ANY, remove_any, AS_STEP) \
    X(CREATE_CHEST, create_chest, AS_STEP) X(DESTROY_CHEST, destroy_chest, AS_STEP) \
    X(DESTROY_CHEST_INTO, destroy_chest_into, AS_STEP) X(ALLOW, allow, AS_STEP) \
    X(REVOKE, revoke, AS_STEP) X(SET_PUBLIC, set_public, AS_STEP) X(SET_SLOT, set_slot, AS_STEP) \
    X(SPEND, spend, AS_STEP) X(RETAG, retag, AS_STEP) X(ALLOW_BANK, allow_bank, AS_STEP) \
    X(REVOKE_BANK, revoke_bank, AS_STEP) X(MAKE_PILE, make_pile, AS_STEP) \
    X(TRANSFER, transfer, AS_STEP) X(CLEAR, clear, AS_STEP) X(SPILL, spill, AS_STEP) \
    X(COLLECT, collect, AS_STEP) X(CRAFT_IN, craft_in, AS_STEP) \
    X(ALLOW_FLAG, allow_flag, AS_STEP) X(REVOKE_FLAG, revoke_flag, AS_STEP) \
    X(KICK, kick, BY_GAME) X(ERASE, erase, BY_GAME) X(SET_LAYOUT, set_layout, BY_GAME) \
    X(IMPORT, import, BY_GAME) X(SHOW, show, BY_GAME) X(HIDE, hide, BY_GAME) \
    X(CONFIRM, confirm, BY_GAME) X(FORGET, forget, BY_GAME) X(TAKE_OVER, take_over, BY_GAME) \
    X(SET_LOSSY, set_lossy, BY_GAME) \
    X(INSPECT, inspect, BY_GAME) X(LISTEN, listen, BY_GAME) X(FOLLOW, follow, BY_GAME) \
    X(RIGHTS, rights, BY_GAME) X(GROUP_RIGHTS, group_rights, BY_GAME) \
    X(ALLOW_GROUP, allow_group, AS_STEP) X(REVOKE_GROUP, revoke_group, AS_STEP) \
    X(JOIN_GROUP, join_group, AS_STEP) X(LEAVE_GROUP, leave_group, AS_STEP) \
    X(BUY, buy, BY_PLAYER) X(SELL, sell, BY_PLAYER) X(RESTOCK, restock, AS_STEP) \
    X(STOCKS, stocks, BY_PLAYER | BY_GAME) X(TRADE_ASK, trade_ask, BY_PLAYER) \
    X(TRADE_OFFER, trade_offer, BY_PLAYER) X(TRADE_ACCEPT, trade_accept, BY_PLAYER) \
    X(TRADE_CANCEL, trade_cancel, BY_PLAYER) X(MAIL, mail, BY_PLAYER) X(CLAIM, claim, BY_PLAYER) \
    X(MAIL_NEW, mail_new, AS_STEP) X(MAIL_FROM, mail_from, AS_STEP) \
    X(LETTERS, letters, BY_PLAYER | BY_GAME) X(UNDO, undo, BY_GAME) \
    X(RESTORE, restore, BY_GAME) X(SET_DATA, set_data, AS_STEP) X(BIND, bind, AS_STEP) \
    X(UNBIND, unbind, AS_STEP) X(ASSIGN_CHEST, assign_chest, AS_STEP) \
    X(ROLL, roll, AS_STEP) X(ROLL_PILE, roll_pile, AS_STEP) X(ROLL_LETTER, roll_letter, AS_STEP) \
    X(CANCEL_ORDER, cancel_order, BY_PLAYER) X(CANCEL_ORDER_OF, cancel_order_of, AS_STEP) \
    X(ADVANCE, advance, BY_GAME) X(MAIL_ALL, mail_all, BY_GAME)
// clang-format on

#define X(TYPE, name, roles) Reason run_##name(Turn *turn);
OPERATION_TABLE(X)
#undef X

#endif
