// All that is due is first taken from its givers, or made again, and only then delivered. So a slot
// that is freed counts as room.
#include "history/reclaim.h"

#include "erasure/pending.h"
#include "history/reversal.h"
#include "mail/letters.h"
#include "rules/binding.h"

typedef struct {
    OwnerName to;
    Stack stack;   // holds a reference
    bool has_left; // false if it goes back to its giver
} Delivery;

// Each giver is searched for these in turn, so that a stack which a move names comes before its
// like.
typedef enum { FOR_PLAIN, FOR_SERIALS, FOR_ANY, SEARCHES } Search;

typedef struct {
    Txn *txn;
    Dues *dues;
    OwnerName giver;
    const Inventory *inventory; // the giver's
    Search search;
    LIST(Delivery) deliveries;
    const Item *misbound; // one that a change in place has bound to someone other than its holder
} Reclaiming;

// Takes over the reference.
static void add_delivery(Reclaiming *job, OwnerName to, Stack stack) {
    Stack closed = stack_closed(stack);
    stack_release(stack);
    closed.marks = 0;
    LIST_ADD(job->deliveries, (Delivery){to, closed, owners_compare(to, job->giver) != 0});
}

static Due *find_due(const Reclaiming *job, Stack stack) {
    if (stack.count == 0 ||
        (job->search == FOR_PLAIN && !details_are_plain(stack_details(stack)))) {
        return NULL;
    }
    return job->search == FOR_SERIALS ? dues_find_by_serial(job->dues, job->giver, stack)
                                      : dues_find(job->dues, job->giver, stack);
}

// Counts the units off, and gives them as the move is to leave them. The caller releases them.
static Stack serve(Due *due, Stack units) {
    REQUIRE(units.count <= due->left);
    due->left -= units.count;
    return reversal_apply(units, due->move->before, due->move->after);
}

static Stack take_what_is_due(Reclaiming *job, Stack stack);

// The caller releases what is left.
static Stack take_from_contents(Reclaiming *job, Stack bag) {
    Stack contents[BAG_SLOTS_MAX];
    for (uint32_t i = 0; i < stack_length(bag); i++) {
        contents[i] = take_what_is_due(job, stack_inside(bag, i));
    }
    return stack_with_contents(bag, contents, stack_length(bag));
}

// Returns whether all of it went, as one stack, to that owner. The giver gets back what is not due.
static bool take_out_of_bag(Reclaiming *job, Stack inside, OwnerName to) {
    size_t first = job->deliveries.count;
    Stack rest = take_what_is_due(job, inside);
    if (rest.count) {
        add_delivery(job, job->giver, rest);
        return false;
    }
    return job->deliveries.count == first + 1 &&
           owners_compare(job->deliveries.at[first].to, to) == 0;
}

static void take_bag(Reclaiming *job, Stack bag, Due *due) {
    size_t first = job->deliveries.count;
    Search search = job->search;
    bool goes_whole = true;
    job->search = FOR_ANY; // since the later searches will not see its contents
    for (uint32_t i = 0; i < stack_length(bag); i++) {
        if (stack_inside(bag, i).count) {
            goes_whole &= take_out_of_bag(job, stack_inside(bag, i), due->move->to);
        }
    }
    job->search = search;

    Stack contents[BAG_SLOTS_MAX] = {0};
    for (uint32_t i = stack_length(bag); goes_whole && i-- > 0;) {
        if (stack_inside(bag, i).count) {
            REQUIRE(job->deliveries.count > first && job->deliveries.at);
            contents[i] =
                stack_numbered(job->txn, job->deliveries.at[--job->deliveries.count].stack);
        }
    }
    REQUIRE(!goes_whole || job->deliveries.count == first);
    Stack packed = stack_with_contents(bag, contents, stack_length(bag));
    add_delivery(job, due->move->to, serve(due, packed));
    stack_release(packed);
}

