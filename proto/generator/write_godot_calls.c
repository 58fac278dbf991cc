// The Godot addon's calls that only fill in their request's fields. Its nodes extend these classes,
// and have the rest.
#include "generator/arguments.h"
#include "generator/writers.h"

#include <string.h>

typedef enum { OF_PLAYER, OF_GAME, OF_BATCH } Caller;

// A player can send these only about themselves, so their node has its own.
static bool names_an_owner(const Row *request) {
    return row_field(request, "player") || row_field(request, "to");
}

static bool can_make(Caller caller, const Row *request) {
    bool is_for_game = request->traits & FOR_GAME;
    switch (caller) {
    case OF_PLAYER:
        return (request->traits & FOR_PLAYERS) && !(is_for_game && names_an_owner(request));
    case OF_GAME:
        return is_for_game;
    default:
        return request->traits & IN_BATCHES;
    }
}

static const ArgumentKind *godot_kind_of(const Binding *binding) {
    const ArgumentKind *kind = argument_kind(binding->kind);
    if (kind->godot_type == NULL) {
        schema_fail("a Godot call cannot have an argument of the kind %s", binding->kind);
    }
    return kind;
}

// On one line if that fits, and else with each parameter on its own.
static void put_signature(Buffer *out, const Row *call, const char *returned) {
    Buffer in_a_row = {0};
    Buffer in_lines = {0};
    for (const Binding *binding = call->bindings; binding->field; binding++) {
        if (binding->parameter) {
            char *parameter = alloc_printf(
                "%s: %s%s%s", binding->parameter, godot_kind_of(binding)->godot_type,
                binding->constant ? " = " : "", binding->constant ? binding->constant : "");
            buffer_printf(&in_a_row, "%s%s", in_a_row.size ? ", " : "", parameter);
            buffer_printf(&in_lines, "\n\t%s,", parameter);
            free(parameter);
        }
    }
    buffer_printf(&in_lines, "\n");
    size_t around = strlen("func () -> :") + strlen(call->name) + strlen(returned);
    Buffer *parameters = around + in_a_row.size <= LINE_COLUMNS_MAX ? &in_a_row : &in_lines;
    buffer_printf(out, "func %s(%s) -> %s:\n", call->name, buffer_text(parameters), returned);
    buffer_free(&in_a_row);
    buffer_free(&in_lines);
}

static void put_binding(Buffer *out, const Binding *binding) {
    if (binding->parameter == NULL) {
        buffer_printf(out, "\trequest.%s = %s\n", binding->field, binding->constant);
        return;
    }
    buffer_printf(out, "\t");
    for (const char *at = godot_kind_of(binding)->godot_lines; *at; at++) {
        if (*at == '$' || *at == '@') {
            buffer_printf(out, "%s", *at == '$' ? binding->parameter : binding->field);
        } else {
            buffer_printf(out, "%c", *at);
        }
    }
    buffer_printf(out, "\n");
}

static void put_call(Buffer *out, const Row *call, Caller caller) {
    buffer_printf(out, "\n\n");
    put_godot_doc(out, "", call->text);
    put_signature(out, call, caller == OF_BATCH ? "void" : "CofferAnswer");
    buffer_printf(out, "\tvar request := CofferWire.");
    put_godot_class(out, row_request_of(call));
    buffer_printf(out, ".new()\n");
    for (const Binding *binding = call->bindings; binding->field; binding++) {
        put_binding(out, binding);
    }
    buffer_printf(out, "\t%s\n",
                  caller == OF_BATCH ? "sections.append(request)"
                                     : "return await _submit(request)");
}

static void put_calls(Buffer *out, Caller caller, const char *opening) {
    buffer_printf(out, "# %s\n%s", GENERATED_NOTICE, opening);
    ROWS_EACH (row) {
        if (row->type == ROW_GODOT_CALL && can_make(caller, row_request_of(row))) {
            put_call(out, row, caller);
        }
    }
}

#define ABOUT_ANSWERS                                                                              \
    "##\n## Await any of them for its [CofferAnswer], or just call it. \"The value\" is\n"         \
    "## [member CofferAnswer.value].\n"

void write_godot_player_calls(Buffer *out) {
    put_calls(out, OF_PLAYER,
              "@abstract\nclass_name CofferPlayerCalls\nextends CofferClient\n"
              "## The requests of a [CofferPlayer].\n" ABOUT_ANSWERS "\n\n"
              "@abstract func _handle_of(chest_name: String) -> int\n");
}

void write_godot_game_calls(Buffer *out) {
    put_calls(out, OF_GAME,
              "@abstract\nclass_name CofferGameCalls\nextends CofferClient\n"
              "## The requests of a [CofferGame].\n" ABOUT_ANSWERS);
}

void write_godot_batch(Buffer *out) {
    put_calls(out, OF_BATCH,
              "class_name CofferBatch\nextends \"batch_base.gd\"\n"
              "## Up to 128 of the game's requests, which succeed or fail together.\n##\n"
              "## [codeblock]\n"
              "## var batch := CofferBatch.new()\n"
              "## batch.remove(ann, \"gold\", 10)\n"
              "## batch.add(ann, \"sword\", 1, Coffer.Excess.REFUSED)\n"
              "## var answer := await game.send_batch(batch)\n"
              "## [/codeblock]\n"
              "## \"The value\" of each step is in [member CofferAnswer.steps].\n");
}
