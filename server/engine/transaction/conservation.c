#include "transaction/conservation.h"

#include "documents/owner.h"
#include "proto/shapes.h"

void conservation_count_stack(Conservation *conservation, Stack stack, int64_t sign) {
    if (stack.count == 0) {
        return;
    }
    tally_add(&conservation->net, stack.item, sign * stack.count);
    for (uint32_t i = 0; i < stack_length(stack); i++) {
        conservation_count_stack(conservation, stack_inside(stack, i), sign);
    }
}

int64_t conservation_size_of(Stack stack) {
    enum { DATA_BYTES_OF_A_STACK = 2048 };
    return stack_bulk(stack) + stack_data_bytes(stack) / DATA_BYTES_OF_A_STACK;
}

void conservation_excuse(Conservation *conservation, Amount made) {
    REQUIRE(made.count >= 0);
    tally_add(&conservation->net, made.item, -made.count);
}

static bool was_written_before(const Txn *txn, size_t mark, const Write *write) {
    uint32_t earlier = write->shadowed;
    while (earlier > mark) {
        earlier = txn->writes.at[earlier - 1].shadowed;
    }
    return earlier != 0;
}

// Only a slot's last write counts, so filling a bag stack by stack walks the bag once.
static void count_writes(Conservation *conservation, const Txn *txn) {
    size_t mark = conservation->checked;
    REQUIRE(mark <= txn_mark(txn));
    for (size_t i = mark; i < txn->writes.count; i++) {
        const Write *write = &txn->writes.at[i];
        const Owner *owner = write->ref.container->inventory->keeper;
        // Whatever goes into an owner that is gone has not arrived anywhere.
        if (slot_storage(write->ref)->staged == i + 1 && !owner->staged.is_counted_as_gone) {
            conservation_count_stack(conservation, txn_read_at(txn, mark, write->ref), -1);
            conservation_count_stack(conservation, write->stack, 1);
            if (!was_written_before(txn, mark, write)) {
                conservation->changed_stacks += conservation_size_of(write->stack);
            }
        }
    }
    conservation->checked = txn_mark(txn);
}

static bool is_permitted(const Conservation *conservation, TallyLine line, unsigned traits) {
    if (line.total == 0) {
        return true;
    }
    if (line.total < 0) {
        return traits & DESTROYS_UNITS;
    }
    bool is_allowed =
        conservation->may_make_any || line.total <= tally_get(&conservation->may_make, line.item);
    return (traits & MAKES_UNITS) && is_allowed;
}

static void forget_step(Conservation *conservation) {
    tally_clear(&conservation->net);
    tally_clear(&conservation->may_make);
    conservation->may_make_any = false;
}

bool conservation_end_step(Conservation *conservation, const Txn *txn, unsigned traits,
                           Amount *fault) {
    count_writes(conservation, txn);
    *fault = (Amount){0};
    const Tally *net = &conservation->net;
    for (uint32_t i = 0; net->used && i < net->room; i++) {
        if (!is_permitted(conservation, net->lines[i], traits)) {
            *fault = (Amount){net->lines[i].item, net->lines[i].total};
        }
    }
    forget_step(conservation);
    return fault->item == NULL;
}

void conservation_reset(Conservation *conservation) {
    forget_step(conservation);
    conservation->checked = 0;
    conservation->changed_stacks = 0;
}

void conservation_free(Conservation *conservation) {
    tally_free(&conservation->net);
    tally_free(&conservation->may_make);
}
