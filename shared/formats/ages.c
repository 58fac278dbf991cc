#include "formats/ages.h"

void age_pack(Packer *list, uint32_t slot, Stack stack) {
    Age age = stack_age(stack);
    if (age.slowing) {
        REQUIRE(age_is_valid(age));
        wire_pack(list, FIELD_AGES, &(WireAge){slot, age.slowing, age.time_ms});
    }
}

bool age_unpack(const WireAge *wire, Stack *stack) {
    Age age = {wire->time_ms, wire->slowing};
    if (!age_is_valid(age)) {
        return false;
    }
    Stack before = *stack;
    *stack = stack_with_age(before, age);
    stack_release(before);
    return true;
}

static void pack_from(Packer *list, Stack stack, uint32_t *position) {
    if (stack.count) {
        age_pack(list, (*position)++, stack);
    }
    for (uint32_t i = 0; i < stack_length(stack); i++) {
        pack_from(list, stack_inside(stack, i), position);
    }
}

void ages_pack(Packer *list, Stack stack) {
    pack_from(list, stack, &(uint32_t){0});
}

typedef struct {
    Packed list;
    WireAge next;
    bool has_next; // it stays so if the entry is out of order, or makes no sense
    int64_t position;
} Unpacking;

static void unpack_from(Unpacking *job, Stack *stack) {
    if (stack->count == 0 || !job->has_next) {
        return;
    }
    if (job->next.slot == job->position++ && age_unpack(&job->next, stack)) {
        job->has_next = wire_unpack(&job->list, FIELD_AGES, &job->next);
    }
    Stack bag = *stack;
    Stack contents[BAG_SLOTS_MAX];
    for (uint32_t i = 0; i < stack_length(bag); i++) {
        contents[i] = stack_retain(stack_inside(bag, i));
        unpack_from(job, &contents[i]);
    }
    *stack = stack_with_contents(bag, contents, stack_length(bag));
    stack_release(bag);
}

bool ages_unpack(Packed list, Stack *stack) {
    Unpacking job = {list};
    job.has_next = wire_unpack(&job.list, FIELD_AGES, &job.next);
    unpack_from(&job, stack);
    return !job.has_next;
}
