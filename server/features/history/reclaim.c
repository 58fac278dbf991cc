#include "history/reclaim.h"

#include "mail/letters.h"

typedef struct {
    OwnerName to;
    Stack stack; // holds a reference
} Delivery;

typedef struct {
    Moves *moves;
    OwnerName giver;
    bool takes_tagged;
    LIST(Delivery) deliveries;
} Reclaiming;

static int compare_source(const WireMoved *move, const WireMoved *wanted) {
    int order = slice_compare(move->item, wanted->item);
    if (order == 0) {
        order = (move->serial > wanted->serial) - (move->serial < wanted->serial);
    }
    if (order) {
        return order;
    }
    return owners_compare(move->from, wanted->from);
}

// The giver's first move of that item and serial that goes to `to` or, for NULL, is unfinished.
static WireMoved *find_move(const Reclaiming *job, const WireMoved *wanted, const OwnerName *to) {
    const Moves *moves = job->moves;
    size_t first = 0;
    for (size_t end = moves->count; first < end;) {
        size_t middle = first + (end - first) / 2;
        if (compare_source(&moves->at[middle], wanted) < 0) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    for (; first < moves->count && compare_source(&moves->at[first], wanted) == 0; first++) {
        if (to ? owners_compare(moves->at[first].to, *to) == 0 : moves->at[first].count > 0) {
            return &moves->at[first];
        }
    }
    return NULL;
}

static WireMoved *move_for(const Reclaiming *job, Stack stack, const OwnerName *to) {
    WireMoved wanted = {
        .from = job->giver, .item = slice_of(stack.item->key), .serial = stack.serial};
    WireMoved *move = find_move(job, &wanted, to);
    wanted.serial = 0;
    return move ? move : find_move(job, &wanted, to);
}

// Counts the stack and its contents off the moves to that owner. Returns whether they covered it.
static bool count_off(const Reclaiming *job, Stack stack, OwnerName to, int64_t sign) {
    WireMoved *move = move_for(job, stack, &to);
    bool grid_is_covered = move && (move->count -= sign * stack.count) >= 0;
    for (uint32_t i = 0; i < stack_length(stack); i++) {
        grid_is_covered &=
            !stack_inside(stack, i).count || count_off(job, stack_inside(stack, i), to, sign);
    }
    return grid_is_covered;
}

static void add_delivery(Reclaiming *job, OwnerName to, Stack stack) {
    stack = stack_closed(stack);
    stack.marks = 0;
    LIST_ADD(job->deliveries, (Delivery){to, stack});
}

static Stack take_what_is_due(Reclaiming *job, Stack stack);

// A bag that is to go leaves with its giver whatever is not due.
static Stack take_due_contents(Reclaiming *job, Stack bag, bool is_going) {
    Stack contents[BAG_SLOTS_MAX];
    uint32_t length = stack_length(bag);
    bool took_tagged = job->takes_tagged;
    job->takes_tagged |= is_going; // since the second search will not see them
    for (uint32_t i = 0; i < length; i++) {
        contents[i] = take_what_is_due(job, stack_inside(bag, i));
        if (is_going && contents[i].count) {
            add_delivery(job, job->giver, contents[i]);
        }
    }
    job->takes_tagged = took_tagged;
    bag = stack_with(bag, stack_tags(bag), contents, is_going ? 0 : length);
    for (uint32_t i = 0; i < length; i++) {
        stack_release(contents[i]);
    }
    return bag;
}

// Sets aside what is due of the stack, and returns the rest, which the caller releases.
static Stack take_what_is_due(Reclaiming *job, Stack stack) {
    bool is_its_turn = stack.count && (job->takes_tagged || stack_tags(stack)->count == 0);
    WireMoved *move = is_its_turn ? move_for(job, stack, NULL) : NULL;
    if (move && stack_length(stack)) {
        if (count_off(job, stack, move->to, 1)) {
            add_delivery(job, move->to, stack);
            return (Stack){0};
        }
        count_off(job, stack, move->to, -1);
    }
    Stack rest =
        stack_length(stack) ? take_due_contents(job, stack, move != NULL) : stack_retain(stack);
    for (move = move ? move_for(job, rest, NULL) : NULL; move && rest.count;
         move = move_for(job, rest, NULL)) {
        Stack part = rest;
        part.count = MIN_OF(rest.count, move->count);
        rest.count -= part.count;
        move->count -= part.count;
        part.serial = rest.count ? 0 : part.serial;
        add_delivery(job, move->to, part);
    }
    if (rest.count == 0) {
        stack_release(rest);
    }
    return rest.count ? rest : (Stack){0};
}

static void search(Reclaiming *job, Txn *txn, const Owner *giver) {
    job->giver = owner_name(giver);
    for (int tagged = 0; tagged <= 1; tagged++) {
        job->takes_tagged = tagged;
        for (Walk walk = walk_over(txn, giver->inventory, PURPOSES_ALL); walk_next(&walk);) {
            if (!container_is_window(walk.ref.container)) {
                size_t added = job->deliveries.count;
                Stack rest = take_what_is_due(job, walk.stack);
                if (job->deliveries.count > added) {
                    txn_write(txn, walk.ref, rest);
                }
                stack_release(rest);
            }
        }
    }
}

static Reason deliver(Request *request, Delivery delivery) {
    if (delivery.to.name.size == 0) {
        return REASON_OK;
    }
    if (delivery.to.kind == OWNER_MAILBOX) {
        return letters_post(request, delivery.to.name, (Slice){0}, &delivery.stack, 1);
    }
    inventory_insert(request->txn, owner_find(request->engine, delivery.to)->inventory,
                     &delivery.stack);
    return delivery.stack.count ? REASON_NO_ROOM : REASON_OK;
}

static OwnerName party_at(const Moves *moves, size_t index) {
    return index % 2 ? moves->at[index / 2].to : moves->at[index / 2].from;
}

static Reason find_parties(Request *request, const Moves *moves) {
    LoadSet loads = {0};
    Owner *owner = NULL;
    for (size_t i = 0; i < 2 * moves->count; i++) {
        OwnerName party = party_at(moves, i);
        if (party.name.size) {
            Reason got = owner_get(request->engine, NULL, party, &owner);
            load_set_add(&loads, got, &owner->cached);
        }
    }
    Reason reason = load_set_await(request->engine, &loads, request_waiter(request));
    for (size_t i = 0; i < 2 * moves->count && !reason; i++) {
        OwnerName party = party_at(moves, i);
        if (party.name.size) {
            reason = request_existing(request, party, VERB_CHANGE, &owner);
        }
    }
    return reason;
}

Reason reclaim_moves(Request *request, Moves *moves) {
    Reclaiming job = {moves};
    Map searched = {0};
    Reason reason = find_parties(request, moves);
    for (size_t i = 0; i < moves->count && !reason; i++) {
        Owner *giver = owner_find(request->engine, moves->at[i].from);
        if (!map_get(&searched, cached_key(&giver->cached))) {
            map_put(&searched, cached_key(&giver->cached), giver);
            search(&job, request->txn, giver);
        }
    }
    LIST_EACH (i, *moves) {
        if (!reason && moves->at[i].count) {
            reason = REASON_NOT_ENOUGH;
        }
    }
    LIST_EACH (i, job.deliveries) {
        if (!reason) {
            reason = deliver(request, job.deliveries.at[i]);
        }
        stack_release(job.deliveries.at[i].stack);
    }
    map_clear(&searched, NULL);
    free(job.deliveries.at);
    return reason;
}
