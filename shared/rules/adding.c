// The add rule, and the moves that use it.
#include "base/hash.h"
#include "rules/binding.h"
#include "rules/placing.h"

#include <string.h>

// The slots of a container that an intake may use.
typedef struct {
    SlotRef first;
    uint32_t end;
} Span;

static Span span_of(const Txn *txn, const Intake *intake, size_t index) {
    Container *container = intake->at[index];
    uint32_t hotbar = container->plan ? container->plan->hotbar : 0;
    return (Span){{container, intake->hotbar_use == OFF_HOTBAR ? hotbar : 0},
                  intake->hotbar_use == ON_HOTBAR ? hotbar : container_capacity(txn, container)};
}

// A container's slots with a stack of one item and details that is not full, rising. Some may have
// filled since, and other details may have the same hash.
typedef LIST(uint32_t) Unfilled;

// With the binding that the units have once they lie there.
static uint64_t hash_details(const Container *container, Stack units) {
    Details details = stack_details(units);
    uint8_t room[256];
    Buffer key = BUFFER_OVER(room);
    details.bound_to = binding_on_arrival(container, units);
    details_put_key(&key, details);
    uint64_t hash = slice_hash(buffer_slice(&key));
    buffer_free(&key);
    return hash;
}

static Unfilled *unfilled_of(const Intake *intake, const Container *container, Stack stack) {
    uint64_t key[] = {(uintptr_t)container, (uintptr_t)stack.item, hash_details(container, stack)};
    Unfilled *unfilled = map_get(intake->unfilled, MAP_KEY(key));
    if (unfilled == NULL) {
        unfilled = NEW(Unfilled);
        map_put(intake->unfilled, MAP_KEY(key), unfilled);
    }
    return unfilled;
}

static void note_if_unfilled(const Txn *txn, const Intake *intake, SlotRef ref) {
    Stack stack = intake->unfilled ? slot_peek(txn, ref) : (Stack){0};
    if (stack.count == 0 || stack.count >= stack.item->max_stack ||
        !stacks_are_alike(stack, stack)) {
        return;
    }
    Unfilled *unfilled = unfilled_of(intake, ref.container, stack);
    size_t at = unfilled->count;
    while (at && unfilled->at[at - 1] > ref.index) {
        at--;
    }
    if (at == 0 || unfilled->at[at - 1] != ref.index) {
        LIST_ADD(*unfilled, 0);
        memmove(unfilled->at + at + 1, unfilled->at + at,
                (unfilled->count - 1 - at) * sizeof *unfilled->at);
        unfilled->at[at] = ref.index;
    }
}

static void destroy_unfilled(void *unfilled) {
    free(((Unfilled *)unfilled)->at);
    free(unfilled);
}

void intake_begin_many(const Txn *txn, Intake *intake) {
    REQUIRE(intake->unfilled == NULL && intake->hotbar_use == 0);
    intake->unfilled = NEW(Map);
    for (size_t i = 0; i < intake->count; i++) {
        Span span = span_of(txn, intake, i);
        for (Walk walk = walk_within(txn, span.first, span.end); walk_next(&walk);) {
            note_if_unfilled(txn, intake, walk.ref);
        }
    }
}

void intake_end_many(Intake *intake) {
    map_clear(intake->unfilled, destroy_unfilled);
    free(intake->unfilled);
    intake->unfilled = NULL;
}

// Of a slot with a stack that is not full, which has just taken none of the units. If they are
// alike, the cause is a rule of the container, unless its slots have rules of their own.
static bool speaks_for_its_container(const Txn *txn, SlotRef ref, Stack units) {
    return slot_name(ref) == NULL && stacks_merge_in(ref.container, slot_peek(txn, ref), units);
}

// A slot leaves the list only when it is found full, since filling it now may yet be rewound.
static void top_up_unfilled(Txn *txn, Unfilled *unfilled, Container *container, Stack *units,
                            SlotRef *last) {
    size_t kept = 0;
    size_t next = 0;
    for (bool is_refused = false; next < unfilled->count && units->count && !is_refused; next++) {
        SlotRef ref = {container, unfilled->at[next]};
        Stack there = txn_read(txn, ref);
        if (there.item != units->item || there.count >= there.item->max_stack) {
            continue;
        }
        unfilled->at[kept++] = ref.index;
        if (slot_put(txn, ref, units)) {
            *last = ref;
        } else {
            is_refused = speaks_for_its_container(txn, ref, *units);
        }
    }
    if (kept < next) {
        memmove(unfilled->at + kept, unfilled->at + next,
                (unfilled->count - next) * sizeof *unfilled->at);
        unfilled->count -= next - kept;
    }
}

