// The scenario parser. It accepts a text or says why not, in words that are safe to print.
#include "language/scenario.h"
#include "fuzz.h"

static bool parse(Slice text, bool has_rig) {
    Scenario scenario = {0};
    Buffer errors = {0};
    bool is_sound = scenario_parse(&scenario, "fuzz.coffer", text, has_rig, &errors);
    REQUIRE(is_sound == (errors.size == 0));
    require_printable_lines(buffer_slice(&errors));
    scenario_free(&scenario);
    buffer_free(&errors);
    return is_sound;
}

void fuzz_one(Slice input) {
    // A rig only allows more.
    REQUIRE(parse(input, true) || !parse(input, false));
}

void fuzz_write_seeds(void) {
    // A form's own pattern is a few mutations away from a statement of that form.
    for (size_t i = 0; i < FORM_COUNT; i++) {
        seed_save_text(FORMS[i].pattern);
    }
    seed_save_text("catalog a.json\n\"a b\" connect creative & # comment\nwait\n");
    seed_save_text("game add @box gold 100 exact -> leftover 1 slot bag:2\n");
    seed_save_text("alice move @box:0 equipment:head 3 if unchanged -> refused no_room\n");
    seed_save_text("alice drag even 1 2 cursor\nalice craft planks max -> crafted 2\n");
    seed_save_text("net bob loss 20 delay 40\nserver start b.json -> refused\n");
    seed_save_text("game add ann bow 1 {a=1} data {\"a\": [\"#\\\" -> &\", -0.5]} exact & # c\n");
    seed_save_text("game data @box $12 [1, {\"a\": \" -> refused bad_data\n");
    seed_save_text("await ann predicts 0 data \"\\u00e9\"\nexpect saved ann 0 data 3\n");
    seed_save_text("data connect account a\ngame bind data 0 a\nexpect data 0 bound a\n");
    seed_save_text("game pin crafted bow 1 $b\ngame undo restoring serial $b apply 1\n");
    seed_save_text("await alice changes added:wood:5 @box:changed:main\nexpect bob cues equip\n");
}