static Stack change_in_place(Reclaiming *job, Stack stack, Due *due) {
    Stack changed = stack_numbered(job->txn, serve(due, stack));
    Slice name = stack_details(changed).bound_to;
    if (job->giver.kind == OWNER_PLAYER && name.size &&
        !slice_equal(name, stack_details(stack).bound_to) &&
        !binding_is_at_home(job->inventory, name)) {
        job->misbound = stack.item;
    }
    Stack rest = take_from_contents(job, changed);
    stack_release(changed);
    return rest;
}

// Sets aside what is due of the stack, and returns the rest, which the caller releases.
static Stack take_what_is_due(Reclaiming *job, Stack stack) {
    Due *due = find_due(job, stack);
    if (due == NULL) {
        return take_from_contents(job, stack);
    }
    if (owners_compare(due->move->to, job->giver) == 0 && due->left >= stack.count) {
        return change_in_place(job, stack, due);
    }
    if (stack_length(stack)) {
        take_bag(job, stack, due);
        return (Stack){0};
    }
    for (; due; due = find_due(job, stack)) {
        Stack part = stack;
        part.count = MIN_OF(stack.count, due->left);
        stack.count -= part.count;
        part.serial = stack.count ? 0 : stack.serial;
        add_delivery(job, due->move->to, serve(due, part));
    }
    return stack.count ? stack_retain(stack) : (Stack){0};
}

static void search_once(Reclaiming *job) {
    for (Walk walk = walk_over(job->txn, job->inventory, PURPOSES_ALL); walk_next(&walk);) {
        if (container_is_window(walk.ref.container)) {
            continue;
        }
        Stack rest = take_what_is_due(job, walk.stack);
        if (!stacks_are_equal(rest, walk.stack)) {
            txn_write(job->txn, walk.ref, rest);
        }
        stack_release(rest);
    }
}

static Reason search_givers(Reclaiming *job, Request *request) {
    Map searched = {0};
    bool has_room = true;
    bool is_any_missing = false;
    LIST_EACH (i, job->dues->all) {
        const Due *due = &job->dues->all.at[i];
        job->giver = due->move->from;
        Owner *giver = job->giver.name.size ? owner_find(request->engine, job->giver) : NULL;
        if (giver && !map_get(&searched, cached_key(&giver->cached))) {
            map_put(&searched, cached_key(&giver->cached), giver);
            job->inventory = giver->inventory;
            for (job->search = FOR_PLAIN; job->search < SEARCHES; job->search++) {
                search_once(job);
            }
            // Data that is set back may be longer.
            has_room &= inventory_data_bytes(job->txn, giver->inventory) <=
                        inventory_data_bytes_max(giver->inventory);
        }
        is_any_missing |= giver && due->left;
    }
    map_clear(&searched, NULL);
    if (is_any_missing) {
        return REASON_NOT_ENOUGH;
    }
    if (job->misbound) {
        return request_refuse(request, REASON_NOT_ACCEPTED,
                              "%s would be bound to someone other than its holder",
                              job->misbound->key);
    }
    return has_room ? REASON_OK : REASON_NO_ROOM;
}

// A bag can outlive the one around it. What it was filled with since may not belong in there, and
// may nest too deep.
static bool was_refilled(Stack destroyed, Stack inside) {
    for (uint32_t i = 0; i < stack_length(destroyed); i++) {
        Stack last = stack_inside(destroyed, i);
        if (last.count && !stacks_are_equal(last, stack_inside(inside, i))) {
            return true;
        }
    }
    return false;
}

