// What these tests share beyond the rig.
#ifndef COFFER_FAIRNESS_FIXTURE_H
#define COFFER_FAIRNESS_FIXTURE_H

#include "cmocka_all.h"
#include "world.h"

// The user's latest refusal was for a limit, and named it.
void assert_met_a_limit(const User *user);

// Runs all the tests or, if the program was given a pattern such as "a_viewer*", those that match.
int run_tests_chosen_by(char **argv, const struct CMUnitTest *tests, size_t count);

#endif
