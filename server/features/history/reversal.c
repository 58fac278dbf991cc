#include "history/reversal.h"

#include "rules/placing.h"

static int64_t shifted_tag(const Item *item, const char *tag, int64_t now, int64_t before,
                           int64_t after) {
    if (now == before) {
        return after;
    }
    int64_t least = now && names_have(&item->breaks_at_zero, tag) ? 1 : 0;
    int64_t cap = item_max_tag(item, slice_of(tag));
    return MIN_OF(MAX_OF(now + after - before, least), MAX_OF(cap, now));
}

// Shifts each tag that `named` has.
static void shift_tags(TagSet *tags, Tags named, Stack stack, Stack before, Stack after) {
    for (size_t i = 0; i < named.count; i++) {
        Slice name = slice_of(named.at[i].name);
        tags_set(tags, name,
                 shifted_tag(stack.item, named.at[i].name, tags_get(stack_tags(stack), name),
                             tags_get(stack_tags(before), name),
                             tags_get(stack_tags(after), name)));
    }
}

Stack reversal_apply(Stack stack, Stack before, Stack after) {
    Details was = stack_details(before);
    Details becomes = stack_details(after);
    if (details_compare(was, becomes) == 0) {
        return stack_retain(stack);
    }
    Details details = stack_details(stack);
    TagSet tags;
    tags_copy(details.tags, &tags);
    shift_tags(&tags, was.tags, stack, before, after); // first, to make room
    shift_tags(&tags, becomes.tags, stack, before, after);
    details.tags = tags_of(&tags);
    if (!slice_equal(data_text(was.data), data_text(becomes.data))) {
        details.data = becomes.data;
    }
    if (!slice_equal(was.bound_to, becomes.bound_to)) {
        details.bound_to = becomes.bound_to;
    }
    return stack_revised(stack, details);
}

// One item that does not stack.
typedef struct {
    const Move *latest;
    Stack reverted; // as the latest left it, with every change reversed; holds a reference
    bool is_planned;
} Single;

static void destroy_single(void *single) {
    stack_release(((Single *)single)->reverted);
    free(single);
}

// A changed catalog may have called it a stack in some of its moves.
static Single *single_of(const Map *singles, const Move *move) {
    bool destroys_a_part = move->to.name.size == 0 && move->naming == SERIAL_OF_STACK;
    if (move->after.count > 1 || move->before.serial != move->after.serial || destroys_a_part) {
        return NULL;
    }
    return map_get(singles, MAP_KEY(move->after.serial));
}

static void find_singles(const Moves *done, Map *singles) {
    LIST_EACH (i, *done) {
        const Move *move = &done->at[i];
        if (move->after.serial && move->naming == SERIAL_OF_UNIT &&
            !map_get(singles, MAP_KEY(move->after.serial))) {
            map_put(singles, MAP_KEY(move->after.serial), NEW(Single));
        }
    }
}

static void revert(Single *single, const Move *move) {
    if (single->latest == NULL) {
        single->latest = move;
        single->reverted = stack_retain(move->after);
    }
    Stack later = single->reverted;
    single->reverted = reversal_apply(later, move->after, move->before);
    stack_release(later);
}

static Move move_of_single(const Single *single, OwnerName from, OwnerName to) {
    Stack before = stack_retain(single->latest->after);
    Stack after = stack_retain(to.name.size ? single->reverted : before);
    after.serial = before.serial;
    return (Move){from, to, before, after, SERIAL_OF_UNIT};
}

static void plan_singles(const Moves *done, const Map *singles, Moves *plan) {
    Lines lines = {0};
    LIST_EACH (i, *done) {
        const Move *move = &done->at[i];
        Single *single = single_of(singles, move);
        if (single) {
            Stack bare = {move->after.item, 1, move->after.serial};
            lines_add(&lines, (Line){move->to, bare, -1, .is_single = true});
            lines_add(&lines, (Line){move->from, bare, 1, .is_single = true});
            revert(single, move);
        }
    }
    lines_pair(&lines, true, plan);
    free(lines.at);
    LIST_EACH (i, *plan) {
        Single *single = map_get(singles, MAP_KEY(plan->at[i].after.serial));
        single->is_planned = true;
        plan->at[i] = move_of_single(single, plan->at[i].from, plan->at[i].to);
    }
    // These stay where they are, and only change.
    MAP_EACH (entry, *singles) {
        const Single *single = map_value(entry);
        const Move *latest = single->latest;
        if (latest && !single->is_planned && latest->to.name.size &&
            details_compare(stack_details(latest->after), stack_details(single->reverted)) != 0) {
            LIST_ADD(*plan, move_of_single(single, latest->to, latest->to));
        }
    }
}

// Of a stack that was destroyed only in part, the rest still has the serial.
static void keep_ended_serials(const Moves *done, Moves *plan) {
    Map ended = {0};
    LIST_EACH (i, *done) {
        const Move *move = &done->at[i];
        if (move->to.name.size == 0 && move->naming == SERIAL_OF_ENDED_STACK &&
            !map_get(&ended, MAP_KEY(move->after.serial))) {
            map_put(&ended, MAP_KEY(move->after.serial), &ended);
        }
    }
    LIST_EACH (i, *plan) {
        Move *move = &plan->at[i];
        if (move->from.name.size == 0 && !map_remove(&ended, MAP_KEY(move->after.serial))) {
            move->before.serial = move->after.serial = 0;
        }
    }
    map_clear(&ended, NULL);
}

static void plan_stacks(const Moves *done, const Map *singles, Moves *plan) {
    Lines lines = {0};
    LIST_EACH (i, *done) {
        const Move *move = &done->at[i];
        if (single_of(singles, move) == NULL) {
            lines_add(&lines, (Line){move->to, move->after, -move->after.count});
            lines_add(&lines, (Line){move->from, move->before, move->before.count});
        }
    }
    // A split changes serials without a record. Pairing by serial first would then ask an owner for
    // units that another move of the plan has yet to bring back to them.
    lines_cancel_alike(&lines);
    lines_pair(&lines, true, plan);
    free(lines.at);
    keep_ended_serials(done, plan);
}

void reversal_plan(const Moves *done, Moves *plan) {
    REQUIRE(plan->count == 0);
    Map singles = {0};
    Moves of_stacks = {0};
    find_singles(done, &singles);
    plan_singles(done, &singles, plan);
    plan_stacks(done, &singles, &of_stacks);
    LIST_EACH (i, of_stacks) {
        LIST_ADD(*plan, of_stacks.at[i]);
    }
    moves_sort(plan);
    free(of_stacks.at);
    map_clear(&singles, destroy_single);
}
