#include "fixture.h"

void assert_met_a_limit(const User *user) {
    assert_string_equal(coffer_reason_name(user->refusal), "limit_reached");
    assert_string_not_equal(user->detail, "");
}

int run_tests_chosen_by(char **argv, const struct CMUnitTest *tests, size_t count) {
    if (argv[1]) {
        cmocka_set_test_filter(argv[1]);
    }
    return _cmocka_run_group_tests(argv[0], tests, count, NULL, NULL);
}
