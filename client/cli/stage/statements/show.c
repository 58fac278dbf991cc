// The statements that only print.
#include "statements/perform.h"
#include "text/drawing.h"

#include <inttypes.h>

static void show_inspected(void *context, const CofferEvent *answer) {
    Call *call = context;
    if (answer->inspected && call->stage->is_json) {
        cJSON *object = answer_to_json(answer->reason);
        inventory_to_json(object, answer->inspected);
        print_json(call->stage, object);
    } else if (answer->inspected) {
        draw_inventory(&call->stage->output, answer->inspected);
    }
}

bool act_show(Call *call) {
    if (call_name(call, 0)) {
        return call_inspect(call, call->actor, call_owner(call, 0), show_inspected, call);
    }
    draw_client(&call->stage->output, call->client);
    call->actor->is_changed = false;
    return coffer_inventory(call->client, COFFER_OWN) ||
           stage_fail(call->stage, "%s has no slots; name a player or a @chest", call->actor->name);
}

bool act_look(Call *call) {
    CofferSlot slot = call_slot(call, call->given->slots.at[0], NULL);
    const CofferContainer *container =
        coffer_find_container(coffer_inventory(call->client, slot.inventory), slot.container);
    slot.index = coffer_grid_corner(container, slot.index);
    if (!coffer_confirmed(call->client, slot).item &&
        (slot.index < 0 || slot.index >= coffer_container_capacity(container))) {
        return fail_refused(call->stage, COFFER_NO_SUCH_SLOT);
    }
    describe_stack(&call->stage->output, coffer_confirmed(call->client, slot),
                   coffer_clock_ms(call->client));
    return true;
}

bool act_describe(Call *call) {
    const CofferItem *item = coffer_find_item(call->client, call_name(call, 0));
    if (item) {
        describe_item(&call->stage->output, item);
    }
    return item || fail_refused(call->stage, COFFER_UNKNOWN_ITEM);
}

bool act_items(Call *call) {
    const CofferItem *item = NULL;
    for (size_t i = 0; (item = coffer_item(call->client, i)); i++) {
        const char *equip = coffer_item_equip(item);
        buffer_printf(&call->stage->output, "%-16s %s, stacks to %" PRId64 "%s%s\n",
                      coffer_item_key(item), coffer_item_name(item), coffer_item_max_stack(item),
                      equip ? ", worn as " : "", equip ? equip : "");
    }
    return true;
}

// Writes nothing, not even `lead`, if there are none. `by_kind` may be NULL.
static void draw_amounts(Call *call, const char *lead, const char *recipe,
                         CofferStack (*amount)(const CofferClient *, const char *, size_t),
                         CofferTag (*by_kind)(const CofferClient *, const char *, size_t)) {
    Buffer *out = &call->stage->output;
    for (size_t i = 0; amount(call->client, recipe, i).item; i++, lead = " + ") {
        buffer_printf(out, "%s", lead);
        draw_stack(out, amount(call->client, recipe, i));
    }
    for (size_t i = 0; by_kind && by_kind(call->client, recipe, i).name; i++, lead = " + ") {
        CofferTag any = by_kind(call->client, recipe, i);
        buffer_printf(out, "%sany %s %" PRId64, lead, any.name, any.value);
    }
}

bool act_recipes(Call *call) {
    Buffer *out = &call->stage->output;
    const char *recipe = NULL;
    for (size_t i = 0; (recipe = coffer_recipe(call->client, i)); i++) {
        buffer_printf(out, "%-16s ", recipe);
        draw_amounts(call, "", recipe, coffer_recipe_input, coffer_recipe_any);
        draw_amounts(call, " makes ", recipe, coffer_recipe_output, NULL);
        if (coffer_recipe_output(call->client, recipe, 0).item == NULL) {
            buffer_printf(out, " makes loot");
        }
        draw_amounts(call, ", with ", recipe, coffer_recipe_tool, coffer_recipe_any_tool);
        int64_t seconds = coffer_recipe_seconds(call->client, recipe);
        if (seconds) {
            buffer_printf(out, ", in %" PRId64 " s", seconds);
        }
        const char *flag = NULL;
        for (size_t at = 0; (flag = coffer_recipe_flag(call->client, recipe, at)); at++) {
            buffer_printf(out, "%s%s", at ? " + " : ", requires ", flag);
        }
        int64_t times = coffer_craftable(call->client, recipe);
        buffer_printf(out, times ? " (enough for %" PRId64 ")\n" : "\n", times);
    }
    return true;
}
