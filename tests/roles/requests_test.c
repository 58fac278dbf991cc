// Every request of the schema, for each role but a player's, over a link and without one.
#include "asking.h"
#include "cmocka_all.h"
#include "documents/world.h"
#include "examples.h"

#define DRY_RUN (&(Section){.type = SECTION_DRY_RUN})
#define KEY SECTION_OF(KEY, key, .name = slice_of("order"))
#define NOTE SECTION_OF(NOTE, note, .bytes = slice_of("block 7"))
#define BATCH(count) SECTION_OF(BATCH, batch, .steps = (count))

static struct {
    Host *host;
    Role role;
    bool has_link;
    int type;
} trial;

static Reason ask(Sections sections) {
    if (trial.has_link) {
        return ask_over_link(trial.host, &trial.host->callers[1], sections);
    }
    return (Reason)ask_without_link(trial.host, "sam", trial.role, sections).reason;
}

static int64_t count_records(void) {
    return trial.host->engine->world->counters.records;
}

static void expect_refused(Reason wanted, Sections sections) {
    int64_t records = count_records();
    Reason reason = ask(sections);
    if (reason != wanted || count_records() != records) {
        fail_msg("%s, for %s: %s, and not %s without a record", section_name(trial.type),
                 role_name(trial.role), reason_name(reason), reason_name(wanted));
    }
}

// What the world then says to it does not matter.
static Reason expect_admitted(Sections sections) {
    Reason reason = ask(sections);
    if (reason == REASON_NOT_ALLOWED || reason == REASON_WHY_MISSING) {
        fail_msg("%s, for %s: %s", section_name(trial.type), role_name(trial.role),
                 reason_name(reason));
    }
    return reason;
}

// These are spelt out, so that a slip in the schema's traits is caught too.
static bool may_support_change_by(int type) {
    return type == SECTION_ADD || type == SECTION_MAIL_NEW || type == SECTION_KICK ||
           type == SECTION_UNDO || type == SECTION_RESTORE || type == SECTION_ROLL ||
           type == SECTION_ROLL_LETTER;
}

static bool is_reading(int type) {
    return request_is_query(type) && type != SECTION_LISTEN && type != SECTION_RELOAD &&
           type != SECTION_RECOUNT && (request_traits(type) & FOR_GAME);
}

static bool lacks_link(int type) {
    return !trial.has_link && (request_traits(type) & NEEDS_CONNECTION);
}

static void check_query(const Section *operation) {
    int64_t records = count_records();
    expect_admitted(SECTIONS(operation));
    expect_admitted(SECTIONS(WHY("looking"), operation));
    assert_int_equal(count_records(), records);
    expect_refused(REASON_NOT_ALLOWED, SECTIONS(KEY, operation));
    expect_refused(REASON_NOT_ALLOWED, SECTIONS(NOTE, operation));
}

static void check_forbidden(const Section *operation) {
    expect_refused(REASON_NOT_ALLOWED, SECTIONS(operation));
    expect_refused(REASON_NOT_ALLOWED, SECTIONS(DRY_RUN, operation));
    expect_refused(REASON_NOT_ALLOWED, SECTIONS(WHY("please"), KEY, operation));
    expect_refused(REASON_NOT_ALLOWED, SECTIONS(BATCH(2), GRANT, operation));
    expect_refused(REASON_NOT_ALLOWED, SECTIONS(WHY("please"), BATCH(2), GRANT, operation));
}

static void check_change(const Section *operation) {
    expect_refused(REASON_WHY_MISSING, SECTIONS(operation));
    expect_refused(REASON_NOT_ALLOWED, SECTIONS(WHY("please"), NOTE, operation));
    expect_admitted(SECTIONS(DRY_RUN, operation));
    int64_t records = count_records();
    Reason reason = expect_admitted(SECTIONS(WHY("please"), KEY, operation));
    assert_int_equal(count_records() - records, reason == REASON_OK);
    if (request_traits(operation->type) & IN_BATCHES) {
        expect_refused(REASON_WHY_MISSING, SECTIONS(BATCH(1), operation));
        assert_int_equal(ask(SECTIONS(WHY("please"), BATCH(1), operation)), REASON_OK);
    } else {
        expect_refused(REASON_NOT_ALLOWED, SECTIONS(WHY("please"), BATCH(1), operation));
    }
}