static void top_up(Txn *txn, const Intake *intake, Span span, Stack *units, SlotRef *last) {
    const Item *item = units->item;
    Container *container = span.first.container;
    bool can_merge = item->max_stack > 1 && stacks_are_alike(*units, *units);
    if (!can_merge || container_total(txn, container, item) == 0) {
        return;
    }
    if (intake->unfilled) {
        top_up_unfilled(txn, unfilled_of(intake, container, *units), container, units, last);
        return;
    }
    uint32_t extent = container_extent(txn, container);
    for (SlotRef ref = span.first; units->count && ref.index < MIN_OF(extent, span.end);
         ref.index++) {
        Stack there = txn_read(txn, ref);
        if (there.item == item && there.count < item->max_stack && slot_put(txn, ref, units)) {
            *last = ref;
        }
    }
}

static void open_slots(Txn *txn, const Intake *intake, Span span, Stack *units, SlotRef *last) {
    for (SlotRef ref = span.first; units->count && ref.index < span.end; ref.index++) {
        if (txn_read(txn, ref).count || !grid_has_room(txn, ref, *units)) {
            continue;
        }
        if (slot_put(txn, ref, units)) {
            *last = ref;
            note_if_unfilled(txn, intake, ref);
        } else if (slot_name(ref) == NULL) {
            return; // the container's other slots would say the same
        }
    }
}

static void open_cells(Txn *txn, const Intake *intake, Span span, Stack *units, SlotRef *last) {
    bool was_turned = units->is_turned;
    for (int turned = 0; turned <= item_can_turn(units->item); turned++) {
        units->is_turned = turned;
        open_slots(txn, intake, span, units, last);
    }
    units->is_turned = was_turned;
}

static Span from_first_free(const Txn *txn, Intake *intake, size_t index) {
    Span span = span_of(txn, intake, index);
    SlotRef *ref = &span.first;
    ref->index = MAX_OF(ref->index, intake->first_free[index]);
    while (ref->index < span.end && (txn_read(txn, *ref).count || grid_is_covered(txn, *ref))) {
        ref->index++;
    }
    intake->first_free[index] = ref->index;
    return span;
}

SlotRef intake_insert(Txn *txn, Intake *intake, Stack *units) {
    REQUIRE(units->count >= 0 && intake->count <= COUNT_OF(intake->at));
    SlotRef last = {0};
    for (size_t i = 0; i < intake->count && units->count; i++) {
        top_up(txn, intake, span_of(txn, intake, i), units, &last);
    }
    for (size_t i = 0; i < intake->count && units->count; i++) {
        Span span = from_first_free(txn, intake, i);
        if (plan_is_grid(container_plan(txn, intake->at[i]))) {
            open_cells(txn, intake, span, units, &last);
        } else {
            open_slots(txn, intake, span, units, &last);
        }
    }
    return last;
}

Intake intake_of(const Inventory *inventory, const Container *source) {
    Intake intake = {0};
    bool is_inside = source && source->inventory == inventory;
    LIST_EACH (i, inventory->intake) {
        Container *target = inventory->intake.at[i];
        if (!is_inside || (target != source && target->purpose == PURPOSE_STORAGE)) {
            intake.at[intake.count++] = target;
        }
    }
    return intake;
}

SlotRef inventory_insert(Txn *txn, const Inventory *inventory, Stack *units) {
    Intake intake = intake_of(inventory, NULL);
    return intake_insert(txn, &intake, units);
}

int64_t inventory_insert_new(Txn *txn, const Inventory *inventory, Amount amount) {
    Stack units = stack_create(amount.item, amount.count);
    inventory_insert(txn, inventory, &units);
    stack_release(units);
    return units.count;
}

