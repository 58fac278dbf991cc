// What coffer.h says only in its comments: which texts may be NULL, and what may be left out.
#include "generator/writers.h"

// A row without a function is for every text of that name.
static const struct {
    const char *function;
    const char *parameter;
    const char *if_missing;
} DEFAULTS[] = {
    {NULL, "after", "null"},
    {NULL, "container", "null"},
    {NULL, "prefix", "null"},
    {NULL, "text", "null"},
    {"coffer_allow_bank", "seconds", "0"},
    {"coffer_allow_chest", "seconds", "0"},
    {"coffer_allow_chest_only", "quota", "0"},
    {"coffer_allow_chest_only", "period", "0"},
    {"coffer_allow_chest_only", "seconds", "0"},
    {"coffer_allow_flag", "seconds", "0"},
    {"coffer_allow_group", "quota", "0"},
    {"coffer_allow_group", "period", "0"},
    {"coffer_allow_group", "seconds", "0"},
    {"coffer_allow_shop", "seconds", "0"},
    {"coffer_assign_chest", "name", "null"},
    {"coffer_bind", "name", "null"},
    {"coffer_craft", "times", "1"},
    {"coffer_craft_in", "times", "1"},
    {"coffer_create_chest", "layout", "null"},
    {"coffer_destroy_chest", "discard_items", "false"},
    {"coffer_double_click", "chest", "0"},
    {"coffer_drag", "one_each", "false"},
    {"coffer_ensure_chest", "layout", "null"},
    {"coffer_join_group", "seconds", "0"},
    {"coffer_list_flows", "item", "null"},
    {"coffer_list_letters", "player", "null"},
    {"coffer_listen", "consumer", "null"},
    {"coffer_make_account_ticket", "account", "null"},
    {"coffer_make_pile", "seconds", "0"},
    {"coffer_make_pile", "is_public", "false"},
    {"coffer_roll", "times", "1"},
    {"coffer_roll_letter", "times", "1"},
    {"coffer_roll_pile", "times", "1"},
    {"coffer_roll_pile", "seconds", "0"},
    {"coffer_roll_pile", "is_public", "false"},
    {"coffer_set_slot", "item", "null"},
    {"coffer_shift_click", "chest", "0"},
    {"coffer_sort", "inventory", "0"},
};

const char *default_of(const CDeclaration *function, const CVariable *parameter) {
    for (size_t i = 0; i < COUNT_OF(DEFAULTS); i++) {
        bool applies = DEFAULTS[i].function ? strcmp(DEFAULTS[i].function, function->name) == 0
                                            : c_type_is(parameter->type, "const char *");
        if (applies && strcmp(DEFAULTS[i].parameter, parameter->name) == 0) {
            return DEFAULTS[i].if_missing;
        }
    }
    return NULL;
}