static void check_staff(const Section *operation) {
    if (is_reading(operation->type) && !lacks_link(operation->type)) {
        check_query(operation);
        expect_refused(REASON_NOT_ALLOWED, SECTIONS(WHY("please"), BATCH(1), operation));
    } else if (trial.role == ROLE_SUPPORT && may_support_change_by(operation->type)) {
        check_change(operation);
    } else {
        check_forbidden(operation);
    }
}

// A handler that took a link for granted would crash.
static void check_game(const Section *operation) {
    if (!(request_traits(operation->type) & FOR_GAME) || lacks_link(operation->type)) {
        expect_refused(REASON_NOT_ALLOWED, SECTIONS(WHY("please"), operation));
        return;
    }
    int64_t records = count_records();
    Reason reason = expect_admitted(SECTIONS(WHY("please"), operation));
    bool is_change = !request_is_query(operation->type) || operation->type == SECTION_RELOAD;
    assert_int_equal(count_records() > records, reason == REASON_OK && is_change);
}

static void begin_trial(Role role, bool has_link) {
    trial.host = open_world();
    trial.role = role;
    trial.has_link = has_link;
    log_in(trial.host, &trial.host->callers[1], "sam", role);
}

static void check_all(Role role, bool has_link, void (*check)(const Section *operation)) {
    int checked = 0;
    for (trial.type = 0; trial.type < SECTION_TYPES; trial.type++) {
        if (request_traits(trial.type) && trial.type != SECTION_BATCH) {
            begin_trial(role, has_link);
            check(example_request(trial.type));
            host_destroy(trial.host);
            checked++;
        }
    }
    assert_true(checked > 80);
}

static void support_does_only_its_own(void **state) {
    (void)state;
    check_all(ROLE_SUPPORT, true, check_staff);
    check_all(ROLE_SUPPORT, false, check_staff);
}

static void a_viewer_only_reads(void **state) {
    (void)state;
    check_all(ROLE_VIEWER, true, check_staff);
    check_all(ROLE_VIEWER, false, check_staff);
}

static void the_game_needs_no_link_and_its_why_is_recorded(void **state) {
    (void)state;
    check_all(ROLE_GAME, false, check_game);
}

static void a_why_is_one_printable_line(void **state) {
    (void)state;
    trial.type = SECTION_KICK;
    begin_trial(ROLE_SUPPORT, false);
    const char *const blanks[] = {" ", "\t\r\n", "\xc2\xa0", "\xe3\x80\x80 \xe2\x80\x8b"};
    for (size_t i = 0; i < COUNT_OF(blanks); i++) {
        expect_refused(REASON_WHY_MISSING, SECTIONS(WHY(blanks[i]), KICK));
    }
    const char *const unprintables[] = {"two\nlines", "\x1b[2J", "caf\xe9", "a\xc2\x9b"};
    for (size_t i = 0; i < COUNT_OF(unprintables); i++) {
        expect_refused(REASON_BAD_NAME, SECTIONS(WHY(unprintables[i]), KICK));
    }
    Slice with_nul = {(const uint8_t *)"a\0b", 3};
    expect_refused(REASON_BAD_NAME, SECTIONS(SECTION_OF(WHY, why, .text = with_nul), KICK));
    expect_refused(REASON_MALFORMED, SECTIONS(WHY(" "), WHY("again"), KICK));
    expect_refused(REASON_MALFORMED, SECTIONS(BATCH(1), WHY("for a step"), GRANT));
    assert_int_equal(ask(SECTIONS(WHY("caf\xc3\xa9\n"), KICK)), REASON_OK);
    host_destroy(trial.host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(support_does_only_its_own),
        cmocka_unit_test(a_viewer_only_reads),
        cmocka_unit_test(the_game_needs_no_link_and_its_why_is_recorded),
        cmocka_unit_test(a_why_is_one_printable_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
