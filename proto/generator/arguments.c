#include "generator/arguments.h"

#include "base/alloc.h"
#include "generator/rows.h"

// clang-format off
static const ArgumentKind KINDS[] = {
    {"NUMBER", "int64_t $", "$", "$ integer", "$"},
    {"FLAG", "bool $", "$", "$? boolean", "$"},
    {"TEXT", "const char *$", "slice_of($)", "$ string", "$"},
    {"BYTES", "const void *$, size_t size", "(Slice){$, size}", "$? string", "$ or \"\""},
    // A slot of the belt or the hotbar.
    {"INDEX", "int64_t $", "$", "$ integer from 1", "$ - 1"},
    // A slot in a player's reach.
    {"SLOT", "CofferSlot $", "argument_slot($, &fault)", "$ coffer.Place", "arguments.place($)"},
    // An open one.
    {"CHEST", "int64_t $", "argument_chest($, &fault)",
     "$ coffer.Chest", "arguments.handle(self.chests, $)"},
    {"CHEST_OR_NONE", NULL, NULL, "$? coffer.Chest", "arguments.handle(self.chests, $)"},
    // It also sets the field `up_to`.
    {"COUNT_OR_ALL", NULL, NULL,
     "$? integer by default the whole stack", "arguments.count_or_all($)"},
    // Keys, for fields that take an id.
    {"ITEM", "const char *$", "argument_item(client, $, &fault)"},
    {"RECIPE", "const char *$", "argument_recipe(client, $, &fault)"},
    {"OWNER", "CofferOwner $", "private_owner($)"},
    {"TARGET", "CofferTarget $", "private_target($)"},
    // An owner, for a field that takes a target.
    {"ALL_OF", "CofferOwner $", "private_target(coffer_all_of($))"},
    {"EXCESS", "CofferExcess $", "$"},
    {"SHOP_SIDE", "CofferShopSide $", "$"},
};
// clang-format on

const ArgumentKind *argument_kind(const char *kind) {
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        if (strcmp(KINDS[i].kind, kind) == 0) {
            return &KINDS[i];
        }
    }
    schema_fail("there is no kind of argument called %s; see generator/arguments.c", kind);
}