// Returns how many would fit, and moves them only if that is all of them.
static int64_t try_sending(Txn *txn, SlotRef from, int64_t count, Intake *intake) {
    size_t mark = txn_mark(txn);
    Intake before = *intake;
    Stack units = slot_take(txn, from, count);
    intake_insert(txn, intake, &units);
    if (units.count) {
        txn_rewind(txn, mark);
        if (units.count < count) {
            *intake = before;
        }
    }
    return count - units.count;
}

// As in slot_pour, a part is taken anew once it is known how large it can be. Between two bags
// whose container is over its weight, the room depends on how much is taken, so the part is
// searched for.
int64_t slot_send_to_intake(Txn *txn, SlotRef from, int64_t count, Intake *intake) {
    int64_t most = try_sending(txn, from, count, intake);
    if (most == count || most == 0 || try_sending(txn, from, most, intake) == most) {
        return most;
    }
    int64_t works = 0;
    for (size_t mark = txn_mark(txn); works < most - 1; txn_rewind(txn, mark)) {
        int64_t tried = works + (most - works) / 2;
        Intake scratch = *intake;
        if (try_sending(txn, from, tried, &scratch) == tried) {
            works = tried;
        } else {
            most = tried;
        }
    }
    return works ? try_sending(txn, from, works, intake) : 0;
}

int64_t slot_send_to_inventory(Txn *txn, SlotRef from, int64_t count, const Inventory *to) {
    Intake intake = intake_of(to, from.container);
    return count ? slot_send_to_intake(txn, from, count, &intake) : 0;
}

typedef enum { SENDS_ALL, SENDS_OFF_HOTBAR, SENDS_KNOWN } Sending;

static bool is_held_back(const Walk *walk, const Inventory *to, Sending sending) {
    return (sending != SENDS_ALL && slot_is_on_hotbar(walk->ref)) ||
           (sending == SENDS_KNOWN &&
            inventory_total(walk->txn, to, walk->stack.item, PURPOSES_STORED) == 0);
}

// Whether, if it finds no room, no other such stack of its item will.
static bool stands_for_its_item(const Txn *txn, Stack stack, const Inventory *to) {
    return !stack_is_special(stack) ||
           (!stack.item->merges_tags && stack_length(stack) == 0 && !stack_is_bound(stack) &&
            inventory_has_room_for_data(txn, to, stack_data_bytes(stack)));
}

static int64_t send_each(Txn *txn, const Inventory *from, const Permits *permits,
                         const Inventory *to, Sending sending) {
    REQUIRE(from != to);
    Permits unspent = permits_copy(permits);
    Intake intake = intake_of(to, NULL);
    intake_begin_many(txn, &intake);
    Map unplaced[2] = {{0}}; // the items that found no room: plain ones, and those that never merge
    int64_t stayed = 0;
    for (Walk walk = walk_over(txn, from, PURPOSES_STORED); walk_next(&walk);) {
        Stack stack = walk.stack;
        Map *known = &unplaced[stack_is_special(stack)];
        bool is_typical = stands_for_its_item(txn, stack, to);
        int64_t most = permits_most_to_take(&unspent, walk.ref.container, stack);
        if (most == 0 || is_held_back(&walk, to, sending) ||
            (is_typical && map_get(known, MAP_KEY(stack.item)))) {
            stayed += stack.count;
            continue;
        }
        int64_t sent = slot_send_to_intake(txn, walk.ref, most, &intake);
        permits_note_taken(&unspent, walk.ref.container, stack, sent);
        if (sent < most && is_typical) {
            map_put(known, MAP_KEY(stack.item), known);
        }
        stayed += stack.count - sent;
    }
    free(unspent.at);
    intake_end_many(&intake);
    map_clear(&unplaced[0], NULL);
    map_clear(&unplaced[1], NULL);
    return stayed;
}

int64_t inventory_send_all(Txn *txn, const Inventory *from, const Inventory *to) {
    return send_each(txn, from, NULL, to, SENDS_ALL);
}

void inventory_take_permitted(Txn *txn, const Inventory *from, const Permits *permits,
                              const Inventory *to) {
    send_each(txn, from, permits, to, SENDS_ALL);
}

void inventory_deposit(Txn *txn, const Inventory *from, const Inventory *to, bool only_known) {
    send_each(txn, from, NULL, to, only_known ? SENDS_KNOWN : SENDS_OFF_HOTBAR);
}
