#include "generator/arguments.h"

#include "base/alloc.h"
#include "generator/rows.h"

#define GODOT(type, lines) .godot_type = (type), .godot_lines = (lines)

// clang-format off
static const ArgumentKind KINDS[] = {
    {"NUMBER", "int64_t $", "$", "$ integer", "$", "int", "request.@ = $"},
    {"FLAG", "bool $", "$", "$? boolean", "$", "bool", "request.@ = $"},
    {"TEXT", "const char *$", "slice_of($)", "$ string", "$", "String", "request.@ = $"},
    {"BYTES", "const void *$, size_t size", "(Slice){$, size}", "$? string", "$ or \"\"",
     "PackedByteArray", "request.@ = $.duplicate()"},
    // A slot of the belt or the hotbar.
    {"INDEX", "int64_t $", "$", "$ integer from 1", "$ - 1"},
    // A slot in a player's reach.
    {"SLOT", "CofferSlot $", "argument_slot($, &fault)", "$ coffer.Place", "arguments.place($)",
     "CofferSlot", "request.@ = _Arguments.place($)"},
    // An open one.
    {"CHEST", "int64_t $", "argument_chest($, &fault)",
     "$ coffer.Chest", "arguments.handle(self.chests, $)", "String", "request.@ = _handle_of($)"},
    {"CHEST_OR_NONE", NULL, NULL, "$? coffer.Chest", "arguments.handle(self.chests, $)",
     "String", "request.@ = _handle_of($) if $ else 0"},
    // It also sets the field `up_to`.
    {"COUNT_OR_ALL", NULL, NULL,
     "$? integer by default the whole stack", "arguments.count_or_all($)",
     "int", "request.@ = $\n\trequest.up_to = $ == Coffer.ALL"},
    // Keys, for fields that take an id.
    {"ITEM", "const char *$", "argument_item(client, $, &fault)",
     GODOT("String", "request.item_keys[&\"@\"] = $")},
    {"RECIPE", "const char *$", "argument_recipe(client, $, &fault)",
     GODOT("String", "request.recipe_keys[&\"@\"] = $")},
    {"OWNER", "CofferOwner $", "private_owner($)",
     GODOT("CofferTarget", "request.@ = _Arguments.owner($)")},
    {"TARGET", "CofferTarget $", "private_target($)",
     GODOT("CofferTarget", "request.@ = _Arguments.target($)")},
    // An owner, for a field that takes a target.
    {"ALL_OF", "CofferOwner $", "private_target(coffer_all_of($))"},
    {"EXCESS", "CofferExcess $", "$", GODOT("Coffer.Excess", "request.@ = $")},
    {"SHOP_SIDE", "CofferShopSide $", "$"},
    // On the wire 0 is all verbs, so a caller's none is made out of range.
    {"VERBS", "int64_t $", "$ ? $ : -1", GODOT("int", "request.@ = $ if $ else -1")},
    // Text, for a field of bytes.
    {"UTF8", GODOT("String", "request.@ = $.to_utf8_buffer()")},
    {"JSON", GODOT("Variant", "request.@ = _Arguments.json($)")},
    // A typed array or dictionary would refuse the plain ones of a game that uses no types.
    {"SLOTS", GODOT("Array", "request.@ = _Arguments.places($)")},
    {"PARTY", GODOT("CofferTarget", "request.@ = _Arguments.party($)")},
    {"RECORDS", GODOT("Array", "request.@ = _Arguments.record_ids($)")},
    {"KEPT_NAMES", GODOT("PackedStringArray", "request.@.names = $.duplicate()")},
    {"KEEPS_BOUND", GODOT("bool", "request.@.bound = $")},
    // For a field in which 0 means all.
    {"COUNT_OR_ZERO", GODOT("int", "request.@ = _Arguments.count_or_zero($)")},
    // Each of these sets several fields.
    {"TAGS", GODOT("Dictionary",
     "request.@ = _Arguments.tags($)\n\trequest.has_tags = not $.is_empty()")},
    {"CONTAINER", GODOT("CofferContainer", "request.inventory = _Arguments.NOT_OPEN\n"
     "\tif $ != null:\n\t\trequest.@ = $.key\n\t\trequest.inventory = $.handle")},
    // For null these leave a name empty, which is refused.
    {"OWNED_SLOT", GODOT("CofferTarget", "if $ != null:\n\t\trequest.owner = _Arguments.owner($)\n"
     "\t\trequest.container = $.container\n\t\trequest.@ = _Arguments.index_of($)")},
    {"OFFER", GODOT("CofferOffer", "if $ != null:\n\t\trequest.@ = $.shop\n"
     "\t\trequest.item = $.item\n\t\trequest.price = _Arguments.amounts($.price)")},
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
