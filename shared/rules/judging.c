// It follows the writes one by one, and does not compare before with after. A swap empties a slot
// and fills it again, so it shows as a withdrawal and a deposit however alike the stacks are.
#include "rules/judging.h"

// What a request did to one container, in units as a quota counts them.
typedef struct {
    const Container *container;
    Permits *permits;
    int64_t taken;
    int64_t put;
    int64_t withdrawn; // of those taken
    bool has_replaced; // a stack with another, in one write
    Tally net;         // by item
} Traffic;

typedef LIST(Traffic) Traffics;

static Permits *permits_over(const Reach *reach, const Container *container) {
    for (size_t i = 0; i < reach->chest_count; i++) {
        if (reach->chests[i].inventory == container->inventory) {
            return reach->chests[i].permits;
        }
    }
    return NULL;
}

static Traffic *traffic_in(Traffics *traffics, const Container *container, Permits *permits) {
    LIST_EACH (i, *traffics) {
        if (traffics->at[i].container == container) {
            return &traffics->at[i];
        }
    }
    LIST_ADD(*traffics, (Traffic){container, permits});
    return &traffics->at[traffics->count - 1];
}

static bool has_only_grown_or_shrunk(Stack before, Stack after) {
    if (before.count == 0 || after.count == 0) {
        return true;
    }
    if (before.count == after.count) {
        return stacks_are_equal(before, after);
    }
    return before.item == after.item &&
           (before.traits == after.traits || stacks_are_alike(before, after));
}

static void count_write(Traffic *traffic, Stack before, Stack after) {
    int64_t was = stack_counted_units(before);
    int64_t now = stack_counted_units(after);
    bool is_same_stack = has_only_grown_or_shrunk(before, after);
    int64_t stayed = is_same_stack ? MIN_OF(was, now) : 0;
    traffic->taken += was - stayed;
    traffic->put += now - stayed;
    traffic->has_replaced |= !is_same_stack;
    if (before.count) {
        tally_add(&traffic->net, before.item, -before.count);
    }
    if (after.count) {
        tally_add(&traffic->net, after.item, after.count);
    }
}

// Returns whether all the writes are to one container.
static bool follow_writes(const Txn *txn, size_t mark, const Reach *reach, Traffics *traffics) {
    bool is_confined = true;
    for (size_t i = mark; i < txn->writes.count; i++) {
        const Write *write = &txn->writes.at[i];
        const Container *container = write->ref.container;
        Permits *permits = write->is_automatic ? NULL : permits_over(reach, container);
        is_confined &= write->is_automatic || container == txn->writes.at[mark].ref.container;
        if (permits) {
            Stack before = write->shadowed ? txn->writes.at[write->shadowed - 1].stack
                                           : container->slots.at[write->ref.index].stack;
            count_write(traffic_in(traffics, container, permits), before, write->stack);
        }
    }
    return is_confined;
}

// With nowhere else to go, what was taken has been put back or destroyed.
static unsigned verbs_for_confined(const Traffic *traffic) {
    unsigned verbs = traffic->taken && traffic->put ? MAY_ARRANGE : 0;
    for (uint32_t line = 0; line < traffic->net.room; line++) {
        verbs |= traffic->net.lines[line].total < 0 ? MAY_DISCARD : 0;
        verbs |= traffic->net.lines[line].total > 0 ? MAY_DEPOSIT : 0;
    }
    return verbs;
}

static Reason check_verbs(Traffics *traffics, bool is_confined) {
    LIST_EACH (i, *traffics) {
        Traffic *traffic = &traffics->at[i];
        unsigned verbs = 0;
        if (is_confined && !traffic->has_replaced) {
            verbs = verbs_for_confined(traffic);
        } else {
            verbs = (traffic->taken ? MAY_WITHDRAW : 0) | (traffic->put ? MAY_DEPOSIT : 0);
            traffic->withdrawn = traffic->taken;
        }
        if (!permits_allow(traffic->permits, traffic->container, verbs)) {
            return REASON_NOT_ALLOWED;
        }
    }
    return REASON_OK;
}

// Returns whether every quota that it has charged still holds. A sign of -1 takes the charges back.
static bool charge(const Traffics *traffics, int64_t sign) {
    bool is_within = true;
    LIST_EACH (i, *traffics) {
        const Traffic *traffic = &traffics->at[i];
        Permit *quota = permits_quota_of(traffic->permits, traffic->container);
        if (quota) {
            quota->spent += sign * traffic->withdrawn;
            is_within &= quota->spent <= quota->left;
        }
    }
    return is_within;
}

Reason judge_writes(const Txn *txn, size_t mark, const Reach *reach) {
    REQUIRE(mark <= txn_mark(txn));
    Traffics traffics = {0};
    bool is_confined = follow_writes(txn, mark, reach, &traffics);
    Reason reason = check_verbs(&traffics, is_confined);
    if (!reason && !charge(&traffics, 1)) {
        charge(&traffics, -1);
        reason = REASON_OVER_QUOTA;
    }
    LIST_EACH (i, traffics) {
        tally_free(&traffics.at[i].net);
    }
    free(traffics.at);
    return reason;
}