// Makes so many of the move's units again, and in a bag all of its contents that go the same way.
static Stack remake(Reclaiming *job, Due *due, int64_t count) {
    Stack units = due->move->after;
    units.count = count;
    due->left -= count;
    units.serial = due->left ? 0 : units.serial;
    Stack contents[BAG_SLOTS_MAX] = {0};
    for (uint32_t i = 0; i < stack_length(units); i++) {
        Stack inside = stack_inside(units, i);
        Due *inner = inside.count ? dues_find(job->dues, due->move->from, inside) : NULL;
        if (inner && inner->left >= inside.count &&
            owners_compare(inner->move->to, due->move->to) == 0 &&
            !was_refilled(inner->move->after, inside)) {
            contents[i] = stack_numbered(job->txn, remake(job, inner, inside.count));
            contents[i].is_turned = inside.is_turned;
        }
    }
    Stack filled = stack_with_contents(units, contents, stack_length(units));
    units = stack_with_age(filled, due->move->age);
    stack_release(filled);
    return units;
}

// The outermost bags come first, so that what was in them is still due.
static void remake_all(Reclaiming *job, Engine *engine) {
    job->giver = (OwnerName){0};
    for (int depth = BAG_DEPTH_MAX; depth >= 0; depth--) {
        LIST_EACH (i, job->dues->all) {
            Due *due = &job->dues->all.at[i];
            const Move *move = due->move;
            if (move->from.name.size || stack_depth(move->after) != depth) {
                continue;
            }
            transaction_allow_making(engine, (Amount){move->after.item, move->after.count});
            if (due->left) {
                add_delivery(job, move->to, remake(job, due, due->left));
            }
        }
    }
}

static Reason deliver(Request *request, Delivery delivery) {
    if (delivery.to.name.size == 0) {
        return REASON_OK;
    }
    if (delivery.to.kind == OWNER_MAILBOX) {
        return letters_post_units(request, (Envelope){delivery.to.name, .seconds = NEVER_EXPIRES},
                                  delivery.stack);
    }
    const Inventory *inventory = owner_find(request->engine, delivery.to)->inventory;
    if (!binding_allows(inventory, delivery.stack)) {
        return request_refuse(request, REASON_NOT_ACCEPTED, "%s is bound, and %s may not hold it",
                              delivery.stack.item->key, inventory->name);
    }
    delivery.stack.came_from = delivery.has_left ? FROM_UNDO : FROM_EQUIPMENT; // neither binds
    inventory_insert(request->txn, inventory, &delivery.stack);
    return delivery.stack.count ? REASON_NO_ROOM : REASON_OK;
}

static OwnerName party_at(const Dues *dues, size_t index) {
    const Move *move = dues->all.at[index / 2].move;
    return index % 2 ? move->to : move->from;
}

static Reason find_parties(Request *request, const Dues *dues) {
    LoadSet loads = {0};
    Owner *owner = NULL;
    for (size_t i = 0; i < 2 * dues->all.count; i++) {
        OwnerName party = party_at(dues, i);
        if (party.kind == OWNER_ERASED) {
            return REASON_NO_SUCH_PLAYER;
        }
        if (party.name.size) {
            Reason got = owner_get(request->engine, NULL, party, &owner);
            load_set_add(&loads, got, &owner->cached);
        }
    }
    Reason reason = load_set_await(request->engine, &loads, request_waiter(request));
    for (size_t i = 0; i < 2 * dues->all.count && !reason; i++) {
        OwnerName party = party_at(dues, i);
        if (party.name.size) {
            reason = request_existing(request, party, VERB_CHANGE, &owner);
        }
        if (party.name.size && !reason) {
            reason = pending_await_owner(request->engine, request_waiter(request), owner);
        }
    }
    return reason;
}

Reason reclaim_dues(Request *request, Dues *dues) {
    Reclaiming job = {request->txn, dues};
    Reason reason = find_parties(request, dues);
    if (!reason) {
        reason = search_givers(&job, request);
    }
    if (!reason) {
        remake_all(&job, request->engine);
    }
    LIST_EACH (i, job.deliveries) {
        if (!reason) {
            reason = deliver(request, job.deliveries.at[i]);
        }
        stack_release(job.deliveries.at[i].stack);
    }
    free(job.deliveries.at);
    return reason;
}
