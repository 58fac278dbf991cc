#include "reclaim.h"

#include "mail.h"
#include "state.h"

typedef struct {
    OwnerName to;
    Stack stack; // holds a reference
} Parcel;

typedef struct {
    Moves *moves;
    OwnerName giver;
    bool takes_tagged;
    LIST(Parcel) parcels;
} Reclaiming;

static int compare_source(const WireMoved *move, const WireMoved *wanted) {
    int order = slice_compare(move->item, wanted->item);
    order = order ? order : (move->serial > wanted->serial) - (move->serial < wanted->serial);
    return order ? order : owners_compare(move->from, wanted->from);
}

// The giver's first move of that item and serial that goes to `to` or, for NULL, is unfinished.
static WireMoved *find_move(const Reclaiming *job, const WireMoved *wanted, const OwnerName *to) {
    const Moves *moves = job->moves;
    size_t first = 0;
    for (size_t end = moves->count; first < end;) {
        size_t middle = first + (end - first) / 2;
        bool is_before = compare_source(&moves->at[middle], wanted) < 0;
        first = is_before ? middle + 1 : first;
        end = is_before ? end : middle;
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
    bool is_covered = move && (move->count -= sign * stack.count) >= 0;
    for (uint32_t i = 0; i < stack_length(stack); i++) {
        is_covered &=
            !stack_inside(stack, i).count || count_off(job, stack_inside(stack, i), to, sign);
    }
    return is_covered;
}

static void pack(Reclaiming *job, OwnerName to, Stack stack) {
    stack = stack_closed(stack);
    stack.marks = 0;
    LIST_ADD(job->parcels, (Parcel){to, stack});
}

static Stack sift(Reclaiming *job, Stack stack);

// A bag that is to go leaves with its giver whatever is not due.
static Stack sift_contents(Reclaiming *job, Stack bag, bool is_going) {
    Stack contents[BAG_SLOTS_MAX];
    uint32_t length = stack_length(bag);
    bool took_tagged = job->takes_tagged;
    job->takes_tagged |= is_going; // since the second search will not see them
    for (uint32_t i = 0; i < length; i++) {
        contents[i] = sift(job, stack_inside(bag, i));
        if (is_going && contents[i].count) {
            pack(job, job->giver, contents[i]);
        }
    }
    job->takes_tagged = took_tagged;
    bag = stack_with(bag, stack_tags(bag), contents, is_going ? 0 : length);
    for (uint32_t i = 0; i < length; i++) {
        stack_release(contents[i]);
    }
    return bag;
}

// Packs what is due of the stack, and returns the rest, which the caller releases.
static Stack sift(Reclaiming *job, Stack stack) {
    bool is_its_turn = stack.count && (job->takes_tagged || stack_tags(stack)->count == 0);
    WireMoved *move = is_its_turn ? move_for(job, stack, NULL) : NULL;
    if (move && stack_length(stack)) {
        if (count_off(job, stack, move->to, 1)) {
            pack(job, move->to, stack);
            return (Stack){0};
        }
        count_off(job, stack, move->to, -1);
    }
    Stack rest =
        stack_length(stack) ? sift_contents(job, stack, move != NULL) : stack_retain(stack);
    for (move = move ? move_for(job, rest, NULL) : NULL; move && rest.count;
         move = move_for(job, rest, NULL)) {
        Stack part = rest;
        part.count = MIN_OF(rest.count, move->count);
        rest.count -= part.count;
        move->count -= part.count;
        part.serial = rest.count ? 0 : part.serial;
        pack(job, move->to, part);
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
            if (!container_is_window(walk.spot.container)) {
                size_t packed = job->parcels.count;
                Stack rest = sift(job, walk.stack);
                if (job->parcels.count > packed) {
                    txn_write(txn, walk.spot, rest);
                }
                stack_release(rest);
            }
        }
    }
}

static Reason deliver(Request *request, Parcel parcel) {
    if (parcel.to.name.size == 0) {
        return REASON_OK;
    }
    if (parcel.to.kind == OWNER_MAILBOX) {
        return mail_post(request, parcel.to.name, (Slice){0}, &parcel.stack, 1);
    }
    insert(&request->core->txn, owner_find(request->core, parcel.to)->inventory, &parcel.stack);
    return parcel.stack.count ? REASON_NO_ROOM : REASON_OK;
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
            Reason got = owner_get(request->core, NULL, (OwnerKind)party.kind, party.name, &owner);
            load_set_add(&loads, got, &owner->cached);
        }
    }
    Reason reason = load_set_await(&loads, request->connection);
    for (size_t i = 0; i < 2 * moves->count && !reason; i++) {
        OwnerName party = party_at(moves, i);
        if (party.name.size) {
            reason = request_existing(request, (OwnerKind)party.kind, party.name, &owner);
        }
    }
    return reason;
}

Reason reclaim(Request *request, Moves *moves) {
    Reclaiming job = {moves};
    Map searched = {0};
    Reason reason = find_parties(request, moves);
    for (size_t i = 0; i < moves->count && !reason; i++) {
        Owner *giver = owner_find(request->core, moves->at[i].from);
        if (!map_get(&searched, cached_key(&giver->cached))) {
            map_put(&searched, cached_key(&giver->cached), giver);
            search(&job, &request->core->txn, giver);
        }
    }
    LIST_EACH (i, *moves) {
        reason = reason || moves->at[i].count == 0 ? reason : REASON_NOT_ENOUGH;
    }
    LIST_EACH (i, job.parcels) {
        reason = reason ? reason : deliver(request, job.parcels.at[i]);
        stack_release(job.parcels.at[i].stack);
    }
    map_clear(&searched, NULL);
    free(job.parcels.at);
    return reason;
}
